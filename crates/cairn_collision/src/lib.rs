//! Geometry for the Cairn physics engine: shapes, their mass, bounding volumes and contacts.
//! It knows no world and no time.
//!
//! ```
//! use cairn_collision::Shape;
//!
//! let brick = Shape::cuboid(0.2, 0.05, 0.1).mass_properties(2000.0);
//! assert!((brick.mass - 2.0).abs() < 1e-6);
//! ```

// The hidden modules serve `cairn_solver`, and change with it.
#[doc(hidden)]
pub mod bvh;
#[doc(hidden)]
pub mod contact;
mod mass;
mod shape;

pub use mass::MassProperties;
pub use shape::{Shape, ShapeError};
