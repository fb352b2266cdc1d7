//! Reads from the hierarchy what each mesh is to be given.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::components::{ColliderConstructor, ConstructedCollider, ConstructorSettings, Cooking};
use crate::compat::GetEach;
use crate::hierarchy::{MAX_DEPTH, Nodes};
use crate::{ColliderDensity, CollisionLayers, RigidBody, SpawnOrder, Wheel};

#[derive(bevy::ecs::query::QueryData)]
pub(super) struct Node {
    entity: Entity,
    constructor: Option<&'static ColliderConstructor>,
    pub settings: Option<&'static ConstructorSettings>,
    name: Option<&'static Name>,
    body: Option<&'static RigidBody>,
    pub order: Option<&'static SpawnOrder>,
    is_wheel: Has<Wheel>,
    has_collider: Has<crate::Collider>,
    is_model: (Has<Mesh3d>, Has<ConstructedCollider>),
}

/// What the entities at and above a mesh ask for.
pub(super) struct Wish {
    /// Never `Auto`.
    pub constructor: ColliderConstructor,
    pub cooking: Cooking,
    pub layers: Option<CollisionLayers>,
    pub density: Option<ColliderDensity>,
    /// The nearest body, unless that is static.
    pub body: Option<Entity>,
    /// Those with a constructor, nearest first.
    pub roots: Vec<Entity>,
}

#[derive(SystemParam)]
pub(super) struct Scenery<'w, 's> {
    parents: Nodes<'w, 's, &'static ChildOf>,
    pub children: Nodes<'w, 's, &'static Children>,
    pub nodes: Nodes<'w, 's, Node>,
}

fn fits(pattern: &str, name: &Name) -> bool {
    match pattern.strip_suffix('*') {
        Some(start) => name.starts_with(start),
        None => name.as_str() == pattern,
    }
}

fn rule_for<T: Copy>(rules: &[(String, T)], node: &NodeItem) -> Option<T> {
    let name = node.name?;
    Some(rules.iter().rfind(|(pattern, _)| fits(pattern, name))?.1)
}

impl Scenery<'_, '_> {
    /// None if there is no constructor at or above it.
    pub fn wish(&self, entity: Entity) -> Option<Wish> {
        let above = self.parents.iter_ancestors(entity).take(MAX_DEPTH);
        let line = Vec::from_iter(self.nodes.get_each(std::iter::once(entity).chain(above)));
        let roots = Vec::from_iter(
            line.iter()
                .filter(|own| own.constructor.is_some())
                .map(|own| own.entity),
        );
        roots.first()?;
        let usual = ConstructorSettings::default();
        let (named, settings) = (line.iter().enumerate())
            .find_map(|(place, own)| Some((&line[..=place], own.settings?)))
            .unwrap_or((&[], &usual));
        let chosen = line.iter().enumerate().find_map(|(place, own)| {
            let by_name = rule_for(&settings.constructors, own).filter(|_| place < named.len());
            // The settings' own entity always has a constructor, which must not hide their rules.
            (own.constructor
                .copied()
                .filter(|_| own.settings.is_none() || by_name.is_none()))
            .or(by_name)
            .or(own.is_wheel.then_some(ColliderConstructor::Skip))
        })?;
        let body = line.iter().find_map(|own| Some((own.entity, *own.body?)));
        Some(Wish {
            constructor: match (chosen, body) {
                (ColliderConstructor::Auto, Some((_, RigidBody::Dynamic))) => {
                    ColliderConstructor::ConvexHull
                }
                (ColliderConstructor::Auto, _) => ColliderConstructor::Trimesh,
                _ => chosen,
            },
            cooking: settings.cooking,
            layers: named.iter().find_map(|own| rule_for(&settings.layers, own)),
            density: named
                .iter()
                .find_map(|own| rule_for(&settings.densities, own)),
            body: body
                .filter(|own| own.1 != RigidBody::Static)
                .map(|own| own.0),
            roots,
        })
    }

    /// An entity and all below it, each before its children.
    pub fn family(&self, root: Entity) -> impl Iterator<Item = Entity> {
        let below = self.children.iter_descendants_depth_first(root);
        // Only a circle leads back to the root.
        std::iter::once(root).chain(below.take_while(move |&own| own != root))
    }

    pub fn has_models(&self, root: Entity) -> bool {
        self.nodes
            .get_each(self.family(root))
            .any(|own| own.is_model != (false, false))
    }

    /// Whether it is a dynamic body that waits for colliders which none of its meshes will give it.
    pub fn waits_in_vain(&self, root: Entity) -> bool {
        let waits = |own: NodeItem| {
            own.body == Some(&RigidBody::Dynamic)
                && own.constructor != Some(&ColliderConstructor::Skip)
        };
        let is_wanted = |entity| {
            (self.wish(entity)).is_some_and(|own| own.constructor != ColliderConstructor::Skip)
        };
        let gives = |own: NodeItem| own.has_collider || own.is_model.0 && is_wanted(own.entity);
        self.nodes.get(root).is_ok_and(waits) && !self.nodes.get_each(self.family(root)).any(gives)
    }

    pub fn makes_physics_wait(&self, root: Entity) -> bool {
        (self.nodes.get(root))
            .is_ok_and(|own| own.settings.is_some_and(|settings| settings.physics_waits))
    }

    /// The names in an entity's settings that nothing at or below it has.
    pub fn unused_names(&self, root: Entity) -> Vec<&str> {
        let settings = self.nodes.get(root).ok().and_then(|own| own.settings);
        let is_used = |pattern: &str| {
            (self.nodes.get_each(self.family(root)))
                .any(|own| own.name.is_some_and(|name| fits(pattern, name)))
        };
        let names = settings
            .into_iter()
            .flat_map(|own| own.names())
            .map(String::as_str);
        names.filter(|name| !is_used(name)).collect()
    }
}
