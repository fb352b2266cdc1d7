//! Finds pairs of nearby bodies, looking only around those that have left their fat bounds.

use cairn_math::four::Vector4;
use cairn_math::glam::{DVec4, Vec4};
use cairn_math::{SimdLevel, dispatch};

use super::Placed;
use super::tree::{Aabb, Tree};
use crate::shape::Form;

/// A box and a ball that both hold a body. In 4D the ball is under a third of the box around it,
/// so it turns away many more pairs than it would in 3D.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Bounds {
    aabb: Aabb,
    center: Vector4,
    radius: f32,
}

fn all_at_most(low: Vector4, high: Vector4) -> bool {
    Vec4::from(low).cmple(high.into()).all()
}

impl Bounds {
    pub fn of(placed: Placed) -> Self {
        let Placed { solid, pose } = placed;
        let around = |half: DVec4| [pose.origin - half, pose.origin + half];
        let aabb = match solid.form {
            Form::Ball | Form::HalfSpace(_) => around(DVec4::splat(solid.radius)),
            Form::Box(half) => around(pose.axes.abs() * half),
            _ => [-1.0, 1.0].map(|side| {
                DVec4::from([0, 1, 2, 3].map(|axis| placed.support(DVec4::AXES[axis] * side)[axis]))
            }),
        };
        Self {
            aabb: aabb.map(Vector4::from),
            center: pose.origin.into(),
            radius: solid.radius as f32,
        }
    }

    /// With `room` on all sides, and all along a `path`.
    pub fn grown(self, room: f32, path: Vector4) -> Self {
        let (half, [low, high]) = (path.scaled(0.5), self.aabb);
        let more = Vector4::from_array(half.to_array().map(|length| length.abs() + room));
        Self {
            aabb: [low + half - more, high + half + more],
            center: self.center + half,
            radius: self.radius + room + half.length(),
        }
    }

    pub fn holds(&self, inner: &Self) -> bool {
        all_at_most(self.aabb[0], inner.aabb[0])
            && all_at_most(inner.aabb[1], self.aabb[1])
            && (inner.center - self.center).length() + inner.radius <= self.radius
    }

    #[inline(always)]
    pub fn meets(&self, other: &Self) -> bool {
        let (between, reach) = (other.center - self.center, self.radius + other.radius);
        (between.dot(between) <= reach * reach)
            & all_at_most(self.aabb[0], other.aabb[1])
            & all_at_most(other.aabb[0], self.aabb[1])
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct BroadPhase {
    tree: Tree,
    /// By body. None without a collider.
    bounds: Vec<Option<Bounds>>,
    /// The bodies to look around, and by body whether it is one.
    queue: Vec<u32>,
    is_queued: Vec<bool>,
}

impl BroadPhase {
    pub fn bounds(&self, body: u32) -> Option<&Bounds> {
        self.bounds.get(body as usize)?.as_ref()
    }

    pub fn set(&mut self, body: u32, bounds: Option<Bounds>) {
        let len = self.bounds.len().max(body as usize + 1);
        self.bounds.resize(len, None);
        self.is_queued.resize(len, false);
        self.bounds[body as usize] = bounds;
        match bounds {
            Some(bounds) => self.tree.set(body, bounds.aabb),
            None => self.tree.remove(body),
        }
        self.enqueue(body);
    }

    /// Has the next [`search`](Self::search) look around a body.
    pub fn enqueue(&mut self, body: u32) {
        if self.is_queued.get(body as usize) == Some(&false) {
            self.is_queued[body as usize] = true;
            self.queue.push(body);
        }
    }

    /// Whether two bodies that were near each other at the last search still are.
    #[inline]
    pub fn are_still_near(&self, [a, b]: [u32; 2]) -> bool {
        !(self.is_queued[a as usize] | self.is_queued[b as usize])
            || self
                .bounds(a)
                .zip(self.bounds(b))
                .is_some_and(|(a, b)| a.meets(b))
    }

    /// Visits each pair of a queued body and one near it, once, in no set order.
    pub fn search(&mut self, level: SimdLevel, mut visit: impl FnMut([u32; 2])) {
        self.tree.tidy();
        dispatch!(level, simd => {
            for &body in &self.queue {
                let Some(bounds) = self.bounds(body) else { continue };
                self.tree.overlapping(simd, bounds.aabb, |other| {
                    let is_mine = body < other || !self.is_queued[other as usize];
                    if is_mine && self.bounds(other).is_some_and(|other| bounds.meets(other)) {
                        visit([body.min(other), body.max(other)]);
                    }
                });
            }
        });
        for body in self.queue.drain(..) {
            self.is_queued[body as usize] = false;
        }
    }

    /// The bodies near one, by index.
    pub fn neighbors(&self, body: u32) -> Vec<u32> {
        let mut found = Vec::new();
        if let Some(bounds) = self.bounds(body) {
            dispatch!(SimdLevel::Baseline, simd => {
                self.tree.overlapping(simd, bounds.aabb, |other| found.push(other));
            });
        }
        found.sort_unstable();
        found
    }

    /// Visits the bodies whose boxes a ray crosses within `limit`.
    pub fn along_ray(&self, origin: DVec4, direction: DVec4, limit: f64, visit: impl FnMut(u32)) {
        let rates = direction.map(|rate| 1.0 / rate.abs().max(1e-30).copysign(rate));
        let crosses = |aabb: Aabb| {
            let [low, high] = aabb.map(|corner| (DVec4::from(corner) - origin) * rates);
            low.min(high).max_element().max(0.0) <= low.max(high).min_element().min(limit)
        };
        self.tree.search(crosses, visit);
    }
}
