//! Kinematic movers: bodies that are told where to be: by a pose to reach, or by a body to ride on.

use cairn_common::BodyKind;
use cairn_math::glam::{DVec3, Quat, Vec3};
use cairn_math::{Quaternion, Vector};
use serde::{Deserialize, Serialize};

use super::validate::validate_table;
use crate::error::{
    Error, checked_place, checked_rotation, checked_vector, ensure, require, require_amount,
};
use crate::id::BodyId;
use crate::position::Position;
use crate::precision::wide;
use crate::state::body::Kinematics;
use crate::state::{Edit, State};
use crate::table::Table;
use crate::tuning::features::LONGEST_GLIDE;

/// Between steps a gliding body is shown at its goal, and its true pose is kept here. Within a
/// step it is the other way round.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Glide {
    hidden: (Position, Quaternion),
    seconds: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Seat {
    carrier: BodyId,
    /// From the carrier's origin, in its axes.
    position: Vector,
    rotation: Quaternion,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Movers {
    glides: Table<Glide>,
    seats: Table<Seat>,
}

impl Movers {
    pub fn validate(&self, state: &State) -> Result<(), Error> {
        let validate_pose = |position: DVec3, rotation: Quaternion| {
            let is_unit = (rotation.dot(rotation) - 1.0).abs() < 1e-3;
            let is_within = state.bodies.space.rotation(rotation) == rotation
                && (position.z == 0.0 || !state.bodies.space.is_plane());
            ensure(is_unit && is_within, "a mover has a sound pose", 0)?;
            checked_place("position", position).map(drop)
        };
        validate_table(state, &self.glides, BodyKind::Kinematic, |glide| {
            require_amount("a glide's time", glide.seconds)?;
            validate_pose(glide.hidden.0.exact(), glide.hidden.1)
        })?;
        validate_table(state, &self.seats, BodyKind::Kinematic, |seat| {
            validate_pose(wide(seat.position), seat.rotation)
        })
    }

    pub fn forget(&mut self, body: u32) {
        self.glides.set(body, None);
        self.seats.set(body, None);
    }

    pub fn carrier_of(&self, body: u32) -> Option<BodyId> {
        Some(self.seats.get(body)?.carrier)
    }

    /// Each carried body, and where it was when the step began.
    pub fn carried(&self, state: &State) -> impl Iterator<Item = (u32, Kinematics)> {
        (self.seats.0.iter())
            .filter_map(|(body, seat)| Some((*body, start_in_seat(state, *body, seat)?)))
    }

    /// Where any body was when the step began.
    pub fn start_of(&self, state: &State, body: u32) -> Kinematics {
        (self.seats.get(body))
            .and_then(|seat| start_in_seat(state, body, seat))
            .unwrap_or_else(|| state.bodies.start(body))
    }

    /// Teleports any body, and what it carries. That ends a glide.
    pub fn set_pose(
        &mut self,
        state: &mut State,
        id: BodyId,
        position: Position,
        rotation: Quat,
    ) -> Result<(), Error> {
        let body = state.bodies.index(id)?;
        let rotation = checked_rotation("rotation", rotation)?;
        self.glides.set(body, None);
        if state.set_pose(body, position, rotation) {
            self.take_seats(state, Some(id), None);
        }
        Ok(())
    }

    pub fn glide(
        &mut self,
        state: &mut State,
        id: BodyId,
        position: Position,
        rotation: Quat,
        seconds: f32,
    ) -> Result<(), Error> {
        let body = kinematic(state, id, "a gliding body")?;
        require_amount("a glide's time", seconds)?;
        let hidden = (
            state.bodies.origin(body),
            state.bodies.kinematics(body).rotation,
        );
        let mut glide = self.glides.get(body).copied().unwrap_or(Glide {
            hidden,
            seconds: 0.0,
        });
        self.set_pose(state, id, position, rotation)?;
        glide.seconds = (glide.seconds + seconds).min(LONGEST_GLIDE.max(seconds));
        self.glides.set(body, Some(glide));
        Ok(())
    }

    pub fn set_carrier(
        &mut self,
        state: &mut State,
        id: BodyId,
        seat: Option<(BodyId, Vec3, Quat)>,
    ) -> Result<(), Error> {
        let Some((carrier, position, rotation)) = seat else {
            let body = state.bodies.index(id)?;
            if self.seats.get(body).is_some() {
                self.seats.set(body, None);
                state.set_velocity(body, Vector::ZERO, Vector::ZERO);
            }
            return Ok(());
        };
        let body = kinematic(state, id, "a carried body")?;
        let is_free = carrier != id && self.seats.get(state.bodies.index(carrier)?).is_none();
        require(is_free, "a carrier", "a body that is not carried", carrier)?;
        let seat = Seat {
            carrier,
            position: checked_vector("position", position)?,
            rotation: checked_rotation("rotation", rotation)?,
        };
        self.seats.set(body, Some(seat));
        take_seat(state, body, seat, None);
        Ok(())
    }

    /// Trades a gliding body's pose for the hidden one, and returns its motion before.
    fn turn_glide_over(&mut self, state: &mut State, index: usize) -> Kinematics {
        let (body, glide) = &mut self.glides.0[index];
        let (before, origin) = (state.bodies.kinematics(*body), state.bodies.origin(*body));
        let (position, rotation) = core::mem::replace(&mut glide.hidden, (origin, before.rotation));
        state.bodies.place(*body, position, rotation);
        before
    }

    pub fn begin_glides(&mut self, state: &mut State, dt: f32) {
        for index in 0..self.glides.0.len() {
            let (goal, (body, glide)) = (self.turn_glide_over(state, index), self.glides.0[index]);
            let rate = 1.0 / glide.seconds.max(dt);
            state.bodies.motions[body as usize].edit(|motion| {
                motion.linear = (goal.position - motion.position) * rate;
                motion.angular = goal.turn_since(motion) * rate;
            });
            state.note_edit(body, Edit::Moved);
        }
    }

    pub fn end_glides(&mut self, state: &mut State, dt: f32) {
        for index in 0..self.glides.0.len() {
            self.turn_glide_over(state, index);
            let (body, glide) = &mut self.glides.0[index];
            glide.seconds -= dt;
            let body = *body;
            state.bodies.motions[body as usize].edit(Kinematics::stop);
            state.follow_with_bounds(body, dt);
            state.note_edit(body, Edit::Pushed);
        }
        self.glides.0.retain(|(_, glide)| glide.seconds > 1e-3 * dt);
    }

    /// Puts carried bodies on their carriers: all of them, or those of one. At the end of a step of
    /// `dt`, their bounds follow at once.
    pub fn take_seats(&self, state: &mut State, carrier: Option<BodyId>, dt: Option<f32>) {
        for index in 0..self.seats.0.len() {
            let (body, seat) = self.seats.0[index];
            if carrier.is_none_or(|carrier| carrier == seat.carrier) {
                take_seat(state, body, seat, dt);
            }
        }
    }
}

fn kinematic(state: &State, id: BodyId, name: &'static str) -> Result<u32, Error> {
    let body = state.bodies.index(id)?;
    require(
        state.bodies.kind(body) == BodyKind::Kinematic,
        name,
        "kinematic",
        "not",
    )?;
    Ok(body)
}

/// Where a carried body was when the step began.
fn start_in_seat(state: &State, body: u32, seat: &Seat) -> Option<Kinematics> {
    let carrier = state.bodies.index(seat.carrier).ok()?;
    let (then, now) = (
        state.bodies.start(carrier),
        state.bodies.kinematics(carrier),
    );
    let (own, back) = (
        state.bodies.kinematics(body),
        then.rotation * now.rotation.conjugate(),
    );
    Some(Kinematics {
        position: then.position + back.rotate(own.position - now.position),
        rotation: back * own.rotation,
        ..own
    })
}

fn take_seat(state: &mut State, body: u32, seat: Seat, dt: Option<f32>) {
    let Ok(carrier) = state.bodies.index(seat.carrier) else {
        return;
    };
    let (below, before) = (
        state.bodies.kinematics(carrier),
        state.bodies.kinematics(body),
    );
    let origin = state.bodies.origin(carrier) + below.rotation.rotate(seat.position);
    state
        .bodies
        .place(body, origin, below.rotation * seat.rotation);
    // Only contacts need a velocity.
    if state.bodies.filters[body as usize].is_solid() {
        state.bodies.motions[body as usize].edit(|motion| {
            (motion.linear, motion.angular) = (below.velocity_at(motion.position), below.angular);
        });
    }
    match dt {
        _ if state.bodies.kinematics(body) == before => {}
        Some(dt) => {
            state.follow_with_bounds(body, dt);
            state.note_edit(body, Edit::Pushed);
        }
        None => state.note_edit(body, Edit::Moved),
    }
}
