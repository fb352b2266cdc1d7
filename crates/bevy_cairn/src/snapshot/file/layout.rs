//! What a file holds, in order. Any change to these types, or to those of `links`, is a new version.

use std::time::Duration;

use cairn_solver::{Format, SavedShapes, SavedSnapshot};
use serde::{Deserialize, Serialize};

use super::error::LoadError;
use super::links::SavedLinks;
use super::values::{Id, Values};
use crate::space::Space;

/// Its value is an `Option<File>`, with none for a snapshot of no world.
pub(super) const FORMAT: Format = Format {
    magic: *b"CAIRNBVY",
    name: "saved physics world of Bevy",
    version: 1,
};

#[derive(Serialize, Deserialize)]
pub(super) struct File {
    pub measure: Measure,
    pub shapes: SavedShapes,
    pub engine: SavedSnapshot,
    pub values: Values,
    /// Siblings are in their parent's order.
    pub entities: Vec<SavedEntity>,
    pub links: SavedLinks,
    pub world: Option<Id>,
    pub origin: [f64; 3],
    pub gravity: [f32; 3],
    /// Its place among the values.
    pub settings: u32,
    pub elapsed: Duration,
    /// Whether it is paused, and its relative speed.
    pub pace: (bool, f32),
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedEntity {
    pub id: Id,
    pub parent: Option<Id>,
    pub name: Option<String>,
    /// Their places among the values.
    pub components: Vec<u32>,
    /// By a component of the game's own.
    pub is_disabled: bool,
}

/// What two apps must agree on to share a file.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Measure {
    dimensions: u8,
    /// The game's units in a metre.
    unit: f32,
}

impl Measure {
    pub fn of(space: Space) -> Self {
        Self {
            dimensions: if space.is_planar { 2 } else { 3 },
            unit: space.units(1.0),
        }
    }

    /// Whether a file with this suits an app.
    pub fn check(self, app: Option<&Space>) -> Result<(), LoadError> {
        let app = Self::of(*app.ok_or(LoadError::NoPlugin)?);
        if self.dimensions != app.dimensions {
            let (file, app) = (self.dimensions, app.dimensions);
            Err(LoadError::Dimensions { file, app })
        } else if self.unit != app.unit {
            let (file, app) = (self.unit, app.unit);
            Err(LoadError::LengthUnit { file, app })
        } else {
            Ok(())
        }
    }
}
