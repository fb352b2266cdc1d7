//! Moves a shape through the world by casts that slide, step up and snap down.
//!
//! It rests a skin's width from what it touches, and its casts stop at half that. So a move along
//! a surface meets neither that surface nor its seams.

mod escape;
mod ground;
mod request;

use cairn_collision::Placed;
use cairn_collision::query::{Found, Sweep};
use cairn_common::BodyKind;
use cairn_math::glam::DVec3;
use cairn_math::sin_cos;
use smallvec::SmallVec;

use crate::collide::{Cast, Queries, QueryFilter, QueryHit};
use crate::precision::wide;
use crate::state::State;
use crate::tuning::features::{CHARACTER_SKIN, GLANCING, MOST_SLIDES};

pub(crate) use request::move_and_slide;
pub use request::{Slide, SlideOutcome};

pub(crate) type Hit = (u32, Found);

/// Whether a place on a body is in the way. It may ask for the gap to it.
pub(crate) type IsObstacle<'a> = &'a dyn Fn(u32, &Found, &dyn Fn() -> f64) -> bool;

/// What it can walk on, in m.
#[derive(Clone, Copy)]
pub(crate) struct Gait {
    pub up: DVec3,
    /// How far up the normal of walkable ground is, at least.
    pub least_up: f64,
    pub step_height: f64,
    pub snap_distance: f64,
}

impl Gait {
    pub fn new(up: DVec3, max_slope: f32, step_height: f32, snap_distance: f32) -> Self {
        Self {
            up: up.normalize(),
            least_up: f64::from(sin_cos(max_slope).1) - 1e-5,
            step_height: step_height.into(),
            snap_distance: snap_distance.into(),
        }
    }

