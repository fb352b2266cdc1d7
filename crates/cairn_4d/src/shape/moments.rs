//! Mass and inertia.
//!
//! The 6×6 inertia follows from the 4×4 second moment C = ∫ r rᵀ dm. In axes where C is diagonal
//! so is the inertia, and that of the plane ij is C_ii + C_jj.

use cairn_math::four::{Bivector, Rotor, Vector4};
use cairn_math::glam::{DMat4, DVec4, Mat4, Vec4};

use super::Pose;

/// The two axes of each of a bivector's planes.
pub(crate) const PLANE_AXES: [(usize, usize); 6] = [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)];

/// Sweeps of Jacobi's method, which doubles its digits with each.
const JACOBI_SWEEPS: usize = 10;

/// How much mass a shape has, and where.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MassProperties {
    /// In kg.
    pub mass: f32,
    /// The centre of mass in the shape's axes, in m.
    pub center: Vec4,
    /// ∫ r rᵀ dm about the centre of mass, in kg·m².
    pub second_moment: Mat4,
}

impl MassProperties {
    /// The angular momentum for a `spin`, both in the shape's planes.
    pub fn momentum(&self, spin: Bivector) -> Bivector {
        // ∫ r ∧ (the velocity at r) dm.
        (0..4).fold(Bivector::ZERO, |sum, axis| {
            let column = self.second_moment.col(axis).into();
            sum + Bivector::wedge(column, spin.at(Vector4::AXES[axis]))
        })
    }

    /// The 6×6 inertia in kg·m², in the order of a [`Bivector`]'s planes.
    pub fn inertia(&self) -> [[f32; 6]; 6] {
        Bivector::PLANES.map(|plane| self.momentum(plane).to_array())
    }
}

/// A solid's 4-volume and its distribution.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Moments {
    pub volume: f64,
    pub center: DVec4,
    /// The mean of r rᵀ about the centre.
    pub(super) spread: DMat4,
}

fn outer(v: DVec4) -> DMat4 {
    DMat4::from_cols(v * v.x, v * v.y, v * v.z, v * v.w)
}

impl Moments {
    pub fn of_simplex(corners: [DVec4; 5]) -> Self {
        let center = corners.iter().sum::<DVec4>() / 5.0;
        let [a, b, c, d] = [1, 2, 3, 4].map(|corner| corners[corner] - corners[0]);
        let spread = corners.iter().map(|&corner| outer(corner - center));
        Self {
            volume: DMat4::from_cols(a, b, c, d).determinant().abs() / 24.0,
            center,
            spread: spread.sum::<DMat4>() / 30.0,
        }
    }

    pub fn sum(parts: impl Iterator<Item = Self> + Clone) -> Self {
        let volume: f64 = parts.clone().map(|part| part.volume).sum();
        let center: DVec4 = parts
            .clone()
            .map(|part| part.center * (part.volume / volume))
            .sum();
        let spread =
            parts.map(|part| (part.spread + outer(part.center - center)) * (part.volume / volume));
        Self {
            volume,
            center,
            spread: spread.sum(),
        }
    }

    pub fn placed(self, pose: &Pose) -> Self {
        Self {
            volume: self.volume,
            center: pose.point(self.center),
            spread: pose.axes * self.spread * pose.axes.transpose(),
        }
    }

    pub fn with_mass(&self, mass: f64) -> MassProperties {
        MassProperties {
            mass: mass as f32,
            center: self.center.as_vec4(),
            second_moment: (self.spread * mass).as_mat4(),
        }
    }

    /// The principal axes, and the inertia for each kg in each of their planes.
    pub fn principal(&self) -> (Rotor, [f64; 6]) {
        let (mut spread, mut axes) = (self.spread, DMat4::IDENTITY);
        for (i, j) in PLANE_AXES.into_iter().cycle().take(6 * JACOBI_SWEEPS) {
            let (ii, jj, ij) = (spread.col(i)[i], spread.col(j)[j], spread.col(i)[j]);
            if ij.abs() <= 1e-9 * (ii * jj).sqrt() {
                continue;
            }
            let slope = (jj - ii) / (2.0 * ij);
            let tangent = 1f64.copysign(slope) / (slope.abs() + (slope * slope + 1.0).sqrt());
            let cosine = 1.0 / (tangent * tangent + 1.0).sqrt();
            let mut turn = DMat4::IDENTITY;
            (turn.col_mut(i)[i], turn.col_mut(j)[j]) = (cosine, cosine);
            (turn.col_mut(j)[i], turn.col_mut(i)[j]) = (tangent * cosine, -tangent * cosine);
            (spread, axes) = (turn.transpose() * spread * turn, axes * turn);
        }
        // Rounding can leave nothing across a needle.
        let least = 1e-12 * (0..4).map(|i| spread.col(i)[i]).sum::<f64>();
        let inertia = PLANE_AXES.map(|(i, j)| (spread.col(i)[i] + spread.col(j)[j]).max(least));
        (Rotor::from_matrix(axes.as_mat4()), inertia)
    }
}
