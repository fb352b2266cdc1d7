//! The ways to take a body or a collider out for a while.

use bevy::prelude::*;
use bevy_cairn::prelude::*;

use crate::game::*;

#[derive(Component)]
struct Frozen;

#[derive(Component)]
#[component(storage = "SparseSet")]
struct Pooled;

/// One is registered before the plugin is added, and one after it has run.
fn game() -> Game {
    let mut game = Game::with(|app| app.register_disabling_component::<Frozen>());
    game.spawn(floor());
    game.frames(1);
    game.register_disabling_component::<Pooled>();
    game
}

#[test]
fn a_body_is_out_while_it_has_any_disabling_component() {
    let mut game = game();
    let [block, other] = [0.0, 2.0].map(|x| game.spawn(cube(x, 0.5, 0.0)));
    let rod = game.spawn(DistanceJoint::new(block, other).with_length(2.0));
    game.frames(2);
    game.entity(block).insert(Pooled);
    game.frames(1);
    assert!(!game.is_simulated(block) && game.simulation().joint(rod).is_none());
    assert_near(game.below(0.0, 5.0, 0.0).unwrap().point.y, 0.0, 1e-5);

    game.entity(block)
        .insert((Frozen, Mass(7.0)))
        .remove::<Pooled>();
    game.frames(1);
    assert!(!game.is_simulated(block));
    game.entity(block).remove::<Frozen>();
    game.frames(1);
    assert!(game.simulation().joint(rod).is_some());
    assert_near(game.mass(block), 7.0, 1e-5);

    game.entity(rod).insert(Frozen);
    game.frames(1);
    assert!(game.simulation().joint(rod).is_none());
}

#[test]
fn what_is_below_a_disabled_entity_keeps_its_place_and_a_disabled_part_leaves() {
    let mut game = game();
    let parent = game.spawn((at(10.0, 0.0, 0.0), Frozen));
    let block = game.spawn((cube(0.0, 3.0, 0.0), ChildOf(parent)));
    let part = game.spawn((Collider::default(), at(1.0, 0.0, 0.0), ChildOf(block)));
    game.frames(100);
    assert_at(game.position(block), [10.0, 0.5, 0.0], 0.01);
    assert_at(
        game.get::<Transform>(block).translation,
        [0.0, 0.5, 0.0],
        0.01,
    );
    assert_near(game.mass(block), 2.0, 1e-5);
    game.entity(part).insert(Pooled);
    game.frames(1);
    assert_near(game.mass(block), 1.0, 1e-5);
}

#[test]
fn a_restore_heeds_the_disabling_components_that_the_game_has_left() {
    let mut game = game();
    let block = game.spawn(cube(0.0, 3.0, 0.0));
    game.frames(2);
    let snapshot = PhysicsSnapshot::take(game.world_mut());
    game.frames(10);
    let undisturbed = game.hash();
    for is_rolled_back in [true, false] {
        game.entity(block).insert(Frozen);
        game.frames(3);
        if is_rolled_back {
            game.entity(block).remove::<Frozen>();
        }
        snapshot.restore(game.world_mut());
        game.frames(10);
        assert_eq!(game.is_simulated(block), is_rolled_back);
        assert_eq!(game.hash() == undisturbed, is_rolled_back);
    }
}

#[test]
fn what_was_disabled_and_is_gone_does_not_come_back_solid() {
    let mut game = game();
    let [lone, parent] = [0.0, 5.0].map(|x| game.spawn((cube(x, 3.0, 0.0), Frozen)));
    let child = game.spawn((cube(0.0, 2.0, 0.0), ChildOf(parent)));
    let snapshot = PhysicsSnapshot::take(game.world_mut());
    game.frames(10);
    let undisturbed = game.hash();
    game.despawn(lone);
    game.despawn(parent);
    let stand_ins = snapshot.restore(game.world_mut());
    game.frames(10);
    assert!(!stand_ins.contains_key(&lone));
    assert_eq!(game.position(stand_ins[&child]).x, 5.0);
    assert_eq!(game.hash(), undisturbed);
}

#[test]
fn a_disabled_rigid_body_stays_put_and_then_goes_on() {
    let mut game = Game::weightless();
    let ball = game.spawn((
        cube(0.0, 0.0, 0.0),
        LinearVelocity(Vec3::X * 6.0),
        RigidBodyDisabled,
    ));
    let wall = game.spawn((
        RigidBody::Static,
        at(20.0, 0.0, 0.0),
        RigidBodyDisabled,
        children![Collider::default()],
    ));
    game.frames(10);
    assert_eq!(game.get::<Transform>(ball).translation, Vec3::ZERO);
    assert!(game.below(0.0, 5.0, 0.0).is_none() && game.below(20.0, 5.0, 0.0).is_none());
    for entity in [ball, wall] {
        game.entity(entity).remove::<RigidBodyDisabled>();
    }
    game.frames(10);
    assert_at(game.position(ball), Vec3::X, 1e-4);
    assert_eq!(game.below(20.0, 5.0, 0.0).unwrap().entity, wall);
}

#[test]
fn a_disabled_collider_gives_mass_and_nothing_else() {
    let mut game = Game::with_floor();
    let table = game.spawn(cube(0.0, 1.5, 0.0));
    let leg = game.spawn((Collider::default(), at(0.0, -1.0, 0.0), ChildOf(table)));
    let trigger = game.spawn((Collider::sphere(9.0), Sensor, ColliderDisabled));
    game.frames(90);
    assert!(game.is_asleep(table) && game.touching(trigger).is_empty());
    game.entity(leg).insert(ColliderDisabled);
    game.frames(90);
    assert_near(game.position(table).y, 0.5, 0.01);
    assert_near(game.mass(table), 2.0, 1e-5);
    let upward = move |query: SpatialQuery| {
        let filter = SpatialFilter::default().with_initial_overlap(InitialOverlap::Ignore);
        query.cast_ray(
            Ray3d::new(Vec3::Y * -5.0, Dir3::Y),
            9.0,
            &filter.with_predicate(&move |own| own == leg),
        )
    };
    assert!(game.ask(upward).is_none());
    game.clock().pause();
    game.entity(leg).remove::<ColliderDisabled>();
    game.frames(1);
    assert_eq!(game.ask(upward).unwrap().collider, leg);
}

#[test]
fn a_rollback_gives_a_body_that_was_out_its_motion_back() {
    fn check<T: Component>(marker: fn() -> T, is_lost: bool) {
        let mut game = Game::with(|app| app.world_mut().register_disabling_component::<Frozen>());
        let mut body = game.spawn((cube(0.0, 0.0, 0.0), LinearVelocity(Vec3::X * 6.0)));
        PhysicsSnapshot::take(game.world_mut());
        game.frames(10);
        PhysicsSnapshot::take(game.world_mut());
        game.entity(body).insert(marker());
        game.frames(2);
        let saved = PhysicsSnapshot::take(game.world_mut());
        let fly = |game: &mut Game, body| {
            game.entity(body).remove::<T>();
            game.frames(30);
            (game.position(body), game.velocity(body))
        };
        let first = fly(&mut game, body);
        if is_lost {
            game.despawn(body);
        }
        body = *saved.restore(game.world_mut()).get(&body).unwrap_or(&body);
        assert_eq!(fly(&mut game, body), first);
    }
    for is_lost in [false, true] {
        check(RigidBodyDisabled::default, is_lost);
        check(|| bevy::ecs::entity_disabling::Disabled, is_lost);
    }
    check(|| Frozen, false);
}