    pub fn is_walkable(&self, normal: DVec3) -> bool {
        normal.dot(self.up) >= self.least_up
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Stance {
    /// On ground with this normal, at this level along the way up.
    Standing { normal: DVec3, level: f64 },
    /// In the air.
    Falling,
    /// Every surface is as a wall.
    Free,
}

/// How far a move has come.
#[derive(Clone, Default)]
pub(crate) struct Progress {
    pub shift: DVec3,
    pub velocity: DVec3,
    /// In the order met.
    pub hits: SmallVec<[Hit; 2]>,
    /// It is caught between slopes too steep to stand on.
    pub is_wedged: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Slider<'a> {
    pub state: &'a State,
    pub start: Placed<'a>,
    pub gait: Gait,
    pub filter: QueryFilter<'a>,
    pub is_obstacle: IsObstacle<'a>,
    /// Whether the solve trades momentum between it and dynamic bodies.
    pub is_solved: bool,
    pub skin: f64,
}

/// The gap that a shape of this thickness keeps.
pub(crate) fn skin_of(thickness: f32) -> f64 {
    CHARACTER_SKIN * f64::from(thickness)
}

impl<'a> Slider<'a> {
    /// Goes on from `now` by `travel`. Returns where that ends, and the ground there.
    pub fn run(&self, now: Progress, mut travel: DVec3, stance: Stance) -> (Progress, Option<Hit>) {
        let Gait { up, least_up, .. } = self.gait;
        let (now, mut reach) = (self.escape(now), 2.0 * self.skin);
        let mut end = if let Stance::Standing { normal, level } = stance {
            let steepest = (1.0 - least_up * least_up).sqrt() / least_up.max(0.1);
            reach += self.gait.snap_distance.max(travel.length() * steepest);
            let flat = travel;
            if self.gait.is_walkable(normal) {
                travel -= up * (travel.dot(normal) / normal.dot(up)).min(0.0);
            }
            let end = self.slide(now.clone(), travel, stance, None);
            let is_blocked = self.wall_of(&end.hits[now.hits.len()..]).is_some();
            let stepped = is_blocked.then(|| self.step_up(now, flat, &end, level));
            stepped.flatten().unwrap_or(end)
        } else {
            self.slide(now, travel, stance, None)
        };
        let is_landing = |(body, found): &Hit| {
            matches!(stance, Stance::Standing { .. })
                || (end.velocity - self.velocity_of(*body, found)).dot(up) <= 1e-3
        };
        let ground = self.ground(end.shift, reach).filter(is_landing);
        if let Some((_, found)) = ground.filter(|_| !matches!(stance, Stance::Free)) {
            end.shift = self.settle(end.shift, &found);
        }
        (end, ground)
    }

    /// The last of `hits` that is too steep to walk on.
    pub fn wall_of(&self, hits: &[Hit]) -> Option<Hit> {
        let is_wall = |(_, found): &&Hit| !self.gait.is_walkable(found.normal);
        hits.iter().rfind(is_wall).copied()
    }

    /// Its distance is the gap that is kept.
    pub fn report(&self, (body, found): Hit) -> QueryHit {
        let distance = self.skin;
        Queries(self.state).hit(body, Found { distance, ..found }, &self.filter)
    }

    fn placed(&self, shift: DVec3) -> Placed<'a> {
        let mut placed = self.start;
        placed.pose.origin += shift;
        placed
    }

    fn is_dynamic(&self, body: u32) -> bool {
        self.state.bodies.kind(body) == BodyKind::Dynamic
    }

    fn velocity_of(&self, body: u32, found: &Found) -> DVec3 {
        wide((self.state.bodies.kinematics(body)).velocity_at(found.point.into()))
    }

    /// The first obstacle that a move from `shift` closes on, of those that are `wanted`.
    pub fn cast(
        &self,
        shift: DVec3,
        direction: DVec3,
        limit: f64,
        wanted: &dyn Fn(u32, &Found) -> bool,
    ) -> Option<Hit> {
        let (moved, clearance) = (self.placed(shift), 0.5 * self.skin);
        let sweep = Sweep {
            direction,
            limit,
            clearance,
        };
        let cast = Cast::new(moved.pose.origin, Some(moved), sweep);
        Queries(self.state).first_picked(&cast, &self.filter, &|body, found| {
            let separation = || match found.distance > 0.0 {
                true => clearance,
                false => {
                    -moved.shape.level(&moved.pose, -found.normal) - found.point.dot(found.normal)
                }
            };
            found.normal.dot(direction) < -GLANCING
                && wanted(body, found)
                && (self.is_obstacle)(body, found, &separation)
        })
    }

    /// Backs off from a surface, as far as there is room. Unchecked, two surfaces that close in would
    /// each hand it deeper into the other.
    fn nudge(&self, shift: DVec3, direction: DVec3, length: f64) -> DVec3 {
        let hit = self.cast(shift, direction, length, &|_, _| true);
        shift + direction * hit.map_or(length, |(_, found)| found.distance)
    }

    /// Goes on from `now` by `travel`, along all that it meets but the `ignored` body.
    pub fn slide(
        &self,
        mut now: Progress,
        mut travel: DVec3,
        stance: Stance,
        ignored: Option<u32>,
    ) -> Progress {
        let (wanted, up) = (travel, self.gait.up);
        let mut planes = SmallVec::<[DVec3; MOST_SLIDES]>::new();
        for _ in 0..MOST_SLIDES {
            let length = travel.length();
            if length < 1e-4 * self.skin {
                break;
            }
            let is_counted = |body, _: &Found| Some(body) != ignored;
            let Some(hit @ (body, found)) =
                self.cast(now.shift, travel / length, length, &is_counted)
            else {
                now.shift += travel;
                break;
            };
            now.shift += travel * (found.distance / length);
            travel *= 1.0 - found.distance / length;
            now.hits.push(hit);
            let mut normal = found.normal;
            if self.gait.is_walkable(normal) && !matches!(stance, Stance::Free) {
                // Along the ground, at the same pace over the level.
                travel -= up * (travel.dot(normal) / normal.dot(up));
                now.shift = self.nudge(now.shift, up, 0.5 * self.skin / normal.dot(up));
            } else {
                normal = self.wall_normal(normal, travel, stance);
                travel = clip(travel, normal);
                // The solve has dealt with a dynamic body, and needs it within reach next time.
                if !(self.is_solved && self.is_dynamic(body)) {
                    now.velocity = self.deflect(now.velocity, normal, &hit, stance);
                    now.shift = self.nudge(now.shift, normal, 0.5 * self.skin);
                }
            }
            let is_closing = |plane: &&DVec3| travel.dot(**plane) < -GLANCING * travel.length();
            if let Some(earlier) = planes.iter().find(is_closing) {
                let crease = earlier.cross(normal).normalize_or_zero();
                travel = crease * crease.dot(travel);
                now.velocity = crease * crease.dot(now.velocity);
                now.is_wedged = wanted.dot(up) < 0.0 && crease.dot(up).abs() < 0.5;
            }
            planes.push(normal);
        }
        now
    }

    /// What is too steep is as a wall to any move but a fall.
    fn wall_normal(&self, normal: DVec3, travel: DVec3, stance: Stance) -> DVec3 {
        let rise = |along: DVec3| along.dot(self.gait.up);
        let is_upright = match stance {
            Stance::Standing { .. } => true,
            Stance::Falling => rise(travel.reject_from_normalized(normal)) > rise(travel).max(0.0),
            Stance::Free => false,
        };
        let level = normal.reject_from_normalized(self.gait.up);
        // A flat ceiling has only rounding for a level part.
        match is_upright && level.length() > GLANCING.sqrt() {
            true => level.normalize(),
            false => normal,
        }
    }

    /// Off the ground, it leaves with the speed of what comes at it.
    fn deflect(
        &self,
        velocity: DVec3,
        normal: DVec3,
        (body, found): &Hit,
        stance: Stance,
    ) -> DVec3 {
        let surface = match stance {
            Stance::Standing { .. } => DVec3::ZERO,
            _ => self.velocity_of(*body, found),
        };
        surface + clip(velocity - surface, normal)
    }

    /// Up, along and down again, if that gets it farther than `blocked`.
    fn step_up(
        &self,
        mut now: Progress,
        travel: DVec3,
        blocked: &Progress,
        level: f64,
    ) -> Option<Progress> {
        let (up, height) = (self.gait.up, self.gait.step_height);
        let ceiling = self.cast(now.shift, up, height, &|_, _| true);
        let rise = ceiling.map_or(height, |(_, found)| (found.distance - self.skin).max(0.0));
        now.shift += up * rise;
        let mut end = self.slide(now, travel, Stance::Standing { normal: up, level }, None);
        let gain = (end.shift - blocked.shift).dot(travel) / travel.length_squared();
        let (_, landing) =
            (gain > 0.01).then(|| self.ground(end.shift, rise + 2.0 * self.skin))??;
        end.shift = self.settle(end.shift, &landing);
        (landing.point.dot(up) - level <= height + 0.1 * self.skin).then_some(end)
    }
}

/// A motion less its part into a surface.
fn clip(motion: DVec3, normal: DVec3) -> DVec3 {
    motion - normal * motion.dot(normal).min(0.0)
}
