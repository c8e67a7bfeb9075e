//! Saves the screenshot and the script of a disagreement, in a new folder.

use std::path::Path;

use anyhow::{Context, Result};
use referee::Failure;

use super::Args;

/// Lines that say where the evidence is, or why there is none.
pub fn save(failure: &Failure, args: &Args) -> String {
    write(failure, args)
        .unwrap_or_else(|error| format!("No screenshot or script was saved: {error:#}\n"))
}

fn write(failure: &Failure, args: &Args) -> Result<String> {
    let parent = args.evidence.clone().unwrap_or_else(std::env::temp_dir);
    let folder = tempfile::Builder::new()
        .prefix("astrojello-check-")
        .tempdir_in(&parent);
    let folder = folder.with_context(|| parent.display().to_string())?.keep();
    let (screenshot, script) = (folder.join("screen.png"), folder.join("replay.script"));
    harness::files::write(&screenshot, &machine::screenshot(failure.machine.picture()))?;
    let steps = format!("# {}\n{}", failure.fault, failure.script);
    harness::files::write(&script, steps.as_bytes())?;
    Ok(format!(
        "Screenshot:  {}\nScript:      {}\nReplay:      {}\n",
        screenshot.display(),
        script.display(),
        replay_command(&script, args)
    ))
}

fn replay_command(script: &Path, args: &Args) -> String {
    let machine = &args.machine;
    let option = |name: &str, value: Option<String>| value.map(|value| format!("--{name} {value}"));
    let words = [
        Some("astrojello run".to_owned()),
        args.file.as_deref().map(quoted),
        option("bios", machine.bios.as_deref().map(quoted)),
        option("cart", machine.cart.as_deref().map(quoted)),
        option("ram", machine.ram.map(|ram| ram.name().to_owned())),
        option("program", machine.program.map(|number| number.to_string())),
        machine.own_roms.then(|| "--own-roms".to_owned()),
        machine.authentic.then(|| "--authentic".to_owned()),
        option("script", Some(quoted(script))),
        Some("--text".to_owned()),
    ];
    words.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

fn quoted(path: &Path) -> String {
    let name = path.display().to_string();
    if name
        .chars()
        .all(|c| c.is_alphanumeric() || "/._-".contains(c))
    {
        name
    } else {
        format!("'{}'", name.replace('\'', r"'\''"))
    }
}
