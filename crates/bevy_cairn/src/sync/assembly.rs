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
pub(crate) struct Member {
    pub entity: Entity,
    pub collider: Collider,
    pub map: DAffine3,
    /// In m.
    pub margin: f32,
    /// Whether its triangles or segments are made solid, as a dynamic body needs.
    pub is_shell: bool,
}

/// A body's merged shape, and what that was made from.
#[derive(Clone)]
pub(crate) struct Assembly {
    pub members: Vec<Member>,
    /// For each of the shape's parts, the index of its member.
    pub sources: Vec<u32>,
    pub shape: Shape,
    /// Of each member in the body's axes, at a density of 1.
    pub masses: Vec<MassProperties>,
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
