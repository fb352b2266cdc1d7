//! Puts the page, the examples and their assets in one folder.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::bindings::{self, Host};
use crate::cargo;

/// Builds the site for these examples, and returns its folder.
pub fn build(examples: &[String]) -> Result<PathBuf> {
    let site = cargo::target_folder()?.join("site");
    for name in examples {
        let module = cargo::build("cairn_examples", "example", name)?;
        bindings::write(&module, &site, Host::Browser)?;
    }
    for (from, to) in [("web/page", ""), ("assets", "assets")] {
        copy_folder(&cargo::root().join(from), &site.join(to))
            .with_context(|| format!("cannot copy {from} into {}", site.display()))?;
    }
    fs::write(site.join("examples.json"), serde_json::to_vec(examples)?)?;
    Ok(site)
}

fn copy_folder(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let copy = to.join(entry.file_name());
        if entry.file_type()?.is_dir() {
            copy_folder(&entry.path(), &copy)?;
        } else {
            fs::copy(entry.path(), copy)?;
        }
    }
    Ok(())
}
