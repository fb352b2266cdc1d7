//! A ball that holds a body all along its path in this step: a quick test of whether two may meet.

use cairn_math::{LANES, Part, Quad, Real, Simd, Vector, Wide};

use crate::picks::pick;
use crate::state::body::{Kinematics, Properties};
use crate::state::sector_of;
use crate::tuning::collision::{SECTOR_SIZE, SWING_ROOM};
use crate::tuning::contact_margin;

/// What rounding may do to a place in a sector, in m.
const ROUNDING: f32 = SECTOR_SIZE * f32::EPSILON;

#[derive(Clone, Copy, Debug)]
pub(super) struct SweepBall<T> {
    /// From the middle of its sector.
    center: Vector<T>,
    pub radius: T,
}

impl<T: Real> SweepBall<T> {
    #[inline(always)]
    pub fn new(motion: &Kinematics<T>, properties: &Properties<T>, dt: f32) -> Self {
        let (half_way, shape) = (motion.linear.scaled(0.5 * dt), properties.shape);
        let margin = contact_margin(properties.thickness) + ROUNDING;
        // The narrow phase makes points as far out as turning could close, so their pairs must exist too.
        let turn = (motion.angular.length() * dt).lesser(margin.constant(1.0));
        let core = shape.half_size.length() * (turn * SWING_ROOM + 1.0);
        Self {
            center: motion.position.seen_from(sector_of(motion.position.high)) + half_way,
            radius: core + shape.radius + half_way.length() + margin,
        }
    }

    /// Whether they are apart even at `scale` times their radii. Taken as if all sectors were one, they
    /// can only seem nearer than they are.
    #[inline(always)]
    pub fn is_clear_of(self, other: Self, scale: f32) -> T::Mask {
        let (offset, reach) = (
            other.center - self.center,
            (self.radius.abs() + other.radius.abs()) * scale,
        );
        (reach * reach).less((offset - sector_of(offset)).length_squared())
    }

    #[inline(always)]
    pub fn fields(self) -> [T; 4] {
        self.center.extend(self.radius)
    }
}

impl<S: Simd> SweepBall<Wide<S>> {
    #[inline(always)]
    pub fn gather(part: Part<S>, balls: &[Quad], bodies: &[u32; LANES]) -> Self {
        let balls = pick(part, balls, bodies);
        let fields = part.gather(|lane| balls[lane]);
        Self {
            center: Vector::truncate(fields),
            radius: fields[3],
        }
    }
}
