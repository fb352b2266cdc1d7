//! The iterative solver, and what both solvers share.

// `solve/body_block.rs`

/// A slower velocity, in m/s or rad/s, is zero. Subnormal numbers are slow on many CPUs.
pub const NEGLIGIBLE_SPEED: f32 = 1e-15;

// `solve/contact_block.rs`

/// A gap of this many metres is rounding.
pub const CLOSED: f32 = 2e-5;

/// A body that is in by this share of its thickness is half way to losing its centre, at worst.
pub const SUNK: f32 = 0.25;

/// A locked body slides as if this share of it were free, so that its slides' matrix has an inverse.
pub const LOCKED_SLIDE: f32 = 1e-3;

// `solve/contact_iteration.rs`

/// A manifold is gone over again if its impulses changed by this share of its load.
pub const UNSETTLED: f32 = 0.1;

/// Bodies that part faster than this, in m/s, are let go of harder. A stack at rest stays under it.
pub const PARTING_SPEED: f32 = 0.1;

/// The most that a parting contact adds to the rate at which it lets go, as a factor.
pub const MOST_EXTRA_RELEASE: f32 = 5.0;

/// The most that it adds in m/s. What it takes back too much throws the light body at the heavy one.
pub const MOST_RELEASE_SPEED: f32 = 3.0;

/// The most speed that one contact's warm start gives the lighter body, in m/s. At default settings
/// that is a load of 400 times its weight.
pub const MOST_WARM_KICK: f32 = 16.0;

// `solve/bounce.rs`

/// Iterations over one manifold's points: enough for a box to land flat with no spin.
pub const BOUNCE_ITERATIONS: usize = 8;

/// The most rounds of impacts in a substep. A blow passes one or two bodies in each.
pub const BOUNCE_ROUNDS: u8 = 32;

/// Slower impacts do not bounce, in m/s.
pub const LEAST_REBOUND_SPEED: f32 = 0.1;

/// Nor do those that so many steps of falling would make, so that bouncing ends.
pub const LEAST_FALL_STEPS: f32 = 5.0;

// `solve/joint_factors.rs`

/// A pivot keeps this share of its first size, below which it would be rounding noise.
pub const LEAST_PIVOT: f32 = 1e-6;

/// A row that a body's own locks already hold has only rounding for a pivot, and would seize the
/// free axes. It gets at least this share of the bodies' mobility.
pub const LOCKED_PIVOT: f32 = 1e-6;

// `state/joint/measure.rs`

/// Where the x axes are opposed, twist and swing have no rate. Their rows are scaled up by at
/// most this on the way there.
pub const MAX_GAIN: f32 = 10.0;

/// A twist limit opens once the x axes are 140° apart, where their sum has this length.
pub const TWIST_FADE_START: f32 = 0.684;
