//! A body's merged shape, and the colliders that it is made of.

use std::sync::Arc;

use bevy::{math::DAffine3, prelude::*};
use cairn_solver::{MassProperties, Shape};

use super::rename::Rename;
use crate::Collider;

/// A shape, with its position and rotation in its body's axes.
pub(super) type Placed = (Shape, Vec3, Quat);

/// A collider, and the map from its space to its body's axes.
#[derive(Clone, PartialEq)]
pub(super) struct Member {
    pub(super) entity: Entity,
    pub(super) collider: Collider,
    pub(super) map: DAffine3,
    /// In m.
    pub(super) margin: f32,
    /// Whether its triangles or segments are made solid, as a dynamic body needs.
    pub(super) is_shell: bool,
}

/// A body's merged shape, and what that was made from.
#[derive(Clone)]
pub(crate) struct Assembly {
    pub(super) members: Vec<Member>,
    /// For each of the shape's parts, the index of its member.
    pub(super) sources: Vec<u32>,
    pub(super) shape: Shape,
    /// Of each member in the body's axes, at a density of 1.
    pub(super) masses: Vec<MassProperties>,
}

impl Assembly {
    pub fn collider_of(&self, part: u32) -> Entity {
        self.members[self
            .sources
            .get(part as usize)
            .map_or(0, |&source| source as usize)]
        .entity
    }

    /// The entities whose colliders it holds.
    pub fn entities(&self) -> impl Iterator<Item = Entity> {
        self.members.iter().map(|member| member.entity)
    }

    pub fn rename(this: &mut Arc<Self>, rename: Rename) {
        if this
            .members
            .iter()
            .any(|member| rename(member.entity) != member.entity)
        {
            for member in &mut Arc::make_mut(this).members {
                member.entity = rename(member.entity);
            }
        }
    }
}
