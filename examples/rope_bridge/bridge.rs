//! A deck of hinged planks, which hangs from a rope between two posts.

use bevy::prelude::*;
use bevy_cairn::two_d::prelude::*;
use cairn_examples::two_d::*;

use crate::hills::RIM;

/// The height of the posts, in m.
pub const POST: f32 = 3.4;
const PLANKS: usize = 20;
/// In m.
const THICKNESS: f32 = 0.22;
const HEMP: u32 = 0x6b4a32;

/// The forces that break a frayed hinge, a frayed rope and a hanger, in N.
const HINGE_STRENGTH: f32 = 60_000.0;
const ROPE_STRENGTH: f32 = 40_000.0;
const HANGER_STRENGTH: f32 = 30_000.0;

#[derive(Component)]
pub struct Plank;

/// A point of a body, or with none, of the world.
type End = (Option<Entity>, Vec2);

/// The point of a parabola from rim to rim that is this many planks along.
fn sagging(planks: f32, height: f32, sag: f32) -> Vec2 {
    let x = 2.0 * planks / PLANKS as f32 - 1.0;
    vec2(RIM * x, height - sag * (1.0 - x * x))
}

fn deck(planks: f32) -> Vec2 {
    // It stops short of the rock, which would jam its end planks.
    sagging(planks, -0.5 * THICKNESS, 1.1) * vec2(0.985, 1.0)
}

/// A few joints are frayed, and the rest hold. All joints that are overloaded in a step break, so
/// a line of equal ones would fall to bits.
fn soundness(index: usize) -> f32 {
    if index % 7 == 3 { 1.0 } else { f32::INFINITY }
}

pub fn spawn(mut commands: Commands) {
    let planks = Vec::from_iter((0..PLANKS).map(|index| spawn_plank(&mut commands, index as f32)));
    for index in 0..=PLANKS {
        let pin = deck(index as f32);
        let left = index.checked_sub(1).map(|left| planks[left]);
        let (joint, ends) = match (left, planks.get(index).copied()) {
            (Some(left), Some(right)) => (
                RevoluteJoint::new(left, right),
                [(Some(left), Vec2::X * 0.3), (Some(right), Vec2::X * -0.3)],
            ),
            (left, right) => {
                let plank = left.or(right).expect("the deck should have planks");
                let end = Vec2::X * 0.3 * pin.x.signum();
                (
                    RevoluteJoint::to_world(plank),
                    [(None, pin), (Some(plank), end)],
                )
            }
        };
        commands.spawn((
            joint.with_anchor(pin),
            // The lashings stretch a little, which softens a blow and shares it with the rope.
            JointCompliance {
                linear: 3e-7,
                angular: 0.0,
            },
            JointDamping {
                linear: 50_000.0,
                angular: 60.0,
            },
            breakable(ends, 0.09, HINGE_STRENGTH * soundness(index)),
            at(pin, layer::BODIES + 0.5),
        ));
    }
    spawn_ropes(&mut commands, &planks);
}

fn spawn_plank(commands: &mut Commands, index: f32) -> Entity {
    let (from, to) = (deck(index), deck(index + 1.0));
    let size = vec2(from.distance(to) - 0.06, THICKNESS);
    let mut art = Drawing::default();
    art.rounded(Vec2::ZERO, size, 0.06, 0x8a5632);
    art.rounded(Vec2::Y * 0.035, size - 0.07, 0.04, 0xe2a862);
    let place = at(from.midpoint(to), layer::BODIES)
        .with_rotation(Quat::from_rotation_z((to - from).to_angle()));
    let body = (
        RigidBody::Dynamic,
        Collider::rectangle(size.x, size.y),
        Mass(15.0),
        Friction::new(0.9),
    );
    commands.spawn((Plank, body, art, place)).id()
}

/// The rope is a row of knots, one over each plank. They have no collider, so the car passes them.
fn spawn_ropes(commands: &mut Commands, planks: &[Entity]) {
    let mut last_point = vec2(-RIM, POST);
    let mut last: End = (None, last_point);
    for (index, &plank) in planks.iter().enumerate() {
        let along = index as f32 + 0.5;
        let point = sagging(along, POST, 3.0);
        let mut art = Drawing::default();
        art.disc(Vec2::ZERO, 0.09, HEMP);
        let knot = (
            RigidBody::Dynamic,
            Mass(2.0),
            LinearDamping(1.0),
            art,
            at(point, layer::CORDS),
        );
        let knot = commands.spawn(knot).id();
        let middle = deck(along - 0.5).midpoint(deck(along + 0.5));
        tie(
            commands,
            last,
            knot,
            last_point.distance(point),
            (0.1, ROPE_STRENGTH * soundness(index)),
        );
        tie(
            commands,
            (Some(plank), Vec2::ZERO),
            knot,
            middle.distance(point),
            (0.05, HANGER_STRENGTH),
        );
        (last, last_point) = ((Some(knot), Vec2::ZERO), point);
    }
    if let (Some(knot), post) = (last.0, vec2(RIM, POST)) {
        tie(
            commands,
            (None, post),
            knot,
            post.distance(last_point),
            (0.1, ROPE_STRENGTH * soundness(PLANKS)),
        );
    }
}

/// A rope pulls when it is taut, and never pushes.
fn tie(
    commands: &mut Commands,
    from: End,
    knot: Entity,
    length: f32,
    (width, strength): (f32, f32),
) {
    let joint = match from.0 {
        Some(body) => DistanceJoint::new(body, knot),
        None => DistanceJoint::to_world(knot),
    };
    commands.spawn((
        joint.with_local_anchor1(from.1).with_max_length(length),
        breakable([from, (Some(knot), Vec2::ZERO)], width, strength),
        at(Vec2::ZERO, layer::CORDS),
    ));
}

fn breakable(ends: [End; 2], width: f32, strength: f32) -> impl Bundle {
    (
        JointStrength::force(strength),
        JointForces::new(),
        Cord {
            ends,
            width,
            color: HEMP,
        },
    )
}

pub fn show_breaks(mut breaks: MessageReader<JointBroken>, mut commands: Commands) {
    for broken in breaks.read() {
        commands.trigger(Sparks {
            point: broken.point,
            reach: 1.2,
            color: 0xe2a862,
        });
    }
}
