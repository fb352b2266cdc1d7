//! A recording, as each body's poses over time.

use bevy::math::DVec3;
use bevy::prelude::*;
use cairn_solver::{BodyKind, Shape};

use crate::RigidBody;

/// The bodies of one world through some steps, from a [`PhysicsRecorder`](crate::PhysicsRecorder).
///
/// It needs no app, and is in metres and three dimensions, as [`Simulation`](crate::Simulation) is.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PhysicsRecording {
    pub(super) is_planar: bool,
    pub(super) times: Vec<f64>,
    pub(super) bodies: Vec<RecordedBody>,
}

impl PhysicsRecording {
    /// Whether it is of a 2D game.
    pub fn is_planar(&self) -> bool {
        self.is_planar
    }

    /// For each frame, the simulated seconds since the first. A frame is the end of a step.
    pub fn times(&self) -> &[f64] {
        &self.times
    }

    /// Those that have a shape. One whose shape or kind has changed is listed again.
    pub fn bodies(&self) -> &[RecordedBody] {
        &self.bodies
    }
}

/// A body in a [`PhysicsRecording`].
#[derive(Clone, Debug, PartialEq)]
pub struct RecordedBody {
    pub(super) look: Look,
    /// Each with the frame from which it holds. There is at least one.
    pub(super) poses: Vec<(u32, RecordedPose)>,
    /// The first frame that it is gone from.
    pub(super) end: u32,
}

/// What stays the same about a body.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Look {
    pub name: String,
    pub kind: BodyKind,
    pub shape: Shape,
    pub is_sensor: bool,
}

impl RecordedBody {
    /// Its entity's `Name`, or else its id.
    pub fn name(&self) -> &str {
        &self.look.name
    }

    /// What moves it.
    pub fn kind(&self) -> RigidBody {
        match self.look.kind {
            BodyKind::Dynamic => RigidBody::Dynamic,
            BodyKind::Kinematic => RigidBody::Kinematic,
            BodyKind::Static => RigidBody::Static,
        }
    }

    /// Its whole shape, as it was simulated.
    pub fn shape(&self) -> &Shape {
        &self.look.shape
    }

    /// Whether bodies pass through it.
    pub fn is_sensor(&self) -> bool {
        self.look.is_sensor
    }

    /// Where it is in a frame. `None` before it has come, and once it has gone.
    pub fn pose(&self, frame: usize) -> Option<RecordedPose> {
        let begun = self.poses.partition_point(|own| own.0 as usize <= frame);
        (frame < self.end as usize).then_some(self.poses[begun.checked_sub(1)?].1)
    }
}

/// Where a [`RecordedBody`] is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RecordedPose {
    /// Its exact position in m, whatever the origin was.
    pub position: DVec3,
    /// A unit quaternion.
    pub rotation: Quat,
    /// Whether it is asleep.
    pub sleeping: bool,
}
