//! The pass that gives meshes their colliders.

use std::time::Duration;

use bevy::ecs::entity::{EntityHashMap, EntityHashSet};
use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::components::{
    ColliderConstructor, ColliderConstructorReady, ConstructedCollider, ConstructorSettings,
    Cooking,
};
use super::cook::Cooked;
use super::kitchen::{Given, Kitchen, Recipe};
use super::scenery::{Scenery, Wish};
use super::skin::{SkinPose, Skins};
use crate::controls::Clocks;
use crate::hierarchy::{Descent, Nodes};
use crate::membership::Membership;
use crate::simulation::WorldId;
use crate::sync::changes::Changes;
use crate::sync::description::Uncooked;
use crate::sync::pass::Passes;
use crate::sync::pending::List;
use crate::sync::refusals::{Fault, Refusals};
use crate::sync::schedule::AfterPass;
use crate::worlds::WorldsMut;
use crate::{Collider, ColliderDensity, CollisionLayers, RigidBody, Wheel};

/// A wait for meshes that lasts longer is reported.
const LONG_WAIT: Duration = Duration::from_secs(10);

#[derive(QueryData)]
struct Model {
    entity: Entity,
    mesh: &'static Mesh3d,
    collider: Option<&'static Collider>,
    layers: Option<&'static CollisionLayers>,
    density: Option<&'static ColliderDensity>,
    is_marked: Has<ConstructedCollider>,
}

type Edits<'w, 's> = (
    Changes<'w, 's, ColliderConstructor>,
    Changes<'w, 's, ConstructorSettings>,
    Changes<'w, 's, Mesh3d>,
    Changes<'w, 's, ChildOf>,
    Changes<'w, 's, RigidBody>,
    Changes<'w, 's, Wheel>,
    Changes<'w, 's, Name>,
);

enum Progress {
    Loading,
    Cooking,
    Done(Cooked),
}

/// A mesh that needs a new collider.
struct Job {
    wish: Wish,
    recipe: Recipe,
    pose: Option<SkinPose>,
    progress: Progress,
}

#[derive(SystemParam)]
pub(super) struct Construction<'w, 's> {
    kitchen: ResMut<'w, Kitchen>,
    worlds: WorldsMut<'w>,
    membership: Membership<'w, 's>,
    passes: Res<'w, Passes>,
    uncooked: ResMut<'w, Uncooked>,
    after_pass: ResMut<'w, AfterPass>,
    clocks: (Clocks<'w, 's>, Res<'w, Time<Real>>),
    meshes: Res<'w, Assets<Mesh>>,
    server: Option<Res<'w, AssetServer>>,
    scenery: Scenery<'w, 's>,
    models: Nodes<'w, 's, Model>,
    skins: Skins<'w, 's>,
    refusals: Refusals<'w, 's>,
    commands: Commands<'w, 's>,
}

pub(super) fn construct_colliders(
    edits: Edits,
    mut descent: Local<Descent>,
    mut work: Construction,
) {
    let kitchen = &mut *work.kitchen;
    // This takes in constructors that are older than the observers.
    edits.0.for_each(|entity, _| kitchen.add_root(entity));
    macro_rules! look_at {
        ($($index:tt)*) => { $(edits.$index.for_each(|entity, _| descent.add_root(entity));)* };
    }
    look_at!(0 1 2 3 4 5 6);
    kitchen
        .edited
        .drain(..)
        .for_each(|entity| descent.add_root(entity));
    let mut due = std::mem::take(&mut kitchen.waiting);
    descent.walk(&work.scenery.children, |entity| {
        _ = due.entry(entity).or_default()
    });

    let jobs = due
        .into_iter()
        .filter_map(|(entity, pose)| Some((entity, work.job_for(entity, pose)?)));
    let mut jobs = EntityHashMap::from_iter(jobs);
    let had_jobs = !jobs.is_empty();
    work.note_busy_roots(&jobs);
    let waiting = work.waiting_worlds(&jobs);
    work.hand_out(&mut jobs, &waiting);
    work.announce(&jobs, &waiting);
    work.hold(jobs, &waiting);
    if had_jobs && work.kitchen.waiting.is_empty() {
        work.kitchen.clear_up();
    }
}

/// Gives an entity what a rule wants, or takes back what one gave. One of the game's own is left.
fn follow_rule<T: Component + Copy + PartialEq>(
    entity: &mut EntityCommands,
    present: Option<&T>,
    given: &mut Option<T>,
    wanted: Option<T>,
) {
    if present.copied() != wanted && (present.is_none() || present == given.as_ref()) {
        match wanted {
            Some(wanted) => entity.try_insert(wanted),
            None => entity.try_remove::<T>(),
        };
        *given = wanted;
    }
}

/// The constructors at and above some jobs.
fn roots_of<'a>(jobs: impl Iterator<Item = &'a Job>) -> EntityHashSet {
    jobs.flat_map(|job| &job.wish.roots).copied().collect()
}

