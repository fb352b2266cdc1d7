//! Handles to bodies and joints.

use cairn_common::{Key, handle};

handle!(
    /// Names a body. After the body's removal it names nothing.
    BodyId, "body"
);
handle!(
    /// Names a joint. After the joint's removal it names nothing.
    JointId, "joint"
);

/// The slot of the body that stands for the world, and pads lanes. Nothing moves it.
pub(crate) const WORLD: u32 = 0;

impl BodyId {
    /// The world itself, as an end of a joint. It is at the origin, and no other call takes it.
    pub const WORLD: Self = Self(Key::reserved(WORLD));
}
