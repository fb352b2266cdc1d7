//! The ground, as one polyline, and the river in its gorge.

use std::f32::consts::PI;

use bevy::prelude::*;
use bevy_cairn::two_d::prelude::*;
use cairn_examples::two_d::*;

/// The gorge's rims are this far to each side of the origin, in m.
pub const RIM: f32 = 9.0;
/// The height of the water.
pub const RIVER: f32 = -5.6;
/// The x of the flag.
pub const FINISH: f32 = 62.0;

/// The tops and bottoms of the hills, from left to right.
const LEFT: [Vec2; 7] = [
    vec2(-64.0, 16.0),
    vec2(-50.0, 1.0),
    vec2(-38.0, 3.6),
    vec2(-27.0, 0.0),
    vec2(-18.0, 0.6),
    vec2(-13.0, 0.6),
    vec2(-RIM, 0.0),
];
const RIGHT: [Vec2; 9] = [
    vec2(RIM, 0.0),
    vec2(12.0, 0.0),
    vec2(22.0, 3.0),
    vec2(30.0, 0.6),
    vec2(35.0, 1.6),
    vec2(40.0, 0.6),
    vec2(54.0, 5.0),
    vec2(68.0, 5.0),
    vec2(80.0, 20.0),
];
const GORGE: [Vec2; 10] = [
    vec2(-RIM, -1.2),
    vec2(-8.0, -2.6),
    vec2(-7.8, -4.6),
    vec2(-6.4, -7.2),
    vec2(-3.0, -8.4),
    vec2(3.5, -8.5),
    vec2(6.6, -7.0),
    vec2(7.5, -4.2),
    vec2(8.6, -3.0),
    vec2(RIM, -1.0),
];

/// The left bank and the right one, each as a smooth line.
pub fn banks() -> [Vec<Vec2>; 2] {
    [&LEFT[..], &RIGHT].map(|knots| {
        let curves = knots.windows(2).flat_map(|ends| {
            let point = |share: f32| {
                let eased = vec2(share, 0.5 - 0.5 * (PI * share).cos());
                ends[0] + (ends[1] - ends[0]) * eased
            };
            (0..20).map(move |step| point(step as f32 / 20.0))
        });
        curves.chain(knots.last().copied()).collect()
    })
}

/// The whole of the ground.
pub fn outline() -> Vec<Vec2> {
    let [left, right] = banks();
    [&left[..], &GORGE, &right].concat()
}

/// The point of the ground at this x.
pub fn ground_at(x: f32) -> Vec2 {
    let line = outline();
    let next = line
        .partition_point(|point| point.x < x)
        .clamp(1, line.len() - 1);
    let (from, to) = (line[next - 1], line[next]);
    from.lerp(to, (x - from.x) / (to.x - from.x))
}

pub fn spawn(mut commands: Commands) -> Result {
    commands.spawn((Collider::polyline(&outline())?, Friction::new(0.9)));
    for (x, inwards) in [
        (LEFT[0].x, Vec2::X),
        (RIGHT[RIGHT.len() - 1].x, Vec2::NEG_X),
    ] {
        commands.spawn((Collider::half_space(inwards)?, at(Vec2::X * x, 0.0)));
    }
    // At this density, in kg/m², planks and crates float, and the rest sinks.
    let water = FieldKind::Water {
        density: 150.0,
        current: Vec2::ZERO,
        damping: 1.0,
    };
    let pool = FieldRegion::Rectangle(vec2(2.0 * RIM, 4.0));
    commands.spawn((
        ForceField::new(water).with_region(pool),
        at(Vec2::Y * (RIVER - 2.0), 0.0),
    ));
    Ok(())
}
