//! Motors, in a form that scenes can save.

use bevy::{math::DQuat, prelude::*};
use cairn_solver::{BallMotor, Motor};

use crate::hierarchy::{mirror_axis, mirror_rotation};

/// What a motor aims for: a speed `S` or a place `P`.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
enum Goal<S, P> {
    Velocity(S),
    Position {
        target: P,
        max_speed: f32,
    },
    Spring {
        target: P,
        stiffness: f32,
        damping: f32,
    },
}

/// Drives one axis of a joint. On a turning axis read rad for m, and N·m for N.
///
/// It may be replaced in every frame, and the joint keeps its load:
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_cairn::prelude::*;
/// fn wave(mut elbow: Single<&mut RevoluteJoint>, time: Res<Time>) {
///     elbow.motor = Some(JointMotor::position(time.elapsed_secs().sin(), 4.0, 200.0));
/// }
/// ```
#[derive(Reflect, Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[reflect(Clone, Debug, PartialEq)]
pub struct JointMotor {
    goal: Goal<f32, f32>,
    max_force: f32,
    #[reflect(default)]
    target_speed: Option<f32>,
}

impl JointMotor {
    const fn new(goal: Goal<f32, f32>, max_force: f32) -> Self {
        Self {
            goal,
            max_force,
            target_speed: None,
        }
    }

    /// Holds `speed` m/s with up to `max_force` N, which may be infinite. At speed 0 it is friction.
    pub const fn velocity(speed: f32, max_force: f32) -> Self {
        let goal = Goal::Velocity(speed);
        Self::new(goal, max_force)
    }

    /// Goes to `target` m at up to `max_speed` m/s, and stays there, with up to `max_force` N.
    /// Either bound may be infinite.
    pub const fn position(target: f32, max_speed: f32, max_force: f32) -> Self {
        let goal = Goal::Position { target, max_speed };
        Self::new(goal, max_force)
    }

    /// Pulls towards `target` m with a stiffness in N/m and a damping in N·s/m.
    pub const fn spring(target: f32, stiffness: f32, damping: f32) -> Self {
        let goal = Goal::Spring {
            target,
            stiffness,
            damping,
        };
        let max_force = f32::INFINITY;
        Self::new(goal, max_force)
    }

    /// The same motor with no more than `max_force` N.
    #[must_use]
    pub const fn with_max_force(self, max_force: f32) -> Self {
        Self { max_force, ..self }
    }

    /// The same motor, aiming for `speed` m/s. A spring's damping then pulls towards that speed.
    #[must_use]
    pub const fn with_target_speed(mut self, speed: f32) -> Self {
        self.target_speed = Some(speed);
        self
    }

    /// The same motor in other units: `travel` converts its places and speeds, and `force` its forces.
    #[cfg(feature = "2d")]
    pub(crate) fn converted(self, travel: impl Fn(f32) -> f32, force: impl Fn(f32) -> f32) -> Self {
        let per_travel = force(1.0) / travel(1.0);
        Self {
            goal: match self.goal {
                Goal::Velocity(speed) => Goal::Velocity(travel(speed)),
                Goal::Position { target, max_speed } => Goal::Position {
                    target: travel(target),
                    max_speed: travel(max_speed),
                },
                Goal::Spring {
                    target,
                    stiffness,
                    damping,
                } => Goal::Spring {
                    target: travel(target),
                    stiffness: stiffness * per_travel,
                    damping: damping * per_travel,
                },
            },
            max_force: force(self.max_force),
            target_speed: self.target_speed.map(travel),
        }
    }

    /// `sign` is -1 if the engine's axis runs the other way.
    pub(crate) fn to_engine(self, sign: f32) -> Motor {
        let motor = match self.goal {
            Goal::Velocity(speed) => Motor::velocity(sign * speed, self.max_force),
            Goal::Position { target, max_speed } => {
                Motor::position(sign * target, max_speed, self.max_force)
            }
            Goal::Spring {
                target,
                stiffness,
                damping,
            } => Motor::spring(sign * target, stiffness, damping).with_max_force(self.max_force),
        };
        (self.target_speed).map_or(motor, |speed| motor.with_target_speed(sign * speed))
    }
}

/// Turns a [`SphericalJoint`](crate::SphericalJoint), as a [`JointMotor`] about each of three axes.
///
/// Spins and targets are those of the second body's basis, in the first body's.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Clone, Debug, PartialEq)]
pub struct SphericalMotor {
    goal: Goal<Vec3, Quat>,
    max_torque: f32,
}

impl SphericalMotor {
    /// Holds `spin` rad/s with up to `max_torque` N·m. With no spin it is friction.
    pub const fn velocity(spin: Vec3, max_torque: f32) -> Self {
        let goal = Goal::Velocity(spin);
        Self { goal, max_torque }
    }

    /// Turns to `target` at up to `max_speed` rad/s, and stays there, with up to `max_torque` N·m.
    pub const fn position(target: Quat, max_speed: f32, max_torque: f32) -> Self {
        let goal = Goal::Position { target, max_speed };
        Self { goal, max_torque }
    }

    /// Pulls towards `target` with a stiffness in N·m/rad and a damping in N·m·s/rad.
    pub const fn spring(target: Quat, stiffness: f32, damping: f32) -> Self {
        Self {
            goal: Goal::Spring {
                target,
                stiffness,
                damping,
            },
            max_torque: f32::INFINITY,
        }
    }

    /// The same motor with no more than `max_torque` N·m.
    #[must_use]
    pub const fn with_max_torque(self, max_torque: f32) -> Self {
        Self { max_torque, ..self }
    }

    /// In the engine's axes, which are mirrored by `scale` and then turned by `turn`.
    pub(super) fn to_engine(self, scale: Vec3, turn: DQuat) -> BallMotor {
        let aim = |target: Quat| {
            (turn.conjugate() * mirror_rotation(target.as_dquat(), scale) * turn).as_quat()
        };
        match self.goal {
            Goal::Velocity(spin) => {
                let spin = turn.conjugate() * mirror_axis(spin.as_dvec3(), scale);
                BallMotor::velocity(spin.as_vec3(), self.max_torque)
            }
            Goal::Position { target, max_speed } => {
                BallMotor::position(aim(target), max_speed, self.max_torque)
            }
            Goal::Spring {
                target,
                stiffness,
                damping,
            } => {
                BallMotor::spring(aim(target), stiffness, damping).with_max_torque(self.max_torque)
            }
        }
    }
}
