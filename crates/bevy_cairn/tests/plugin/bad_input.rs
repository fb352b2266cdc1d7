//! Bad input gets one message, and harms nothing else.

use bevy::prelude::*;
use bevy_cairn::prelude::*;

use crate::{game::*, log::*};

/// Poisons one of 100 resting cubes in every frame. Returns where all are drawn in the end.
fn run_with_poison(name: &str, poison: impl Fn(&mut Game, Entity)) -> Vec<Vec3> {
    let mut game = Game::with_floor();
    game.settings().sleeping = false;
    let cubes = Vec::from_iter((0..100).map(|x| game.spawn(cube(2.0 * x as f32, 0.5, 0.0))));
    game.entity(cubes[50]).insert(Name::new(name.to_owned()));
    for _ in 0..10 {
        game.frames(1);
        poison(&mut game, cubes[50]);
    }
    game.frames(10);
    cubes.iter().map(|&cube| game.drawn_at(cube)).collect()
}

#[test]
fn a_non_finite_value_from_the_game_is_contained() {
    let poisons: [fn(&mut Game, Entity, f32); 8] = [
        |game, cube, bad| game.edit::<LinearVelocity>(cube).x = bad,
        |game, cube, bad| game.edit::<AngularVelocity>(cube).x = bad,
        |game, cube, bad| game.edit::<Transform>(cube).translation.x = bad,
        |game, cube, bad| game.edit::<Transform>(cube).scale.x = bad,
        |game, cube, bad| game.edit::<Transform>(cube).rotation = Quat::from_array([bad; 4]),
        |game, cube, bad| *game.edit(cube) = Collider::sphere(bad),
        |game, cube, bad| _ = game.entity(cube).insert(ColliderDensity(bad)),
        |game, cube, bad| _ = game.entity(cube).insert(Friction::new(bad)),
    ];
    let control = run_with_poison("control", |_, _| {});
    for (index, poison) in poisons.into_iter().enumerate() {
        for bad in [f32::NAN, f32::INFINITY] {
            let name = format!("poisoned cube {index} {}", bad.is_nan());
            let poisoned = run_with_poison(&name, |game, cube| poison(game, cube, bad));
            assert_eq!(poisoned, control, "{name}");
            assert_one_warning(&name, "keeps its last good");
        }
    }
}

#[test]
fn a_non_finite_force_is_refused() {
    let poisons: [fn(&mut EntityWorldMut, Vec3); 9] = [
        |cube, bad| _ = cube.apply_force(bad),
        |cube, bad| _ = cube.apply_impulse_at(Vec3::X, bad),
        |cube, bad| _ = cube.apply_angular_impulse(bad),
        |cube, bad| _ = cube.insert(ConstantForce::new(bad)),
        |cube, bad| _ = cube.insert(GravityScale(bad.x)),
        |cube, bad| _ = cube.insert(Mass(bad.x)),
        |cube, bad| _ = cube.insert(Magnet::new(bad)),
        |cube, bad| _ = cube.insert(ForceField::gravity(bad)),
        |cube, bad| _ = cube.insert(Explosion::new(bad.x, 5.0)),
    ];
    let control = run_with_poison("control", |_, _| {});
    for (index, poison) in poisons.into_iter().enumerate() {
        for bad in [Vec3::NAN, Vec3::INFINITY] {
            let name = format!("pushed cube {index} {}", bad.is_nan());
            let poisoned = run_with_poison(&name, |game, cube| poison(&mut game.entity(cube), bad));
            assert_eq!(poisoned, control, "{name}");
            assert_one_warning(&name, &bad.x.to_string());
        }
    }
}

#[test]
fn a_body_spawned_wrong_waits_until_it_is_mended() {
    let mut game = Game::new();
    let wrong_size = (
        Collider::cuboid(1.0, -3.0, 1.0),
        Transform::from_scale(Vec3::splat(2.0)),
    );
    let sized = game.spawn((RigidBody::Dynamic, wrong_size, Name::new("negative box")));
    let placed = game.spawn((cube(f32::NAN, 0.0, 0.0), Name::new("lost box")));
    game.frames(10);
    assert!(!game.is_simulated(sized) && !game.is_simulated(placed));
    assert_eq!(game.drawn_at(sized), Vec3::ZERO);
    assert_one_warning("negative box", "-3");
    assert_one_warning("lost box", "NaN");

    *game.edit(sized) = Collider::cuboid(1.0, 3.0, 1.0);
    game.edit::<Transform>(placed).translation.x = 9.0;
    game.frames(1);
    assert!(game.is_simulated(sized) && game.is_simulated(placed));
}

#[test]
fn a_body_spawned_with_a_bad_velocity_starts_at_rest() {
    let mut game = Game::weightless();
    let cube = game.spawn((
        cube(1.0, 0.0, 0.0),
        LinearVelocity(Vec3::NAN),
        Name::new("fast box"),
    ));
    game.frames(2);
    assert_eq!(
        (game.drawn_at(cube), game.velocity(cube)),
        (Vec3::X, Vec3::ZERO)
    );
    assert_one_warning("fast box", "velocity");
}

