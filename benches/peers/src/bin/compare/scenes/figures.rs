//! Physical measures of a last frame.

use cairn_scene::{Body, BodyKind, BodyState, Joint, Scene, Shape, Vec2, Vec3};

use super::parts::Relief;

/// In m. A mesh's flat triangles lie a little off the curve that they follow.
const FALL_MARGIN: f32 = 0.05;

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

/// How many bodies have their origins under the ground.
fn fallen(scene: &Scene, states: &[BodyState], ground: Relief) -> Figure {
    let places = dynamic(scene, states).map(|(_, state)| state.position);
    let under = places.filter(|&place| place.y < ground(place) - FALL_MARGIN);
    Figure::count("fallen bodies", under)
}

/// The judge of loose bodies on a mesh.
pub fn over(ground: Relief) -> impl Fn(&Scene, &[BodyState]) -> Vec<Figure> {
    move |scene, states| vec![fallen(scene, states, ground)]
}

/// The judge of jointed bodies on a mesh.
pub fn jointed_over(ground: Relief) -> impl Fn(&Scene, &[BodyState]) -> Vec<Figure> {
    move |scene, states| vec![fallen(scene, states, ground), joint_gap(scene, states)]
}

/// How many bodies are under flat ground at y = 0, and how far the rest sink into it.
pub fn on_the_ground(scene: &Scene, states: &[BodyState]) -> Vec<Figure> {
    on_floors(scene, states, |_| 0.0)
}

/// The same for each body's own `floor`, which is that under its start.
pub fn on_floors(scene: &Scene, states: &[BodyState], floor: Relief) -> Vec<Figure> {
    let height = |body: &Body, state: &BodyState| state.position.y - floor(body.position);
    let depth = |(body, state): (&Body, &BodyState)| {
        let down = state.rotation.conjugate() * Vec3::NEG_Y;
        reach(&scene.shapes[body.shape], down) - height(body, state)
    };
    let is_under = |&(body, state): &(&Body, &BodyState)| height(body, state) < -FALL_MARGIN;
    let held = dynamic(scene, states).filter(|pair| !is_under(pair));
    vec![
        Figure::count("fallen bodies", dynamic(scene, states).filter(is_under)),
        Figure::greatest("deepest in the ground, mm", held.map(depth)),
    ]
}

pub fn jointed_on_the_ground(scene: &Scene, states: &[BodyState]) -> Vec<Figure> {
    [on_the_ground(scene, states), vec![joint_gap(scene, states)]].concat()
}

/// How many of the `watched` bodies keep over three quarters of their height.
pub fn standing(
    name: &'static str,
    scene: &Scene,
    states: &[BodyState],
    watched: &[usize],
) -> Figure {
    let is_up = |&&index: &&usize| states[index].position.y > 0.75 * scene.bodies[index].position.y;
    Figure::count(name, watched.iter().filter(is_up))
}

/// How many bodies have left the room between two corners, and how far the rest sink into it.
pub fn containment(scene: &Scene, states: &[BodyState], [low, high]: [Vec3; 2]) -> Vec<Figure> {
    let inside = |body: &Body, state: &BodyState| {
        let point = state.position + state.rotation * inner_point(&scene.shapes[body.shape]);
        point.clamp(low, high) == point
    };
    let depth = |(body, state): (&Body, &BodyState)| {
        let beyond = |outward: Vec3| {
            let wall = outward.dot(low).max(outward.dot(high));
            let local = state.rotation.conjugate() * outward;
            outward.dot(state.position) + reach(&scene.shapes[body.shape], local) - wall
        };
        let depths = Vec3::AXES.map(|axis| beyond(axis).max(beyond(-axis)));
        Vec3::from(depths).max_element()
    };
    let escaped = dynamic(scene, states).filter(|(body, state)| !inside(body, state));
    let held = dynamic(scene, states).filter(|(body, state)| inside(body, state));
    vec![
        Figure::count("escaped bodies", escaped),
        Figure::greatest("deepest in a wall, mm", held.map(depth)),
    ]
}

/// A hull's origin may lie outside it.
fn inner_point(shape: &Shape) -> Vec3 {
    match shape {
        Shape::Hull { points } => points.iter().sum::<Vec3>() / points.len() as f32,
        _ => Vec3::ZERO,
    }
}

/// How far a shape extends from its origin along a unit vector.
pub fn reach(shape: &Shape, direction: Vec3) -> f32 {
    match shape {
        Shape::Sphere { radius } => *radius,
        Shape::Cuboid { size } => size.dot(direction.abs()) / 2.0,
        Shape::Capsule { radius, length } => radius + length * direction.y.abs() / 2.0,
        Shape::Hull { points } => {
            (points.iter().map(|point| point.dot(direction))).fold(0.0, f32::max)
        }
        planar => farthest(planar, direction.truncate()).dot(direction.truncate()),
    }
}

/// The point of a planar shape that is farthest along a unit vector.
pub fn farthest(shape: &Shape, direction: Vec2) -> Vec2 {
    match shape {
        Shape::Circle { radius } => radius * direction,
        Shape::Rectangle { size } => (size / 2.0).copysign(direction),
        Shape::Stadium { radius, length } => {
            radius * direction + Vec2::Y * (length / 2.0).copysign(direction.y)
        }
        Shape::Polygon { points } => {
            let farther = |a: Vec2, &b: &Vec2| if (b - a).dot(direction) > 0.0 { b } else { a };
            points.iter().fold(points[0], farther)
        }
        other => unreachable!("no scene here has a dynamic {}", other.kind()),
    }
}
