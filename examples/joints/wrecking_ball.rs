//! A ball on a chain whose links each weigh a thousandth of it, and a wall in its way.

use bevy::prelude::*;
use bevy_cairn::prelude::*;

use crate::parts::*;

const HOOK: Vec3 = vec3(-7.5, 12.0, -8.0);
const LINKS: u8 = 17;
const LINK_LENGTH: f32 = 0.5;
/// In kg.
const LINK_MASS: f32 = 2.0;
const BALL_RADIUS: f32 = 1.0;
/// From straight down, in radians.
const RELEASE_ANGLE: f32 = -0.7;

const BRICK: Vec3 = vec3(0.9, 0.55, 0.9);
const BRICK_COLORS: [u32; 3] = [0xd9381e, 0xe8602a, 0xf08a3c];
const CRANE: u32 = 0xffc21a;

/// On each joint of the chain.
#[derive(Component)]
pub struct Shackle;

#[derive(Component)]
pub struct Brick;

pub fn spawn(mut shop: Workshop) {
    spawn_crane(&mut shop);
    spawn_chain(&mut shop);

    for (course, column, row) in (0..11).flat_map(|y| (0..8).map(move |i| (y, i % 2, i / 2))) {
        let cell = vec3(
            column as f32 * 1.02,
            course as f32 + 0.5,
            (row as f32 - 1.5) * 1.02,
        );
        let place = at(HOOK.with_y(0.0) + 0.9 * Vec3::X + cell * BRICK);
        let color = BRICK_COLORS[(course + column + 2 * row) % BRICK_COLORS.len()];
        let brick = shop.body(Cuboid::from_size(BRICK), 15.0, place, color);
        shop.entity(brick).insert(Brick);
    }
}

/// It stands behind the ball's path.
fn spawn_crane(shop: &mut Workshop) {
    let foot = HOOK.with_y(0.0) + vec3(-6.0, 0.0, -4.0);
    let top = foot.with_y(HOOK.y + 0.35);
    let (tip, tail) = (HOOK.with_y(top.y), top + 0.3 * (foot - HOOK).with_y(0.0));
    let peak = top + 1.6 * Vec3::Y;
    shop.fixture(vec3(2.4, 0.8, 2.4), foot + 0.4 * Vec3::Y, STEEL);
    shop.fixture(Vec3::splat(1.2), tail - 0.3 * Vec3::Y, STEEL);
    for (from, to, width) in [
        (foot, peak, 0.6),
        (tail, tip, 0.5),
        (tail, peak, 0.1),
        (peak, tip, 0.1),
    ] {
        let beam = shop.fixture(vec3(from.distance(to) + width, width, width), from, CRANE);
        shop.entity(beam).insert(between(from, to, Vec3::X));
    }
}

fn spawn_chain(shop: &mut Workshop) {
    let along = Quat::from_rotation_z(RELEASE_ANGLE) * Vec3::NEG_Y;
    let mut above = None;
    for index in 0..=LINKS {
        let top = HOOK + along * LINK_LENGTH * f32::from(index);
        let body = if index < LINKS {
            let place = between(top + along * LINK_LENGTH, top, Vec3::Y);
            shop.body(
                Capsule3d::new(0.1, LINK_LENGTH - 0.16),
                LINK_MASS,
                place,
                STEEL,
            )
        } else {
            let place = at(top + along * BALL_RADIUS);
            shop.body(Sphere::new(BALL_RADIUS), 1000.0 * LINK_MASS, place, IRON)
        };
        let joint = match above.replace(body) {
            Some(above) => SphericalJoint::new(above, body),
            None => SphericalJoint::to_world(body),
        };
        let mut joint = shop.spawn((joint.with_anchor(top), Shackle));
        if index == 0 {
            joint.insert(Label {
                text: "2,000 kg on 2 kg links",
                point: HOOK,
                offset: vec2(30.0, 6.0),
            });
        }
    }
}
