//! Runs wasm-bindgen, which gives a module the JavaScript that loads it.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use wasm_bindgen_cli_support::Bindgen;

/// What will load the module.
#[derive(Clone, Copy, PartialEq)]
pub enum Host {
    Browser,
    Node,
}

/// Writes `NAME.js` and `NAME_bg.wasm` into `folder`, unless they are up to date, and returns their paths.
pub fn write(module: &Path, folder: &Path, host: Host) -> Result<[PathBuf; 2]> {
    let name = module.file_stem().context("the module has no name")?;
    let files = [".js", "_bg.wasm"].map(|end| folder.join(format!("{}{end}", name.display())));
    let modified = |file: &Path| fs::metadata(file).and_then(|data| data.modified()).ok();
    if files.iter().all(|file| modified(file) > modified(module)) {
        return Ok(files);
    }

    eprintln!("     Binding {}", name.display());
    let mut bindgen = Bindgen::new();
    match host {
        Host::Browser => bindgen.web(true)?,
        Host::Node => bindgen.nodejs(true)?,
    };
    bindgen
        .input_path(module)
        .omit_default_module_path(false)
        // The names of functions are a third of a module. Under Node a profiler needs them.
        .remove_name_section(host == Host::Browser)
        .generate(folder)
        .with_context(|| format!("cannot make bindings for {}", module.display()))?;
    Ok(files)
}

#[cfg(test)]
mod tests {
    use std::fs;

    fn locked_version(workspace: &str) -> String {
        let lock = crate::cargo::root().join(workspace).join("Cargo.lock");
        let lock = fs::read_to_string(lock).unwrap();
        let mut entry =
            (lock.lines()).skip_while(|&line| line != r#"name = "wasm-bindgen-shared""#);
        entry.nth(1).unwrap().to_owned()
    }

    #[test]
    fn modules_are_built_with_the_version_that_binds_them() {
        for workspace in [".", "benches/peers"] {
            assert_eq!(
                locked_version(workspace),
                locked_version("web"),
                "in {workspace}; `cargo update --precise` sets wasm-bindgen or wasm-bindgen-cli-support"
            );
        }
    }
}
