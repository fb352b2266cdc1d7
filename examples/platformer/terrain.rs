//! Draws the earth, its slopes and steps, and the trees on it.

use bevy::prelude::*;
use bevy_cairn::two_d::prelude::*;
use cairn_examples::two_d::*;
use fastrand::Rng;

use crate::{
    level::{Slope, Step},
    map::{TILE, cells, center},
};

pub const EARTH: u32 = 0x9a6243;
const SHADE: u32 = 0x7a4a38;
const PEBBLE: u32 = 0xb98057;
const CAVE: u32 = 0x4a2f2e;
/// From light to dark.
const GRASS: [u32; 3] = [0xb4e564, 0x62bd4a, 0x37874a];

pub fn plugin(app: &mut App) {
    app.add_systems(BuildScene, spawn_scenery)
        .add_systems(Update, (draw_tiles, draw_slopes, draw_steps));
}

/// The same for a cell each time, so that an edit leaves the others' speckles alone.
fn rng_of(cell: IVec2) -> Rng {
    Rng::with_seed((cell.x as u64) << 32 ^ cell.y as u64)
}

/// A column of turf, one pixel wide, below a point.
fn turf(art: &mut Drawing, top: Vec2, rng: &mut Rng) {
    let depth = f32::from(rng.u8(4..6));
    for (depth, color) in [(depth + 1.0, GRASS[2]), (depth, GRASS[1]), (1.0, GRASS[0])] {
        art.rect(top, vec2(1.0, -depth), color);
    }
}

fn draw_tiles(map: Single<(Entity, &Tiles), Changed<Tiles>>, mut commands: Commands) {
    let (entity, tiles) = *map;
    let (roofs, slopes) = (
        Vec::from_iter(cells("#/\\123>")),
        Vec::from_iter(cells("/\\")),
    );
    let mut art = Drawing::default();
    for cell in tiles.iter() {
        let (corner, mut rng) = (cell.as_vec2() * TILE, rng_of(cell));
        art.rect(corner, Vec2::splat(TILE), EARTH);
        for color in [SHADE, PEBBLE, SHADE] {
            let speck = vec2(rng.u8(1..12).into(), rng.u8(1..14).into());
            art.rect(
                corner + speck,
                vec2(rng.u8(1..4).into(), rng.u8(1..3).into()),
                color,
            );
        }
        for side in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y] {
            if !tiles.get(cell + side) && !slopes.contains(&(cell + side)) {
                let middle = center(cell) + side.as_vec2() * (0.5 * TILE - 1.0);
                let along = side.perp().as_vec2() * 0.5 * TILE;
                art.line(middle - along, middle + along, 2.0, SHADE);
            }
        }
        // Grass grows only where the map has open sky.
        let is_roof = |roof: &IVec2| roof.x == cell.x && roof.y > cell.y;
        if !tiles.get(cell + IVec2::Y) && !roofs.iter().any(is_roof) {
            meadow(&mut art, corner + Vec2::Y * TILE, &mut rng);
        }
    }
    commands.entity(entity).try_insert(art);
}

/// The top of a tile: turf, blades and the odd flower.
fn meadow(art: &mut Drawing, left: Vec2, rng: &mut Rng) {
    for x in 0..TILE as u8 {
        let top = left + Vec2::X * f32::from(x);
        turf(art, top, rng);
        match rng.u8(..60) {
            0 => {
                let petals = [0xffffff, 0xff8fa3, 0xffd95a][rng.usize(..3)];
                art.rect(top, vec2(1.0, 4.0), GRASS[2]);
                art.rect(top + vec2(-1.0, 4.0), vec2(3.0, 1.0), petals);
                art.rect(top + vec2(0.0, 3.0), vec2(1.0, 3.0), petals);
            }
            1..9 => _ = art.rect(top, vec2(1.0, rng.u8(1..3).into()), GRASS[0]),
            _ => {}
        }
    }
}

fn draw_slopes(slopes: Query<(Entity, &Slope), Added<Slope>>, mut commands: Commands) {
    for (entity, Slope(rise)) in &slopes {
        let (mut art, mut rng) = (Drawing::default(), Rng::with_seed(1));
        for x in (-8..8).map(|x| x as f32) {
            let top = vec2(x, rise * (x + 0.5) + 0.5);
            art.rect(top, vec2(1.0, -0.5 * TILE - top.y), EARTH);
            turf(&mut art, top, &mut rng);
        }
        // Its turf hangs over the tile below.
        let front = at(Vec2::ZERO, 0.1);
        (commands.entity(entity).insert(Visibility::default())).with_child((art, front));
    }
}

fn draw_steps(steps: Query<(Entity, &Step), Added<Step>>, mut commands: Commands) {
    for (entity, &Step(height)) in &steps {
        let (mut art, corner) = (Drawing::default(), -0.5 * vec2(TILE, height));
        art.rect(corner, vec2(TILE, height), 0x5d6480);
        for course in 0..(height / 4.0) as u8 {
            let corner = corner + vec2(0.0, 4.0 * f32::from(course) + 1.0);
            art.rect(corner, vec2(TILE - 1.0, 3.0), 0x9aa3b8);
            art.rect(corner + Vec2::Y * 2.0, vec2(TILE - 1.0, 1.0), 0xcdd4e0);
        }
        commands.entity(entity).insert(art);
    }
}

/// Trees, and the dark wall that digging lays bare.
fn spawn_scenery(mut commands: Commands) {
    let mut art = Drawing::default();
    for cell in cells("T") {
        let foot = center(cell) - Vec2::Y * 0.5 * TILE;
        art.rect(foot - Vec2::X * 3.0, vec2(6.0, 38.0), SHADE);
        art.rect(foot - Vec2::X * 3.0, vec2(2.0, 38.0), CAVE);
        for (x, y, radius) in [(0, 50, 15), (-12, 37, 12), (12, 36, 11)] {
            let middle = foot + ivec2(x, y).as_vec2();
            pixel_disc(&mut art, middle, radius, 0x2f7a52);
            pixel_disc(&mut art, middle + vec2(1.0, 2.0), radius - 2, 0x45a052);
            pixel_disc(&mut art, middle + vec2(4.0, 5.0), radius / 2 - 1, 0x74c65a);
        }
    }
    let earth = Tiles::new(Vec2::splat(TILE), cells("#"));
    for cell in earth.iter().filter(|&cell| !earth.get(cell + IVec2::Y)) {
        let top = (cell + IVec2::Y).as_vec2() * TILE;
        art.rect(top, vec2(TILE, -top.y - 20.0 * TILE), CAVE);
    }
    commands.spawn((art, at(Vec2::ZERO, layer::SCENERY)));
}

fn pixel_disc(art: &mut Drawing, middle: Vec2, radius: i32, color: u32) {
    for y in (-radius..radius).map(|y| y as f32) {
        let half = ((radius * radius) as f32 - (y + 0.5).powi(2))
            .sqrt()
            .round();
        art.rect(middle + vec2(-half, y), vec2(2.0 * half, 1.0), color);
    }
}
