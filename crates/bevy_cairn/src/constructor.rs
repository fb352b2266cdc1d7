//! Makes colliders from meshes as they load.

use bevy::ecs::entity::{EntityHashMap, EntityHashSet};
use bevy::ecs::system::SystemParam;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use crate::hierarchy::{Descent, MAX_DEPTH, Nodes};
use crate::sets::{Construct, Mirror};
use crate::sync::changes::Changes;
use crate::sync::refusals::{Fault, Refusals};
use crate::wheel_constructor::construct_wheels;
use crate::{Collider, MeshColliderError, RigidBody, Wheel, WheelConstructor};

/// Gives a [`Collider`] to each `Mesh3d` at or below this entity, as soon as it has loaded. The
/// nearest constructor counts, and an entity with a collider of your own keeps it. A [`Wheel`]'s meshes get none.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_cairn::prelude::*;
/// fn load_level(mut commands: Commands, assets: Res<AssetServer>) {
///     let level = WorldAssetRoot(assets.load("level.glb#Scene0"));
///     commands.spawn((level, ColliderConstructor::Auto));
/// }
/// ```
///
/// Each mesh is cooked once, however many entities show it, and again if it changes. A dynamic
/// body with a constructor waits where it is until it has a collider.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum ColliderConstructor {
    /// A hull for each mesh of a dynamic body, and otherwise the triangles.
    #[default]
    Auto,
    /// [`Collider::trimesh_from_mesh`].
    Trimesh,
    /// [`Collider::convex_hull_from_mesh`].
    ConvexHull,
    /// [`Collider::convex_decomposition_from_mesh`].
    #[cfg(feature = "decomposition")]
    ConvexDecomposition,
    /// No colliders: for grass, say, within a level that has them.
    Skip,
}

/// Marks a collider that a [`ColliderConstructor`] made, and may make again.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct ConstructedCollider;

type Recipe = (AssetId<Mesh>, ColliderConstructor);

#[derive(Default)]
struct Kitchen {
    cooked: HashMap<Recipe, Result<Collider, MeshColliderError>>,
    /// Entities whose mesh has not loaded, in the order found.
    waiting: Vec<Entity>,
    /// What each entity was last given, by which a collider of the game's own is told.
    given: EntityHashMap<Collider>,
    descent: Descent,
}

#[derive(SystemParam)]
struct Scenery<'w, 's> {
    parents: Nodes<'w, 's, &'static ChildOf>,
    children: Nodes<'w, 's, &'static Children>,
    rules: Nodes<
        'w,
        's,
        (
            Option<&'static ColliderConstructor>,
            Option<&'static RigidBody>,
            Has<Wheel>,
        ),
    >,
    models: Nodes<
        'w,
        's,
        (
            Entity,
            &'static Mesh3d,
            Option<&'static Collider>,
            Has<ConstructedCollider>,
        ),
    >,
}

type Edits<'w, 's> = (
    Changes<'w, 's, ColliderConstructor>,
    Changes<'w, 's, Mesh3d>,
    Changes<'w, 's, ChildOf>,
    Changes<'w, 's, RigidBody>,
    Changes<'w, 's, Wheel>,
);

impl Scenery<'_, '_> {
    fn constructor_of(&self, entity: Entity) -> Option<ColliderConstructor> {
        let line = || {
            std::iter::once(entity)
                .chain(self.parents.iter_ancestors(entity).take(MAX_DEPTH))
                .filter_map(|own| self.rules.get(own).ok())
        };
        Some(
            match (
                line()
                    .find_map(|rules| rules.0.or(rules.2.then_some(&ColliderConstructor::Skip)))?,
                line().find_map(|rules| rules.1),
            ) {
                (ColliderConstructor::Auto, Some(RigidBody::Dynamic)) => {
                    ColliderConstructor::ConvexHull
                }
                (ColliderConstructor::Auto, _) => ColliderConstructor::Trimesh,
                (&chosen, _) => chosen,
            },
        )
    }
}

pub(crate) fn plugin(app: &mut App) {
    let has_constructors = |constructors: Nodes<&ColliderConstructor>| !constructors.is_empty();
    let is_needed = resource_exists::<Assets<Mesh>>.and_then(has_constructors);
    app.register_type::<ColliderConstructor>()
        .register_type::<ConstructedCollider>()
        .register_type::<WheelConstructor>()
        .add_systems(
            Mirror,
            (
                construct_wheels.run_if(resource_exists::<Assets<Mesh>>),
                construct_colliders.run_if(is_needed),
            )
                .chain()
                .in_set(Construct),
        );
}

fn construct_colliders(
    (meshes, mut news): (Res<Assets<Mesh>>, MessageReader<AssetEvent<Mesh>>),
    (scenery, edits): (Scenery, Edits),
    mut removed: RemovedComponents<ConstructedCollider>,
    mut kitchen: Local<Kitchen>,
    mut refusals: Refusals,
    mut commands: Commands,
) {
    let Kitchen {
        cooked,
        waiting,
        given,
        descent,
    } = &mut *kitchen;
    removed.read().for_each(|entity| _ = given.remove(&entity));
    for event in news.read() {
        if let AssetEvent::Modified { id } | AssetEvent::Removed { id } = *event
            && cooked.extract_if(|recipe, _| recipe.0 == id).count() > 0
            && matches!(event, AssetEvent::Modified { .. })
        {
            let shown = scenery
                .models
                .iter()
                .filter(|(_, mesh, ..)| mesh.id() == id);
            shown.for_each(|(entity, ..)| descent.add_root(entity));
        }
    }
    edits.4.for_each(|entity, _| descent.add_root(entity));
    edits.3.for_each(|entity, _| descent.add_root(entity));
    edits.2.for_each(|entity, _| descent.add_root(entity));
    edits.1.for_each(|entity, _| descent.add_root(entity));
    // The last roots are walked first, so a scene's colliders come in the order of its hierarchy.
    edits.0.for_each(|entity, _| descent.add_root(entity));
    let mut due = std::mem::take(waiting);
    descent.walk(&scenery.children, |entity| due.push(entity));

    let mut seen = EntityHashSet::new();
    due.retain(|&entity| seen.insert(entity));
    for (entity, mesh, collider, is_marked) in scenery.models.iter_many(due) {
        let is_ours = is_marked
            && given
                .get(&entity)
                .is_none_or(|given| Some(given) == collider);
        let Some(constructor) = scenery
            .constructor_of(entity)
            .filter(|_| is_ours || collider.is_none())
        else {
            continue;
        };
        if constructor == ColliderConstructor::Skip {
            commands
                .entity(entity)
                .try_remove::<(Collider, ConstructedCollider)>();
            continue;
        }
        let Some(model) = meshes.get(mesh) else {
            waiting.push(entity);
            continue;
        };
        match cooked
            .entry((mesh.id(), constructor))
            .or_insert_with(|| cook(model, constructor))
        {
            Ok(made) if Some(&*made) == collider => {}
            Ok(made) => {
                given.insert(entity, made.clone());
                commands
                    .entity(entity)
                    .try_insert((made.clone(), ConstructedCollider));
            }
            Err(cause) => refusals.report(entity, Fault::Mesh, cause),
        }
    }
}

fn cook(mesh: &Mesh, constructor: ColliderConstructor) -> Result<Collider, MeshColliderError> {
    match constructor {
        ColliderConstructor::ConvexHull => Collider::convex_hull_from_mesh(mesh),
        #[cfg(feature = "decomposition")]
        ColliderConstructor::ConvexDecomposition => Collider::convex_decomposition_from_mesh(mesh),
        _ => Collider::trimesh_from_mesh(mesh),
    }
}
