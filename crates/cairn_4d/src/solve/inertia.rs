//! How a body answers an impulse, and how it turns when left alone.

use cairn_math::four::{Bivector, Rotor};
use cairn_math::{LANES, Lanes, Part, Quad, Quaternion, Real, Simd, Vector, Wide};

use super::Twist;
use crate::shape::{Moments, PLANE_AXES};

/// A [`Mobility`] as it is stored and gathered.
pub(crate) type MobilityRecord = [Quad; 6];

/// The inverse mass comes first, and then the inverse inertia's 21 distinct numbers.
const INVERSE_MASS: usize = 0;

/// Where an element of the symmetric 6×6 matrix is kept.
const fn element(row: usize, column: usize) -> usize {
    if row >= column {
        1 + row * (row + 1) / 2 + column
    } else {
        1 + column * (column + 1) / 2 + row
    }
}

/// A body's inverse inertia and inverse mass, in world planes.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Mobility<T = f32>([T; 22]);

/// The change of velocity for an `impulse`, with a mobility's numbers read by `get`.
#[inline(always)]
fn respond<T: Real>(get: impl Fn(usize) -> T, impulse: Twist<T>) -> Twist<T> {
    let [a, b, c, d, e, f] = impulse.angular.to_array();
    macro_rules! rows {
        ($($row:literal)*) => {[$(
            (get(element($row, 0)) * a + get(element($row, 1)) * b + get(element($row, 2)) * c)
                + (get(element($row, 3)) * d + get(element($row, 4)) * e + get(element($row, 5)) * f)
        ),*]};
    }
    Twist {
        linear: impulse.linear * get(INVERSE_MASS),
        angular: Bivector::from_array(rows!(0 1 2 3 4 5)),
    }
}

impl Mobility {
    pub fn from_record(record: MobilityRecord) -> Self {
        Self(core::array::from_fn(|index| record[index / 4].0[index % 4]))
    }

    pub fn response(&self, impulse: Twist) -> Twist {
        respond(|index| self.0[index], impulse)
    }
}

/// The mobilities of one side of a block.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(super) struct Mobilities {
    /// Each of the bodies has one moment for all planes, as tesseracts and hyperspheres do. Only
    /// the first two numbers are then used, and most of the block is never read.
    pub are_uniform: bool,
    numbers: Mobility<Lanes>,
}

impl Mobilities {
    #[inline(always)]
    pub fn gather<S: Simd>(
        &mut self,
        part: Part<S>,
        records: &[MobilityRecord],
        bodies: &[u32; LANES],
    ) {
        if self.are_uniform {
            let [mass, moment, ..] = part.gather(
                #[inline(always)]
                |lane| records[bodies[lane] as usize][0],
            );
            self.numbers.0[INVERSE_MASS].store(part, mass);
            return self.numbers.0[element(0, 0)].store(part, moment);
        }
        let fields = part.gather_record(
            #[inline(always)]
            |lane| records[bodies[lane] as usize],
        );
        for (lanes, &field) in self.numbers.0.iter_mut().zip(fields.as_flattened()) {
            lanes.store(part, field);
        }
    }

