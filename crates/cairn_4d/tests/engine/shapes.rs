//! Mass, rays and cross-sections of every shape, against its defining inequalities.

use cairn_4d::{BodyDef, BodyKind, Collider, Error, Mat4, Outline, Ray, Rotor, Shape, Vec4, World};
use fastrand::Rng;

use crate::solids::{self, excess, reach};
use crate::support::*;

#[test]
fn mass_properties_match_sampling() {
    const SAMPLES: u32 = 600_000;
    let mut rng = Rng::with_seed(2);
    for shape in solids::all() {
        let [low, high] = [-1.0, 1.0]
            .map(|side| Vec4::from(Vec4::AXES.map(|axis| side * reach(&shape, axis * side))));
        let properties = shape.mass_properties(3.0);
        let (mut count, mut sum, mut squares) = (0, Vec4::ZERO.as_dvec4(), Mat4::ZERO.as_dmat4());
        for _ in 0..SAMPLES {
            let point = low + (high - low) * (random_vector(&mut rng) + 1.0) / 2.0;
            if excess(&shape, point) < 0.0 {
                let r = point - properties.center;
                count += 1;
                sum += r.as_dvec4();
                squares += Mat4::from_cols(r * r.x, r * r.y, r * r.z, r * r.w).as_dmat4();
            }
        }
        let mass = 3.0 * (high - low).element_product() * count as f32 / SAMPLES as f32;
        assert_within(properties.mass, mass, 0.015);
        assert!((sum / f64::from(count)).length() < 0.008, "{shape:?}");
        let (sampled, given) = (
            (squares / f64::from(count)).as_mat4(),
            properties.second_moment / properties.mass,
        );
        for (i, j) in (0..16).map(|index| (index / 4, index % 4)) {
            let scale = (given.col(i)[i] * given.col(j)[j]).sqrt();
            assert!(
                (sampled.col(i)[j] - given.col(i)[j]).abs() < 0.02 * scale,
                "{shape:?} at {i}, {j}"
            );
        }
    }
}

#[test]
fn a_plane_has_the_inertia_of_its_two_axes() {
    let inertia = Shape::tesseract(Vec4::new(1.0, 2.0, 3.0, 4.0))
        .mass_properties(0.5)
        .inertia();
    for (plane, wanted) in [5.0, 10.0, 17.0, 13.0, 20.0, 25.0].into_iter().enumerate() {
        assert_within(inertia[plane][plane], wanted, 1e-6);
        assert_within(
            inertia[plane].iter().map(|value| value.abs()).sum(),
            wanted,
            1e-6,
        );
    }
}

#[test]
fn a_hull_ignores_inner_points_and_refuses_flat_ones() {
    let mut rng = Rng::with_seed(3);
    let (size, rotor) = (Vec4::new(1.0, 2.0, 3.0, 4.0), random_rotor(&mut rng));
    // A 3×3×3×3 grid has points inside the box, and on each of its cells, faces and edges.
    let grid = (0..81)
        .map(|index| Vec4::from([1, 3, 9, 27].map(|step| (index / step % 3) as f32 / 2.0)) * size);
    for rotor in [Rotor::IDENTITY, rotor] {
        let hull =
            Shape::polytope(&grid.clone().map(|point| rotor * point).collect::<Vec<_>>()).unwrap();
        assert_within(hull.mass_properties(1.0).mass, 24.0, 1e-5);
        assert!(
            hull.mass_properties(1.0)
                .center
                .abs_diff_eq(rotor * (size / 2.0), 1e-5)
        );
    }
    let flat: Vec<Vec4> = grid.map(|point| rotor * point.with_w(0.0)).collect();
    assert_eq!(Shape::polytope(&flat), Err(Error::FlatPolytope));
    assert_eq!(
        Outline::new(&solids::twenty_four_cell(1.0))
            .unwrap()
            .edges()
            .len(),
        96
    );
    assert_eq!(
        Outline::new(&Shape::tesseract(size)).unwrap().edges().len(),
        32
    );
}

#[test]
fn a_ray_stops_where_a_shape_begins() {
    let mut rng = Rng::with_seed(4);
    for shape in solids::all() {
        let (mut world, position, rotation) = (
            World::new(),
            random_vector(&mut rng),
            random_rotor(&mut rng),
        );
        let def = BodyDef::new(BodyKind::Static).with_collider(Collider::new(shape.clone()));
        let body = world
            .add_body(&def.with_position(position).with_rotation(rotation))
            .unwrap();
        let depth = |point: Vec4| excess(&shape, rotation.inverse() * (point - position));
        let mut hits = 0;
        for _ in 0..200 {
            let origin = position + random_vector(&mut rng).normalize() * 3.0;
            let direction = (position + random_vector(&mut rng) * 0.7 - origin).normalize();
            let hit = world.cast_ray(Ray::new(origin, direction * 7.0, f32::INFINITY), |_| true);
            let end = hit.map_or(6.0, |hit| hit.distance);
            assert!(
                (0..200)
                    .all(|step| depth(origin + direction * (end * step as f32 / 200.0)) > -1e-4),
                "{shape:?}"
            );
            let Some(hit) = hit else { continue };
            hits += 1;
            assert!(
                hit.body == body && depth(hit.point).abs() < 1e-4,
                "{shape:?}"
            );
            assert!(
                depth(hit.point + hit.normal * 0.01) > 0.002 && hit.normal.dot(direction) < 0.01,
                "{shape:?}"
            );
            assert_eq!(
                world.cast_ray(Ray::new(origin, direction, end - 0.01), |_| true),
                None
            );
            assert_eq!(
                world.cast_ray(Ray::new(origin, direction, 9.0), |other| other != body),
                None
            );
        }
        assert!(hits > 15, "{shape:?}");
    }
}

#[test]
fn a_section_encloses_the_slice_of_its_shape() {
    const SAMPLES: u32 = 200_000;
    let mut rng = Rng::with_seed(5);
    for shape in solids::all() {
        let rotation = random_rotor(&mut rng);
        let position = Vec4::W * 0.1 - rotation * shape.mass_properties(1.0).center;
        let mut volume = 0.0;
        Outline::new(&shape)
            .unwrap()
            .cut(position, rotation, &mut |[a, b, c]| {
                volume += a.position.dot(b.position.cross(c.position)) / 6.0;
                assert!((position + rotation * a.local).abs_diff_eq(a.position.extend(0.0), 1e-4));
                assert!(excess(&shape, a.local).abs() < 0.04, "{shape:?}");
            });
        let samples = (0..SAMPLES).map(|_| (random_vector(&mut rng) * 1.5).with_w(0.0));
        let inside =
            samples.filter(|&point| excess(&shape, rotation.inverse() * (point - position)) < 0.0);
        let sampled = 27.0 * inside.count() as f32 / SAMPLES as f32;
        assert!(
            (volume / sampled - 0.96).abs() < 0.09,
            "{shape:?}: {volume} for {sampled}"
        );
    }
}
