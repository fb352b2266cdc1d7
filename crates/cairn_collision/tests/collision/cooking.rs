use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use cairn_collision::{Hull, MassProperties, Mesh, Placed, ShapeError};
use cairn_math::SimdLevel;
use cairn_math::glam::{Quat, Vec3};

use super::solids::*;
use super::*;

/// Checks that a hull is closed, and leaves no point more than `slack` outside.
#[track_caller]
fn assert_wraps(hull: &Hull, points: &[Vec3], slack: f64) {
    let sides = hull
        .triangles()
        .iter()
        .flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
    let edges: BTreeSet<_> = sides.collect();
    assert_eq!(edges.len(), 3 * hull.triangles().len());
    assert!(edges.iter().all(|&[a, b]| edges.contains(&[b, a])));
    assert_eq!(hull.triangles().len(), 2 * hull.vertices().len() - 4);
    let shape = Shape::Hull(hull.clone());
    for point in points {
        let found =
            at(&shape, Vec3::ZERO).project(SimdLevel::Baseline, point.as_dvec3(), slack, &|_| true);
        assert!(found.is_some(), "{point} is outside");
    }
}

#[track_caller]
fn assert_same_mass(a: MassProperties, b: MassProperties, tolerance: f32) {
    assert!((a.mass / b.mass - 1.0).abs() < tolerance, "{a:?} {b:?}");
    assert!(a.center.distance(b.center) < tolerance, "{a:?} {b:?}");
    assert!(
        a.inertia.abs_diff_eq(b.inertia, tolerance * a.mass),
        "{a:?} {b:?}"
    );
}

#[test]
fn points_with_no_volume_are_refused_with_the_cause() {
    let refusal = |points: &[Vec3]| Hull::new(points).unwrap_err();
    let cube = corners(Vec3::ONE);
    for count in 0..4 {
        assert!(matches!(refusal(&cube[..count]), ShapeError::Count { .. }));
    }
    assert!(matches!(
        refusal(&vec![Vec3::ONE; 1_000_001]),
        ShapeError::Count { .. }
    ));
    assert!(matches!(
        refusal(&corners(Vec3::splat(1e-23))),
        ShapeError::Size { .. }
    ));
    assert!(matches!(refusal(&[Vec3::ONE; 9]), ShapeError::Size { .. }));
    let line: Vec<_> = (0..9)
        .map(|k| Vec3::new(1.0, 2.0, 3.0) * k as f32)
        .collect();
    assert_eq!(refusal(&line), ShapeError::Flat);
    let mut rng = Rng::with_seed(1);
    let turn = Quat::from(random_rotation(&mut rng));
    let sheet: Vec<_> = (0..99)
        .map(|_| turn * random_point(&mut rng).with_y(0.0))
        .collect();
    assert_eq!(refusal(&sheet), ShapeError::Flat);
    for bad in [f32::NAN, f32::INFINITY, 2e6] {
        let error = refusal(&[cube.as_slice(), &[Vec3::X * bad]].concat());
        assert!(matches!(error, ShapeError::Point { index: 8, .. }));
    }
}

#[test]
fn repeated_collinear_and_coplanar_points_make_a_sound_hull() {
    let mut rng = Rng::with_seed(2);
    for round in 0..400 {
        let turn = if round % 2 == 0 {
            Quat::IDENTITY
        } else {
            random_rotation(&mut rng).into()
        };
        let stretch = Vec3::new(1.0, [1.0, 0.01][round / 2 % 2], 0.7);
        let lattice = |_| turn * ((random_point(&mut rng) * 2.4).round() * stretch);
        let points: Vec<_> = (0..20 + round).map(lattice).collect();
        assert_wraps(&Hull::new(&points).unwrap(), &points, 2e-5);
    }
}

#[test]
fn thousands_of_points_are_wrapped_quickly_and_closely() {
    let mut rng = Rng::with_seed(3);
    let ball: Vec<_> = (0..5000)
        .map(|_| random_point(&mut rng).normalize())
        .collect();
    let ring = |at: &Vec3| at.with_y(0.0).normalize() * 0.7 + *at * 0.3;
    for points in [ball.iter().map(ring).collect(), ball] {
        let timed = |_| {
            let start = Instant::now();
            Hull::new(&points).unwrap();
            start.elapsed()
        };
        assert!((0..3).map(timed).min().unwrap() < Duration::from_millis(100));
        let hull = Hull::new(&points).unwrap();
        assert_eq!(hull.vertices().len(), 256);
        assert_wraps(&hull, &points, 0.025);
    }
}

#[test]
fn hulls_and_compounds_weigh_what_their_solids_do() {
    let (size, mut rng) = (Vec3::new(0.6, 1.0, 1.7), Rng::with_seed(4));
    let (shift, turn) = (
        random_point(&mut rng) * 3.0,
        Quat::from(random_rotation(&mut rng)),
    );
    let points: Vec<_> = corners(size).iter().map(|&at| shift + turn * at).collect();
    let hull = Shape::hull(&points).unwrap().mass_properties(3.0);
    let half = |side: f32| {
        (
            Shape::cuboid(0.3, 1.0, 1.7),
            shift + turn * Vec3::X * side,
            turn,
        )
    };
    let halves = Shape::compound(&[half(-0.15), half(0.15)]).unwrap();
    assert_same_mass(hull, halves.mass_properties(3.0), 1e-5);
    assert!((hull.mass - 3.0 * size.element_product()).abs() < 1e-5);
    assert!(hull.center.distance(shift) < 1e-5);

    let rim = |y: f32| {
        (0..120).map(move |k| {
            Quat::from_rotation_y(k as f32 * 3f32.to_radians()) * Vec3::new(0.5, y, 0.0)
        })
    };
    let barrel: Vec<_> = rim(-0.6).chain(rim(0.6)).collect();
    let spike: Vec<_> = rim(-0.6).chain([Vec3::Y * 0.6]).collect();
    for (points, round) in [
        (barrel, Shape::cylinder(0.5, 1.2)),
        (spike, Shape::cone(0.5, 1.2)),
    ] {
        let hull = Shape::hull(&points).unwrap();
        assert_same_mass(hull.mass_properties(2.0), round.mass_properties(2.0), 1e-3);
    }
}

