//! Tells the shared source which Bevy it is built on. Unlike a feature, this cannot be turned off.

fn main() {
    println!("cargo::rustc-cfg=bevy_0_20");
    println!("cargo::rerun-if-changed=build.rs");
}
