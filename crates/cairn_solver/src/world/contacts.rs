//! The life of a pair: found, touching, apart, gone.

use cairn_math::Vector;

use super::World;
use crate::body::{Activity, Bodies};
use crate::collide::Finding;
use crate::joint::Joints;
use crate::parallel::Executor;

pub(super) fn may_collide(bodies: &Bodies, joints: &Joints, [a, b]: [u32; 2]) -> bool {
    bodies.filters[a as usize].admits(bodies.filters[b as usize])
        && !joints.forbid_contact(bodies, [a, b])
}

impl World {
    pub(super) fn find_pairs(&mut self, dt: f32, executor: &dyn Executor) {
        let (bodies, joints, pairs) = (&self.bodies, &self.joints, &self.pairs);
        let found =
            self.broad_phase
                .find_overlaps(bodies, (self.settings.simd, dt), executor, |[a, b]| {
                    a != b
                        && bodies.filters[a as usize].admits(bodies.filters[b as usize])
                        && !pairs.contains([a, b])
                        && (bodies.activity(a).is_moving() || bodies.activity(b).is_moving())
                        && !joints.forbid_contact(bodies, [a, b])
                });
        self.pairs.reserve(found.len());
        for &pair in found {
            self.pairs.add(bodies, pair);
        }
        self.broad_phase.settle(&mut self.bodies);
    }

    /// Acts on what the narrow phase found.
    pub(super) fn start_and_end_contacts(&mut self) {
        let mut news = core::mem::take(&mut self.scratch);
        let links = self.pairs.links.iter().zip(0..);
        news.extend(links.filter_map(|(link, index)| link.has_news().then_some(index)));
        for &index in &news {
            self.uncolor(index as usize);
        }

        // Colours are handed out in an order that no distant body has a say in.
        let links = &self.pairs.links;
        news.retain(|&index| links[index as usize].finding != Finding::Near);
        news.sort_unstable_by_key(|&index| match &links[index as usize] {
            link if link.is_touching() => (
                u64::from(link.bodies[0]) << 32 | u64::from(link.bodies[1]),
                link.number,
            ),
            _ => (u64::MAX - u64::from(index), 0),
        });
        for index in news.drain(..) {
            let link = &mut self.pairs.links[index as usize];
            if link.finding == Finding::Parted {
                self.remove_pair(index as usize);
                continue;
            }
            let dynamic = self.bodies.are_dynamic(link.bodies);
            link.color = Some(self.contact_coloring.assign(link.bodies, dynamic));
            self.plan_is_current = false;
            for body in link.bodies {
                if let Activity::Asleep(island) = self.bodies.activity(body) {
                    self.wake_island(island);
                }
            }
        }
        self.scratch = news;
    }

    /// Ends a pair, and moves the last into its place.
    pub(super) fn remove_pair(&mut self, index: usize) {
        self.uncolor(index);
        self.pairs.remove(index);
        self.plan_is_current &= self
            .pairs
            .links
            .get(index)
            .is_none_or(|moved| moved.color.is_none());
    }

    fn uncolor(&mut self, index: usize) {
        let link = &mut self.pairs.links[index];
        if let Some(color) = link.color.take() {
            self.contact_coloring.release(link.bodies, color);
            self.pairs.finishes[index].torque = Vector::ZERO;
            self.plan_is_current = false;
        }
        if core::mem::take(&mut link.is_reported) {
            self.events.loosen(link.bodies);
        }
    }
}
