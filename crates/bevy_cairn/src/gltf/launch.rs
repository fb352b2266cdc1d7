//! Sets a spawned scene's bodies moving.

use bevy::prelude::*;

use crate::hierarchy::{Nodes, Places};
use crate::{AngularVelocity, LinearVelocity};

/// A body's first velocities, in its own axes. How these lie is known only once the scene is spawned.
#[derive(Component, Reflect, Clone, Copy, Debug)]
#[reflect(Component, Clone, Debug)]
pub(super) struct Launch {
    pub linear: Vec3,
    pub angular: Vec3,
}

pub(super) fn launch(bodies: Nodes<(Entity, &Launch)>, mut places: Places, mut commands: Commands) {
    for (entity, launch) in &bodies {
        let rotation = places.of(entity).rotation;
        commands.entity(entity).try_remove::<Launch>().try_insert((
            LinearVelocity(rotation * launch.linear),
            AngularVelocity(rotation * launch.angular),
        ));
    }
}
