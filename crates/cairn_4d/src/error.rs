//! Why a call was refused, and the checks that refuse it.

use cairn_common::{BadValue, LARGEST, require};
use cairn_math::four::{Bivector, Rotor, Vector4};
use cairn_math::glam::Vec4;
use cairn_math::{Quaternion, SimdLevel};

use crate::{BodyId, JointId};

/// Why a call was refused. A refused call changes nothing.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A number is outside its range, or is not a number.
    #[error("{name} must be {requirement}, but is {value}")]
    #[non_exhaustive]
    Value {
        /// Which quantity.
        name: &'static str,
        /// What it may be.
        requirement: &'static str,
        /// What was given.
        value: String,
    },
    /// A polytope's points all lie in one hyperplane.
    #[error("a polytope's points must not all lie in one hyperplane")]
    FlatPolytope,
    /// One part of a compound cannot be used.
    #[error("in part {index} of a compound, {error}")]
    #[non_exhaustive]
    Part {
        /// Which part, from 0.
        index: usize,
        /// What is wrong with it.
        error: Box<Error>,
    },
    /// The body was removed, or belongs to another world.
    #[error("{0} is not in this world")]
    NoSuchBody(BodyId),
    /// The joint was removed, or belongs to another world.
    #[error("{0} is not in this world")]
    NoSuchJoint(JointId),
    /// Both ends of a joint are on one body.
    #[error("a joint needs two bodies, but both its ends are on one")]
    JoinedToItself(BodyId),
    /// The CPU lacks an instruction set.
    #[error("this CPU does not have {0}")]
    UnsupportedSimd(SimdLevel),
}

impl From<BadValue> for Error {
    fn from(bad: BadValue) -> Self {
        Self::Value {
            name: bad.name,
            requirement: bad.requirement,
            value: bad.value,
        }
    }
}

const IN_RANGE: &str = "finite and within ±1e12";

fn are_in_range(values: &[f32]) -> bool {
    values.iter().all(|value| value.abs() <= LARGEST)
}

pub(crate) fn checked_vector(name: &'static str, value: Vec4) -> Result<Vector4, Error> {
    require(are_in_range(&value.to_array()), name, IN_RANGE, value)?;
    Ok(value.into())
}

pub(crate) fn checked_bivector(name: &'static str, value: Bivector) -> Result<Bivector, Error> {
    require(are_in_range(&value.to_array()), name, IN_RANGE, value)?;
    Ok(value)
}

/// Normalises `value`, but keeps the bits of one that is a unit already.
pub(crate) fn checked_rotation(name: &'static str, value: Rotor) -> Result<Rotor, Error> {
    let squares = [value.left, value.right].map(|half: Quaternion| half.dot(half));
    let holds = squares.iter().all(|square| square.is_normal());
    require(holds, name, "two finite quaternions other than zero", value)?;
    let is_unit = squares.iter().all(|square| (square - 1.0).abs() < 1e-6);
    Ok(if is_unit { value } else { value.normalize() })
}
