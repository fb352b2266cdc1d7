//! Random sequences of all that a game can do, after each of which the solver must match the
//! components. Set `CAIRN_OPERATIONS` for a longer run.

mod extras;
mod operations;

use std::time::Duration;

use bevy::{
    ecs::entity_disabling::Disabled, platform::collections::HashSet, prelude::*,
    time::TimeUpdateStrategy,
};
use bevy_cairn::{ConstructedCollider, prelude::*};
use fastrand::Rng;

use self::extras::{Extras, Frozen, new_game};
use self::operations::Actor;
use crate::game::*;

const OPERATIONS_PER_SEED: u64 = 500;

/// A paused game with the same components.
fn fresh_copy(world: &World, entities: &[Entity]) -> (Game, Vec<Entity>) {
    let mut fresh = new_game(|mesh| world.resource::<Assets<Mesh>>().get(mesh).cloned());
    fresh.clock().pause();
    let copies = Vec::from_iter(entities.iter().map(|_| fresh.spawn(())));
    let copy_of = |entity| {
        entities
            .iter()
            .position(|&own| own == entity)
            .map_or(Entity::PLACEHOLDER, |index| copies[index])
    };
    for (&entity, &copy) in entities.iter().zip(&copies) {
        let (own, mut copy) = (world.entity(entity), fresh.entity(copy));
        macro_rules! copy {
            ($($component:ty),*) => { $(own.get::<$component>().map(|own| copy.insert(Clone::clone(own)));)* };
        }
        copy!(
            Transform,
            RigidBody,
            Collider,
            Sensor,
            CollisionLayers,
            ColliderDensity,
            Mass,
            Disabled,
            JointDisabled,
            Frozen,
            RigidBodyDisabled,
            ColliderDisabled,
            CollisionMargin,
            Mesh3d,
            ColliderConstructor,
            ConstructedCollider,
            Wheel
        );
        own.get::<ChildOf>()
            .map(|parent| copy.insert(ChildOf(copy_of(parent.parent()))));
        own.get::<SphericalJoint>().map(|joint| {
            copy.insert(SphericalJoint::new(
                copy_of(joint.body1().unwrap()),
                copy_of(joint.body2()),
            ))
        });
    }
    fresh.frames(1);
    (fresh, copies)
}

/// What history has built must be what the same components would build now.
fn assert_mirrored(game: &mut Game, entities: &[Entity], place: &str) {
    let (mut fresh, copies) = fresh_copy(game.world(), entities);
    for (&entity, &copy) in entities.iter().zip(&copies) {
        let (own, expected) = (game.simulation(), fresh.simulation());
        let place = format!("{place}, {entity}");
        assert_eq!(
            game.world().get::<Collider>(entity),
            fresh.world().get(copy),
            "{place}"
        );
        assert_eq!(
            own.joint(entity).is_some(),
            expected.joint(copy).is_some(),
            "{place}"
        );
        assert_eq!(
            own.body(entity).is_some(),
            expected.body(copy).is_some(),
            "{place}"
        );
        let Some((state, wanted)) = own.body(entity).zip(expected.body(copy)) else {
            continue;
        };
        // A step moves a wheel's transform, and what is on that follows in the next pass.
        let mut line = std::iter::successors(Some(entity), |&own| {
            Some(game.world().get::<ChildOf>(own)?.parent())
        });
        if line.any(|own| game.world().get::<Wheel>(own).is_some()) {
            continue;
        }
        let reach = 1.0 + wanted.position.length();
        assert!(
            state.position.distance(wanted.position) < 1e-3 * reach,
            "{place}: {state:?} for {wanted:?}"
        );
        assert!(
            state.rotation.dot(wanted.rotation).abs() > 0.9999,
            "{place}: {state:?} for {wanted:?}"
        );
        let (mass, wanted) = (game.mass(entity), fresh.mass(copy));
        assert!(
            mass == wanted || (mass / wanted - 1.0).abs() < 0.05,
            "{place}: {mass} kg for {wanted}"
        );
        assert_eq!(
            own.shape(entity).is_some(),
            expected.shape(copy).is_some(),
            "{place}"
        );
    }
    for layers in [1, 2] {
        let seen = |game: &mut Game, entities: &[Entity]| {
            let filter = move || SpatialFilter::default().with_layers(layers);
            let found = game.ask(move |query| {
                query.overlaps(
                    &Collider::sphere(1e5),
                    Vec3::ZERO,
                    Quat::IDENTITY,
                    &filter(),
                )
            });
            (
                found
                    .iter()
                    .filter(|&&own| game.world().get::<Limb>(own).is_none())
                    .count(),
                Vec::from_iter(entities.iter().map(|entity| found.contains(entity))),
            )
        };
        assert_eq!(seen(game, entities), seen(&mut fresh, &copies), "{place}");
    }
}

/// The contacts that have started and not ended, by their colliders.
#[derive(Resource, Default)]
struct Open(HashSet<(Entity, Entity, bool)>);

