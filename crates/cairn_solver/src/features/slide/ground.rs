//! Finds what a sliding shape stands on.

use cairn_collision::query::{Found, Sweep};
use cairn_math::glam::DVec3;

use super::{Hit, Slider};
use crate::collide::{Cast, Queries};
use crate::tuning::features::{LEAST_EDGE, SETTLED};

impl Slider<'_> {
    /// What it would stand on within `reach` below. The distance is that to where it would rest.
    pub fn ground(&self, shift: DVec3, reach: f64) -> Option<Hit> {
        let up = self.gait.up;
        let first = self.cast(shift, -up, reach, &|_, _| true)?;
        // At the foot of a steep slope, the floor is a hair farther.
        let beyond = first.1.distance + 2.0 * self.skin;
        let is_floor = |_, found: &Found| self.gait.is_walkable(found.normal);
        let (body, found) = Some(first)
            .filter(|first| self.is_support(first))
            .or_else(|| self.cast(shift, -up, beyond, &is_floor))?;
        let distance = found.distance - 0.5 * self.skin / found.normal.dot(up).max(0.5);
        Some((body, Found { distance, ..found }))
    }

    /// Where it rests on the `ground` that was found from `shift`.
    pub(super) fn settle(&self, shift: DVec3, ground: &Found) -> DVec3 {
        match ground.distance {
            drop if drop.abs() < SETTLED * self.skin => shift,
            drop if drop > 0.0 => shift - self.gait.up * drop,
            drop => self.nudge(shift, self.gait.up, -drop),
        }
    }

    /// The first of the `wanted` obstacles straight below `origin`.
    pub fn probe(
        &self,
        origin: DVec3,
        limit: f64,
        wanted: &dyn Fn(u32, &Found) -> bool,
    ) -> Option<Hit> {
        let sweep = Sweep {
            direction: -self.gait.up,
            limit,
            clearance: 0.0,
        };
        Queries(self.state).first_picked(&Cast::new(origin, None, sweep), &self.filter, wanted)
    }

    /// Whether it can stand there: on gentle ground, or on the edge of some.
    fn is_support(&self, &(body, found): &Hit) -> bool {
        let (gait, up) = (&self.gait, self.gait.up);
        if gait.is_walkable(found.normal) || found.normal.dot(up) < LEAST_EDGE {
            return gait.is_walkable(found.normal);
        }
        let inward = -found.normal.reject_from_normalized(up).normalize_or_zero();
        let origin = found.point + (inward + 4.0 * up) * self.skin;
        let top = self.probe(origin, 8.0 * self.skin, &|other, _| other == body);
        top.is_some_and(|(_, top)| top.distance > 0.0 && gait.is_walkable(top.normal))
    }
}
