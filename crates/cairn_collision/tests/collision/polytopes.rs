//! Hulls in lanes, against the general path.

use cairn_collision::contact::{Hints, Manifold, Pairing, Point, Polytope, Polytopes};
use cairn_collision::query::Sweep;
use cairn_collision::{Placed, Pose};
use cairn_math::glam::{Quat, Vec3};
use cairn_math::{LANES, Lanes, Mask, Real, Simd, SimdLevel, dispatch, each_part};

use super::general::approach;
use super::solids::*;
use super::*;

/// None if it is unsure.
#[inline(always)]
fn collide<S: Simd>(simd: S, shapes: [&Shape; 2], pose: &Pose) -> Option<Manifold<f32>> {
    let part = each_part(simd, 1).next()?;
    let (zero, lanes) = (
        part.splat(0.0),
        [shapes.map(|shape| Polytope::new(shape, Vector::ZERO)); LANES],
    );
    let point = Primitive::from_array([zero; 4]);
    let pairing = Pairing {
        first: point,
        second: point,
        position: Vector::from(pose.origin.as_vec3()).broadcast(zero),
        rotation: Quaternion::from(Quat::from_mat3(&pose.axes.as_mat3())).broadcast(zero),
        travel: Vector::uniform(zero),
        margin: zero + 0.02,
    };
    let hints = Hints {
        guess: Vector::uniform(zero),
        were_touching: zero.above(0.0),
        thicknesses: [zero + shapes[0].thickness(), zero + shapes[1].thickness()],
        swing: zero,
        first_share: zero,
    };
    let mut polytopes = Polytopes::default();
    polytopes.load(part, &lanes);
    let (manifold, is_unsure) = polytopes.collide(simd, part, &lanes, &pairing, &hints);
    let first = |value| {
        let mut lanes = Lanes::default();
        lanes.store(part, value);
        lanes.0[0]
    };
    let vector = |own: Vector<_>| Vector::new(first(own.x), first(own.y), first(own.z));
    (!is_unsure.any()).then(|| Manifold {
        normal: vector(manifold.normal),
        points: manifold.points.map(|point| Point {
            position: vector(point.position),
            separation: first(point.separation),
        }),
        gap: first(manifold.gap),
    })
}

#[test]
fn polytopes_have_the_general_paths_gap_and_points_on_both_surfaces() {
    let (mut rng, mut tried, mut sure) = (Rng::with_seed(12), 0, 0);
    for round in 0..8000 {
        let [a, b] = [(); 2].map(|_| random_solid(&mut rng));
        if is_curved(&a) || is_curved(&b) || !a.is_faceted() && !b.is_faceted() {
            continue;
        }
        let away = random_point(&mut rng).normalize().as_dvec3();
        let mut pose = if round % 5 == 0 {
            Pose::IDENTITY
        } else {
            random_pose(&mut rng, 0.0)
        };
        pose.origin = away * 5.0;
        let mut pair = approach(at(&a, Vec3::ZERO), Placed { shape: &b, pose });
        let sweep = Sweep {
            direction: -away,
            limit: 10.0,
            clearance: 0.0,
        };
        let Some(hit) = pair
            .first
            .cast_shape(SimdLevel::Baseline, &pair.second, sweep, &|_| true)
        else {
            continue;
        };
        let gap = [0.015, 0.002, 0.0002][round % 3];
        pair.second.pose.origin += hit.normal * gap - away * hit.distance;
        tried += 1;
        let Some(manifold) =
            dispatch!(SimdLevel::detect(), simd => collide(simd, [&a, &b], &pair.second.pose))
        else {
            continue;
        };
        sure += 1;
        assert!(
            (manifold.gap - pair.manifold().unwrap().gap).abs() < 0.0011,
            "round {round}"
        );
        let normal = Vec3::from(manifold.normal).as_dvec3();
        let along = -level(&pair.second, -normal) - level(&pair.first, normal);
        assert!((along - gap).abs() < 2e-4, "round {round}: {along}");
        // A tilted capsule's far end is measured along the normal, where its skin is not nearest.
        let are_flat = a.is_faceted() && b.is_faceted();
        let counts = |point: &&Point<f32>| {
            point.is_present() && (are_flat || point.separation == manifold.gap)
        };
        for point in manifold.points.iter().filter(counts) {
            for (placed, sign) in [(&pair.first, -0.5), (&pair.second, 0.5)] {
                let on_surface =
                    Vec3::from(point.position + manifold.normal * (sign * point.separation));
                let probe = Shape::sphere(1e-3);
                let gap = approach(*placed, at(&probe, on_surface))
                    .manifold()
                    .unwrap()
                    .gap
                    + 1e-3;
                assert!(
                    gap.abs() < 2e-3,
                    "round {round}: {gap} m off, for {a:?} and {b:?}"
                );
            }
        }
    }
    assert!(tried > 2000 && sure * 100 > tried * 98, "{sure} of {tried}");
}
