//! Gets a shape out of what it overlaps.

use cairn_collision::query::Found;
use cairn_common::BodyKind;
use cairn_math::glam::DVec3;
use smallvec::SmallVec;

use super::{Hit, Progress, Slider, Stance};
use crate::collide::Queries;
use crate::tuning::features::{ESCAPE_ITERATIONS, MOST_ESCAPES};

impl Slider<'_> {
    /// Leaves whatever has come too near, but for dynamic bodies that it cannot stand on: the solve
    /// moves those.
    ///
    /// Only static bodies move it unchecked. What moves pushes it along the rest, and so never through them.
    pub(super) fn escape(&self, mut now: Progress) -> Progress {
        let (mut walls, mut pushers) = (Walls::new(), SmallVec::<[u32; 2]>::new());
        for _ in 0..MOST_ESCAPES {
            let Some(hit @ (body, found)) = self.deepest(now.shift, &pushers) else {
                break;
            };
            let (normal, depth) = (found.normal, self.skin - found.distance);
            let way = match self.gait.is_walkable(normal) {
                true => self.gait.up * (depth / normal.dot(self.gait.up)),
                false => normal * depth,
            };
            now.hits.push(hit);
            if self.state.bodies.kind(body) != BodyKind::Static {
                let goal = now.shift + way;
                let pushed = self.slide(now.clone(), way, Stance::Free, Some(body));
                if pushed.shift.distance(goal) > self.skin {
                    pushers.push(body);
                }
                now.shift = pushed.shift;
            } else if let Some(rise) = self.rise_through(now.shift, &hit) {
                now.shift += self.gait.up * rise;
            } else {
                walls.push((normal, now.shift.dot(normal) + depth));
                now.shift = outside(now.shift + way, &walls);
            }
        }
        now
    }

    /// Of all but the `pushers` that have it pinned.
    fn deepest(&self, shift: DVec3, pushers: &[u32]) -> Option<Hit> {
        let is_hard = |body, found: &Found| {
            (!self.is_dynamic(body) || self.gait.is_walkable(found.normal))
                && !pushers.contains(&body)
                && (self.is_obstacle)(body, found, &|| found.distance)
        };
        let (placed, reach) = (self.placed(shift), 0.45 * self.skin);
        Queries(self.state).deepest_picked(&placed, reach, &self.filter, &is_hard)
    }

    /// How far it must rise if a mesh floor runs through it. Each small triangle alone would send it aside.
    fn rise_through(&self, shift: DVec3, &(body, found): &Hit) -> Option<f64> {
        let (placed, up) = (self.placed(shift), self.gait.up);
        let is_deep = found.distance < -0.5 * f64::from(placed.shape.thickness());
        if !is_deep || self.state.bodies.placed(body)?.shape.has_volume() {
            return None;
        }
        let center = placed.pose.point(placed.shape.center().as_dvec3());
        let reach = center.dot(up) + placed.shape.level(&placed.pose, -up);
        let is_floor = |other, found: &Found| other == body && self.gait.is_walkable(found.normal);
        let (_, floor) = self.probe(center + up * self.skin, reach, &is_floor)?;
        Some(reach + 2.0 * self.skin - floor.distance)
    }
}

/// Each is a normal, and the least shift along it.
type Walls = SmallVec<[(DVec3, f64); MOST_ESCAPES]>;

/// A shift near this one that is outside all `walls`, by projecting on each in turn.
fn outside(mut shift: DVec3, walls: &Walls) -> DVec3 {
    for _ in 0..ESCAPE_ITERATIONS {
        for &(normal, least) in walls {
            shift += normal * (least - shift.dot(normal)).max(0.0);
        }
    }
    shift
}
