//! A joint's locks are solved together and exactly, by the factors L D Lᵀ of their J M⁻¹ Jᵀ. Its
//! other rows are solved against what is left of that matrix, so that they never fight the locks.

use cairn_math::{Matrix, Part, Real, Simd, Space, Symmetric, Vector, Wide};

use super::joint_block::JointBlock;
use crate::parameters::Parameters;
use crate::state::joint::{Layout, MAX_ROWS, Role};
use crate::tuning::iterative::{LEAST_PIVOT, LOCKED_PIVOT};

#[inline(always)]
pub(super) const fn factor_index(row: usize, column: usize) -> usize {
    row * (row - 1) / 2 + column
}

/// The inverse of a spring's `weight`, which is finite even for one that has none.
#[inline(always)]
pub(super) fn give<T: Real>(weight: T) -> T {
    weight.constant(1.0) / weight.greater(weight.constant(1e-20))
}

/// The inverse of what is `left` of a diagonal entry, which was once `whole`.
#[inline(always)]
fn pivot_mass<T: Real>(left: T, whole: T, least: T) -> T {
    left.greater((whole * LEAST_PIVOT).greater(least))
        .inverse_or_zero()
}

/// What turning adds to the speed that a unit impulse gives the point at `arm`: `[r]ᵀ I⁻¹ [r]`.
#[inline(always)]
fn at_arm<T: Real>(space: Space, inverse_inertia: Symmetric<T>, arm: Vector<T>) -> Symmetric<T> {
    if space.is_plane() {
        let (spins, zero) = (arm * inverse_inertia.zz, arm.x.constant(0.0));
        let diagonal = Vector::in_plane(spins.y * arm.y, spins.x * arm.x);
        return Symmetric::new(diagonal, Vector::in_plane(-(spins.x * arm.y), zero));
    }
    let Matrix { x, y, z } = inverse_inertia.to_matrix();
    let along_x = (y * arm.z - z * arm.y).cross(arm);
    let along_y = (z * arm.x - x * arm.z).cross(arm);
    let along_z = (x * arm.y - y * arm.x).cross(arm);
    Symmetric::new(
        Vector::new(along_x.x, along_y.y, along_z.z),
        Vector::new(along_x.y, along_x.z, along_y.z),
    )
}

impl JointBlock {
    #[inline(always)]
    pub(super) fn factorize<S: Simd>(
        &mut self,
        part: Part<S>,
        layout: &Layout,
        parameters: &Parameters,
    ) {
        let (a, b) = (self.true_mobility(part, 0), self.true_mobility(part, 1));
        let (mut linear_mobility, mut least) =
            (Vector::uniform(a.linear + b.linear), [part.splat(0.0); 2]);
        if let Some([first, second]) = self.freedoms.as_deref() {
            linear_mobility = first.load(part) * a.linear + second.load(part) * b.linear;
            let turn = (a.angular + b.angular).diagonal();
            least = [
                (a.linear + b.linear) * LOCKED_PIVOT,
                (turn.x + turn.y + turn.z) * LOCKED_PIVOT,
            ];
        }
        let (space, arms, pins) = (part.space(), self.turned_arms(part), layout.pins());
        let rows = &mut self.rows[..layout.len];
        if let ([x, y, third @ ..], [yx, later @ ..]) = (&mut rows[..pins], &mut self.factors[..]) {
            let zero = Vector::uniform(part.splat(0.0));
            let k = Symmetric::new(linear_mobility, zero)
                + at_arm(space, a.angular, arms[0])
                + at_arm(space, b.angular, arms[1]);
            let first = pivot_mass(k.xx, k.xx, least[0]);
            let (below, bottom) = (k.xy * first, k.xz * first);
            let (second, rest) = (
                pivot_mass(k.yy - k.xy * below, k.yy, least[0]),
                k.yz - k.xz * below,
            );
            x.mass.store(part, first);
            y.mass.store(part, second);
            yx.store(part, below);
            if let (Space::Volume, [z], [zx, zy, ..]) = (space, third, later) {
                let last = pivot_mass(k.zz - k.xz * bottom - rest * rest * second, k.zz, least[0]);
                z.mass.store(part, last);
                zx.store(part, bottom);
                zy.store(part, rest * second);
            }
        }
        for i in pins..layout.len {
            // The changes of velocity from a unit impulse on this row.
            let (linear, angular, pushes) = if layout.measures[i].is_turn() {
                let (axis, zero) = (rows[i].axis(part), part.splat(0.0));
                let angular = [a.spin(space, axis), b.spin(space, axis)];
                (Vector::uniform(zero), angular, zero.above(0.0))
            } else {
                let own = rows[i].jacobian(part);
                let angular = [a.spin(space, own.angular[0]), b.spin(space, own.angular[1])];
                let pushes = own.linear.length_squared().above(0.0);
                (own.linear.times(linear_mobility), angular, pushes)
            };
            let parting =
                linear + space.swing(angular[0], arms[0]) + space.swing(angular[1], arms[1]);
            // Row i of J M⁻¹ Jᵀ, less what the locks and springs before each column account for.
            let mut entries = [part.splat(0.0); MAX_ROWS];
            for j in 0..=i {
                let whole = if j < pins {
                    parting.to_array()[j]
                } else if layout.measures[j].is_turn() {
                    (angular[0] + angular[1]).dot(rows[j].axis(part))
                } else {
                    let other = rows[j].jacobian(part);
                    linear.dot(other.linear)
                        + angular[0].dot(other.angular[0])
                        + angular[1].dot(other.angular[1])
                };
                let mut entry = whole;
                for (k, &earlier) in entries[..j.min(layout.coupled)].iter().enumerate() {
                    entry -= earlier * self.factors[factor_index(j, k)].load(part);
                }
                entries[j] = entry;
                if j == i {
                    let least = Wide::select(pushes, least[0], least[1]);
                    if layout.role(i) == Role::Spring {
                        let terms = &mut self.terms[i - layout.locks];
                        let mass = pivot_mass(entry, whole, least);
                        terms.sprung_mass.store(part, mass);
                        entry += give(terms.law(part, whole, mass, parameters.substep).weight);
                    }
                    rows[i].mass.store(part, pivot_mass(entry, whole, least));
                } else if j < layout.coupled {
                    self.factors[factor_index(i, j)].store(part, entry * rows[j].mass.load(part));
                } else {
                    self.factors[factor_index(i, j)].store(part, entry);
                }
            }
        }
    }
}
