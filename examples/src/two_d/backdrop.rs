//! A sky with a sun, clouds and ridges, of which the farther ones pass more slowly.
//!
//! It is drawn for a view that is 720 high, and scaled to the game's.

use bevy::prelude::*;

use super::{Drawing, View, at, camera::follow};
use crate::hex;

/// How far the backdrop reaches to each side.
const REACH: f32 = 3600.0;

/// The colours of the distance, as `0xRRGGBB`.
#[derive(Resource, Clone, Copy)]
pub struct Backdrop {
    /// Overhead, and at the horizon.
    pub sky: [u32; 2],
    /// The sun's.
    pub sun: u32,
    /// Where the sun is, in pixels from the middle of the window.
    pub sun_place: Vec2,
    /// The clouds'.
    pub clouds: u32,
    /// From far to near.
    pub ridges: [u32; 3],
}

/// The share of the camera's motion by which this passes: 0 for the sky, and 1 for the scene.
#[derive(Component)]
pub(super) struct Parallax(f32);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn)
        .add_systems(Update, pass_by.after(follow));
}

fn spawn(colors: Res<Backdrop>, view: Res<View>, mut commands: Commands) {
    commands.insert_resource(ClearColor(hex(colors.sky[0])));
    let sheets = [
        (sky(&colors), 0.0),
        (clouds(colors.clouds), 0.05),
        (ridge(10.0, 95.0, [colors.ridges[0], colors.sky[1]]), 0.1),
        (
            ridge(-70.0, 60.0, [colors.ridges[1], colors.ridges[0]]),
            0.2,
        ),
        (
            ridge(-150.0, 38.0, [colors.ridges[2], colors.ridges[1]]),
            0.35,
        ),
    ];
    for ((drawing, share), z) in sheets.into_iter().zip(-20..) {
        let place =
            at(Vec2::ZERO, z as f32).with_scale(Vec2::splat(view.size.y / 720.0).extend(1.0));
        commands.spawn((drawing, Parallax(share), place));
    }
}

fn sky(colors: &Backdrop) -> Drawing {
    let mut art = Drawing::default();
    let top = [vec2(-REACH, 360.0), vec2(REACH, 360.0)];
    art.band(&top, [0.0, 400.0], colors.sky);
    art.band(&top, [400.0, 700.0], [colors.sky[1]; 2]);
    for (radius, opacity) in [(120.0, 0.07), (80.0, 0.14), (48.0, 1.0)] {
        art.opacity(opacity)
            .disc(colors.sun_place, radius, colors.sun);
    }
    art
}

fn clouds(color: u32) -> Drawing {
    let (mut art, mut rng) = (Drawing::default(), fastrand::Rng::with_seed(5));
    for index in -6..8 {
        let place = vec2(
            290.0 * index as f32 + 120.0 * rng.f32(),
            130.0 + 170.0 * rng.f32(),
        );
        let width = 90.0 + 90.0 * rng.f32();
        art.rounded(place, vec2(width, 22.0), 11.0, color);
        art.rounded(
            place + vec2(-14.0, 13.0),
            vec2(0.55 * width, 30.0),
            15.0,
            color,
        );
        art.disc(place + vec2(6.0, 17.0), 0.13 * width, color);
    }
    art
}

/// Hills around a height, which fade into the haze at their feet.
fn ridge(height: f32, swing: f32, colors: [u32; 2]) -> Drawing {
    let point = |step| {
        let x = REACH * step as f32 / 200.0;
        let phase = x / (1.7 * swing + 30.0) + height;
        let peaks = 1.0 - 1.6 * (0.6 * phase).sin().abs();
        let wave = 0.55 * peaks + 0.35 * (1.7 * phase).sin() + 0.1 * (4.3 * phase).sin();
        vec2(x, height + swing * wave)
    };
    let crest = Vec::from_iter((-200..=200).map(point));
    let mut art = Drawing::default();
    art.band(&crest, [0.0, 260.0], colors);
    art.band(&crest, [260.0, 1200.0], [colors[1]; 2]);
    art
}

fn pass_by(
    camera: Single<&Transform, (With<Camera2d>, Without<Parallax>)>,
    mut sheets: Query<(&mut Transform, &Parallax)>,
    view: Res<View>,
) {
    for (mut place, Parallax(share)) in &mut sheets {
        let point = camera.translation.xy().lerp(view.range.min, *share);
        place.translation = point.extend(place.translation.z);
    }
}
