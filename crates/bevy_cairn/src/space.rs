//! Between the game's lengths and the engine's metres. Only this file knows the length unit.

use std::ops::{Div, Mul};

use bevy::math::DVec3;
use bevy::prelude::*;

use crate::pose::Pose;

/// A rotation whose x and y are within this is about z, but for rounding.
const LEVEL: f32 = 1e-5;

/// Where a game's bodies are: in a volume and in metres, or in the plane and in a unit of its own.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub(crate) struct Space {
    pub is_planar: bool,
    /// The game's units in a metre.
    unit: f32,
    /// What transforms are measured from, in those units.
    pub origin: DVec3,
}

impl Default for Space {
    fn default() -> Self {
        Self {
            is_planar: false,
            unit: 1.0,
            origin: DVec3::ZERO,
        }
    }
}

impl Space {
    #[cfg(feature = "2d")]
    pub const fn plane(unit: f32) -> Self {
        Self {
            is_planar: true,
            unit,
            origin: DVec3::ZERO,
        }
    }

    /// For the engine: a length, or what has one as a factor, as a speed and a force have.
    #[inline]
    pub fn metres<T: Div<f32, Output = T>>(self, value: T) -> T {
        value / self.unit
    }

    /// The same, for the game.
    #[inline]
    pub fn units<T: Mul<f32, Output = T>>(self, value: T) -> T {
        value * self.unit
    }

    /// [`metres`](Self::metres), for an exact place.
    pub fn exact_metres(self, place: DVec3) -> DVec3 {
        place / f64::from(self.unit)
    }

    /// The same, for the game.
    pub fn exact_units(self, place: DVec3) -> DVec3 {
        place * f64::from(self.unit)
    }

    /// Whether the engine takes this place of the game's.
    pub fn holds(self, place: DVec3) -> bool {
        self.exact_metres(place)
            .abs()
            .cmple(DVec3::splat(1e12))
            .all()
    }

    /// What counts of an exact place.
    pub fn flatten_exact(self, place: DVec3) -> DVec3 {
        match self.is_planar {
            true => place.with_z(0.0),
            false => place,
        }
    }

    /// For the engine: what has two lengths as factors, as a torque and an inertia have.
    pub fn square_metres(self, value: f32) -> f32 {
        self.metres(self.metres(value))
    }

    /// The same, for the game.
    pub fn square_units(self, value: f32) -> f32 {
        self.units(self.units(value))
    }

    /// The scale that the engine sees on an entity that has none.
    pub fn scale(self) -> Vec3 {
        self.metres(Vec3::ONE)
    }

    /// What counts of a transform. In the plane that is neither its z nor its scale along z. A true
    /// tilt stays, for the engine to refuse.
    #[inline]
    pub fn flatten(self, transform: &Transform) -> Transform {
        if !self.is_planar {
            return *transform;
        }
        let ([x, y, z, w], scale) = (transform.rotation.to_array(), transform.scale);
        Transform {
            translation: transform.translation.with_z(0.0),
            rotation: match x.abs() <= LEVEL && y.abs() <= LEVEL {
                true => Quat::from_xyzw(0.0, 0.0, z, w),
                false => transform.rotation,
            },
            // So that a scale that is even in the plane is even.
            scale: scale.with_z(scale.x.abs()),
        }
    }

    /// A place in the game's world, for the engine. The unit goes into its scale, and so into all
    /// that takes an entity's scale: shapes, anchors and centres of mass.
    pub fn place_in_metres(self, place: &Transform) -> Transform {
        Transform {
            translation: self.metres(place.translation),
            rotation: place.rotation,
            scale: self.metres(place.scale),
        }
    }

    /// A pose of the engine's, in the game's world.
    #[inline]
    pub fn pose_in_units(self, pose: Pose) -> Pose {
        Pose {
            translation: self.units(pose.translation),
            ..pose
        }
    }

    /// In the plane, `pose` with the z of `present`: that orders sprites, and is the game's own.
    #[inline]
    pub fn keep_depth(self, mut pose: Pose, present: &Transform) -> Pose {
        pose.translation = self.with_depth(pose.translation, present.translation);
        pose
    }

    /// The same, for a translation.
    #[inline]
    pub fn with_depth(self, translation: Vec3, present: Vec3) -> Vec3 {
        match self.is_planar {
            true => translation.with_z(present.z),
            false => translation,
        }
    }
}
