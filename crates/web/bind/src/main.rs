//! `bind WASM FOLDER` writes `player.js`, its types, `player_bg.wasm` and `extras.wasm`.

mod split;

use std::fs;
use std::path::Path;

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [wasm, folder] = &arguments[..] else {
        bail!("usage: bind WASM FOLDER");
    };
    Bindgen::new()
        .input_path(wasm)
        .out_name("player")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(false)
        .generate(folder)?;
    let path = Path::new(folder).join("player_bg.wasm");
    let (player, extras) = split::split(&fs::read(&path)?)?;
    fs::write(&path, player)?;
    Ok(fs::write(path.with_file_name("extras.wasm"), extras)?)
}
