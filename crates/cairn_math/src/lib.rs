//! The arithmetic under the Cairn physics engine. It knows no physics.
//!
//! Each formula is written once, over [`Real`]: it runs on one `f32`, or on a [`Wide`] register of
//! them. Only operations that IEEE 754 rounds exactly are used, so a formula gives the same bits
//! in both forms and on every CPU.
//!
//! ```
//! use cairn_math::{Lanes, Quaternion, SimdLevel, Vector, dispatch, each_part};
//!
//! // Sixteen rotations and their angular velocities, one cache line for each component.
//! let mut rotations = Quaternion::<Lanes>::splat(Quaternion::IDENTITY);
//! let spins = Vector::<Lanes>::splat(Vector::new(0.0, 3.0, 0.0));
//!
//! dispatch!(SimdLevel::detect(), simd => {
//!     for part in each_part(simd, 16) {
//!         let turned = rotations.load(part).integrate(spins.load(part), 0.1);
//!         rotations.store(part, turned);
//!     }
//! });
//!
//! let alone = Quaternion::IDENTITY.integrate(Vector::new(0.0, 3.0, 0.0), 0.1);
//! assert_eq!(rotations.lane(7), alone);
//! ```

mod components;
pub mod four;
mod in_place;
mod lanes;
mod level;
mod matrix;
mod quaternion;
mod real;
mod reciprocal;
mod space;
mod transpose;
mod trigonometry;
mod vector;
mod wide;

#[cfg(any(feature = "glam_0_32", not(feature = "glam_0_33")))]
pub use ::glam;
pub use fearless_simd::Simd;
#[cfg(all(feature = "glam_0_33", not(feature = "glam_0_32")))]
pub use glam_0_33 as glam;
#[doc(hidden)]
pub use lanes::each_part_in;
pub use lanes::{LANES, Lanes, Part, each_part, set_bits};
pub use level::{SimdLevel, SimdToken};
pub use matrix::{Matrix, Symmetric};
pub use quaternion::Quaternion;
pub use real::{Mask, Real};
pub use reciprocal::{FULL_PRECISION, reciprocal, reciprocal_sqrt};
#[doc(hidden)]
pub use space::Space;
pub use transpose::{Quad, Transposed};
pub use trigonometry::{atan2, sin_cos, sinc_cos_of_square, wrap_angle};
pub use vector::Vector;
pub use wide::{Wide, WideMask};
