//! Runs a scene file on Cairn, for a JavaScript host.

use cairn_scene::CairnSimulation;
use wasm_bindgen::prelude::*;

/// The report, as JSON.
#[wasm_bindgen]
pub fn run(file: &[u8]) -> Result<String, JsError> {
    Ok(cairn_peers::report_of(file, CairnSimulation::new)?)
}

fn main() {}
