//! Lets a step's contacts keep one inertia, however far a body turns.
//!
//! Contact rows are made once a step. An impulse that suits a stick's inertia then would, once the
//! stick has turned, throw its fast spin about the long axis into a cartwheel, with thousands of
//! times the energy. So within a step the solver holds not the angular velocity ω, but
//!
//! ```text
//! ω̃ = P₀ P⁻¹ ω
//! ```
//!
//! where P is the square root of the inverse inertia, and P₀ is P when the step began. The energy is
//! then ½ ω̃ᵀ I₀ ω̃ at every pose, so an impulse does just the work that it was solved for. ω̃ is ω
//! when a step begins, and stays so for a ball, a cube, or a wheel that turns on its axle.

use cairn_math::{Lanes, Matrix, Part, Quaternion, Real, Simd, Space, Symmetric, Vector, Wide};

use super::drive::Drive;
use super::spin::tumble;

/// P and its inverse, both scaled so that the middle moment is 1.
#[derive(Clone, Copy, Debug, Default)]
struct Root<T> {
    forward: Symmetric<T>,
    inverse: Symmetric<T>,
}

impl<T: Real> Root<T> {
    #[inline(always)]
    fn new(axes: Quaternion<T>, roots: Vector<T>, locks: Option<&Drive<T>>) -> Self {
        let axes = axes.to_matrix();
        let inverses = Vector::new(
            roots.x.inverse_or_zero(),
            roots.y,
            roots.z.inverse_or_zero(),
        );
        let free = Self {
            forward: Symmetric::from_principal(axes, roots),
            inverse: Symmetric::from_principal(axes, inverses),
        };
        let Some(locks) = locks else {
            return free;
        };
        let left = locks.constrain(
            Space::Volume,
            Symmetric::from_principal(axes, roots.times(roots)),
        );
        let (planar, is_free) = (Self::planar(left, locks.freedom[1]), locks.turns_freely());
        Self {
            forward: Symmetric::select(is_free, free.forward, planar.forward),
            inverse: Symmetric::select(is_free, free.inverse, planar.inverse),
        }
    }

    /// Of a matrix W that has only two `free` axes: √W = (W + √det)/√(trace + 2√det).
    #[inline(always)]
    fn planar(inverse_inertia: Symmetric<T>, free: Vector<T>) -> Self {
        let Symmetric { xx, yy, zz, .. } = inverse_inertia;
        let coupling = inverse_inertia.off_diagonal().length_squared();
        let determinant = (xx * yy + xx * zz + yy * zz - coupling)
            .positive_part()
            .sqrt();
        let trace = (xx + yy + zz + determinant * 2.0).sqrt();
        let unit = Symmetric::new(free, Vector::ZERO.broadcast(xx));
        let forward = (inverse_inertia + unit * determinant) * trace.inverse_or_zero();
        Self {
            forward,
            inverse: (unit * trace - forward) * determinant.inverse_or_zero(),
        }
    }
}

/// The frozen inertia of sixteen bodies.
#[derive(Clone, Debug, Default)]
pub(super) struct FrozenInertia {
    /// The principal values of P.
    roots: Vector<Lanes>,
    start: Root<Lanes>,
}

impl FrozenInertia {
    #[inline(always)]
    pub fn freeze<S: Simd>(
        &mut self,
        part: Part<S>,
        axes: Quaternion<Wide<S>>,
        inverse_moments: Vector<Wide<S>>,
        locks: Option<&Drive<Wide<S>>>,
    ) {
        let ratios = inverse_moments * inverse_moments.y.inverse_or_zero();
        let roots = Vector::new(ratios.x.sqrt(), part.splat(1.0), ratios.z.sqrt());
        let start = Root::new(axes, roots, locks);
        self.roots.store(part, roots);
        self.start.forward.store(part, start.forward);
        self.start.inverse.store(part, start.inverse);
    }

    /// P P₀⁻¹, which turns ω̃ into ω, for a body whose principal `axes` are these now.
    #[inline(always)]
    pub fn spin_map<S: Simd>(
        &self,
        part: Part<S>,
        axes: Quaternion<Wide<S>>,
        locks: Option<&Drive<Wide<S>>>,
    ) -> Matrix<Wide<S>> {
        // As a change from the identity, it adds no rounding to a body that hardly turns.
        let now = Root::new(axes, self.roots.load(part), locks).forward;
        let change = now - self.start.forward.load(part);
        let (unit, inverse) = (
            Matrix::IDENTITY.broadcast(now.xx),
            self.start.inverse.load(part).to_matrix(),
        );
        Matrix::new(
            unit.x + change * inverse.x,
            unit.y + change * inverse.y,
            unit.z + change * inverse.z,
        )
    }

    /// The turn that a free body makes in `seconds`, and the change of its ω̃.
    #[inline(always)]
    pub fn tumble<S: Simd>(
        &self,
        part: Part<S>,
        axes: Quaternion<Wide<S>>,
        frozen_spin: Vector<Wide<S>>,
        seconds: f32,
    ) -> (Quaternion<Wide<S>>, Vector<Wide<S>>) {
        let before = self.start.inverse.load(part) * frozen_spin;
        let (turn, after) = tumble(axes, self.roots.load(part), before, seconds);
        (turn, self.start.forward.load(part) * (after - before))
    }
}
