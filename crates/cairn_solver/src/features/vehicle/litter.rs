//! Loose props in a wheel's way. It strikes the tall ones aside, and rolls over the low ones.
//!
//! Real litter is crushed or thrown clear. Rigid litter that jammed under the body would vault it, so it
//! may push the body only along the level.

use cairn_collision::Placed;
use cairn_collision::query::{Found, Sweep};
use cairn_common::BodyKind;
use cairn_math::{Real, Vector};
use smallvec::SmallVec;

use super::car::Car;
use super::ground::{Hub, Nearby};
use crate::features::footing::{Meeting, bearing_share, lean};
use crate::position::Position;
use crate::precision::{narrow, wide};
use crate::state::State;
use crate::tuning::features::{
    LEAST_SQUARENESS, LOW_LITTER, MOST_LEANING, TYRE_BOUNCE, USUAL_GRAVITY, YIELDING,
};

/// A wheel's blow on a prop.
pub(super) struct Blow {
    prop: u32,
    point: Position,
    /// The level unit vector that the prop is sent along.
    way: Vector,
}

/// A prop under a tyre.
pub(super) struct Litter {
    prop: u32,
    point: Position,
    /// The share of the load that it is pressed with.
    share: f32,
}

/// Whether a body is loose, and too light to bear a wheel's `weight`.
fn is_litter(state: &State, body: u32, weight: f32) -> bool {
    bearing_share(state, body, weight) < 1.0 && state.bodies.joints[body as usize].is_empty()
}

impl Car {
    /// Its `body` is this `end` of the pair at `index`.
    pub(super) fn shape_contact(&self, state: &mut State, index: usize, end: usize) {
        let bodies = state.pairs.links[index].bodies;
        if !is_litter(
            state,
            bodies[1 - end],
            self.sprung_mass(state, bodies[end]) * USUAL_GRAVITY,
        ) {
            return;
        }
        let (meeting, own) = (
            Meeting::new(state, index, end),
            state.bodies.kinematics(bodies[end]),
        );
        let up = own.rotation.rotate(Vector::Y);
        let is_overturned = Vector::from(state.settings.gravity).dot(up) > 0.0
            && self.wheels.iter().all(|wheel| wheel.state.ground.is_none());
        let lifts = f64::from(meeting.normal.dot(up)) > LOW_LITTER;
        let height = (state.bodies.kinematics(meeting.other).position - own.position).dot(up);
        // Neither cargo at its roof nor what falls on its belly is in its way.
        if is_overturned || lifts && height > 0.0 {
            return;
        }
        if lifts {
            state.pairs.disable(index);
        } else {
            meeting.level(state, up);
        }
    }
}

impl Hub<'_> {
    /// Adds its `blows`. Returns the litter that is too tall to bear it.
    pub fn strike(&self, nearby: &Nearby, dt: f32, blows: &mut Vec<Blow>) -> SmallVec<[u32; 4]> {
        let store = &self.around.state.bodies;
        let mut struck = SmallVec::new();
        for &(prop, bounds, _) in nearby {
            let is_near = store.kind(prop) == BodyKind::Dynamic && bounds.meets(self.reach(dt));
            let Some(found) = is_near.then(|| self.run_into(prop, dt)).flatten() else {
                continue;
            };
            let way = -found
                .normal
                .reject_from_normalized(self.up)
                .normalize_or_zero();
            let (point, way) = (found.point.into(), narrow(way));
            blows.push(Blow { prop, point, way });
            struck.extend(self.is_litter(prop).then_some(prop));
        }
        struck
    }

    pub fn is_litter(&self, other: u32) -> bool {
        is_litter(self.around.state, other, self.weight)
    }

    /// Where it meets a prop in this step, if that is too steeply to roll over.
    fn run_into(&self, prop: u32, dt: f32) -> Option<Found> {
        let (state, shape) = (self.around.state, &self.wheel.shape());
        let risen = f64::from(self.rolling.state.position.y - self.wheel.position.y);
        let pose = self.pose(self.hanging + self.up * risen);
        let travel = wide((self.velocity - state.bodies.kinematics(prop).linear) * dt);
        let sweep = Sweep {
            direction: travel.try_normalize()?,
            limit: travel.length(),
            clearance: 0.0,
        };
        let steepest = if self.is_litter(prop) {
            LOW_LITTER
        } else {
            LEAST_SQUARENESS
        };
        let is_met = |found: &Found| {
            found.normal.dot(self.up).abs() < steepest
                && (self.around.friction_at([self.body, prop], found, || 0.0)).is_some()
        };
        (state.bodies.placed(prop)?).cast_shape(
            state.settings.simd,
            &Placed { shape, pose },
            sweep,
            &is_met,
        )
    }
}

impl Blow {
    /// Between the prop and the vehicle's `body`.
    pub fn deal(&self, state: &mut State, body: u32, dt: f32) {
        let Self { prop, point, way } = *self;
        let [own, other] = [body, prop].map(|end| state.bodies.kinematics(end).velocity_at(point));
        let mobility = state.mobility_at(body, point, way) + state.mobility_at(prop, point, way);
        let closing = (own - other).dot(way);
        if closing > 0.0 {
            let bounce = TYRE_BOUNCE * (closing - YIELDING).positive_part();
            let impulse = way * ((closing + bounce) * mobility.inverse_or_zero());
            state.kick(prop, impulse, point, dt);
            state.kick(body, -impulse, point, dt);
        }
    }
}

impl Litter {
    /// A prop that already moves as fast as the wheel is squeezed no further.
    pub fn new(hub: &Hub, prop: u32, point: Position) -> Self {
        let state = hub.around.state;
        let (motion, up) = (state.bodies.kinematics(prop), narrow(hub.up));
        let speed = motion
            .velocity_at(point)
            .length()
            .max(motion.linear.length());
        let room = (1.0 - speed / hub.velocity.length().max(YIELDING)).positive_part();
        let bearable = MOST_LEANING / (hub.weight * state.mobility_at(prop, point, up));
        let share = room * bearable.min(1.0);
        Self { prop, point, share }
    }

    pub fn press(&self, state: &mut State, body: u32, load: Vector, dt: f32) {
        lean(state, [body, self.prop], load * self.share, self.point, dt);
    }
}
