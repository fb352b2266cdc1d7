//! One step of each world, on Bevy's threads.

use std::borrow::Borrow;
use std::sync::Mutex;
use std::time::Duration;

use bevy::ecs::system::SystemState;
use bevy::platform::time::Instant;
use bevy::prelude::*;
use bevy::tasks::{ComputeTaskPool, available_parallelism};
use cairn_solver::{Error, Executor, SingleThread};

use crate::controls::Clocks;
use crate::face::Face;
use crate::hierarchy::MAX_DEPTH;
use crate::simulation::WorldId;
use crate::sync::links::BodyLinks;
use crate::sync::refusals::in_world;
use crate::worlds::{WorldsMut, simulation_in};
use crate::{ContactHook, PendingContact};

/// Worlds with less [work](Job::work) than this between them are not worth waking a thread for.
const LEAST_WORK_TO_SHARE: usize = 64;

/// Lends the engine the calling thread and those of the [`ComputeTaskPool`].
pub(crate) struct ComputeThreads(usize);

impl Default for ComputeThreads {
    fn default() -> Self {
        let helpers = bevy::tasks::cfg::multi_threaded! {
            if { ComputeTaskPool::try_get().map_or(0, |pool| pool.thread_num()) } else { 0 }
        };
        Self((helpers + 1).min(available_parallelism()))
    }
}

impl Executor for ComputeThreads {
    fn threads(&self) -> usize {
        self.0
    }

    fn has_other_work(&self) -> bool {
        true
    }

    fn run(&self, helpers: usize, work: &(dyn Fn() + Sync)) {
        match ComputeTaskPool::try_get() {
            Some(pool) if helpers > 0 => {
                pool.scope(|scope| {
                    for _ in 0..helpers {
                        scope.spawn(async move { work() });
                    }
                    work();
                });
            }
            _ => work(),
        }
    }
}

/// One world's step. It has the engine meanwhile, since hooks borrow all of Bevy's world.
#[derive(Default)]
pub(crate) struct Job {
    world: WorldId,
    engine: cairn_solver::World,
    length: Duration,
    /// A guess at its cost, from the last step.
    work: usize,
    error: Option<Error>,
}

impl Job {
    fn run<F: Face>(&mut self, threads: &dyn Executor, for_hooks: Option<&World>) {
        let seconds = self.length.as_secs_f32();
        let hooks = for_hooks.and_then(|world| Some((world, simulation_in(world, self.world)?)));
        let result = match hooks {
            None => self.engine.step_on(seconds, threads),
            Some((world, own)) => self.engine.step_with_hook(seconds, threads, |_, contact| {
                run_hooks::<F>(world, &own.bodies, contact)
            }),
        };
        self.error = result.err();
    }
}

/// A world that is far more than one thread's share of the work gets all threads. The rest get one
/// each, side by side.
fn run_jobs<F: Face>(jobs: &mut [Job], threads: &ComputeThreads, for_hooks: Option<&World>) {
    let total: usize = jobs.iter().map(|job| job.work).sum();
    let is_large = |job: &Job| 2 * job.work * threads.0 > 3 * total;
    let (mut count, mut work) = (0, 0);
    for job in jobs.iter_mut() {
        if is_large(job) {
            job.run::<F>(threads, for_hooks);
        } else {
            (count, work) = (count + 1, work + job.work);
        }
    }
    let helpers = match work < LEAST_WORK_TO_SHARE {
        true => 0,
        false => threads.0.min(count) - 1,
    };
    let queue = Mutex::new(jobs.iter_mut().filter(|job| !is_large(job)));
    let next = || queue.lock().ok()?.next();
    threads.run(helpers, &|| {
        while let Some(job) = next() {
            job.run::<F>(&SingleThread, for_hooks);
        }
    });
}

/// It runs on the main thread, which would otherwise idle, so the whole pool is free to help.
pub(crate) fn step<F: Face>(
    world: &mut World,
    state: &mut SystemState<(WorldsMut, Clocks, Res<Time>)>,
    hooks: &mut QueryState<(), With<F::ContactHook>>,
    threads: Local<ComputeThreads>,
    mut jobs: Local<Vec<Job>>,
) -> Result {
    let (mut worlds, mut clocks, tick) = state.get_mut(world)?;
    let mut count = 0;
    for simulation in worlds.iter() {
        simulation.has_stepped = false;
        let Some(mut clock) = clocks.get_mut(simulation.world) else {
            continue;
        };
        if count == jobs.len() {
            jobs.push(default());
        }
        let (job, last) = (&mut jobs[count], simulation.engine.stats());
        job.world = simulation.world;
        job.length = clock.context_mut().next_step(tick.delta());
        job.work = match job.length.is_zero() {
            true => 0,
            false => 1 + last.awake_bodies + last.contacts,
        };
        std::mem::swap(&mut job.engine, &mut simulation.engine);
        count += 1;
    }
    jobs.truncate(count);

    let (start, has_hooks) = (Instant::now(), !hooks.query(world).is_empty());
    run_jobs::<F>(&mut jobs, &threads, has_hooks.then_some(world));

    let (mut worlds, mut clocks, _) = state.get_mut(world)?;
    worlds.directory.step_time = start.elapsed();
    for job in jobs.iter_mut() {
        let simulation = worlds.get(job.world);
        std::mem::swap(&mut job.engine, &mut simulation.engine);
        let result = job.error.take().map_or(Ok(job.length), Err);
        simulation.faults.step.note(
            &result,
            format_args!(
                "physics stands still{} until the fixed timestep or its relative speed changes",
                in_world(job.world)
            ),
        );
        let length = result.unwrap_or_default();
        simulation.has_stepped = !length.is_zero();
        if let Some(mut clock) = clocks.get_mut(job.world) {
            clock.advance_by(length);
        }
    }
    Ok(())
}

/// Shows a contact to each side's hook, as seen from that side.
fn run_hooks<F: Face>(
    world: &World,
    links: &BodyLinks,
    contact: &mut cairn_solver::PendingContact,
) {
    let [Some(first), Some(second)] =
        [0, 1].map(|end| links.side(contact.bodies[end], contact.parts[end]))
    else {
        return;
    };
    for (own, other, sign) in [(first, second, 1.0), (second, first, -1.0)] {
        let parent = |&entity: &Entity| {
            world
                .get::<ChildOf>(entity)
                .filter(|_| world.get::<crate::RigidBody>(entity).is_none())
        };
        let mut line = std::iter::successors(Some(own.collider), |entity| {
            parent(entity).map(ChildOf::parent)
        })
        .take(MAX_DEPTH);
        let Some(hook) = line.find_map(|entity| world.get::<F::ContactHook>(entity)) else {
            continue;
        };
        let mut seen = PendingContact {
            collider: own.collider,
            other: other.body,
            normal: contact.normal * sign,
            separation: contact.separation,
            enabled: contact.enabled,
            friction: contact.friction,
            restitution: contact.restitution,
            surface_velocity: contact.surface_velocity * -sign,
        };
        let hook: &ContactHook = hook.borrow();
        hook.0(&mut seen, world);
        (contact.enabled, contact.friction, contact.restitution) =
            (seen.enabled, seen.friction, seen.restitution);
        contact.surface_velocity = seen.surface_velocity * -sign;
    }
}

/// Whether the latest tick advanced the default clock.
#[cfg(feature = "4d")]
pub(crate) fn has_stepped(time: Res<Time<crate::Physics>>) -> bool {
    !time.delta().is_zero()
}
