//! A pickup: a body, two wheels on springs, and the keys that drive it.

use std::f32::consts::TAU;

use bevy::prelude::*;
use bevy_cairn::two_d::prelude::*;
use cairn_examples::two_d::*;

use crate::hills::ground_at;

/// The x at which it starts.
pub const START: f32 = -15.0;
/// In m, from the body's origin.
const HUBS: [Vec2; 2] = [vec2(-1.1, -0.55), vec2(1.1, -0.55)];
const WHEEL_RADIUS: f32 = 0.48;
/// In rad/s.
const TOP_SPIN: f32 = 22.0;
/// In N·m, on each wheel.
const ENGINE: f32 = 750.0;
const BRAKE: f32 = 1500.0;
const COASTING: f32 = 90.0;
/// In N·m, on the body.
const LEAN: f32 = 3000.0;

const PAINT: u32 = 0xe8503a;
const DARK: u32 = 0x2f2b3d;

/// The body, from the tailgate along the bottom and back over the cab. The bed makes it concave.
const OUTLINE: [Vec2; 11] = [
    vec2(-1.8, 0.4),
    vec2(-1.8, -0.3),
    vec2(1.8, -0.3),
    vec2(1.75, 0.3),
    vec2(1.05, 0.4),
    vec2(0.7, 1.0),
    vec2(-0.2, 1.0),
    vec2(-0.25, 0.4),
    vec2(-0.25, 0.05),
    vec2(-1.65, 0.05),
    vec2(-1.65, 0.4),
];

/// What the driver does.
#[derive(Component, Default)]
pub struct Car {
    /// From -1 to 1, which is to the right.
    pub throttle: f32,
    /// From -1 to 1, which lifts the nose.
    pub lean: f32,
    pub brakes: bool,
}

pub fn spawn(mut commands: Commands) -> Result {
    let origin = ground_at(START) + Vec2::Y * (WHEEL_RADIUS - HUBS[0].y);
    let car = commands
        .spawn((
            Car::default(),
            RigidBody::Dynamic,
            Collider::polygon(&OUTLINE)?,
            Mass(520.0),
            // Low, as an engine and axles make it, so that it does not flip at each bump.
            CenterOfMass(vec2(0.1, -0.25)),
            (
                draw_body(),
                Followed(vec2(4.0, -0.5)),
                at(origin, layer::PLAYER),
            ),
        ))
        .id();
    for hub in HUBS {
        let tyre = (
            Collider::circle(WHEEL_RADIUS),
            Mass(40.0),
            Friction::new(1.2),
        );
        let place = at(origin + hub, layer::PLAYER + 0.5);
        let wheel = commands
            .spawn((RigidBody::Dynamic, tyre, draw_wheel(), place))
            .id();
        let ends = [(Some(car), hub * 0.4), (Some(wheel), Vec2::ZERO)];
        commands.spawn((
            WheelJoint::new(car, wheel)
                .with_local_anchor1(hub - Vec2::Y * 0.15)
                .with_spring(18_000.0, 1_800.0)
                .with_limits(-0.05, 0.35),
            Cord {
                ends,
                width: 0.14,
                color: DARK,
            },
            at(origin, layer::PLAYER - 0.2),
        ));
    }
    Ok(())
}

pub fn steer(keys: Res<ButtonInput<KeyCode>>, mut car: Single<&mut Car>) {
    use KeyCode::*;

    car.throttle = key_axis(&keys, [KeyA, ArrowLeft], [KeyD, ArrowRight]);
    car.lean = key_axis(&keys, [KeyS, ArrowDown], [KeyW, ArrowUp]);
    car.brakes = keys.pressed(Space);
}

pub fn drive(
    car: Single<(Entity, &Car)>,
    mut axles: Query<&mut WheelJoint>,
    mut commands: Commands,
) {
    let (entity, car) = *car;
    let motor = if car.brakes {
        JointMotor::velocity(0.0, BRAKE)
    } else if car.throttle == 0.0 {
        JointMotor::velocity(0.0, COASTING)
    } else {
        // A wheel that rolls to the right turns clockwise.
        JointMotor::velocity(-TOP_SPIN * car.throttle, ENGINE)
    };
    for mut axle in axles.iter_mut().filter(|axle| axle.motor != Some(motor)) {
        axle.motor = Some(motor);
    }
    if car.lean != 0.0 {
        commands.entity(entity).apply_torque(LEAN * car.lean);
    }
}

fn draw_body() -> Drawing {
    let mut art = Drawing::default();
    art.polygon(OUTLINE[4..8].iter().copied(), 0xfff3df);
    art.polygon(
        [
            vec2(-0.1, 0.42),
            vec2(0.88, 0.42),
            vec2(0.62, 0.88),
            vec2(-0.07, 0.88),
        ],
        0x8fd0e8,
    );
    art.disc(vec2(0.22, 0.6), 0.16, 0xffd2a6);
    art.rounded(vec2(0.26, 0.74), vec2(0.42, 0.11), 0.05, DARK);
    art.polygon(OUTLINE[..5].iter().copied(), PAINT);
    art.rect(vec2(-1.8, 0.1), vec2(3.5, 0.1), 0xfff3df);
    art.rect(vec2(-1.8, -0.3), vec2(3.6, 0.15), 0xa8323a);
    art.line(vec2(-0.25, -0.15), vec2(-0.25, 0.4), 0.04, 0xa8323a);
    art.rounded(vec2(1.72, 0.12), vec2(0.16, 0.22), 0.07, 0xffe27a);
    for x in [-1.75, 1.75] {
        art.rounded(vec2(x, -0.22), vec2(0.3, 0.18), 0.07, 0xd5dae6);
    }
    art
}

fn draw_wheel() -> Drawing {
    let mut art = Drawing::default();
    let around = |count: u8| {
        (0..count).map(move |step| Vec2::from_angle(TAU * f32::from(step) / f32::from(count)))
    };
    art.disc(Vec2::ZERO, WHEEL_RADIUS - 0.04, DARK);
    for way in around(12) {
        art.line(Vec2::ZERO, way * WHEEL_RADIUS, 0.15, DARK);
    }
    art.disc(Vec2::ZERO, 0.26, 0xfff3df)
        .disc(Vec2::ZERO, 0.07, PAINT);
    for way in around(5) {
        art.disc(way * 0.17, 0.045, DARK);
    }
    art
}
