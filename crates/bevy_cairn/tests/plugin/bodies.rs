//! Each component does what it says.

use bevy::{diagnostic::DiagnosticsStore, prelude::*};
use bevy_cairn::prelude::*;

use crate::game::*;

#[test]
fn boxes_stack() {
    let mut game = Game::with_floor();
    let stack = [0.6, 1.7, 2.8, 3.9, 5.0].map(|y| game.spawn(cube(0.0, y, 0.0)));
    game.frames(240);
    for (level, cube) in stack.into_iter().enumerate() {
        assert_at(game.drawn_at(cube), [0.0, level as f32 + 0.5, 0.0], 0.02);
    }
}

#[test]
fn each_shape_rests_at_its_own_height_on_a_bare_collider() {
    let mut game = Game::new();
    game.spawn((
        Collider::cuboid(50.0, 2.0, 50.0),
        Transform::from_xyz(0.0, -1.0, 0.0),
    ));
    let shapes = [
        (Collider::sphere(0.3), 0.3),
        (Collider::cuboid(1.0, 0.4, 2.0), 0.2),
        (Collider::capsule(0.25, 1.0), 0.75),
        (Sphere::new(0.3).into(), 0.3),
        (Cuboid::new(1.0, 0.4, 2.0).into(), 0.2),
        (Capsule3d::new(0.25, 1.0).into(), 0.75),
    ];
    for (index, (collider, height)) in shapes.into_iter().enumerate() {
        let place = Transform::from_xyz(3.0 * index as f32, height + 0.1, 0.0);
        let body = game.spawn((RigidBody::Dynamic, collider, place));
        game.frames(40);
        assert_near(game.drawn_at(body).y, height, 0.005);
    }
}

#[test]
fn a_kinematic_body_keeps_the_velocities_it_is_given() {
    let mut game = Game::new();
    let velocities = (LinearVelocity(Vec3::X * 2.0), AngularVelocity(Vec3::Y));
    let mover = game.spawn((body(RigidBody::Kinematic, Vec3::ZERO), velocities));
    game.settings().interpolation = false;
    game.frames(60);
    let transform = game.get::<Transform>(mover);
    assert_at(transform.translation, [2.0, 0.0, 0.0], 1e-3);
    assert_at(transform.rotation.to_scaled_axis(), Vec3::Y, 1e-3);

    game.edit::<LinearVelocity>(mover).0 = Vec3::Z;
    game.edit::<AngularVelocity>(mover).0 = Vec3::NEG_Y;
    game.frames(60);
    let transform = game.get::<Transform>(mover);
    assert_at(transform.translation, [2.0, 0.0, 1.0], 1e-3);
    assert_at(transform.rotation.to_scaled_axis(), Vec3::ZERO, 1e-3);
}

#[test]
fn density_sets_the_mass_until_it_is_removed() {
    let mut game = Game::weightless();
    let cube = game.spawn((cube(0.0, 0.0, 0.0), ColliderDensity(500.0)));
    let mass = |game: &mut Game| {
        game.frames(1);
        game.simulation().mass(cube).unwrap()
    };
    assert_near(mass(&mut game), 500.0, 0.01);
    game.edit::<ColliderDensity>(cube).0 = 20.0;
    assert_near(mass(&mut game), 20.0, 0.001);
    game.entity(cube).remove::<ColliderDensity>();
    assert_near(mass(&mut game), 1.0, 0.001);
}

#[test]
fn friction_can_change_during_a_slide() {
    let mut game = Game::with_floor();
    let sliding = (Friction::ZERO, LinearVelocity(Vec3::X * 5.0));
    let cube = game.spawn((cube(0.0, 0.5, 0.0), sliding));
    game.frames(30);
    assert_near(game.velocity(cube).x, 5.0, 0.01);
    *game.edit(cube) = Friction::new(0.15);
    game.frames(60);
    // The geometric mean of 0.15 and the floor's 0.6 is 0.3.
    assert_near(game.velocity(cube).x, 5.0 - 0.3 * GRAVITY, 0.1);
}

#[test]
fn restitution_makes_a_ball_rebound() {
    let mut game = Game::with_floor();
    game.insert_resource(Gravity::ZERO);
    let thrown = (
        Transform::from_xyz(0.0, 2.0, 0.0),
        LinearVelocity(Vec3::Y * -4.0),
    );
    let ball = game.spawn((RigidBody::Dynamic, Collider::sphere(0.5), thrown));
    game.frames(1);
    game.entity(ball).insert(Restitution::new(0.5));
    game.frames(60);
    assert_near(game.velocity(ball).y, 2.0, 0.1);
}

#[test]
fn layers_decide_what_collides() {
    let mut game = Game::with_floor();
    let solid = game.spawn((cube(0.0, 0.5, 0.0), CollisionLayers::new(0b10, 0b01)));
    let ghost = game.spawn((cube(3.0, 0.5, 0.0), CollisionLayers::new(0b01, 0b10)));
    game.frames(60);
    assert_near(game.position(solid).y, 0.5, 0.005);
    assert!(game.position(ghost).y < -4.0);
    *game.edit(solid) = CollisionLayers::NONE;
    game.frames(60);
    assert!(game.position(solid).y < -4.0);
}

