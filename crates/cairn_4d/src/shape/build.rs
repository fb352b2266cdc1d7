//! Making, weighing and checking shapes.

use super::{Compound, MassProperties, Moments, Part, Polytope, Shape};
use crate::Error;
use cairn_common::require;
use cairn_math::glam::Vec4;
use std::sync::Arc;

/// Gives each variant a function that takes its fields in order.
macro_rules! constructors {
    ($($function:ident $variant:ident($($field:ident: $type:ty),*);)*) => {$(
        #[doc = concat!("A [`", stringify!($variant), "`](Self::", stringify!($variant), ").")]
        pub const fn $function($($field: $type),*) -> Self {
            Self::$variant { $($field),* }
        }
    )*};
}

impl Shape {
    constructors! {
        hypersphere Hypersphere(radius: f32);
        tesseract Tesseract(size: Vec4);
        half_space HalfSpace(normal: Vec4);
        spherinder Spherinder(radius: f32, length: f32);
        cubinder Cubinder(radius: f32, depth: f32, length: f32);
        duocylinder Duocylinder(radius_xy: f32, radius_zw: f32);
        duocone Duocone(radius_xy: f32, radius_zw: f32);
        sphere_cone SphereCone(radius: f32, height: f32);
        cylinder_cone CylinderCone(radius: f32, height: f32, length: f32);
        cone_prism ConePrism(radius: f32, height: f32, length: f32);
        dicone Dicone(radius: f32, height: f32, length: f32);
        spheritorus Spheritorus(radius: f32, tube: f32);
        torisphere Torisphere(radius: f32, tube: f32);
        tiger Tiger(radius_xy: f32, radius_zw: f32, tube: f32);
        ditorus Ditorus(major: f32, minor: f32, tube: f32);
    }

    /// The convex hull of 5 to 1,024 points. Clone the result to share it between bodies.
    pub fn polytope(points: &[Vec4]) -> Result<Self, Error> {
        Ok(Self::Polytope(Arc::new(Polytope::new(points)?)))
    }

    /// From 1 to 1,024 finite shapes as one. Where parts overlap, their mass counts twice.
    pub fn compound(parts: impl IntoIterator<Item = Part>) -> Result<Self, Error> {
        Ok(Self::Compound(Arc::new(Compound::new(parts)?)))
    }

    /// For a `density` in kg/m⁴. A half-space has none.
    pub fn mass_properties(&self, density: f32) -> MassProperties {
        let moments = Moments::of(self);
        moments.with_mass(moments.volume * f64::from(density))
    }

    /// Checks its sizes, as a world does.
    pub fn validate(&self) -> Result<(), Error> {
        let sizes = |name, sizes: &[f32]| {
            sizes.iter().try_for_each(|size| {
                require(
                    (1e-4..=1e6).contains(size),
                    name,
                    "from 0.0001 to 1,000,000 m",
                    size,
                )
            })
        };
        let ring = |radii: &[f32], tube: f32, hole: f32| {
            sizes("a ring's radius", radii)?;
            sizes("a ring's tube", &[tube])?;
            require(
                tube < hole,
                "a ring's tube",
                "thin enough to leave a hole",
                tube,
            )
        };
        Ok(match *self {
            Self::Hypersphere { radius } => sizes("a hypersphere's radius", &[radius]),
            Self::Tesseract { size } => sizes("a tesseract's size", &size.to_array()),
            Self::Polytope(_) | Self::Compound(_) => Ok(()),
            Self::HalfSpace { normal } => {
                let holds = normal.as_dvec4().length().is_normal();
                require(
                    holds,
                    "a half-space's normal",
                    "finite and not zero",
                    normal,
                )
            }
            Self::Spherinder { radius, length } => sizes("a spherinder's size", &[radius, length]),
            Self::Cubinder {
                radius,
                depth,
                length,
            } => sizes("a cubinder's size", &[radius, depth, length]),
            Self::Duocylinder {
                radius_xy,
                radius_zw,
            } => sizes("a duocylinder's radius", &[radius_xy, radius_zw]),
            Self::Duocone {
                radius_xy,
                radius_zw,
            } => sizes("a duocone's radius", &[radius_xy, radius_zw]),
            Self::SphereCone { radius, height } => sizes("a cone's size", &[radius, height]),
            Self::CylinderCone {
                radius,
                height,
                length,
            }
            | Self::ConePrism {
                radius,
                height,
                length,
            }
            | Self::Dicone {
                radius,
                height,
                length,
            } => sizes("a cone's size", &[radius, height, length]),
            Self::Spheritorus { radius, tube } | Self::Torisphere { radius, tube } => {
                ring(&[radius], tube, radius)
            }
            Self::Tiger {
                radius_xy,
                radius_zw,
                tube,
            } => ring(&[radius_xy, radius_zw], tube, radius_xy.min(radius_zw)),
            Self::Ditorus { major, minor, tube } => {
                ring(&[major, minor], tube, minor.min(major - minor))
            }
        }?)
    }
}
