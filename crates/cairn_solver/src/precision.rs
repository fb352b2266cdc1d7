//! Between the solver's `f32` and the `f64` of geometry.

use cairn_math::Vector;
use cairn_math::glam::{DVec3, Vec3};

#[inline(always)]
pub(crate) fn wide(vector: Vector) -> DVec3 {
    Vec3::from(vector).as_dvec3()
}

#[inline(always)]
pub(crate) fn narrow(vector: DVec3) -> Vector {
    vector.as_vec3().into()
}
