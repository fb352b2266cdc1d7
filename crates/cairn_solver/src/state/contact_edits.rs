//! The life of a pair: found, touching, apart, gone.

use cairn_math::Vector;

use super::State;
use super::body::Activity;
use super::contact::{Finding, Link};
use crate::compact::each_where;

impl State {
    pub fn may_collide(&self, [a, b]: [u32; 2]) -> bool {
        self.bodies.filters[a as usize].admits(self.bodies.filters[b as usize])
            && !self.joints.forbid_contact(&self.bodies, [a, b])
    }

    /// Acts on what the narrow phase found.
    pub fn start_and_end_contacts(&mut self, news: &mut Vec<u32>) {
        each_where(&self.pairs.links, Link::has_news, |index| {
            news.push(index as u32)
        });
        for &index in &*news {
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
                let ([a, b], bounds) = (link.bodies, &self.bodies.bounds);
                if link.number == 0 && bounds[a as usize].meets(&bounds[b as usize]) {
                    self.trees.candidates.add(a, &[b]);
                }
                self.remove_pair(index as usize);
                continue;
            }
            let dynamic = self.bodies.are_dynamic(link.bodies);
            link.color = Some(self.contact_coloring.assign(link.bodies, dynamic));
            self.is_planned.0 = false;
            for body in link.bodies {
                if let Activity::Asleep(island) = self.bodies.activity(body) {
                    self.wake_island(island);
                }
            }
        }
    }

    /// Ends a pair, and moves the last into its place.
    pub(super) fn remove_pair(&mut self, index: usize) {
        self.uncolor(index);
        self.pairs.remove(index);
        self.is_planned.0 &= self
            .pairs
            .links
            .get(index)
            .is_none_or(|moved| moved.color.is_none());
    }

    fn uncolor(&mut self, index: usize) {
        let link = &mut self.pairs.links[index];
        if let Some(color) = link.color.take() {
            self.contact_coloring.release(link.bodies, color);
            self.pairs.surfaces[index].torque = Vector::ZERO;
            self.is_planned.0 = false;
        }
        if core::mem::take(&mut link.is_reported) {
            self.events.loosen(link.bodies);
        }
    }

    /// However slow a belt is, what is on it stays awake.
    pub fn set_belt(&mut self, index: usize, belt: Vector) {
        self.pairs.surfaces[index].belt = belt;
        if belt != Vector::ZERO {
            for body in self.pairs.links[index].bodies {
                self.bodies.slow_times[body as usize] = 0.0;
            }
        }
    }

    /// Puts the awake bodies in this order.
    pub fn arrange_awake_bodies(&mut self, order: impl Iterator<Item = u32>) {
        for (body, place) in order.zip(0..) {
            self.bodies.awake[place as usize] = body;
            self.bodies.activities[body as usize] = Activity::Awake(place);
        }
        self.is_planned.0 = false;
    }

    /// Moves the pair at `sources[index]` to each index. That uses up `sources`.
    pub fn arrange_pairs(&mut self, sources: &mut [u32]) {
        self.pairs.arrange(sources);
        self.is_planned.0 = false;
    }
}
