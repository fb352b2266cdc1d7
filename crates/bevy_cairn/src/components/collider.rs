//! Shapes, how they take scale, and which of them collide.

use bevy::prelude::*;
use cairn_solver::Shape;

/// Scale never shrinks a length below this, in m, so that a body may grow from a scale of zero.
const SMALLEST_SCALED_LENGTH: f32 = 1e-3;

/// The solid shape of a body, centred on its [`Transform`].
///
/// With no [`RigidBody`](crate::RigidBody) on the same entity it is static. Such a collider below
/// a dynamic or kinematic body is left out with a warning, as a body has only one shape.
///
/// # Scale
///
/// The scale of the entity and of its ancestors applies, and changes the mass with the volume.
///
/// - A cuboid is scaled exactly.
/// - A sphere stays round, and takes the largest of the three scales.
/// - A capsule stays round. Its radius takes the larger of the x and z scales, and its height
///   from tip to tip takes the y scale, down to a sphere.
///
/// A negative scale mirrors. No scale makes a length smaller than 1 mm.
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[require(Transform)]
pub struct Collider {
    geometry: Geometry,
}

/// The engine's [`Shape`] in a form that scenes can save.
#[derive(Reflect, Clone, Debug, PartialEq)]
enum Geometry {
    Sphere { radius: f32 },
    Cuboid { size: Vec3 },
    Capsule { radius: f32, length: f32 },
}

impl Collider {
    /// A ball.
    pub const fn sphere(radius: f32) -> Self {
        let geometry = Geometry::Sphere { radius };
        Self { geometry }
    }

    /// A box with these full lengths, as in [`Cuboid::new`].
    pub const fn cuboid(x_length: f32, y_length: f32, z_length: f32) -> Self {
        let size = Vec3::new(x_length, y_length, z_length);
        let geometry = Geometry::Cuboid { size };
        Self { geometry }
    }

    /// A capsule along y. `length` is that of the part between the caps, as in [`Capsule3d::new`].
    pub const fn capsule(radius: f32, length: f32) -> Self {
        let geometry = Geometry::Capsule { radius, length };
        Self { geometry }
    }

    /// The shape before any scale.
    pub fn shape(&self) -> Shape {
        match self.geometry {
            Geometry::Sphere { radius } => Shape::sphere(radius),
            Geometry::Cuboid { size } => Shape::cuboid(size.x, size.y, size.z),
            Geometry::Capsule { radius, length } => Shape::capsule(radius, length),
        }
    }

    /// The shape under `scale`. A bad length stays bad, for the engine to refuse.
    pub(crate) fn scaled_shape(&self, scale: Vec3) -> Shape {
        let scale = scale.abs();
        if scale == Vec3::ONE {
            return self.shape();
        }
        match self.geometry {
            Geometry::Sphere { radius } => Shape::sphere(scaled(radius, scale.max_element())),
            Geometry::Cuboid { size } => Shape::cuboid(
                scaled(size.x, scale.x),
                scaled(size.y, scale.y),
                scaled(size.z, scale.z),
            ),
            Geometry::Capsule { length, .. } if length < 0.0 || length.is_nan() => self.shape(),
            Geometry::Capsule { radius, length } => {
                let height = (length + 2.0 * radius) * scale.y;
                let radius = scaled(radius, scale.x.max(scale.z));
                Shape::capsule(radius, (height - 2.0 * radius).max(0.0))
            }
        }
    }
}

fn scaled(length: f32, scale: f32) -> f32 {
    if length > 0.0 && length.is_finite() {
        (length * scale).max(length.min(SMALLEST_SCALED_LENGTH))
    } else {
        length
    }
}

impl Default for Collider {
    /// A 1 m cube.
    fn default() -> Self {
        Cuboid::default().into()
    }
}

impl From<Sphere> for Collider {
    fn from(sphere: Sphere) -> Self {
        Self::sphere(sphere.radius)
    }
}

impl From<Cuboid> for Collider {
    fn from(cuboid: Cuboid) -> Self {
        let size = cuboid.size();
        Self::cuboid(size.x, size.y, size.z)
    }
}

impl From<Capsule3d> for Collider {
    fn from(capsule: Capsule3d) -> Self {
        Self::capsule(capsule.radius, 2.0 * capsule.half_length)
    }
}

/// Which of 32 layers a collider is in, and which it hits, one bit for each.
///
/// Two colliders touch only if each is in a layer that the other hits. Without this component a
/// collider is in layer `1` and hits all.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct CollisionLayers {
    memberships: u32,
    filters: u32,
}

impl CollisionLayers {
    /// Touches nothing. The collider still gives its body mass.
    pub const NONE: Self = Self {
        memberships: 0,
        filters: 0,
    };

    /// In the layers of `memberships`, and hitting those of `filters`.
    pub fn new(memberships: u32, filters: u32) -> Self {
        Self {
            memberships,
            filters,
        }
    }

    /// The layers that the collider is in.
    pub fn memberships(&self) -> u32 {
        self.memberships
    }

    /// The layers that it hits.
    pub fn filters(&self) -> u32 {
        self.filters
    }
}

impl Default for CollisionLayers {
    fn default() -> Self {
        let collider = super::material::engine_defaults();
        Self::new(collider.layers, collider.mask)
    }
}
