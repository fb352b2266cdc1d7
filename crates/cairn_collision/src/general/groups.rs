//! Sorts the points of many pieces into manifolds, by their normals.

use cairn_math::Space;
use cairn_math::glam::DVec3;

use super::reduce;
use crate::contact::Manifold;
use crate::convex::Candidate;

/// Most manifolds between two shapes.
pub const MAX_MANIFOLDS: usize = 8;

/// Normals within this cosine, about 1.8°, share a manifold.
const SHARED_COSINE: f64 = 0.9995;

/// Normals within this cosine, about 25°, of opposite push from the two sides.
pub(super) const OPPOSITE_COSINE: f64 = -0.9;

/// The two pieces that some points come from.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Source {
    pub pieces: [u32; 2],
    pub blend: u64,
}

/// The points that share a normal.
#[derive(Clone, Debug, Default)]
struct Group {
    normal: DVec3,
    gap: f64,
    source: Source,
    candidates: Vec<Candidate>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Groups {
    /// The points that have yet to be [filed](Self::file), and where they come from.
    pub candidates: Vec<Candidate>,
    pub source: Source,
    groups: [Group; MAX_MANIFOLDS],
    group_count: usize,
}

impl Groups {
    pub fn clear(&mut self) {
        self.group_count = 0;
    }

    /// Each with its deepest pieces.
    #[inline]
    pub fn each_manifold(
        &self,
        space: Space,
        margin: f64,
        mut visit: impl FnMut(Manifold<f32>, [u32; 2]),
    ) {
        for group in &self.groups[..self.group_count] {
            visit(
                reduce::manifold(space, group.normal, &group.candidates, margin),
                group.source.pieces,
            );
        }
    }

    /// A needle that has pierced a sheet at a fold is pushed both ways, and the two contacts would wind
    /// each other up. The one nearer to its `center` tells which side it belongs on.
    pub fn drop_far_side(&mut self, center: DVec3, thickness: f64) {
        let groups = &mut self.groups[..self.group_count];
        let surface = |group: &Group, candidate: &Candidate| {
            candidate.position - group.normal * (0.5 * candidate.separation)
        };
        let distance = |group: &Group| {
            let sum: DVec3 = group
                .candidates
                .iter()
                .map(|candidate| candidate.position)
                .sum();
            center.distance_squared(sum / group.candidates.len() as f64)
        };
        // Two walls that pinch the solid have room between them.
        let is_same_sheet = |a: &Group, b: &Group| {
            let has_no_room = |own: &Candidate| {
                b.candidates.iter().any(|other| {
                    (surface(b, other) - surface(a, own)).dot(a.normal) < 0.5 * thickness
                })
            };
            a.source.pieces[1] == b.source.pieces[1]
                && a.normal.dot(b.normal) < OPPOSITE_COSINE
                && a.gap.min(b.gap) < 0.0
                && a.candidates.iter().any(has_no_room)
        };
        let is_far_side = |own: &Group| {
            groups
                .iter()
                .any(|other| is_same_sheet(other, own) && distance(other) < distance(own))
        };
        if let Some(index) = groups.iter().position(is_far_side) {
            groups[index..].rotate_left(1);
            self.group_count -= 1;
            self.drop_far_side(center, thickness);
        }
    }

    /// Moves the new candidates to the group of their normal, which is that of its deepest candidate.
    #[inline]
    pub fn file(&mut self, normal: DVec3) {
        if self.candidates.is_empty() {
            return;
        }
        let gap =
            (self.candidates.iter().map(|candidate| candidate.separation)).fold(f64::MAX, f64::min);
        let groups = &self.groups[..self.group_count];
        let is_full = groups.len() == MAX_MANIFOLDS;
        let likeness = |index: usize| groups[index].normal.dot(normal);
        let likest = (0..groups.len())
            .filter(|&index| is_full || groups[index].source.blend == self.source.blend)
            .reduce(|a, b| if likeness(b) > likeness(a) { b } else { a });
        // With no room left, a rough match is better than none.
        let least = if is_full { 0.9 } else { SHARED_COSINE };
        if let Some(index) = likest.filter(|&index| likeness(index) > least) {
            let group = &mut self.groups[index];
            if gap < group.gap {
                (group.normal, group.gap, group.source) = (normal, gap, self.source);
            }
            return group.candidates.append(&mut self.candidates);
        }
        let wider = |a: usize, b: usize| if groups[b].gap > groups[a].gap { b } else { a };
        let index = if is_full {
            (0..MAX_MANIFOLDS).fold(0, wider)
        } else {
            groups.len()
        };
        self.group_count += usize::from(!is_full);
        let group = &mut self.groups[index];
        if !is_full || gap < group.gap {
            (group.normal, group.gap, group.source) = (normal, gap, self.source);
            group.candidates.clear();
            group.candidates.append(&mut self.candidates);
        }
        self.candidates.clear();
    }
}
