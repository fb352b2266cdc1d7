//! The shapes, as users describe them.

use super::{Moments, Polytope, Pose, Solid};
use cairn_math::four::Rotor;
use cairn_math::glam::Vec4;
use std::sync::Arc;

/// A solid in a body's axes. Sizes are in m, from 0.0001 to 1,000,000.
///
/// A `length` is the whole extent along w. A cone has its base at y = 0 and its tip at
/// y = `height`; other shapes are centred on the origin. A ring is all that lies within `tube` of
/// its core, and is not convex.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant describes its fields")]
pub enum Shape {
    /// The 4D ball. It rolls three ways.
    Hypersphere { radius: f32 },
    /// A 4D box, with these whole lengths.
    Tesseract { size: Vec4 },
    /// The convex hull of some points.
    Polytope(Arc<Polytope>),
    /// All that lies behind the hyperplane through the origin with this `normal`. It cannot be
    /// dynamic.
    HalfSpace { normal: Vec4 },
    /// A ball in xyz, drawn out along w. It rolls two ways.
    Spherinder { radius: f32, length: f32 },
    /// A disc in xy, drawn out by `depth` along z and `length` along w. It rolls one way.
    Cubinder {
        radius: f32,
        depth: f32,
        length: f32,
    },
    /// A disc in xy times a disc in zw. It rolls one way on either of its two sides.
    Duocylinder { radius_xy: f32, radius_zw: f32 },
    /// The hull of a circle in xy and a circle in zw.
    Duocone { radius_xy: f32, radius_zw: f32 },
    /// A cone whose base is a ball in xzw.
    SphereCone { radius: f32, height: f32 },
    /// A cone whose base is a cylinder: a disc in xz, drawn out along w.
    CylinderCone {
        radius: f32,
        height: f32,
        length: f32,
    },
    /// A 3D cone on a disc in xz, drawn out along w. Its tip is an edge.
    ConePrism {
        radius: f32,
        height: f32,
        length: f32,
    },
    /// The hull of a disc in xz and an edge along w above it.
    Dicone {
        radius: f32,
        height: f32,
        length: f32,
    },
    /// A ring whose core is a circle in xy.
    Spheritorus { radius: f32, tube: f32 },
    /// A ring whose core is the surface of a ball in xyz.
    Torisphere { radius: f32, tube: f32 },
    /// A ring whose core is a circle in xy times a circle in zw.
    Tiger {
        radius_xy: f32,
        radius_zw: f32,
        tube: f32,
    },
    /// A ring whose core is the surface of a torus in xyz, with its `major` circle in xy.
    Ditorus { major: f32, minor: f32, tube: f32 },
    /// Several shapes as one.
    Compound(Arc<Compound>),
}

/// A shape, placed in a compound's axes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Part {
    /// Anything but a half-space.
    pub shape: Shape,
    /// Of its origin, in m.
    pub position: Vec4,
    /// It need not be normalised.
    pub rotation: Rotor,
}

/// The parts of a [`Shape::compound`].
#[derive(Debug)]
pub struct Compound {
    pub(super) parts: Vec<Part>,
    pub(crate) pieces: Arc<[(Solid, Pose)]>,
    pub(crate) moments: Moments,
}

impl PartialEq for Compound {
    fn eq(&self, other: &Self) -> bool {
        core::ptr::eq(self, other) || self.parts == other.parts
    }
}
