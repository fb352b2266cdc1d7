//! The last step's motion of each entity, for smoothing.

use bevy::prelude::*;

use crate::{PhysicsSettings, hierarchy::Nodes, pose::Pose};

/// How an entity is drawn between ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) enum Easing {
    Off,
    #[default]
    Interpolate,
    Extrapolate,
}

impl Easing {
    /// For those that have no wish of their own.
    pub fn usual(settings: &PhysicsSettings) -> Self {
        match settings.interpolation {
            true => Self::Interpolate,
            false => Self::Off,
        }
    }
}

/// The entities that the last step moved. Those at rest cost nothing.
#[derive(Default)]
pub(crate) struct Motions {
    list: Vec<Motion>,
    /// Whether the transforms hold smoothed poses now.
    pub is_smoothed: bool,
}

/// One step's motion of an entity, in its parent's space.
struct Motion {
    entity: Entity,
    start: Pose,
    end: Pose,
    /// What was last written to the transform. Any difference from it is the game's edit.
    shown: Pose,
    is_ahead: bool,
}

impl Motions {
    /// Records that `entity`, whose transform now holds `end`, came from `start`.
    #[inline]
    pub fn push(&mut self, entity: Entity, start: Pose, end: Pose, easing: Easing) {
        if easing == Easing::Off {
            return;
        }
        self.list.push(Motion {
            entity,
            start,
            end,
            shown: end,
            is_ahead: easing == Easing::Extrapolate,
        });
    }

    pub fn clear(&mut self) {
        self.list.clear();
        self.is_smoothed = false;
    }

    /// See [`WorldsMut::remeasure`](crate::worlds::WorldsMut::remeasure).
    pub fn remeasure(&mut self, remeasure: impl Fn(Entity, &mut Vec3)) {
        for motion in &mut self.list {
            for pose in [&mut motion.start, &mut motion.end, &mut motion.shown] {
                remeasure(motion.entity, &mut pose.translation);
            }
        }
    }

    /// Shows each entity as it is this `fraction` of a tick after the last, or with none at its true pose.
    pub fn show(&mut self, transforms: &mut Nodes<&mut Transform>, fraction: Option<f32>) {
        for motion in &mut self.list {
            let Ok(mut transform) = transforms.get_mut(motion.entity) else {
                continue;
            };
            let present = Pose::from(&*transform);
            if present != motion.shown {
                // A teleport moves both ends, so that no frame is drawn on the way.
                motion.start = motion.start.with_edits(motion.shown, present);
                motion.end = motion.end.with_edits(motion.shown, present);
            }
            motion.shown = fraction.map_or(motion.end, |fraction| {
                (motion.start).towards(motion.end, fraction + f32::from(motion.is_ahead))
            });
            motion.shown.write_to(&mut transform);
        }
    }
}
