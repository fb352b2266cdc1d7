//! Bodies follow their components, and the reverse.

use bevy::{ecs::entity_disabling::Disabled, prelude::*};
use bevy_cairn::{four_d::*, prelude::*};

use crate::{game::*, log::assert_one_warning};

#[test]
fn a_body_lands_sleeps_and_wakes() {
    let mut game = Game::new();
    let (ground, body) = (game.ground(), game.spawn(block(2.0)));
    game.run_for(2.0);
    assert_near(game.position(body).y, 0.5, 1e-3);
    assert!(game.edit(body).contains::<Sleeping>());

    game.edit(body).remove::<Sleeping>();
    game.update();
    assert!(!game.simulation().body(body).unwrap().sleeping);
    game.run_for(1.0);
    game.edit(ground).despawn();
    game.run_for(1.0);
    assert!(!game.edit(body).contains::<Sleeping>());
    assert_near(game.get::<LinearVelocity4d>(body).y, -9.81, 0.01);
}

#[test]
fn edits_count_in_the_next_tick() {
    let mut game = Game::with(|app| _ = app.insert_resource(Gravity4d(Vec4::ZERO)));
    let body = game.spawn((
        block(0.0),
        ColliderDensity(2.0),
        ConstantForce4d(Vec4::W * 4.0),
        ConstantTorque4d(Bivector::ZW),
    ));
    game.run_for(1.0);
    assert_near(game.get::<LinearVelocity4d>(body).w, 2.0, 1e-3);
    assert_near(game.get::<AngularVelocity4d>(body).zw, 3.0, 1e-3);

    let place = Pose4d::from_xyzw(5.0, 0.0, 0.0, 0.0);
    game.edit(body)
        .remove::<ConstantForce4d>()
        .insert((place, LinearVelocity4d(Vec4::Z)));
    game.run_for(1.0);
    assert!(
        game.position(body)
            .abs_diff_eq(Vec4::new(5.0, 0.0, 1.0, 0.0), 1e-4)
    );

    game.edit(body).insert((
        RigidBody4d::Static,
        Collider4d::new(Shape4d::half_space(Vec4::X)),
    ));
    game.update();
    assert_eq!(game.get::<LinearVelocity4d>(body).0, Vec4::ZERO);
    let ray = Ray4d::new(Vec4::X * 9.0 + Vec4::Y * 50.0, -Vec4::X, 10.0);
    let hit = game.simulation().cast_ray(ray, |_| true).unwrap();
    assert_eq!(hit.entity, body);
    assert_near(hit.distance, 4.0, 1e-3);
}

#[test]
fn materials_and_layers_are_those_of_3d() {
    let mut game = Game::new();
    game.ground();
    let slider = game.spawn((block(0.5), Friction::ZERO, LinearVelocity4d(Vec4::W * 9.0)));
    let ghost = game.spawn((block(0.5), CollisionLayers::NONE));
    let bouncer = game.spawn((block(3.0), Restitution::new(0.8), SleepingDisabled));
    game.run_for(0.8);
    assert_near(game.get::<LinearVelocity4d>(slider).w, 9.0, 1e-3);
    assert!(game.position(ghost).y < -2.0);
    assert!(game.get::<LinearVelocity4d>(bouncer).y > 4.0);
}

#[test]
fn a_disabled_body_leaves_and_comes_back() {
    let mut game = Game::new();
    let body = game.spawn(block(0.0));
    game.update();
    game.edit(body).insert(Disabled);
    let before = game.position(body);
    game.run_for(0.2);
    assert_eq!(
        (game.position(body), game.simulation().body(body)),
        (before, None)
    );
    game.edit(body).remove::<Disabled>();
    game.update();
    assert!(game.position(body).y < before.y);
}

#[test]
fn one_clock_drives_both_engines() {
    let hashes = [false, true].map(|has_3d| {
        let mut game = Game::with(|app| {
            if has_3d {
                app.add_plugins(PhysicsPlugin::default());
            }
        });
        // Other entities must not change the order of the bodies.
        (0..u8::from(has_3d) * 7).for_each(|_| _ = game.spawn(RigidBody::Dynamic));
        game.ground();
        let bodies =
            [0.6, 1.7, 2.9].map(|y| game.spawn((block(y), AngularVelocity4d(Bivector::YW * y))));
        game.run_for(1.0);
        game.world_mut().resource_mut::<Time<Physics>>().pause();
        let before = game.position(bodies[2]);
        game.run_for(0.2);
        assert_eq!(game.position(bodies[2]), before);
        game.world_mut().resource_mut::<Time<Physics>>().step();
        game.run_for(0.2);
        assert_near(
            game.world().resource::<Time<Physics>>().elapsed_secs(),
            65.0 / 64.0,
            1e-6,
        );
        game.simulation().state_hash()
    });
    assert_eq!(hashes[0], hashes[1]);
}

#[test]
fn bad_input_is_named_once_and_can_be_mended() {
    let mut game = Game::new();
    let flat = game.spawn((
        Name::new("flat one"),
        RigidBody4d::Dynamic,
        Collider4d::new(Shape4d::tesseract(Vec4::X)),
    ));
    let lost = game.spawn((Name::new("lost one"), block(0.0)));
    game.update();
    for _ in 0..3 {
        game.edit(flat).insert(Friction::ZERO);
        game.edit(lost)
            .insert(Pose4d::from_xyzw(0.0, 0.0, 0.0, f32::NAN));
        game.update();
    }
    assert_one_warning("flat one", "a tesseract's size must be");
    assert_one_warning(
        "lost one",
        "keeps its last good pose: position must be finite",
    );
    assert!(game.simulation().body(flat).is_none() && game.position(lost).is_finite());

    game.edit(flat)
        .insert(Collider4d::new(Shape4d::hypersphere(1.0)).with_mass(3.0));
    game.insert_resource(Gravity4d(Vec4::NAN));
    game.update();
    assert_one_warning("Gravity4d", "gravity must be finite");
    assert_eq!(game.simulation().mass_properties(flat).unwrap().mass, 3.0);
}

#[test]
fn drawing_lags_by_a_part_of_a_step_but_not_after_a_teleport() {
    let mut game = Game::with(|app| _ = app.insert_resource(Gravity4d(Vec4::ZERO)));
    let body = game.spawn((block(0.0), LinearVelocity4d(Vec4::W * 64.0)));
    game.run_for(2.0 / 64.0);
    assert_near(
        game.simulation()
            .smoothed(body, game.get(body), 0.25)
            .position
            .w,
        1.25,
        1e-5,
    );
    assert_eq!(
        game.simulation().smoothed(body, Pose4d::IDENTITY, 0.25),
        Pose4d::IDENTITY
    );
}
