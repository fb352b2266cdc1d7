//! The direct solver.

// `solve/direct/contact_rows.rs`

/// With stiffer rows, the choice of which points hold goes round in circles in a heap.
pub const CONTACT_COMPLIANCE: f64 = 2e-3;

/// A face that lies flat is this much stiffer and has no slop, since a tower's balance rests on it.
pub const SEATED_FIRMNESS: f64 = 10.0;

/// Gaps within this share of the thinner body's thickness count as none, so that rounding does not
/// rock a face from corner to corner.
pub const CONTACT_SKIN: f32 = 2e-4;

/// Overlaps within this share of it are left. Where friction wedges a body, pushing them out would
/// take hundreds of times its weight, and keep a heap twitching.
pub const CONTACT_SLOP: f32 = 0.01;

/// A speed that does not matter, in thicknesses a second.
pub const CONTACT_TOLERANCE: f32 = 1e-3;

/// An overlap closes at this rate, in 1/s.
pub const CONTACT_PUSH_OUT_RATE: f64 = 9.0;

/// Friction within this factor of Coulomb's law stands until the next solve.
pub const FRICTION_SLACK: f64 = 2.0;

// `solve/direct/joint_rows.rs`

/// A lock gives by this share of its own mobility: just enough to keep the matrix definite.
pub const JOINT_COMPLIANCE: f64 = 1e-5;

/// A limit stops a whole chain's swing at the end of a long lever, within one substep.
pub const LIMIT_COMPLIANCE: f64 = 1e-6;

/// For the locks of a joint that repeats another. Two hinges that are a little out of line would
/// otherwise strain against each other and bind.
pub const REPEAT_COMPLIANCE: f64 = 0.1;

/// The share of an error that one substep takes out.
pub const JOINT_CORRECTION: f64 = 0.3;

/// Fastest that an error is taken out, in m/s or rad/s.
pub const MAX_CORRECTION_SPEED: f64 = 10.0;

/// Errors this small, in rad or as a share of a joint's arms, are rounding. Around a
/// closed loop, no motion could take them out.
pub const JOINT_ROUNDING: f32 = 4.0 * f32::EPSILON;

/// A rate that does not matter, in rad/s or in arms a second.
pub const JOINT_TOLERANCE: f32 = 1e-3;

// `solve/direct/node.rs`

/// A locked axis is this many times as heavy: far more than the stiffest row weighs.
pub const LOCKED: f64 = 1e12;

// `solve/direct/row.rs`

/// A row starts from no more impulse than could move it this fast, in m/s or rad/s. Rows that fight,
/// as between two kinematic bodies, would wind each other up, and fling a body when one lets go.
pub const MOST_PRELOAD: f64 = 2.0;

// `solve/direct/system.rs`

/// Past this ratio of heaviest to lightest body, rows stiffen in step, up to a factor that leaves
/// `f64` digits to spare.
pub const EASY_MASS_RATIO: f32 = 20.0;

/// That factor.
pub const MAX_FIRMNESS: f32 = 200.0;

/// A link that turns this far in a substep, in rad, is whipping. Each repeat of the biased pass then
/// about halves the joints' gaps.
pub const WHIP_ANGLE: f64 = 0.1;

/// The most of those repeats.
pub const WHIP_REPEATS: usize = 2;

// `solve/direct/system/active_set.rs`

/// Rows may take hold after this many solves. Later they only let go, which must come to an end.
/// With fewer, a heap is left with contacts that close unheld, and slumps without end.
pub const OPEN_SOLVES: usize = 11;

/// This many will do while loose bodies tumble, with one faster than [`TUMBLING_SPEED`].
pub const TUMBLING_SOLVES: usize = 4;

/// In m/s.
pub const TUMBLING_SPEED: f64 = 0.3;

/// Friction may still weaken for this many more.
pub const FRICTION_SOLVES: usize = 2;

/// The bound on the work of one pass.
pub const MAX_SOLVES: usize = 16;

// `solve/direct/system/impact.rs`

/// Rows give a little, so each pass leaves up to a fifth of a blow to the next.
pub const BLOW_PASSES: usize = 3;