#[test]
fn a_mirrored_hull_keeps_a_positive_mass() {
    let hull = Hull::new(&[Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z]).unwrap();
    let scale = Vec3::new(-2.0, 3.0, 0.5);
    let mass = Shape::Hull(hull.scaled(scale).unwrap()).mass_properties(1.0);
    assert!((mass.mass - 0.5).abs() < 1e-6);
    assert!(mass.center.distance(scale / 4.0) < 1e-6);
    assert!(matches!(hull.scaled(Vec3::X), Err(ShapeError::Scale(_))));
}

#[test]
fn bad_meshes_and_compounds_are_refused_with_the_cause() {
    let vertices = [Vec3::ZERO, Vec3::X, Vec3::Z, Vec3::X * 2.0];
    let refusal = |triangles: &[[u32; 3]]| Mesh::new(&vertices, triangles).unwrap_err();
    assert!(matches!(refusal(&[]), ShapeError::Count { .. }));
    assert!(matches!(
        refusal(&[[0, 1, 2], [0, 4, 1]]),
        ShapeError::Index {
            triangle: 1,
            vertex: 4,
            ..
        }
    ));
    assert_eq!(refusal(&[[0, 0, 0], [0, 1, 3]]), ShapeError::NoArea);
    let mesh = Mesh::new(&vertices, &[[0, 0, 1], [0, 1, 2]]).unwrap();
    assert!(matches!(mesh.scaled(Vec3::NAN), Err(ShapeError::Scale(_))));

    let field = |heights: &[f32], columns| Mesh::height_field(heights, columns, Vec3::ONE);
    assert_eq!(field(&[0.0; 6], 3).unwrap().triangles().len(), 4);
    assert!(matches!(
        field(&[0.0; 7], 3),
        Err(ShapeError::Ragged { .. })
    ));
    assert!(matches!(field(&[0.0; 6], 0), Err(ShapeError::Count { .. })));
    assert!(matches!(
        field(&[f32::NAN; 4], 2),
        Err(ShapeError::Point { .. })
    ));

    let ball = Shape::sphere(1.0);
    for part in [
        (Shape::Mesh(mesh), Vec3::ZERO, Quat::IDENTITY),
        (ball.clone(), Vec3::NAN, Quat::IDENTITY),
        (ball, Vec3::ZERO, Quat::NAN),
    ] {
        assert!(matches!(
            Shape::compound(&[part]),
            Err(ShapeError::Part { index: 0, .. })
        ));
    }
}

#[test]
fn bounds_are_tight_and_envelopes_hold_their_shapes() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..500 {
        let (shape, pose) = (&random_solid(&mut rng), random_pose(&mut rng, 3.0));
        let (placed, bounds) = (Placed { shape, pose }, shape.bounds(&pose));
        for axis in Vec3::AXES {
            let [low, high] = [-axis, axis].map(|way| level(&placed, way.as_dvec3()) as f32);
            assert!(
                (high - axis.dot(bounds.max.into())).abs() < 1e-5,
                "{shape:?}"
            );
            assert!(
                (low + axis.dot(bounds.min.into())).abs() < 1e-5,
                "{shape:?}"
            );
        }
        let (way, envelope) = (random_point(&mut rng).normalize(), shape.envelope());
        let reach = way.abs().dot(envelope.half_size.into()) + envelope.radius;
        assert!(level(&at(shape, -shape.center()), way.as_dvec3()) as f32 <= reach + 1e-5);
    }
}

#[test]
fn a_stretched_solid_is_the_hull_of_its_stretched_points() {
    let mut rng = fastrand::Rng::with_seed(5);
    let rock = Vec::from_iter((0..30).map(|_| Vec3::new(rng.f32(), rng.f32(), rng.f32())));
    for round in 0..60 {
        let (radius, length) = (0.05 + rng.f32(), 0.02 + 3.0 * rng.f32());
        let shape = [
            Shape::sphere(radius),
            Shape::capsule(radius, length),
            Shape::cylinder(radius, length),
            Shape::cone(radius, length),
            Shape::hull(&rock).unwrap(),
        ][round % 5]
            .clone();
        let scale = Vec3::from(
            [0.3, 1.0, 2.5].map(|least| (least + 0.5 * rng.f32()).copysign(rng.f32() - 0.5)),
        );
        let stretched = shape.scaled(scale).unwrap();
        let Shape::Hull(hull) = &stretched else {
            panic!("round {round}: {stretched:?}");
        };
        assert_wraps(hull, hull.vertices(), 1e-5);
        let wrapped = Shape::hull(hull.vertices()).unwrap();
        assert_same_mass(
            stretched.mass_properties(1.0),
            wrapped.mass_properties(1.0),
            1e-3,
        );
        assert!(
            (stretched.thickness() / wrapped.thickness() - 1.0).abs() < 1e-3,
            "round {round}"
        );
        let volume = shape.mass_properties(1.0).mass * scale.element_product().abs();
        assert!(
            (0.95..1.001).contains(&(stretched.mass_properties(1.0).mass / volume)),
            "round {round}"
        );
    }
}
