//! What cannot be used gets one warning, with its entity's name.

use bevy::prelude::*;
use bevy_cairn::two_d::prelude::*;

use super::{Plane, assert_at};
use crate::game::Game;
use crate::log::{assert_one_warning, warnings_about};

#[track_caller]
fn refused(game: &mut Game, name: &'static str, cause: &str, bundle: impl Bundle) -> Entity {
    let entity = game.spawn((Name::new(name), bundle));
    game.frames(3);
    assert_one_warning(name, cause);
    entity
}

#[test]
fn bad_numbers_are_refused_and_spare_the_rest() {
    let game = &mut Plane::new(100.0);
    game.floor();
    let sound = game.square([20.0, 0.5], Name::new("2d sound"));
    let (body, nan) = (|| (RigidBody::Dynamic, Collider::circle(10.0)), Vec2::NAN);
    refused(game, "2d point", "radius", Collider::circle(0.0));
    refused(
        game,
        "2d inside out",
        "size",
        Collider::rectangle(-1.0, 5.0),
    );
    refused(
        game,
        "2d nowhere",
        "position",
        (body(), Transform::from_xyz(f32::NAN, 0.0, 0.0)),
    );
    refused(
        game,
        "2d tilted",
        "about z",
        (body(), Transform::from_rotation(Quat::from_rotation_y(3.0))),
    );
    refused(game, "2d racing", "velocity", (body(), LinearVelocity(nan)));
    refused(
        game,
        "2d whirling",
        "velocity",
        (body(), AngularVelocity(f32::INFINITY)),
    );
    refused(game, "2d dizzy", "finite", (body(), Rotation(f32::NAN)));
    refused(game, "2d lost", "finite", (body(), Position(nan)));
    refused(
        game,
        "2d forced",
        "force",
        (body(), ConstantForce::new(nan)),
    );
    refused(
        game,
        "2d ball",
        "plan",
        Collider::from(bevy_cairn::Shape::sphere(1.0)),
    );
    refused(
        game,
        "2d flat tiles",
        "size",
        Tiles::new(Vec2::X, [IVec2::ZERO]),
    );
    refused(
        game,
        "2d meshless",
        "no `Mesh2d`",
        ColliderConstructor::Exact,
    );
    refused(
        game,
        "2d shapeless",
        "collider",
        CharacterController::default(),
    );
    refused(game, "2d storm", "field", ForceField::air(nan));
    refused(
        game,
        "2d blind",
        "casts nothing",
        RayCaster::new(nan, Dir2::X),
    );
    refused(
        game,
        "2d rail",
        "slider axis",
        PrismaticJoint::to_world(sound).with_slider_axis(Vec2::ZERO),
    );
    refused(
        game,
        "2d axle",
        "stiffness",
        WheelJoint::to_world(sound).with_spring(-1.0, 0.0),
    );
    refused(
        game,
        "2d pin",
        "joint",
        RevoluteJoint::to_world(sound).with_basis(f32::NAN),
    );
    assert_at(game.place(sound), [20.0, 0.5], 0.01);
    assert_eq!(warnings_about("2d sound"), [""; 0]);
}

#[test]
fn a_tilt_that_is_only_rounding_is_taken() {
    let mut game = Plane::new(1.0);
    let turn =
        Quat::from_rotation_x(1.0) * Quat::from_rotation_x(-0.999_999) * Quat::from_rotation_z(0.5);
    let body = game.spawn((RigidBody::Dynamic, Transform::from_rotation(turn)));
    game.frames(2);
    assert!(turn.x != 0.0 && (game.angle(body) - 0.5).abs() < 1e-5);
}

#[test]
fn a_3d_component_in_a_2d_app_is_named() {
    let game = &mut Plane::new(1.0);
    let body = game.square([0.0, 0.0], ());
    refused(
        game,
        "stray cuboid",
        "`Collider` is for 3D",
        bevy_cairn::Collider::default(),
    );
    refused(
        game,
        "stray socket",
        "`SphericalJoint` is for 3D",
        bevy_cairn::SphericalJoint::to_world(body),
    );
    refused(
        game,
        "stray car",
        "is for 3D",
        bevy_cairn::Vehicle::default(),
    );
    refused(
        game,
        "stray doll",
        "`Ragdoll` is for 3D",
        bevy_cairn::Ragdoll::humanoid(1.8),
    );
    let thrown = (RigidBody::Dynamic, bevy_cairn::LinearVelocity(Vec3::X));
    let thrown = refused(game, "stray throw", "`LinearVelocity` is for 3D", thrown);
    assert_eq!(game.velocity(thrown).x, 0.0);
    game.insert_resource(bevy_cairn::Gravity::ZERO);
    game.frames(3);
    assert_one_warning("`Gravity` is for 3D", "does nothing");
}

#[test]
fn a_2d_component_in_a_3d_app_is_named() {
    let game = &mut Game::new();
    refused(
        game,
        "stray disc",
        "`Collider` is for 2D",
        Collider::circle(1.0),
    );
    refused(
        game,
        "stray spin",
        "`AngularVelocity` is for 2D",
        (RigidBody::Dynamic, AngularVelocity(1.0)),
    );
    refused(
        game,
        "stray map",
        "`Tiles` is for 2D",
        Tiles::new(Vec2::ONE, []),
    );
}

#[test]
fn a_bad_unit_and_a_second_plugin_are_logged() {
    let mut game = Plane::new(0.0);
    assert_one_warning("the length unit must be", "so 1 is used");
    assert_eq!(*game.world().resource::<Gravity>(), Gravity::default());
    game.frames(1);

    let mut both = Plane::with(1.0, |app| {
        _ = app.add_plugins(bevy_cairn::PhysicsPlugin::default())
    });
    both.frames(1);
    assert_one_warning("either the 2D or the 3D", "the second does nothing");
}
