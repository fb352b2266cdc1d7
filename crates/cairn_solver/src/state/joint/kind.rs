//! The kinds of joint.

use core::f32::consts::PI;

use serde::{Deserialize, Serialize};

use super::row::MOST_ROWS;
use super::{BallMotor, JointRow, Motor};
use crate::error::{Error, LARGEST, require, require_amount};

/// How far one of a joint's axes may move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Freedom {
    /// Any distance.
    #[default]
    Free,
    /// From the first to the second, in m or rad. One may be infinite.
    Limited([f32; 2]),
    /// Not at all.
    Locked,
}

/// One way in which a joint's second frame can slide or turn in the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Axis {
    /// How far.
    pub freedom: Freedom,
    /// What drives it. A locked axis ignores it.
    pub motor: Option<Motor>,
}

impl Axis {
    /// It moves freely.
    pub const FREE: Self = Self::new(Freedom::Free);
    /// It stays at zero.
    pub const LOCKED: Self = Self::new(Freedom::Locked);

    /// An axis with no motor.
    pub const fn new(freedom: Freedom) -> Self {
        Self {
            freedom,
            motor: None,
        }
    }

    /// It stays from `low` to `high`.
    pub const fn limited(low: f32, high: f32) -> Self {
        Self::new(Freedom::Limited([low, high]))
    }

    /// Sets [`motor`](Self::motor).
    pub const fn with_motor(self, motor: Motor) -> Self {
        let motor = Some(motor);
        Self { motor, ..self }
    }

    pub(super) fn validate(&self) -> Result<(), Error> {
        if let Freedom::Limited(limits) = self.freedom {
            validate_range("a joint's limits", limits)?;
        }
        Ok(self.motor.as_ref().map_or(Ok(()), Motor::validate)?)
    }
}

fn validate_range(name: &'static str, [low, high]: [f32; 2]) -> Result<(), Error> {
    let holds = low <= high && low <= LARGEST && high >= -LARGEST;
    require(
        holds,
        name,
        "a range with the lower end first",
        format_args!("[{low}, {high}]"),
    )
}

/// Holds two anchors together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BallJoint {
    /// The greatest angle between the frames' x axes, from 0 to π rad.
    pub cone: Option<f32>,
    /// The least and greatest turn about x, in rad. Twist has no meaning where the x axes are
    /// opposed, so the limits open from a swing of 140° on.
    pub twist: Option<[f32; 2]>,
    /// What turns it.
    pub motor: Option<BallMotor>,
}

impl BallJoint {
    /// Sets [`cone`](Self::cone).
    pub fn with_cone(self, half_angle: f32) -> Self {
        let cone = Some(half_angle);
        Self { cone, ..self }
    }

    /// Sets [`twist`](Self::twist).
    pub fn with_twist(self, low: f32, high: f32) -> Self {
        let twist = Some([low, high]);
        Self { twist, ..self }
    }

    /// Sets [`motor`](Self::motor).
    pub fn with_motor(self, motor: BallMotor) -> Self {
        let motor = Some(motor);
        Self { motor, ..self }
    }
}

/// Any mix of free, limited, locked and driven axes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GenericJoint {
    /// Slides along the first frame's x, y and z.
    pub linear: [Axis; 3],
    /// The twist about x, of any size, then the swing of the x axis about y and about z, which
    /// must stay short of half a turn.
    pub angular: [Axis; 3],
}

impl GenericJoint {
    /// The joint with these axes.
    pub const fn new(linear: [Axis; 3], angular: [Axis; 3]) -> Self {
        Self { linear, angular }
    }
}

/// What a joint allows. Angles and travels are zero where the two frames coincide.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum JointKind {
    /// Any turn about the anchor.
    Ball(BallJoint),
    /// A turn about x. Its limits may be more than a turn apart.
    Hinge(Axis),
    /// A slide along x.
    Slider(Axis),
    /// Nothing.
    Fixed,
    /// Anything that keeps the distance between the anchors within this axis's limits, in m.
    /// Rods, ropes and springs are made of it.
    Distance(Axis),
    /// Anything in which the second body turns about its frame's x at this many times the rate of
    /// the first about its own. The rates are against the world, and other joints hold the axles.
    Gear(f32),
    /// Six axes, each as you choose. The plane has the slides along x and y, and the last turn.
    Generic(Box<GenericJoint>),
    /// One to six rows of your own, such as a screw's.
    Custom(Box<[JointRow]>),
}

impl JointKind {
    /// A ball joint with no limits.
    pub fn ball() -> Self {
        Self::Ball(BallJoint::default())
    }

    /// A hinge with no limits.
    pub fn hinge() -> Self {
        Self::Hinge(Axis::FREE)
    }

    /// A hinge whose angle stays from `low` to `high` rad.
    pub fn limited_hinge(low: f32, high: f32) -> Self {
        Self::Hinge(Axis::limited(low, high))
    }

    /// Keeps the anchors `length` m apart.
    pub fn rod(length: f32) -> Self {
        Self::Distance(Axis::limited(length, length))
    }

    /// Keeps the anchors at most `length` m apart.
    pub fn rope(length: f32) -> Self {
        Self::Distance(Axis::limited(0.0, length))
    }

    /// Hooke's law between the anchors: a length in m, a stiffness in N/m and a damping in N·s/m.
    pub fn spring(rest_length: f32, stiffness: f32, damping: f32) -> Self {
        Self::Distance(Axis::FREE.with_motor(Motor::spring(rest_length, stiffness, damping)))
    }

    /// See [`Generic`](Self::Generic).
    pub fn generic(linear: [Axis; 3], angular: [Axis; 3]) -> Self {
        Self::Generic(Box::new(GenericJoint::new(linear, angular)))
    }

    pub(crate) fn validate(&self) -> Result<(), Error> {
        match self {
            Self::Fixed => Ok(()),
            Self::Hinge(axis) | Self::Slider(axis) => axis.validate(),
            Self::Generic(axes) => axes
                .linear
                .iter()
                .chain(&axes.angular)
                .try_for_each(Axis::validate),
            Self::Custom(rows) => {
                let fits = (1..=MOST_ROWS).contains(&rows.len());
                require(
                    fits,
                    "the number of a joint's rows",
                    "from 1 to 6",
                    rows.len(),
                )?;
                rows.iter().try_for_each(JointRow::validate)
            }
            Self::Distance(axis) => {
                if let Freedom::Limited([least, _]) = axis.freedom {
                    require_amount("a joint's least distance", least)?;
                }
                axis.validate()
            }
            Self::Gear(ratio) => {
                let holds = (1e-4..=1e4).contains(&ratio.abs());
                require(
                    holds,
                    "a gear's ratio",
                    "from 0.0001 to 10,000 in size",
                    ratio,
                )
            }
            Self::Ball(ball) => {
                let cone = ball.cone.unwrap_or(0.0);
                require(
                    (0.0..=PI).contains(&cone),
                    "a cone's half angle",
                    "from 0 to π",
                    cone,
                )?;
                validate_range("a twist's limits", ball.twist.unwrap_or_default())?;
                ball.motor.as_ref().map_or(Ok(()), BallMotor::validate)
            }
        }
    }
}
