//! What a surface is like, and what two make together.

use cairn_math::glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::builders;
use crate::error::{Error, checked_vector, require};

/// How two materials' values make the value of their contact. Of two rules, the later here wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Combine {
    /// The square root of the product.
    GeometricMean,
    /// Half the sum.
    Average,
    /// The smaller.
    Min,
    /// The product.
    Multiply,
    /// The larger.
    Max,
}

impl Combine {
    /// A rule that is asked for goes before the `usual` one.
    fn apply(rules: [Option<Self>; 2], usual: Self, [a, b]: [f32; 2]) -> f32 {
        match rules[0].max(rules[1]).unwrap_or(usual) {
            Self::GeometricMean => (a * b).sqrt(),
            Self::Average => 0.5 * (a + b),
            Self::Min => a.min(b),
            Self::Multiply => a * b,
            Self::Max => a.max(b),
        }
    }
}

/// How a surface grips and bounces.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Material {
    /// Coulomb's coefficient while sliding, from 0 to 1,000,000. The default is 0.6.
    pub friction: f32,
    /// The coefficient at rest. With none, or one below `friction`, it is the same as that.
    pub static_friction: Option<f32>,
    /// For both coefficients. With none on either side, the geometric mean.
    pub friction_combine: Option<Combine>,
    /// The share of an impact's speed that comes back, from 0 to 1. The default is 0.
    pub restitution: f32,
    /// With none on either side, the larger.
    pub restitution_combine: Option<Combine>,
    /// The torque against rolling, over the load times the rolling body's radius. A pair uses the
    /// larger. The default is 0.
    pub rolling_resistance: f32,
    /// The same, against spinning on the spot.
    pub spinning_resistance: f32,
    /// How the surface moves on its body, as a conveyor's belt does: in m/s, in the body's axes.
    pub surface_velocity: Vec3,
}

impl Default for Material {
    fn default() -> Self {
        Self::DEFAULT
    }
}

builders!(Material {
    with_friction(friction: f32),
    with_static_friction(static_friction: f32),
    with_friction_combine(friction_combine: Combine),
    with_restitution(restitution: f32),
    with_restitution_combine(restitution_combine: Combine),
    with_rolling_resistance(rolling_resistance: f32),
    with_spinning_resistance(spinning_resistance: f32),
    with_surface_velocity(surface_velocity: Vec3),
});

impl Material {
    pub(crate) const DEFAULT: Self = Self {
        friction: 0.6,
        static_friction: None,
        friction_combine: None,
        restitution: 0.0,
        restitution_combine: None,
        rolling_resistance: 0.0,
        spinning_resistance: 0.0,
        surface_velocity: Vec3::ZERO,
    };

    /// Whether the wide kernels' own mix of friction and restitution is all that it needs.
    pub(crate) fn is_plain(&self) -> bool {
        let plain = Self::DEFAULT.with_friction(self.friction);
        self.grip() == self.friction
            && Self {
                static_friction: None,
                ..*self
            } == plain.with_restitution(self.restitution)
    }

    pub(crate) fn resists_turning(&self) -> bool {
        self.rolling_resistance + self.spinning_resistance > 0.0
    }

    fn grip(&self) -> f32 {
        self.static_friction.unwrap_or(0.0).max(self.friction)
    }

    pub(crate) fn friction_with(&self, other: &Self, is_sliding: bool) -> f32 {
        let own = |one: &Self| if is_sliding { one.friction } else { one.grip() };
        let rules = [self.friction_combine, other.friction_combine];
        Combine::apply(rules, Combine::GeometricMean, [own(self), own(other)]).min(1e6)
    }

    pub(crate) fn restitution_with(&self, other: &Self) -> f32 {
        let rules = [self.restitution_combine, other.restitution_combine];
        Combine::apply(rules, Combine::Max, [self.restitution, other.restitution])
    }

    pub(crate) fn validate(&self) -> Result<(), Error> {
        for (name, value) in [
            ("friction", self.friction),
            ("static friction", self.static_friction.unwrap_or(0.0)),
            ("rolling resistance", self.rolling_resistance),
            ("spinning resistance", self.spinning_resistance),
        ] {
            require(
                (0.0..=1e6).contains(&value),
                name,
                "from 0 to 1,000,000",
                value,
            )?;
        }
        let passive = (0.0..=1.0).contains(&self.restitution);
        require(passive, "restitution", "from 0 to 1", self.restitution)?;
        checked_vector("a surface's velocity", self.surface_velocity).map(drop)
    }
}
