//! Worlds of two dimensions.

mod accuracy;
mod bodies;
mod features;
mod joints;
mod seams;

use crate::support::*;

fn at(x: f32, y: f32) -> Vec3 {
    Vec3::new(x, y, 0.0)
}

fn square() -> Collider {
    Collider::new(Shape::rectangle(1.0, 1.0))
}

fn disc() -> Collider {
    Collider::new(Shape::circle(0.5))
}

fn under(gravity: Vec3) -> World {
    let mut world = World::planar();
    configure(&mut world, |settings| {
        (settings.gravity, settings.sleeping) = (gravity, false)
    });
    world
}

/// With a floor whose top is at y = 0, and no sleep.
fn floored_under(gravity: Vec3) -> World {
    let mut world = under(gravity);
    add_floor(&mut world, Collider::new(Shape::rectangle(400.0, 2.0)));
    world
}

fn floored() -> World {
    floored_under(Vec3::NEG_Y * G)
}

fn pin(world: &mut World, kind: JointKind, bodies: [BodyId; 2], anchor: Vec3) -> JointId {
    join(world, kind, bodies, anchor, Vec3::X)
}

fn spin(world: &World, body: BodyId) -> f32 {
    state(world, body).angular_velocity.z
}

/// Any planar shape that a dynamic body can have, within 0.7 m of its origin.
pub fn random_figure(rng: &mut Rng) -> Shape {
    let (x, y, radius) = (
        0.2 + 0.5 * rng.f32(),
        0.2 + 0.5 * rng.f32(),
        0.1 + 0.1 * rng.f32(),
    );
    let points = [(); 7].map(|()| random_vector(rng).truncate() * 0.35);
    match rng.u8(0..9) {
        0 => Shape::circle(2.0 * radius),
        1 => Shape::stadium(radius, y),
        2 => Shape::round_rectangle(x, 0.0, radius),
        3 => Shape::round_rectangle(x, y, 0.5 * radius),
        4 => Shape::polygon(&points).unwrap(),
        5 => Shape::Polygon(Polygon::new(&points, radius).unwrap()),
        6 => Shape::ellipse(0.5 * x, radius).unwrap(),
        7 => {
            let head = (Shape::circle(radius), at(0.0, 0.5 * y), Quat::IDENTITY);
            Shape::compound(&[
                (Shape::rectangle(radius, y), Vec3::ZERO, turn_about_z(x)),
                head,
            ])
            .unwrap()
        }
        _ => Shape::rectangle(x, y),
    }
}
