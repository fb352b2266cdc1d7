//! Lets entities of one shape and scale share a scaled copy.

use std::sync::{Mutex, PoisonError};

use bevy::prelude::*;
use cairn_solver::{Shape, ShapeError};

const KEPT_COPIES: usize = 8;

/// The last few shapes that were scaled, each with its scale and its copy. The latest is last.
#[derive(Debug)]
pub(super) struct ScaledCopies(Mutex<Vec<(Shape, Vec3, Shape)>>);

impl ScaledCopies {
    pub const fn new() -> Self {
        Self(Mutex::new(Vec::new()))
    }

    pub fn get(&self, shape: &Shape, scale: Vec3) -> Result<Shape, ShapeError> {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((.., copy)) = kept.iter().find(|own| own.1 == scale && own.0 == *shape) {
            return Ok(copy.clone());
        }
        let copy = shape.scaled(scale)?;
        if kept.len() == KEPT_COPIES {
            kept.remove(0);
        }
        kept.push((shape.clone(), scale, copy.clone()));
        Ok(copy)
    }
}
