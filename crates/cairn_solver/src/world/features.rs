//! Kinematic movers, fields, explosions, characters and vehicles.

use cairn_math::glam::{Quat, Vec3};

use super::World;
use crate::error::{Error, checked_vector, require, require_amount};
use crate::features::character::{Character, CharacterState};
use crate::features::fields::{Explosion, Field, explode};
use crate::features::vehicle::{Controls, DrivetrainState, Vehicle, WheelState};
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
        let position = self.goal(id, position, rotation)?;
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
        if let Some((_, position, rotation)) = seat {
            self.fit().pose(position, rotation)?;
        }
        self.features.movers.set_carrier(&mut self.state, id, seat)
    }

    /// Adds a field. Each costs a little for every awake body.
    pub fn add_field(&mut self, field: &Field) -> Result<FieldId, Error> {
        self.fit().field(field)?;
        self.features.fields.add(&mut self.state, field)
    }

    /// Changes or moves a field.
    pub fn set_field(&mut self, id: FieldId, field: &Field) -> Result<(), Error> {
        self.fit().field(field)?;
        let field = field.checked(self.state.origin)?;
        self.features
            .fields
            .replace(&mut self.state, id, Some(field))
    }

    /// Removes a field.
    pub fn remove_field(&mut self, id: FieldId) -> Result<(), Error> {
        self.features.fields.remove(&mut self.state, id)
    }

    /// Gives each dynamic body in reach an impulse away from the blast, at once. One that is partly
    /// sheltered gets its share, off centre.
    pub fn explode(&mut self, explosion: &Explosion) -> Result<(), Error> {
        self.locate(
            "an explosion's position",
            explosion.position,
            explosion.exact_position,
        )?;
        explode(&mut self.state, explosion)
    }

    /// Makes a dynamic body a character, or an ordinary body again. A capsule suits it best.
    ///
    /// It slides along walls, climbs steps and slopes, rides on what it stands on, and pushes and is
    /// pushed by dynamic bodies.
    pub fn set_character(
        &mut self,
        id: BodyId,
        character: Option<&Character>,
    ) -> Result<(), Error> {
        let up = character.and_then(|character| character.up);
        self.fit().linear("the way up", up.unwrap_or_default())?;
        self.features.characters.set(&mut self.state, id, character)
    }

    /// Sets the velocity that a character walks at over its ground from now on, in m/s and world
    /// axes. The part along its up is ignored, unless it is [free](Self::set_free).
    pub fn steer(&mut self, id: BodyId, velocity: Vec3) -> Result<(), Error> {
        self.fit().linear("a character's velocity", velocity)?;
        let wish = checked_vector("a character's velocity", velocity)?;
        (self.features.characters).edit(&mut self.state, id, |own| &mut own.wish, wish)
    }

    /// Has a character jump at this speed in the next step, if it then may. See
    /// [`Character::jump_grace`] and [`Character::air_jumps`].
    pub fn jump(&mut self, id: BodyId, speed: f32) -> Result<(), Error> {
        require_amount("a jump's speed", speed)?;
        let jump = Some((speed, 0.0));
        (self.features.characters).edit(&mut self.state, id, |own| &mut own.jump, jump)
    }

    /// Has a character crouch, or stand up once there is room. Its origin stays where it is.
    pub fn crouch(&mut self, id: BodyId, is_wanted: bool) -> Result<(), Error> {
        let characters = &mut self.features.characters;
        characters.edit(
            &mut self.state,
            id,
            |own| &mut own.wants_to_crouch,
            is_wanted,
        )
    }

    /// Frees a character of gravity, water and the ground, or puts it back. It then goes wherever it is
    /// steered, as on a ladder, in water or in flight.
    pub fn set_free(&mut self, id: BodyId, is_free: bool) -> Result<(), Error> {
        (self.features.characters).edit(&mut self.state, id, |own| &mut own.is_free, is_free)
    }

    /// How a character stands.
    pub fn character(&self, id: BodyId) -> Option<CharacterState> {
        self.features
            .characters
            .state_of(self.state.bodies.index(id).ok()?)
    }

    /// Puts a dynamic body on wheels, or takes them off.
    pub fn set_vehicle(&mut self, id: BodyId, vehicle: Option<&Vehicle>) -> Result<(), Error> {
        let (fits, wanted) = (
            vehicle.is_none() || !self.is_planar(),
            "of three dimensions; in the plane, join wheels to a body",
        );
        require(fits, "a vehicle's world", wanted, "planar")?;
        self.features.vehicles.set(&mut self.state, id, vehicle)
    }

    /// Sets what a vehicle's driver does from now on.
    pub fn drive(&mut self, id: BodyId, controls: Controls) -> Result<(), Error> {
        (self.features.vehicles).set_controls(&mut self.state, id, controls)
    }

    /// Gives the wheel at `index` controls of its own, or has it follow the vehicle's again.
    pub fn drive_wheel(
        &mut self,
        id: BodyId,
        index: usize,
        controls: Option<Controls>,
    ) -> Result<(), Error> {
        (self.features.vehicles).set_wheel_controls(&mut self.state, id, index, controls)
    }

    /// What a vehicle's engine does, if it has a [`Drivetrain`](crate::Drivetrain).
    pub fn drivetrain(&self, id: BodyId) -> Option<DrivetrainState> {
        self.features.vehicles.drivetrain(&self.state, id)
    }

    /// A vehicle's wheels as of the last step, in the order given.
    pub fn wheels(&self, id: BodyId) -> impl Iterator<Item = WheelState> {
        self.features.vehicles.wheels(&self.state, id)
    }
}
