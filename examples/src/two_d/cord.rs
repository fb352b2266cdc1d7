//! Ropes, bands and straps: lines that are drawn between moving points.

use bevy::prelude::*;
use bevy_cairn::two_d::prelude::*;

use crate::hex;

const STRAINED: u32 = 0xff3020;

/// A line between two points. On a joint, it reddens as that nears its strength, and goes when it breaks.
#[derive(Component)]
#[require(Sprite)]
pub struct Cord {
    /// Each is a point of a body, or with none, of the world.
    pub ends: [(Option<Entity>, Vec2); 2],
    /// In the game's units.
    pub width: f32,
    /// As `0xRRGGBB`.
    pub color: u32,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(SpawnScene, (stretch, tint));
}

fn stretch(
    mut cords: Query<(&Cord, &mut Transform, &mut Sprite, Has<JointDisabled>)>,
    bodies: Query<&Transform, Without<Cord>>,
) {
    let in_world = |(body, point): (Option<Entity>, Vec2)| match body {
        Some(body) => Some(
            bodies
                .get(body)
                .ok()?
                .transform_point(point.extend(0.0))
                .xy(),
        ),
        None => Some(point),
    };
    for (cord, mut place, mut sprite, is_broken) in &mut cords {
        let ([Some(from), Some(to)], false) = (cord.ends.map(in_world), is_broken) else {
            sprite.custom_size = Some(Vec2::ZERO);
            continue;
        };
        place.translation = from.midpoint(to).extend(place.translation.z);
        place.rotation = Quat::from_rotation_z((to - from).to_angle());
        sprite.custom_size = Some(vec2(from.distance(to) + 0.5 * cord.width, cord.width));
    }
}

fn tint(
    mut cords: Query<(
        &Cord,
        &mut Sprite,
        Option<&JointForces>,
        Option<&JointStrength>,
    )>,
) {
    for (cord, mut sprite, load, strength) in &mut cords {
        let strain = (load.zip(strength)).map_or(0.0, |(load, strength)| {
            load.force().length() / strength.max_force
        });
        sprite.color = hex(cord.color).mix(&hex(STRAINED), strain.min(1.0).powi(2));
    }
}
