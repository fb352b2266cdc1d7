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
#[doc(hidden)]
pub mod general;
#[doc(hidden)]
pub mod path;
#[doc(hidden)]
pub mod query;

mod compound;
mod convex;
mod error;
mod extent;
mod facets;
mod fluid;
mod hull;
mod mass;
mod mesh;
mod pieces;
mod planar;
mod pose;
mod rounded;
mod saved;
mod scale;
mod shape;
mod variant;

pub use compound::Compound;
pub use error::ShapeError;
pub use hull::Hull;
pub use mass::MassProperties;
pub use mesh::Mesh;
#[doc(hidden)]
pub use pieces::Placed;
#[doc(hidden)]
pub use planar::turn_about_z;
pub use planar::{Polygon, Polyline};
#[doc(hidden)]
pub use pose::Pose;
pub use rounded::Rounded;
#[doc(hidden)]
pub use saved::SavedShape;
pub use shape::Shape;
#[doc(hidden)]
pub use variant::ShapeVariant;
