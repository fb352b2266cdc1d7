//! Snapshots as bytes.
//!
//! ```text
//! PhysicsSnapshot ──write──▶ File ──read──▶ SavedPhysics ──restore──▶ the app
//!   (live entities)        (layout)      (the file's entities)   (mapped to live ones)
//! ```

pub(crate) mod codecs;
pub(crate) mod error;
mod layout;
mod links;
pub(crate) mod read;
mod restore;
mod values;
mod write;
