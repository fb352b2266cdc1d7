//! What is built on top of bodies, joints and contacts. Each feature owns its data, and the
//! pipeline calls it at named points of the step.

pub(crate) mod character;
pub(crate) mod fields;
pub(crate) mod footing;
pub(crate) mod forces;
pub(crate) mod gravitation;
pub(crate) mod kinematic;
pub(crate) mod overlaps;
pub(crate) mod sensors;
pub(crate) mod slide;
mod validate;
pub(crate) mod vehicle;

use cairn_math::clone_in_place;
use cairn_math::glam::Quat;
use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::id::BodyId;
use crate::position::{Origin, Position};
use crate::state::State;
use character::Characters;
use fields::Fields;
use gravitation::LastPulls;
use kinematic::Movers;
use vehicle::Vehicles;

/// The lasting data of all features.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Features {
    pub characters: Characters,
    pub fields: Fields,
    pub pulls: LastPulls,
    pub movers: Movers,
    pub vehicles: Vehicles,
}

clone_in_place!(Features {
    characters,
    fields,
    pulls,
    movers,
    vehicles
});

impl Features {
    /// A body that is moved by more than its own size has left its ground behind.
    pub fn set_pose(
        &mut self,
        state: &mut State,
        id: BodyId,
        position: Position,
        rotation: Quat,
    ) -> Result<(), Error> {
        let body = state.bodies.index(id)?;
        let before = state.bodies.origin(body);
        self.movers.set_pose(state, id, position, rotation)?;
        if (state.bodies.origin(body) - before).length() > state.bodies.radius(body) {
            self.characters.note_teleport(body);
            self.vehicles.note_teleport(body);
        }
        Ok(())
    }

    /// Measures the places that characters and wheels report from a new origin.
    pub fn set_origin(&mut self, origin: Origin) {
        let hits = self.characters.hits_mut().chain(self.vehicles.hits_mut());
        hits.for_each(|hit| hit.set_origin(origin));
    }

    /// Checks what was read from a file against its state.
    pub fn validate(&self, state: &State) -> Result<(), Error> {
        self.characters.validate(state)?;
        self.fields.validate()?;
        self.movers.validate(state)?;
        self.vehicles.validate(state)
    }

    /// Ends all that only one kind of body can be.
    pub fn forget(&mut self, state: &mut State, body: u32) {
        self.movers.forget(body);
        self.vehicles.forget(body);
        self.characters.release(state, body);
    }
}
