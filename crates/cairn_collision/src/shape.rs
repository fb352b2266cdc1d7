//! The shapes that a body can have.

use core::ops::RangeInclusive;

use cairn_math::glam::Vec3;

/// Sizes in metres whose mass and inertia stay well within the range of `f32`.
const SIZES: RangeInclusive<f32> = 1e-5..=1e6;

/// A solid, centred on its own origin. Lengths are full lengths, in metres.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// A ball.
    Sphere {
        /// From the centre to the surface.
        radius: f32,
    },
    /// A box.
    Cuboid {
        /// The edges along x, y and z.
        size: Vec3,
    },
    /// A cylinder along y with half a ball on each end.
    Capsule {
        /// Of the cylinder and of its ends.
        radius: f32,
        /// Of the straight part; it may be zero.
        length: f32,
    },
}

/// Why a shape cannot be used.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ShapeError {
    /// A length is too small, too large or not a number.
    #[error("{name} must be from {least} to {most} m, but is {value}", most = SIZES.end())]
    #[non_exhaustive]
    Size {
        /// Which length.
        name: &'static str,
        /// What was given.
        value: f32,
        /// The least that it may be.
        least: f32,
    },
}

impl Shape {
    /// A ball.
    pub const fn sphere(radius: f32) -> Self {
        Self::Sphere { radius }
    }

    /// A box with these full lengths.
    pub const fn cuboid(x: f32, y: f32, z: f32) -> Self {
        let size = Vec3::new(x, y, z);
        Self::Cuboid { size }
    }

    /// A capsule along y whose straight part has this length.
    pub const fn capsule(radius: f32, length: f32) -> Self {
        Self::Capsule { radius, length }
    }

    /// Checks that each length is from 0.00001 to 1,000,000 m.
    pub fn validate(&self) -> Result<(), ShapeError> {
        let check_from = |least: f32, name: &'static str, value: f32| {
            (least..=*SIZES.end())
                .contains(&value)
                .then_some(())
                .ok_or(ShapeError::Size { name, value, least })
        };
        let check = |name, value| check_from(*SIZES.start(), name, value);
        match *self {
            Self::Sphere { radius } => check("a sphere's radius", radius),
            Self::Cuboid { size } => {
                check("a cuboid's size along x", size.x)?;
                check("a cuboid's size along y", size.y)?;
                check("a cuboid's size along z", size.z)
            }
            Self::Capsule { radius, length } => {
                check("a capsule's radius", radius)?;
                check_from(0.0, "a capsule's length", length)
            }
        }
    }
}
