//! Characters, vehicles, kinematic movers, explosions and pulls.

// `features/character/`

/// A standing character that is given this much upward speed, in m/s, leaves the ground.
pub const LIFT_OFF: f32 = 0.3;

/// What forces must add to its upward speed in a step, beyond its weight, to tell from rounding, in m/s.
pub const LEAST_RISE: f32 = 1e-3;

/// Two characters are deep in each other when they are nearer than these shares of their width and height.
pub const MINGLED: [f32; 2] = [0.99, 0.75];

/// They are pushed apart as if they were this many times as wide, or the last centimetres would take long.
pub const ELBOW_ROOM: f32 = 1.25;

// `features/slide.rs`

/// The usual steepest ground, in rad, and tallest step, in m: a little over a building's stairs.
pub const MAX_SLOPE: f32 = 50_f32.to_radians();
pub const STEP_HEIGHT: f32 = 0.35;

/// Within this share of a skin it rests where it is, so that rounding does not keep it awake.
pub const SETTLED: f64 = 0.02;

/// The skin, as a share of the character's thickness.
pub const CHARACTER_SKIN: f64 = 0.02;

/// The most surfaces that one move slides along.
pub const MOST_SLIDES: usize = 5;

/// The most overlaps that it leaves.
pub const MOST_ESCAPES: usize = 8;

/// Rounds over the planes of those overlaps. A wedge of 10° takes hundreds, and so a few steps.
pub const ESCAPE_ITERATIONS: usize = 32;

/// A normal that is less up than this cosine is a wall's, whatever lies on top of it.
pub const LEAST_EDGE: f64 = 0.05;

/// A move that closes on a surface by less than this sine runs along it.
pub const GLANCING: f64 = 1e-4;

// `features/vehicle/car.rs`

/// A vehicle may sleep while its wheels turn slower, in rad/s.
pub const STILL_SPIN: f32 = 0.1;

// `features/vehicle/ground.rs`

/// In m/s². A prop is light to a wheel by the wheel's share of such a weight.
pub const USUAL_GRAVITY: f32 = 10.0;

/// A surface whose normal is less along the suspension than this cosine is a wall, for the body's
/// own collider to meet.
pub const LEAST_SQUARENESS: f64 = 0.3;

/// A wheel that goes less than this share of its radius in a step follows the ground's tangent.
pub const LEAST_CHORD: f64 = 0.1;

/// A loose prop that moves faster than this under a wheel, in m/s, has nothing to hold it up.
pub const YIELDING: f32 = 0.5;

// `features/vehicle/litter.rs`

/// A wheel rolls over litter that it meets within this cosine of its lowest point: that is up to 0.3
/// of its radius tall.
pub const LOW_LITTER: f64 = 0.7;

/// The restitution of a tyre's blow.
pub const TYRE_BOUNCE: f32 = 0.25;

// `features/vehicle/drivetrain.rs`

/// The torque fades over this share of the rpm at the limit.
pub const LIMITER_BAND: f32 = 0.02;

/// The share of the limit that a lower gear must stay under, and that at which the next is taken.
pub const SHIFT_REVS: [f32; 2] = [0.8, 0.95];

/// A lower gear must pull this many times as hard, so that the gearbox does not hunt.
pub const DOWNSHIFT_GAIN: f32 = 1.15;

/// A limited slip of 1 halves the torque of a tyre that is this much faster than the slowest, in m/s.
/// In a tight turn they differ by about as much.
pub const SLIP_SPEED: f32 = 3.0;

// `features/vehicle/tyres.rs`

/// A tyre's grip has fallen to its sliding grip at this many times its peak slip.
pub const FULL_SLIDE: f32 = 4.0;

/// A wheel that steers slips aside this many times as far, as its linkage gives. That understeer keeps a
/// vehicle straight at speed.
pub const STEERING_GIVE: f32 = 1.5;

/// A tread that is slower over the ground, in m/s, is never past its peak.
pub const CREEP_SPEED: f32 = 0.1;

/// Iterations end when the impulses change by less than this share of the load, and of the
/// momentum. The next step goes on from there.
pub const TYRE_PRECISION: f32 = 2e-3;

/// The most iterations over the wheels. They start from the last step's forces.
pub const TYRE_ITERATIONS: usize = 16;

/// A wheel's inertia, as a mass at its rim, over its share of the body's mass.
pub const WHEEL_SHARE: f32 = 0.04;

/// The torque against rolling, over the load times the radius: a car's tyre on asphalt.
pub const ROLLING_RESISTANCE: f32 = 0.012;

/// The share of a wheel's rise past its travel that is undone in a step, and the most, in m/s.
pub const STOP_RATE: [f32; 2] = [0.2, 1.0];

// `features/footing.rs`

/// A contact whose normal is less up than this cosine lifts nothing.
pub const LEAST_LIFT: f32 = 0.01;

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
