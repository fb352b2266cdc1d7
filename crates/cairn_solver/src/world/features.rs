//! Kinematic movers, fields, explosions, characters and vehicles.

use cairn_math::glam::{Quat, Vec3};

use super::World;
use crate::error::{Error, checked_vector, require_amount};
use crate::features::character::{Character, CharacterState};
use crate::features::fields::{Explosion, Field, explode};
use crate::features::vehicle::{Controls, Vehicle, WheelState};
use crate::id::{BodyId, FieldId};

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
        self.features
            .movers
            .glide(&mut self.state, id, position, rotation, seconds)
    }

    /// Fixes a kinematic body to another body, at a position and rotation from that one's origin,
    /// or frees it. It suits a sensor, or a mesh on a platform: it adds no mass and passes on no
    /// force. A sensor does not sense its carrier.
    pub fn set_carrier(
        &mut self,
        id: BodyId,
        seat: Option<(BodyId, Vec3, Quat)>,
    ) -> Result<(), Error> {
        self.features.movers.set_carrier(&mut self.state, id, seat)
    }

    /// Adds a field. Each costs a little for every awake body.
    pub fn add_field(&mut self, field: &Field) -> Result<FieldId, Error> {
        self.features.fields.add(&mut self.state, field)
    }

    /// Changes or moves a field.
    pub fn set_field(&mut self, id: FieldId, field: &Field) -> Result<(), Error> {
        self.features
            .fields
            .replace(&mut self.state, id, Some(field.checked()?))
    }

    /// Removes a field.
    pub fn remove_field(&mut self, id: FieldId) -> Result<(), Error> {
        self.features.fields.remove(&mut self.state, id)
    }

    /// Gives each dynamic body in reach an impulse away from the blast, at once. One that is partly
    /// sheltered gets its share, off centre.
    pub fn explode(&mut self, explosion: &Explosion) -> Result<(), Error> {
        explode(&mut self.state, explosion)
    }

    /// Makes a dynamic body a character, or an ordinary body again. A capsule suits it best.
    ///
    /// It slides along walls, climbs steps and slopes, rides on what it stands on, and pushes and is
    /// pushed by dynamic bodies. It never sleeps.
    pub fn set_character(
        &mut self,
        id: BodyId,
        character: Option<&Character>,
    ) -> Result<(), Error> {
        self.features.characters.set(&mut self.state, id, character)
    }

    /// Sets the velocity that a character walks at over its ground from now on, in m/s and world
    /// axes. The part along its up is ignored.
    pub fn steer(&mut self, id: BodyId, velocity: Vec3) -> Result<(), Error> {
        self.features.characters.walker(&self.state, id)?.wish =
            checked_vector("a character's velocity", velocity)?;
        Ok(())
    }

    /// Has a character jump at this speed in the next step, if it then stands on something.
    pub fn jump(&mut self, id: BodyId, speed: f32) -> Result<(), Error> {
        require_amount("a jump's speed", speed)?;
        self.features.characters.walker(&self.state, id)?.jump = Some(speed);
        Ok(())
    }

    /// How a character stands.
    pub fn character(&self, id: BodyId) -> Option<CharacterState> {
        self.features
            .characters
            .state_of(self.state.bodies.index(id).ok()?)
    }

    /// Puts a dynamic body on wheels, or takes them off. It then never sleeps.
    pub fn set_vehicle(&mut self, id: BodyId, vehicle: Option<&Vehicle>) -> Result<(), Error> {
        self.features.vehicles.set(&self.state, id, vehicle)
    }

    /// Sets what a vehicle's driver does from now on.
    pub fn drive(&mut self, id: BodyId, controls: Controls) -> Result<(), Error> {
        self.features
            .vehicles
            .set_controls(&self.state, id, controls)
    }

    /// A vehicle's wheels as of the last step, in the order given.
    pub fn wheels(&self, id: BodyId) -> impl Iterator<Item = WheelState> {
        self.features.vehicles.wheels(&self.state, id)
    }
}
