//! Files that are damaged behind a good checksum. `CAIRN_DAMAGE_ROUNDS` sets how many.

use std::panic::{AssertUnwindSafe, catch_unwind};

use bevy::prelude::*;
use bevy_cairn::prelude::*;

use super::{save, yard};
use crate::game::Game;

const HEADER: usize = 24;

/// Mends the checksum, so that the damage reaches the reader.
pub fn sealed(mut bytes: Vec<u8>) -> Vec<u8> {
    let checksum = crc32fast::hash(&bytes[HEADER..]);
    bytes[20..HEADER].copy_from_slice(&checksum.to_le_bytes());
    bytes
}

/// Each changed in a place or two from `start` on, in ways that suit any encoding.
pub fn damaged(good: &[u8], start: usize) -> impl Iterator<Item = (u64, Vec<u8>)> {
    let rounds = std::env::var("CAIRN_DAMAGE_ROUNDS").map_or(300, |own| own.parse().unwrap());
    (0..rounds).map(move |seed| {
        let (mut bytes, mut rng) = (good.to_vec(), fastrand::Rng::with_seed(seed));
        for _ in 0..rng.u8(1..3) {
            let at = rng.usize(start.max(HEADER)..bytes.len() - 5);
            match rng.u8(0..8) {
                0 => bytes[at] = rng.u8(..),
                1 => bytes[at..at + 5].copy_from_slice(&[0xdd, 255, 255, 255, 255]),
                2 => bytes[at..at + 2].copy_from_slice(&[0x7f, 0x7f]),
                3 => bytes[at] = [0, 0x7f, 0xff][rng.usize(..3)],
                4 => bytes[at] = bytes[at].wrapping_sub(1),
                _ => bytes[at] ^= 1 << rng.u8(0..7),
            }
        }
        (seed, sealed(bytes))
    })
}

/// Loads damaged copies of `original`'s file into `game`, one on top of another.
pub fn load_damaged(original: &mut Game, game: &mut Game) {
    let good = save(original);
    // The engine's part comes before the first type path, and has a test of its own.
    let start = good.windows(4).position(|own| own == b"bevy").unwrap();
    let (mut map, mut counts) = (default(), [0; 2]);
    for (seed, bytes) in damaged(&good, start) {
        let attempt = catch_unwind(AssertUnwindSafe(|| {
            let mut read = None;
            let used = allocation_counter::measure(|| {
                read = SavedPhysics::from_bytes(game.world(), &bytes).ok();
            });
            assert!(used.bytes_max < 16_000_000, "{used:?}");
            read?.restore(game.world_mut(), &mut map).unwrap();
            // So that every body and joint is looked at.
            for &entity in map.values().filter(|_| seed % 2 == 0) {
                if let Ok(mut own) = game.world_mut().get_entity_mut(entity) {
                    own.insert(JointDamping::default());
                }
            }
            game.frames(2);
            Some(save(game))
        }));
        counts[usize::from(attempt.unwrap_or_else(|_| panic!("seed {seed}")).is_some())] += 1;
    }
    assert!(
        counts[0] > counts[1] / 20 && counts[1] > counts[0] / 20,
        "{counts:?}"
    );
}

#[test]
fn a_damaged_file_is_refused_or_gives_a_game_that_runs() {
    let mut original = yard();
    original.frames(30);
    load_damaged(&mut original, &mut Game::new());
}
