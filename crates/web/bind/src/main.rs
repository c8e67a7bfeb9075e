//! `bind WASM FOLDER` writes `player.js`, its types and `player_bg.wasm`.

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
        .remove_name_section(true)
        .generate(folder)
}
