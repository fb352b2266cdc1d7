//! The places where two solids touch, and the contacts that are made of them.

use cairn_math::four::Vector4;
use cairn_math::glam::DVec4;

/// A place where two solids touch, or soon might.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Touch {
    /// On the first solid.
    pub point: DVec4,
    /// From the first solid to the second.
    pub normal: DVec4,
    /// Negative in an overlap.
    pub separation: f64,
}

impl Touch {
    /// The same place, as the second solid sees it.
    pub fn reversed(self) -> Self {
        Self {
            point: self.point + self.normal * self.separation,
            normal: -self.normal,
            ..self
        }
    }
}

/// The places found so far, and room to find more.
#[derive(Debug, Default)]
pub(crate) struct Touches {
    pub found: Vec<Touch>,
    /// Places farther apart than this are of no interest.
    pub(super) margin: f64,
    /// The contacts that those found will replace.
    pub(super) old: Vec<Contact>,
    pub(super) features: [Vec<DVec4>; 2],
}

impl Touches {
    pub(super) fn add(&mut self, point: DVec4, normal: DVec4, separation: f64) {
        if separation <= self.margin {
            self.found.push(Touch {
                point,
                normal,
                separation,
            });
        }
    }
}

/// One point of a pair, in world axes.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Contact {
    /// From each body's centre of mass to its surface.
    pub arms: [Vector4; 2],
    /// From the first body to the second.
    pub normal: Vector4,
    /// On the second body, friction included, in N.
    pub force: Vector4,
    pub separation: f32,
}
