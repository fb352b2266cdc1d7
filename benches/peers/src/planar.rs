//! Between a planar scene's values and those that an engine of two dimensions takes and gives.

use cairn_scene::{BodyState, Error, Joint, Quat, Scene, Vec2, Vec3};

use crate::local_frames;

/// Refuses a scene that is invalid or has three dimensions.
pub fn check(scene: &Scene) -> Result<(), Error> {
    match scene.planar {
        true => scene.validate(),
        false => Err(Error::new("this runner takes only scenes of 2 dimensions")),
    }
}

/// A joint's anchor and angle in the axes of each of its bodies.
pub fn frames(scene: &Scene, joint: &Joint) -> [(Vec2, f32); 2] {
    let anchors = local_frames(scene, joint, Vec3::Z).map(|(anchor, _)| anchor.truncate());
    [0, 1].map(|side| (anchors[side], -scene.bodies[joint.bodies[side]].angle))
}

/// A body's state as a report has it.
pub fn state(position: Vec2, angle: f32, velocity: Vec2, spin: f32) -> BodyState {
    BodyState::new(
        position.extend(0.0),
        Quat::from_rotation_z(angle),
        velocity.extend(0.0),
        Vec3::ZERO.with_z(spin),
    )
}
