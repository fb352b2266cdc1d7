//! The lasting state of bodies, joints and contacts, and every edit to it.
//!
//! An edit wakes what it may move, and marks what it has made stale. No caller does either.

pub(crate) mod body;
mod body_edits;
mod candidates;
pub(crate) mod contact;
mod contact_edits;
mod edge;
mod edits;
mod events;
mod forest;
pub(crate) mod joint;
mod joint_edits;
mod pushes;
mod saved;
mod sector;
mod sleepers;
mod touching;
mod trees;
mod validate;

use std::sync::OnceLock;

use cairn_common::{Coloring, Pace, Sleepers};
use cairn_math::clone_in_place;

use crate::id::BodyId;
use crate::position::Origin;
use crate::settings::Settings;
use body::{Bodies, ReviewClock};
use contact::{Pair, Pairs};
use joint::Joints;

pub(crate) use candidates::Candidates;
pub(crate) use edge::Edge;
pub(crate) use edits::Edit;
pub use events::{ContactEvent, Impact, Overlap};
pub(crate) use forest::Forest;
pub(crate) use pushes::Load;
pub use pushes::Push;
pub(crate) use saved::{Cataloguer, SavedCatalogue, SavedState};
pub use saved::{SavedShapes, ShapeList};
pub(crate) use sector::{SectorAabb, SectorProbe, sector_of};
pub use touching::ContactPoint;
pub(crate) use trees::Trees;

#[derive(Debug, Default)]
pub(crate) struct State {
    pub settings: Settings,
    pub origin: Origin,
    pub pace: Pace,
    pub bodies: Bodies,
    pub joints: Joints,
    pub pairs: Pairs,
    pub trees: Trees,
    pub events: events::Events,
    pub clock: ReviewClock,
    /// The forces of the next step.
    pub pushes: Vec<(BodyId, Load)>,
    /// Where feet and wheels bore on their ground in the last step. They have no manifolds.
    pub footholds: Vec<ContactPoint>,
    contact_coloring: Coloring,
    sleepers: Sleepers<Pair>,
    edits: edits::Edits,
    /// No body or constraint has joined or left the graph since it was last planned.
    is_planned: Derived<bool>,
    contact_index: Derived<OnceLock<Vec<touching::End>>>,
}

clone_in_place!(State {
    settings,
    origin,
    pace,
    bodies,
    joints,
    pairs,
    trees,
    events,
    clock,
    pushes,
    footholds,
    contact_coloring,
    sleepers,
    edits,
    is_planned,
    contact_index
});

/// What can be found again from the rest of the state, and so is left out of a copy.
#[derive(Debug, Default)]
struct Derived<T>(T);

impl<T: Default> Clone for Derived<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl State {
    pub fn set_settings(&mut self, settings: Settings) {
        if !settings.simulates_like(&self.settings) {
            self.wake_all();
            self.review_islands();
        }
        self.settings = settings;
    }

    /// Measures the places of the last step's events from a new origin.
    pub fn set_origin(&mut self, origin: Origin) {
        let old = core::mem::replace(&mut self.origin, origin);
        let impacts = (self.events.list.iter_mut()).filter_map(|event| event.impact.as_mut());
        let footholds = self.footholds.iter_mut().map(|point| &mut point.position);
        for place in impacts.map(|impact| &mut impact.position).chain(footholds) {
            *place = origin.measure(old.locate(*place));
        }
    }

    /// Whether the constraint graph has changed since this was last asked.
    pub fn take_graph_change(&mut self) -> bool {
        !core::mem::replace(&mut self.is_planned.0, true)
    }

    /// Ends the step's events. Contacts are read as they are now from here on.
    pub fn end_step(&mut self) {
        self.events.close();
        self.contact_index.0.take();
    }

    /// Has the solver of every island chosen again, after a change that no signature shows.
    fn review_islands(&mut self) {
        self.clock.epoch = self.clock.epoch.wrapping_add(1);
    }

    /// A hash of the bits of every body's pose and velocity, the same on every platform.
    pub fn hash(&self) -> u64 {
        // FNV-1a, a word at a time.
        let mut hash = 0xcbf2_9ce4_8422_2325_u64;
        for key in self.bodies.slots.keys() {
            let body = self.bodies.kinematics(key.index);
            let vectors = [
                body.position.high,
                body.position.low,
                body.linear,
                body.angular,
            ]
            .map(|vector| vector.to_array());
            for value in vectors
                .as_flattened()
                .iter()
                .chain(&body.rotation.to_array())
            {
                hash = (hash ^ u64::from(value.to_bits()))
                    .wrapping_mul(0x0100_0000_01b3)
                    .rotate_left(29);
            }
        }
        hash
    }
}
