//! A file of each version, which every later release must read.

use std::io::Write;

use super::{load, save, yard};
use crate::game::*;
use crate::saving::named;

/// The bytes of a file in `released`. Under `CAIRN_KEEP_FILES`, one that is missing is first written
/// from `make`. None is ever written over.
pub fn kept(name: &str, make: impl FnOnce() -> Vec<u8>) -> Vec<u8> {
    // The package for each version of Bevy is as deep in the tree.
    let folder = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../crates/bevy_cairn/tests/released"
    );
    let path = std::path::Path::new(folder).join(name);
    if std::env::var_os("CAIRN_KEEP_FILES").is_some() && !path.exists() {
        let bytes = make();
        std::fs::File::create_new(&path)
            .unwrap()
            .write_all(&bytes)
            .unwrap();
    }
    std::fs::read(&path).unwrap_or_else(|cause| panic!("{name}: {cause}"))
}

/// The solver may change, so this asks for no bits.
#[test]
fn the_kept_file_of_version_1_goes_on() {
    let (mut original, mut loaded) = (yard(), Game::new());
    original.frames(20);
    load(&mut loaded, &kept("yard-1.cairn", || save(&mut original)));
    let [expected, actual] = [original, loaded].map(|mut game| {
        game.frames(10);
        let places = ["flyer", "walker", "car", "link 4", "compound"].map(|name| {
            let body = named(&mut game, name);
            game.position(body)
        });
        (places, game.simulation().stats().bodies)
    });
    assert_eq!(actual.1, expected.1);
    (actual.0.into_iter().zip(expected.0)).for_each(|(own, other)| assert_at(own, other, 0.02));
}
