//! Moves a shape through the world, for games that drive a kinematic character themselves.

use std::time::Duration;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use cairn_solver::builders;

use super::hit::{lower_hit, lower_hits};
use super::vectors::{direction_in_plane, lift, lower};
use super::{Collider, SpatialHit};
use crate::SpatialFilter;
use crate::face::Lift;
use crate::space::Space;

/// Finds where a shape ends up if it moves and slides along all that it meets. It changes nothing itself.
#[derive(SystemParam)]
pub struct MoveAndSlide<'w> {
    lifted: crate::MoveAndSlide<'w>,
    space: Res<'w, Space>,
}

/// What a [`MoveAndSlide`] can walk on.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Clone, Debug, Default, PartialEq)]
#[type_path = "bevy_cairn::two_d"]
#[type_name = "MoveAndSlideConfig2d"]
#[non_exhaustive]
pub struct MoveAndSlideConfig {
    /// The way up; y by default. With none there is no ground, and every surface is as a wall.
    pub up: Option<Dir2>,
    /// The steepest ground that it stands on, in rad; 50° by default.
    pub max_slope: f32,
    /// The tallest step that it walks up, in units. With none, 0.35 m.
    pub step_height: Option<f32>,
    /// The deepest step that it walks down with no fall, in units. With none, 0.35 m.
    pub snap_distance: Option<f32>,
}

builders!(MoveAndSlideConfig {
    with_up(up: Option<Dir2>),
    with_max_slope(max_slope: f32),
    with_step_height(step_height: f32),
    with_snap_distance(snap_distance: f32),
});

impl Default for MoveAndSlideConfig {
    fn default() -> Self {
        Self {
            up: Some(Dir2::Y),
            max_slope: crate::MoveAndSlideConfig::default().max_slope,
            step_height: None,
            snap_distance: None,
        }
    }
}

impl Lift for MoveAndSlideConfig {
    type Lifted = crate::MoveAndSlideConfig;

    fn lift(&self, space: Space) -> Self::Lifted {
        let usual = crate::MoveAndSlideConfig::default();
        let or = |own: Option<f32>, usual| own.map_or(usual, |own| space.metres(own));
        crate::MoveAndSlideConfig {
            up: self.up.map(direction_in_plane),
            max_slope: self.max_slope,
            step_height: or(self.step_height, usual.step_height),
            snap_distance: or(self.snap_distance, usual.snap_distance),
        }
    }
}

/// Where a [`MoveAndSlide`] ended.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MoveAndSlideOutput {
    /// Of the shape's origin.
    pub position: Vec2,
    /// What is left of the velocity. On the ground it is level, and is that over the ground.
    pub velocity: Vec2,
    /// What it stands on. The distance of each hit is the small gap that it keeps.
    pub ground: Option<SpatialHit>,
    /// What was in its way or overlapped it, in the order met.
    pub hits: Vec<SpatialHit>,
}

impl MoveAndSlide<'_> {
    /// Moves a solid `shape` from a `place` in world space, at `velocity` for this `time`. Add gravity to
    /// the velocity yourself.
    ///
    /// It gets out of overlaps, climbs steps and slopes, keeps to the ground, and rides on ground that has a
    /// velocity. With bad numbers it stays where it is, which is logged once.
    pub fn move_and_slide(
        &self,
        shape: &Collider,
        place: &Transform,
        velocity: Vec2,
        time: Duration,
        config: &MoveAndSlideConfig,
        filter: &SpatialFilter,
    ) -> MoveAndSlideOutput {
        let space = *self.space;
        let start = space.place_in_metres(&space.flatten(place));
        let (velocity, config) = (lift(velocity, space), config.lift(space));
        let end = (self.lifted).move_and_slide(&shape.0, &start, velocity, time, &config, filter);
        MoveAndSlideOutput {
            // By the move, so that one who stands still is not moved by rounding.
            position: place.translation.truncate() + lower(end.position - start.translation, space),
            velocity: lower(end.velocity, space),
            ground: lower_hit(end.ground, space),
            hits: lower_hits(end.hits, space),
        }
    }
}
