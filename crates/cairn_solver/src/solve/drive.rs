//! What moves a body besides its constraints, in scenes that have more than one gravity for all.

use cairn_math::{Lanes, Mask, Part, Quad, Real, Simd, Space, Symmetric, Vector, Wide};

use super::slots::Spatial;
use crate::state::body::constrain;

/// One substep's worth of a body's forces, in world axes.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Drive<T> {
    /// The change of velocity.
    pub kick: Vector<T>,
    /// The angular impulse.
    pub twist: Vector<T>,
    /// The shares of the velocity and of the spin that damping leaves.
    pub decay: [T; 2],
    /// The velocity of the air or water.
    pub flow: Vector<T>,
    /// The speed that drag takes, over the square of the speed through the flow, in s/m.
    pub drag: T,
    /// For moving and for turning, 1 on each free axis and 0 on each locked one.
    pub freedom: [Vector<T>; 2],
    /// The greatest speed and spin.
    pub caps: [T; 2],
}

/// A [`Drive`], packed.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct StoredDrive(pub [Quad; 5]);

impl StoredDrive {
    /// For a body that nothing moves.
    pub const NONE: Self = {
        let (whole, free) = (
            Quad([0.0, 0.0, 0.0, 1.0]),
            Quad([1.0, 1.0, 1.0, f32::INFINITY]),
        );
        Self([whole, whole, Quad([0.0; 4]), free, free])
    };

    pub fn new(drive: &Drive<f32>) -> Self {
        Self([
            drive.kick.quad(drive.decay[0]),
            drive.twist.quad(drive.decay[1]),
            drive.flow.quad(drive.drag),
            drive.freedom[0].quad(drive.caps[0]),
            drive.freedom[1].quad(drive.caps[1]),
        ])
    }
}

/// A [`Drive`] for each lane of a block.
#[derive(Clone, Debug, Default)]
pub(super) struct DriveLanes([[Lanes; 4]; 5]);

impl DriveLanes {
    #[inline(always)]
    pub fn gather<S: Simd>(&mut self, part: Part<S>, record: impl Fn(usize) -> StoredDrive) {
        let fields = part.gather_record(|lane| record(lane).0);
        for (lanes, &field) in self
            .0
            .as_flattened_mut()
            .iter_mut()
            .zip(fields.as_flattened())
        {
            lanes.store(part, field);
        }
    }

    /// Fields that the caller leaves unused are never loaded.
    #[inline(always)]
    pub fn load<S: Simd>(&self, part: Part<S>) -> Drive<Wide<S>> {
        let mut fields = [[part.splat(0.0); 4]; 5];
        for (field, lanes) in fields
            .as_flattened_mut()
            .iter_mut()
            .zip(self.0.as_flattened())
        {
            *field = lanes.load(part);
        }
        Drive::from_fields(fields)
    }

    pub fn lane(&self, lane: usize) -> Drive<f32> {
        Drive::from_fields(
            self.0
                .each_ref()
                .map(|quad| quad.each_ref().map(|lanes| lanes.0[lane])),
        )
    }
}

impl<T: Real> Drive<T> {
    #[inline(always)]
    fn from_fields([kick, twist, flow, moving, turning]: [[T; 4]; 5]) -> Self {
        Self {
            kick: Vector::truncate(kick),
            twist: Vector::truncate(twist),
            decay: [kick[3], twist[3]],
            flow: Vector::truncate(flow),
            drag: flow[3],
            freedom: [Vector::truncate(moving), Vector::truncate(turning)],
            caps: [moving[3], turning[3]],
        }
    }

    /// The velocity one substep later.
    #[inline(always)]
    pub fn apply(&self, velocity: Spatial<T>, inverse_inertia: Symmetric<T>) -> Spatial<T> {
        // Backward Euler, u·(1 + drag·|u|) = u₀: stable however light the body, and exact at its
        // terminal speed.
        let through = velocity.linear * self.decay[0] + self.kick - self.flow;
        let slowing = ((self.drag * through.length() * 4.0 + 1.0).sqrt() + 1.0) * 0.5;
        let Spatial { linear, angular } = self.unlocked(Spatial {
            linear: through * (slowing.constant(1.0) / slowing) + self.flow,
            angular: (velocity.angular + inverse_inertia * self.twist) * self.decay[1],
        });
        Spatial {
            linear: capped(linear, self.caps[0]),
            angular: capped(angular, self.caps[1]),
        }
    }

    /// The part of `velocity` that the locks allow.
    #[inline(always)]
    pub fn unlocked(&self, velocity: Spatial<T>) -> Spatial<T> {
        Spatial {
            linear: velocity.linear.times(self.freedom[0]),
            angular: velocity.angular.times(self.freedom[1]),
        }
    }

    #[inline(always)]
    pub fn turns_freely(&self) -> T::Mask {
        let free = self.freedom[1];
        (free.x * free.y * free.z).above(0.0)
    }

    #[inline(always)]
    pub fn constrain(&self, space: Space, inverse: Symmetric<T>) -> Symmetric<T> {
        match space {
            Space::Plane => inverse * self.freedom[1].z,
            Space::Volume => constrain(inverse, self.freedom[1]),
        }
    }
}

/// The vector, shortened to `cap` if it is longer.
#[inline(always)]
pub(crate) fn capped<T: Real>(vector: Vector<T>, cap: T) -> Vector<T> {
    let is_over = (cap * cap).less(vector.length_squared());
    match is_over.any() {
        true => Vector::select(is_over, vector * (cap / vector.length()), vector),
        false => vector,
    }
}