impl Construction<'_, '_> {
    /// Does what takes no cooking, and starts what does.
    fn job_for(&mut self, entity: Entity, pose: Option<SkinPose>) -> Option<Job> {
        let model = self.models.get(entity).ok()?;
        let last = self
            .kitchen
            .given
            .get(&entity)
            .and_then(|own| own.collider.as_ref());
        let is_ours = model.is_marked && last.is_none_or(|last| Some(last) == model.collider);
        let wish = self
            .scenery
            .wish(entity)
            .filter(|_| is_ours || model.collider.is_none())?;
        let mut commands = self.commands.entity(entity);
        if wish.constructor == ColliderConstructor::Skip {
            if model.is_marked {
                commands.try_remove::<(Collider, ConstructedCollider)>();
            }
            return None;
        }
        let (given, recipe) = (
            self.kitchen.given.entry(entity).or_default(),
            (model.mesh.id(), wish.constructor),
        );
        follow_rule(&mut commands, model.layers, &mut given.layers, wish.layers);
        follow_rule(
            &mut commands,
            model.density,
            &mut given.density,
            wish.density,
        );
        if given.recipe == Some(recipe) && given.collider.as_ref() == model.collider {
            return None;
        }
        if self
            .server
            .as_ref()
            .is_some_and(|server| server.load_state(recipe.0).is_failed())
        {
            self.refusals
                .report(entity, Fault::Mesh, "it failed to load");
            return None;
        }
        let in_background = match wish.cooking {
            Cooking::Auto => {
                let is_quick = matches!(
                    recipe.1,
                    ColliderConstructor::Trimesh | ColliderConstructor::ConvexHull
                );
                !is_quick && !self.passes.has_own_schedule
            }
            cooking => cooking == Cooking::Background,
        };
        let mesh = self.meshes.get(recipe.0);
        let pose = mesh.and_then(|_| pose.or_else(|| self.skins.pose_of(entity)));
        let progress = mesh
            .zip(pose.as_ref())
            .map_or(Progress::Loading, |(mesh, pose)| {
                let cooked = self.kitchen.order(recipe, mesh, pose, in_background);
                cooked.cloned().map_or(Progress::Cooking, Progress::Done)
            });
        Some(Job {
            wish,
            recipe,
            pose,
            progress,
        })
    }

    /// The game's key, and then the order of arrival. Unlike that of a query, it is the same on every run.
    fn rank(&self, root: Entity) -> (u64, Option<u64>) {
        let order = self.scenery.nodes.get(root).ok().and_then(|own| own.order);
        (
            order.map_or(u64::MAX, |own| own.0),
            self.kitchen.roots.get(&root).copied(),
        )
    }

    fn note_busy_roots(&mut self, jobs: &EntityHashMap<Job>) {
        let (mut busy, mut seen) = (std::mem::take(&mut self.kitchen.busy), EntityHashSet::new());
        busy.retain(|own| self.kitchen.roots.contains_key(&own.entity) && seen.insert(own.entity));
        self.kitchen.busy = busy;
        for &root in roots_of(jobs.values()).difference(&seen) {
            self.kitchen.make_busy(root);
        }
    }

    /// Those whose levels are not ready.
    fn waiting_worlds(&mut self, jobs: &EntityHashMap<Job>) -> Vec<WorldId> {
        let with =
            |is: fn(&Progress) -> bool| roots_of(jobs.values().filter(|job| is(&job.progress)));
        let (loading, cooking) = (
            with(|own| matches!(own, Progress::Loading)),
            with(|own| matches!(own, Progress::Cooking)),
        );
        let (now, mut waiting) = (self.clocks.1.elapsed_secs(), Vec::new());
        for busy in &mut self.kitchen.busy {
            let is_loading =
                loading.contains(&busy.entity) || !self.scenery.has_models(busy.entity);
            let is_late =
                is_loading && now - *busy.waited_since.get_or_insert(now) > LONG_WAIT.as_secs_f32();
            if !self.scenery.makes_physics_wait(busy.entity) {
                if is_late && self.scenery.waits_in_vain(busy.entity) {
                    let cause =
                        format!("none has come in {LONG_WAIT:?}, and a dynamic body waits for one");
                    self.refusals.report(busy.entity, Fault::Mesh, cause);
                }
                continue;
            }
            if is_late {
                let cause = format!("its meshes have not loaded in {LONG_WAIT:?}");
                self.refusals.report(busy.entity, Fault::Wait, cause);
            }
            if is_loading || cooking.contains(&busy.entity) {
                waiting.push(self.membership.of(busy.entity));
            }
        }
        waiting
    }

