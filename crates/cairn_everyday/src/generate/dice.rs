//! Seeded draws of numbers and directions.

use core::f32::consts::PI;
use core::ops::RangeInclusive;

use cairn_solver::{Quat, Vec2, Vec3};

pub(super) struct Dice {
    rng: fastrand::Rng,
    /// Whether what it draws lies in the plane.
    pub is_planar: bool,
}

impl Dice {
    pub fn new(seed: u64, is_planar: bool) -> Self {
        let rng = fastrand::Rng::with_seed(seed);
        Self { rng, is_planar }
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.rng.f32()
    }

    /// As likely in each decade.
    pub fn spread(&mut self, low: f32, high: f32) -> f32 {
        self.between(low.ln(), high.ln()).exp()
    }

    pub fn chance(&mut self, share: f32) -> bool {
        self.rng.f32() < share
    }

    pub fn count(&mut self, range: RangeInclusive<u32>) -> usize {
        self.rng.u32(range) as usize
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.count(0..=choices.len() as u32 - 1)]
    }

    /// A point within the unit ball of N dimensions, and clear of its centre.
    fn in_ball<const N: usize>(&mut self) -> [f32; N] {
        loop {
            let point = [(); N].map(|()| self.between(-1.0, 1.0));
            if (0.01..1.0).contains(&point.iter().map(|x| x * x).sum::<f32>()) {
                return point;
            }
        }
    }

    pub fn direction(&mut self) -> Vec3 {
        match self.is_planar {
            true => Vec2::from(self.in_ball()).normalize().extend(0.0),
            false => Vec3::from(self.in_ball()).normalize(),
        }
    }

    /// One to spin about.
    pub fn axis(&mut self) -> Vec3 {
        match self.is_planar {
            true => self.pick(&[Vec3::Z, Vec3::NEG_Z]),
            false => self.direction(),
        }
    }

    pub fn rotation(&mut self) -> Quat {
        match self.is_planar {
            true => Quat::from_rotation_z(self.between(-PI, PI)),
            false => Quat::from_array(self.in_ball()).normalize(),
        }
    }

    /// A place in a column that is four wide, or in the plane two, with room for a prop of length 1 at any rotation.
    pub fn in_column(&mut self, index: usize) -> Vec3 {
        let [x, y, z] = [index % 2, index / 4, index / 2 % 2].map(|place| place as f32);
        let x = x - 0.5 + self.between(0.0, 0.05);
        match self.is_planar {
            true => Vec3::new(x, 2.0 * y + z + 1.0, 0.0) * 1.9,
            false => Vec3::new(x, y + 1.0, z - 0.5) * 1.9,
        }
    }
}
