use cairn_collision::contact::Manifold;
use cairn_collision::general::{Approach, ManifoldBuilder};
use cairn_collision::query::Sweep;
use cairn_collision::{Placed, Pose};
use cairn_math::SimdLevel;
use cairn_math::glam::{DVec3, Quat, Vec3};

use super::solids::*;
use super::*;

const SIMD: SimdLevel = SimdLevel::Baseline;

pub fn approach<'a>(first: Placed<'a>, second: Placed<'a>) -> Approach<'a> {
    Approach {
        turn: DVec3::ZERO,
        pivot: DVec3::ZERO,
        first,
        second,
        travel: DVec3::ZERO,
        margin: 0.02,
        swing: 0.0,
        first_share: 0.0,
        guess: DVec3::ZERO,
        were_touching: false,
    }
}

pub fn manifolds(approach: &Approach) -> Vec<Manifold<f32>> {
    let mut all = Vec::new();
    ManifoldBuilder::default().collide(approach, &[], SIMD, &|_| Some(0), |manifold, _| {
        all.push(manifold)
    });
    all
}

fn count(manifold: &Manifold<f32>) -> usize {
    manifold
        .points
        .iter()
        .filter(|point| point.is_present())
        .count()
}

/// A manifold's points, in no order.
fn places(manifold: &Manifold<f32>) -> Vec<DVec3> {
    let present = manifold.points.iter().filter(|point| point.is_present());
    present.map(|point| wide(point.position)).collect()
}

fn wide(vector: Vector) -> DVec3 {
    Vec3::from(vector).as_dvec3()
}

fn gap_along(pair: &Approach, direction: DVec3) -> f64 {
    -level(&pair.second, -direction) - level(&pair.first, direction)
}

#[test]
fn solids_brought_into_contact_touch_along_the_best_normal_and_on_both_surfaces() {
    let mut rng = Rng::with_seed(6);
    for round in 0..6000 {
        let (a, b) = (random_solid(&mut rng), random_solid(&mut rng));
        let away = random_point(&mut rng).normalize().as_dvec3();
        let mut pose = match round % 3 {
            0 => Pose::IDENTITY,
            _ => random_pose(&mut rng, 0.0),
        };
        pose.origin = away * 5.0;
        let mut pair = approach(at(&a, Vec3::ZERO), Placed { shape: &b, pose });
        let sweep = Sweep {
            direction: -away,
            limit: 10.0,
            clearance: 0.0,
        };
        let Some(hit) = pair.first.cast_shape(SIMD, &pair.second, sweep, &|_| true) else {
            continue;
        };
        let gap = [0.01, 0.0, -1e-5, -0.003][round % 4];
        pair.second.pose.origin += hit.normal * gap - away * hit.distance;
        pair.guess = [
            DVec3::ZERO,
            hit.normal,
            random_point(&mut rng).normalize().as_dvec3(),
        ][rng.usize(0..3)];
        pair.were_touching = pair.guess == hit.normal;
        let manifold = pair.manifold().unwrap();
        let (normal, context) = (
            wide(manifold.normal),
            format!("{round} {pair:?} {manifold:?}"),
        );
        // A curved piece may borrow the normal of a face that is nearly the best.
        let (slack, stray) = if is_curved(&a) || is_curved(&b) {
            (0.015, 0.004)
        } else {
            (1e-6, 2.5e-4)
        };
        assert!((normal.length() - 1.0).abs() < 1e-6, "{context}");
        assert!(
            (gap_along(&pair, hit.normal) - gap).abs() < 1e-5,
            "{context}"
        );
        assert!(gap_along(&pair, normal) > gap - slack, "{context}");
        let found = f64::from(manifold.gap);
        assert!(
            found > gap - 1.1e-3 && found < gap.max(0.0) + 1.1e-3,
            "{context}"
        );
        for point in manifold.points.iter().filter(|point| point.is_present()) {
            let half = normal * f64::from(0.5 * point.separation);
            for (placed, half) in [(pair.first, -half), (pair.second, half)] {
                let on_it = placed.project(SIMD, wide(point.position) + half, stray, &|_| true);
                assert!(on_it.is_some(), "{context}");
            }
        }
    }
}

#[test]
fn solids_inside_each_other_have_points_and_a_way_out() {
    let mut rng = Rng::with_seed(7);
    for round in 0..4000 {
        let (a, b) = (random_solid(&mut rng), random_solid(&mut rng));
        let pose = if round % 10 == 0 {
            Pose::IDENTITY
        } else {
            random_pose(&mut rng, 0.7)
        };
        let pair = approach(at(&a, Vec3::ZERO), Placed { shape: &b, pose });
        let manifold = pair.manifold().unwrap();
        let (gap, context) = (
            gap_along(&pair, wide(manifold.normal)),
            format!("{pair:?} {manifold:?}"),
        );
        assert!((manifold.normal.length() - 1.0).abs() < 1e-5, "{context}");
        assert!(gap > 0.019 || count(&manifold) > 0, "{context}");
        assert!((gap - f64::from(manifold.gap)).abs() < 0.015, "{context}");
        // The search is local, but must do as well as the axes of either solid.
        let axes = DVec3::AXES
            .into_iter()
            .flat_map(|axis| [axis, pose.axes * axis]);
        let ways = axes.flat_map(|axis| [axis, -axis]);
        let best = ways
            .map(|way| gap_along(&pair, way))
            .fold(f64::MIN, f64::max);
        assert!(gap > best.min(pair.margin) - 1e-6, "{best} {context}");
    }
}