    #[inline(always)]
    pub fn response<S: Simd>(&self, part: Part<S>, impulse: Twist<Wide<S>>) -> Twist<Wide<S>> {
        if self.are_uniform {
            return Twist {
                linear: impulse.linear * self.numbers.0[INVERSE_MASS].load(part),
                angular: impulse.angular * self.numbers.0[element(0, 0)].load(part),
            };
        }
        respond(
            #[inline(always)]
            |index| self.numbers.0[index].load(part),
            impulse,
        )
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Inertia {
    pub inverse_mass: f32,
    /// Of each principal plane.
    inverse_moments: [f32; 6],
    /// The principal axes in the body's, unless all moments are equal.
    principal: Option<Rotor>,
    /// √(greatest moment / least) − 1: about the share by which each radian of turn changes its
    /// answer to an impulse.
    pub lopsidedness: f32,
}

impl Inertia {
    /// With this inverse for its mass and for every moment.
    pub fn uniform(inverse: f32) -> Self {
        Self {
            inverse_mass: inverse,
            inverse_moments: [inverse; 6],
            principal: None,
            lopsidedness: 0.0,
        }
    }

    pub fn new(mass: f64, moments: &Moments) -> Self {
        let (axes, spreads) = moments.principal();
        let is_lopsided = spreads
            .iter()
            .any(|spread| (spread / spreads[0] - 1.0).abs() > 1e-6);
        let ratio =
            spreads.into_iter().fold(0.0, f64::max) / spreads.into_iter().fold(f64::MAX, f64::min);
        Self {
            lopsidedness: ratio.sqrt() as f32 - 1.0,
            inverse_mass: (1.0 / mass) as f32,
            inverse_moments: spreads.map(|spread| (1.0 / (mass * spread)) as f32),
            principal: is_lopsided.then_some(axes),
        }
    }

    /// Whether its spin stays the same when it is left alone.
    pub fn is_uniform(&self) -> bool {
        self.principal.is_none()
    }

    pub fn mobility(&self, rotation: Rotor) -> MobilityRecord {
        let mut record = MobilityRecord::default();
        let mut add = |index: usize, value: f32| record[index / 4].0[index % 4] += value;
        add(INVERSE_MASS, self.inverse_mass);
        let Some(principal) = self.principal else {
            (0..6).for_each(|row| add(element(row, row), self.inverse_moments[0]));
            return record;
        };
        let axes = (rotation * principal).axes();
        for ((i, j), inverse) in PLANE_AXES.into_iter().zip(self.inverse_moments) {
            let plane = Bivector::wedge(axes[i], axes[j]).to_array();
            for row in 0..6 {
                (0..=row).for_each(|column| {
                    add(element(row, column), inverse * plane[row] * plane[column])
                });
            }
        }
        record
    }

    /// A free body's rotation and spin after `seconds`. Its angular momentum is kept.
    ///
    /// The energy is a sum over three pairs of planes that share no axis, and a part that is the
    /// same in all. Each alone makes a steady turn, so they are taken one after another, exactly.
    /// That needs no iteration which a fast spin could upset, and keeps the energy within a band.
    pub fn tumble(&self, rotation: Rotor, spin: Bivector, seconds: f32) -> (Rotor, Bivector) {
        let principal = self.principal.unwrap_or_default();
        let axes = rotation * principal;
        // Over the common part, the momentum is in rad/s and stays in range for any mass.
        let mut sorted = self.inverse_moments;
        sorted.sort_unstable_by(f32::total_cmp);
        let ratios = self.inverse_moments.map(|inverse| inverse / sorted[2]);
        let excess = |momentum: Bivector| {
            let momentum = momentum.to_array();
            Bivector::from_array(core::array::from_fn(|plane| {
                momentum[plane] * (ratios[plane] - 1.0)
            }))
        };
        let local = axes.inverse() * spin;
        let start = Bivector::from_array(core::array::from_fn(|plane| {
            local.to_array()[plane] / ratios[plane]
        }));

        let (mut momentum, mut wobble) = (start, Rotor::IDENTITY);
        let (x, y, z) = (Vector::X, Vector::Y, Vector::Z);
        for (axis, share) in [(x, 0.5), (z, 0.5), (y, 1.0), (z, 0.5), (x, 0.5)] {
            let turn = |half: Vector| {
                Quaternion::from_rotation_vector(half.times(axis) * (share * seconds))
            };
            let [left, right] = excess(momentum).halves().map(turn);
            momentum = Rotor::new(left, right).inverse() * momentum;
            wobble = wobble * Rotor::new(left, right);
        }
        // Only the small changes go through the principal axes, so that rounding does not build up.
        let wobble = [(axes.left, wobble.left), (axes.right, wobble.right)]
            .map(|(axes, turn)| Quaternion::new(axes.rotate(turn.vector()), turn.w));
        let step =
            Rotor::from_plane_angles(axes * start * seconds) * Rotor::new(wobble[0], wobble[1]);
        let change = momentum - start;
        (
            (step * rotation).normalize(),
            step * (spin + axes * (change + excess(change))),
        )
    }
}
