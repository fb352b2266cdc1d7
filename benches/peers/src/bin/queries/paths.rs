//! Where games send their queries.

use cairn_solver::{Quat, Ray, Vec3};
use fastrand::Rng;

use cairn_peers::level::{random_heading, somewhere_on_the_ground};

/// In m. The tallest probe clears level ground by 10 cm from here.
const START_HEIGHT: f32 = 1.0;

#[derive(Clone, Copy)]
pub struct Path {
    /// Its direction is of unit length.
    pub ray: Ray,
    /// Of the shape that follows it.
    pub rotation: Quat,
}

#[derive(Clone, Copy)]
pub enum Errand {
    /// Straight down, as in a check for the floor.
    Drop,
    /// A stride, in which most of the work is to rule out the ground nearby.
    Step,
    /// A shot or a line of sight, which skims the ground for a long way.
    Shot,
}

impl Errand {
    pub const ALL: [Self; 3] = [Self::Drop, Self::Step, Self::Shot];

    pub fn name(self) -> &'static str {
        match self {
            Self::Drop => "2 m down",
            Self::Step => "1 m ahead",
            Self::Shot => "100 m ahead",
        }
    }

    pub fn path(self, rng: &mut Rng) -> Path {
        let start = somewhere_on_the_ground(rng) + START_HEIGHT * Vec3::Y;
        let rotation = random_heading(rng);
        let ahead = rotation * Vec3::new(1.0, 0.2 * rng.f32() - 0.1, 0.0).normalize();
        let ray = match self {
            Self::Drop => Ray::new(start, Vec3::NEG_Y, 2.0),
            Self::Step => Ray::new(start, ahead, 1.0),
            Self::Shot => Ray::new(start, ahead, 100.0),
        };
        Path { ray, rotation }
    }
}
