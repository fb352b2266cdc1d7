//! Loose props in a wheel's way. It strikes the tall ones aside, and rolls over the low ones.
//!
//! Real litter is crushed or thrown clear. Rigid litter that jammed under the body would vault it, so it
//! may push the body only along the level.

use cairn_collision::Placed;
use cairn_collision::bvh::Aabb;
use cairn_collision::query::{Found, Sweep};
use cairn_core::BodyKind;
use cairn_math::{Real, Vector, dispatch};
use smallvec::SmallVec;

use super::car::Car;
use super::ground::Hub;
use crate::features::footing::{Meeting, Surroundings, bearing_share, lean};
use crate::precision::{narrow, wide};
use crate::state::State;
use crate::tuning::features::{
    LEAST_SQUARENESS, LOW_LITTER, MOST_LEANING, TYRE_BOUNCE, USUAL_GRAVITY, YIELDING,
};

/// The dynamic bodies near a vehicle's wheels, by index.
pub(super) struct Props(SmallVec<[u32; 16]>);

/// A wheel's blow on a prop.
pub(super) struct Blow {
    prop: u32,
    point: Vector,
    /// The level unit vector that the prop is sent along.
    way: Vector,
}

/// A prop under a tyre.
pub(super) struct Litter {
    prop: u32,
    point: Vector,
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
        let (meeting, up) = (
            Meeting::new(state, index, end),
            state
                .bodies
                .kinematics(bodies[end])
                .rotation
                .rotate(Vector::Y),
        );
        if f64::from(meeting.normal.dot(up)) > LOW_LITTER {
            state.pairs.disable(index);
        } else {
            meeting.level(state, up);
        }
    }
}

impl Props {
    pub fn near(around: Surroundings, body: u32, reach: Aabb) -> Self {
        let (state, mut props) = (around.state, SmallVec::<[u32; 16]>::new());
        dispatch!(state.settings.simd, simd => state.trees.movable.query(simd, reach, |other| props.push(other)));
        props.retain(|&mut other| {
            state.bodies.kind(other) == BodyKind::Dynamic
                && state.bodies.filters[other as usize].is_solid()
                && around.is_stranger(body, other)
        });
        props.sort_unstable();
        Self(props)
    }

    /// Adds the `blows` of one wheel. Returns the litter that is too tall to bear it.
    pub fn strike(&self, hub: &Hub, dt: f32, blows: &mut Vec<Blow>) -> SmallVec<[u32; 4]> {
        let store = &hub.around.state.bodies;
        let is_near = |&&prop: &&u32| store.aabb(prop).meets(hub.reach(dt));
        let mut struck = SmallVec::new();
        for &prop in self.0.iter().filter(is_near) {
            let Some(found) = hub.run_into(prop, dt) else {
                continue;
            };
            let way = -found
                .normal
                .reject_from_normalized(hub.up)
                .normalize_or_zero();
            let (point, way) = (narrow(found.point), narrow(way));
            blows.push(Blow { prop, point, way });
            struck.extend(hub.is_litter(prop).then_some(prop));
        }
        struck
    }
}

impl Hub<'_> {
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
    pub fn new(hub: &Hub, prop: u32, point: Vector) -> Self {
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

    pub fn press(&self, state: &mut State, body: u32, load: Vector) {
        lean(state, body, self.prop, load * self.share, self.point);
    }
}
