//! A force or an impulse that acts once.

use cairn_math::Vector;
use cairn_math::glam::Vec3;

use super::Load;
use crate::error::{Error, checked_vector};

/// What [`World::push`](crate::World::push) gives a body. Vectors and points are in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Push {
    /// In N at the centre of mass, through the next step.
    Force(Vec3),
    /// The same force, and the point that it acts at.
    ForceAt(Vec3, Vec3),
    /// In N·m, through the next step.
    Torque(Vec3),
    /// In N·s at the centre of mass, at once.
    Impulse(Vec3),
    /// The same impulse, and the point that it acts at.
    ImpulseAt(Vec3, Vec3),
    /// In N·m·s, at once.
    AngularImpulse(Vec3),
}

impl Push {
    /// Whether it changes the velocity at once.
    pub fn is_impulse(self) -> bool {
        matches!(
            self,
            Self::Impulse(_) | Self::ImpulseAt(..) | Self::AngularImpulse(_)
        )
    }

    pub(crate) fn load(self, center: Vector) -> Result<Load, Error> {
        let name = if self.is_impulse() {
            "an impulse"
        } else {
            "a force"
        };
        Ok(match self {
            Self::Force(force) | Self::Impulse(force) => {
                Load::at(checked_vector(name, force)?, Vector::ZERO)
            }
            Self::ForceAt(force, point) | Self::ImpulseAt(force, point) => Load::at(
                checked_vector(name, force)?,
                checked_vector("a push's point", point)? - center,
            ),
            Self::Torque(torque) => Load::turning(checked_vector("a torque", torque)?),
            Self::AngularImpulse(torque) => {
                Load::turning(checked_vector("an angular impulse", torque)?)
            }
        })
    }
}
