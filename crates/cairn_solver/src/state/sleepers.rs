//! Resting islands leave every per-step list, and take their contacts with them.

use super::State;
use super::body::Activity;

impl State {
    /// Makes a body as active as its kind and velocity call for, with its whole island.
    pub fn wake_body(&mut self, body: u32) {
        if let Activity::Asleep(island) = self.bodies.activity(body) {
            self.wake_island(island);
        }
        if self.bodies.activate(body) {
            self.is_planned.0 = false;
        }
    }

    pub(super) fn wake_island(&mut self, index: u32) {
        self.contact_index.0.take();
        let island = self.sleepers.release(index);
        for body in island.bodies.drain(..) {
            self.bodies.activate(body);
            self.trees.search_again(body);
        }
        for pair in island.pairs.drain(..) {
            self.pairs.restore(pair);
        }

        self.is_planned.0 = false;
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

    /// Puts to sleep the `islands` that have stopped, with their contacts.
    pub fn put_to_sleep<'a, I>(
        &mut self,
        islands: impl Iterator<Item = (I, &'a [u32])>,
        has_stopped: impl Fn(&mut Self, I, &[u32]) -> bool,
    ) {
        for (island, bodies) in islands {
            if !has_stopped(self, island, bodies) {
                continue;
            }
            let index = self.sleepers.take_unused();
            self.sleepers.islands[index as usize].bodies.extend(bodies);
            for &body in bodies {
                self.bodies.set_activity(body, Activity::Asleep(index));
                self.bodies.motions[body as usize].edit(|kinematics| kinematics.stop());
            }
            self.is_planned.0 = false;
        }
        if !self.is_planned.0 {
            self.set_aside_sleeping_pairs();
        }
    }

    fn set_aside_sleeping_pairs(&mut self) {
        for index in (0..self.pairs.links.len()).rev() {
            let link = self.pairs.links[index];
            let activities = [
                self.bodies.activity(link.bodies[0]),
                self.bodies.activity(link.bodies[1]),
            ];
            if activities[0].is_moving() | activities[1].is_moving() {
                continue;
            }
            // A change to one body finds sleepers by its bounds, so it would miss any other pair.
            let [a, b] = link.bodies;
            let is_needed = link.color.is_some() || link.extras > 0;
            let is_kept = is_needed && self.bodies.aabb(a).meets(self.bodies.aabb(b));
            match activities {
                [Activity::Asleep(island), _] | [_, Activity::Asleep(island)] if is_kept => {
                    let pair = self.pairs.set_aside(index);
                    self.sleepers.islands[island as usize].pairs.push(pair);
                }
                _ => self.remove_pair(index),
            }
        }
    }
}
