//! Snapshots and Bevy's scenes.

use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use bevy_cairn::two_d::prelude::*;

use super::{Plane, assert_at};
use crate::game::{GRAVITY, Game};
use crate::scenes;

/// In pixels, with every kind of component. It returns two of the bodies.
pub(super) fn workshop() -> (Plane, [Entity; 2]) {
    let mut game = Plane::new(100.0);
    game.settings().interpolation = false;
    let tiles = Tiles::new(Vec2::splat(100.0), (-30..30).map(|x| IVec2::new(x, -1)));
    game.spawn((tiles, SurfaceVelocity(Vec2::X * 20.0)));
    game.put(
        [-20.0, 1.0],
        Collider::try_from(Arc2d::new(100.0, 1.0)).unwrap(),
    );
    let ring = Collider::try_from(Annulus::new(30.0, 50.0))
        .unwrap()
        .rounded(2.0)
        .unwrap();
    let traits = (
        CenterOfMass(Vec2::Y),
        AngularInertia(2e3),
        LockedAxes::default(),
        ConstantForce::local(Vec2::X),
        ConstantTorque(9.0),
    );
    let shown = (
        Position::default(),
        Rotation::default(),
        ColliderAabb::default(),
        ComputedCenterOfMass::default(),
        ComputedAngularInertia::default(),
    );
    let first = game.put(
        [0.0, 3.0],
        (
            RigidBody::Dynamic,
            ring,
            traits,
            shown,
            AngularVelocity(1.0),
        ),
    );
    let casters = (RayCaster::default(), ShapeCaster::default());
    let second = game.square([2.0, 3.0], (casters, LinearVelocity(Vec2::Y * 100.0)));
    let [a, b, c, d] = [4.0, 6.0, 8.0, 10.0].map(|x| game.square([x, 3.0], ()));
    let at = |x: f32| vec2(x, 300.0);
    game.put(
        [0.0; 2],
        DistanceJoint::new(first, second).with_length(200.0),
    );
    game.put(
        [0.0; 2],
        SpringJoint::new(second, a).with_rest_length(200.0),
    );
    game.put(
        [0.0; 2],
        (
            RevoluteJoint::new(a, b).with_anchor(at(500.0)),
            JointForces::new(),
        ),
    );
    game.put([0.0; 2], WheelJoint::new(b, c).with_anchor(at(800.0)));
    game.put([0.0; 2], PrismaticJoint::new(c, d).with_anchor(at(900.0)));
    game.put(
        [0.0; 2],
        FixedJoint::to_world(d)
            .with_anchor(at(1000.0))
            .with_basis(0.3),
    );
    game.put([0.0; 2], GearJoint::new(first, second));
    game.put(
        [-5.0, 3.0],
        (
            CharacterController::default().with_step_height(20.0),
            Collider::capsule(30.0, 120.0),
        ),
    );
    game.spawn(ForceField::air(Vec2::X * 50.0).with_region(FieldRegion::Circle(900.0)));
    (game, [first, second])
}

#[test]
fn a_restore_replays_to_the_bit_and_leaves_z_alone() {
    let (mut game, [first, second]) = workshop();
    game.frames(10);
    game.edit::<Transform>(second).translation.z = 2.0;
    let snapshot = PhysicsSnapshot::take(game.world_mut());
    let (place, velocity) = (game.get::<Transform>(first), game.velocity(first));
    game.frames(90);
    let expected = game.hash();

    game.edit::<Transform>(first).translation.z = 8.0;
    game.entity(first).insert(Mass(5.0));
    game.insert_resource(Gravity::ZERO);
    game.despawn(second);
    game.frames(5);
    let second = snapshot.restore(game.world_mut())[&second];
    assert_eq!(
        game.get::<Transform>(first).translation,
        place.translation.with_z(8.0)
    );
    assert_eq!(game.velocity(first), velocity);
    game.frames(90);
    assert_eq!(game.hash(), expected);
    assert_eq!(
        [first, second].map(|body| game.drawn_at(body).z),
        [8.0, 2.0]
    );
}

#[test]
fn a_saved_scene_goes_on_as_the_original() {
    let (mut game, [first, _]) = workshop();
    game.entity(first).insert(Name::new("ring"));
    game.frames(1);
    let text = scenes::save::<With<Transform>>(game.world_mut());
    assert!(
        text.contains("bevy_cairn::two_d::Collider2d") && !text.contains("body::LinearVelocity")
    );
    let mut loaded = Plane::new(100.0);
    scenes::load(loaded.world_mut(), &text);
    game.frames(30);
    loaded.frames(30);
    let world = loaded.world_mut();
    let ring = world
        .query_filtered::<Entity, With<Name>>()
        .single(world)
        .unwrap();
    assert_at(loaded.place(ring), game.place(first), 0.01);
    let counts = |game: &Plane| {
        [
            game.simulation().stats().bodies,
            game.simulation().stats().joints,
        ]
    };
    assert_eq!([counts(&game), counts(&loaded)], [[9, 7]; 2]);
}

#[test]
fn it_steps_in_a_schedule_of_the_game_s_own() {
    #[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
    struct Tick;

    let physics = PhysicsPlugin::in_schedule(Tick).with_length_unit(100.0);
    let mut game = Plane {
        game: Game::with_plugin(physics, |_| {}),
        unit: 100.0,
    };
    let body = game.square([0.0, 0.0], ());
    game.frames(3);
    assert!(!game.is_simulated(body));
    (0..60).for_each(|_| game.world_mut().run_schedule(Tick));
    assert_at(game.velocity(body), [0.0, -GRAVITY], 1e-3);
}
