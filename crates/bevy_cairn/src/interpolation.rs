//! Smooths motion between fixed ticks.
//!
//! Between ticks, the [`Transform`] of a moving body shows a pose between those of its last two
//! steps. The true pose is put back before the next tick, so fixed systems never see a smoothed one.

use bevy::prelude::*;

use crate::{hierarchy::Nodes, pose::Pose};

/// The entities that the last step moved. Those at rest cost nothing.
#[derive(Resource, Default)]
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

    fn show(&mut self, transforms: &mut Nodes<&mut Transform>, pick: impl Fn(&Motion) -> Pose) {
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
            motion.shown = pick(motion);
            motion.shown.write_to(&mut transform);
        }
    }
}

pub(crate) fn show_smoothed_poses(
    time: Res<Time<Fixed>>,
    mut motions: ResMut<Motions>,
    mut transforms: Nodes<&mut Transform>,
) {
    let fraction = time.overstep_fraction().min(1.0);
    motions.show(&mut transforms, |motion| {
        motion.start.towards(motion.end, fraction)
    });
    motions.is_smoothed = true;
}

pub(crate) fn restore_true_poses(
    mut motions: ResMut<Motions>,
    mut transforms: Nodes<&mut Transform>,
) {
    if std::mem::take(&mut motions.is_smoothed) {
        motions.show(&mut transforms, |motion| motion.end);
    }
}

pub(crate) fn forget_motions(mut motions: ResMut<Motions>) {
    motions.clear();
}
