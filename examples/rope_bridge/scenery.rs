//! Draws the hills, the river, the trees, the bridge's posts and the flag.

use bevy::prelude::*;
use cairn_examples::two_d::*;
use fastrand::Rng;

use crate::{
    bridge::POST,
    hills::{FINISH, RIM, RIVER, banks, ground_at, outline},
};

const BARK: u32 = 0x5e3d2e;
/// The darker and the lighter side of each kind of tree.
const LEAVES: [[u32; 2]; 3] = [
    [0xd9692e, 0xf08f3a],
    [0xdea12f, 0xf7c94a],
    [0x2f6b5a, 0x43896a],
];

pub fn spawn(mut commands: Commands) {
    let mut rng = Rng::with_seed(7);
    let mut behind = Drawing::default();
    for x in (-14..18)
        .map(|step| 4.4 * step as f32)
        .filter(|x| x.abs() > RIM + 4.0)
    {
        tree(&mut behind, ground_at(x + 2.0 * rng.f32() - 1.0), &mut rng);
    }
    for side in [-1.0, 1.0] {
        let top = vec2(side * RIM, POST);
        behind.line(
            top,
            ground_at(side * (RIM + 3.2)) - Vec2::Y * 0.1,
            0.08,
            0x6b4a32,
        );
        behind.rounded(
            vec2(side * (RIM + 0.1), 0.5 * POST),
            vec2(0.36, POST + 0.8),
            0.1,
            BARK,
        );
        behind.rounded(top + Vec2::X * side * 0.1, vec2(0.46, 0.26), 0.08, 0xe2c08a);
    }
    flag(&mut behind, ground_at(FINISH));
    commands.spawn((behind, at(Vec2::ZERO, layer::SCENERY)));
    commands.spawn((river(), at(Vec2::ZERO, layer::GROUND - 0.5)));
    commands.spawn((ground(&mut rng), at(Vec2::ZERO, layer::GROUND)));
}

fn ground(rng: &mut Rng) -> Drawing {
    let (mut art, line) = (Drawing::default(), outline());
    art.band(&line, [0.0, 50.0], [0x8f5f48; 2]);
    // Each layer of rock follows the hills a little, and is cut by the gorge.
    for (depth, color) in [
        (1.8, 0x7d5040),
        (3.6, 0x6b443c),
        (5.8, 0x573939),
        (8.0, 0x463036),
    ] {
        let layer = |point: &Vec2| {
            let top = 0.5 * point.y.max(0.0) - depth + 0.25 * (0.5 * point.x + depth).sin();
            point.with_y(top.min(point.y))
        };
        let fine = line
            .windows(2)
            .flat_map(|ends| (0..8).map(|step| ends[0].lerp(ends[1], step as f32 / 8.0)));
        art.band(
            &Vec::from_iter(fine.map(|point| layer(&point))),
            [0.0, 50.0],
            [color; 2],
        );
    }
    for _ in 0..300 {
        let place = ground_at(140.0 * rng.f32() - 62.0) - Vec2::Y * (1.2 + 9.0 * rng.f32());
        art.opacity(0.1)
            .rounded(place, vec2(0.25 + 0.4 * rng.f32(), 0.2), 0.1, 0xffe0b8);
    }
    art.opacity(1.0);
    for bank in banks() {
        art.band(&bank, [0.0, 0.55], [0x5c8a3c; 2])
            .band(&bank, [0.0, 0.3], [0x9cc24f; 2]);
        for &foot in bank.iter().filter(|foot| foot.x.abs() > RIM + 0.2) {
            let tip = vec2(0.2 * rng.f32() - 0.1, 0.3 * rng.f32());
            art.polygon(
                [vec2(-0.08, -0.1), vec2(0.08, -0.1), tip].map(|own| foot + own),
                0x9cc24f,
            );
        }
    }
    art
}

fn river() -> Drawing {
    let (mut art, surface) = (Drawing::default(), [vec2(-RIM, RIVER), vec2(RIM, RIVER)]);
    art.opacity(0.75)
        .band(&surface, [0.0, 3.5], [0x4fc3d9, 0x1f5f9c]);
    art.opacity(0.9).band(&surface, [0.0, 0.08], [0xe8fbff; 2]);
    for (x, depth) in [(-5.0, 0.5), (-2.2, 1.0), (0.6, 0.4), (3.0, 1.2), (5.2, 0.6)] {
        art.opacity(0.25)
            .rounded(vec2(x, RIVER - depth), vec2(1.4, 0.08), 0.04, 0xe8fbff);
    }
    art
}

fn tree(art: &mut Drawing, foot: Vec2, rng: &mut Rng) {
    let (size, kind) = (0.8 + 0.6 * rng.f32(), rng.usize(..LEAVES.len()));
    let ([dark, light], place) = (LEAVES[kind], |x, y| foot + size * vec2(x, y));
    art.line(place(0.0, -0.5), place(0.0, 2.0), 0.24 * size, BARK);
    if kind == 2 {
        for (y, half) in [(0.8, 1.2), (1.7, 0.95), (2.6, 0.7)] {
            let top = place(0.0, y + 1.6);
            art.polygon([place(-half, y), place(half, y), top], dark);
            art.polygon([place(0.0, y), place(half, y), top], light);
        }
    } else {
        for (x, y, radius) in [(-0.6, 2.1, 0.8), (0.6, 2.2, 0.75), (0.0, 2.9, 0.95)] {
            art.disc(place(x, y), radius * size, dark);
        }
        for (x, y, radius) in [(0.2, 3.05, 0.65), (0.72, 2.35, 0.5)] {
            art.disc(place(x, y), radius * size, light);
        }
    }
}

fn flag(art: &mut Drawing, foot: Vec2) {
    art.line(foot, foot + Vec2::Y * 4.3, 0.12, 0xfff3df);
    for (x, y) in (0..15).map(|square| (square % 5, square / 5)) {
        let corner = foot + vec2(0.06, 3.1) + 0.38 * vec2(x as f32, y as f32);
        art.rect(corner, Vec2::splat(0.38), [0x2f2b3d, 0xffffff][(x + y) % 2]);
    }
}
