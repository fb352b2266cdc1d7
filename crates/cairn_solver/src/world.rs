//! The world, and all that it keeps between steps.

mod bodies;
mod characters;
mod contacts;
mod containment;
mod edits;
mod events;
mod explosions;
mod fields;
mod forces;
mod handover;
mod hook;
mod inspect;
mod joints;
mod kinematic;
mod queries;
mod rest;
mod sensors;
mod sleep;
mod snapshot;
mod step;
mod surfaces;
mod tidy;
mod touching;
mod tunnelling;
mod validate;
mod vehicles;
mod walking;

use std::sync::OnceLock;

use cairn_core::Pace;

pub use events::{ContactEvent, Impact};
pub use hook::PendingContact;
pub use snapshot::Snapshot;
pub use touching::ContactPoint;

use crate::BodyId;
use crate::body::Bodies;
use crate::character::Walker;
use crate::collide::{BroadPhase, NarrowPhase, Pairs};
use crate::error::Error;
use crate::force::Fields;
use crate::graph::{Chooser, Coloring, Plan};
use crate::joint::Joints;
use crate::solve::Solver;
use crate::table::Table;
use crate::vehicle::Car;
use crate::{BrokenJoint, Residual, Settings, Stats};
use edits::Edits;
use events::Events;
use forces::{Forces, Pushes};
use kinematic::{Glide, Seat};
use sleep::Sleepers;

/// Bodies, the joints between them, and all that lasts from one step to the next.
#[derive(Debug, Default)]
pub struct World {
    settings: Settings,
    pace: Pace,
    bodies: Bodies,
    joints: Joints,
    fields: Fields,
    pushes: Pushes,
    glides: Table<Glide>,
    seats: Table<Seat>,
    characters: Table<Walker>,
    vehicles: Table<Car>,
    edits: Edits,
    broad_phase: BroadPhase,
    narrow_phase: NarrowPhase,
    pairs: Pairs,
    events: Events,
    contact_coloring: Coloring,
    sleepers: Sleepers,
    chooser: Chooser,
    plan: Plan,
    plan_is_current: bool,
    forces: Forces,
    solver: Solver,
    /// Indices of pairs, within one stage.
    scratch: Vec<u32>,
    suspects: tunnelling::Suspects,
    tidying: tidy::Tidying,
    stats: Stats,
    residuals: Vec<Residual>,
    broken_joints: Vec<BrokenJoint>,
    overflows: Vec<BodyId>,
    contact_index: OnceLock<Vec<touching::End>>,
}

impl World {
    /// An empty world with the default [`Settings`].
    pub fn new() -> Self {
        Self::default()
    }

    /// How it is stepped.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Takes effect at the next step. A change that could move a body wakes all sleepers.
    pub fn set_settings(&mut self, settings: Settings) -> Result<(), Error> {
        settings.validate()?;
        if !settings.simulates_like(&self.settings) {
            self.wake_all();
            self.chooser.reconsider();
        }
        self.settings = settings;
        Ok(())
    }
}
