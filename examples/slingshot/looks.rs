//! Draws the pieces, the desert and the sling.

use bevy::prelude::*;
use cairn_examples::two_d::*;

use crate::{
    pieces::{Form, Kind},
    sling::{FORK, SHOT, Sling},
    towers::HOOK,
};

const INK: u32 = 0x33233f;
const TIMBER: u32 = 0x7a4634;
/// The width of an outline, in m.
const EDGE: f32 = 0.05;

/// The next shot, in its pouch.
#[derive(Component)]
struct Pouch;

pub fn plugin(app: &mut App) {
    app.add_systems(BuildScene, (spawn_desert, spawn_sling))
        .add_systems(Update, move_pouch)
        .add_observer(dress);
}

fn dress(added: On<Add, Form>, pieces: Query<(&Kind, &Form)>, mut commands: Commands) -> Result {
    let (&kind, &form) = pieces.get(added.entity)?;
    commands.entity(added.entity).insert(drawing_of(kind, form));
    Ok(())
}

fn drawing_of(kind: Kind, form: Form) -> Drawing {
    let mut art = Drawing::default();
    let edge = if kind == Kind::Glass { 0x4f9cc4 } else { INK };
    match form {
        Form::Block(size) => {
            art.rounded(Vec2::ZERO, size, EDGE, edge);
            art.rounded(Vec2::ZERO, size - 2.0 * EDGE, 0.5 * EDGE, kind.color());
            mark_block(&mut art, kind, 0.5 * size - EDGE);
        }
        Form::Ball(radius) => {
            art.disc(Vec2::ZERO, radius, edge)
                .disc(Vec2::ZERO, radius - EDGE, kind.color());
            mark_ball(&mut art, kind, radius);
        }
        Form::Roof(size) => {
            let corners = Form::roof_corners(size);
            let inner = corners.map(|corner| corner.lerp(Vec2::Y * 0.4 * size.y, 0.11));
            art.polygon(corners, edge).polygon(inner, kind.color());
            art.opacity(0.2)
                .polygon([inner[0].with_x(0.0), inner[1], inner[2]], INK);
            art.opacity(1.0).disc(Vec2::Y * 0.4 * size.y, 0.2, INK);
        }
    }
    art
}

/// Grain, glints and hoops, within `half` of the middle.
fn mark_block(art: &mut Drawing, kind: Kind, half: Vec2) {
    let along = if half.x > half.y {
        half.with_y(0.0)
    } else {
        half.with_x(0.0)
    };
    let across = half - along;
    let mut stroke = |from: f32, to: f32, offset: f32, width: f32, color| {
        art.line(
            along * from + across * offset,
            along * to + across * offset,
            width,
            color,
        );
    };
    match kind {
        Kind::Wood => {
            stroke(-0.85, 0.2, 0.4, 0.04, 0xb87838);
            stroke(-0.1, 0.8, -0.4, 0.04, 0xb87838);
        }
        Kind::Glass => {
            stroke(0.1, 0.8, -0.3, 0.07, 0xffffff);
            stroke(-0.15, -0.02, -0.3, 0.07, 0xffffff);
        }
        Kind::Keg => {
            for y in [-0.33, 0.33] {
                art.line(vec2(-half.x, y), vec2(half.x, y), 0.09, INK);
            }
            art.polygon(
                [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|way| way * 0.22),
                0xffd84a,
            );
        }
        _ => {
            stroke(-1.0, 1.0, 0.8, 0.2 * across.length(), 0x85829f);
            stroke(-0.7, -0.45, -0.3, 0.07, 0xcfcde0);
            stroke(0.3, 0.6, 0.1, 0.07, 0x85829f);
        }
    }
}

fn mark_ball(art: &mut Drawing, kind: Kind, radius: f32) {
    art.opacity(0.3)
        .disc(vec2(-0.35, 0.45) * radius, 0.25 * radius, 0xffffff);
    if kind == Kind::Target {
        art.opacity(1.0);
        for side in [-1.0, 1.0] {
            let eye = vec2(0.19 * side - 0.05, 0.07);
            art.disc(eye, 0.15, 0xffffff)
                .disc(eye - Vec2::X * 0.05, 0.07, INK);
            art.line(
                eye + vec2(-0.13 * side, 0.12),
                eye + vec2(0.15 * side, 0.22),
                0.07,
                INK,
            );
        }
        art.rounded(vec2(-0.05, -0.24), vec2(0.3, 0.08), 0.04, INK);
    } else {
        for (place, size) in [(vec2(0.4, -0.2), 0.22), (vec2(-0.2, -0.5), 0.13)] {
            art.opacity(0.25).disc(place * radius, size * radius, INK);
        }
    }
}

