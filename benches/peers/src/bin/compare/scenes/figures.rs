//! Physical measures of a last frame.

use cairn_scene::{Body, BodyKind, BodyState, Joint, Scene, Shape, Vec3};

/// One physical measure of a run.
#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    /// With its unit.
    pub name: &'static str,
    pub value: f32,
}

impl Figure {
    pub fn count<T>(name: &'static str, items: impl Iterator<Item = T>) -> Self {
        let value = items.count() as f32;
        Self { name, value }
    }

    /// The greatest of some lengths in m, as mm.
    pub fn greatest(name: &'static str, lengths: impl Iterator<Item = f32>) -> Self {
        let value = 1000.0 * lengths.fold(0.0, f32::max);
        Self { name, value }
    }
}

pub fn dynamic<'a>(
    scene: &'a Scene,
    states: &'a [BodyState],
) -> impl Iterator<Item = (&'a Body, &'a BodyState)> + Clone {
    let bodies = scene.bodies.iter().zip(states);
    bodies.filter(|(body, _)| body.kind == BodyKind::Dynamic)
}

/// The farthest that one of these bodies is from where it began.
pub fn drift<'a>(bodies: impl Iterator<Item = (&'a Body, &'a BodyState)>) -> Figure {
    let distances = bodies.map(|(body, state)| state.position.distance(body.position));
    Figure::greatest("drift, mm", distances)
}

/// The widest distance between the two halves of a joint.
pub fn joint_gap(scene: &Scene, states: &[BodyState]) -> Figure {
    let gap = |joint: &Joint| {
        let frames = cairn_peers::local_frames(scene, joint, Vec3::X);
        let [first, second] = [0, 1].map(|side| {
            let (state, (anchor, _)) = (states[joint.bodies[side]], frames[side]);
            state.position + state.rotation * anchor
        });
        first.distance(second)
    };
    Figure::greatest("widest joint gap, mm", scene.joints.iter().map(gap))
}

/// How many bodies have left the room between two corners, and how far the rest sink into it.
pub fn containment(scene: &Scene, states: &[BodyState], [low, high]: [Vec3; 2]) -> Vec<Figure> {
    let inside = |state: &BodyState| state.position.clamp(low, high) == state.position;
    let depth = |(body, state): (&Body, &BodyState)| {
        let beyond = |outward: Vec3| {
            let wall = outward.dot(low).max(outward.dot(high));
            let local = state.rotation.conjugate() * outward;
            outward.dot(state.position) + reach(&scene.shapes[body.shape], local) - wall
        };
        let depths = Vec3::AXES.map(|axis| beyond(axis).max(beyond(-axis)));
        Vec3::from(depths).max_element()
    };
    let escaped = dynamic(scene, states).filter(|(_, state)| !inside(state));
    let held = dynamic(scene, states).filter(|(_, state)| inside(state));
    vec![
        Figure::count("escaped bodies", escaped),
        Figure::greatest("deepest in a wall, mm", held.map(depth)),
    ]
}

/// How far a shape extends from its origin along a unit vector.
fn reach(shape: &Shape, direction: Vec3) -> f32 {
    match shape {
        Shape::Sphere { radius } => *radius,
        Shape::Cuboid { size } => size.dot(direction.abs()) / 2.0,
        Shape::Capsule { radius, length } => radius + length * direction.y.abs() / 2.0,
        Shape::Hull { points } => {
            (points.iter().map(|point| point.dot(direction))).fold(0.0, f32::max)
        }
        other => unreachable!("no scene here has a dynamic {}", other.kind()),
    }
}
