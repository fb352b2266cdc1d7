//! A body in a directly solved system.

use cairn_math::{LANES, Matrix, Vector};

use super::cholesky::Block;
use super::coordinates::{Coordinates, add_scaled, coordinates, dot, space_of};
use crate::solve::body_block::BodyBlock;
use crate::tuning::direct::LOCKED;

#[derive(Clone, Debug)]
pub(super) struct Node<const N: usize> {
    pub slot: usize,
    inverse_mass: f32,
    inverse_moments: Vector,
    mass: f64,
    moments: [f64; 3],
    /// The principal axes in the world when the step began.
    axes: Matrix,
    /// From the [solver's spin](crate::solve::frozen_inertia) to the true one. Set only for joints.
    pub spin_map: Matrix,
    /// For moving and for turning, 1 on each free axis and 0 on each locked one.
    freedom: [Vector; 2],
    /// The part of its slot's velocity that is this system's doing.
    pub applied: Coordinates<N>,
    /// Momentum that joints gave it along rows that have since turned.
    pub lag: Coordinates<N>,
    /// Geometric stiffness, as inertia: substep × Σ|joint impulse|·|arm|.
    ///
    /// A pulled link resists turning as a taut string does. Left out of the matrix, that force
    /// lags, and a light link under a heavy load shakes itself apart.
    pub stiffening: f64,
    /// What the last solve's impulses would make it.
    pub wanted_stiffening: f64,
}

impl<const N: usize> Node<N> {
    const DIMENSIONS: usize = space_of::<N>().dimensions();

    pub fn new(slot: u32) -> Self {
        Self {
            slot: slot as usize,
            inverse_mass: 0.0,
            mass: 0.0,
            moments: [0.0; 3],
            inverse_moments: Vector::ZERO,
            axes: Matrix::IDENTITY,
            spin_map: Matrix::IDENTITY,
            freedom: [Vector::uniform(1.0); 2],
            applied: [0.0; N],
            lag: [0.0; N],
            stiffening: 0.0,
            wanted_stiffening: 0.0,
        }
    }

    pub fn read_inertia(&mut self, blocks: &[BodyBlock], has_locks: bool) {
        let (block, lane) = (&blocks[self.slot / LANES], self.slot % LANES);
        (self.inverse_mass, self.inverse_moments, self.axes) = block.inertia(lane);
        self.mass = 1.0 / f64::from(self.inverse_mass);
        self.moments = self
            .inverse_moments
            .to_array()
            .map(|inverse| 1.0 / f64::from(inverse));
        if has_locks {
            self.freedom = block.freedom(lane);
        }
    }

    /// This body's share of a row's J M⁻¹ Jᵀ.
    pub fn mobility_along(&self, linear: Vector, angular: Vector) -> f64 {
        let turn = self.axes.project(angular);
        f64::from(linear.length_squared() * self.inverse_mass)
            + f64::from(turn.times(turn).dot(self.inverse_moments))
    }

    pub fn least_moment(&self) -> f64 {
        self.moments[0].min(self.moments[2])
    }

    /// Its stiffening over its middle moment: above 1, it is a taut link more than a free body.
    pub fn strain(&self) -> f64 {
        self.stiffening * f64::from(self.inverse_moments.y)
    }

    /// Each principal axis that it can turn about, as a velocity, with its moment.
    #[inline(always)]
    fn principal(&self) -> impl Iterator<Item = (Coordinates<N>, f64)> {
        let axes = self.axes.columns();
        (3 - (N - Self::DIMENSIONS)..3)
            .map(move |k| (coordinates(Vector::ZERO, axes[k]), self.moments[k]))
    }

    #[inline(always)]
    pub fn mass_matrix(&self) -> Block<N> {
        let mut block = [[0.0; N]; N];
        for (k, column) in block[..Self::DIMENSIONS].iter_mut().enumerate() {
            column[k] = self.mass;
        }
        for (axis, moment) in self.principal() {
            for c in Self::DIMENSIONS..N {
                add_scaled(&mut block[c], &axis, (moment + self.stiffening) * axis[c]);
            }
        }
        for (k, free) in coordinates::<N>(self.freedom[0], self.freedom[1])
            .into_iter()
            .enumerate()
        {
            block[k][k] *= if free == 0.0 { LOCKED } else { 1.0 };
        }
        block
    }

    /// The momentum that `velocity` brings to a solve. Stiffening past half a moment brings none,
    /// and so damps: undamped, a jerk gains energy, but damping it all would brake wheels and doors.
    #[inline(always)]
    pub fn momentum(&self, velocity: &Coordinates<N>) -> Coordinates<N> {
        let mut momentum = self.lag;
        for k in 0..Self::DIMENSIONS {
            momentum[k] += velocity[k] * self.mass;
        }
        for (axis, moment) in self.principal() {
            let carried = moment + self.stiffening.min(0.5 * moment);
            add_scaled(&mut momentum, &axis, carried * dot(&axis, velocity));
        }
        momentum
    }
}
