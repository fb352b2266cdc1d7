//! One character's move in one step: shape casts that slide, step up and snap down.
//!
//! It rests a skin's width from what it touches, and its casts stop at half that. So a move along
//! a surface meets neither that surface nor its seams.

use cairn_collision::Placed;
use cairn_collision::query::{Found, Sweep};
use cairn_core::BodyKind;
use cairn_math::glam::{DVec3, Vec3};
use cairn_math::sin_cos;
use smallvec::SmallVec;

use super::Character;
use super::walker::Walker;
use crate::collide::{Cast, PendingContact, Queries, QueryFilter, QueryHit};
use crate::features::kinematic::Movers;
use crate::precision::{narrow, wide};
use crate::state::State;
use crate::state::body::{Flag, Kinematics};
use crate::tuning::features::{CHARACTER_SKIN, GLANCING, LEAST_EDGE, MOST_ESCAPES, MOST_SLIDES};

/// Where a walk ends.
pub(super) struct Outcome {
    pub shift: DVec3,
    pub velocity: DVec3,
    pub ground: Option<QueryHit>,
    pub wall: Option<QueryHit>,
    pub is_wedged: bool,
}

type Hit = (u32, Found);

/// How far a walk has come.
#[derive(Clone, Copy)]
struct Progress {
    shift: DVec3,
    velocity: DVec3,
    wall: Option<Hit>,
    is_wedged: bool,
}

pub(super) struct Walk<'a> {
    state: &'a State,
    movers: &'a Movers,
    body: u32,
    start: Placed<'a>,
    settings: Character,
    up: DVec3,
    /// How far up the normal of walkable ground is, at least.
    least_up: f64,
    skin: f64,
    /// The height of what it stood on.
    foot_level: f64,
    hook: &'a dyn Fn(&mut PendingContact),
}

impl<'a> Walk<'a> {
    pub fn new(
        (state, movers): (&'a State, &'a Movers),
        body: u32,
        walker: &Walker,
        from: &Kinematics,
        hook: &'a dyn Fn(&mut PendingContact),
    ) -> Option<Self> {
        let up = walker.state.up.as_dvec3().normalize();
        Some(Self {
            state,
            movers,
            body,
            start: state.bodies.placed_at(body, from)?,
            settings: walker.settings,
            up,
            least_up: f64::from(sin_cos(walker.settings.max_slope).1) - 1e-5,
            skin: CHARACTER_SKIN * f64::from(state.bodies.thickness(body)),
            foot_level: walker
                .state
                .ground
                .map_or(0.0, |ground| ground.point.as_dvec3().dot(up)),
            hook,
        })
    }

    /// `ride` is the body that it stood on, and how far that carries it. `travel` and `velocity`
    /// are then over that body.
    pub fn run(mut self, ride: Option<(u32, DVec3)>, travel: DVec3, velocity: DVec3) -> Outcome {
        let mut now = Progress {
            shift: DVec3::ZERO,
            velocity,
            wall: None,
            is_wedged: false,
        };
        if let Some((ground, carry)) = ride {
            now.shift = self.slide(now, carry, false, Some(ground)).shift;
            self.foot_level += carry.dot(self.up);
        }
        now = self.escape(now);
        let mut end = self.slide(now, travel, ride.is_some(), None);
        let mut reach = 2.0 * self.skin;
        if ride.is_some() {
            end = end
                .wall
                .and_then(|_| self.step_up(now, travel, &end))
                .unwrap_or(end);
            let steepest = (1.0 - self.least_up * self.least_up).sqrt() / self.least_up.max(0.1);
            reach += f64::from(self.settings.snap_distance).max(travel.length() * steepest);
        }
        let ground = self.ground(end.shift, reach).filter(|(body, found)| {
            let under = self
                .state
                .bodies
                .kinematics(*body)
                .velocity_at(narrow(found.point));
            ride.is_some() || (end.velocity - wide(under)).dot(self.up) <= 1e-3
        });
        end.shift -= self.up * ground.map_or(0.0, |(_, found)| found.distance);
        let report = |(body, found): Hit| {
            QueryHit::new(
                self.state.bodies.id(body),
                Found {
                    distance: self.skin,
                    ..found
                },
            )
        };
        Outcome {
            shift: end.shift,
            velocity: end.velocity,
            ground: ground.map(report),
            wall: end.wall.map(report),
            is_wedged: end.is_wedged,
        }
    }

