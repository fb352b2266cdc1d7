//! Snapshots as bytes.

use cairn_collision::Shape;
use serde::{Deserialize, Serialize};

use super::{Report, Snapshot, World};
use crate::error::{Error, ensure};
use crate::features::Features;
use crate::file::{Format, ReadError};
use crate::state::{Cataloguer, SavedCatalogue, SavedShapes, SavedState, ShapeList};

const FORMAT: Format = Format {
    magic: *b"CAIRNSNP",
    name: "Cairn snapshot",
    version: 1,
};

/// A snapshot as it is saved, but for its shapes, which a file may share with more.
#[derive(Debug, Serialize, Deserialize)]
pub struct SavedSnapshot {
    catalogue: SavedCatalogue,
    state: SavedState,
    features: Features,
    character_colliders: Vec<Option<u32>>,
    report: Report,
}

impl Snapshot {
    /// A file from which the run goes on with the same bits, in any process and on any CPU. Equal
    /// shapes are stored once.
    ///
    /// ```
    /// use cairn_solver::{BodyDef, Snapshot, World};
    ///
    /// let mut world = World::new();
    /// world.add_body(&BodyDef::default())?;
    /// let bytes = world.snapshot().to_bytes();
    ///
    /// let mut joiner = World::new();
    /// joiner.restore(&Snapshot::from_bytes(&bytes)?);
    /// world.step(0.01)?;
    /// joiner.step(0.01)?;
    /// assert_eq!(joiner.state_hash(), world.state_hash());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut shapes = ShapeList::default();
        let saved = SavedSnapshot::of(self, &mut shapes);
        FORMAT.write(&(shapes.finish(), saved))
    }

    /// Reads what this or an earlier release wrote with [`to_bytes`](Self::to_bytes). Its
    /// [`simd`](crate::Settings::simd) is the widest that this CPU has.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReadError> {
        let (shapes, saved): (SavedShapes, SavedSnapshot) = FORMAT.read(bytes)?;
        Ok(saved.load(&shapes.load()?)?)
    }
}

impl SavedSnapshot {
    /// Adds the snapshot's shapes to `shapes`.
    pub fn of(snapshot: &Snapshot, shapes: &mut ShapeList) -> Self {
        let (mut catalogue, mut features) = (Cataloguer::new(shapes), snapshot.features.clone());
        let state = SavedState::of(&snapshot.state, &mut catalogue);
        let colliders = features.characters.colliders_mut();
        Self {
            character_colliders: colliders.map(|own| catalogue.collider(own)).collect(),
            catalogue: catalogue.finish(),
            state,
            features,
            report: snapshot.report.clone(),
        }
    }

    /// Checks each value as if it had been given to a world, and all of them against each other.
    pub fn load(mut self, shapes: &[Shape]) -> Result<Snapshot, Error> {
        let catalogue = self.catalogue.load(shapes)?;
        let mut checker = if self.state.is_planar {
            World::planar()
        } else {
            World::new()
        };
        checker.set_settings(self.state.settings.clone())?;
        checker.set_origin(self.state.origin.0)?;
        (catalogue.colliders.iter()).try_for_each(|own| checker.fit().collider(own))?;
        for dynamics in &catalogue.dynamics {
            dynamics.validate()?;
            checker.fit().dynamics(dynamics)?;
        }
        (self.state.joint_defs()).try_for_each(|def| checker.check_joint_values(def))?;
        (self.features.fields.list.iter().flatten())
            .try_for_each(|own| checker.fit().field(own))?;

        let colliders = self.features.characters.colliders_mut();
        let has_all = colliders.len() == self.character_colliders.len();
        ensure(has_all, "each character has its collider", 0)?;
        for (collider, index) in colliders.zip(self.character_colliders) {
            *collider = catalogue.collider(index)?;
        }
        let state = self.state.load(&catalogue)?;
        self.features.validate(&state)?;
        Ok(Snapshot {
            state,
            features: self.features,
            report: self.report,
        })
    }
}
