//! What has been cooked, what is cooking, and who was given what.

use bevy::ecs::entity::EntityHashMap;
use bevy::platform::collections::{HashMap, HashSet};
use bevy::prelude::*;
use bevy::tasks::futures::check_ready;
use bevy::tasks::{AsyncComputeTaskPool, Task};

use super::components::ColliderConstructor;
use super::cook::{Cooked, prepare};
use super::skin::SkinPose;
use crate::{Collider, ColliderDensity, CollisionLayers};

pub(super) type Recipe = (AssetId<Mesh>, ColliderConstructor);

enum Dish {
    Cooking(Task<Cooked>),
    Done(Cooked),
}

/// What an entity was last given, by which the game's own components are told.
#[derive(Default)]
pub(super) struct Given {
    /// None once its mesh has changed.
    pub recipe: Option<Recipe>,
    pub collider: Option<Collider>,
    pub layers: Option<CollisionLayers>,
    pub density: Option<ColliderDensity>,
}

/// A constructor that has yet to be announced as ready.
pub(super) struct Busy {
    pub entity: Entity,
    /// When physics began to wait for it, by the real clock.
    pub waited_since: Option<f32>,
}

#[derive(Resource, Default)]
pub(super) struct Kitchen {
    dishes: HashMap<(Recipe, SkinPose), Dish>,
    pub given: EntityHashMap<Given>,
    /// The meshes whose colliders are on their way, each with its pose once that has been read.
    pub waiting: EntityHashMap<Option<SkinPose>>,
    /// Entities to look at, with all below them.
    pub edited: Vec<Entity>,
    /// Each constructor's place in the order of their arrival.
    pub roots: EntityHashMap<u64>,
    arrivals: u64,
    pub busy: Vec<Busy>,
    /// Whether the last pass left something to be taken back: a wait of physics, or of a body.
    pub is_holding: bool,
}

impl Kitchen {
    pub fn add_root(&mut self, entity: Entity) {
        if !self.roots.contains_key(&entity) {
            self.arrivals += 1;
            self.roots.insert(entity, self.arrivals);
            self.make_busy(entity);
        }
    }

    pub fn make_busy(&mut self, entity: Entity) {
        self.busy.push(Busy {
            entity,
            waited_since: None,
        });
    }

    pub fn is_idle(&self) -> bool {
        !self.is_holding
            && self.waiting.is_empty()
            && self.edited.is_empty()
            && self.busy.is_empty()
    }

    /// Starts to cook a mesh, unless that has been done. None while it is cooking in the background.
    pub fn order(
        &mut self,
        recipe: Recipe,
        mesh: &Mesh,
        pose: &SkinPose,
        in_background: bool,
    ) -> Option<&Cooked> {
        let pool = AsyncComputeTaskPool::try_get().filter(|_| in_background);
        let cook = || prepare(mesh, pose, recipe.1);
        let dish = self
            .dishes
            .entry((recipe, pose.clone()))
            .or_insert_with(|| match (pool, cook()) {
                (Some(pool), cook) => Dish::Cooking(pool.spawn(async move { cook() })),
                (None, cook) => Dish::Done(cook()),
            });
        if let Dish::Cooking(task) = dish {
            // One that must not depend on timing does not wait for another's task.
            *dish = Dish::Done(check_ready(task).or_else(|| pool.is_none().then(|| cook()()))?);
        }
        match dish {
            Dish::Done(cooked) => Some(cooked),
            Dish::Cooking(_) => None,
        }
    }

    /// Once nobody waits: poses are endless, so they are not kept, and nor is work that nobody wants.
    pub fn clear_up(&mut self) {
        self.dishes
            .retain(|(_, pose), dish| pose.is_empty() && matches!(dish, Dish::Done(_)));
    }
}

/// It runs in every frame, since messages do not wait for a constructor or for a tick.
pub(super) fn forget_old_meshes(
    mut news: MessageReader<AssetEvent<Mesh>>,
    mut kitchen: ResMut<Kitchen>,
) {
    let (mut gone, mut changed) = (HashSet::new(), HashSet::new());
    for event in news.read() {
        match *event {
            AssetEvent::Modified { id } | AssetEvent::Added { id } if gone.contains(&id) => {
                _ = changed.insert(id)
            }
            AssetEvent::Modified { id } => _ = (gone.insert(id), changed.insert(id)),
            AssetEvent::Removed { id } => _ = gone.insert(id),
            _ => {}
        }
    }
    if gone.is_empty() {
        return;
    }
    let Kitchen {
        dishes,
        given,
        edited,
        ..
    } = &mut *kitchen;
    dishes.retain(|((id, _), _), _| !gone.contains(id));
    for (&entity, given) in given {
        if let Some((id, _)) = given.recipe.take_if(|(id, _)| gone.contains(id)) {
            edited.extend(changed.contains(&id).then_some(entity));
        }
    }
}
