//! Handles to bodies, joints and fields.

use cairn_common::{Key, handle};
pub(crate) use cairn_common::{Slots, put};
use serde::{Deserialize, Serialize};

handle!(
    /// Names a body. After the body's removal it names nothing.
    #[derive(Serialize, Deserialize)]
    BodyId, "body"
);
handle!(
    /// Names a joint. After the joint's removal it names nothing.
    #[derive(Serialize, Deserialize)]
    JointId, "joint"
);
handle!(
    /// Names a field. After the field's removal it names nothing.
    #[derive(Serialize, Deserialize)]
    FieldId, "field"
);

/// The index of a static body at the origin, for joints to the world. Unused lanes read it.
pub(crate) const WORLD: u32 = 0;

impl BodyId {
    /// The world itself, as an end of a joint. It is at the origin, and no other call takes it.
    pub const WORLD: Self = Self(Key::reserved(WORLD));
}
