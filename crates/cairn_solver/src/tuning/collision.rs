//! Pairs, contacts, CCD and queries.

// `collide/batch/lines.rs`

/// A body that is in a segment by more than this share of its thickness is collided alone.
pub const SHALLOW: f32 = 0.1;

// `collide/broad_phase.rs`

/// A body with more moving neighbours than this is in traffic.
pub const TRAFFIC: usize = 4;

// `collide/crowd.rs`

/// A body with no more neighbours than this is in no crowd.
pub const FEW_NEIGHBOURS: usize = 64;

/// Bodies that would fill a box this many times over cannot all be there.
pub const OVERFILL: f32 = 2.0;

/// About how many of its peers are ranked.
pub const SHORTLIST: u32 = 64;

/// How many a body meets at once of each: those that are not dynamic, the largest, and any.
pub const COMPANIONS: usize = 4;

/// A body whose centre is in this many boxes does not list them all.
pub const THRONG: usize = 512;

/// A box with this many times the girth of a body's may hold a floor, and not one of its peers.
pub const LARGE: f32 = 4.0;

// `collide/meeting.rs`

/// A pair goes back to being a candidate when its bodies' balls are apart even at this times their size.
pub const PAIR_HYSTERESIS: f32 = 1.125;

/// A body spins fast if its surface leaves its tangent by this many contact margins in a step.
pub const SPIN_MARGINS: f32 = 0.15;

/// In steps. The solver brakes for what would meet up to a substep after the step ends.
pub const SPIN_LOOK_AHEAD: f32 = 1.25;

// `collide/single.rs`

/// A rim's points last for this share of a box's distance, so that it cannot rock far past them.
pub const RIM_REUSE: f32 = 0.25;

// `collide/sweep_ball.rs`

/// A ball grows by this many times its body's swing in a step. Their reach counts that turn at the other
/// body's radius too, which may be several times its own.
pub const SWING_ROOM: f32 = 4.0;

// `state/contact/placement.rs`

/// Of a shift, the share that counts toward closing a gap whichever way it goes. It covers a normal
/// that is a little off, and has bodies that drift apart looked at in the end.
pub const SIDEWAYS_SHARE: f32 = 0.15;

// `collide/materials.rs`

/// Surfaces slide when they slip faster than this share of the speed at which a body sleeps.
pub const SLIDING: f32 = 0.1;

// `collide/ccd.rs`

/// Sinking in by this share of its thickness is more than a contact lets a body do.
pub const CCD_DEPTH: f32 = 0.5;

/// It is rewound to this share of the contact margin deep, where a contact is sure.
pub const REWOUND_DEPTH: f32 = 0.25;

/// A body that moves by this many thicknesses in a step may pass under a fold in the ground that is too
/// slight for a normal of its own.
pub const SKIMMING: f32 = 8.0;

/// A turn of more than this in a step, in rad, cannot be told from the two rotations.
pub const PLAIN_TURN: f32 = 2.5;

/// The most bodies that are rewound together. In a longer chain, the joints take up the rest.
pub const MOST_LINKED: usize = 64;

// `collide/containment.rs`

/// The radius of the ball that is kept out, as a share of its part's thickness. It is set back by as
/// much again, so that the next step finds it clear.
pub const CORE_SHARE: f64 = 0.1;

/// Walls that one correction may meet: three make a corner.
pub const MOST_WALLS: usize = 3;

// `collide/cast.rs`

/// No query reaches farther, in m.
pub const FARTHEST_QUERY: f32 = 1e7;

/// A cast moves along a surface, and not into it, within this cosine of its plane.
pub const GRAZING_COSINE: f64 = 1e-3;

/// A cast that is to ignore the surfaces that it rests on starts this far from them, in m, so that it
/// clears their seams. It is less for a solid whose thickness is under a hundred times that.
pub const CAST_LIFT: f64 = 1e-3;

/// A solid rests on what it is in by no more than this share of its thickness.
pub const RESTING_DEPTH_SHARE: f64 = 0.1;

// `state/sector.rs`

/// A sector's edge, in m, and a power of two. Within one, a box is exact to 0.06 mm.
pub const SECTOR_SIZE: f32 = 4096.0;

// `state/contact/datum.rs`

/// A contact is kept in `f32` from a static body's origin up to this far from it, in m. Farther out
/// it gets a datum of its own, and loses the wide kernels.
pub const ORIGIN_RANGE: f32 = 1024.0;

/// It is made anew this far from its datum, in m.
pub const DATUM_RANGE: f32 = 128.0;

// `graph/morton.rs`

/// Fewer pairs fit in a core's cache in any order.
pub const LEAST_PAIRS: usize = 1024;

/// Places are told apart to this many for each metre, and repeat after 2²¹ of them.
pub const CELLS_PER_METRE: f64 = 8.0;

// `graph/sleep.rs`

/// A large heap may creep this many times as fast as a lone body on the floor.
pub const MOST_CREEP_SHARE: f32 = 8.0;
