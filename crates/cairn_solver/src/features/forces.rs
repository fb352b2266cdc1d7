//! Sums the forces other than those of contacts and joints. Each is found once a step, and then acts
//! evenly through its substeps.

mod fluid;
mod forcing;

use cairn_math::Vector;

use super::character::Characters;
use super::fields::Fields;
use super::gravitation::Pulls;
use crate::graph::Plan;
use crate::id::WORLD;
use crate::parameters::Parameters;
use crate::solve::{StoredDrive, capped};
use crate::state::body::{Bodies, Flag};
use crate::state::{Load, State};
use fluid::immerse;

pub(crate) use forcing::Forcing;

/// Scratch, and the forces of this step.
#[derive(Debug, Default)]
pub(crate) struct Forces {
    /// By body, and set for those that move. Empty if all fall alike.
    pub drives: Vec<StoredDrive>,
    forcings: Vec<Forcing>,
}

impl Forces {
    /// Whether anything but the world's gravity acts.
    pub fn are_needed(state: &State, fields: &Fields) -> bool {
        state.bodies.any_has(Flag::Forced) || fields.len > 0 || !state.pushes.is_empty()
    }

    pub fn clear(&mut self) {
        self.forcings.clear();
    }

    /// Uses up the state's pushes.
    pub fn sum(
        &mut self,
        state: &mut State,
        fields: &Fields,
        characters: &Characters,
        pulls: &Pulls,
        dt: f32,
    ) {
        self.forcings
            .resize(state.bodies.filters.len(), Forcing::default());
        for index in 0..state.bodies.awake.len() {
            let body = state.bodies.awake[index];
            self.forcings[body as usize] = own_forcing(state, fields, characters, body, dt);
        }
        let store = &state.bodies;
        let pushes = state
            .pushes
            .drain(..)
            .filter_map(|(id, load)| Some((store.index(id).ok()?, load)));
        for (body, load) in pulls.loads().chain(pushes) {
            self.forcings[body as usize].add(load, store.inverse_mass(body));
        }
    }

    /// Whether a body at rest would stay so with nothing to hold it.
    pub fn is_balanced(&self, body: u32) -> bool {
        self.forcings
            .get(body as usize)
            .is_none_or(Forcing::is_balanced)
    }

    /// Turns the forces into what each of a body's substeps takes.
    pub fn make_drives(&mut self, store: &Bodies, plan: &Plan, parameters: &Parameters) {
        let Self { forcings, drives } = self;
        if forcings.is_empty() {
            return drives.clear();
        }
        drives.resize(forcings.len(), StoredDrive::NONE);
        for (&body, place) in store.awake.iter().zip(0..) {
            let substep = parameters.substep / f32::from(plan.refinement_at(place));
            drives[body as usize] = forcings[body as usize].drive(store, body, substep);
        }
        for &body in store.driven.iter().chain(&[WORLD]) {
            drives[body as usize] = StoredDrive::NONE;
        }
    }
}

/// Each substep caps a body's speeds before its constraints act. This takes off what the last added.
pub(crate) fn cap_speeds(state: &mut State) {
    let store = &mut state.bodies;
    if !store.any_has(Flag::Forced) {
        return;
    }
    for &body in &store.awake {
        let caps = store.dynamics(body).speed_caps();
        if caps != [f32::INFINITY; 2] {
            store.motions[body as usize].edit(|own| {
                (own.linear, own.angular) =
                    (capped(own.linear, caps[0]), capped(own.angular, caps[1]));
            });
        }
    }
}

/// What is known to act on a body before pairs are found, with the first so many `pushes`.
pub(crate) fn foresee(
    state: &mut State,
    fields: &Fields,
    characters: &Characters,
    body: u32,
    pushes: usize,
    dt: f32,
) -> Forcing {
    let mut forcing = own_forcing(state, fields, characters, body, dt);
    for (_, load) in state.pushes[..pushes]
        .iter()
        .filter(|(id, _)| *id == state.bodies.id(body))
    {
        forcing.add(*load, state.bodies.inverse_mass(body));
    }
    forcing
}

/// All that does not come from other bodies.
fn own_forcing(
    state: &mut State,
    fields: &Fields,
    characters: &Characters,
    body: u32,
    dt: f32,
) -> Forcing {
    let (store, gravity) = (&state.bodies, fields.gravity_at(state, body));
    let (dynamics, mut forcing) = (store.dynamics(body), Forcing::default());
    forcing.damping = [dynamics.linear_damping, dynamics.angular_damping];
    let fall = gravity * dynamics.gravity_scale;
    forcing.accelerate(characters.fall_of(body, fall));
    if fields.len > 0 && !characters.is_free(body) {
        immerse(&mut forcing, fields, store, body, gravity, dt);
    }
    if dynamics.has_load() {
        let (rotation, center) = (
            store.kinematics(body).rotation,
            store.centers[body as usize],
        );
        let arm = dynamics
            .force_point
            .map_or(Vector::ZERO, |point| Vector::from(point) - center);
        let mut load = Load::at(dynamics.force.in_world(rotation), rotation.rotate(arm));
        load.torque += dynamics.torque.in_world(rotation);
        forcing.add(load, store.inverse_mass(body));
        state.wake_body(body);
    }
    forcing
}
