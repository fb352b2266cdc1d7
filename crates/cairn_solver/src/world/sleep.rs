//! Resting islands leave every per-step list, and take their contacts with them.

use super::World;
use super::rest::has_stopped;
use crate::body::Activity;
use crate::collide::Pair;

#[derive(Clone, Debug, Default)]
pub(super) struct SleepingIsland {
    pub bodies: Vec<u32>,
    /// Only those that touch. The broad phase finds the others again.
    pub pairs: Vec<Pair>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Sleepers {
    /// An empty one is unused.
    pub islands: Vec<SleepingIsland>,
    unused: Vec<u32>,
}

impl Sleepers {
    pub fn is_empty(&self) -> bool {
        self.unused.len() == self.islands.len()
    }

    fn take_unused(&mut self) -> u32 {
        self.unused.pop().unwrap_or_else(|| {
            self.islands.push(SleepingIsland::default());
            self.islands.len() as u32 - 1
        })
    }
}

impl World {
    /// Makes a body as active as its kind and velocity call for, with its whole island.
    pub(super) fn wake_body(&mut self, body: u32) {
        if let Activity::Asleep(island) = self.bodies.activity(body) {
            self.wake_island(island);
        }
        if self.bodies.activate(body) {
            self.plan_is_current = false;
        }
    }

    pub(super) fn wake_island(&mut self, index: u32) {
        self.contact_index.take();
        let island = &mut self.sleepers.islands[index as usize];
        for body in island.bodies.drain(..) {
            self.bodies.activate(body);
            self.broad_phase.search_again(body);
        }
        for pair in island.pairs.drain(..) {
            self.pairs.restore(pair);
        }
        self.sleepers.unused.push(index);
        self.plan_is_current = false;
    }

    pub(super) fn wake_all(&mut self) {
        for index in 0..self.sleepers.islands.len() {
            if !self.sleepers.islands[index].bodies.is_empty() {
                self.wake_island(index as u32);
            }
        }
        for index in 0..self.bodies.awake.len() {
            self.bodies.activate(self.bodies.awake[index]);
        }
    }

    pub(super) fn put_resting_islands_to_sleep(&mut self) {
        if !self.settings.sleeping {
            return;
        }
        for island in &self.plan.islands.list {
            let bodies = self.plan.islands.bodies_of(island);
            let stores = (&mut self.bodies, &self.joints, &self.forces.forcings[..]);
            if !has_stopped(island, bodies, stores) {
                continue;
            }
            let index = self.sleepers.take_unused();
            self.sleepers.islands[index as usize].bodies.extend(bodies);
            for &body in bodies {
                self.bodies.set_activity(body, Activity::Asleep(index));
                self.bodies.motions[body as usize].edit(|kinematics| kinematics.stop());
            }
            self.plan_is_current = false;
        }
        if !self.plan_is_current {
            self.set_aside_sleeping_pairs();
        }
    }

    fn set_aside_sleeping_pairs(&mut self) {
        for index in (0..self.pairs.links.len()).rev() {
            let link = self.pairs.links[index];
            // A change to one body finds sleepers by its bounds, so it would miss any other pair.
            let [a, b] = link.bodies;
            let is_needed = link.color.is_some() || link.extras > 0;
            let is_kept = is_needed && self.bodies.aabb(a).meets(self.bodies.aabb(b));
            match link.bodies.map(|body| self.bodies.activity(body)) {
                [a, b] if a.is_moving() || b.is_moving() => {}
                [Activity::Asleep(island), _] | [_, Activity::Asleep(island)] if is_kept => {
                    let pair = self.pairs.set_aside(index);
                    self.sleepers.islands[island as usize].pairs.push(pair);
                }
                _ => self.remove_pair(index),
            }
        }
    }
}
