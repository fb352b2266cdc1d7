//! The same cast in each library. Both find the normal as well as the distance.

use std::hint::black_box;

use anyhow::Result;
use cairn_solver::{BodyDef, BodyKind, Collider, QueryFilter, Shape, Vec3, World};
use parry3d::math::{Pose, Rotation, Vector};
use parry3d::query::{self, RayCast, ShapeCastOptions};
use parry3d::shape::{SharedShape, TriMesh};

use crate::paths::Path;
use cairn_peers::level::Level;

/// The distance to the first hit, in m.
pub type Answer = Option<f32>;

/// What is sent along a path.
pub struct Probe {
    pub name: &'static str,
    /// Cairn's and Parry's. A ray has none.
    shapes: Option<(Shape, SharedShape)>,
}

impl Probe {
    pub fn all() -> [Self; 4] {
        let sphere = (Shape::sphere(0.3), SharedShape::ball(0.3));
        let capsule = (Shape::capsule(0.3, 1.2), SharedShape::capsule_y(0.6, 0.3));
        let cuboid = (
            Shape::cuboid(0.8, 0.8, 0.8),
            SharedShape::cuboid(0.4, 0.4, 0.4),
        );
        [
            ("ray", None),
            ("sphere", Some(sphere)),
            ("capsule", Some(capsule)),
            ("box", Some(cuboid)),
        ]
        .map(|(name, shapes)| Self { name, shapes })
    }
}

/// A whole world, so each query also pays for its checks and for finding the one body.
pub struct Cairn(World);

impl Cairn {
    pub fn new(level: &Level) -> Result<Self> {
        let mesh = Collider::new(Shape::mesh(&level.vertices, &level.triangles)?);
        let mut world = World::new();
        world.add_body(&BodyDef::new(BodyKind::Static).with_collider(mesh))?;
        Ok(Self(world))
    }

    pub fn cast(&self, probe: &Probe, path: &Path) -> Result<Answer> {
        let filter = QueryFilter::default();
        let hit = match &probe.shapes {
            None => self.0.cast_ray(&path.ray, &filter)?,
            Some((shape, _)) => self
                .0
                .cast_shape(shape, path.rotation, &path.ray, &filter)?,
        };
        Ok(black_box(hit).map(|hit| hit.distance))
    }
}

/// The bare mesh.
pub struct Parry(TriMesh);

impl Parry {
    pub fn new(level: &Level) -> Result<Self> {
        let vertices = level.vertices.iter().copied().map(vector).collect();
        Ok(Self(TriMesh::new(vertices, level.triangles.clone())?))
    }

    pub fn cast(&self, probe: &Probe, path: &Path) -> Result<Answer> {
        let (start, direction) = (vector(path.ray.origin), vector(path.ray.direction));
        let length = path.ray.max_distance;
        let Some((_, shape)) = &probe.shapes else {
            let ray = query::Ray::new(start, direction);
            let hit = self.0.cast_local_ray_and_get_normal(&ray, length, true);
            return Ok(black_box(hit).map(|hit| hit.time_of_impact));
        };
        let hit = query::cast_shapes(
            &Pose::IDENTITY,
            Vector::ZERO,
            &self.0,
            &Pose::from_parts(start, Rotation::from_array(path.rotation.to_array())),
            direction,
            &**shape,
            ShapeCastOptions::with_max_time_of_impact(length),
        )?;
        Ok(black_box(hit).map(|hit| hit.time_of_impact))
    }
}

// Parry may be on another version of glam than Cairn is.
fn vector(vector: Vec3) -> Vector {
    Vector::from_array(vector.to_array())
}
