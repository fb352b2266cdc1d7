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
pub(crate) mod vehicle;

use cairn_math::clone_in_place;

use crate::state::State;
use character::Characters;
use fields::Fields;
use gravitation::LastPulls;
use kinematic::Movers;
use vehicle::Vehicles;

/// The lasting data of all features.
#[derive(Debug, Default)]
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
    /// Ends all that only one kind of body can be.
    pub fn forget(&mut self, state: &mut State, body: u32) {
        self.movers.forget(body);
        self.vehicles.forget(body);
        self.characters.release(state, body);
    }
}
