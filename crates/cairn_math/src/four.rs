//! Vectors, planes of rotation and rotations in four dimensions.

mod bivector;
mod rotor;
mod vector;

pub use bivector::Bivector;
pub use rotor::Rotor;
pub use vector::Vector4;
