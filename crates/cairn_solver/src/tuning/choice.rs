//! Which islands get more substeps or a direct solve.

// `graph/choice.rs`

/// A step solves so many bodies directly that more substeps would hold less well, and one more for
/// each [`BODIES_PER_DIRECT_BODY`] that are awake. The rest take the substeps.
pub const DIRECT_BUDGET: usize = 256;

/// At that rate, direct solves about double a step at most.
pub const BODIES_PER_DIRECT_BODY: usize = 16;

/// An island is looked at no more often than once in a step for each so many bodies.
pub const BODIES_PER_STEP: u32 = 32;

/// The same with joints. A linkage's contacts come and go all the time, and seldom change its need.
pub const LINKS_PER_STEP: u32 = 8;

/// The longest wait for a look, in steps.
pub const LONGEST_WAIT: u32 = 32;

/// Steps between looks at an island whose graph stays the same, but whose need may not.
pub const RECHECK_WAIT: u32 = 6;

/// An island is looked at at once when it takes in a body this many times as heavy as any that it had.
pub const HEAVY_NEWCOMER: f32 = 4.0;

/// Steps for which a linkage stays overloaded after it was torn.
pub const TEAR_MEMORY: u32 = 30;

// `graph/choice/survey.rs`

/// The need of a body that is held more firmly than the rest counts for this many times as much, so
/// that it does not change sides at every look.
pub const HYSTERESIS: f32 = 1.5;

/// A body this many times another's mass is heavy to it.
pub const HEAVY_RATIO: f32 = 8.0;

/// A push across the end of a rod moves that end this many times as fast as its centre.
pub const ROD_MOBILITY: f32 = 4.0;

// `graph/choice/stack_need.rs`

/// A body may sag by this share of its width before it shows.
pub const MAX_CRUSH: f32 = 0.015;

/// The share of its buckling load that a column may carry. Nearer to it, it sways.
pub const MAX_BUCKLING: f32 = 0.5;

/// Under a heavy body the sag is the same all the way down, so it adds up faster.
pub const MAX_HEAVY_CRUSH: f32 = 0.004;

/// A heavy body that lands may press a contact in by this share of a body's width.
pub const MAX_DENT: f32 = 0.06;

/// A body that carries less than this many times its own mass is never overloaded.
pub const LEAST_LOAD_RATIO: f32 = 3.5;

/// A contact carries weight if its normal is within this cosine of vertical. A jumble of like
/// bodies spreads its load sideways, and is not worth a direct solve.
pub const LEVEL_COSINE: f32 = 0.97;

/// The same under a heavy body.
pub const HEAVY_COSINE: f32 = 0.5;

/// Two normals are square to each other within this cosine.
pub const SQUARE_COSINE: f32 = 0.05;

/// They are parallel past this one.
pub const PARALLEL_COSINE: f32 = 0.998;

/// In a jumble, a contact may give by this share of the thinner body's half-width.
pub const MAX_GIVE: f32 = 0.5;

/// The top of a column that is loaded off centre may sway by this share of its width.
pub const MAX_SWAY: f32 = 0.05;

/// A body that turns faster, in rad/s, is toppling, and passes no steady load down.
pub const CALM_SPIN: f32 = 0.2;

/// Bodies that move faster on each other, in m/s, are falling or sliding, not standing.
pub const CALM_SPEED: f32 = 0.6;

// `graph/choice/joint_need.rs`

/// The most that a body may carry, in its own masses, when it hangs from an anchor.
pub const MAX_HUNG_LOAD: f32 = 3.5;

/// The same with no anchor, where the load gives way.
pub const MAX_FREE_LOAD: f32 = 6.0;

/// A weld also bends, with the square of its reach, so it may carry only this share as much.
pub const WELD_SHARE: f32 = 0.25;

/// A joint's ends may differ by this factor in mass, unless the light one hangs free.
pub const MAX_MASS_RATIO: f32 = 16.0;

/// A link that takes torques may carry this many times its least moment of inertia. Past that, it
/// spins on its long axis faster than the substeps can follow.
pub const MAX_MOMENT_RATIO: f32 = 40.0;

/// On a lone hinge, slider or weld, which holds that spin, it counts only this share as slender.
pub const LONE_SHARE: f32 = 0.25;

/// To follow that spin takes this many times the substeps, for each time that it is too slender.
pub const SPIN_SUBSTEPS: f32 = 2.0;

/// A linkage is left as it is if its joints would open by less than this, in m.
pub const MOST_GAP: f32 = 0.003;

/// They must also open by less than this share of a link.
pub const MOST_STRETCH: f32 = 0.01;

/// Between two anchors, a line is pulled this many times as hard as it weighs.
pub const TAUTNESS: f32 = 4.0;

// `graph/choice/verdict.rs`

/// The most bodies solved directly in one island.
pub const MAX_BODIES: usize = 2048;

/// Block products in one factorisation that each body may cost. A chain costs 1, a ladder 3.
pub const COST_PER_BODY: usize = 8;

/// What a standing structure of any shape may cost: a pyramid of 80 boxes, or 25 crossed layers.
pub const STRUCTURE_COST: usize = 2400;

/// How many of the bodies nearest to the overloaded ones join them, when the whole island cannot. A
/// wider rigid footing would rock on the soft bed under it.
pub const SURROUNDINGS: usize = 5;

/// The greatest factor on the substeps that is preferred to a direct solve.
pub const USUAL_REFINEMENT: u8 = 4;

/// A column at rest has a lower one: it is cheap to solve, and its sag shows.
pub const COLUMN_REFINEMENT: u8 = 2;

/// While contacts come and go, a direct solve costs this many times as much.
pub const RESTLESS_COST: u32 = 4;

/// The greatest of all, for what is over the step's budget. It costs about as much.
pub const MOST_REFINEMENT: u8 = 8;

/// A jumble may take twice the substeps, and up to twice that again while it adds no more than this
/// many bodies and constraints to each.
pub const JUMBLE_ALLOWANCE: u32 = 128;

/// A jumble that a kinematic body churns takes no more substeps past this many bodies and constraints.
/// They would help its lightest props alone, and cost too much for that.
pub const CHURNED_SIZE: u32 = 1024;

/// An island that lingers awake is held firmly, if it is small or its contacts give by even this share
/// of what they may.
pub const ROCKING_NEED: f32 = 0.02;

/// Firmly is directly for so many bodies or fewer. For more, that would be a hitch.
pub const MOST_ROCKING_BODIES: usize = 16;

/// An island that has stayed in place for this long, in s, and is awake, lingers.
pub const LINGERING_PATIENCE: f32 = 2.0;

/// A jumble is given this long before it is solved directly. It takes several factorisations in each
/// substep, where a stack takes one in a step, and most have settled by then.
pub const JUMBLE_PATIENCE: f32 = 4.0;

// `graph/choice/lingering.rs`

/// A body stays while it is within this share of its radius of one place.
pub const LINGERING_LEEWAY: f32 = 0.5;

// `graph/plan.rs`

/// A directly solved body takes about as long as this many iterative bodies or constraints.
pub const DIRECT_BODY_SIZE: u32 = 24;

// `graph/handover.rs`

/// The most that a force from the direct solver may accelerate an iterative body, in m/s².
pub const MOST_ACCELERATION: f32 = 1000.0;

// `state/joint/store.rs`

/// From this rigidity on, which is a swing in twenty substeps, a spring counts as a lock.
pub const STIFF_SPRING: f32 = 0.01;
