//! Shows where a shot will fly, by casting its shape along the arc.

use bevy::prelude::*;
use bevy_cairn::two_d::prelude::*;
use cairn_examples::two_d::*;

use crate::sling::{FORK, SHOT, Sling};

/// The time of flight between two dots, in s.
const INTERVAL: f32 = 0.06;
const MOST_DOTS: u32 = 90;

#[derive(Component)]
struct Preview;

pub fn plugin(app: &mut App) {
    let spawn = |mut commands: Commands| {
        commands.spawn((Preview, Drawing::default(), at(Vec2::ZERO, layer::EFFECTS)));
    };
    app.add_systems(BuildScene, spawn).add_systems(Update, draw);
}

/// The path of the shot's centre, up to the first thing that it meets.
pub fn flight(query: &SpatialQuery, velocity: Vec2, gravity: Vec2) -> Vec<Vec2> {
    let (shape, mut path) = (SHOT.collider(), vec![FORK]);
    for time in (1..MOST_DOTS).map(|dot| INTERVAL * dot as f32) {
        let from = path[path.len() - 1];
        let to = FORK + velocity * time + 0.5 * gravity * time * time;
        let Ok((way, length)) = Dir2::new_and_length(to - from) else {
            continue;
        };
        let hit = query.cast_shape(&shape, 0.0, Ray2d::new(from, way), length, &default());
        path.push(hit.map_or(to, |hit| from + way * hit.distance));
        if hit.is_some() {
            break;
        }
    }
    path
}

fn draw(
    mut preview: Single<&mut Drawing, With<Preview>>,
    (sling, gravity): (Res<Sling>, Res<Gravity>),
    query: SpatialQuery,
) {
    **preview = default();
    if !sling.is_drawn {
        return;
    }
    if let [_, dots @ .., end] = &flight(&query, sling.velocity(), gravity.0)[..] {
        for &dot in dots {
            preview.opacity(0.85).disc(dot, 0.09, 0xffffff);
        }
        preview.opacity(0.45).disc(*end, 0.45, 0xffffff);
    }
}
