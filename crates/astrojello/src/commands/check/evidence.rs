//! Saves the screenshot and the script of a disagreement, in a new folder.

use std::path::Path;

use anyhow::{Context, Result};
use basic::printable;
use referee::Failure;

use super::Args;

/// Lines that say where the evidence is, or why there is none.
pub fn save(failure: &Failure, args: &Args) -> String {
    write(failure, args).unwrap_or_else(|error| {
        format!(
            "No screenshot or script was saved: {}\n",
            printable(&format!("{error:#}"))
        )
    })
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
        shown(&screenshot),
        shown(&script),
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

fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// A path as one word for a POSIX shell, with nothing in it that would work a terminal.
fn quoted(path: &Path) -> String {
    // It must not be taken for an option.
    let is_dashed = path.as_os_str().len() > 1 && shown(path).starts_with('-');
    let path = Path::new(if is_dashed { "." } else { "" }).join(path);
    let name = shown(&path);
    let is_plain = |letter: char| letter.is_alphanumeric() || "/._-".contains(letter);
    if path.as_os_str() != name.as_str() {
        // The shell drops the newlines at the end of what printf prints.
        let bytes = path.as_os_str().as_encoded_bytes();
        let newlines = bytes
            .iter()
            .rev()
            .take_while(|&&byte| byte == b'\n')
            .count();
        let escape = |&byte: &u8| match char::from(byte) {
            letter if byte.is_ascii() && is_plain(letter) => letter.to_string(),
            _ => format!("\\{byte:03o}"),
        };
        let escaped: String = bytes[..bytes.len() - newlines].iter().map(escape).collect();
        format!("\"$(printf '{escaped}')\"{}", r"$'\n'".repeat(newlines))
    } else if name.chars().all(is_plain) {
        name
    } else {
        format!("'{}'", name.replace('\'', r"'\''"))
    }
}
