//! Rollback: a copy of all that the plugin simulates, and the way back to it.

pub(crate) mod file;
mod homes;
pub(crate) mod kept;
mod recipes;

use std::sync::Arc;
use std::time::Duration;

use bevy::ecs::change_detection::Tick;
use bevy::ecs::entity::{EntityHashMap, EntityHashSet};
use bevy::prelude::*;

use self::homes::{claim_members, keep_arrivals, note_ancestors, release_members};
use self::kept::{Book, KeptMotion, Recipes, copy};
use self::recipes::{Renewal, find_moves};
use crate::disabling::{custom_disabled, run_alone, run_alone_with};
use crate::face::{AsVector, Face};
use crate::hierarchy::Nodes;
use crate::interpolation::with_true_poses;
use crate::ragdoll::pose::{name_limbs, sort_limbs};
use crate::simulation::WorldId;
use crate::space::Space;
use crate::sync::rename::{Rename, rename_keys};
use crate::sync::schedule::{find_edits, flush};
use crate::sync::update::mark_sleeping;
use crate::worlds::{Directory, WorldsMut, simulation_in, simulation_in_mut};
use crate::{
    Physics, PhysicsRecorder, PhysicsSettings, PhysicsWorld, Simulation, Sleeping, WorldTime,
};

/// One physics world at one moment, in memory. It can be [written to bytes](Self::to_bytes).
///
/// It holds the solver's state, [`Gravity`](crate::Gravity), [`PhysicsSettings`], and each physics entity's physics
/// components, `Transform`, parent and `Disabled`. Your own components are yours to roll back.
/// So, in 2D, is the z of an entity that still exists.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_cairn::prelude::*;
/// #[derive(Resource)]
/// struct Checkpoint(PhysicsSnapshot);
///
/// fn save(world: &mut World) {
///     let snapshot = PhysicsSnapshot::take(world);
///     world.insert_resource(Checkpoint(snapshot));
/// }
///
/// fn load(world: &mut World) {
///     world.resource_scope(|world, saved: Mut<Checkpoint>| saved.0.restore(world));
/// }
/// ```
#[derive(Default)]
pub struct PhysicsSnapshot {
    world: WorldId,
    engine: cairn_solver::Snapshot,
    /// All of it but the engine.
    links: Simulation,

    book: Arc<Book>,
    disabled: EntityHashSet,
    /// The default world's, with gravity in the game's units. Another's are components, in the book.
    settings: (Vec3, PhysicsSettings),
    elapsed: Duration,
    /// Its pause and relative speed, for a world that has to be spawned again.
    pace: Physics,
    /// What its transforms are measured from, in the game's units.
    origin: bevy::math::DVec3,
    /// None if it is of no world.
    taken: Option<Tick>,
}

impl Clone for PhysicsSnapshot {
    fn clone(&self) -> Self {
        let mut links = Simulation::default();
        links.copy_links(&self.links);
        Self {
            engine: self.engine.clone(),
            links,

            book: self.book.clone(),
            disabled: self.disabled.clone(),
            settings: self.settings.clone(),
            ..*self
        }
    }
}

impl PhysicsSnapshot {
    /// Copies the default world, with all that the game has changed so far. Without
    /// [`PhysicsPlugin`](crate::PhysicsPlugin) it is empty, and restoring it does nothing.
    pub fn take(world: &mut World) -> Self {
        let mut snapshot = Self::default();
        snapshot.retake(world);
        snapshot
    }

    /// [`take`](Self::take) for a [`PhysicsWorld`], with its entity. Restoring it brings the world
    /// back, should that have been despawned.
    pub fn take_of(world: &mut World, physics_world: Entity) -> Self {
        let mut snapshot = Self {
            world: Some(physics_world),
            ..default()
        };
        snapshot.retake(world);
        snapshot
    }

    /// Copies the same physics world again, into this one's memory, which is faster.
    pub fn retake(&mut self, world: &mut World) {
        if !world.contains_resource::<Simulation>() {
            return;
        }
        let id = Recipes::living_world(world, self.world);
        let book = flush(world, id, |world| Recipes::read(world, id));
        let is_world = id.is_none_or(|own| world.get::<PhysicsWorld>(own).is_some());
        let Some(simulation) = simulation_in(world, id).filter(|_| is_world) else {
            *self = Self {
                world: id,
                ..default()
            };
            return id.into_iter().for_each(|own| {
                warn!("a snapshot is empty: entity {own} is no `PhysicsWorld`");
            });
        };
        simulation.engine.snapshot_into(&mut self.engine);
        self.links.copy_links(simulation);
        (self.world, self.book, self.disabled) = (id, book, custom_disabled(world));
        self.settings = (
            (world.resource::<KeptMotion>().gravity)(world),
            world.resource::<PhysicsSettings>().clone(),
        );
        (self.elapsed, self.pace) =
            clock_of(world, id).map_or_else(default, |own| (own.elapsed(), *own.context()));
        self.origin = world.resource::<Space>().origin;
        self.taken = Some(world.increment_change_tick());
    }

