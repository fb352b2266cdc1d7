use cairn_collision::contact::{Form, Manifold, PairKind, Pairing, Point, cuboid_separation};

use super::*;

fn pair(a: &Shape, b: &Shape, position: Vector, rotation: Quaternion) -> (PairKind, Pairing<f32>) {
    let mut shapes = [a, b].map(|shape| (Form::of(shape), shape.envelope()));
    shapes.sort_by_key(|&(form, _)| form);
    let pairing = Pairing {
        first: shapes[0].1,
        second: shapes[1].1,
        position,
        rotation,
        travel: Vector::ZERO,
        margin: 0.02,
    };
    (PairKind::of(shapes[0].0, shapes[1].0).unwrap(), pairing)
}

fn points(manifold: &Manifold<f32>) -> Vec<Point<f32>> {
    let all = manifold.points.into_iter();
    all.filter(|point| point.is_present()).collect()
}

fn gap_along(pairing: &Pairing<f32>, direction: Vector) -> f32 {
    let support = |shape: Primitive, way: Vector| way.abs().dot(shape.half_size) + shape.radius;
    pairing.position.dot(direction)
        - support(pairing.first, direction)
        - support(pairing.second, pairing.rotation.unrotate(direction))
}

/// The widest gap along any direction, by a search that knows nothing of faces and edges.
fn true_gap(pairing: &Pairing<f32>, rng: &mut Rng) -> (f32, Vector) {
    let mut best = (f32::MIN, Vector::X);
    for round in 0..4000 {
        let spread = 4.0 * 0.996f32.powi((round - 2000).max(0));
        let direction = (best.1 + random_vector(rng) * spread).normalize_or(Vector::X);
        let gap = gap_along(pairing, direction);
        if gap > best.0 {
            best = (gap, direction);
        }
    }
    best
}

#[test]
fn shapes_brought_into_contact_touch_where_and_as_deep_as_they_should() {
    let mut rng = Rng::with_seed(4);
    for round in 0..3000 {
        let (a, b) = (random_shape(&mut rng), random_shape(&mut rng));
        let position = random_vector(&mut rng).normalize_or(Vector::X) * 3.0;
        let rotation = match round % 3 {
            0 => Quaternion::from_rotation_vector(random_vector(&mut rng) * 0.02),
            _ => random_rotation(&mut rng),
        };
        let (kind, mut pairing) = pair(&a, &b, position, rotation);
        // Advance along the line between the centres until they overlap by about a centimetre.
        for _ in 0..12 {
            let (gap, direction) = true_gap(&pairing, &mut rng);
            if gap < -0.005 {
                break;
            }
            let inward = position.normalize_or(Vector::X);
            pairing.position -= inward * ((gap + 0.01) / direction.dot(inward));
        }
        let (gap, _) = true_gap(&pairing, &mut rng);
        let manifold = kind.collide(&pairing);
        let context = format!("{gap} {pairing:?} {manifold:?}");
        assert!((manifold.normal.length() - 1.0).abs() < 1e-5, "{context}");
        assert!(manifold.gap > gap - 2e-3, "{context}");
        let deepest = manifold.points.map(|point| point.separation);
        let deepest = deepest.into_iter().fold(f32::MAX, f32::min);
        assert!((deepest - manifold.gap).abs() < 0.01, "{context}");
        for point in points(&manifold) {
            let half = manifold.normal * (0.5 * point.separation);
            let on_second = rotation.unrotate(point.position + half - pairing.position);
            let off_first = signed_distance(pairing.first, point.position - half);
            assert!(off_first.abs() < 0.006, "{context}");
            let off_second = signed_distance(pairing.second, on_second);
            // A lesser point of a capsule is on a ball about its axis, which may lie inside it.
            let may_be_inside = pairing.second.radius > 0.0 && point.separation > deepest;
            assert!(
                off_second < 0.006 && (may_be_inside || off_second > -0.006),
                "{context}"
            );
        }
    }
}

#[test]
fn the_gap_never_overstates_the_distance_and_overlaps_have_points() {
    let mut rng = Rng::with_seed(5);
    for round in 0..50_000 {
        let (a, b) = (random_shape(&mut rng), random_shape(&mut rng));
        let (position, rotation) = match round % 100 {
            0 => (Vector::ZERO, Quaternion::IDENTITY),
            1 => (Vector::ZERO, random_rotation(&mut rng)),
            _ => (random_vector(&mut rng) * 1.2, random_rotation(&mut rng)),
        };
        let (kind, pairing) = pair(&a, &b, position, rotation);
        let manifold = kind.collide(&pairing);
        let context = || format!("{pairing:?} {manifold:?}");
        assert!(
            (manifold.normal.length() - 1.0).abs() < 1e-5,
            "{}",
            context()
        );
        assert!(
            manifold.gap >= 0.0 || !points(&manifold).is_empty(),
            "{}",
            context()
        );
        for _ in 0..20 {
            let probe = random_vector(&mut rng);
            let to_first = signed_distance(pairing.first, probe).max(0.0);
            let to_second = signed_distance(pairing.second, rotation.unrotate(probe - position));
            assert!(
                manifold.gap <= to_first + to_second.max(0.0) + 1e-4,
                "{}",
                context()
            );
        }
    }
}

#[test]
fn cuboids_are_as_far_apart_along_their_separating_normal_as_it_says() {
    let (mut rng, mut apart) = (Rng::with_seed(7), 0);
    for _ in 0..50_000 {
        let [a, b] = [(); 2].map(|_| random_vector(&mut rng) * 0.7 + Vector::uniform(0.9));
        let (a, b) = (Shape::cuboid(a.x, a.y, a.z), Shape::cuboid(b.x, b.y, b.z));
        let (_, pairing) = pair(
            &a,
            &b,
            random_vector(&mut rng) * 1.5,
            random_rotation(&mut rng),
        );
        let (normal, gap) = cuboid_separation(&pairing);
        assert!(
            (gap_along(&pairing, normal) - gap).abs() < 1e-4,
            "{pairing:?}"
        );
        apart += usize::from(gap > 0.0);
    }
    assert!((10_000..40_000).contains(&apart), "{apart}");
}

#[test]
fn flush_cubes_touch_at_four_corners() {
    let cube = Shape::cuboid(1.0, 1.0, 1.0);
    for twist in [0.0, 1e-7, 1e-4, 0.3, std::f32::consts::FRAC_PI_4] {
        let rotation = Quaternion::from_rotation_vector(Vector::Y * twist);
        let (kind, pairing) = pair(&cube, &cube, Vector::Y, rotation);
        let manifold = kind.collide(&pairing);
        assert_eq!(manifold.normal, Vector::Y);
        assert_eq!(points(&manifold).len(), 4);
        for point in manifold.points {
            assert!(point.separation.abs() < 1e-6);
            assert!(point.position.x.hypot(point.position.z) > 0.54);
        }
    }
}

#[test]
fn a_lying_capsule_is_held_at_both_ends_of_its_support() {
    let lying = Quaternion::from_rotation_vector(Vector::Z * std::f32::consts::FRAC_PI_2);
    let rod = Shape::capsule(0.1, 3.0);
    let on_face = pair(&Shape::cuboid(1.0, 1.0, 1.0), &rod, Vector::Y * 0.6, lying);
    let beside = pair(&rod, &rod, Vector::new(0.2, 2.0, 0.0), Quaternion::IDENTITY);
    for (kind, pairing) in [on_face, beside] {
        let points = points(&kind.collide(&pairing));
        assert_eq!(points.len(), 2);
        assert!(((points[0].position - points[1].position).length() - 1.0).abs() < 1e-4);
    }
}
