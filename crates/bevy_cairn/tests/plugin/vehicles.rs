//! Vehicles as games build them.

use std::f32::consts::{FRAC_PI_2, PI};

use bevy::prelude::*;
use bevy_cairn::prelude::*;

use crate::{game::*, log::*};

const HUBS: [Vec3; 4] = [
    vec3(-0.9, -0.5, -1.3),
    vec3(0.9, -0.5, -1.3),
    vec3(-0.9, -0.5, 1.3),
    vec3(0.9, -0.5, 1.3),
];

fn on_road() -> Game {
    let mut game = Game::with_meshes();
    game.spawn(Collider::half_space(Vec3::Y));
    game
}

fn chassis() -> impl Bundle {
    let input = VehicleInput::default()
        .with_throttle(0.5)
        .with_steering(0.1);
    (Vehicle::default(), input, Mass(1200.0), at(0.0, 0.8, 0.0))
}

/// Its wheels are below a node with this `frame`, if any.
fn add_car(game: &mut Game, frame: Option<Transform>) -> (Entity, [Entity; 4]) {
    let car = game.spawn((chassis(), Collider::cuboid(1.7, 0.6, 4.0)));
    let parent = frame.map_or(car, |frame| game.spawn((frame, ChildOf(car))));
    let wheels = HUBS.map(|hub| {
        let position = frame
            .unwrap_or_default()
            .compute_affine()
            .inverse()
            .transform_point3(hub);
        let wheel = Wheel::new(position, 0.4).with_drive_torque(600.0);
        game.spawn((
            wheel.with_max_steering(0.55 * f32::from(hub.z < 0.0)),
            ChildOf(parent),
        ))
    });
    (car, wheels)
}

#[test]
fn wheels_on_grandchildren_drive_and_show_as_those_on_children_do() {
    let frame = at(0.3, 0.2, 1.0)
        .with_rotation(Quat::from_rotation_x(-FRAC_PI_2))
        .with_scale(Vec3::splat(0.01));
    let [plain, nested] = [None, Some(frame)].map(|frame| {
        let mut game = on_road();
        let (car, wheels) = add_car(&mut game, frame);
        game.frames(120);
        (game.position(car), game.drawn_at(wheels[1]))
    });
    assert!(plain.0.z < -3.0);
    assert_at(nested.0, plain.0, 1e-3);
    assert_at(nested.1, plain.1, 1e-3);
}

#[test]
fn the_order_of_the_children_changes_no_bit() {
    let [kept, shuffled] = [false, true].map(|is_shuffled| {
        let (mut game, mut rng) = (on_road(), fastrand::Rng::with_seed(1));
        let (car, mut wheels) = add_car(&mut game, None);
        for _ in 0..120 {
            if is_shuffled {
                rng.shuffle(&mut wheels);
                game.entity(car).replace_children(&wheels);
            }
            game.frames(1);
        }
        game.hash()
    });
    assert_eq!(kept, shuffled);
}

