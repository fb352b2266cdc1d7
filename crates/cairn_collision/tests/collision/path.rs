use cairn_collision::path::Path;
use cairn_collision::{Placed, Pose};
use cairn_math::SimdLevel;
use cairn_math::glam::{DMat3, DQuat, DVec3, Vec3};

use super::general::{approach, manifolds};
use super::solids::*;
use super::*;

const DEPTH: f64 = 0.004;

fn path(start: Placed, shift: DVec3, turn: DVec3) -> Path {
    Path {
        start,
        pivot: start.pose.point(start.shape.center().as_dvec3()),
        shift,
        turn,
        swing_radius: start.shape.swing_radius().into(),
    }
}

fn placed_at<'a>(path: &Path<'a>, share: f64) -> Placed<'a> {
    let axes = DMat3::from_quat(DQuat::from_scaled_axis(path.turn * share));
    let origin = path.pivot + path.shift * share - axes * path.pivot;
    Placed {
        shape: path.start.shape,
        pose: Pose { origin, axes }.then(&path.start.pose),
    }
}

/// No more than 0.02.
fn gap_at([first, second]: [&Path; 2], share: f64) -> f64 {
    let pair = approach(placed_at(first, share), placed_at(second, share));
    let gaps = manifolds(&pair).into_iter().map(|manifold| manifold.gap);
    gaps.fold(0.02, f32::min).into()
}

/// The widest gap between two solids along any direction, by random search.
fn searched_gap_at(paths: [&Path; 2], share: f64, rng: &mut Rng) -> f64 {
    let [a, b] = paths.map(|path| placed_at(path, share));
    let mut best = (f64::MIN, DVec3::X);
    for round in 0..20_000 {
        let spread = 4.0 * 0.9995f64.powi((round - 3000).max(0));
        let direction = (best.1 + random_point(rng).as_dvec3() * spread).normalize();
        let gap = -level(&b, -direction) - level(&a, direction);
        if gap > best.0 {
            best = (gap, direction);
        }
    }
    best.0
}

#[test]
fn a_path_stops_where_the_shapes_first_meet_and_only_if_they_do() {
    let mut rng = Rng::with_seed(11);
    let ground = Shape::height_field(&[0.0; 81], 9, Vec3::splat(1.5)).unwrap();
    let (mut stops, mut misses) = (0, 0);
    for round in 0..3000 {
        let (a, b) = (random_solid(&mut rng), random_solid(&mut rng));
        let mut pose = random_pose(&mut rng, 0.0);
        let mut vector = |size: f64| random_point(&mut rng).as_dvec3() * size;
        let spin = [0.1, 0.5, 4.0][round % 3];
        let first = match round % 4 {
            0 => path(at(&ground, Vec3::ZERO), DVec3::ZERO, DVec3::ZERO),
            _ => path(at(&a, Vec3::ZERO), vector(0.3), vector(spin)),
        };
        pose.origin = DVec3::Y * 1.2 + vector(0.6);
        let second = path(Placed { shape: &b, pose }, vector(0.8), vector(spin));
        if gap_at([&first, &second], 0.0) <= 0.0 {
            continue;
        }
        let guess = [DVec3::ZERO, DVec3::Y][usize::from(round % 4 > 1)];
        let stop = first.stop(
            &second,
            guess,
            [DEPTH, f64::INFINITY],
            SimdLevel::Baseline,
            &|_| true,
        );
        let end = stop.map_or(1.0, |stop| stop.share);
        for sample in 0..=40 {
            let (paths, share) = ([&first, &second], end * f64::from(sample) / 40.0);
            // In an overlap of curved shapes, a manifold's normal is only a local best.
            let is_clear = gap_at(paths, share) > -1.1 * DEPTH
                || round % 4 != 0 && searched_gap_at(paths, share, &mut rng) > -1.1 * DEPTH;
            assert!(is_clear, "round {round}: at {share} before {stop:?}");
        }
        if stop.is_some_and(|stop| stop.is_sure) {
            let gap = gap_at([&first, &second], end);
            // A manifold may leave out a point that is a little deeper than the rest.
            let is_deep = gap < -0.7 * DEPTH
                || round % 4 != 0
                    && searched_gap_at([&first, &second], end, &mut rng) < -0.7 * DEPTH;
            assert!(is_deep, "round {round}: {gap} at {stop:?}");
            stops += 1;
        }
        misses += usize::from(stop.is_none());
    }
    assert!(stops > 200 && misses > 200, "{stops} and {misses}");
}
