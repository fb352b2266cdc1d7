//! The plugin, with the face of two dimensions.

use bevy::ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy::prelude::*;

use super::Gravity;
use super::face::{TwoD, only_in_2d};
use super::strays::warn_of_3d;
use crate::plugin::{add_stages, add_sync, has_physics};
use crate::space::Space;

/// Simulates every [`RigidBody`](crate::RigidBody), [`Collider`](super::Collider) and joint in the
/// plane, one step in each fixed tick.
///
/// It needs only `MinimalPlugins`. An app has either this or the 3D plugin.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PhysicsPlugin {
    schedule: Option<InternedScheduleLabel>,
    length_unit: f32,
}

impl Default for PhysicsPlugin {
    fn default() -> Self {
        Self {
            schedule: None,
            length_unit: 1.0,
        }
    }
}

impl PhysicsPlugin {
    /// Steps in a schedule of your own, as [the 3D plugin](crate::PhysicsPlugin::in_schedule) can.
    pub fn in_schedule(schedule: impl ScheduleLabel) -> Self {
        Self {
            schedule: Some(schedule.intern()),
            ..default()
        }
    }

    /// Sets how many of the game's units, such as pixels, make a metre: from 0.001 to 1,000,000, and
    /// 1 by default. About half the height of a person is right.
    #[must_use]
    pub fn with_length_unit(self, units_per_metre: f32) -> Self {
        Self {
            length_unit: units_per_metre,
            ..self
        }
    }
}

impl Plugin for PhysicsPlugin {
    fn build(&self, app: &mut App) {
        if has_physics(app) {
            return;
        }
        let mut unit = self.length_unit;
        if !(1e-3..=1e6).contains(&unit) {
            warn!("the length unit must be from 0.001 to 1,000,000, but is {unit}, so 1 is used");
            unit = 1.0;
        }
        let space = Space::plane(unit);
        if !app.world().contains_resource::<Gravity>() {
            app.insert_resource(Gravity(space.units(Gravity::default().0)));
        }
        add_sync::<TwoD>(app, space, |all| only_in_2d(all));
        #[cfg(feature = "mesh")]
        super::constructor::plugin(app);
        warn_of_3d(app);
        add_stages::<TwoD>(app, self.schedule);
    }
}
