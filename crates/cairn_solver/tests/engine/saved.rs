//! Snapshots as bytes.

use crate::playground::{observe, play, playground};
use crate::support::*;

const HEADER: usize = 24;

fn reloaded(bytes: &[u8]) -> World {
    let mut world = World::new();
    world.restore(&Snapshot::from_bytes(bytes).unwrap());
    world
}

/// Busy for a while, and then left to fall asleep.
fn play_turn(world: &mut World, seed: u64, step: u64) {
    for turn in 0..if step % 150 < 60 { 3 } else { 0 } {
        play(world, seed << 20 | step << 2 | turn);
    }
}

fn played(seed: u64, steps: u64) -> World {
    let mut world = playground(seed);
    for step in 0..steps {
        run(&mut world, 1);
        play_turn(&mut world, seed, step);
    }
    world
}

#[test]
fn a_game_that_is_saved_and_loaded_at_any_time_goes_on_with_the_same_bits() {
    for seed in seeds(8) {
        let (mut original, mut copy) = (playground(seed), playground(seed));
        let mut rng = Rng::with_seed(seed);
        for step in 0..200 {
            for world in [&mut original, &mut copy] {
                run(world, 1);
                play_turn(world, seed, step);
            }
            if rng.u8(0..3) == 0 {
                let bytes = copy.snapshot().to_bytes();
                let snapshot = Snapshot::from_bytes(&bytes);
                let snapshot = snapshot.unwrap_or_else(|error| panic!("{seed} at {step}: {error}"));
                assert!(snapshot.to_bytes() == bytes, "seed {seed} at {step}");
                copy = World::new();
                copy.restore(&snapshot);
            }
            assert_eq!(
                original.state_hash(),
                copy.state_hash(),
                "seed {seed} at {step}"
            );
            if step % 10 == 0 {
                assert_eq!(observe(&original), observe(&copy), "seed {seed} at {step}");
            }
        }
    }
}

#[test]
fn a_file_is_read_alike_on_every_simd_level_and_on_threads() {
    let mut world = floored(true);
    add_pyramid(&mut world, 20, 0.0);
    add_moving(
        &mut world,
        ball().with_mass(300.0),
        [9.0, 3.0, 4.0],
        Vec3::Z * -30.0,
    );
    run(&mut world, 20);
    let bytes = world.snapshot().to_bytes();
    run(&mut world, 40);
    for simd in SimdLevel::supported() {
        let (mut copy, threads) = (reloaded(&bytes), ThreadPool::new(3).unwrap());
        configure(&mut copy, |settings| settings.simd = simd);
        (0..40).for_each(|_| copy.step_on(DT, &threads).unwrap());
        assert_eq!(copy.state_hash(), world.state_hash(), "{simd}");
    }
}

/// Each was written by the release that brought its version, from `played(seed, 45)`.
#[test]
fn a_kept_file_of_each_version_opens_whole_and_steps() {
    let files = [
        (1, "snapshot-1.cairn", 0),
        (1, "snapshot-1-planar.cairn", 3),
    ];
    for (version, name, seed) in files {
        let path = format!("{}/tests/released/{name}", env!("CARGO_MANIFEST_DIR"));
        let summary = |world: &World| {
            let body = |id| format!("{id} {:?} {:?}\n", world.kind(id), world.exact_position(id));
            let joint = |id| format!("{id} {}\n", world.joint(id).unwrap().force);
            String::from_iter(world.bodies().map(body).chain(world.joints().map(joint)))
        };
        if std::env::var_os("CAIRN_KEEP").is_some() && !std::fs::exists(&path).unwrap() {
            let world = played(seed, 45);
            std::fs::write(&path, world.snapshot().to_bytes()).unwrap();
            std::fs::write(format!("{path}.txt"), summary(&world)).unwrap();
        }
        let bytes = std::fs::read(&path).unwrap();
        assert_eq!(bytes[8], version);
        let mut world = reloaded(&bytes);
        let right = std::fs::read_to_string(format!("{path}.txt")).unwrap();
        assert!(summary(&world).lines().eq(right.lines()), "{name}");
        run(&mut world, 60);
        assert!(world.stats().contacts > 0 && world.overflowed_bodies().is_empty());
    }
}

