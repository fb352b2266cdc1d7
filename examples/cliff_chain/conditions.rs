//! What the sliders change: B1's grip, the cliff top's friction and B3's weight.

use bevy::prelude::*;
use bevy_cairn::prelude::*;

use crate::chain::{Cliff, Figure, Grip, LAST, MASS};

/// How far B1's hands can slide down T1's before they come off, in m.
const HAND_LENGTH: f32 = 0.12;
/// The grip breaks at this many times the force at which it slips. The jolt at the fingertips
/// is enough.
const BREAK_MARGIN: f32 = 1.25;

#[derive(Resource, Clone, Copy, PartialEq)]
pub struct Conditions {
    /// The pull at which B1's grip slips, in body weights. It may be infinite.
    pub grip: f32,
    /// Multiplies everyone's friction on the cliff top.
    pub friction: f32,
    /// B3's weight, in body weights.
    pub load: f32,
}

impl Conditions {
    /// With this much friction even T1 does not slide, so the top holds any load.
    pub const HEAVIEST: Self = Self {
        grip: f32::INFINITY,
        friction: 8.0,
        load: 1000.0,
    };
}

impl Default for Conditions {
    fn default() -> Self {
        Self {
            grip: 5.0,
            friction: 1.0,
            load: 1.0,
        }
    }
}

/// A ball joint that can also slide downwards, against a motor that tries to stand still.
pub fn slipping_grip(upper: Entity, lower: Entity, hands: Vec3) -> impl Bundle {
    let slide = JointAxis::limited(-HAND_LENGTH, 0.0);
    let joint = GenericJoint::new(upper, lower)
        .with_anchor(hands)
        .with_basis(Quat::IDENTITY)
        .with_linear_axes([JointAxis::LOCKED, slide, JointAxis::LOCKED])
        .with_angular_axes([JointAxis::FREE; 3]);
    (joint, JointStrength::default())
}

/// Runs in every tick: writing a value that a component already has changes nothing.
pub fn apply(
    conditions: Res<Conditions>,
    mut grips: Query<(&mut GenericJoint, &mut JointStrength), With<Grip>>,
    mut cliff: Single<&mut Friction, With<Cliff>>,
    mut figures: Query<(&Figure, &mut ColliderDensity)>,
) {
    let force = conditions.grip * MASS * Gravity::default().length();
    for (mut grip, mut strength) in &mut grips {
        grip.linear_axes[1].motor = Some(JointMotor::velocity(0.0, force));
        strength.max_force = BREAK_MARGIN * force;
    }
    // A pair has the geometric mean of its two.
    **cliff = Friction::new(conditions.friction * conditions.friction);
    for (figure, mut density) in &mut figures {
        let weights = if figure.index == LAST {
            conditions.load
        } else {
            1.0
        };
        density.0 = weights * MASS / figure.stance.size.element_product();
    }
}
