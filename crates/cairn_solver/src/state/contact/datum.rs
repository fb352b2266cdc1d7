//! Contacts far out on a vast static body, such as a half-space or a planet.
//!
//! A manifold is kept in `f32` from its first body. Out there that would round it by centimetres, so
//! the pair takes that body to be at a datum: a place near the second body.

use cairn_common::BodyKind;
use cairn_math::Vector;

use super::{Pair, Pairs};
use crate::state::State;
use crate::state::body::{Bodies, Kinematics};
use crate::tuning::collision::{DATUM_RANGE, ORIGIN_RANGE};

/// The vector from a vast body to the other, if that is far, and otherwise zero.
pub(super) fn datum_for(store: &Bodies, [a, b]: [u32; 2]) -> Vector {
    let [ground, body] = if store.kind(a) == BodyKind::Static {
        [a, b]
    } else {
        [b, a]
    };
    if store.vast.get(ground).is_none() {
        return Vector::ZERO;
    }
    let offset = store.kinematics(body).position - store.kinematics(ground).position;
    offset.or_zero(offset.length() > ORIGIN_RANGE)
}

impl Bodies {
    /// The motions of a pair's bodies, with the first at its `datum`.
    #[inline(always)]
    pub fn motions_at(&self, [a, b]: [u32; 2], datum: Vector) -> [Kinematics; 2] {
        [self.kinematics(a).shifted(datum), self.kinematics(b)]
    }
}

impl Kinematics {
    #[inline(always)]
    pub fn shifted(mut self, datum: Vector) -> Self {
        if datum != Vector::ZERO {
            self.position += datum;
        }
        self
    }
}

impl Pair {
    pub fn motions(&self, store: &Bodies) -> [Kinematics; 2] {
        store.motions_at(self.link.bodies, self.surface.datum)
    }
}

impl Pairs {
    #[inline(always)]
    pub fn datum(&self, index: usize) -> Vector {
        match self.has_datums {
            true => self.surfaces[index].datum,
            false => Vector::ZERO,
        }
    }

    #[inline(always)]
    pub fn motions(&self, store: &Bodies, index: usize) -> [Kinematics; 2] {
        store.motions_at(self.links[index].bodies, self.datum(index))
    }
}

impl State {
    /// Starts anew each pair whose body has gone too far from its datum, or has come to need one.
    pub fn renew_datums(&mut self) {
        if !self.pairs.has_datums && !self.may_need_datums() {
            return;
        }
        for index in (0..self.pairs.links.len()).rev() {
            let (link, datum) = (self.pairs.links[index], self.pairs.datum(index));
            let has_strayed = if datum == Vector::ZERO {
                datum_for(&self.bodies, link.bodies) != Vector::ZERO
            } else {
                let [ground, body] = self.bodies.motions_at(link.bodies, datum);
                (body.position - ground.position).length() > DATUM_RANGE
            };
            if has_strayed {
                self.remove_pair(index);
                if link.number == 0 {
                    self.pairs.add(&self.bodies, link.bodies);
                }
            }
        }
    }

    /// Whether anything movable may be far from the origin of a vast body.
    fn may_need_datums(&self) -> bool {
        self.bodies.vast.bodies().any(|ground| {
            let all = self.trees.movable.bounds();
            let center = self
                .bodies
                .kinematics(ground)
                .position
                .seen_from(all.sector);
            let farthest = (all.local.max - center).greater(center - all.local.min);
            farthest.length() > 0.99 * ORIGIN_RANGE
        })
    }
}
