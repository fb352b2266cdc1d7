//! Cairn's queries and mass properties against Parry's, on random shapes.

use cairn_solver::{BodyDef, BodyKind, Collider, Quat, QueryFilter, Ray, Shape, Vec3, World};
use fastrand::Rng;
use parry3d::mass_properties::MassProperties;
use parry3d::math::{Pose, Rotation, Vector};
use parry3d::query::{self, ShapeCastOptions};
use parry3d::shape::SharedShape;
use parry3d::transformation::convex_hull;

const ROUNDS: usize = 3000;

/// In m. Parry works in `f32`, and stops early on curved shapes.
const TOLERANCE: f32 = 3e-3;

/// One shape in both libraries.
struct Twin {
    ours: Shape,
    theirs: SharedShape,
    position: Vec3,
    rotation: Quat,
}

fn theirs(vector: Vec3) -> Vector {
    Vector::from_array(vector.to_array())
}

fn ours(vector: Vector) -> Vec3 {
    Vec3::from_array(vector.to_array())
}

fn random_vector(rng: &mut Rng) -> Vec3 {
    Vec3::new(rng.f32(), rng.f32(), rng.f32()) * 2.0 - 1.0
}

impl Twin {
    const PRIMITIVE: u8 = 5;
    const SOLID: u8 = 7;
    const ANY: u8 = 8;

    /// One of the first `kinds` kinds, within `spread` of the origin.
    fn random(rng: &mut Rng, kinds: u8, spread: f32) -> Self {
        let (a, b, c) = (0.2 + rng.f32(), 0.2 + rng.f32(), 0.2 + rng.f32());
        let points: Vec<_> = (0..18).map(|_| random_vector(rng)).collect();
        let their_points: Vec<_> = points.iter().copied().map(theirs).collect();
        let (ours, theirs) = match rng.u8(0..kinds) {
            0 => (Shape::sphere(a), SharedShape::ball(a)),
            1 => (
                Shape::cuboid(2.0 * a, 2.0 * b, 2.0 * c),
                SharedShape::cuboid(a, b, c),
            ),
            2 => (Shape::capsule(a, 2.0 * b), SharedShape::capsule_y(b, a)),
            3 => (Shape::cylinder(a, 2.0 * b), SharedShape::cylinder(b, a)),
            4 => (Shape::cone(a, 2.0 * b), SharedShape::cone(b, a)),
            5 => (
                Shape::hull(&points).unwrap(),
                SharedShape::convex_hull(&their_points).unwrap(),
            ),
            6 => {
                let parts = [(); 3].map(|()| Self::random(rng, Self::PRIMITIVE, 1.0));
                let placed = parts
                    .each_ref()
                    .map(|part| (part.ours.clone(), part.position, part.rotation));
                let posed = parts.map(|part| (part.pose(), part.theirs));
                (
                    Shape::compound(&placed).unwrap(),
                    SharedShape::compound(posed.into()),
                )
            }
            _ => {
                let triangles: Vec<_> = (0..16).map(|k| [k, k + 1, k + 2]).collect();
                let mesh = Shape::mesh(&points, &triangles).unwrap();
                (mesh, SharedShape::trimesh(their_points, triangles).unwrap())
            }
        };
        let position = random_vector(rng) * spread;
        let rotation = Quat::from_scaled_axis(random_vector(rng) * 4.0);
        Self {
            ours,
            theirs,
            position,
            rotation,
        }
    }

    fn pose(&self) -> Pose {
        Pose::from_parts(
            theirs(self.position),
            Rotation::from_array(self.rotation.to_array()),
        )
    }

    fn world(&self) -> World {
        let def = BodyDef::new(BodyKind::Static).with_collider(Collider::new(self.ours.clone()));
        let mut world = World::new();
        world
            .add_body(
                &def.with_position(self.position)
                    .with_rotation(self.rotation),
            )
            .unwrap();
        world
    }
}

/// Runs `agrees` on each round. One round in 200 may differ, as at a graze or an edge.
fn assert_agreement(seed: u64, mut agrees: impl FnMut(&mut Rng) -> bool) {
    let mut rng = Rng::with_seed(seed);
    let differing: Vec<_> = (0..ROUNDS).filter(|_| !agrees(&mut rng)).collect();
    println!("{} of {ROUNDS} differ", differing.len());
    assert!(differing.len() <= ROUNDS / 200, "{differing:?}");
}

