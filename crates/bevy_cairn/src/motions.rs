//! The last step's motion of each entity, for smoothing.

use bevy::prelude::*;

use crate::{hierarchy::Nodes, pose::Pose};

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
}

impl Motions {
    /// Records that `entity`, whose transform now holds `end`, came from `start`.
    #[inline]
    pub fn push(&mut self, entity: Entity, start: Pose, end: Pose) {
        self.list.push(Motion {
            entity,
            start,
            end,
            shown: end,
        });
    }

    pub fn clear(&mut self) {
        self.list.clear();
        self.is_smoothed = false;
    }

    /// Shows each entity at the pose that `pick` makes of its start and its end.
    pub fn show(
        &mut self,
        transforms: &mut Nodes<&mut Transform>,
        pick: impl Fn(Pose, Pose) -> Pose,
    ) {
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
            motion.shown = pick(motion.start, motion.end);
            motion.shown.write_to(&mut transform);
        }
    }
}
