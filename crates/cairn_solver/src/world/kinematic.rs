//! Kinematic bodies that are told where to be: by a pose to reach, or by a body to ride on.

use cairn_math::glam::{Quat, Vec3};
use cairn_math::{Quaternion, Vector};

use super::World;
use super::edits::Edit;
use crate::body::Kinematics;
use crate::error::{checked_rotation, checked_vector, require, require_amount};
use crate::{BodyId, BodyKind, Error};

/// The most that a gliding body may trail its goal by, in s.
const LONGEST_GLIDE: f32 = 0.25;

/// Between steps a gliding body is shown at its goal, and its true pose is kept here. Within a
/// step it is the other way round.
#[derive(Clone, Copy, Debug)]
pub(super) struct Glide {
    hidden: (Vector, Quaternion),
    seconds: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Seat {
    pub carrier: BodyId,
    /// From the carrier's origin, in its axes.
    position: Vector,
    rotation: Quaternion,
}

impl World {
    /// Moves a kinematic body to a pose so that it pushes and carries others on the way, which a
    /// teleport does not. It takes `seconds` more of steps, and at least one step.
    ///
    /// Queries and [`body`](Self::body) see it there at once. It arrives at rest.
    pub fn glide(
        &mut self,
        id: BodyId,
        position: Vec3,
        rotation: Quat,
        seconds: f32,
    ) -> Result<(), Error> {
        let body = self.kinematic(id, "a gliding body")?;
        require_amount("a glide's time", seconds)?;
        let hidden = (
            self.bodies.origin(body),
            self.bodies.kinematics(body).rotation,
        );
        let mut glide = self.glides.get(body).copied().unwrap_or(Glide {
            hidden,
            seconds: 0.0,
        });
        self.set_pose(id, position, rotation)?;
        glide.seconds = (glide.seconds + seconds).min(LONGEST_GLIDE.max(seconds));
        self.glides.set(body, Some(glide));
        Ok(())
    }

    /// Fixes a kinematic body to another body, at a position and rotation from that one's origin,
    /// or frees it. It suits a sensor, or a mesh on a platform: it adds no mass and passes on no
    /// force. A sensor does not sense its carrier.
    pub fn set_carrier(
        &mut self,
        id: BodyId,
        seat: Option<(BodyId, Vec3, Quat)>,
    ) -> Result<(), Error> {
        let Some((carrier, position, rotation)) = seat else {
            let body = self.bodies.index(id)?;
            if self.seats.get(body).is_some() {
                self.seats.set(body, None);
                self.set_velocity(id, Vec3::ZERO, Vec3::ZERO)?;
            }
            return Ok(());
        };
        let body = self.kinematic(id, "a carried body")?;
        let is_free = carrier != id && self.seats.get(self.bodies.index(carrier)?).is_none();
        require(is_free, "a carrier", "a body that is not carried", carrier)?;
        let seat = Seat {
            carrier,
            position: checked_vector("position", position)?,
            rotation: checked_rotation("rotation", rotation)?,
        };
        self.seats.set(body, Some(seat));
        self.take_seat(body, seat, None);
        Ok(())
    }

    fn kinematic(&self, id: BodyId, name: &'static str) -> Result<u32, Error> {
        let body = self.bodies.index(id)?;
        require(
            self.bodies.kind(body) == BodyKind::Kinematic,
            name,
            "kinematic",
            "not",
        )?;
        Ok(body)
    }

    /// Trades a gliding body's pose for the hidden one, and returns its motion before.
    fn turn_glide_over(&mut self, index: usize) -> Kinematics {
        let (body, glide) = &mut self.glides.0[index];
        let (before, origin) = (self.bodies.kinematics(*body), self.bodies.origin(*body));
        let (position, rotation) = core::mem::replace(&mut glide.hidden, (origin, before.rotation));
        self.bodies.place(*body, position, rotation);
        before
    }

    pub(super) fn begin_glides(&mut self, dt: f32) {
        for index in 0..self.glides.0.len() {
            let (goal, (body, glide)) = (self.turn_glide_over(index), self.glides.0[index]);
            let rate = 1.0 / glide.seconds.max(dt);
            self.bodies.motions[body as usize].edit(|motion| {
                motion.linear = (goal.position - motion.position) * rate;
                motion.angular = goal.turn_since(motion) * rate;
            });
            self.note_edit(body, Edit::Moved);
        }
    }

    pub(super) fn end_glides(&mut self, dt: f32) {
        for index in 0..self.glides.0.len() {
            self.turn_glide_over(index);
            let (body, glide) = &mut self.glides.0[index];
            glide.seconds -= dt;
            let body = *body;
            self.bodies.motions[body as usize].edit(Kinematics::stop);
            self.follow_with_bounds(body, dt);
            self.note_edit(body, Edit::Pushed);
        }
        self.glides.0.retain(|(_, glide)| glide.seconds > 1e-3 * dt);
    }

    /// Puts carried bodies on their carriers: all of them, or those of one. At the end of a step of
    /// `dt`, their bounds follow at once.
    pub(super) fn take_seats(&mut self, carrier: Option<BodyId>, dt: Option<f32>) {
        for index in 0..self.seats.0.len() {
            let (body, seat) = self.seats.0[index];
            if carrier.is_none_or(|carrier| carrier == seat.carrier) {
                self.take_seat(body, seat, dt);
            }
        }
    }

    /// Where a carried body was when the step began.
    pub(super) fn start_in_seat(&self, body: u32, seat: &Seat) -> Option<Kinematics> {
        let carrier = self.bodies.index(seat.carrier).ok()?;
        let (then, now) = (self.bodies.start(carrier), self.bodies.kinematics(carrier));
        let (own, back) = (
            self.bodies.kinematics(body),
            then.rotation * now.rotation.conjugate(),
        );
        Some(Kinematics {
            position: then.position + back.rotate(own.position - now.position),
            rotation: back * own.rotation,
            ..own
        })
    }

    fn take_seat(&mut self, body: u32, seat: Seat, dt: Option<f32>) {
        let Ok(carrier) = self.bodies.index(seat.carrier) else {
            return;
        };
        let (below, before) = (
            self.bodies.kinematics(carrier),
            self.bodies.kinematics(body),
        );
        let origin = self.bodies.origin(carrier) + below.rotation.rotate(seat.position);
        self.bodies
            .place(body, origin, below.rotation * seat.rotation);
        // Only contacts need a velocity.
        if self.bodies.filters[body as usize].is_solid() {
            self.bodies.motions[body as usize].edit(|motion| {
                (motion.linear, motion.angular) =
                    (below.velocity_at(motion.position), below.angular);
            });
        }
        match dt {
            _ if self.bodies.kinematics(body) == before => {}
            Some(dt) => {
                self.follow_with_bounds(body, dt);
                self.note_edit(body, Edit::Pushed);
            }
            None => self.note_edit(body, Edit::Moved),
        }
    }
}