    /// What [`Simulation::state_hash`] was.
    pub fn state_hash(&self) -> u64 {
        self.engine.state_hash()
    }

    /// Takes the world back, or forward, to this moment. The same input then gives the same bits.
    ///
    /// Physics entities that were spawned since are despawned. Those that were despawned come back
    /// as new entities, with what the snapshot holds of them and nothing else: it returns these, by
    /// the entities that they stand in for. No contact events are sent for the jump.
    ///
    /// One that had a disabling component of your own stays gone. If others were below it, it comes
    /// back with `Disabled`.
    ///
    /// Other physics worlds are left alone, but that they lose what has moved there from this one.
    /// What has come from them counts as new here.
    pub fn restore(&self, world: &mut World) -> EntityHashMap<Entity> {
        self.restore_with(world, [])
    }

    /// [`restore`](Self::restore), after netcode has respawned entities itself. Each of the pairs
    /// names an entity that is gone, and the one to use for it.
    pub fn restore_with(
        &self,
        world: &mut World,
        stand_ins: impl IntoIterator<Item = (Entity, Entity)>,
    ) -> EntityHashMap<Entity> {
        let Some(taken) = self
            .taken
            .filter(|_| world.contains_resource::<Simulation>())
        else {
            return default();
        };
        let id = Recipes::living_world(world, self.world);
        let origin = world.resource::<Space>().origin;
        crate::origin::move_origin(world, self.origin);
        if let Some(simulation) = simulation_in_mut(world, id) {
            simulation.motions.clear();
        }
        let spawned = with_true_poses(world, |world| {
            // What has been spawned for other worlds must be with them by now.
            if world.resource::<Directory>().has_named() {
                find_edits(world);
            }
            let kept = (&self.book, &self.disabled);
            let renewal = Recipes::restore(world, self.world, kept, taken, stand_ins);
            let id = Recipes::living_world(world, self.world);
            self.restore_simulation(world, id, &renewal);
            if id.is_none() {
                let motion = *world.resource::<KeptMotion>();
                (motion.set_gravity)(world, self.settings.0);
                (world.resource_mut::<PhysicsSettings>()).set_if_neq(self.settings.1.clone());
            }
            let is_new = self
                .world
                .is_some_and(|own| renewal.spawned.contains_key(&own));
            if let Some(mut time) = clock_of(world, id) {
                let pace = if is_new { self.pace } else { *time.context() };
                *time = pace.at(self.elapsed);
            }
            if let Some(recorded) = world.get_resource().map(PhysicsRecorder::world) {
                world.resource_mut::<PhysicsRecorder>().world =
                    Recipes::living_world(world, recorded);
            }
            renewal.spawned
        });
        // All worlds share the origin, so only the default one takes it back.
        if id.is_some() {
            crate::origin::move_origin(world, origin);
        }
        spawned
    }

