//! The convex shapes with round sides, all in one form.
//!
//! The axes are sorted into groups, and each group holds a ball: a segment, a disc or a solid
//! ball. Their product is the base. A cylinder is only that; a cone is the hull of that and a
//! second such product, its top.

use cairn_math::glam::DVec4;
use cairn_math::set_bits;
use smallvec::SmallVec;

/// A ball lies flat when it tilts by less than this, in rad. Its rim points then stay with the
/// body, and do not chase a lowest point that only rounding sets.
const FLAT: f64 = 0.002;

/// Products of balls, each with its radius in each of its axes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Round {
    /// For each axis, the axes of its group, as bits.
    pub groups: [u8; 4],
    pub base: DVec4,
    /// Its height up y, and its radii.
    pub top: Option<(f64, DVec4)>,
}

/// The part of `vector` in the axes of `group`.
pub(crate) fn within(vector: DVec4, group: u8) -> DVec4 {
    DVec4::from_array(core::array::from_fn(|axis| {
        if group >> axis & 1 == 1 {
            vector[axis]
        } else {
            0.0
        }
    }))
}

/// Unit vectors both ways along square axes of `group`, one of them toward `direction`.
pub(crate) fn rim(direction: DVec4, group: u8) -> SmallVec<[DVec4; 6]> {
    let first = DVec4::AXES[group.trailing_zeros() as usize];
    let toward = within(direction, group);
    let toward = if toward.length() > FLAT {
        toward.normalize()
    } else {
        first
    };
    // The mirror that swaps the first axis with ±`toward`.
    let mirror = (first + toward * 1f64.copysign(first.dot(toward))).normalize();
    let axes = set_bits(group.into()).map(|axis| DVec4::AXES[axis] - mirror * (2.0 * mirror[axis]));
    axes.flat_map(|axis| [axis, -axis]).collect()
}

impl Round {
    fn layers(&self) -> impl Iterator<Item = (f64, DVec4)> {
        [(0.0, self.base)].into_iter().chain(self.top)
    }

    /// Each group with its first axis.
    fn each_group(&self) -> impl Iterator<Item = (usize, u8)> {
        let groups = self.groups.into_iter().enumerate();
        groups.filter(|&(axis, group)| group.trailing_zeros() as usize == axis)
    }

    pub fn support(&self, direction: DVec4) -> DVec4 {
        let units = self
            .each_group()
            .map(|(_, group)| within(direction, group).normalize_or_zero());
        let unit: DVec4 = units.sum();
        let base = self.base * unit;
        let top = self
            .top
            .map(|(height, radii)| DVec4::Y * height + radii * unit);
        top.filter(|top| top.dot(direction) > base.dot(direction))
            .unwrap_or(base)
    }

    /// Points on its edges that span whichever side faces `direction`, a unit vector. They include
    /// the very farthest, so that a wheel does not bump.
    pub fn features(&self, direction: DVec4, points: &mut Vec<DVec4>) {
        for (height, radii) in self.layers() {
            let first = points.len();
            points.push(DVec4::Y * height);
            for (axis, group) in self.each_group().filter(|&(axis, _)| radii[axis] > 0.0) {
                let (so_far, rim) = (points.len(), rim(direction, group));
                for index in first..so_far {
                    let center = points[index];
                    points.extend(rim.iter().map(|&unit| center + unit * radii[axis]));
                }
                points.drain(first..so_far);
            }
        }
    }

    /// For a cylinder, the signed distance of `point` and the way out. A cone has no such formula.
    pub fn distance(&self, point: DVec4) -> Option<(f64, DVec4)> {
        if self.top.is_some() {
            return None;
        }
        let (mut outside, mut nearest) = (DVec4::ZERO, (f64::NEG_INFINITY, DVec4::Y));
        for (axis, group) in self.each_group() {
            let radial = within(point, group);
            let outward = radial.normalize_or(DVec4::AXES[axis]);
            let excess = radial.length() - self.base[axis];
            if excess > 0.0 {
                outside += outward * excess;
            }
            if excess > nearest.0 {
                nearest = (excess, outward);
            }
        }
        let distance = outside.length();
        Some(if distance > 0.0 {
            (distance, outside / distance)
        } else {
            nearest
        })
    }

    /// The distance of its farthest point from the origin.
    pub fn radius(&self) -> f64 {
        let squares = self.layers().map(|(height, radii)| {
            height * height
                + self
                    .each_group()
                    .map(|(axis, _)| radii[axis] * radii[axis])
                    .sum::<f64>()
        });
        squares.fold(0.0, f64::max).sqrt()
    }

    /// About half its least width.
    pub fn thickness(&self) -> f64 {
        match self.top {
            None => self.base.min_element(),
            Some((height, radii)) => {
                0.5 * self.base.max(radii).max(DVec4::Y * height).min_element()
            }
        }
    }
}
