//! The Cairn rigid-body engine: a wide, deterministic Temporal Gauss-Seidel solver
