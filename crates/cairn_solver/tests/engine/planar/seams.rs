//! Level ground of many pieces is as smooth as one.

use super::{at, random_figure, under};
use crate::support::*;

/// Worlds whose ground has its top at y = 0, from x = -5 on, in pieces of this length.
fn grounds(cell: f32) -> [World; 3] {
    let places = Vec::from_iter((0..(60.0 / cell) as usize).map(|k| k as f32 * cell - 5.0));
    let tile = Shape::rectangle(cell, cell);
    let tiles = Vec::from_iter(
        places
            .iter()
            .map(|&x| (tile.clone(), at(x, -0.5 * cell), Quat::IDENTITY)),
    );
    let line = Polyline::through(&Vec::from_iter(places.iter().map(|&x| Vec2::X * x))).unwrap();
    let mut worlds = [(); 3].map(|()| under(Vec3::NEG_Y * G));
    add_static(&mut worlds[0], Shape::Polyline(line), Vec3::ZERO);
    add_static(&mut worlds[1], Shape::compound(&tiles).unwrap(), Vec3::ZERO);
    for (tile, place, _) in tiles {
        add_static(&mut worlds[2], tile, place);
    }
    worlds
}

#[test]
fn a_frictionless_body_slides_over_seams_at_a_steady_speed() {
    for seed in seeds(60) {
        let mut rng = Rng::with_seed(seed);
        let (size, speed) = (spread(&mut rng, 0.2, 2.0), spread(&mut rng, 0.5, 20.0));
        let corners = [[-0.5, -0.5], [0.5, -0.5], [0.0, 0.5]].map(|at| Vec2::from(at) * size);
        let shape = match seed % 5 {
            0 => Shape::circle(0.5 * size),
            1 => Shape::round_rectangle(size, 0.0, 0.5 * size),
            2 => Shape::polygon(&corners).unwrap(),
            _ => Shape::rectangle(size * (1.0 + rng.f32()), size),
        };
        for (kind, mut world) in grounds(spread(&mut rng, 0.25, 2.0)).into_iter().enumerate() {
            let collider = Collider::new(shape.clone()).with_friction(0.0);
            let body = add_moving(&mut world, collider, at(0.0, 0.5 * size), Vec3::X * speed);
            let jolt = worst(&mut world, 2.0, 60.0, |world| {
                velocity(world, body).distance(Vec3::X * speed)
            });
            assert!(jolt < 0.02, "seed {seed}, ground {kind}: {jolt} m/s");
        }
    }
}

#[test]
fn what_is_dropped_on_seams_stays_above_them() {
    for seed in seeds(40) {
        let mut rng = Rng::with_seed(seed);
        for mut world in grounds(spread(&mut rng, 0.1, 2.0)) {
            let def = dynamic(
                Collider::new(random_figure(&mut rng)),
                at(20.0 + rng.f32(), 3.0),
            );
            let body = world
                .add_body(&def.with_rotation(turn_about_z(7.0 * rng.f32())))
                .unwrap();
            assert!(energy_regained(&mut world, 3.0, 60.0) < 0.02, "seed {seed}");
            let gaps = world.contacts_of(body).map(|point| point.separation);
            assert_near(gaps.fold(1.0, f32::min), 0.0, 0.005);
        }
    }
}
