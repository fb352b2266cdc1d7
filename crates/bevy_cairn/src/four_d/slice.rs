//! The 3D space through which the 4D world is seen.

use bevy::prelude::*;
use cairn_4d::{Bivector, Ray, Rotor};

use super::Pose4d;

/// The 3D slice of the 4D world that Bevy's own 3D space shows.
#[derive(Resource, Reflect, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Resource, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Slice4d {
    /// Where it is before it is turned and slid. Set it to follow a body.
    pub frame: Pose4d,
    /// How far it is slid along its own fourth axis, in m.
    pub w: f32,
    /// How far its x axis is turned toward w, in rad. The ground stays level.
    pub turn_xw: f32,
    /// How far its z axis is turned toward w, in rad.
    pub turn_zw: f32,
    /// Whether whole bodies are also drawn as wireframes, in perspective along the fourth axis.
    pub wireframe: bool,
    /// How far along the fourth axis the eye of that perspective is, in m; 12 by default.
    pub eye_distance: f32,
}

impl Default for Slice4d {
    fn default() -> Self {
        Self {
            frame: Pose4d::IDENTITY,
            w: 0.0,
            turn_xw: 0.0,
            turn_zw: 0.0,
            wireframe: false,
            eye_distance: 12.0,
        }
    }
}

impl Slice4d {
    /// Takes a point of the slice, with w = 0, into the world. Its inverse takes a point of the
    /// world to where it is drawn, with its distance from the slice as w.
    pub fn pose(&self) -> Pose4d {
        let [xw, zw] = [Bivector::XW * self.turn_xw, Bivector::ZW * self.turn_zw]
            .map(Rotor::from_plane_angles);
        self.frame * Pose4d::new(xw * zw * (Vec4::W * self.w), xw * zw)
    }

    /// A ray in the slice, such as the one under the cursor, as an endless ray in the world.
    pub fn ray(&self, ray: Ray3d) -> Ray {
        let pose = self.pose();
        Ray::new(
            pose * ray.origin.extend(0.0),
            pose.rotation * ray.direction.extend(0.0),
            f32::INFINITY,
        )
    }
}
