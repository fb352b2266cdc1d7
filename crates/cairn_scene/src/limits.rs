//! The most that a scene may ask for. Later releases may raise these, and never lower them.

/// The size of a scene file, in bytes.
pub const MAX_FILE_BYTES: usize = 256 << 20;

/// The length of each of `shapes`, `bodies` and `joints`.
pub const MAX_OBJECTS: usize = 1_000_000;

/// The length of each list in a shape: its points, vertices, triangles or polygons.
pub const MAX_SHAPE_ELEMENTS: usize = 4_000_000;

/// The steps of a run: 46 hours at 60 a second.
pub const MAX_STEPS: u32 = 10_000_000;

/// Recorded frames times bodies. Each takes 64 bytes of memory until the report is printed.
pub const MAX_RECORDED_STATES: u64 = 10_000_000;
