//! Characters, vehicles, kinematic movers, explosions and pulls.

// `features/character.rs`

/// A standing character that is given this much upward speed, in m/s, leaves the ground.
pub const LIFT_OFF: f32 = 0.3;

// `features/character/walk.rs`

/// The skin, as a share of the character's thickness.
pub const CHARACTER_SKIN: f64 = 0.02;

/// The most surfaces that one move slides along.
pub const MOST_SLIDES: usize = 5;

/// The most overlaps that it leaves.
pub const MOST_ESCAPES: usize = 8;

/// A normal that is less up than this cosine is a wall's, whatever lies on top of it.
pub const LEAST_EDGE: f64 = 0.05;

/// A move that closes on a surface by less than this sine runs along it.
pub const GLANCING: f64 = 1e-4;

// `features/vehicle.rs`

/// In m/s². A wheel in the air is about to bear its share of such a weight, so a light prop that
/// flies into it gives way, and does not throw the vehicle.
pub const USUAL_GRAVITY: f32 = 10.0;

// `features/vehicle/ground.rs`

/// A surface whose normal is less along the suspension than this cosine is a wall, for the body's
/// own collider to meet.
pub const LEAST_SQUARENESS: f64 = 0.3;

// `features/vehicle/tyres.rs`

/// Iterations over the wheels. They start from the last step's forces.
pub const TYRE_ITERATIONS: usize = 16;

/// A wheel's inertia, as a mass at its rim, over its share of the body's mass.
pub const WHEEL_SHARE: f32 = 0.04;

/// The torque against rolling, over the load times the radius: a car's tyre on asphalt.
pub const ROLLING_RESISTANCE: f32 = 0.012;

/// The share of a wheel's rise past its travel that is undone in a step, and the most, in m/s.
pub const STOP_RATE: [f32; 2] = [0.2, 1.0];

// `state/pushes.rs`

/// A prop takes no more from a wheel or a foot than would speed it by this, in m/s². Under the whole
/// weight a light one would shoot out.
pub const MOST_LEANING: f32 = 100.0;

// `features/kinematic.rs`

/// The most that a gliding body may trail its goal by, in s.
pub const LONGEST_GLIDE: f32 = 0.25;

// `features/fields/explosion.rs`

/// Places on a body that the blast is measured at, each for an equal share of its area.
pub const BLAST_SAMPLES: usize = 8;

/// They lie this far from its centre to its rim: half of a disc is nearer, and half farther.
pub const BLAST_SAMPLE_RING: f32 = core::f32::consts::FRAC_1_SQRT_2;

// `features/forces/forcing.rs`

/// Forces that leave less than this share of their sizes are in balance.
pub const BALANCE: f32 = 1e-3;

// `features/gravitation.rs`

/// A sleeper wakes when the pull of other bodies changes by this share of itself, plus this share
/// of gravity.
pub const PULL_CHANGE: [f32; 2] = [0.1, 1e-3];

// `features/gravitation/barnes_hut.rs`

/// A cell is one mass to what is farther than its radius over this.
pub const OPENING_ANGLE: f32 = 0.5;

/// Up to this many bodies, every pair is summed.
pub const FEW_MASSES: usize = 256;
