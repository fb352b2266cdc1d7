//! What feet and wheels share: which surfaces stop them, and how they load what they stand on.
//!
//! Neither has a contact with its ground. A light prop under a heavy body is the hardest thing for a
//! solver to hold, and would shoot out. So they find the ground by casts, and trade momentum with it here.

use cairn_collision::contact::{ABSENT, MAX_POINTS};
use cairn_collision::query::Found;
use cairn_common::BodyKind;
use cairn_math::glam::Vec3;
use cairn_math::{Real, Vector};

use super::kinematic::Movers;
use crate::collide::{PendingContact, QueryHit};
use crate::position::Position;
use crate::state::body::{Activity, Flag};
use crate::state::contact::{Patch, Placement, StoredManifold};
use crate::state::{ContactPoint, Load, SectorAabb, State};
use crate::tuning::features::{LEAST_LIFT, MOST_LEANING};

/// The world as one body's feet or wheels meet it.
#[derive(Clone, Copy)]
pub(crate) struct Surroundings<'a> {
    pub state: &'a State,
    pub movers: &'a Movers,
    pub hook: &'a dyn Fn(&mut PendingContact),
}

impl Surroundings<'_> {
    /// Whether the two could collide, whatever their shapes.
    pub fn is_stranger(&self, body: u32, other: u32) -> bool {
        let store = &self.state.bodies;
        other != body
            && self.movers.carrier_of(other) != Some(store.id(body))
            && !self.state.joints.forbid_contact(store, [body, other])
    }

    /// The friction of a place that was `found` on `other`, unless layers or the hook let `body` through.
    pub fn friction_at(
        &self,
        [body, other]: [u32; 2],
        found: &Found,
        separation: impl Fn() -> f64,
    ) -> Option<f32> {
        let store = &self.state.bodies;
        let surface = store.part(other, found.piece)?;
        if store.part(body, 0).is_some_and(|own| !own.meets(&surface)) {
            return None;
        }
        if !(store.has(other, Flag::Hooked) || store.has(body, Flag::Hooked)) {
            return Some(surface.material.friction);
        }
        let mut contact = PendingContact {
            bodies: [store.id(other), store.id(body)],
            parts: [found.piece, 0],
            normal: found.normal.as_vec3(),
            separation: separation() as f32,
            enabled: true,
            friction: surface.material.friction,
            restitution: 0.0,
            surface_velocity: Vec3::ZERO,
        };
        (self.hook)(&mut contact);
        contact.enabled.then_some(contact.friction.max(0.0))
    }
}

/// The share of a wheel's or a foot's `force` that a body takes.
pub(crate) fn bearing_share(state: &State, body: u32, force: f32) -> f32 {
    MOST_LEANING / (force * state.bodies.inverse_mass(body)).max(MOST_LEANING)
}

/// Puts as much of a `rider`'s `force` on its ground as that can take, for a step of `dt`.
///
/// Ground that fell asleep under a rider at rest has borne its weight, and is left so.
pub(crate) fn lean(
    state: &mut State,
    [rider, ground]: [u32; 2],
    force: Vector,
    point: Position,
    dt: f32,
) {
    if state.bodies.kind(ground) != BodyKind::Dynamic {
        return;
    }
    if state.bodies.slow_times[rider as usize] == 0.0 && is_asleep(state, ground) {
        state.wake_body(ground);
    }
    let force = force * bearing_share(state, ground, force.length());
    let arm = point - state.bodies.kinematics(ground).position;
    let share = torque_share(state, ground, arm.cross(force), dt);
    state.hold(ground, Load::at(force, arm * share));
}

/// The share of a wheel's or a foot's `torque` that a body takes.
///
/// A torque keeps its direction for a step. On a tumbling stick, the part that drifts in the body's axes
/// comes to lie along the light one. That part may give no more energy than a force may.
fn torque_share(state: &State, body: u32, torque: Vector, dt: f32) -> f32 {
    let store = &state.bodies;
    let drift = (store.kinematics(body).angular * dt).cross(torque);
    // m·a² = τᵀI⁻¹τ
    let squared = drift.dot(store.inverse_inertia(body) * drift) * store.inverse_mass(body);
    MOST_LEANING / squared.positive_part().sqrt().max(MOST_LEANING)
}

pub(crate) fn is_asleep(state: &State, body: u32) -> bool {
    matches!(state.bodies.activity(body), Activity::Asleep(_))
}

