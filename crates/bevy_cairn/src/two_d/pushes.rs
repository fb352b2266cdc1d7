//! Forces and impulses that act once.

use bevy::prelude::*;
use cairn_solver::Push;

use super::vectors::{about_z, in_plane};
use crate::pushes::sealed::Pushable;

/// Pushes the body that an entity is, or is a part of. Vectors and points are in world space, and
/// turns are counter-clockwise.
///
/// A push wakes the body, and works in the frame of its spawn. A force lasts for the next step, so
/// apply it from `FixedUpdate`; while physics is paused it is dropped. For one that lasts, see
/// [`ConstantForce`](super::ConstantForce).
pub trait PhysicsCommands: Pushable {
    /// In kg·units/s², at the centre of mass.
    fn apply_force(&mut self, force: Vec2) -> &mut Self {
        self.queue_push(Push::Force(in_plane(force)));
        self
    }

    /// In kg·units/s², at a point.
    fn apply_force_at(&mut self, force: Vec2, point: Vec2) -> &mut Self {
        self.queue_push(Push::ForceAt(in_plane(force), in_plane(point)));
        self
    }

    /// In kg·units²/s².
    fn apply_torque(&mut self, torque: f32) -> &mut Self {
        self.queue_push(Push::Torque(about_z(torque)));
        self
    }

    /// In kg·units/s, at the centre of mass.
    fn apply_impulse(&mut self, impulse: Vec2) -> &mut Self {
        self.queue_push(Push::Impulse(in_plane(impulse)));
        self
    }

    /// In kg·units/s, at a point.
    fn apply_impulse_at(&mut self, impulse: Vec2, point: Vec2) -> &mut Self {
        self.queue_push(Push::ImpulseAt(in_plane(impulse), in_plane(point)));
        self
    }

    /// In kg·units²/s.
    fn apply_angular_impulse(&mut self, impulse: f32) -> &mut Self {
        self.queue_push(Push::AngularImpulse(about_z(impulse)));
        self
    }
}

impl PhysicsCommands for EntityCommands<'_> {}
impl PhysicsCommands for EntityWorldMut<'_> {}
