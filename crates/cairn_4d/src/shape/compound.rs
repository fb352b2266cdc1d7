//! Several shapes as one.

use cairn_common::require;
use cairn_math::four::Rotor;
use cairn_math::glam::Vec4;

use super::{Compound, Moments, Part, Pose, Shape, Solid};
use crate::error::{Error, checked_rotation};

/// Every part of a compound is tested against what comes near it.
const MAX_PARTS: usize = 1024;

impl Part {
    /// A shape at this place.
    pub fn new(shape: Shape, position: Vec4, rotation: Rotor) -> Self {
        Self {
            shape,
            position,
            rotation,
        }
    }

    fn checked(mut self) -> Result<Self, Error> {
        self.shape.validate()?;
        let is_finite = !matches!(self.shape, Shape::HalfSpace { .. });
        require(is_finite, "the shape", "finite", "a half-space")?;
        let is_near = self.position.abs().cmple(Vec4::splat(1e6)).all();
        require(
            is_near,
            "the position",
            "finite and within ±1,000,000 m",
            self.position,
        )?;
        self.rotation = checked_rotation("the rotation", self.rotation)?;
        Ok(self)
    }
}

impl Compound {
    pub(super) fn new(given: impl IntoIterator<Item = Part>) -> Result<Self, Error> {
        let mut parts = Vec::new();
        for (index, part) in given.into_iter().enumerate() {
            let part = part.checked().map_err(|error| Error::Part {
                index,
                error: Box::new(error),
            })?;
            match &part.shape {
                Shape::Compound(inner) => parts.extend(inner.parts.iter().map(|inner| {
                    let position = part.position + part.rotation * inner.position;
                    Part::new(
                        inner.shape.clone(),
                        position,
                        part.rotation * inner.rotation,
                    )
                })),
                _ => parts.push(part),
            }
            if parts.len() > MAX_PARTS {
                break;
            }
        }
        let (fits, count) = (
            (1..=MAX_PARTS).contains(&parts.len()),
            "a compound's number of parts",
        );
        require(
            fits,
            count,
            "from 1 to 1,024",
            if parts.is_empty() { "0" } else { "more" },
        )?;
        let pose = |part: &Part| Pose::new(part.position.into(), part.rotation);
        Ok(Self {
            pieces: parts
                .iter()
                .map(|part| (Solid::of(&part.shape), pose(part)))
                .collect(),
            moments: Moments::sum(
                parts
                    .iter()
                    .map(|part| Moments::of(&part.shape).placed(&pose(part))),
            ),
            parts,
        })
    }

    /// Its parts. Those of a compound within it are listed one by one.
    pub fn parts(&self) -> &[Part] {
        &self.parts
    }
}
