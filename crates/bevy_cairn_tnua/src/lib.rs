//! Runs [Tnua](https://github.com/idanarye/bevy-tnua)'s floating character controller on Cairn.
//!
//! Add [`TnuaCairnPlugin`] beside Tnua's own plugin, in the same schedule. A character is a dynamic
//! body with a `TnuaController`.

mod colliders;
mod motors;
mod sensors;
mod worlds;

use bevy::ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy::prelude::*;
use bevy_cairn::prelude::*;
use bevy_tnua_physics_integration_layer::{TnuaPipelineSystems, TnuaSystems};

pub use colliders::TnuaSpatialExtCairn;
pub use sensors::TnuaCairnSensorShape;

/// Feeds Tnua's sensors from Cairn, and applies its motors. By default it runs in [`FixedUpdate`].
#[derive(Clone, Debug)]
pub struct TnuaCairnPlugin {
    schedule: InternedScheduleLabel,
}

impl TnuaCairnPlugin {
    /// Runs in this schedule, which must run once for each step of the physics.
    pub fn new(schedule: impl ScheduleLabel) -> Self {
        Self {
            schedule: schedule.intern(),
        }
    }
}

impl Default for TnuaCairnPlugin {
    fn default() -> Self {
        Self::new(FixedUpdate)
    }
}

impl Plugin for TnuaCairnPlugin {
    fn build(&self, app: &mut App) {
        let sense = (sensors::track, sensors::cast, sensors::scan).chain();
        app.configure_sets(
            self.schedule,
            TnuaSystems
                .before(PhysicsSystems::Prepare)
                .run_if(worlds::is_running),
        )
        .add_systems(
            self.schedule,
            (
                sense.in_set(TnuaPipelineSystems::Sensors),
                motors::drive.in_set(TnuaPipelineSystems::Motors),
            ),
        );
    }
}
