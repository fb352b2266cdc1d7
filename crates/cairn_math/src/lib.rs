//! Aligned quaternions, fast reciprocals and SIMD lanes that give the same bits on every CPU