#[test]
fn settings_reach_the_solver_between_steps() {
    let mut game = Game::with_floor();
    game.spawn((cube(0.0, 0.5, 0.0), SleepingDisabled));
    game.frames(5);
    assert!(game.simulation().residuals().is_empty());
    *game.settings() = PhysicsSettings::default()
        .with_substeps(3)
        .with_iterations(5)
        .with_relax_iterations(2)
        .with_measure_residual(true);
    game.frames(1);
    let sweeps = game.simulation().residuals();
    assert_eq!(sweeps.len(), 3 * (5 + 2));
    assert_eq!(sweeps.iter().filter(|sweep| sweep.relaxing).count(), 3 * 2);
}

#[test]
fn an_edit_between_the_stages_of_a_tick_is_not_lost() {
    let mut game = Game::weightless();
    let cube = game.spawn((cube(0.0, 0.0, 0.0), LinearVelocity(Vec3::X)));
    let edit = |mut body: Single<(&mut Transform, &mut AngularVelocity)>| {
        body.0.translation.y = 7.0;
        body.1.0 = Vec3::Z;
    };
    let edit = edit
        .after(PhysicsSystems::Prepare)
        .before(PhysicsSystems::Writeback);
    game.add_systems(FixedPostUpdate, edit.run_if(run_once));
    game.frames(60);
    assert_at(game.position(cube), [1.0, 7.0, 0.0], 1e-3);
    assert_at(game.get::<AngularVelocity>(cube).0, Vec3::Z, 1e-3);
}

#[test]
fn diagnostics_count_the_last_step() {
    let mut game = Game::with(|app| _ = app.add_plugins(PhysicsDiagnosticsPlugin));
    game.spawn(floor());
    game.spawn(cube(0.0, 0.5, 0.0));
    game.spawn(cube(0.0, 9.0, 0.0));
    game.frames(3);
    let store = game.world().resource::<DiagnosticsStore>();
    let value = |path| store.get(&path).unwrap().value().unwrap();
    assert_eq!(value(PhysicsDiagnosticsPlugin::AWAKE_BODIES), 2.0);
    assert_eq!(value(PhysicsDiagnosticsPlugin::CONTACTS), 1.0);
    assert!(value(PhysicsDiagnosticsPlugin::STEP_TIME) > 0.0);
}

#[cfg(feature = "egui")]
#[test]
fn the_panel_and_gizmos_do_not_disturb_a_headless_app() {
    let mut game = Game::with(|app| _ = app.add_plugins((PhysicsPanelPlugin, PhysicsDebugPlugin)));
    let cube = game.spawn(cube(0.0, 0.0, 0.0));
    game.frames(60);
    assert_near(game.velocity(cube).y, -GRAVITY, 0.01);
    assert_eq!(*game.settings(), PhysicsSettings::default());
}

#[test]
fn a_heavy_load_is_solved_directly_until_that_is_switched_off() {
    let mut game = Game::with_floor();
    let [light, apart] = [0.0, 5.0].map(|x| game.spawn(cube(x, 0.5, 0.0)));
    let heavy = game.spawn((cube(0.0, 1.5, 0.0), ColliderDensity(1000.0)));
    let direct =
        |game: &Game| [light, apart].map(|cube| game.simulation().is_solved_directly(cube));
    game.frames(60);
    assert_eq!(direct(&game), [true, false]);
    assert_near(game.position(heavy).y, 1.5, 0.002);

    game.settings().direct_solver = false;
    game.frames(60);
    assert_eq!(direct(&game), [false, false]);
    assert!(game.position(heavy).y < 1.48);
}

#[test]
fn a_game_chooses_which_bodies_are_solved_directly() {
    let mut game = Game::with_floor();
    let light = game.spawn((cube(0.0, 0.5, 0.0), SolverChoice::Iterative));
    game.spawn((cube(0.0, 1.5, 0.0), ColliderDensity(1000.0)));
    let alone = game.spawn((cube(5.0, 0.5, 0.0), SolverChoice::Direct));
    game.frames(10);
    let direct = [light, alone].map(|cube| game.simulation().is_solved_directly(cube));
    assert_eq!(direct, [false, true]);
}

#[test]
fn a_body_with_no_collider_can_weigh_and_turn_as_a_solid() {
    let mut game = Game::weightless();
    let solid = MassPropertiesBundle::from_shape(&Cuboid::new(1.0, 2.0, 3.0), 2.0);
    let body = game.spawn((RigidBody::Dynamic, solid));
    game.entity(body).apply_angular_impulse(Vec3::Z * 5.0);
    game.update();
    assert_near(game.mass(body), 12.0, 1e-5);
    assert_at(game.spin(body), Vec3::Z, 1e-4);
}
