//! Heaps that a kinematic body never lets rest.

use std::f32::consts::TAU;

use cairn_scene::{Body, BodyKind, BodyState, Scene, Shape, Vec2, Vec3};
use fastrand::Rng;

use super::{add_rectangle, add_static, body, corners, grid, sleepless};
use crate::scenes::figures::{containment, dynamic, reach};
use crate::scenes::{Benchmark, Figure, jitter, pick};

/// Of the spinner's round room, in m.
const ROOM_RADIUS: f32 = 24.0;
const ROOM_SIDES: u16 = 300;

/// From the tumbler's axle to the inside of its walls, in m.
const DRUM_REACH: f32 = 9.0;

/// A bar whose tips move at 33 m/s flings 3,000 discs, squares and capsules about a round room.
pub fn spinner(rng: &mut Rng) -> Benchmark {
    let mut scene = sleepless(480);
    // Clockwise, as what is solid is outside.
    let turn = |side: u16| -TAU * f32::from(side % ROOM_SIDES) / f32::from(ROOM_SIDES);
    let corner = |side| ROOM_RADIUS * Vec2::from_angle(turn(side));
    let points = (0..=ROOM_SIDES).map(corner).collect();
    let room = scene.add_shape(Shape::Polyline { points });
    add_static(&mut scene, room, Vec2::ZERO);

    // Nothing stops it, so it clears the wall by more than any prop's length.
    let (bar, axle) = (add_rectangle(&mut scene, [22.0, 0.8]), -11.5 * Vec2::Y);
    scene.add_body(turning(bar, axle, 3.0));

    let props = [
        scene.add_shape(Shape::Circle { radius: 0.25 }),
        add_rectangle(&mut scene, [0.45; 2]),
        scene.add_shape(Shape::Stadium {
            radius: 0.16,
            length: 0.3,
        }),
    ];
    let is_free = |at: &Vec2| {
        let from_axle = (*at - axle).abs();
        at.length() < ROOM_RADIUS - 0.5 && (from_axle.x > 11.5 || from_axle.y > 0.8)
    };
    let places = grid([69; 2]).map(|cell| 0.7 * (cell - 34.0));
    for place in places.filter(is_free).take(3000) {
        scene.add_body(body(pick(rng, &props), place));
    }
    Benchmark::new(scene, in_the_room)
}

fn in_the_room(scene: &Scene, states: &[BodyState]) -> Vec<Figure> {
    let side = TAU / f32::from(ROOM_SIDES);
    let is_inside = |(_, state): &(&Body, &BodyState)| state.position.length() < ROOM_RADIUS;
    let depth = |(body, state): (&Body, &BodyState)| {
        let nearest = (state.position.truncate().to_angle() / side).floor() + 0.5;
        let outward = Vec2::from_angle(nearest * side).extend(0.0);
        let local = state.rotation.conjugate() * outward;
        let wall = ROOM_RADIUS * (side / 2.0).cos();
        outward.dot(state.position) + reach(&scene.shapes[body.shape], local) - wall
    };
    let props = dynamic(scene, states);
    let escaped = props.clone().filter(|prop| !is_inside(prop));
    vec![
        Figure::count("escaped bodies", escaped),
        Figure::greatest("deepest in a wall, mm", props.filter(is_inside).map(depth)),
    ]
}

/// 2,025 squares tumble in a square drum that turns at 0.5 rad/s.
pub fn tumbler(rng: &mut Rng) -> Benchmark {
    let mut scene = sleepless(600);
    let (inner, outer) = (DRUM_REACH, DRUM_REACH + 1.0);
    let wall = corners(Vec2::new(inner, -inner), Vec2::splat(outer));
    let turned = |side: Vec2| wall.iter().map(|&corner| side.rotate(corner)).collect();
    let polygons = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]
        .map(turned)
        .into();
    let drum = scene.add_shape(Shape::Compound { polygons });
    scene.add_body(turning(drum, Vec2::ZERO, 0.5));
    let square = add_rectangle(&mut scene, [0.25; 2]);
    for cell in grid([45; 2]) {
        let place = 0.36 * (cell - 22.0) + Vec2::X * jitter(rng, 0.04);
        scene.add_body(body(square, place));
    }
    Benchmark::new(scene, in_the_drum)
}

fn in_the_drum(scene: &Scene, states: &[BodyState]) -> Vec<Figure> {
    let to_drum = states[0].rotation.conjugate();
    let seen_from_the_drum = |&(mut state): &BodyState| {
        (state.position, state.rotation) = (to_drum * state.position, to_drum * state.rotation);
        state
    };
    let turned = Vec::from_iter(states.iter().map(seen_from_the_drum));
    let room = [-DRUM_REACH, DRUM_REACH].map(Vec3::splat);
    let mut figures = containment(scene, &turned, room);
    let heights = dynamic(scene, states).map(|(_, state)| state.position.y);
    figures.push(Figure {
        name: "mean height over the axle, m",
        value: heights.clone().sum::<f32>() / heights.count() as f32,
    });
    figures
}

/// `spin` is in rad/s.
fn turning(shape: usize, axle: Vec2, spin: f32) -> Body {
    let mut body = body(shape, axle).with_kind(BodyKind::Kinematic);
    body.angular_velocity.z = spin;
    body
}