#[test]
fn a_bad_joint_is_refused_by_name() {
    let mut game = Game::new();
    let [a, b] = [0.0, 2.0].map(|x| game.spawn(cube(x, 0.0, 0.0)));
    let hinge = RevoluteJoint::new(a, b);
    for (name, joint) in [
        ("hinge to itself", RevoluteJoint::new(a, a)),
        (
            "hinge with no axis",
            hinge.clone().with_hinge_axis(Vec3::ZERO),
        ),
        (
            "hinge with crossed limits",
            hinge.clone().with_angle_limits(1.0, -1.0),
        ),
        (
            "hinge with no anchor",
            hinge.clone().with_local_anchor1(Vec3::NAN),
        ),
    ] {
        let joint = game.spawn((joint, Name::new(name)));
        game.frames(2);
        assert!(game.simulation().joint(joint).is_none());
        assert_one_warning(name, "joint refused");
    }
    game.spawn((hinge, FixedJoint::new(a, b), Name::new("two in one")));
    game.frames(2);
    assert_eq!(game.simulation().stats().joints, 1);
    assert_one_warning("two in one", "holds one joint");
}

#[test]
fn a_bad_value_in_any_kind_of_joint_is_named() {
    fn refused(name: &'static str, cause: &str, joint: impl Bundle, game: &mut Game) {
        let joint = game.spawn((joint, Name::new(name)));
        game.frames(2);
        assert!(game.simulation().joint(joint).is_none(), "{name}");
        assert_one_warning(name, cause);
    }
    let game = &mut Game::new();
    let body = game.spawn(cube(0.0, 0.0, 0.0));
    let ball = SphericalJoint::to_world(body);
    let aimless = SphericalMotor::position(Quat::NAN, 1.0, 1.0);
    refused(
        "wide cone",
        "half angle",
        ball.clone().with_swing_limit(4.0),
        game,
    );
    refused(
        "aimless ball",
        "target",
        ball.clone().with_motor(aimless),
        game,
    );
    refused(
        "lost ball",
        "anchor",
        ball.clone().with_anchor(Vec3::NAN),
        game,
    );
    refused(
        "feeble ball",
        "strength",
        (ball, JointStrength::force(-1.0)),
        game,
    );
    let slider = PrismaticJoint::to_world(body).with_slider_axis(Vec3::NAN);
    refused("lost slider", "slider axis", slider, game);
    let rod = DistanceJoint::to_world(body).with_length(-1.0);
    refused("short rod", "distance", rod, game);
    let spring = SpringJoint::to_world(body).with_stiffness(f32::NAN);
    refused("limp spring", "stiffness", spring, game);
    let gear = GearJoint::to_world(body).with_ratio(0.0);
    refused("toothless gear", "ratio", gear, game);
    let generic = GenericJoint::to_world(body).with_linear_axes([JointAxis::limited(1.0, 0.0); 3]);
    refused("crossed axes", "limits", generic, game);
}

#[test]
fn a_bad_motor_leaves_the_last_good_one_running() {
    let mut game = Game::new();
    let wheel = game.spawn(cube(0.0, 0.0, 0.0));
    let axle = RevoluteJoint::to_world(wheel).with_motor(JointMotor::velocity(2.0, 100.0));
    let axle = game.spawn((axle, Name::new("wild motor")));
    for _ in 0..30 {
        game.frames(1);
        game.edit::<RevoluteJoint>(axle).motor = Some(JointMotor::velocity(f32::NAN, 100.0));
    }
    assert_at(game.spin(wheel), 2.0 * Vec3::Z, 0.01);
    assert_one_warning("wild motor", "speed");
}

#[test]
fn bad_settings_leave_the_last_good_ones_in_use() {
    let mut game = Game::new();
    let cube = game.spawn(cube(0.0, 0.0, 0.0));
    for _ in 0..60 {
        game.insert_resource(Gravity(Vec3::NAN));
        game.settings().substeps = 0;
        game.frames(1);
    }
    assert_near(game.velocity(cube).y, -GRAVITY, 0.01);
    assert_one_warning("`Gravity`", "NaN");
    assert_one_warning("`PhysicsSettings`", "substeps");
}

#[test]
fn a_cycle_of_parents_does_not_hang() {
    let mut game = Game::new();
    let [a, b] = [0.0, 2.0].map(|x| game.spawn(cube(x, 0.0, 0.0)));
    game.frames(1);
    game.entity(a).insert(ChildOf(b));
    game.entity(b).insert(ChildOf(a));
    // Only the tick: Bevy's own propagation is not under test.
    game.world_mut().run_schedule(FixedPostUpdate);
    assert!(game.position(a).is_finite() && game.position(b).is_finite());
}