#[test]
fn flat_faces_rest_on_four_points_and_lying_rounds_on_two() {
    let floor = Shape::cuboid(400.0, 2.0, 400.0);
    let lying = Quat::from_rotation_z(std::f32::consts::FRAC_PI_2);
    let block = Shape::hull(&corners(Vec3::ONE)).unwrap();
    for (shape, turn, points, radius) in [
        (block, Quat::from_rotation_y(0.3), 4, 0.5_f64.sqrt()),
        (Shape::cylinder(0.5, 1.0), Quat::IDENTITY, 4, 0.5),
        (Shape::cone(0.5, 1.0), Quat::IDENTITY, 4, 0.5),
        (Shape::cylinder(0.5, 2.0), lying, 2, 1.0),
        (Shape::capsule(0.5, 2.0), lying, 2, 1.0),
    ] {
        let pose = Pose::new(Vec3::new(150.0, 0.499, -70.0), turn);
        let pair = approach(
            at(&floor, Vec3::NEG_Y),
            Placed {
                shape: &shape,
                pose,
            },
        );
        let manifold = pair.manifold().unwrap();
        assert!((manifold.normal - Vector::Y).length() < 1e-6, "{shape:?}");
        assert_eq!(count(&manifold), points, "{shape:?}");
        // They lie on the rim, midway through the overlap, and balance about the centre.
        let (center, places) = (pose.origin.with_y(-0.0005), places(&manifold));
        for place in &places {
            assert!(
                (place.distance(center) - radius).abs() < 5e-5,
                "{shape:?} {manifold:?}"
            );
        }
        let mean = places.iter().sum::<DVec3>() / points as f64;
        assert!(mean.distance(center) < 5e-5, "{shape:?} {manifold:?}");
        for point in manifold.points.iter().filter(|point| point.is_present()) {
            assert!(
                (point.separation + 0.001).abs() < 1e-6,
                "{shape:?} {manifold:?}"
            );
        }
    }
}

#[test]
fn a_flat_mesh_only_pushes_straight_up() {
    let ground = Shape::height_field(&[0.0; 400], 20, Vec3::splat(0.4)).unwrap();
    let mut rng = Rng::with_seed(8);
    for round in 0..5000 {
        let shape = &random_solid(&mut rng);
        let mut pose = random_pose(&mut rng, 2.0);
        if round % 2 == 0 {
            pose = Pose::at((pose.origin * 5.0).round() / 5.0);
        }
        let gap = [0.004, 0.0, -1e-4, -0.02][rng.usize(0..4)];
        pose.origin.y += level(&Placed { shape, pose }, DVec3::NEG_Y) + gap;
        let mut pair = approach(at(&ground, Vec3::ZERO), Placed { shape, pose });
        pair.travel = random_point(&mut rng).as_dvec3() * [0.0, 0.3][rng.usize(0..2)];
        let all = manifolds(&pair);
        assert_eq!(all.len(), 1, "{pair:?} {all:?}");
        assert!(
            (all[0].normal - Vector::Y).length() < 1e-5,
            "{pair:?} {all:?}"
        );
        // A tilted rim touches at the ends of an arc, which are this much above its lowest point.
        let core = match shape {
            Shape::Rounded(rounded) => rounded.core(),
            bare => bare,
        };
        let rise = match *core {
            Shape::Cylinder { radius, .. } | Shape::Cone { radius, .. } => 2e-4 * f64::from(radius),
            _ => 0.0,
        };
        assert!(
            (-1e-6..rise + 1e-6).contains(&(f64::from(all[0].gap) - gap)),
            "{pair:?} {all:?}"
        );
    }
}

#[test]
fn a_box_in_a_trough_has_a_manifold_for_each_wall() {
    let trough = Shape::height_field(&[1.0, 0.0, 1.0, 1.0, 0.0, 1.0], 3, Vec3::splat(4.0)).unwrap();
    let cube = Shape::cuboid(1.0, 1.0, 1.0);
    let all = manifolds(&approach(at(&trough, Vec3::ZERO), at(&cube, Vec3::Y)));
    assert_eq!(all.iter().map(count).collect::<Vec<_>>(), [2, 2]);
    assert!((all[0].normal + all[1].normal - Vector::Y * 2f32.sqrt()).length() < 1e-6);
    // Each wall holds the two ends of the box's edge that is on its side.
    for manifold in &all {
        let side = -0.5 * f64::from(manifold.normal.x.signum());
        for z in [-0.5, 0.5] {
            let is_there = |place: &DVec3| place.distance(DVec3::new(side, 0.5, z)) < 1e-5;
            assert!(places(manifold).iter().any(is_there), "{all:?}");
        }
    }
}