#[test]
fn equal_shapes_are_stored_once_and_shared_again() {
    let size = |count: usize| {
        let mut world = World::new();
        for index in 0..count {
            let shape = flat_field(40, 1.0).scaled(Vec3::splat(1.0 + index as f32));
            add_static(&mut world, shape.unwrap(), Vec3::Y * index as f32);
        }
        let bytes = world.snapshot().to_bytes();
        let copy = reloaded(&bytes);
        let addresses = copy
            .bodies()
            .map(|id| match &copy.collider(id).unwrap().shape {
                Shape::Mesh(mesh) => mesh.indices().as_ptr(),
                _ => unreachable!(),
            });
        assert_eq!(
            std::collections::HashSet::<_>::from_iter(addresses).len(),
            1
        );
        bytes.len()
    };
    assert!(size(1) > 30_000 && size(11) - size(1) < 10_000);
}

#[test]
fn a_file_that_is_cut_changed_or_newer_is_refused_with_its_cause() {
    let bytes = played(0, 30).snapshot().to_bytes();
    let cause = |bytes: &[u8]| Snapshot::from_bytes(bytes).unwrap_err().to_string();
    for length in 0..bytes.len() {
        assert!(cause(&bytes[..length]).contains("cut short"));
    }
    for place in (0..bytes.len()).filter(|place| *place < 64 || place % 37 == 0) {
        let mut changed = bytes.clone();
        changed[place] ^= 0x10;
        let causes: &[_] = match place {
            0..8 => &["not a Cairn snapshot"],
            8..12 => &["reads up to 1"],
            12..20 => &["cut short", "longer than"],
            _ => &["checksum"],
        };
        assert!(
            causes.iter().any(|own| cause(&changed).contains(own)),
            "{place}"
        );
    }
    assert!(cause(b"{\"bodies\": []}").contains("not a Cairn snapshot"));
}

/// Mends the length and the checksum, so that the damage reaches the reader.
fn sealed(mut bytes: Vec<u8>) -> Vec<u8> {
    let (length, checksum) = (bytes.len() - HEADER, crc32fast::hash(&bytes[HEADER..]));
    bytes[12..20].copy_from_slice(&(length as u64).to_le_bytes());
    bytes[20..HEADER].copy_from_slice(&checksum.to_le_bytes());
    bytes
}

/// Small bytes are mostly counts, indices and flags.
fn damage(bytes: &mut [u8], rng: &mut Rng) {
    let tries = if rng.bool() { 1 } else { 20 };
    let places = Vec::from_iter((0..tries).map(|_| rng.usize(HEADER..bytes.len() - 5)));
    let at = *places
        .iter()
        .find(|&&at| (1..40).contains(&bytes[at]))
        .unwrap_or(&places[0]);
    let odd = [
        f32::NAN,
        f32::INFINITY,
        -1.0,
        0.0,
        1e30,
        -1e9,
        1e-30,
        rng.f32(),
    ];
    match rng.u8(0..10) {
        0 => bytes[at] = rng.u8(..),
        1 => bytes[at..at + 5].copy_from_slice(&[255, 255, 255, 255, 15]),
        2 | 3 => bytes[at..at + 4].copy_from_slice(&rng.choice(odd).unwrap().to_le_bytes()),
        4..7 => bytes[at] ^= 1 << rng.u8(0..8),
        _ => bytes[at] = rng.u8(0..40),
    }
}

#[test]
fn a_damaged_file_with_a_good_checksum_is_refused_or_gives_a_world_that_steps() {
    let (mut refused, mut taken) = (0, 0);
    for seed in seeds(8) {
        let good = played(seed, [45, 149, 152][seed as usize % 3])
            .snapshot()
            .to_bytes();
        let mut rng = Rng::with_seed(seed);
        for round in 0..400 {
            let mut bytes = good.clone();
            (0..rng.u8(1..3)).for_each(|_| damage(&mut bytes, &mut rng));
            let (bytes, mut read) = (sealed(bytes), None);
            let attempt = std::panic::catch_unwind(move || {
                let used = allocation_counter::measure(|| read = Snapshot::from_bytes(&bytes).ok());
                assert!(used.bytes_max < 8_000_000, "{used:?}");
                let mut world = World::new();
                world.restore(&read?);
                for _ in 0..3 {
                    observe(&world);
                    world.step(DT).unwrap();
                }
                Some(())
            });
            match attempt.unwrap_or_else(|_| panic!("seed {seed}, round {round}")) {
                Some(()) => taken += 1,
                None => refused += 1,
            }
        }
    }
    assert!(
        refused > taken / 10 && taken > refused / 10,
        "{refused} and {taken}"
    );
}