    /// Once the entities and their components are as they were. None if the world could not come back.
    fn restore_simulation(
        &self,
        world: &mut World,
        id: WorldId,
        Renewal { renamed, spawned }: &Renewal,
    ) -> Option<()> {
        let rename = |entity| renamed.get(&entity).copied().unwrap_or(entity);
        let has_named = world.resource::<Directory>().has_named();
        simulation_in(world, id)?;
        if has_named {
            run_alone_with(world, release_members, id);
        }
        let simulation = simulation_in_mut(world, id)?;
        simulation.engine.restore(&self.engine);
        simulation.copy_links(&self.links);
        if !renamed.is_empty() {
            simulation.rename(&rename);
        }
        if has_named {
            run_alone_with(world, claim_members, id);
        }
        run_alone(world, sort_limbs);
        if !spawned.is_empty() {
            run_alone(world, name_limbs);
        }
        // What has come back has no z of its own to keep.
        for &entity in spawned.values() {
            let seen = simulation_in(world, id)?
                .bodies
                .get(entity)
                .map(|link| link.transform);
            if let (Some(seen), Some(mut transform)) = (seen, world.get_mut::<Transform>(entity)) {
                *transform = seen;
            }
        }
        let motion = *world.resource::<KeptMotion>();
        (motion.write)(world, id);
        let disabled_now = custom_disabled(world);
        // That has marked bodies as edited, which they are not. A look at one is not always idle: it
        // renews the shape of a body that has turned within a parent of uneven scale.
        find_edits(world);
        run_alone_with(world, note_ancestors, id);
        let pending = &mut simulation_in_mut(world, id)?.pending;
        let present = has_named.then(|| std::mem::take(pending));
        pending.clone_from(&self.links.pending);
        if !renamed.is_empty() {
            pending.rename(&rename);
        }
        if let Some(present) = present {
            keep_arrivals(pending, &present);
        }
        // The game's own disabling components are its to roll back, and it may not have.
        let disabled_then = EntityHashSet::from_iter(self.disabled.iter().copied().map(rename));
        for &entity in disabled_then.symmetric_difference(&disabled_now) {
            pending.touch(entity);
        }
        Some(())
    }
}

fn clock_of(world: &mut World, id: WorldId) -> Option<Mut<'_, Time<Physics>>> {
    match id {
        None => world.get_resource_mut(),
        Some(own) => Some(
            world
                .get_mut::<WorldTime>(own)?
                .map_unchanged(|own| &mut own.0),
        ),
    }
}

impl Simulation {
    fn copy_links(
        &mut self,
        Self {
            world: _,
            is_new: _,
            is_closed: _,
            has_stepped: _,
            easing: _,
            faults: _,
            engine: _,
            bodies,
            joints,
            fields,
            contacts,
            overlaps,
            pushes,
            pending,
            pass: _,
            motions: _,
        }: &Self,
    ) {
        self.bodies.clone_from(bodies);
        self.joints.clone_from(joints);
        self.fields.clone_from(fields);
        self.contacts.clone_from(contacts);
        self.overlaps.clone_from(overlaps);
        self.pushes.clone_from(pushes);
        self.pending.clone_from(pending);
    }

    fn rename(&mut self, rename: Rename) {
        self.bodies.rename(rename);
        self.joints.rename(rename);
        self.pending.rename(rename);
        rename_keys(&mut self.fields, rename);
        for side in self
            .contacts
            .values_mut()
            .chain(&mut self.overlaps)
            .flatten()
        {
            (side.body, side.collider) = (rename(side.body), rename(side.collider));
        }
        self.pushes
            .iter_mut()
            .for_each(|(entity, _)| *entity = rename(*entity));
    }
}

/// Lets snapshots hold the velocities and the gravity of this face.
pub(crate) fn keep_motion<F: Face>(app: &mut App) {
    app.insert_resource(KeptMotion {
        copy_velocities: [copy::<F::LinearVelocity>, copy::<F::AngularVelocity>],
        find_moves: || find_moves::<F>.into_configs(),
        write: |world, id| _ = run_alone_with(world, write_motion::<F>, id),
        gravity: |world| world.resource::<F::Gravity>().vector(),
        set_gravity: |world, gravity| {
            world
                .resource_mut::<F::Gravity>()
                .set_if_neq(AsVector::of(gravity));
        },
    });
}

type Moved<F> = (
    &'static mut Transform,
    Option<&'static mut <F as Face>::LinearVelocity>,
    Option<&'static mut <F as Face>::AngularVelocity>,
    Has<Sleeping>,
);

/// Gives each body's entity the pose, velocity and sleep that its link last saw.
fn write_motion<F: Face>(
    In(id): In<WorldId>,
    (mut worlds, space): (WorldsMut, Res<Space>),
    mut bodies: Nodes<Moved<F>>,
    mut commands: Commands,
) {
    for link in worlds.get(id).bodies.iter_mut() {
        let Ok((mut transform, linear, angular, is_sleeping)) = bodies.get_mut(link.entity) else {
            continue;
        };
        let pose = space.keep_depth((&link.transform).into(), &transform);
        link.transform = pose.with_scale(link.transform.scale);
        transform.set_if_neq(link.transform);
        linear.map(|mut own| own.set_if_neq(AsVector::of(link.linear_velocity)));
        angular.map(|mut own| own.set_if_neq(AsVector::of(link.angular_velocity)));
        if is_sleeping != link.sleeping {
            mark_sleeping(&mut commands.entity(link.entity), link.sleeping);
        }
    }
}
