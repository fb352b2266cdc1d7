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

#[test]
fn a_needle_with_its_tip_through_a_fold_is_pushed_back() {
    for seed in seeds(20) {
        let mut rng = Rng::with_seed(seed);
        let (mut world, rise) = (under(Vec3::NEG_Y * G), spread(&mut rng, 0.01, 0.1));
        let corners = [[-3.0, 3.0 * rise], [0.0, 0.0], [3.0, 0.0]].map(Vec2::from);
        add_static(
            &mut world,
            Shape::Polyline(Polyline::through(&corners).unwrap()),
            Vec3::ZERO,
        );
        // It crosses the level segment, and its tip lies under the other, which it does not touch.
        let (turn, crossing) = (
            turn_about_z(spread(&mut rng, 0.1, 0.2)),
            0.05 + 0.05 * rng.f32(),
        );
        let needle = Collider::new(Shape::ellipse(0.3, 0.004).unwrap());
        let def = dynamic(needle, at(crossing, 0.0) + turn * at(0.1, 0.0));
        let body = world.add_body(&def.with_rotation(turn)).unwrap();
        run(&mut world, 120);
        let end = state(&world, body);
        for tip in [-0.3, 0.3].map(|x| end.position + end.rotation * at(x, 0.0)) {
            assert!(
                tip.y > (-rise * tip.x).max(0.0) - 0.002,
                "seed {seed}: {tip}"
            );
        }
    }
}
