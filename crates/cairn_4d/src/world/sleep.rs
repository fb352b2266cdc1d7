//! Resting islands leave every per-step list, and take their contacts with them.

use cairn_common::root;
use cairn_common::tuning::TIME_TO_SLEEP;

use super::World;
use super::islands::{Fate, Hold, Islands};
use crate::BodyKind;
use crate::solve::Twist;
use crate::store::Activity;

impl World {
    /// Makes a body as active as its kind and velocity call for, with its whole island.
    pub(super) fn wake_body(&mut self, body: u32) {
        if let Activity::Asleep(island) = self.bodies.activities[body as usize] {
            self.wake_island(island);
        }
        let moves = match self.bodies.builds[body as usize].kind {
            BodyKind::Dynamic => true,
            BodyKind::Kinematic => self.bodies.velocity(body) != Twist::default(),
            BodyKind::Static => false,
        };
        self.bodies.set_activity(
            body,
            if moves {
                Activity::Awake
            } else {
                Activity::Idle
            },
        );
    }

    /// Wakes all that touches a body or is joined to it. An island does not include what holds it up.
    pub(super) fn wake_neighbors(&mut self, body: u32) {
        let mut others = self.broad_phase.neighbors(body);
        let joints = &self.bodies.details[body as usize].joints;
        others.extend(
            joints
                .iter()
                .flat_map(|&joint| self.joints.items[joint as usize].bodies),
        );
        for other in others {
            if self.bodies.is_dynamic(other) {
                self.wake_body(other);
            }
        }
    }

    pub(super) fn wake_island(&mut self, index: u32) {
        let island = self.sleepers.release(index);
        for body in island.bodies.drain(..) {
            self.bodies.set_activity(body, Activity::Awake);
            self.broad_phase.enqueue(body);
        }
        self.pairs.list.append(&mut island.pairs);
    }

    pub(super) fn wake_all(&mut self) {
        for index in 0..self.sleepers.islands.len() {
            if !self.sleepers.islands[index].bodies.is_empty() {
                self.wake_island(index as u32);
            }
        }
        for &body in &self.bodies.awake {
            self.bodies.motions[body as usize].slow_time = 0.0;
        }
    }

    pub(super) fn put_resting_islands_to_sleep(&mut self) {
        let may_sleep = |&body: &u32| {
            self.bodies.motions[body as usize].slow_time >= TIME_TO_SLEEP
                && self.bodies.details[body as usize].can_sleep
        };
        if !self.settings.sleeping || !self.bodies.awake.iter().any(may_sleep) {
            return;
        }
        self.find_islands();
        self.mark_restless_islands();
        let mut any = false;
        for &(body, _) in &self.moved {
            let Islands { parents, fates, .. } = &mut self.islands;
            let fate = &mut fates[root(parents, body) as usize];
            if *fate == Fate::Rested {
                *fate = Fate::Asleep(self.sleepers.take_unused());
            }
            if let Fate::Asleep(island) = *fate {
                self.sleepers.islands[island as usize].bodies.push(body);
                self.bodies.set_activity(body, Activity::Asleep(island));
                any = true;
            }
        }
        if any {
            self.set_aside_sleeping_pairs();
        }
    }

    /// Links the awake bodies, and notes what holds each island.
    fn find_islands(&mut self) {
        let Islands {
            parents,
            fates,
            holds,
        } = &mut self.islands;
        parents.resize(self.bodies.motions.len(), 0);
        fates.resize(parents.len(), Fate::Rested);
        holds.resize(parents.len(), Hold::Nothing);
        for &body in &self.bodies.awake {
            let index = body as usize;
            (parents[index], fates[index], holds[index]) = (body, Fate::Rested, Hold::Nothing);
        }
        let contacts = self
            .pairs
            .list
            .iter()
            .filter(|pair| pair.color.is_some())
            .map(|pair| pair.bodies);
        let joints = self
            .awake_joints
            .iter()
            .map(|&joint| self.joints.items[joint as usize].bodies);
        for ends in contacts.chain(joints) {
            match ends.map(|body| {
                self.bodies
                    .is_awake(body)
                    .then(|| root(parents, body) as usize)
            }) {
                [Some(a), Some(b)] => {
                    parents[a.max(b)] = a.min(b) as u32;
                    holds[a.min(b)] = holds[a].max(holds[b]).max(Hold::Itself);
                }
                [Some(own), None] | [None, Some(own)] => holds[own] = Hold::Anchor,
                [None, None] => {}
            }
        }
    }

    /// A moving kinematic body never stops, so it keeps all that it touches awake.
    fn mark_restless_islands(&mut self) {
        let Islands {
            parents,
            fates,
            holds,
        } = &mut self.islands;
        let (store, gravity) = (&self.bodies, self.settings.gravity.into());
        for &body in &store.awake {
            let (island, details) = (root(parents, body) as usize, &store.details[body as usize]);
            let is_running = |&joint: &u32| self.joints.items[joint as usize].is_running();
            let is_rested = self.rest.has_stopped(store, body, holds[island] == Hold::Nothing)
                && details.can_sleep
                // With nothing to hold it, it would only gather speed.
                && (holds[island] == Hold::Anchor || store.is_balanced(body, gravity))
                && !details.joints.iter().any(is_running);
            if !is_rested {
                fates[island] = Fate::Restless;
            }
        }
    }

    fn set_aside_sleeping_pairs(&mut self) {
        for index in (0..self.pairs.list.len()).rev() {
            let pair = &self.pairs.list[index];
            // A change to one body finds sleepers by its bounds, so it would miss any other pair.
            let is_kept = pair.color.is_some() && self.broad_phase.are_still_near(pair.bodies);
            match pair
                .bodies
                .map(|body| self.bodies.activities[body as usize])
            {
                [Activity::Awake, _] | [_, Activity::Awake] => {}
                [Activity::Asleep(island), _] | [_, Activity::Asleep(island)] if is_kept => {
                    let pair = self.pairs.list.swap_remove(index);
                    self.sleepers.islands[island as usize].pairs.push(pair);
                }
                _ => self.pairs.remove(index),
            }
        }
    }
}
