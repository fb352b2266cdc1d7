//! What makes a joint resist motion, or give. These components go on the joint's entity.

use bevy::prelude::*;

/// Resists the two bodies' motion on each other, in proportion to its speed. It acts on each axis
/// that is not rigid and has no motor.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct JointDamping {
    /// Against sliding, in N·s/m.
    pub linear: f32,
    /// Against turning, in N·m·s/rad.
    pub angular: f32,
}

/// Makes a joint's locked axes give, as springs whose stiffness is the inverse of this. Limits stay
/// hard. Add [`JointDamping`] to make it settle.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct JointCompliance {
    /// In m/N.
    pub linear: f32,
    /// In rad/(N·m).
    pub angular: f32,
}
