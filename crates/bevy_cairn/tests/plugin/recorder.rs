//! The last seconds, kept for a look at them.

use bevy::prelude::*;
use bevy_cairn::{PhysicsRecording, prelude::*};

use crate::files::{damage::damaged, kept::kept};
use crate::game::*;

fn recording(game: &Game) -> PhysicsRecording {
    game.world().resource::<PhysicsRecorder>().recording()
}

/// Each body's name, kind, shape, pose and sleep, in order.
fn shown(recording: &PhysicsRecording, frame: usize) -> Vec<String> {
    let mut lines = Vec::from_iter(recording.bodies().iter().filter_map(|body| {
        let (pose, look) = (body.pose(frame)?, (body.name(), body.kind(), body.shape()));
        let pose = (pose.position.as_vec3(), pose.rotation, pose.sleeping);
        Some(format!("{look:?} {pose:?}"))
    }));
    lines.sort();
    lines
}

/// The same, as the game has it now.
fn present(game: &mut Game) -> Vec<String> {
    let mut bodies = game.world_mut().query::<(Entity, &RigidBody)>();
    let mut lines = Vec::from_iter(bodies.iter(game.world()).map(|(entity, kind)| {
        let (state, shape) = (
            game.simulation().body(entity),
            game.simulation().shape(entity),
        );
        let (state, look) = (state.unwrap(), (entity.to_string(), kind, shape.unwrap()));
        format!(
            "{look:?} {:?}",
            (state.position, state.rotation, state.sleeping)
        )
    }));
    lines.sort();
    lines
}

#[test]
fn the_last_seconds_are_what_happened_whatever_the_game_does() {
    for seed in 0..3 {
        let (mut game, mut rng) = (Game::with_floor(), fastrand::Rng::with_seed(seed));
        game.insert_resource(PhysicsRecorder::new(1.01));
        let (mut bodies, mut truth) = (Vec::new(), Vec::new());
        for _ in 0..[30, 61, 150][seed as usize] {
            let place = at(rng.f32() * 6.0, 0.5 + rng.f32(), rng.f32() * 6.0);
            let any = rng.usize(..bodies.len().max(1));
            match (rng.u8(0..12), bodies.get(any).copied()) {
                (0, Some(_)) => game.despawn(bodies.swap_remove(any)),
                (1, Some(body)) => _ = game.entity(body).insert(place),
                (2, Some(body)) => _ = game.entity(body).insert(Collider::sphere(0.2 + rng.f32())),
                (3, Some(body)) => _ = game.entity(body).insert(RigidBody::Static),
                (4..7, _) => bodies.push(game.spawn((RigidBody::Dynamic, wedge(), place))),
                _ => {}
            }
            game.frames(1);
            truth.push(present(&mut game));
        }
        let read = PhysicsRecording::from_bytes(&recording(&game).to_bytes()).unwrap();
        let count = truth.len().min(60);
        assert_eq!((read.times().len(), &read), (count, &recording(&game)));
        assert_near(
            read.times()[count - 1] as f32,
            (count - 1) as f32 / 60.0,
            1e-5,
        );
        for (frame, expected) in truth[truth.len() - count..].iter().enumerate() {
            assert_eq!(&shown(&read, frame), expected, "seed {seed}, frame {frame}");
        }
    }
}

#[test]
fn it_keeps_within_its_memory_and_to_its_world_and_changes_nothing() {
    let hashes = [false, true].map(|is_on| {
        let mut game = Game::with_floor();
        let room = game.spawn(PhysicsWorld);
        (0..20).for_each(|k| _ = game.spawn((cube(2.0 * k as f32, 0.0, 0.0), ChildOf(room))));
        if !is_on {
            game.frames(40);
            return game.hash_of(room);
        }
        let recorder = PhysicsRecorder::new(f32::INFINITY).with_max_bytes(20_000);
        game.insert_resource(recorder.with_world(room));
        game.frames(40);
        let (kept, hash) = (recording(&game), game.hash_of(room));
        let most_frames = 20_000 / (20 * size_of::<bevy_cairn::RecordedPose>());
        assert!((most_frames / 2..=most_frames).contains(&kept.times().len()));
        assert_eq!(kept.bodies().len(), 20);

        game.edit::<WorldTime>(room).pause();
        game.frames(2);
        game.despawn(room);
        game.frames(2);
        assert_eq!(recording(&game), kept);
        hash
    });
    assert_eq!(hashes[0], hashes[1]);
}

/// A wedge that falls from 5 m for 20 steps.
fn fall() -> Vec<u8> {
    let mut game = Game::with_floor();
    game.spawn((
        RigidBody::Dynamic,
        wedge(),
        at(0.0, 5.0, 0.0),
        Name::new("wedge"),
    ));
    game.insert_resource(PhysicsRecorder::default());
    game.frames(20);
    recording(&game).to_bytes()
}

#[test]
fn a_damaged_recording_is_refused_or_can_be_shown() {
    let good = fall();
    let cut = PhysicsRecording::from_bytes(&good[..good.len() - 1]);
    assert!(cut.unwrap_err().to_string().contains("cut short"));
    let mut counts = [0; 2];
    for (seed, bytes) in damaged(&good, 0) {
        let mut read = None;
        let used = allocation_counter::measure(|| read = PhysicsRecording::from_bytes(&bytes).ok());
        assert!(used.bytes_max < 8_000_000, "seed {seed}: {used:?}");
        counts[usize::from(read.is_some())] += 1;
        for body in read.iter().flat_map(PhysicsRecording::bodies) {
            let mut poses = (0..25).filter_map(|frame| body.pose(frame));
            assert!(poses.all(|own| own.position.is_finite()), "seed {seed}");
        }
    }
    assert!(counts[0] > 0 && counts[1] > 0);
}

#[test]
fn the_kept_recording_of_version_1_plays() {
    let read = PhysicsRecording::from_bytes(&kept("fall-1.cairn-recording", fall)).unwrap();
    let body = read
        .bodies()
        .iter()
        .find(|own| own.name() == "wedge")
        .unwrap();
    assert_eq!((read.times().len(), read.bodies().len()), (20, 2));
    assert!(matches!(body.shape(), bevy_cairn::Shape::Hull(_)));
    let height = body.pose(19).unwrap().position.y as f32;
    assert_near(height, 5.0 - 0.5 * GRAVITY / 9.0, 0.02);
}

#[test]
fn compounds_that_edits_replace_count_toward_its_memory() {
    let mut game = Game::new();
    game.insert_resource(PhysicsRecorder::new(10.0).with_max_bytes(1 << 20));
    let wall = game.spawn(RigidBody::Static);
    for left in (970..1000).rev() {
        let parts = (0..left).map(|k| (at(k as f32, 0.0, 0.0), Collider::sphere(0.4)));
        game.entity(wall).insert(Collider::compound(parts).unwrap());
        game.frames(1);
    }
    let steps = game.world().resource::<PhysicsRecorder>().seconds() * 60.0;
    assert!((2.0..10.0).contains(&steps), "{steps}");
}
