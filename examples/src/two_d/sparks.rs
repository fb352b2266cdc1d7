//! Bursts of confetti, which touch nothing.

use std::f32::consts::TAU;

use bevy::prelude::*;
use bevy_cairn::two_d::prelude::*;

use super::{at, layer};
use crate::hex;

/// In s.
const LIFE: f32 = 0.7;

/// Trigger this for a burst.
#[derive(Event)]
pub struct Sparks {
    /// Where it starts.
    pub point: Vec2,
    /// About how far it flies.
    pub reach: f32,
    /// As `0xRRGGBB`.
    pub color: u32,
}

#[derive(Component)]
struct Spark {
    velocity: Vec2,
    age: f32,
}

pub(super) fn plugin(app: &mut App) {
    app.add_observer(burst).add_systems(Update, fly);
}

fn burst(sparks: On<Sparks>, mut commands: Commands) {
    for _ in 0..14 {
        let way = Vec2::from_angle(TAU * fastrand::f32());
        let velocity = (way * (0.3 + fastrand::f32()) + 0.5 * Vec2::Y) * sparks.reach / LIFE;
        let size = Vec2::splat(sparks.reach * (0.08 + 0.1 * fastrand::f32()));
        commands.spawn((
            Spark { velocity, age: 0.0 },
            Sprite::from_color(hex(sparks.color), size),
            at(sparks.point, layer::EFFECTS),
        ));
    }
}

fn fly(
    mut sparks: Query<(Entity, &mut Spark, &mut Transform)>,
    (time, gravity): (Res<Time>, Res<Gravity>),
    mut commands: Commands,
) {
    let step = time.delta_secs();
    for (entity, mut spark, mut place) in &mut sparks {
        spark.age += step;
        spark.velocity += 0.3 * gravity.0 * step;
        place.translation += spark.velocity.extend(0.0) * step;
        place.rotate_z(6.0 * step);
        place.scale = Vec3::splat(1.0 - (spark.age / LIFE).powi(2));
        if spark.age >= LIFE {
            commands.entity(entity).try_despawn();
        }
    }
}