    /// Whether a constructor is of a level, in one of the worlds that are `waiting` for theirs.
    fn is_held(&self, root: Entity, waiting: &[WorldId]) -> bool {
        waiting.contains(&self.membership.of(root)) && self.scenery.makes_physics_wait(root)
    }

    /// Gives out the colliders that are done, and takes their jobs off the list.
    ///
    /// A moving body gets all of its own at once, and so do the levels that physics waits for. They
    /// come in the order of the hierarchy, which decides the bits.
    fn hand_out(&mut self, jobs: &mut EntityHashMap<Job>, waiting: &[WorldId]) {
        let cooking = jobs
            .values()
            .filter(|job| matches!(job.progress, Progress::Cooking));
        let bodies = EntityHashSet::from_iter(cooking.filter_map(|job| job.wish.body));
        let is_due = |job: &Job| {
            matches!(job.progress, Progress::Done(_))
                && !job.wish.body.is_some_and(|body| bodies.contains(&body))
                && !(job.wish.roots.iter()).any(|&root| self.is_held(root, waiting))
        };
        let tops = jobs
            .values()
            .filter(|job| is_due(job))
            .filter_map(|job| job.wish.roots.last());
        let mut tops = Vec::from_iter(EntityHashSet::from_iter(tops.copied()));
        tops.sort_unstable_by_key(|&top| self.rank(top));
        let all = tops.into_iter().flat_map(|top| self.scenery.family(top));
        for entity in Vec::from_iter(all.filter(|own| jobs.get(own).is_some_and(is_due))) {
            let Some(Job {
                recipe,
                progress: Progress::Done(cooked),
                ..
            }) = jobs.remove(&entity)
            else {
                continue;
            };
            let present = self.models.get(entity).ok().and_then(|own| own.collider);
            let Given {
                recipe: last,
                collider,
                ..
            } = self.kitchen.given.entry(entity).or_default();
            (*last, *collider) = (Some(recipe), cooked.as_ref().ok().or(present).cloned());
            match cooked {
                Ok(made) if Some(&made) == present => {}
                Ok(made) => {
                    _ = self
                        .commands
                        .entity(entity)
                        .try_insert((made, ConstructedCollider))
                }
                Err(cause) => self.refusals.report(entity, Fault::Mesh, cause),
            }
        }
    }

    fn announce(&mut self, left: &EntityHashMap<Job>, waiting: &[WorldId]) {
        let unready = roots_of(left.values());
        let is_ready = |root| {
            !(unready.contains(&root) || self.is_held(root, waiting))
                && self.scenery.has_models(root)
        };
        let busy = self.kitchen.busy.iter().map(|own| own.entity);
        let ready = EntityHashSet::from_iter(busy.filter(|&root| is_ready(root)));
        self.kitchen.busy.retain(|own| !ready.contains(&own.entity));
        let mut ready = Vec::from_iter(ready);
        ready.sort_unstable_by_key(|&root| self.rank(root));
        for entity in ready {
            let unused = self.scenery.unused_names(entity);
            if !unused.is_empty() {
                let cause = format!("nothing at or below it has a name of {unused:?}");
                self.refusals.report(entity, Fault::Rule, cause);
            }
            if self.scenery.waits_in_vain(entity) {
                self.refusals.report(
                    entity,
                    Fault::Mesh,
                    "all of them are skipped, and a dynamic body waits for one",
                );
            }
            self.after_pass.0.push(move |world: &mut World| {
                world.write_message(ColliderConstructorReady { entity });
                world.trigger(ColliderConstructorReady { entity });
            });
        }
    }

    /// Keeps what is `left` for the next pass, and has physics and bodies wait for it.
    fn hold(&mut self, left: EntityHashMap<Job>, waiting: &[WorldId]) {
        let bodies = EntityHashSet::from_iter(left.values().filter_map(|job| job.wish.body));
        for &body in self.uncooked.0.symmetric_difference(&bodies) {
            self.worlds.touch(List::Bodies, body);
        }
        self.kitchen.is_holding = !waiting.is_empty() || !bodies.is_empty();
        self.uncooked.0 = bodies;
        for world in self.worlds.iter().map(|own| own.world) {
            let is_waiting = waiting.contains(&world);
            if let Some(mut clock) = self.clocks.0.get_mut(world)
                && clock.context().is_waiting != is_waiting
            {
                clock.context_mut().is_waiting = is_waiting;
            }
        }
        self.kitchen.waiting = left
            .into_iter()
            .map(|(entity, job)| (entity, job.pose))
            .collect();
    }
}
