//! One step of the engine, on Bevy's threads.

use std::borrow::Borrow;
use std::time::Duration;

use bevy::prelude::*;
use bevy::tasks::{ComputeTaskPool, available_parallelism};
use cairn_solver::Executor;

use crate::face::Face;
use crate::hierarchy::MAX_DEPTH;
use crate::sync::refusals::LastingFault;
use crate::{ContactHook, PendingContact, Physics, Simulation};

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

/// It runs on the main thread, which would otherwise idle, so the whole pool is free to help.
pub(crate) fn step<F: Face>(
    world: &mut World,
    hooks: &mut QueryState<(), With<F::ContactHook>>,
    threads: Local<ComputeThreads>,
    mut fault: Local<LastingFault>,
) {
    let tick = world.resource::<Time>().delta();
    let length = world
        .resource_mut::<Time<Physics>>()
        .context_mut()
        .next_step(tick);
    let seconds = length.as_secs_f32();
    let result = if hooks.query(world).is_empty() {
        world
            .resource_mut::<Simulation>()
            .engine
            .step_on(seconds, &*threads)
    } else {
        // The hooks borrow the whole world.
        let mut engine = std::mem::take(&mut world.resource_mut::<Simulation>().engine);
        let result = engine.step_with_hook(seconds, &*threads, |_, contact| {
            run_hooks::<F>(world, contact)
        });
        world.resource_mut::<Simulation>().engine = engine;
        result
    };
    fault.note(
        &result,
        "physics stands still until the fixed timestep or its relative speed changes",
    );
    world
        .resource_mut::<Time<Physics>>()
        .advance_by(result.map_or(Duration::ZERO, |()| length));
}

/// Shows a contact to each side's hook, as seen from that side.
fn run_hooks<F: Face>(world: &World, contact: &mut cairn_solver::PendingContact) {
    let links = &world.resource::<Simulation>().bodies;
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

/// Whether the latest tick advanced the simulation.
pub(crate) fn has_stepped(time: Res<Time<Physics>>) -> bool {
    !time.delta().is_zero()
}
