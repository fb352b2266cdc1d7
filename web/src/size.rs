//! Weighs the same small game with Cairn and without.

use std::fs;
use std::io;

use anyhow::Result;
use flate2::Compression;
use flate2::read::GzEncoder;

use crate::bindings::{self, Host};
use crate::cargo;

/// The sizes, as Markdown.
pub fn table() -> Result<String> {
    let (without, with) = (download("without_cairn")?, download("with_cairn")?);
    let added = [with[0] - without[0], with[1] - without[1]];
    let mut text = "| | Raw, MB | Gzip, MB |\n|---|---|---|\n".to_owned();
    for (title, [raw, gzip]) in [
        ("Without Cairn", without),
        ("With Cairn", with),
        ("Cairn adds", added),
    ] {
        text += &format!("| {title} | {raw:.2} | {gzip:.2} |\n");
    }
    Ok(text)
}

/// A game's module and script, in MB: raw, and compressed.
fn download(game: &str) -> Result<[f64; 2]> {
    let module = cargo::build("cairn_download", "bin", game)?;
    let folder = cargo::target_folder()?.join("download");
    let (mut raw, mut gzip) = (0, 0);
    for file in bindings::write(&module, &folder, Host::Browser)? {
        raw += fs::metadata(&file)?.len();
        let mut encoder = GzEncoder::new(fs::File::open(file)?, Compression::best());
        gzip += io::copy(&mut encoder, &mut io::sink())?;
    }
    Ok([raw, gzip].map(|bytes| bytes as f64 / 1e6))
}
