//! The constructors and setters that every joint has. A basis is a counter-clockwise angle, in rad.

use bevy::prelude::*;

use super::for_all_joints;
use crate::components::joint::attachment::{Attached, Attachment, Place};
use crate::components::joint::ends::impl_attachment;
use crate::two_d::vectors::{in_plane, rotation_by};

macro_rules! impl_in_2d {
    ($($joint:ident),*) => {
        impl_attachment!(Vec2: in_plane, f32: rotation_by; $(crate::two_d::$joint),*);
    };
}
for_all_joints!(impl_in_2d);
