//! What many bodies have alike, saved once each: shapes, colliders and dynamics.

use cairn_collision::{SavedShape, Shape};
use cairn_math::glam::{Mat3, Vec3};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::error::{Error, ensure};
use crate::file::encode;
use crate::state::body::{Collider, Dynamics, Part};

/// A list with no two values that are saved as the same bytes.
#[derive(Debug)]
struct Distinct<T> {
    values: Vec<T>,
    indices: FxHashMap<Vec<u8>, u32>,
}

impl<T> Default for Distinct<T> {
    fn default() -> Self {
        Self {
            values: Vec::new(),
            indices: FxHashMap::default(),
        }
    }
}

impl<T: Serialize> Distinct<T> {
    fn index_of(&mut self, value: T) -> u32 {
        let bytes = encode(&value, Vec::new());
        *self.indices.entry(bytes).or_insert_with(|| {
            self.values.push(value);
            self.values.len() as u32 - 1
        })
    }
}

/// Numbers shapes for a file, so that equal ones and their parts are saved once.
#[derive(Debug, Default)]
pub struct ShapeList {
    saved: Distinct<SavedShape>,
    /// By the address of their data, which the clone here keeps from being used again.
    seen: FxHashMap<usize, (u32, Shape)>,
}

impl ShapeList {
    /// Its place among the shapes that are loaded.
    pub fn index_of(&mut self, shape: &Shape) -> u32 {
        let address = SavedShape::address(shape);
        if let Some(seen) = address.and_then(|address| self.seen.get(&address)) {
            return seen.0;
        }
        let saved = SavedShape::of(shape, &mut |part| self.index_of(part));
        let index = self.saved.index_of(saved);
        (self.seen).extend(address.map(|address| (address, (index, shape.clone()))));
        index
    }

    /// All that were given.
    pub fn finish(self) -> SavedShapes {
        SavedShapes(self.saved.values)
    }
}

/// The shapes of a [`ShapeList`], as they are saved.
#[derive(Debug, Serialize, Deserialize)]
pub struct SavedShapes(Vec<SavedShape>);

impl SavedShapes {
    /// Checks them, and makes them again with the same bits.
    pub fn load(self) -> Result<Vec<Shape>, Error> {
        self.0
            .into_iter()
            .try_fold(Vec::new(), |mut shapes, saved| {
                shapes.push(saved.load(&shapes)?);
                Ok(shapes)
            })
    }
}

#[derive(Debug, Serialize, Deserialize)]
struct SavedCollider {
    shape: u32,
    whole: Part,
    parts: Option<Vec<Part>>,
    mass: Option<f32>,
    center_of_mass: Option<Vec3>,
    inertia: Option<Mat3>,
    is_sensor: bool,
    uses_hook: bool,
}

impl SavedCollider {
    fn load(self, shapes: &[Shape]) -> Result<Collider, Error> {
        let Part {
            density,
            material,
            layers,
            mask,
            detects_overlaps,
            is_enabled,
        } = self.whole;
        Ok(Collider {
            shape: entry(shapes, self.shape)?.clone(),
            parts: self.parts.map(Into::into),
            mass: self.mass,
            center_of_mass: self.center_of_mass,
            inertia: self.inertia,
            is_sensor: self.is_sensor,
            uses_hook: self.uses_hook,
            density,
            material,
            layers,
            mask,
            detects_overlaps,
            is_enabled,
        })
    }
}

/// Makes a catalogue.
#[derive(Debug)]
pub(crate) struct Cataloguer<'a> {
    shapes: &'a mut ShapeList,
    colliders: Distinct<SavedCollider>,
    dynamics: Distinct<Dynamics>,
}

impl<'a> Cataloguer<'a> {
    pub fn new(shapes: &'a mut ShapeList) -> Self {
        Self {
            shapes,
            colliders: Distinct::default(),
            dynamics: Distinct::default(),
        }
    }

    pub fn collider(&mut self, collider: &Option<Collider>) -> Option<u32> {
        let collider = collider.as_ref()?;
        Some(self.colliders.index_of(SavedCollider {
            shape: self.shapes.index_of(&collider.shape),
            whole: collider.into(),
            parts: collider.parts.as_deref().map(<[Part]>::to_vec),
            mass: collider.mass,
            center_of_mass: collider.center_of_mass,
            inertia: collider.inertia,
            is_sensor: collider.is_sensor,
            uses_hook: collider.uses_hook,
        }))
    }

    pub fn dynamics(&mut self, dynamics: Option<&Dynamics>) -> Option<u32> {
        Some(self.dynamics.index_of(dynamics?.clone()))
    }

    pub fn finish(self) -> SavedCatalogue {
        SavedCatalogue {
            colliders: self.colliders.values,
            dynamics: self.dynamics.values,
        }
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct SavedCatalogue {
    colliders: Vec<SavedCollider>,
    dynamics: Vec<Dynamics>,
}

impl SavedCatalogue {
    pub fn load(self, shapes: &[Shape]) -> Result<Catalogue, Error> {
        let colliders = self.colliders.into_iter().map(|own| own.load(shapes));
        Ok(Catalogue {
            colliders: colliders.collect::<Result<_, _>>()?,
            dynamics: self.dynamics,
        })
    }
}

/// A catalogue that has been read.
#[derive(Debug)]
pub(crate) struct Catalogue {
    pub colliders: Vec<Collider>,
    pub dynamics: Vec<Dynamics>,
}

impl Catalogue {
    pub fn collider(&self, index: Option<u32>) -> Result<Option<Collider>, Error> {
        (index.map(|index| entry(&self.colliders, index).cloned())).transpose()
    }

    pub fn dynamics(&self, index: Option<u32>) -> Result<&Dynamics, Error> {
        index.map_or(Ok(&Dynamics::DEFAULT), |index| entry(&self.dynamics, index))
    }
}

fn entry<T>(list: &[T], index: u32) -> Result<&T, Error> {
    ensure(
        (index as usize) < list.len(),
        "what is named is listed",
        index,
    )?;
    Ok(&list[index as usize])
}
