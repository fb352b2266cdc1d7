//! Pushes, lasting forces and fields, as components.

use std::f32::consts::{FRAC_PI_2, PI};

use bevy::prelude::*;
use bevy_cairn::prelude::*;

use crate::game::*;

#[test]
fn an_impulse_works_in_the_frame_of_the_spawn() {
    let mut game = Game::weightless();
    let ball = || (Collider::sphere(0.5), ColliderDensity(3.0 / PI));
    let own = game.spawn((RigidBody::Dynamic, ball()));
    let below = game.spawn((RigidBody::Dynamic, at(0.0, 5.0, 0.0), children![ball()]));
    let point = game.spawn((RigidBody::Dynamic, Mass(0.5)));
    for body in [own, below, point] {
        game.world_mut()
            .commands()
            .entity(body)
            .apply_impulse(Vec3::X * 3.0);
    }
    game.world_mut().flush();
    game.frames(1);
    for body in [own, below, point] {
        assert_at(game.velocity(body), Vec3::X * 6.0, 0.006);
    }
}

#[test]
fn a_force_for_one_step_moves_a_sleeper_as_it_does_its_twin() {
    let mut game = Game::weightless();
    let (sleeper, twin) = (
        game.spawn(cube(0.0, 0.0, 0.0)),
        game.spawn((cube(0.0, 5.0, 0.0), SleepingDisabled)),
    );
    game.frames(120);
    assert!(game.is_asleep(sleeper));
    for cube in [sleeper, twin] {
        game.entity(cube).apply_force(Vec3::X * 60.0);
    }
    game.frames(10);
    assert_at(game.velocity(sleeper), Vec3::X, 0.001);
    assert_eq!(game.velocity(sleeper), game.velocity(twin));
}

#[test]
fn each_component_acts_until_it_is_removed() {
    fn check<C: Component>(component: C, linear: [f32; 3], angular: [f32; 3]) {
        let mut game = Game::new();
        let turned = Transform::from_rotation(Quat::from_rotation_x(FRAC_PI_2));
        let moving = (LinearVelocity(Vec3::Z), AngularVelocity(Vec3::Z));
        let cube = game.spawn((
            RigidBody::Dynamic,
            Collider::default(),
            turned,
            moving,
            component,
        ));
        game.frames(60);
        assert_at(game.velocity(cube), linear, 0.02);
        assert_at(game.spin(cube), angular, 0.02);
        game.entity(cube).remove::<C>().insert(moving);
        game.frames(60);
        assert_at(game.velocity(cube), [0.0, -GRAVITY, 1.0], 0.01);
        assert_at(game.spin(cube), Vec3::Z, 0.01);
    }
    let (fall, spin, left) = (-GRAVITY, [0.0, 0.0, 1.0], (-1.0f32).exp());
    check(GravityScale(0.5), [0.0, 0.5 * fall, 1.0], spin);
    check(LinearDamping(1.0), [0.0, fall * (1.0 - left), left], spin);
    check(AngularDamping(1.0), [0.0, fall, 1.0], [0.0, 0.0, left]);
    check(LockedAxes::PLANE_XY, [0.0, fall, 0.0], spin);
    check(LockedAxes::PLANE_XZ, [0.0, 0.0, 1.0], [0.0; 3]);
    check(ConstantForce::new(Vec3::X), [1.0, fall, 1.0], spin);
    check(ConstantForce::local(Vec3::Y), [0.0, fall, 2.0], spin);
    check(
        ConstantTorque::new(Vec3::Z),
        [0.0, fall, 1.0],
        [0.0, 0.0, 7.0],
    );
}

#[test]
fn a_field_takes_its_entitys_pose_and_goes_with_it() {
    let mut game = Game::new();
    let room = ForceField::gravity(Vec3::NEG_Y * 2.0).with_region(FieldRegion::Cuboid(Vec3::ONE));
    let place = at(50.0, 0.0, 0.0)
        .with_rotation(Quat::from_rotation_z(FRAC_PI_2))
        .with_scale(Vec3::splat(10.0));
    let room = game.spawn((place, children![room]));
    let [inside, outside] = [47.0, 0.0].map(|x| game.spawn(cube(x, 0.0, 0.0)));
    game.frames(60);
    assert_at(game.velocity(inside), Vec3::X * 2.0, 0.001);
    assert_at(game.velocity(outside), Vec3::NEG_Y * GRAVITY, 0.001);
    game.despawn(room);
    game.frames(60);
    assert_at(game.velocity(inside), [2.0, -GRAVITY, 0.0], 0.001);
}

#[test]
fn wood_floats_and_a_ball_reaches_its_terminal_speed() {
    let mut game = Game::new();
    game.spawn(ForceField::water(Vec3::ZERO).with_region(FieldRegion::Cuboid(Vec3::splat(10.0))));
    game.spawn(ForceField::air(Vec3::ZERO));
    let raft = game.spawn((
        RigidBody::Dynamic,
        Collider::cuboid(3.0, 1.0, 3.0),
        PhysicsMaterial::WOOD,
        at(0.0, 5.5, 0.0),
    ));
    let ball = game.spawn((
        RigidBody::Dynamic,
        Collider::sphere(0.5),
        Mass(1.0),
        DragCoefficient(0.5),
        at(20.0, 0.0, 0.0),
    ));
    game.frames(900);
    assert_near(5.5 - game.position(raft).y, 0.6, 0.012);
    let terminal = (2.0 * GRAVITY / (1.225 * 0.5 * PI * 0.25)).sqrt();
    assert_near(-game.velocity(ball).y, terminal, 0.01 * terminal);
}

#[test]
fn a_blast_goes_off_once_and_a_wall_shelters() {
    let mut game = Game::weightless();
    let [exposed, sheltered] = [5.0, -5.0].map(|x| game.spawn(cube(x, 0.0, 0.0)));
    game.spawn((Collider::cuboid(0.2, 4.0, 4.0), at(-2.0, 0.0, 0.0)));
    let bomb = game.spawn(
        Explosion::new(3.0, 10.0)
            .with_falloff(Falloff::Constant)
            .with_blocked_by(u32::MAX),
    );
    game.frames(10);
    assert_at(game.velocity(exposed), Vec3::X * 3.0, 0.1);
    assert_eq!(game.velocity(sheltered), Vec3::ZERO);
    assert!(!game.entity(bomb).contains::<Explosion>());
}

#[test]
fn masses_and_magnets_attract() {
    fn pull(both: impl Bundle + Copy) -> f32 {
        let mut game = Game::weightless();
        game.settings().gravitational_constant = 2.0;
        let [near, _] = [0.0, 2.0].map(|x| game.spawn((cube(x, 0.0, 0.0), both)));
        game.frames(1);
        game.velocity(near).x * 60.0
    }
    assert_near(pull(Gravitation::default()), 2.0 / 4.0, 0.001);
    // 3μ₀m²/(2πr⁴)
    assert_near(pull(Magnet::new(Vec3::X * 1e4)), 6e-7 * 1e8 / 16.0, 0.01);
}
