//! Moves a shape through the world, for games that drive a kinematic character themselves.

use std::time::Duration;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use cairn_solver::{Slide, builders};

use crate::{Collider, SpatialFilter, SpatialHit, SpatialQuery};

/// Finds where a shape ends up if it moves and slides along all that it meets. It changes nothing itself.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_cairn::prelude::*;
/// /// On a `RigidBody::Kinematic` with a `Collider`.
/// #[derive(Component)]
/// struct Player {
///     velocity: Vec3,
/// }
///
/// /// In `FixedUpdate`.
/// fn walk(mover: MoveAndSlide, time: Res<Time>, player: Single<(Entity, &Collider, &mut Transform, &mut Player)>) {
///     let (entity, shape, mut place, mut player) = player.into_inner();
///     let velocity = vec3(3.0, player.velocity.y - 9.81 * time.delta_secs(), 0.0);
///     let filter = SpatialFilter::default().without([entity]);
///     let end = mover.move_and_slide(shape, &place, velocity, time.delta(), &default(), &filter);
///     (place.translation, player.velocity) = (end.position, end.velocity);
/// }
/// ```
#[derive(SystemParam)]
pub struct MoveAndSlide<'w> {
    query: SpatialQuery<'w>,
}

/// What a [`MoveAndSlide`] can walk on.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MoveAndSlideConfig {
    /// The way up; y by default. With none there is no ground, and every surface is as a wall.
    pub up: Option<Dir3>,
    /// The steepest ground that it stands on, in rad; 50° by default.
    pub max_slope: f32,
    /// The tallest step that it walks up, in m; 0.35 by default.
    pub step_height: f32,
    /// The deepest step that it walks down with no fall, in m; 0.35 by default.
    pub snap_distance: f32,
}

builders!(MoveAndSlideConfig {
    with_up(up: Option<Dir3>),
    with_max_slope(max_slope: f32),
    with_step_height(step_height: f32),
    with_snap_distance(snap_distance: f32),
});

impl Default for MoveAndSlideConfig {
    fn default() -> Self {
        let usual = Slide::default();
        Self {
            up: Some(Dir3::Y),
            max_slope: usual.max_slope,
            step_height: usual.step_height,
            snap_distance: usual.snap_distance,
        }
    }
}

/// Where a [`MoveAndSlide`] ended.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MoveAndSlideOutput {
    /// Of the shape's origin.
    pub position: Vec3,
    /// What is left of the velocity. On the ground it is level, and is that over the ground.
    pub velocity: Vec3,
    /// What it stands on. The distance of each hit is the small gap that it keeps.
    pub ground: Option<SpatialHit>,
    /// What was in its way or overlapped it, in the order met.
    pub hits: Vec<SpatialHit>,
}

impl MoveAndSlide<'_> {
    /// Moves a solid `shape` from a `place` in world space, at `velocity` for this `time`. Add gravity to
    /// the velocity yourself. The `filter` says which physics world it is in.
    ///
    /// It gets out of overlaps, climbs steps and slopes, keeps to the ground, and rides on ground that has a
    /// velocity. With bad numbers it stays where it is, which is logged once.
    pub fn move_and_slide(
        &self,
        shape: &Collider,
        place: &Transform,
        velocity: Vec3,
        time: Duration,
        config: &MoveAndSlideConfig,
        filter: &SpatialFilter,
    ) -> MoveAndSlideOutput {
        let slide = Slide::default()
            .with_up(config.up.map(Vec3::from))
            .with_max_slope(config.max_slope)
            .with_step_height(config.step_height)
            .with_snap_distance(config.snap_distance);
        let outcome = self.query.ask(filter, |engine, filter| {
            let solid = (
                &shape.scaled_shape(place.scale)?,
                place.translation,
                place.rotation,
            );
            (engine.move_and_slide(solid, velocity, time.as_secs_f32(), &slide, filter)).map(Some)
        });
        let Some(outcome) = outcome else {
            return MoveAndSlideOutput {
                position: place.translation,
                velocity: Vec3::ZERO,
                ground: None,
                hits: Vec::new(),
            };
        };
        let named = |hit| self.query.hit(hit, filter);
        MoveAndSlideOutput {
            position: outcome.position,
            velocity: outcome.velocity,
            ground: outcome.ground.and_then(named),
            hits: outcome.hits.into_iter().filter_map(named).collect(),
        }
    }
}
