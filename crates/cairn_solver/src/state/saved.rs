//! The state as it is saved.
//!
//! Only what cannot be found again is kept. Loading makes the rest by the code that made it first, and
//! checks every index, so that no file can lead a step out of its arrays or two threads to one body.

mod bodies;
mod catalogue;
mod contacts;

use cairn_common::Pace;
use cairn_math::Space;
use serde::{Deserialize, Serialize};

use super::body::ReviewClock;
use super::edits::SavedEdits;
use super::events::Events;
use super::joint::{JointDef, SavedJoints};
use super::{ContactPoint, Load, State};
use crate::error::{Error, ensure};
use crate::id::BodyId;
use crate::position::Origin;
use crate::settings::Settings;
use bodies::SavedBodies;
use contacts::SavedContacts;

pub(crate) use catalogue::{Catalogue, Cataloguer, SavedCatalogue};
pub use catalogue::{SavedShapes, ShapeList};

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct SavedState {
    pub is_planar: bool,
    pub settings: Settings,
    pub origin: Origin,
    pace: Pace,
    clock: ReviewClock,
    bodies: SavedBodies,
    joints: SavedJoints,
    edits: SavedEdits,
    contacts: SavedContacts,
    events: Events,
    pushes: Vec<(BodyId, Load)>,
    footholds: Vec<ContactPoint>,
}

impl SavedState {
    pub fn of(state: &State, catalogue: &mut Cataloguer) -> Self {
        Self {
            is_planar: state.bodies.space.is_plane(),
            settings: state.settings.clone(),
            origin: state.origin,
            pace: state.pace,
            clock: state.clock,
            bodies: SavedBodies::of(state, catalogue),
            joints: SavedJoints::of(&state.joints),
            edits: SavedEdits::of(&state.edits),
            contacts: SavedContacts::of(state),
            events: state.events.clone(),
            pushes: state.pushes.clone(),
            footholds: state.footholds.clone(),
        }
    }

    pub fn joint_defs(&self) -> impl Iterator<Item = &JointDef> {
        self.joints.defs()
    }

    /// Its settings, origin, joints' definitions and catalogue must have been checked.
    pub fn load(self, catalogue: &Catalogue) -> Result<State, Error> {
        ensure(self.pace.is_sound(), "the last step has a length", 0)?;
        let mut state = State {
            settings: self.settings,
            origin: self.origin,
            pace: self.pace,
            clock: self.clock,
            events: self.events,
            pushes: self.pushes,
            footholds: self.footholds,
            ..State::default()
        };
        state.bodies.space = if self.is_planar {
            Space::Plane
        } else {
            Space::Volume
        };
        self.bodies.load(&mut state, catalogue)?;
        state.joints = self.joints.load(&mut state.bodies)?;
        self.bodies.order_joints(&mut state.bodies)?;
        state.edits = self.edits.load(state.bodies.filters.len())?;
        self.contacts.load(&mut state)?;
        state.validate()?;
        state.plant_trees();
        Ok(state)
    }
}
