//! What a run gives: the time of each step, and the recorded frames.

use cairn_math::glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

/// The result of a run. As JSON, it is what a runner prints.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Report {
    /// The engine's name, such as `"cairn"`.
    pub engine: String,
    /// The wall time of each whole step, the first included, in ms.
    pub step_ms: Vec<f64>,
    /// In order. The last step is always here, once.
    pub frames: Vec<Frame>,
}

/// Every body's state after one step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Frame {
    /// How many steps have run.
    pub step: u32,
    /// In the order of [`Scene::bodies`](crate::Scene::bodies).
    pub bodies: Vec<BodyState>,
}

/// A body's pose and motion. As JSON it is 13 numbers, with `null` for any that is not finite.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Numbers", into = "Numbers")]
#[non_exhaustive]
pub struct BodyState {
    /// Of the shape's origin, in m.
    pub position: Vec3,
    /// From the body's axes to the world's.
    pub rotation: Quat,
    /// Of the centre of mass, in m/s.
    pub velocity: Vec3,
    /// In world axes, in rad/s.
    pub angular_velocity: Vec3,
}

impl BodyState {
    /// A state from its parts.
    pub fn new(position: Vec3, rotation: Quat, velocity: Vec3, angular_velocity: Vec3) -> Self {
        Self {
            position,
            rotation,
            velocity,
            angular_velocity,
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Numbers([Option<f32>; 13]);

impl From<BodyState> for Numbers {
    fn from(state: BodyState) -> Self {
        let mut numbers = [0.0; 13];
        state.position.write_to_slice(&mut numbers[..3]);
        state.rotation.write_to_slice(&mut numbers[3..7]);
        state.velocity.write_to_slice(&mut numbers[7..10]);
        state.angular_velocity.write_to_slice(&mut numbers[10..]);
        Self(numbers.map(|number| number.is_finite().then_some(number)))
    }
}

impl From<Numbers> for BodyState {
    fn from(numbers: Numbers) -> Self {
        let numbers = numbers.0.map(|number| number.unwrap_or(f32::NAN));
        Self::new(
            Vec3::from_slice(&numbers[..3]),
            Quat::from_slice(&numbers[3..7]),
            Vec3::from_slice(&numbers[7..10]),
            Vec3::from_slice(&numbers[10..]),
        )
    }
}
