//! The stages of physics in Bevy's schedules.

use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;

/// The stages of physics, to order your own systems by.
///
/// The first three run in turn in [`FixedPostUpdate`], so systems in [`FixedUpdate`] need no order:
/// what they write counts in the same tick.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PhysicsSystems {
    /// Hands changed components and settings to the solver.
    Prepare,
    /// Advances the solver by one step, unless it is paused.
    StepSimulation,
    /// Writes the transforms, velocities and sleep of the bodies that moved, and the loads and
    /// breaks of joints. Then sends the contact events.
    Writeback,
    /// In [`PreUpdate`] and [`FixedFirst`]: replaces smoothed transforms with the true ones, and
    /// hands what has changed to the solver, for queries to see.
    CatchUp,
    /// In [`RunFixedMainLoop`], after each frame's ticks: smooths the transforms for [`Update`].
    Interpolate,
    /// In [`PostUpdate`], after animation: reads the pose that ragdolls strive for from their bones,
    /// and moves the bones to the limbs, or blends them back.
    PoseBones,
}

/// The pass that makes the engine equal to the components.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Mirror;

/// In [`Mirror`], for what adds components for the rest of the pass to read.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Construct;

/// The step of the 3D or the 2D world, which advances the clock.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct MainStep;
