//! A bridge of hinged planks, under crates that each weigh a hundred of them.

use bevy::prelude::*;
use bevy_cairn::prelude::*;

use crate::parts::*;

/// The middle of the line between its two ends.
const CENTRE: Vec3 = vec3(8.0, 6.2, -8.0);
const SPAN: f32 = 11.0;
const SAG: f32 = 1.0;
const WIDTH: f32 = 2.6;
const PLANKS: u8 = 16;
/// In kg.
const PLANK_MASS: f32 = 5.0;
/// Of each hinge, in N.
const STRENGTH: f32 = 200e3;

#[derive(Component)]
pub struct Cargo;

/// On each hinge.
#[derive(Component)]
pub struct Pin;

/// Trigger this to drop more on the bridge than it can bear.
#[derive(Event)]
pub struct DropWeight;

/// The place of a hinge, on a parabola.
fn pin(index: u8) -> Vec3 {
    let across = 2.0 * f32::from(index) / f32::from(PLANKS) - 1.0;
    CENTRE + vec3(across * SPAN / 2.0, SAG * (across * across - 1.0), 0.0)
}

pub fn spawn(mut shop: Workshop) {
    let [near, far] = [-1.0, 1.0].map(|side| {
        let size = vec3(1.6, CENTRE.y + 0.1, WIDTH + 0.6);
        let centre = CENTRE.with_y(size.y / 2.0) + Vec3::X * side * (SPAN + size.x) / 2.0;
        shop.fixture(size, centre, STONE)
    });
    let mut bodies = vec![near];
    for index in 0..PLANKS {
        let (from, to) = (pin(index), pin(index + 1));
        let plank = Cuboid::new(from.distance(to) - 0.06, 0.16, WIDTH);
        let color = [0xa9713c, 0xc48a4e][usize::from(index % 2)];
        let place = between(from, to, Vec3::X);
        bodies.push(shop.body(plank, PLANK_MASS, place, color));
        if index % 4 == 2 - index / 8 {
            let place = place * at(0.53 * Vec3::Y);
            let shape = Cuboid::new(0.6, 0.9, 1.4);
            let cargo = shop.body(shape, 100.0 * PLANK_MASS, place, 0x1d6fc8);
            shop.entity(cargo).insert(Cargo);
        }
    }
    bodies.push(far);

    for (index, ends) in (0..).zip(bodies.windows(2)) {
        let hinge = RevoluteJoint::new(ends[0], ends[1]).with_anchor(pin(index));
        // Friction in the hinges lets the bridge come to rest.
        let hinge = hinge.with_motor(JointMotor::velocity(0.0, 30.0));
        let mut hinge = shop.spawn((hinge, JointStrength::force(STRENGTH), Pin));
        if index == 0 {
            hinge.insert(Label {
                text: "2,000 kg on 5 kg planks",
                point: pin(0),
                offset: vec2(24.0, -70.0),
            });
        }
    }
}

pub fn drop_weight(_: On<DropWeight>, mut shop: Workshop) {
    shop.body(Sphere::new(0.9), 8000.0, at(CENTRE + 4.0 * Vec3::Y), IRON);
}
