//! Seeded draws of numbers and directions.

use core::ops::RangeInclusive;

use cairn_solver::{Quat, Vec3};

pub(super) struct Dice(fastrand::Rng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.0.f32()
    }

    /// As likely in each decade.
    pub fn spread(&mut self, low: f32, high: f32) -> f32 {
        self.between(low.ln(), high.ln()).exp()
    }

    pub fn chance(&mut self, share: f32) -> bool {
        self.0.f32() < share
    }

    pub fn count(&mut self, range: RangeInclusive<u32>) -> usize {
        self.0.u32(range) as usize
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
        Vec3::from(self.in_ball()).normalize()
    }

    pub fn rotation(&mut self) -> Quat {
        Quat::from_array(self.in_ball()).normalize()
    }

    /// A place in a column that is four wide, with room for a prop of length 1 at any rotation.
    pub fn in_column(&mut self, index: usize) -> Vec3 {
        let [x, y, z] = [index % 2, index / 4, index / 2 % 2].map(|place| place as f32);
        Vec3::new(x - 0.5 + self.between(0.0, 0.05), y + 1.0, z - 0.5) * 1.9
    }
}
