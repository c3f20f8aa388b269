//! Writes `NAME.js` and `NAME_bg.wasm` for a compiled `nimlock-web`.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, folder, name] = &Vec::from_iter(std::env::args())[..] else {
        return Err("give the .wasm file, the folder to write to, and a name".into());
    };
    Ok(Bindgen::new()
        .input_path(module)
        .out_name(name)
        .web(true)?
        .typescript(false)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)?)
}
