//! Runs a scene file on Rapier, for a JavaScript host.

use cairn_peers::rapier::Rapier;
use wasm_bindgen::prelude::*;

/// The report, as JSON.
#[wasm_bindgen]
pub fn run(file: &[u8]) -> Result<String, JsError> {
    Ok(cairn_peers::report_of(file, Rapier::new)?)
}

fn main() {}
