//! Random sequences of all that a game can do, after each of which the solver must match the
//! components. Set `CAIRN_OPERATIONS` for a longer run.

mod operations;

use bevy::{ecs::entity_disabling::Disabled, platform::collections::HashSet, prelude::*};
use bevy_cairn::prelude::*;
use fastrand::Rng;

use self::operations::Actor;
use crate::game::*;

const OPERATIONS_PER_SEED: u64 = 500;

/// A paused game with the same components.
fn fresh_copy(world: &World, entities: &[Entity]) -> (Game, Vec<Entity>) {
    let mut fresh = Game::new();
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
            JointDisabled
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
                found.len(),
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

fn run(seed: u64) {
    let mut game = Game::new();
    game.settings().interpolation = false;
    game.insert_resource(Actor::new(seed))
        .init_resource::<Open>()
        .add_systems(FixedLast, pair_events);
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
    for entity in Actor::entities(game.world_mut()) {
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

#[test]
fn the_solver_matches_the_components_after_any_sequence_of_edits() {
    let operations = std::env::var("CAIRN_OPERATIONS").map_or(5000, |count| count.parse().unwrap());
    // In these, a collider leaves a body that is still in contact.
    let failed = (0..operations / OPERATIONS_PER_SEED)
        .chain([269, 271, 324, 514, 1676, 1869, 1956])
        .filter(|&seed| std::panic::catch_unwind(|| run(seed)).is_err());
    assert_eq!(Vec::from_iter(failed.take(10)), [0; 0]);
}
