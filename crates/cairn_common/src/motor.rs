//! Motors and springs on one axis.

use cairn_math::{Quad, Real};
use serde::{Deserialize, Serialize};

use crate::check::{BadValue, LARGEST, require, require_amount};
use crate::tuning::{SERVO_RATE, STIFF_SPRING_LAG};

/// Drives one axis of a joint. On a turning axis read rad for m, and N·m for N.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Motor {
    drive: Drive,
}

impl Motor {
    /// Holds `speed` m/s with up to `max_force` N, which may be infinite. At speed 0 it is friction.
    pub const fn velocity(speed: f32, max_force: f32) -> Self {
        let drive = Drive {
            speed,
            max_force,
            ..Drive::RIGID
        };
        Self { drive }
    }

    /// Goes to `target` m at up to `max_speed` m/s, and holds it, with up to `max_force` N.
    /// Either bound may be infinite.
    pub const fn position(target: f32, max_speed: f32, max_force: f32) -> Self {
        let drive = Drive {
            target,
            seek_speed: max_speed,
            max_force,
            ..Drive::RIGID
        };
        Self { drive }
    }

    /// Pulls toward `target` m with a stiffness in N/m and a damping in N·s/m.
    pub const fn spring(target: f32, stiffness: f32, damping: f32) -> Self {
        let drive = Drive {
            target,
            stiffness,
            damping,
            ..Drive::RIGID
        };
        Self { drive }
    }

    /// The same motor with no more than `max_force` N.
    pub const fn with_max_force(mut self, max_force: f32) -> Self {
        self.drive.max_force = max_force;
        self
    }

    /// The same motor, aiming for `speed` m/s. A spring's damping then pulls toward that speed.
    pub const fn with_target_speed(mut self, speed: f32) -> Self {
        self.drive.speed = speed;
        self
    }

    #[doc(hidden)]
    #[inline]
    pub fn drive(self) -> Drive {
        self.drive
    }

    #[doc(hidden)]
    pub fn validate(&self) -> Result<(), BadValue> {
        let drive = self.drive;
        for (name, value) in [
            ("a motor's target", drive.target),
            ("a motor's speed", drive.speed),
        ] {
            require(
                value.abs() <= LARGEST,
                name,
                "finite and within ±1e12",
                value,
            )?;
        }
        require_amount("a spring's stiffness", drive.stiffness)?;
        [
            ("a spring's damping", drive.damping),
            ("a motor's greatest speed", drive.seek_speed),
            ("a motor's greatest force", drive.max_force),
        ]
        .into_iter()
        .try_for_each(|(name, value)| require(value >= 0.0, name, "zero or more", value))
    }
}

/// Every motor as one law: force = stiffness·(target − value) + damping·(wanted speed − rate).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Drive<T = f32> {
    target: T,
    speed: T,
    stiffness: T,
    /// Infinite to hold the wanted speed exactly.
    damping: T,
    /// The most that is added to `speed` to reach the target.
    seek_speed: T,
    max_force: T,
    /// The axis's limits. Driving past them would only fight their row.
    range: [T; 2],
}

/// A drive over one substep: impulse = push + weight·(speed − rate), within ±limit.
pub struct DriveLaw<T> {
    /// In N·s.
    pub push: T,
    /// In kg. Infinite to hold the speed exactly.
    pub weight: T,
    /// In m/s.
    pub speed: T,
    /// In N·s.
    pub limit: T,
    /// From 0 for a spring that swings slowly to 1 for one that is too stiff for the substep to follow.
    pub rigidity: T,
}

impl<T: Real> DriveLaw<T> {
    /// The push once the bodies have moved, for a row that has this `impulse` so far. A rigid spring is
    /// treated as a lock is: relaxing takes out the speed with which it closed its error.
    #[inline(always)]
    pub fn relaxed_push(&self, impulse: T) -> T {
        self.push + (impulse - self.push) * self.rigidity
    }
}

/// A motor is at its goal within this, in m or rad.
const ARRIVED: f32 = 1e-3;

