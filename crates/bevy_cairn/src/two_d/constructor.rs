//! Makes the collider of an entity's `Mesh2d`.

use bevy::ecs::entity::EntityHashSet;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use super::Collider;
use crate::RigidBody;
use crate::hierarchy::{MAX_DEPTH, Nodes};
use crate::sets::{Construct, Mirror};
use crate::sync::description::Uncooked;
use crate::sync::pending::List;
use crate::sync::refusals::{Fault, Refusals};
use crate::worlds::WorldsMut;

/// Gives its entity the [`Collider`] of its `Mesh2d` as soon as that has loaded, and is then taken
/// off. Until then a dynamic body that has no other collider waits where it is.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[type_path = "bevy_cairn::two_d"]
#[type_name = "ColliderConstructor2d"]
#[require(Transform)]
#[non_exhaustive]
pub enum ColliderConstructor {
    /// [`Collider::from_mesh`].
    #[default]
    Exact,
    /// [`Collider::convex_hull_from_mesh`].
    ConvexHull,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Mirror, construct_colliders.in_set(Construct));
}

fn construct_colliders(
    constructors: Query<(Entity, &ColliderConstructor, Option<&Mesh2d>)>,
    (meshes, server): (Option<Res<Assets<Mesh>>>, Option<Res<AssetServer>>),
    (parents, bodies): (Nodes<&ChildOf>, Nodes<Has<RigidBody>>),
    (mut uncooked, mut worlds): (ResMut<Uncooked>, WorldsMut),
    mut refusals: Refusals,
    mut commands: Commands,
) {
    // Entities with one mesh share its collider.
    let (mut made, mut waiting) = (HashMap::new(), EntityHashSet::new());
    for (entity, &constructor, mesh) in &constructors {
        let has_failed = |mesh| {
            server
                .as_ref()
                .is_some_and(|own| own.load_state(mesh).is_failed())
        };
        let result = match mesh
            .zip(meshes.as_ref())
            .map(|(own, all)| (own.id(), all.get(own)))
        {
            None => Err("it has a `ColliderConstructor` but no `Mesh2d`".to_owned()),
            Some((id, None)) if has_failed(id) => Err("that failed to load".to_owned()),
            Some((_, None)) => {
                let above = parents.iter_ancestors(entity).take(MAX_DEPTH);
                let mut line = std::iter::once(entity).chain(above);
                waiting.extend(line.find(|&own| bodies.get(own) == Ok(true)));
                continue;
            }
            Some((id, Some(mesh))) => {
                let make = || match constructor {
                    ColliderConstructor::Exact => Collider::from_mesh(mesh),
                    ColliderConstructor::ConvexHull => Collider::convex_hull_from_mesh(mesh),
                };
                let own = made.entry((id, constructor)).or_insert_with(make);
                own.clone().map_err(|cause| cause.to_string())
            }
        };
        match result {
            Ok(collider) => _ = commands.entity(entity).try_insert(collider),
            Err(cause) => refusals.report(entity, Fault::Mesh, cause),
        }
        commands.entity(entity).try_remove::<ColliderConstructor>();
    }
    for &body in uncooked.0.difference(&waiting) {
        worlds.touch(List::Bodies, body);
    }
    uncooked.0 = waiting;
}