/// Whether a rider may fall asleep on this. A hook may take the ground away at any step.
pub(crate) fn is_restful(state: &State, rider: u32, ground: &QueryHit) -> bool {
    let (store, under) = (&state.bodies, ground.body.0.index);
    let is_still = match store.activity(under) {
        Activity::Idle | Activity::Asleep(_) => true,
        Activity::Awake(_) => store.slow_times[under as usize] > 0.0,
        Activity::Driven(_) => false,
    };
    is_still
        && ground.belt_velocity(store) == Vector::ZERO
        && !store.has(under, Flag::Hooked)
        && !store.has(rider, Flag::Hooked)
}

/// Whether a sleeper has to feel its way again: one of its `grounds` moves or has gone, or something
/// with which it has no contacts has changed within its `reach`. It must be asked before edits are taken in.
pub(crate) fn is_roused<'a>(
    state: &State,
    reach: SectorAabb,
    mut grounds: impl Iterator<Item = &'a QueryHit>,
) -> bool {
    let store = &state.bodies;
    let has_moved = |hit: &QueryHit| {
        (store.index(hit.body).ok()).is_none_or(|body| store.activity(body).is_moving())
    };
    let is_near =
        |&body: &u32| store.filters[body as usize].is_solid() && store.aabb(body).meets(reach);
    grounds.any(has_moved) || store.driven.iter().any(is_near) || state.is_disturbed(reach)
}

/// The contact that stands for a foot or a wheel which bears `force`.
pub(crate) fn foothold(state: &State, rider: u32, ground: &QueryHit, force: f32) -> ContactPoint {
    ContactPoint {
        bodies: [ground.body, state.bodies.id(rider)],
        parts: [ground.part, 0],
        position: ground.point,
        normal: ground.normal,
        separation: 0.0,
        force,
    }
}

/// A contact of a body that feet or wheels hold up, as that body sees it.
#[derive(Clone, Copy)]
pub(crate) struct Meeting {
    index: usize,
    pub body: u32,
    pub other: u32,
    /// Toward the body.
    pub normal: Vector,
    pub point: Position,
}

impl Meeting {
    /// The body is this `end` of the pair at `index`.
    pub fn new(state: &State, index: usize, end: usize) -> Self {
        let (bodies, patch) = (
            state.pairs.links[index].bodies,
            state.pairs.manifolds[index].unpack(),
        );
        let [first, _] = state.pairs.motions(&state.bodies, index);
        Self {
            index,
            body: bodies[end],
            other: bodies[1 - end],
            normal: first.rotation.rotate(patch.normal) * [-1.0, 1.0][end],
            point: first.position + first.rotation.rotate(patch.center),
        }
    }

    /// If it would lift the body, has it push only along the level.
    pub fn level(&self, state: &mut State, up: Vector) {
        if self.normal.dot(up) > LEAST_LIFT {
            let flat = self.normal - up * self.normal.dot(up);
            let scale = flat.length().inverse_or_zero();
            let gap = self.gap(state, &state.pairs.manifolds[self.index].unpack());
            self.redirect(state, flat * scale, gap * scale);
        }
    }

    /// Has the bodies meet while they are still this far apart, for this step.
    pub fn pad(&self, state: &mut State, padding: f32) {
        let mut patch = state.pairs.manifolds[self.index].unpack();
        patch.separations = patch.separations.map(|gap| gap - padding);
        state.pairs.manifolds[self.index] = StoredManifold::new(&patch);
        state.pairs.caches[self.index].expire();
    }

    /// Makes it one point with this `normal` and `gap` and no friction, for this step.
    pub fn redirect(&self, state: &mut State, normal: Vector, gap: f32) {
        let (first, old) = (
            state.pairs.links[self.index].bodies[0],
            state.pairs.manifolds[self.index].unpack(),
        );
        let normal = if first == self.body { -normal } else { normal };
        let mut patch = Patch {
            normal: state.bodies.kinematics(first).rotation.unrotate(normal),
            x: [0.0; MAX_POINTS],
            y: [0.0; MAX_POINTS],
            separations: [0.0, ABSENT, ABSENT, ABSENT],
            forces: [old.forces.iter().sum(), 0.0, 0.0, 0.0],
            friction: 0.0,
            grip: [0.0; 4],
            ..old
        };
        // Gaps are kept as of when the pair was last collided.
        patch.separations[0] = gap - self.gap(state, &patch);
        state.pairs.manifolds[self.index] = StoredManifold::new(&patch);
        state.pairs.caches[self.index].expire();
    }

    fn gap(&self, state: &State, patch: &Patch<f32>) -> f32 {
        let [a, b] = state.pairs.motions(&state.bodies, self.index);
        patch.gap_at(
            state.bodies.space,
            Placement::between(&a, &b),
            state.pairs.caches[self.index].placement(),
        )
    }
}