/// It has stalled at this share of its greatest force.
const STALLED: f32 = 0.99;

/// The range of an axis with no limits.
pub const UNLIMITED: [f32; 2] = [-LARGEST, LARGEST];

impl Drive {
    const RIGID: Self = Self {
        target: 0.0,
        speed: 0.0,
        stiffness: 0.0,
        damping: f32::INFINITY,
        seek_speed: 0.0,
        max_force: f32::INFINITY,
        range: UNLIMITED,
    };

    /// Whether it keeps its axis moving, now that this is at `value` and it exerts `force`. One that
    /// has stalled, or has reached its target or a limit, does not.
    pub fn is_running(self, value: f32, force: f32) -> bool {
        let [low, high] = self.range;
        let ahead = match (self.speed, self.seek_speed) {
            (0.0, 0.0) => 0.0,
            (0.0, _) => (self.target.clamp(low, high) - value).abs(),
            (0.0.., _) => high - value,
            _ => value - low,
        };
        ahead > ARRIVED && force.abs() < STALLED * self.max_force
    }

    /// Whether it pulls with any force that its stiffness and damping ask for, and so is linear.
    pub fn is_spring(self) -> bool {
        self.max_force == f32::INFINITY && self.damping.is_finite()
    }

    /// Whether it is a spring that pulls to rest at zero.
    pub fn is_centered_spring(self) -> bool {
        self.is_spring() && self.target == 0.0 && self.speed == 0.0
    }

    /// From a record of [`quads`](Self::quads).
    pub fn from_quads([first, second]: [Quad; 2]) -> Self {
        Self::from_fields(core::array::from_fn(|k| [first, second][k / 4].0[k % 4]))
    }

    /// As a record, for an axis with this range.
    pub fn quads(self, [low, high]: [f32; 2]) -> [Quad; 2] {
        [
            Quad([self.target, self.speed, self.stiffness, self.damping]),
            Quad([self.seek_speed, self.max_force, low, high]),
        ]
    }
}

impl<T: Real> Drive<T> {
    /// From the floats of [`quads`](Drive::quads).
    #[inline(always)]
    pub fn from_fields(fields: [T; 8]) -> Self {
        let [
            target,
            speed,
            stiffness,
            damping,
            seek_speed,
            max_force,
            low,
            high,
        ] = fields;
        Self {
            target,
            speed,
            stiffness,
            damping,
            seek_speed,
            max_force,
            range: [low, high],
        }
    }

    /// The same drive, with no more than this stiffness.
    #[inline(always)]
    pub fn no_stiffer_than(mut self, stiffness: T) -> Self {
        self.stiffness = self.stiffness.lesser(stiffness);
        self
    }

    /// The law for a substep that starts at `value`, on a row of this effective `mass`.
    #[inline(always)]
    pub fn law(self, value: T, mass: T, substep: f32) -> DriveLaw<T> {
        let error = self.target - value;
        // No faster than half its force could stop it at the target.
        let braking = (self.max_force * error.abs() / mass).sqrt();
        let rate = SERVO_RATE.min(0.5 / substep);
        let seek = braking.lesser(error.abs() * rate).lesser(self.seek_speed);
        let (least, most) = (
            (self.range[0] - value) * (0.5 / substep),
            (self.range[1] - value) * (0.5 / substep),
        );
        // A soft spring is explicit, which keeps its energy. A stiff one is implicit, to be stable.
        let swing_squared = (self.stiffness * (substep * substep) * mass.inverse_or_zero())
            .lesser(mass.constant(LARGEST));
        let rigidity = swing_squared * swing_squared / (swing_squared * swing_squared + 1.0);
        let lag =
            (swing_squared.lesser(mass.constant(1.0)) + rigidity * STIFF_SPRING_LAG) * substep;
        DriveLaw {
            push: self.stiffness * error * substep,
            weight: (self.damping + self.stiffness * lag) * substep,
            rigidity,
            speed: (self.speed + seek.copysign(error)).clamped(least, most),
            limit: self.max_force * substep,
        }
    }
}
