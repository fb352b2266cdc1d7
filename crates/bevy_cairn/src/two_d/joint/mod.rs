//! Joints in the plane. Each is a component that names two bodies, and may sit on any entity.

mod ends;
pub(super) mod load;
pub(super) mod sliding;
pub(super) mod turning;

use bevy::prelude::*;
use cairn_solver::Axis;

use crate::space::Space;
use crate::{JointAxis, JointMotor};

/// Calls a macro with every joint component.
macro_rules! for_all_joints {
    ($apply:ident) => {
        $apply! {
            FixedJoint, RevoluteJoint, PrismaticJoint, DistanceJoint, SpringJoint, WheelJoint,
            GearJoint
        }
    };
}
pub(super) use for_all_joints;

/// An axis whose travel is a length.
fn slide(limits: Option<(f32, f32)>, motor: Option<JointMotor>, space: Space) -> Axis {
    let metres = |value: f32| space.metres(value);
    let limits = limits.map(|(min, max)| (metres(min), metres(max)));
    JointAxis::new(limits, motor.map(|own| own.converted(metres, metres))).to_engine(1.0)
}

/// An axis whose travel is an angle. A mirror in the first body's `scale` turns it the other way.
fn turn(limits: Option<(f32, f32)>, motor: Option<JointMotor>, scale: Vec3, space: Space) -> Axis {
    let motor = motor.map(|own| own.converted(|angle| angle, |torque| space.square_metres(torque)));
    JointAxis::new(limits, motor).to_engine(scale.signum().element_product())
}
