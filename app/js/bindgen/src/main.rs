//! `warfog-bindgen WASM FOLDER` writes `engine.js`, its types and `engine_bg.wasm` into the folder.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [_, wasm, folder] = &Vec::from_iter(std::env::args_os())[..] else {
        bail!("usage: warfog-bindgen WASM FOLDER");
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).out_name("engine").web(true)?.typescript(true);
    bindgen.omit_default_module_path(false).remove_name_section(true).generate(folder)
}
