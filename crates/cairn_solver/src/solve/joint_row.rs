//! One constraint row of sixteen joints.

use cairn_common::{Drive, DriveLaw};
use cairn_math::{Lanes, Part, Simd, Vector, Wide};

use crate::state::joint::Jacobian;

#[derive(Clone, Debug, Default)]
pub(super) struct JointRow {
    /// That of a [pin](crate::state::joint::Layout::pins), and all but the axis of a [turn](crate::state::joint::Measure::is_turn), are kept
    /// only for the direct solver.
    pub jacobian: Jacobian<Lanes>,
    pub value: Lanes,
    pub impulse: Lanes,
    pub mass: Lanes,
    /// The sum of the impulses of the substeps that are over.
    pub total: Lanes,
}

/// What a row after the locks needs besides.
#[derive(Clone, Debug, Default)]
pub(super) struct RowTerms {
    /// The fields of a drive, or two limits.
    pub fields: [Lanes; 8],
    /// The row's value before the bodies last moved.
    pub earlier_value: Lanes,
    /// Of a spring: the mass that its law is for.
    pub sprung_mass: Lanes,
    /// In N/m for each kg.
    pub most_stiffness: Lanes,
}

impl RowTerms {
    /// The law of the drive in its fields, for a substep that began at `value`.
    #[inline(always)]
    pub fn law<S: Simd>(
        &self,
        part: Part<S>,
        value: Wide<S>,
        mass: Wide<S>,
        substep: f32,
    ) -> DriveLaw<Wide<S>> {
        let mut fields = [value; 8];
        for (field, lanes) in fields.iter_mut().zip(&self.fields) {
            *field = lanes.load(part);
        }
        Drive::from_fields(fields)
            .no_stiffer_than(mass * self.most_stiffness.load(part))
            .law(value, mass, substep)
    }
}

impl JointRow {
    pub fn jacobian_of(&self, lane: usize) -> Jacobian<f32> {
        Jacobian {
            linear: self.jacobian.linear.lane(lane),
            angular: self.jacobian.angular.each_ref().map(|axis| axis.lane(lane)),
        }
    }

    #[inline(always)]
    pub fn set_jacobian<S: Simd>(&mut self, part: Part<S>, jacobian: Jacobian<Wide<S>>) {
        self.jacobian.linear.store_linear(part, jacobian.linear);
        self.jacobian.angular[0].store_angular(part, jacobian.angular[0]);
        self.jacobian.angular[1].store_angular(part, jacobian.angular[1]);
    }

    /// What a [turn](crate::state::joint::Measure::is_turn) is about.
    #[inline(always)]
    pub fn axis<S: Simd>(&self, part: Part<S>) -> Vector<Wide<S>> {
        self.jacobian.angular[0].load_angular(part)
    }

    #[inline(always)]
    pub fn jacobian<S: Simd>(&self, part: Part<S>) -> Jacobian<Wide<S>> {
        let Jacobian { linear, angular } = &self.jacobian;
        Jacobian {
            linear: linear.load_linear(part),
            angular: [angular[0].load_angular(part), angular[1].load_angular(part)],
        }
    }
}