#[test]
fn mass_properties_agree() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..ROUNDS {
        let twin = Twin::random(&mut rng, Twin::SOLID, 0.0);
        let own = twin.ours.mass_properties(3.0);
        let other = match twin.theirs.as_convex_polyhedron() {
            // Parry's polyhedron joins faces up to 1.5° apart, which changes its volume.
            Some(hull) => {
                let (vertices, triangles) = convex_hull(hull.points());
                MassProperties::from_trimesh(3.0, &vertices, &triangles)
            }
            None => twin.theirs.mass_properties(3.0),
        };
        assert!(
            (own.mass / other.mass() - 1.0).abs() < 1e-4,
            "{:?}",
            twin.ours
        );
        assert!(
            own.center.distance(ours(other.local_com)) < 1e-4,
            "{:?}",
            twin.ours
        );
        // Parry keeps only principal axes, which it finds roughly. The trace needs none.
        let trace = own.inertia.x_axis.x + own.inertia.y_axis.y + own.inertia.z_axis.z;
        assert!(
            (trace / other.principal_inertia().element_sum() - 1.0).abs() < 1e-3,
            "{:?}",
            twin.ours
        );
    }
}

#[test]
fn rays_agree() {
    assert_agreement(2, |rng| {
        let twin = Twin::random(rng, Twin::ANY, 1.0);
        let origin = random_vector(rng) * 4.0;
        let direction = (twin.position + random_vector(rng) - origin).normalize();
        let own = twin
            .world()
            .cast_ray(&Ray::new(origin, direction, 6.0), &QueryFilter::default());
        let ray = query::Ray::new(theirs(origin), theirs(direction));
        match (
            own.unwrap(),
            twin.theirs
                .cast_ray_and_get_normal(&twin.pose(), &ray, 6.0, true),
        ) {
            (Some(own), Some(other)) => {
                (own.distance - other.time_of_impact).abs() < TOLERANCE
                    && own.point.distance(origin + direction * own.distance) * own.distance.min(1.0)
                        < 1e-4
                    && (own.distance == 0.0 || own.normal.dot(ours(other.normal)) > 0.99)
            }
            (own, other) => own.is_some() == other.is_some(),
        }
    });
}

#[test]
fn nearest_points_agree() {
    assert_agreement(3, |rng| {
        let (twin, point) = (Twin::random(rng, Twin::ANY, 1.0), random_vector(rng) * 3.0);
        let own = twin
            .world()
            .project_point(point, f32::INFINITY, &QueryFilter::default());
        let other = twin.theirs.project_point(&twin.pose(), theirs(point), true);
        let (own, other) = (own.unwrap().unwrap(), ours(other.point));
        (own.distance - point.distance(other)).abs() < 1e-4 && own.point.distance(other) < TOLERANCE
    });
}

#[test]
fn overlaps_agree() {
    assert_agreement(4, |rng| {
        let (a, b) = (
            Twin::random(rng, Twin::ANY, 1.0),
            Twin::random(rng, Twin::SOLID, 2.0),
        );
        let own = a
            .world()
            .overlaps(&b.ours, b.position, b.rotation, &QueryFilter::default());
        let other = query::intersection_test(&a.pose(), &*a.theirs, &b.pose(), &*b.theirs);
        own.unwrap().is_empty() != other.unwrap().intersecting
    });
}

#[test]
fn shape_casts_agree() {
    assert_agreement(5, |rng| {
        let (a, b) = (
            Twin::random(rng, Twin::ANY, 1.0),
            Twin::random(rng, Twin::SOLID, 5.0),
        );
        let direction = (a.position + random_vector(rng) * 2.0 - b.position).normalize();
        let path = Ray::new(b.position, direction, 6.0);
        let own = a
            .world()
            .cast_shape(&b.ours, b.rotation, &path, &QueryFilter::default());
        let (way, options) = (
            theirs(direction),
            ShapeCastOptions::with_max_time_of_impact(6.0),
        );
        let other = query::cast_shapes(
            &a.pose(),
            Vector::ZERO,
            &*a.theirs,
            &b.pose(),
            way,
            &*b.theirs,
            options,
        );
        match (own.unwrap(), other.unwrap()) {
            (Some(own), Some(other)) => {
                (own.distance - other.time_of_impact).abs() < TOLERANCE
                    && (own.distance == 0.0
                        || own.normal.dot(a.rotation * ours(other.normal1)) > 0.99)
            }
            (own, other) => own.is_some() == other.is_some(),
        }
    });
}