fn pair_events(
    (mut starts, mut ends): (MessageReader<CollisionStart>, MessageReader<CollisionEnd>),
    (mut enters, mut exits): (MessageReader<SensorEnter>, MessageReader<SensorExit>),
    mut open: ResMut<Open>,
) {
    ends.read().for_each(|end| {
        assert!(
            open.0.remove(&(end.collider, end.other_collider, false)),
            "{end:?}"
        )
    });
    exits.read().for_each(|exit| {
        assert!(
            open.0.remove(&(exit.sensor, exit.other_collider, true)),
            "{exit:?}"
        )
    });
    starts.read().for_each(|start| {
        assert!(
            open.0.insert((start.collider, start.other_collider, false)),
            "{start:?}"
        )
    });
    enters.read().for_each(|enter| {
        assert!(
            open.0.insert((enter.sensor, enter.other_collider, true)),
            "{enter:?}"
        )
    });
}

fn run(seed: u64, extras: Option<Extras>) {
    let mut game = new_game(|_| None);
    game.settings().interpolation = false;
    // A restore sends no events for its jump.
    if !extras.as_ref().is_some_and(|own| own.rolls_back) {
        game.add_systems(FixedLast, pair_events);
    }
    let mut actor = Actor::new(seed);
    actor.extras = extras;
    game.insert_resource(actor).init_resource::<Open>();
    operations::add_systems(&mut game);
    let mut rng = Rng::with_seed(seed);
    while game.world().resource::<Actor>().done < OPERATIONS_PER_SEED {
        game.world_mut().resource_mut::<Actor>().is_busy = true;
        game.frames(rng.usize(1..4));
        game.world_mut().resource_mut::<Actor>().is_busy = false;
        game.frames(rng.usize(2..6));
        let (entities, done) = (
            Actor::entities(game.world_mut()),
            game.world().resource::<Actor>().done,
        );
        assert_mirrored(
            &mut game,
            &entities,
            &format!("seed {seed}, operation {done}"),
        );
    }
    for entity in [Actor::entities, Actor::ragdolls]
        .map(|all| all(game.world_mut()))
        .concat()
    {
        let _ = game.world_mut().try_despawn(entity);
    }
    game.clock().unpause();
    game.frames(2);
    let stats = game.simulation().stats();
    assert_eq!(
        (stats.bodies, stats.joints, stats.pairs),
        (0, 0, 0),
        "seed {seed}"
    );
    assert!(game.world().resource::<Open>().0.is_empty(), "seed {seed}");
}

fn seeds() -> std::ops::Range<u64> {
    let operations = std::env::var("CAIRN_OPERATIONS").map_or(5000, |count| count.parse().unwrap());
    0..operations / OPERATIONS_PER_SEED
}

#[track_caller]
fn assert_all_pass(seeds: impl Iterator<Item = u64>, run: fn(u64)) {
    let failed = seeds.filter(|&seed| std::panic::catch_unwind(|| run(seed)).is_err());
    assert_eq!(Vec::from_iter(failed.take(10)), [0; 0]);
}

#[test]
fn the_solver_matches_the_components_after_any_sequence_of_edits() {
    // In these, a collider leaves a body that is still in contact.
    assert_all_pass(
        seeds().chain([269, 271, 324, 514, 1676, 1869, 1956]),
        |seed| run(seed, None),
    );
}

#[test]
fn it_matches_them_with_meshes_ragdolls_vehicles_and_rollback_too() {
    assert_all_pass(seeds(), |seed| {
        let extras = Extras {
            edits_assets: true,
            rolls_back: seed % 2 == 1,
            saved: None,
        };
        run(seed, Some(extras));
    });
}

#[derive(Resource, Default)]
struct Hashes(Vec<u64>);

/// The hash after each tick of a game that acts only in its ticks. With `detours`, it keeps running
/// ahead and rolling back.
fn hashes(seed: u64, frame_rate: f64, detours: bool) -> Vec<u64> {
    const TICKS: usize = 300;
    let (mut game, mut actor) = (new_game(|_| None), Actor::new(seed));
    (actor.extras, actor.is_busy) = (Some(default()), true);
    let record = |simulation: Res<Simulation>, actor: Res<Actor>, mut hashes: ResMut<Hashes>| {
        hashes
            .0
            .extend(actor.is_busy.then(|| simulation.state_hash()));
    };
    game.insert_resource(actor)
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(
            1.0 / frame_rate,
        )))
        .init_resource::<Hashes>()
        .add_systems(FixedUpdate, operations::act)
        .add_systems(FixedLast, record);
    while game.world().resource::<Hashes>().0.len() < TICKS {
        game.frames(7);
        if detours {
            let snapshot = PhysicsSnapshot::take(game.world_mut());
            game.world_mut().resource_mut::<Actor>().is_busy = false;
            game.frames(5);
            snapshot.restore(game.world_mut());
            game.world_mut().resource_mut::<Actor>().is_busy = true;
        }
    }
    game.world().resource::<Hashes>().0[..TICKS].to_vec()
}

#[test]
fn any_sequence_gives_the_same_bits_at_any_frame_rate_and_through_rollbacks() {
    assert_all_pass(seeds().step_by(2), |seed| {
        let wanted = hashes(seed, 60.0, false);
        assert_ne!(wanted[100], wanted[200]);
        for (frame_rate, detours) in [(23.0, false), (144.0, false), (60.0, true)] {
            let parting = hashes(seed, frame_rate, detours)
                .iter()
                .zip(&wanted)
                .position(|(a, b)| a != b);
            assert_eq!(parting, None, "seed {seed} at {frame_rate} frames a second");
        }
    });
}
