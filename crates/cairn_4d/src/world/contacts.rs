//! The pairs of nearby bodies: finding them, colliding them, and colouring those that touch.

use cairn_common::{lock, share};

use super::World;
use super::pairs::Pairs;
use crate::Executor;
use crate::collide::Pair;
use crate::store::Activity;

/// Pairs that a thread claims at once.
const BATCH: usize = 256;

impl World {
    pub(super) fn find_pairs(&mut self) {
        let Self {
            pairs,
            bodies,
            joints,
            broad_phase,
            ..
        } = self;
        for index in (0..pairs.list.len()).rev() {
            let pair = &pairs.list[index];
            if pairs.is_stale(pair) || !broad_phase.are_still_near(pair.bodies) {
                pairs.remove(index);
            }
        }
        for body in pairs.stale.drain(..) {
            pairs.is_stale[body as usize] = false;
        }

        broad_phase.search(self.settings.simd, |ends| {
            if !pairs.known.contains(&ends) {
                pairs.new.push(ends);
            }
        });
        // The tree's order depends on its history.
        pairs.new.sort_unstable();
        for ends in pairs.new.drain(..) {
            let [a, b] = ends.map(|body| bodies.builds[body as usize].filter);
            let lists = ends.map(|body| &bodies.details[body as usize].joints);
            let parts_them = |&joint: &u32| {
                let joint = &joints.items[joint as usize];
                !joint.def.collide && ends.iter().all(|body| joint.bodies.contains(body))
            };
            let is_wanted = (a[0] & b[1] != 0 && a[1] & b[0] != 0)
                && ends.iter().any(|&body| bodies.is_dynamic(body))
                && ends.iter().any(|&body| bodies.is_awake(body))
                && !lists[usize::from(lists[1].len() < lists[0].len())]
                    .iter()
                    .any(parts_them);
            if is_wanted {
                pairs.known.insert(ends);
                pairs.list.push(Pair::new(ends, bodies));
            }
        }
    }

    pub(super) fn collide_pairs(&mut self, dt: f32, executor: &dyn Executor) {
        let (bodies, spare) = (&self.bodies, &self.pairs.touches);
        share(executor, self.pairs.list.chunks_mut(BATCH), 1, |pairs| {
            let mut touches = lock(spare).pop().unwrap_or_default();
            for pair in pairs {
                pair.update(bodies, dt, &mut touches);
            }
            lock(spare).push(touches);
        });
    }

    /// A dynamic body that two pairs of one colour share. Lanes would lose an impulse on it.
    pub(super) fn color_clash(&self) -> Option<u32> {
        let sleeping = self.sleepers.pairs();
        let pairs = self.pairs.list.iter().chain(sleeping);
        self.pairs.coloring.find_clash(
            pairs.filter_map(|pair| Some((pair.bodies, pair.color?))),
            |body| self.bodies.is_dynamic(body),
        )
    }

    /// Pairs that wake with an island join the list, and are solved in this step too.
    pub(super) fn start_and_end_contacts(&mut self) {
        for index in 0..self.pairs.list.len() {
            let Pairs { list, coloring, .. } = &mut self.pairs;
            let pair = &mut list[index];
            match (pair.color, pair.contacts.is_empty()) {
                (Some(color), true) => {
                    coloring.release(pair.bodies, color);
                    pair.color = None;
                }
                (None, false) => {
                    let dynamic = pair.bodies.map(|body| self.bodies.is_dynamic(body));
                    pair.color = Some(coloring.assign(pair.bodies, dynamic));
                    for body in pair.bodies {
                        if let Activity::Asleep(island) = self.bodies.activities[body as usize] {
                            self.wake_island(island);
                        }
                    }
                }
                _ => {}
            }
        }
    }
}
