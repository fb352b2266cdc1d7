//! The constants that shape the simulation, each with its unit and reason.
//!
//! A length is capped in metres and shrinks with a shape's thickness, half its least width, so
//! that dice behave like crates.

use cairn_math::Real;

/// Stiffness of a contact between dynamic bodies, in Hz. Stiffer stacks sag less, and ring more.
pub const CONTACT_HERTZ: f32 = 40.0;

/// Contacts are overdamped, so that an overlap closes with no bounce.
pub const CONTACT_DAMPING_RATIO: f32 = 10.0;

/// Stiffness of a joint, in Hz.
pub const JOINT_HERTZ: f32 = 60.0;

/// Joints are overdamped too, so that they do not ring.
pub const JOINT_DAMPING_RATIO: f32 = 2.0;

/// A joint that is open wider than this is torn, in m. On the iterative solver that takes a load of 1,400 g.
pub const TORN_GAP: f32 = 0.1;

/// Near its target, a position motor closes its error at this rate, in 1/s.
pub const SERVO_RATE: f32 = 30.0;

/// A spring that is too stiff for the substep takes this many more to close its error, as a lock does.
pub const STIFF_SPRING_LAG: f32 = 4.0;

/// The substeps at which springs have the frequencies above. More raise them in proportion.
pub const NOMINAL_SUBSTEPS: f32 = 4.0;

/// In a step longer than this, in s, springs soften in proportion, to stay stable.
pub const FULL_STIFFNESS_STEP: f32 = 1.0 / 60.0;

/// After a long step, springs stiffen again with this time constant, in s.
pub const STEP_MEMORY: f32 = 1.0;

/// They stay at most this many times too soft, so that one hitch does not let a stack slump.
pub const MOST_SOFTENING: f32 = 1.5;

/// A substep is at most this many times as long as the last. A longer step takes more of them.
pub const SUBSTEP_GROWTH: f32 = 1.1;

/// But no more than this many times as many as usual, so that a hitch does not feed itself.
pub const MOST_SUBSTEP_FACTOR: u32 = 4;

/// Fastest that overlapping bodies are pushed apart, in m/s. Uncapped, bodies spawned inside each
/// other shoot away.
pub const MAX_PUSH_OUT_SPEED: f32 = 2.0;

/// Slower impacts do not bounce, in m/s, so that bouncing ends.
pub const LEAST_BOUNCE_SPEED: f32 = 1.0;

/// An island sleeps when all its bodies have been slow for this long, in s.
pub const TIME_TO_SLEEP: f32 = 0.5;

/// Points this far apart, in m, are in contact already: a push may close the gap within the step.
#[inline(always)]
pub fn contact_margin<T: Real>(thickness: T) -> T {
    (thickness * 0.25).lesser(thickness.constant(MOST_CONTACT_MARGIN))
}

/// The cap on [`contact_margin`], in m.
pub const MOST_CONTACT_MARGIN: f32 = 0.02;

/// A manifold is reused until its shapes have moved this far on each other, in m.
#[inline(always)]
pub fn recycle_distance<T: Real>(thickness: T) -> T {
    (thickness * 0.1).lesser(thickness.constant(0.05))
}

/// A manifold's lever arms are reused until its first body has turned this far, in rad.
///
/// Soft contacts let a tall structure sway, and if its weight followed the sway it would buckle
/// where a rigid one stands. Whether it is within its balance still follows from the arms.
pub const RECYCLE_ANGLE: f32 = 0.02;

/// A body that turns faster may reuse them for this long, in s, up to [`MAX_RECYCLE_ANGLE`].
pub const RECYCLE_TIME: f32 = 0.25;

/// In rad.
pub const MAX_RECYCLE_ANGLE: f32 = 0.17;

/// Room to move in before the broad phase looks at a body again, in m. More room makes more pairs.
#[inline(always)]
pub fn bounds_margin<T: Real>(thickness: T) -> T {
    (thickness * 0.25).lesser(thickness.constant(0.05))
}

/// A body's bounds also cover this many further steps at its present velocity.
pub const BOUNDS_LOOK_AHEAD: f32 = 2.0;

/// A slow body has stopped when no point of it drifts faster than this, in m/s. What is left is the
/// solver's own noise and creep.
pub fn rest_drift(radius: f32) -> f32 {
    0.02 * sleep_speed(radius)
}

/// A body is slow when no point of it is faster than this, in m/s.
#[inline(always)]
pub fn sleep_speed<T: Real>(radius: T) -> T {
    (radius * 0.5).lesser(radius.constant(0.05))
}

/// How long slow bodies must stay in place to sleep, in s. Either will do: the longer allows more play,
/// for a body that rocks in place by a hair.
pub const REST_WINDOWS: [f32; 2] = [0.5 * TIME_TO_SLEEP, 4.0 * TIME_TO_SLEEP];

/// A body that nothing touches has no noise, so it may drift only this share as fast.
pub const COASTING_SHARE: f32 = 0.01;
