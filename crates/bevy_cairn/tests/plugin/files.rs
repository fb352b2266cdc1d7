//! Snapshots as bytes.

pub mod damage;
mod entities;
pub mod kept;

use bevy::{ecs::entity::EntityHashMap, math::DVec3, prelude::*};
use bevy_cairn::{LoadError, prelude::*};

use crate::game::*;
use crate::saving::{named, workshop};

/// The workshop, and things that touch: a heap, a sensor, a weld that breaks, and a figure with muscles.
pub fn yard() -> Game {
    let mut game = workshop();
    game.settings().interpolation = true;
    let mut rng = fastrand::Rng::with_seed(5);
    for k in 0..8 {
        let turn = Quat::from_scaled_axis(vec3(rng.f32(), rng.f32(), rng.f32()));
        let place = at(0.4 * rng.f32(), 1.0 + 1.3 * k as f32, 20.0).with_rotation(turn);
        let shape = [wedge(), Collider::cuboid(0.6, 0.6, 0.6)][k % 2].clone();
        let shown = (CollidingEntities::default(), Position::default());
        let place = place.with_scale(Vec3::splat(0.6 + 0.05 * k as f32));
        game.spawn((RigidBody::Dynamic, shape, place, shown));
    }
    game.spawn((Collider::sphere(2.0), Sensor, at(0.0, 4.0, 20.0)));
    game.spawn((Collider::sphere(1.0), DetectOverlaps, at(1.0, 0.0, 20.0)));
    game.spawn((ShapeCaster::default(), at(0.0, 0.6, 25.0)));
    let shelf = game.spawn(cube(10.0, 1.5, 20.0));
    game.spawn((
        FixedJoint::to_world(shelf).with_anchor(vec3(10.0, 1.5, 20.0)),
        JointStrength::force(40.0),
    ));
    game.spawn(cube(10.0, 4.0, 20.0));

    let body = game.spawn((
        RigidBody::Dynamic,
        at(-5.0, 2.0, 20.0),
        Name::new("compound"),
    ));
    let parts = [0.0, 0.7, 1.5].map(|x| game.spawn((wedge(), at(x, 0.2 * x, 0.0))));
    game.entity(body)
        .add_children(&[parts[2], parts[0], parts[1]]);
    let cells = (0..40).map(|k| ivec3(k % 5, k / 20, k / 5 % 4));
    game.spawn((
        RigidBody::Dynamic,
        Voxels::new(Vec3::splat(0.3), cells),
        at(-10.0, 1.0, 20.0),
    ));
    let figure = Ragdoll::humanoid(1.8).with_strength(0.3);
    game.spawn((figure, at(0.0, 0.3, -20.0), Name::new("figure")));
    game
}

/// What a player does, with no regard to ids.
fn play(game: &mut Game, frame: usize) {
    match frame {
        3 => _ = game.spawn((Explosion::new(3.0, 5.0), at(1.0, 0.0, 20.0))),
        6 => _ = game.spawn((cube(-3.0, 1.0, 20.0), LinearVelocity(Vec3::X * 9.0))),
        9 => {
            let body = named(game, "compound");
            game.entity(body).insert(Friction::new(0.1));
        }
        25 => {
            let world = game.world_mut();
            let figure = world
                .query_filtered::<Entity, With<Ragdoll>>()
                .single(world)
                .unwrap();
            game.entity(figure).insert(GetUp::over(0.1));
        }
        _ => {}
    }
}

/// For each frame, the hash and the pairs of the events.
type Future = Vec<(u64, [Vec<[Option<Entity>; 2]>; 5])>;

/// `known` gives this game's entity for each of the file's, by which the events name them.
fn future(game: &mut Game, known: &EntityHashMap<Entity>) -> Future {
    let saved = EntityHashMap::from_iter(known.iter().map(|(&saved, &live)| (live, saved)));
    let events = |game: &mut Game| {
        macro_rules! pairs {
            ($event:ty, $second:ident) => {
                (game.drain::<$event>().iter())
                    .map(|own| [own.entity, own.$second].map(|it| saved.get(&it).copied()))
                    .collect()
            };
        }
        [
            pairs!(CollisionStart, other_collider),
            pairs!(CollisionEnd, other_collider),
            pairs!(SensorEnter, other),
            pairs!(SensorExit, other),
            pairs!(JointBroken, entity),
        ]
    };
    events(game);
    Vec::from_iter((0..40).map(|frame| {
        play(game, frame);
        game.frames(1);
        (game.hash(), events(game))
    }))
}

#[track_caller]
fn assert_same_future(original: &mut Game, loaded: &mut Game, map: &EntityHashMap<Entity>) {
    let expected = future(original, &map.keys().map(|&own| (own, own)).collect());
    for (frame, (own, expected)) in future(loaded, map).iter().zip(&expected).enumerate() {
        assert_eq!(own, expected, "frame {frame}");
    }
    assert!((0..4).all(|kind| expected.iter().any(|own| !own.1[kind].is_empty())));
}

pub fn save(game: &mut Game) -> Vec<u8> {
    PhysicsSnapshot::take(game.world_mut()).to_bytes(game.world())
}

/// Onto the entities of `map`, and new ones.
pub fn load_onto(game: &mut Game, bytes: &[u8], map: &mut EntityHashMap<Entity>) {
    let saved = SavedPhysics::from_bytes(game.world(), bytes).unwrap();
    saved.restore(game.world_mut(), map).unwrap();
}

pub fn load(game: &mut Game, bytes: &[u8]) -> EntityHashMap<Entity> {
    let mut map = default();
    load_onto(game, bytes, &mut map);
    map
}

pub fn refusal(game: &Game, bytes: &[u8]) -> String {
    SavedPhysics::from_bytes(game.world(), bytes)
        .unwrap_err()
        .to_string()
}

