//! What a move of the origin shows.

use bevy::{ecs::schedule::ScheduleLabel, math::DVec3, prelude::*};
use bevy_cairn::prelude::*;

use super::*;

#[test]
fn all_is_shown_from_the_new_origin_at_once_and_comes_back_with_its_bits() {
    let mut game = Game::new();
    let level = game.spawn(at(0.1, 0.0, 0.2));
    let floor = game.spawn((floor(), ChildOf(level)));
    let shown = (Position::default(), ColliderAabb::default());
    let sleeper = game.spawn((cube(1.1, 0.5, 0.3), shown));
    let room = game.spawn(PhysicsWorld);
    let tops = [
        level,
        sleeper,
        game.spawn((cube(3.3, 7.7, 0.0), RigidBodyDisabled)),
        game.spawn((cube(4.3, 7.7, 0.0), bevy::ecs::entity_disabling::Disabled)),
        game.spawn((body(RigidBody::Static, Vec3::splat(0.7)), ChildOf(room))),
        game.spawn((ForceField::air(Vec3::ZERO), at(0.3, 0.1, 0.9))),
        game.spawn((StaysInPlace, at(5.1, 5.2, 5.3))),
    ];
    let eye = game.spawn((RayCaster::new(Vec3::ZERO, Dir3::NEG_Y), at(20.0, 2.0, 0.0)));
    let others = [floor, room, game.spawn(at(1.0, 2.0, 3.0))];
    game.frames(90);
    let (before, untouched) = (
        tops.map(|own| game.shown(own)),
        others.map(|own| game.shown(own)),
    );

    let shift = vec3(-100.0, 20.0, -3.0);
    game.move_origin(-shift.as_dvec3());
    assert_eq!(game.drain::<OriginMoved>()[0].shift(), shift);
    for (entity, before) in tops.into_iter().zip(before) {
        assert_at(game.shown(entity), before + shift, 1e-5);
    }
    assert_eq!(others.map(|own| game.shown(own)), untouched);
    assert_eq!(game.get::<Position>(sleeper).0, game.shown(sleeper));
    assert_at(
        game.get::<ColliderAabb>(sleeper).min,
        before[1] + shift - 0.5,
        0.01,
    );
    assert_at(
        game.get::<RayHits>(eye)[0].point,
        Vec3::X * 20.0 + shift,
        1e-4,
    );

    for origin in [FAR, -FAR, DVec3::ZERO] {
        game.frames(2);
        game.move_origin(origin);
    }
    assert_eq!(tops.map(|own| game.shown(own)), before);
    assert!(game.is_asleep(sleeper));
}

#[test]
fn smoothing_has_no_jolt_whenever_the_origin_moves() {
    let schedules = [
        First.intern(),
        PreUpdate.intern(),
        FixedUpdate.intern(),
        FixedPostUpdate.intern(),
        FixedLast.intern(),
        Update.intern(),
        PostUpdate.intern(),
        Last.intern(),
    ];
    let hop = |origin: Res<PhysicsOrigin>, mut commands: Commands| {
        commands.move_physics_origin(origin.get() + DVec3::new(0.37, -0.2, 0.1));
    };
    for (schedule, is_mid_step) in
        (schedules.map(|own| (own, false)).into_iter()).chain([(FixedPostUpdate.intern(), true)])
    {
        let mut game = Game::weightless();
        game.insert_resource(Time::<Fixed>::from_hz(10.0));
        game.move_origin(FAR);
        let cube = game.spawn((cube(0.0, 0.0, 0.0), LinearVelocity(Vec3::X)));
        game.frames(15);
        let between = (hop.after(PhysicsSystems::StepSimulation)).before(PhysicsSystems::Writeback);
        game.add_systems(
            schedule,
            if is_mid_step {
                between
            } else {
                hop.into_configs()
            },
        );
        let place = |game: &Game| game.origin() + game.shown(cube).as_dvec3();
        for _ in 0..20 {
            let before = place(&game);
            game.frames(1);
            assert_at((place(&game) - before).as_vec3() * 60.0, Vec3::X, 0.01);
        }
        assert_ne!(game.origin(), FAR);
    }
}

#[test]
fn what_was_written_before_a_move_is_from_the_old_origin() {
    let mut game = Game::weightless();
    let [moved, placed, pushed] = [0.0, 3.0, 6.0].map(|x| {
        game.spawn((
            cube(x, 0.0, 0.0),
            Position::default(),
            ExactPosition::default(),
        ))
    });
    game.frames(2);
    game.edit::<Transform>(moved).translation.x = 0.125;
    game.edit::<Position>(placed).x = 3.125;
    (game.entity(pushed)).apply_impulse_at(Vec3::Y, Vec3::X * 6.0);
    let new = game.spawn((cube(9.125, 0.0, 0.0), ExactPosition::default()));
    game.move_origin(DVec3::X * 5e6);
    game.frames(1);
    let xs = [moved, placed, new].map(|own| game.exact(own).x);
    assert_eq!((xs, game.spin(pushed)), ([0.125, 3.125, 9.125], Vec3::ZERO));
}

#[test]
fn a_ragdoll_s_bones_stay_on_its_limbs() {
    let mut game = Game::with_floor();
    let figure = game.spawn((Ragdoll::humanoid(1.8), at(0.0, 0.2, 0.0)));
    game.frames(20);
    let limb = game
        .world()
        .get::<Limbs>(figure)
        .unwrap()
        .iter()
        .next()
        .unwrap();
    let bone = game.get::<Limb>(limb).bone();
    let reach = game.drawn_at(bone).distance(game.drawn_at(limb));
    game.move_origin(DVec3::X * 300.0);
    game.frames(5);
    assert_near(game.drawn_at(bone).x, -300.0, 1.0);
    assert_near(
        game.drawn_at(bone).distance(game.drawn_at(limb)),
        reach,
        1e-3,
    );
}

#[test]
fn a_placed_world_keeps_its_place_while_it_is_empty() {
    let mut game = Game::new();
    let room = game.spawn((PhysicsWorld, at(100.0, 0.0, 0.0)));
    game.frames(1);
    game.world_mut().move_physics_origin(DVec3::X * 30.0);
    assert_eq!(game.get::<Transform>(room).translation, Vec3::X * 70.0);
}

#[test]
fn an_origin_of_its_own_does_not_put_a_camera_in_snapshots() {
    let mut game = Game::with_floor();
    let camera = game.spawn((at(0.0, 2.0, 0.0), TransformOrigin(DVec3::ZERO)));
    game.frames(1);
    let saved = PhysicsSnapshot::take(game.world_mut());
    let moved = (at(1.0, 2.0, 0.0), TransformOrigin(DVec3::X * 2000.0));
    game.entity(camera).insert(moved);
    let scenery = game.spawn(moved);
    game.frames(1);
    saved.restore(game.world_mut());
    for entity in [camera, scenery] {
        assert_eq!(
            (
                game.get::<Transform>(entity),
                game.get::<TransformOrigin>(entity)
            ),
            moved
        );
    }
}
