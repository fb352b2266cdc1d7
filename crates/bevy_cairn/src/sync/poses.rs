//! Keeps [`Position`] and [`Rotation`] equal to the true pose.
//!
//! An edit goes into the `Transform`, and from there on is like any other move.

use bevy::prelude::*;

use super::refusals::{Fault, Refusals};
use crate::components::pose::ShownPose;
use crate::face::{Face, Lift, Lower};
use crate::hierarchy::{Ancestry, Lineage, Nodes, Places};
use crate::pose::Pose;
use crate::space::Space;
use crate::{Position, Rotation};

impl ShownPose {
    /// What the game has written: the pose that was there before, and the one that is now.
    fn edit<F: Face>(
        &self,
        position: Option<&F::Position>,
        rotation: Option<&F::Rotation>,
        space: Space,
    ) -> Option<[Pose; 2]> {
        let before = Pose {
            translation: self.position.0,
            rotation: self.rotation.0,
        };
        let after = Pose {
            translation: position
                .map(|own| own.lift(space))
                .filter(|&own| own != Position::UNSET)
                .map_or(before.translation, |own| own.0),
            rotation: rotation
                .map(|own| own.lift(space))
                .filter(|&own| own != Rotation::UNSET)
                .map_or(before.rotation, |own| own.0),
        };
        (before != after).then_some([before, after])
    }
}

type Shown<F> = (
    Entity,
    &'static mut ShownPose,
    Option<&'static mut <F as Face>::Position>,
    Option<&'static mut <F as Face>::Rotation>,
);

pub(crate) fn read_poses<F: Face>(
    mut poses: Nodes<Shown<F>>,
    (lineage, mut transforms): (Lineage, Nodes<&mut Transform>),
    mut refusals: Refusals,
    space: Res<Space>,
    mut ancestry: Local<Ancestry>,
) {
    let space = *space;
    let mut edits = Vec::new();
    for (entity, mut shown, position, rotation) in &mut poses {
        if let Some(edit) = shown.edit::<F>(position.as_deref(), rotation.as_deref(), space) {
            ancestry.gather(entity, &lineage, &transforms.as_readonly());
            edits.push((ancestry.ancestors().len(), entity, edit));
            // They are filled in again at the end of the pass.
            *shown = default();
            position
                .into_iter()
                .for_each(|mut own| *own = Lower::lower(Position::UNSET, space));
            rotation
                .into_iter()
                .for_each(|mut own| *own = Lower::lower(Rotation::UNSET, space));
        }
    }
    // Parents first.
    edits.sort_by_key(|&(depth, ..)| depth);
    for (_, entity, [before, after]) in edits {
        ancestry.gather(entity, &lineage, &transforms.as_readonly());
        let Ok(mut transform) = transforms.get_mut(entity) else {
            continue;
        };
        let wanted = Pose::from(&ancestry.to_world(&transform)).with_edits(before, after);
        match ancestry
            .to_local(wanted)
            .filter(|own| own.rotation.length_squared().is_normal())
        {
            Some(local) => space.keep_depth(local, &transform).write_to(&mut transform),
            None => {
                let cause =
                    "its `Position` and `Rotation` must be finite, and no scale above it zero";
                refusals.report(entity, Fault::Transform, cause);
            }
        }
    }
}

/// An edit that has yet to be read is left as it is.
pub(crate) fn write_poses<F: Face>(mut poses: Nodes<Shown<F>>, mut places: Places) {
    let space = places.space();
    for (entity, mut shown, position, rotation) in &mut poses {
        if shown
            .edit::<F>(position.as_deref(), rotation.as_deref(), space)
            .is_some()
        {
            continue;
        }
        let place = places.of(entity);
        if place.translation.is_finite() && place.rotation.is_finite() {
            let at = F::Position::lower(Position(place.translation), space);
            let turn = F::Rotation::lower(Rotation(place.rotation), space);
            // As they will be read back, with any rounding.
            shown.set_if_neq(ShownPose {
                position: at.lift(space),
                rotation: turn.lift(space),
            });
            position.map(|mut own| own.set_if_neq(at));
            rotation.map(|mut own| own.set_if_neq(turn));
        }
    }
}
