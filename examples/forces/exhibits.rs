//! The experiments. Each stands on a plinth, and starts again every few seconds.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use bevy_cairn::prelude::*;
use cairn_examples::{PALETTE, Paint};

pub const EXHIBITS: [(&str, Vec3); 6] = [
    ("Static and kinetic friction", vec3(-8.0, 0.3, -7.5)),
    ("Restitution 0.5, 0.8 and 0.95", vec3(0.0, 0.3, -7.5)),
    ("Air drag", vec3(8.0, 0.3, -7.5)),
    ("Blast", vec3(-7.5, 0.3, 5.0)),
    ("Magnets", vec3(0.0, 0.3, 5.0)),
    ("Buoyancy", vec3(7.5, 0.3, 5.0)),
];

const STONE: Paint = Paint(0xf2efe8);
/// In s: when the blast goes off, and when all starts again.
const FUSE: f32 = 2.5;
const ROUND: f32 = 6.0;
/// How far the balls are dropped, in m.
const DROP: f32 = 4.0;
const BALL_RADIUS: f32 = 0.45;

#[derive(Component)]
pub struct Slider(pub &'static str);

#[derive(Component, Default)]
pub struct Bouncer {
    /// The highest that it has risen to, over its drop.
    pub rebound: f32,
}

#[derive(Component)]
pub struct Faller(pub &'static str);

/// Water of this size.
#[derive(Component)]
pub struct Pool(pub Vec3);

/// Where a body goes back to.
#[derive(Component)]
pub struct Start(Transform);

#[derive(Event)]
pub struct Blast;

fn at(position: Vec3) -> Transform {
    Transform::from_translation(position)
}

fn body(collider: Collider, place: Transform, color: u32) -> impl Bundle {
    (
        RigidBody::Dynamic,
        collider,
        place,
        Start(place),
        Paint(color),
    )
}

fn fixture(size: Vec3, place: Transform) -> impl Bundle {
    (
        RigidBody::Static,
        Collider::from(Cuboid::from_size(size)),
        place,
        STONE,
    )
}

/// Returns the middle of its top.
fn plinth(commands: &mut Commands, index: usize) -> Vec3 {
    let origin = EXHIBITS[index].1;
    commands.spawn(fixture(vec3(6.6, 0.3, 5.0), at(origin - Vec3::Y * 0.15)));
    origin
}

pub fn slope(mut commands: Commands) {
    let origin = plinth(&mut commands, 0);
    let ramp = at(origin + vec3(-0.5, 1.45, 0.0)).with_rotation(Quat::from_rotation_z(-0.58));
    commands.spawn((fixture(vec3(5.4, 0.2, 4.2), ramp), PhysicsMaterial::STEEL));
    commands.spawn(fixture(
        vec3(0.2, 0.6, 4.2),
        at(origin + vec3(3.1, 0.3, 0.0)),
    ));
    let blocks = [
        ("rubber", PhysicsMaterial::RUBBER, 0x33363f),
        ("aluminium", PhysicsMaterial::ALUMINIUM, 0x8fa3bf),
        ("ice", PhysicsMaterial::ICE, 0x7fdcff),
    ];
    for ((name, material, color), z) in blocks.into_iter().zip([-1.3, 0.0, 1.3]) {
        commands.spawn((
            body(
                Collider::cuboid(1.0, 0.4, 0.9),
                ramp * at(vec3(-2.0, 0.3, z)),
                color,
            ),
            material,
            Slider(name),
        ));
    }
}

pub fn bounce(mut commands: Commands) {
    let origin = plinth(&mut commands, 1);
    for (index, restitution) in [0.5, 0.8, 0.95].into_iter().enumerate() {
        let place = at(origin + vec3(1.8 * (index as f32 - 1.0), DROP + BALL_RADIUS, 0.0));
        commands.spawn((
            body(Collider::sphere(BALL_RADIUS), place, PALETTE[index]),
            Restitution::new(restitution),
            Bouncer::default(),
        ));
    }
}

pub fn drag(mut commands: Commands) {
    let origin = plinth(&mut commands, 2);
    let air = ForceField::air(Vec3::ZERO).with_region(FieldRegion::Cuboid(vec3(7.0, 14.0, 5.0)));
    commands.spawn((air, at(origin)));
    let fallers = [
        ("iron", Collider::sphere(0.35), 1400.0, 0x22252e),
        ("balloon", Collider::sphere(0.55), 0.1, PALETTE[6]),
        ("sheet", Collider::cuboid(1.3, 0.03, 1.0), 0.07, PALETTE[4]),
    ];
    for ((name, shape, mass, color), x) in fallers.into_iter().zip([-2.0, 0.0, 2.0]) {
        commands.spawn((
            body(shape, at(origin + vec3(x, 5.5, 0.0)), color),
            Mass(mass),
            Faller(name),
        ));
    }
}

pub fn blast(mut commands: Commands) {
    let origin = plinth(&mut commands, 3);
    commands.spawn(fixture(
        vec3(0.25, 2.2, 3.4),
        at(origin + vec3(1.0, 1.1, 0.0)),
    ));
    for (x, color) in [(-1.6, PALETTE[0]), (2.0, PALETTE[4])] {
        for (row, column) in
            (0..4).flat_map(|row| (0..4 - row).map(move |column| (row as f32, column as f32)))
        {
            let place = at(origin + vec3(x, 0.25 + 0.5 * row, 0.52 * (column + 0.5 * row - 1.5)));
            commands.spawn((
                body(Collider::cuboid(0.5, 0.5, 0.5), place, color),
                PhysicsMaterial::WOOD,
            ));
        }
    }
}

pub fn set_off(_: On<Blast>, mut commands: Commands) {
    let blast = Explosion::new(2600.0, 4.0).with_blocked_by(u32::MAX);
    commands.spawn((blast, at(EXHIBITS[3].1 + vec3(-0.7, 0.1, 0.0))));
}

pub fn magnets(mut commands: Commands) {
    let origin = plinth(&mut commands, 4);
    for index in 0..7 {
        let turn = Quat::from_rotation_y(0.9 * index as f32);
        let place = at(origin + turn * vec3(0.0, 0.2, 1.5))
            .with_rotation(turn * Quat::from_rotation_y(FRAC_PI_2 * (index % 3) as f32 * 0.4));
        let pole = |x: f32, color| {
            (
                Collider::cuboid(0.3, 0.4, 0.4),
                Transform::from_xyz(x, 0.0, 0.0),
                Paint(color),
            )
        };
        let poles = children![pole(0.15, PALETTE[0]), pole(-0.15, PALETTE[4])];
        let magnet = (
            Magnet::new(Vec3::X * 6000.0),
            Mass(20.0),
            Friction::new(0.0),
            LinearDamping(1.0),
            AngularDamping(2.0),
        );
        commands.spawn((
            RigidBody::Dynamic,
            place,
            Start(place),
            magnet,
            Visibility::default(),
            poles,
        ));
    }
}

pub fn water(mut commands: Commands) {
    let (origin, size) = (plinth(&mut commands, 5), vec3(6.2, 1.6, 3.6));
    let pool = ForceField::water(Vec3::ZERO).with_region(FieldRegion::Cuboid(size));
    commands.spawn((pool, Pool(size), at(origin + Vec3::Y * 0.8)));
    // The tank's walls are not drawn.
    for outward in [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z] {
        let wall = Cuboid::from_size(size + Vec3::Y - outward.abs() * (size - 0.1));
        commands.spawn((
            RigidBody::Static,
            Collider::from(wall),
            at(origin + 0.5 * outward * (size + 0.1) + Vec3::Y * 1.3),
        ));
    }
    let floats = [
        (Collider::sphere(0.55), 200.0),
        (Collider::cuboid(1.2, 0.6, 1.6), 500.0),
        (Collider::cylinder(0.4, 1.5), 800.0),
        (Collider::cone(0.5, 0.9), 2500.0),
    ];
    for (index, (shape, density)) in floats.into_iter().enumerate() {
        let place = at(origin + vec3(1.5 * index as f32 - 2.25, 3.0, 0.0))
            .with_rotation(Quat::from_rotation_x(0.7));
        commands.spawn((
            body(shape, place, PALETTE[[2, 1, 0, 5][index]]),
            ColliderDensity(density),
        ));
    }
}

type Repeated<'a> = (
    &'a Start,
    &'a mut Transform,
    &'a mut LinearVelocity,
    &'a mut AngularVelocity,
    Option<&'a mut Bouncer>,
);

pub fn repeat(
    mut bodies: Query<Repeated>,
    time: Res<Time<Physics>>,
    mut clock: Local<f32>,
    mut commands: Commands,
) {
    let before = *clock;
    *clock = (before + time.delta_secs()) % ROUND;
    if before < FUSE && *clock >= FUSE {
        commands.trigger(Blast);
    }
    for (start, mut place, mut velocity, mut spin, bouncer) in &mut bodies {
        if *clock < before {
            (*place, velocity.0, spin.0) = (start.0, Vec3::ZERO, Vec3::ZERO);
        } else if let Some(mut bouncer) = bouncer.filter(|_| velocity.y > 0.0) {
            bouncer.rebound = bouncer
                .rebound
                .max(1.0 + (place.translation.y - start.0.translation.y) / DROP);
        }
    }
}