    fn placed(&self, shift: DVec3) -> Placed<'a> {
        let mut placed = self.start;
        placed.pose.origin += shift;
        placed
    }

    fn is_dynamic(&self, body: u32) -> bool {
        self.state.bodies.kind(body) == BodyKind::Dynamic
    }

    fn is_obstacle(&self, other: u32, found: &Found, separation: f64) -> bool {
        let (state, store) = (self.state, &self.state.bodies);
        let parts = store.part(self.body, 0).zip(store.part(other, found.piece));
        if other == self.body
            || !parts.is_some_and(|(a, b)| a.meets(&b))
            || state.joints.forbid_contact(store, [self.body, other])
        {
            return false;
        }
        let is_carried = self.movers.carrier_of(other) == Some(store.id(self.body));
        let mut contact = PendingContact {
            bodies: [store.id(other), store.id(self.body)],
            parts: [found.piece, 0],
            normal: found.normal.as_vec3(),
            separation: separation as f32,
            enabled: !is_carried,
            friction: 0.0,
            restitution: 0.0,
            surface_velocity: Vec3::ZERO,
        };
        if store.has(other, Flag::Hooked) || store.has(self.body, Flag::Hooked) {
            (self.hook)(&mut contact);
        }
        contact.enabled
    }

    /// The first obstacle that a move from `shift` closes on, of those that are `wanted`.
    fn cast(
        &self,
        shift: DVec3,
        direction: DVec3,
        limit: f64,
        wanted: &dyn Fn(u32, &Found) -> bool,
    ) -> Option<Hit> {
        let (moved, clearance) = (self.placed(shift), 0.5 * self.skin);
        let cast = Cast::new(
            moved.pose.origin,
            Some(moved),
            Sweep {
                direction,
                limit,
                clearance,
            },
        );
        let is_other = |id| id != self.state.bodies.id(self.body);
        Queries(self.state).first_picked(
            &cast,
            &QueryFilter::default().with_predicate(&is_other),
            &|body, found| {
                let separation = || match found.distance > 0.0 {
                    true => clearance,
                    false => {
                        -moved.shape.level(&moved.pose, -found.normal)
                            - found.point.dot(found.normal)
                    }
                };
                found.normal.dot(direction) < -GLANCING
                    && wanted(body, found)
                    && self.is_obstacle(body, found, separation())
            },
        )
    }

    /// Leaves whatever is not dynamic and has come too near. The solve parts it from the rest.
    fn escape(&self, mut now: Progress) -> Progress {
        for _ in 0..MOST_ESCAPES {
            let is_hard = |body, found: &Found| {
                !self.is_dynamic(body) && self.is_obstacle(body, found, found.distance)
            };
            let Some((body, found)) = Queries(self.state).deepest_picked(
                &self.placed(now.shift),
                0.45 * self.skin,
                &is_hard,
            ) else {
                break;
            };
            let depth = self.skin - found.distance;
            if self.is_walkable(found.normal) {
                now.shift += self.up * (depth / found.normal.dot(self.up));
            } else {
                now.shift += found.normal * depth;
                now.wall = Some((body, found));
            }
        }
        now
    }

    fn is_walkable(&self, normal: DVec3) -> bool {
        normal.dot(self.up) >= self.least_up
    }

    /// Whether it can stand there: on gentle ground, or on the edge of some.
    fn is_support(&self, &(body, found): &Hit) -> bool {
        if self.is_walkable(found.normal) || found.normal.dot(self.up) < LEAST_EDGE {
            return self.is_walkable(found.normal);
        }
        let inward = -found
            .normal
            .reject_from_normalized(self.up)
            .normalize_or_zero();
        let (origin, limit) = (
            found.point + (inward + 4.0 * self.up) * self.skin,
            8.0 * self.skin,
        );
        let ray = Cast::new(
            origin,
            None,
            Sweep {
                direction: -self.up,
                limit,
                clearance: 0.0,
            },
        );
        let top = Queries(self.state)
            .first_picked(&ray, &QueryFilter::default(), &|other, _| other == body);
        top.is_some_and(|(_, top)| top.distance > 0.0 && self.is_walkable(top.normal))
    }

    /// What it would stand on within `reach` below. The distance is that to where it would rest.
    fn ground(&self, shift: DVec3, reach: f64) -> Option<Hit> {
        let first = self.cast(shift, -self.up, reach, &|_, _| true)?;
        // At the foot of a steep slope, the floor is a hair farther.
        let beyond = first.1.distance + 2.0 * self.skin;
        let floor = || {
            self.cast(shift, -self.up, beyond, &|_, found| {
                self.is_walkable(found.normal)
            })
        };
        let (body, found) = Some(first)
            .filter(|first| self.is_support(first))
            .or_else(floor)?;
        let distance = found.distance - 0.5 * self.skin / found.normal.dot(self.up).max(0.5);
        Some((body, Found { distance, ..found }))
    }

    fn slide(
        &self,
        mut now: Progress,
        mut travel: DVec3,
        is_standing: bool,
        ignored: Option<u32>,
    ) -> Progress {
        let (wanted, mut planes) = (travel, SmallVec::<[DVec3; MOST_SLIDES]>::new());
        for _ in 0..MOST_SLIDES {
            let length = travel.length();
            if length < 1e-4 * self.skin {
                break;
            }
            let Some(hit @ (body, found)) =
                self.cast(now.shift, travel / length, length, &|body, _| {
                    Some(body) != ignored
                })
            else {
                now.shift += travel;
                break;
            };
            now.shift += travel * (found.distance / length);
            travel *= 1.0 - found.distance / length;
            let mut normal = found.normal;
            if self.is_walkable(normal) {
                // Along the ground, at the same pace over the level.
                travel -= self.up * (travel.dot(normal) / normal.dot(self.up));
                now.shift += self.up * (0.5 * self.skin / normal.dot(self.up));
            } else {
                // What is too steep is as a wall to any move but a fall.
                let rise = |along: DVec3| along.dot(self.up);
                if is_standing
                    || rise(travel.reject_from_normalized(normal)) > rise(travel).max(0.0)
                {
                    normal = normal.reject_from_normalized(self.up).normalize_or(normal);
                }
                travel = clip(travel, normal);
                // The solve has dealt with a dynamic body, and needs it within reach next time.
                if !self.is_dynamic(body) {
                    now.velocity = clip(now.velocity, normal);
                    now.shift += normal * (0.5 * self.skin);
                }
                now.wall = Some(hit);
            }
            if let Some(earlier) = planes
                .iter()
                .find(|earlier| travel.dot(**earlier) < -GLANCING * travel.length())
            {
                let crease = earlier.cross(normal).normalize_or_zero();
                travel = crease * crease.dot(travel);
                now.velocity = crease * crease.dot(now.velocity);
                now.is_wedged = wanted.dot(self.up) < 0.0 && crease.dot(self.up).abs() < 0.5;
            }
            planes.push(normal);
        }
        now
    }

    /// Up, along and down again, if that gets it farther than `blocked`.
    fn step_up(&self, mut now: Progress, travel: DVec3, blocked: &Progress) -> Option<Progress> {
        let height = f64::from(self.settings.step_height);
        let ceiling = self.cast(now.shift, self.up, height, &|_, _| true);
        let rise = ceiling.map_or(height, |(_, found)| (found.distance - self.skin).max(0.0));
        now.shift += self.up * rise;
        let mut end = self.slide(now, travel, true, None);
        let (_, landing) = self.ground(end.shift, rise + 2.0 * self.skin)?;
        end.shift -= self.up * landing.distance;
        let gain = (end.shift - blocked.shift).dot(travel) / travel.length_squared();
        (gain > 0.01 && landing.point.dot(self.up) - self.foot_level <= height + 0.1 * self.skin)
            .then_some(end)
    }
}

/// A motion less its part into a surface.
fn clip(motion: DVec3, normal: DVec3) -> DVec3 {
    motion - normal * motion.dot(normal).min(0.0)
}