#[test]
fn a_models_nodes_become_wheels_that_get_no_collider() {
    let mut game = on_road();
    let car = game.spawn((
        chassis(),
        WheelConstructor::default(),
        ColliderConstructor::Auto,
    ));
    let model = game.spawn((
        Transform::from_rotation(Quat::from_rotation_y(PI)),
        ChildOf(car),
    ));
    let body = game.add_mesh(Cuboid::new(1.7, 0.6, 4.0));
    game.spawn((Mesh3d(body), Name::new("Body"), ChildOf(model)));
    let rim = game.add_mesh(Cylinder::new(0.2, 0.05));
    game.spawn((Mesh3d(rim), Name::new("SteeringWheel"), ChildOf(model)));
    let group = game.spawn((Name::new("Wheels"), Transform::IDENTITY, ChildOf(model)));
    let lying = Quat::from_rotation_z(FRAC_PI_2);
    let tyres = HUBS.map(|hub| {
        // Each node's origin is the model's, and not its hub.
        let node = game.spawn((
            Name::new("wheel.L"),
            Transform::from_rotation(lying),
            ChildOf(group),
        ));
        let tyre = game.add_mesh(Cylinder::new(0.3, 0.2));
        let place = Transform::from_translation(lying.inverse() * hub);
        (
            node,
            game.spawn((Mesh3d(tyre), Name::new("Tire"), place, ChildOf(node))),
        )
    });
    game.frames(150);
    assert_near(game.position(car).y, 0.8, 0.005);
    assert!(game.position(car).z < -4.0);
    for ((node, tyre), hub) in tyres.into_iter().zip(HUBS) {
        let (wheel, drawn) = (game.get::<Wheel>(node), game.get::<GlobalTransform>(tyre));
        assert_at(
            vec3(wheel.radius, wheel.width, wheel.max_steering),
            [0.3, 0.2, 0.55 * f32::from(hub.z > 0.0)],
            1e-3,
        );
        assert!(
            !game.entity(tyre).contains::<Collider>() && !game.entity(tyre).contains::<Wheel>()
        );
        assert_near(drawn.translation().y, 0.3, 0.01);
        assert!(drawn.up().dot(game.rotation(car) * Vec3::X) > 0.99);
    }
}

#[test]
fn a_drivetrain_shows_its_gear_and_a_wheel_follows_its_own_input() {
    let mut game = on_road();
    let (car, wheels) = add_car(&mut game, None);
    game.entity(car).insert((
        Drivetrain::default(),
        VehicleInput::default().with_throttle(1.0),
    ));
    game.frames(300);
    let DrivetrainState { rpm, gear, .. } = game.get(car);
    assert!(
        gear == 2 && (3000.0..6500.0).contains(&rpm),
        "{gear} at {rpm}"
    );
    game.entity(wheels[3])
        .insert(VehicleInput::default().with_brake(1.0));
    game.frames(20);
    let locked = wheels.map(|wheel| game.get::<WheelState>(wheel).spin == 0.0);
    assert_eq!(locked, [false, false, false, true]);
}

#[test]
fn wheels_that_cannot_work_are_named() {
    let mut game = on_road();
    game.spawn((Wheel::default(), Name::new("stray wheel")));
    let (_, wheels) = add_car(&mut game, None);
    game.entity(wheels[0])
        .insert((Collider::sphere(0.4), Name::new("solid wheel")));
    let mesh = game.add_mesh(Cuboid::default());
    game.spawn((
        WheelConstructor::default(),
        Name::new("sledge"),
        children![Mesh3d(mesh)],
    ));
    game.frames(3);
    assert_one_warning("stray wheel", "Vehicle");
    assert_one_warning("solid wheel", "Collider");
    assert_one_warning("sledge", "no wheels");
}

#[test]
fn a_car_that_loses_its_driven_wheels_sits_down_on_its_tail() {
    let mut game = on_road();
    let (car, wheels) = add_car(&mut game, None);
    game.entity(car)
        .insert((Drivetrain::default(), Name::new("wreck")));
    for wheel in &wheels[..2] {
        game.edit::<Wheel>(*wheel).drive_torque = 0.0;
    }
    game.frames(5);
    wheels[2..].iter().for_each(|&wheel| game.despawn(wheel));
    game.frames(120);
    assert!((game.rotation(car) * Vec3::Z).y < -0.05);
    assert!(game.get::<Transform>(wheels[1]).translation.z < 0.0);
    assert_one_warning("wreck", "drive torque");
}

#[test]
fn wheels_in_a_mirror_are_drawn_steering_the_same_way() {
    let [plain, mirrored] = [1.0, -1.0].map(|sign| {
        let mut game = on_road();
        let frame = Transform::from_scale(vec3(sign, 1.0, 1.0));
        let (_, wheels) = add_car(&mut game, Some(frame));
        game.frames(30);
        game.get::<GlobalTransform>(wheels[1])
            .affine()
            .transform_vector3(Vec3::Z)
    });
    assert_at(mirrored, plain, 1e-3);
}