fn spawn_desert(mut commands: Commands) {
    let (mut ground, mut rng) = (Drawing::default(), fastrand::Rng::with_seed(3));
    let level = [vec2(-60.0, 0.0), vec2(60.0, 0.0)];
    ground.band(&level, [0.0, 40.0], [0xf2b878; 2]);
    for (depth, color) in [(0.35, 0xd98a5c), (1.1, 0xb5664f), (1.9, 0x874a4a)] {
        let point = |step| {
            vec2(
                0.4 * step as f32,
                0.09 * (0.3 * step as f32 + 5.0 * depth).sin(),
            )
        };
        ground.band(
            &Vec::from_iter((-150..=150).map(point)),
            [depth, 40.0],
            [color; 2],
        );
    }
    for _ in 0..160 {
        let place = vec2(120.0 * rng.f32() - 60.0, -0.6 - 2.2 * rng.f32());
        ground
            .opacity(0.18)
            .rounded(place, vec2(0.2 + 0.3 * rng.f32(), 0.14), 0.07, INK);
    }
    commands.spawn((ground, at(Vec2::ZERO, layer::GROUND)));

    let mut scenery = Drawing::default();
    for (x, size) in [(-17.0, 1.2), (-14.4, 0.7), (-4.4, 0.9), (-2.4, 0.55)] {
        let limbs = [
            (0.0, 1.2, 0.55, 3.2),
            (-0.7, 1.7, 0.36, 1.2),
            (0.7, 1.3, 0.36, 1.1),
            (-0.4, 1.28, 0.9, 0.36),
            (0.4, 0.93, 0.9, 0.36),
        ];
        for (across, up, width, height) in limbs {
            let limb = vec2(width, height) * size;
            scenery.rounded(
                vec2(x + across * size, up * size),
                limb,
                0.5 * limb.min_element(),
                0x43305a,
            );
        }
    }
    let mast = HOOK + vec2(3.4, 0.15);
    scenery.line(mast.with_y(0.0), mast + Vec2::Y * 0.6, 0.34, 0x43305a);
    scenery.line(mast + Vec2::X * 0.7, mast - Vec2::X * 3.9, 0.3, 0x43305a);
    scenery.line(mast - Vec2::Y * 1.8, mast - Vec2::X * 1.8, 0.2, 0x43305a);
    commands.spawn((scenery, at(Vec2::ZERO, layer::SCENERY)));
}

fn spawn_sling(mut commands: Commands) {
    let pouch = (Pouch, drawing_of(Kind::Shot, SHOT), at(FORK, layer::BODIES));
    let pouch = commands.spawn(pouch).id();
    let (crotch, tips) = (
        FORK - Vec2::Y * 1.5,
        [-0.7, 0.7].map(|x| FORK + vec2(x, 0.15)),
    );
    let mut art = Drawing::default();
    for (width, color) in [(0.42, INK), (0.32, TIMBER)] {
        art.line(crotch.with_y(0.0), crotch, width + 0.08, color);
        for tip in tips {
            let elbow = tip - Vec2::Y * 0.8;
            art.line(crotch, elbow, width, color)
                .line(elbow, tip, width, color);
            for joint in [crotch, elbow, tip] {
                art.disc(joint, 0.5 * width, color);
            }
        }
    }
    for y in [0.9, 1.1, 1.3] {
        art.rounded(FORK.with_y(y), vec2(0.56, 0.14), 0.07, 0xf2d6a2);
    }
    commands.spawn((art, at(Vec2::ZERO, layer::SCENERY + 0.5)));
    for (tip, z) in tips.into_iter().zip([layer::PLAYER, layer::CORDS]) {
        let ends = [(None, tip), (Some(pouch), vec2(-0.4, -0.1))];
        commands.spawn((
            Cord {
                ends,
                width: 0.14,
                color: 0xe8503a,
            },
            at(tip, z),
        ));
    }
}

fn move_pouch(mut pouch: Single<&mut Transform, With<Pouch>>, sling: Res<Sling>, time: Res<Time>) {
    let goal = if sling.is_drawn {
        FORK + sling.pull
    } else {
        FORK
    };
    (pouch.translation).smooth_nudge(&goal.extend(layer::BODIES), 30.0, time.delta_secs());
}
