//! Keeps [`Position`] and [`Rotation`] equal to the true pose.
//!
//! An edit goes into the `Transform`, and from there on is like any other move.

use bevy::prelude::*;

use super::refusals::{Fault, Refusals};
use crate::components::pose::ShownPose;
use crate::hierarchy::{Ancestry, Nodes, Places};
use crate::pose::Pose;
use crate::{Position, Rotation};

impl ShownPose {
    /// What the game has written: the pose that was there before, and the one that is now.
    fn edit(&self, position: Option<&Position>, rotation: Option<&Rotation>) -> Option<[Pose; 2]> {
        let before = Pose {
            translation: self.position.0,
            rotation: self.rotation.0,
        };
        let after = Pose {
            translation: position
                .filter(|&&own| own != Position::UNSET)
                .map_or(before.translation, |own| own.0),
            rotation: rotation
                .filter(|&&own| own != Rotation::UNSET)
                .map_or(before.rotation, |own| own.0),
        };
        (before != after).then_some([before, after])
    }
}

type Shown = (
    Entity,
    &'static mut ShownPose,
    Option<&'static mut Position>,
    Option<&'static mut Rotation>,
);

pub(crate) fn read_poses(
    mut poses: Nodes<Shown>,
    (parents, mut transforms): (Nodes<&ChildOf>, Nodes<&mut Transform>),
    mut refusals: Refusals,
    mut ancestry: Local<Ancestry>,
) {
    let mut edits = Vec::new();
    for (entity, mut shown, position, rotation) in &mut poses {
        if let Some(edit) = shown.edit(position.as_deref(), rotation.as_deref()) {
            ancestry.gather(entity, &parents, &transforms.as_readonly());
            edits.push((ancestry.ancestors().len(), entity, edit));
            // They are filled in again at the end of the pass.
            *shown = default();
            position
                .into_iter()
                .for_each(|mut own| *own = Position::UNSET);
            rotation
                .into_iter()
                .for_each(|mut own| *own = Rotation::UNSET);
        }
    }
    // Parents first.
    edits.sort_by_key(|&(depth, ..)| depth);
    for (_, entity, [before, after]) in edits {
        ancestry.gather(entity, &parents, &transforms.as_readonly());
        let Ok(mut transform) = transforms.get_mut(entity) else {
            continue;
        };
        let wanted = Pose::from(&ancestry.to_world(&transform)).with_edits(before, after);
        match ancestry
            .to_local(wanted)
            .filter(|own| own.rotation.length_squared().is_normal())
        {
            Some(local) => local.write_to(&mut transform),
            None => {
                let cause =
                    "its `Position` and `Rotation` must be finite, and no scale above it zero";
                refusals.report(entity, Fault::Transform, cause);
            }
        }
    }
}

/// An edit that has yet to be read is left as it is.
pub(crate) fn write_poses(mut poses: Nodes<Shown>, mut places: Places) {
    for (entity, mut shown, position, rotation) in &mut poses {
        if shown
            .edit(position.as_deref(), rotation.as_deref())
            .is_some()
        {
            continue;
        }
        let place = places.of(entity);
        if place.translation.is_finite() && place.rotation.is_finite() {
            let now = ShownPose {
                position: Position(place.translation),
                rotation: Rotation(place.rotation),
            };
            position.map(|mut own| own.set_if_neq(now.position));
            rotation.map(|mut own| own.set_if_neq(now.rotation));
            shown.set_if_neq(now);
        }
    }
}
