//! A box of sticks, planks, coins, cans and an anvil, which is tipped over the pyramid.

use std::f32::consts::PI;

use bevy::prelude::*;
use bevy_cairn::prelude::*;
use cairn_examples::{PALETTE, Paint};
use fastrand::Rng;

use crate::scene::Size;

/// The inside of the box, and the thickness of its boards.
const ROOM: Vec3 = Vec3::new(6.4, 3.0, 4.4);
const BOARD: f32 = 0.2;

/// In s: the junk settles, the box turns over, and then it is taken away.
const SETTLE_TIME: f32 = 0.6;
const TIP_TIME: f32 = 3.0;
const LIFE_TIME: f32 = 4.6;

/// In rad.
const TIP_ANGLE: f32 = 2.5;

/// Trigger this to tip a box of junk.
#[derive(Event)]
pub struct TipJunk;

#[derive(Component)]
pub struct Junk;

#[derive(Component, Default)]
pub struct JunkBox {
    /// In s.
    age: f32,
}

pub fn plugin(app: &mut App) {
    app.add_observer(fill).add_systems(FixedUpdate, tip);
}

fn fill(
    _: On<TipJunk>,
    size: Res<Size>,
    mut settings: ResMut<PhysicsSettings>,
    mut boxes_tipped: Local<u64>,
    mut commands: Commands,
) -> Result {
    // So that the junk is seen to come to rest.
    settings.sleeping = true;
    *boxes_tipped += 1;
    let mut rng = Rng::with_seed(*boxes_tipped);
    let floor = vec3(0.0, size.0 as f32 + 3.5, 1.5);
    commands.spawn((
        JunkBox::default(),
        RigidBody::Kinematic,
        open_box()?,
        Paint(0xb98a55),
        Transform::from_translation(floor),
    ));
    // The scene's cubes have a density of 1.
    let mut add = |collider: &Collider, density: f32, color: u32, place: Vec3, yaw: f32| {
        commands.spawn((
            (Junk, RigidBody::Dynamic, collider.clone(), Paint(color)),
            (
                ColliderDensity(density),
                Restitution::new(0.2),
                RollingResistance::new(0.12),
            ),
            Transform::from_translation(floor + place).with_rotation(Quat::from_rotation_y(yaw)),
        ));
    };
    let mut jitter = |most: f32| most * (2.0 * rng.f32() - 1.0);
    let (plank, stick) = (
        Collider::cuboid(2.9, 0.1, 0.6),
        Collider::cuboid(2.9, 0.09, 0.09),
    );
    let (can, coin) = (Collider::cylinder(0.3, 0.9), Collider::cylinder(0.36, 0.06));
    for place in grid([2, 2, 5], 0.1, 0.15) {
        add(&plank, 1.5, 0x9c6634, place, jitter(0.05));
    }
    for (place, color) in grid([6, 1, 4], 0.85, 0.0).zip(PALETTE.into_iter().cycle()) {
        add(&can, 1.0, color, place + Vec3::X * jitter(0.1), 0.0);
    }
    for place in grid([2, 2, 10], 1.45, 0.15) {
        add(&stick, 1.5, 0xf3e3c0, place, jitter(0.08));
    }
    for place in grid([6, 2, 4], 1.8, 0.12) {
        add(&coin, 8.0, 0xf5c02e, place + Vec3::Z * jitter(0.1), 0.0);
    }
    add(&anvil()?, 8.0, 0x30343f, Vec3::Y * 2.0, jitter(0.5));
    Ok(())
}

/// Places that are spread over the box's floor, in layers from `height` up.
fn grid([across, layers, deep]: [u32; 3], height: f32, pitch: f32) -> impl Iterator<Item = Vec3> {
    let spread = |index: u32, count: u32| (index as f32 + 0.5) / count as f32 - 0.5;
    (0..across * deep * layers).map(move |index| {
        vec3(
            ROOM.x * spread(index % across, across),
            height + pitch * (index / (across * deep)) as f32,
            ROOM.z * spread(index / across % deep, deep),
        )
    })
}

fn block(size: Vec3, center: Vec3) -> (Transform, Collider) {
    (
        Transform::from_translation(center),
        Cuboid::from_size(size).into(),
    )
}

/// Its origin is the middle of its floor.
fn open_box() -> Result<Collider> {
    let (outside, middle) = (ROOM + vec3(2.0, 0.0, 2.0) * BOARD, 0.5 * ROOM.y);
    let reach = 0.5 * (ROOM + BOARD);
    Ok(Collider::compound([
        block(outside.with_y(BOARD), Vec3::NEG_Y * 0.5 * BOARD),
        block(ROOM.with_x(BOARD), vec3(-reach.x, middle, 0.0)),
        block(ROOM.with_x(BOARD), vec3(reach.x, middle, 0.0)),
        block(outside.with_z(BOARD), vec3(0.0, middle, -reach.z)),
        block(outside.with_z(BOARD), vec3(0.0, middle, reach.z)),
    ])?)
}

fn anvil() -> Result<Collider> {
    let horn = Transform::from_xyz(1.45, 1.1, 0.0).with_rotation(Quat::from_rotation_z(-0.5 * PI));
    Ok(Collider::compound([
        block(vec3(1.6, 0.3, 1.0), Vec3::Y * 0.15),
        block(vec3(0.7, 0.55, 0.5), Vec3::Y * 0.575),
        block(vec3(1.9, 0.5, 0.7), Vec3::Y * 1.1),
        (horn, Collider::cone(0.25, 1.0)),
    ])?)
}

fn tip(
    boxes: Query<(Entity, &mut JunkBox, &mut AngularVelocity)>,
    clock: Res<Time<Physics>>,
    mut commands: Commands,
) {
    for (entity, mut junk_box, mut spin) in boxes {
        junk_box.age += clock.delta_secs();
        // Half a sine wave, so that the turn starts and ends gently.
        let phase = ((junk_box.age - SETTLE_TIME) / TIP_TIME).clamp(0.0, 1.0);
        spin.0 = Vec3::X * (0.5 * PI * TIP_ANGLE / TIP_TIME * (PI * phase).sin());
        if junk_box.age > LIFE_TIME {
            commands.entity(entity).despawn();
        }
    }
}
