//! Tests of `cairn_math` against `f64` and `glam`.

mod lanes;
mod quaternion;
mod reciprocal;
mod trigonometry;