#[test]
fn a_file_saved_at_any_time_goes_on_with_the_same_bits_and_events() {
    for frames in [0, 1, 24] {
        let (mut original, mut loaded) = (yard(), Game::new());
        original.frames(frames);
        let body = named(&mut original, "compound");
        original.entity(body).apply_impulse(Vec3::Y * 3.0);
        // These have the ids of the file's entities.
        let bystanders = Vec::from_iter((0..300).map(|k| loaded.spawn(at(k as f32, 0.0, 0.0))));
        let map = load(&mut loaded, &save(&mut original));
        assert!(map.keys().any(|own| bystanders.contains(own)));
        assert_eq!(loaded.hash(), original.hash());
        assert_same_future(&mut original, &mut loaded, &map);
        for (k, &entity) in bystanders.iter().enumerate() {
            assert_eq!(loaded.get::<Transform>(entity), at(k as f32, 0.0, 0.0));
            assert!(!map.values().any(|&own| own == entity));
        }
    }
}

#[test]
fn a_file_brings_its_origin_and_exact_positions() {
    let (mut original, mut loaded) = (yard(), Game::new());
    let far = DVec3::new(1e7 + 0.125, 0.3, -4e6);
    let body = original.spawn((cube(0.0, 0.0, 0.0), ExactPosition(far)));
    original.frames(5);
    original.world_mut().move_physics_origin(DVec3::X * 0.7);
    original.frames(5);
    loaded.world_mut().move_physics_origin(far);
    let map = load(&mut loaded, &save(&mut original));
    assert_same_future(&mut original, &mut loaded, &map);
    let origins = [&original, &loaded].map(|own| *own.world().resource::<PhysicsOrigin>());
    assert_eq!(origins[0], origins[1]);
    assert_eq!(loaded.get::<ExactPosition>(map[&body]), original.get(body));
}

#[test]
fn another_process_goes_on_with_the_same_bits() {
    const VARIABLE: &str = "CAIRN_FILE_TO_GO_ON_FROM";
    let hashes = |game: &mut Game| {
        let frames = future(game, &default());
        format!("{:x?}", Vec::from_iter(frames.iter().map(|own| own.0)))
    };
    if let Some(path) = std::env::var_os(VARIABLE) {
        let mut game = Game::new();
        load(&mut game, &std::fs::read(path).unwrap());
        return println!("{}", hashes(&mut game));
    }
    let mut game = yard();
    game.frames(15);
    let path = format!(
        "{}/{}.cairn",
        env!("CARGO_TARGET_TMPDIR"),
        std::process::id()
    );
    std::fs::write(&path, save(&mut game)).unwrap();
    let child = std::process::Command::new(std::env::current_exe().unwrap())
        .args(["files::another_process_goes_on", "--nocapture"])
        .env(VARIABLE, &path)
        .output();
    std::fs::remove_file(path).unwrap();
    let child = child.unwrap();
    let printed = String::from_utf8_lossy(&child.stdout);
    assert!(printed.contains(&hashes(&mut game)), "{child:?}");
}

#[test]
fn an_older_snapshot_is_written_as_it_was() {
    let mut game = yard();
    game.frames(5);
    let snapshot = PhysicsSnapshot::take(game.world_mut());
    let gone = named(&mut game, "car");
    game.frames(10);
    let expected = game.hash();
    game.despawn(gone);
    game.frames(1);
    let (bytes, mut loaded) = (snapshot.to_bytes(game.world()), Game::new());
    assert!(bytes == snapshot.clone().to_bytes(game.world()));
    load(&mut loaded, &bytes);
    loaded.frames(10);
    assert_eq!(loaded.hash(), expected);
    assert_near(loaded.clock().elapsed_secs(), 0.25, 1e-4);
}

#[test]
fn a_shape_is_stored_once_for_the_engine_and_all_components() {
    let heights = Vec::from_iter((0..3600).map(|k| (k % 7) as f32 * 0.1));
    let terrain = || Collider::height_field(&heights, 60, Vec3::ONE).unwrap();
    let size = |count: usize| {
        let mut game = Game::new();
        (0..count).for_each(|k| _ = game.spawn((terrain(), at(0.0, 9.0 * k as f32, 0.0))));
        save(&mut game).len()
    };
    let mut engine = cairn_solver::World::new();
    let mut body = cairn_solver::BodyDef::new(cairn_solver::BodyKind::Static);
    body.collider = Some(cairn_solver::Collider::new(terrain().shape()));
    engine.add_body(&body).unwrap();
    let once = engine.snapshot().to_bytes().len();
    assert!(once > 40_000 && size(5) < once + 10_000);
}

#[test]
fn a_file_that_is_cut_changed_newer_or_empty_is_refused_with_its_cause() {
    let mut game = yard();
    let bytes = save(&mut game);
    for length in (0..bytes.len()).step_by(97) {
        assert!(refusal(&game, &bytes[..length]).contains("cut short"));
    }
    for (place, cause) in [(0, "is not a saved"), (9, "reads up to"), (500, "checksum")] {
        let mut changed = bytes.clone();
        changed[place] ^= 1;
        assert!(refusal(&game, &changed).contains(cause), "{cause}");
    }
    let mut later = bytes.clone();
    let place = bytes.windows(12).position(|own| own == b"GravityScale");
    later[place.unwrap()] = b'B';
    assert!(refusal(&game, &damage::sealed(later)).contains("BravityScale`, which needs"));

    let empty = PhysicsSnapshot::default().to_bytes(game.world());
    assert!(refusal(&game, &empty).contains("no world"));
    let refused = SavedPhysics::from_bytes(&World::new(), &bytes);
    assert_eq!(refused.unwrap_err(), LoadError::NoPlugin);
}
