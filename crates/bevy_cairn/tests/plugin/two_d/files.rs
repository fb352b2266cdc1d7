//! Snapshots as bytes, recordings, and the files that are kept of them.

use bevy::prelude::*;
use bevy_cairn::{PhysicsRecording, two_d::prelude::*};

use super::rollback::workshop;
use super::{Plane, assert_at};
use crate::files::{damage::load_damaged, kept::kept, load, refusal, save};
use crate::{game::Game, saving::named, scenes};

/// After so many frames, with a named body.
fn played(frames: usize) -> Plane {
    let (mut game, [first, _]) = workshop();
    game.entity(first).insert(Name::new("ring"));
    game.edit::<Transform>(first).translation.z = 3.0;
    game.frames(frames);
    game
}

#[test]
fn a_file_goes_on_with_the_same_bits_and_keeps_z() {
    for frames in [0, 45] {
        let (mut original, mut loaded) = (played(frames), Plane::new(100.0));
        (0..50).for_each(|_| _ = loaded.spawn(()));
        load(&mut loaded, &save(&mut original));
        original.drain::<CollisionStart>();
        for frame in 0..60 {
            let [expected, actual] = [&mut original, &mut loaded]
                .map(|game| (game.collect::<CollisionStart>(1).len(), game.hash()));
            assert_eq!(actual, expected, "frame {frame}");
        }
        let ring = named(&mut loaded, "ring");
        assert_eq!(loaded.drawn_at(ring).z, 3.0);
    }
}

#[test]
fn a_file_of_another_face_or_unit_is_refused_by_name() {
    let (flat, mut deep) = (save(&mut played(1)), Game::with_floor());
    assert!(refusal(&deep, &flat).contains("of 2D physics, but this app has the 3D"));
    assert!(refusal(&Plane::new(1.0), &save(&mut deep)).contains("of 3D physics"));
    assert!(refusal(&Plane::new(32.0), &flat).contains("is 100 to a metre, but this app's is 32"));

    let saved = SavedPhysics::from_bytes(Plane::new(100.0).world(), &flat).unwrap();
    let before = (deep.hash(), deep.world().entities().count_spawned());
    assert!(saved.restore(deep.world_mut(), &mut default()).is_err());
    assert_eq!(
        (deep.hash(), deep.world().entities().count_spawned()),
        before
    );
}

#[test]
fn a_damaged_file_is_refused_or_gives_a_game_that_runs() {
    load_damaged(&mut played(50), &mut Plane::new(100.0));
}

#[test]
fn a_recording_is_in_metres() {
    let mut game = played(0);
    game.insert_resource(PhysicsRecorder::default());
    game.frames(5);
    let recording = game.world().resource::<PhysicsRecorder>().recording();
    assert_eq!(
        PhysicsRecording::from_bytes(&recording.to_bytes()).unwrap(),
        recording
    );
    let track = recording.bodies().iter().find(|own| own.name() == "ring");
    let (pose, ring) = (track.unwrap().pose(4).unwrap(), named(&mut game, "ring"));
    assert_at(pose.position.as_vec3().xy(), game.place(ring), 1e-6);
    assert!(recording.is_planar());
}

#[track_caller]
fn assert_goes_on_alike(original: Plane, loaded: Plane) {
    let [expected, actual] = [original, loaded].map(|mut game| {
        game.frames(20);
        let (ring, stats) = (named(&mut game, "ring"), game.simulation().stats());
        (game.place(ring), [stats.bodies, stats.joints])
    });
    assert_at(actual.0, expected.0, 0.02);
    assert_eq!(actual.1, expected.1);
}

#[test]
fn the_kept_file_of_version_1_goes_on() {
    let (mut original, mut loaded) = (played(20), Plane::new(100.0));
    load(
        &mut loaded,
        &kept("workshop-2d-1.cairn", || save(&mut original)),
    );
    assert_goes_on_alike(original, loaded);
}

#[test]
fn the_kept_scene_opens_whole() {
    let (mut original, mut loaded) = (played(1), Plane::new(100.0));
    let scene_of = |game: &mut Plane| scenes::save::<With<Transform>>(game.world_mut());
    let text = kept("workshop-2d.scn.ron", || scene_of(&mut original).into());
    let text = String::from_utf8(text).unwrap();
    scenes::load(loaded.world_mut(), &text);
    crate::saving::assert_same_components(&scene_of(&mut loaded), &text);
    assert_goes_on_alike(original, loaded);
}
