//! Finds how far out, how small or large, and how unequal in mass a stack can be.
//!
//! Five cubes are dropped on each other, and ought to rest in a column. The error is how far the top
//! one is from its place after five seconds, and its speed is the greatest in the next second.

use cairn_solver::{BodyDef, BodyKind, Collider, DVec3, Error, Shape, Vec3, World};

const CUBES: usize = 5;

/// The top cube's error and speed, in hundredths of its edge. It weighs `ratio` times the others.
fn stack(distance: f64, edge: f32, ratio: f32) -> Result<[f32; 2], Error> {
    let mut world = World::new();
    world.set_origin(DVec3::splat(distance))?;
    let mut settings = world.settings().clone();
    settings.sleeping = false;
    world.set_settings(settings)?;
    let floor = Collider::new(Shape::cuboid(20.0 * edge, 2.0 * edge, 20.0 * edge));
    let floor = BodyDef::new(BodyKind::Static).with_collider(floor);
    let mut top = world.add_body(&floor.with_position(Vec3::NEG_Y * edge))?;
    for level in 0..CUBES {
        let mass = if level + 1 == CUBES { ratio } else { 1.0 };
        let cube = Collider::new(Shape::cuboid(edge, edge, edge)).with_mass(mass);
        let place = Vec3::new(0.05, 1.02, 0.0) * level as f32 + Vec3::Y * 0.52;
        let body = BodyDef::default().with_collider(cube);
        top = world.add_body(&body.with_position(place * edge))?;
    }
    let right = Vec3::new(0.05, 1.0, 0.0) * (CUBES - 1) as f32 + Vec3::Y * 0.5;
    let (mut error, mut speed) = (0.0, 0f32);
    for step in 0..360 {
        world.step(1.0 / 60.0)?;
        if let Some(state) = world.body(top).filter(|_| step >= 300) {
            error = (state.position / edge).distance(right);
            speed = speed.max(state.linear_velocity.length() / edge);
        }
    }
    Ok([100.0 * error, 100.0 * speed])
}

fn main() -> Result<(), Error> {
    let far = [0.0, 1e5, 1e7, 1e9, 1e10, 1e11, 9e11].map(|distance| (distance, 1.0, 1.0));
    let sized = [1e-3, 3e-3, 1e-2, 1e-1, 1e1, 1e2, 1e3].map(|edge| (0.0, edge, 1.0));
    let heavy = [1e2, 1e3, 5e3, 1e4, 1e6, 1e8].map(|ratio| (0.0, 1.0, ratio));
    println!("| Distance, m | Edge, m | Mass ratio | Error, % of the edge | Speed, % a second |");
    println!("|---|---|---|---|---|");
    for (distance, edge, ratio) in far.into_iter().chain(sized).chain(heavy) {
        let [error, speed] = stack(distance, edge, ratio)?;
        println!("| {distance} | {edge} | {ratio} | {error:.2} | {speed:.2} |");
    }
    Ok(())
}
