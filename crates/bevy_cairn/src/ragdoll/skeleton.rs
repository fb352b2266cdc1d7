//! Reads a figure's bones, and the skin on each, in world space.

use bevy::ecs::system::SystemParam;
use bevy::math::{DQuat, DVec3};
use bevy::prelude::*;

use super::anatomy::Anatomy;
use super::bones::{Choice, RagdollBones};
use crate::hierarchy::{MAX_DEPTH, Nodes, Places};

pub(super) struct Bone {
    pub entity: Entity,
    pub name: String,
    pub anatomy: Anatomy,
    pub choice: Choice,
    pub parent: Option<usize>,
    pub start: DVec3,
    pub rotation: DQuat,
    pub local: Transform,
    /// The vertices that mostly follow it.
    pub skin: Vec<DVec3>,
    /// Whether it has much of a say in any vertex. On a coarse mesh it may have no more.
    pub bends_skin: bool,
}

#[derive(SystemParam)]
pub(super) struct Skeletons<'w, 's> {
    pub places: Places<'w, 's>,
    nodes: Nodes<'w, 's, (&'static Transform, Option<&'static Name>)>,
}

impl Skeletons<'_, '_> {
    /// Parents come first.
    pub fn read(&mut self, mut entities: Vec<Entity>, choices: &RagdollBones) -> Vec<Bone> {
        entities.retain(|&entity| self.nodes.contains(entity));
        entities.sort_by_cached_key(|&entity| {
            self.places
                .ancestry(entity)
                .ancestors()
                .len()
                .min(MAX_DEPTH)
        });
        let read = |(index, &entity): (usize, &Entity)| {
            let (place, (&local, name)) = (self.places.of(entity), self.nodes.get(entity).ok()?);
            let mut above = self.places.ancestry(entity).ancestors().iter();
            let name = name.map_or("", Name::as_str).to_owned();
            Some(Bone {
                entity,
                anatomy: Anatomy::of(&name),
                choice: choices.choice_for(&name),
                name,
                parent: above.find_map(|(ancestor, _)| {
                    entities[..index].iter().position(|bone| bone == ancestor)
                }),
                start: place.translation.as_dvec3(),
                rotation: place.rotation.as_dquat().normalize(),
                local,
                skin: Vec::new(),
                bends_skin: false,
            })
        };
        let mut bones = Vec::from_iter(entities.iter().enumerate().filter_map(read));
        for index in 0..bones.len() {
            // The hips of a whole figure may hold handles for both knees.
            let children = bones.iter().filter(|child| child.parent == Some(index));
            let mut limbs = children
                .filter_map(|child| Anatomy::named_for_joint(&bones[index].name, &child.name));
            if let (Some(limb), None, Some(_)) = (limbs.next(), limbs.next(), bones[index].parent) {
                bones[index].anatomy = limb;
            }
        }
        bones
    }
}

/// From a bone's start to the child that carries its line on, if it has any.
pub(super) fn span_of(bones: &[Bone], index: usize) -> Option<DVec3> {
    let children = bones.iter().filter(|child| child.parent == Some(index));
    let mean = |children: &mut dyn Iterator<Item = &Bone>| {
        let (sum, count) = children.fold((DVec3::ZERO, 0.0), |(sum, count), child| {
            (sum + child.start - bones[index].start, count + 1.0)
        });
        (count > 0.0).then(|| sum / count)
    };
    let is_trunk = |child: &&Bone| {
        let name = child.name.to_ascii_lowercase();
        ["spine", "chest", "neck", "head"]
            .iter()
            .any(|part| name.contains(part))
    };
    mean(&mut children.clone().filter(is_trunk)).or_else(|| mean(&mut children.clone()))
}
