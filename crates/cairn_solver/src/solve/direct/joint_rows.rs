//! A joint's rows in a direct solve: those of its layout, then the upper side of each limit, and
//! for a distance one more for each way across it.

use cairn_math::{Real, Vector};

use super::Goal;
use super::coordinates::{Coordinates, space_of, spatial, squares};
use super::node::Node;
use super::row::{PUSHING, Row, State, UNBOUNDED, total_impulses};
use crate::parameters::Parameters;
use crate::solve::joint_block::JointBlock;
use crate::state::joint::{Drive, Jacobian, Layout, Measure, Role};
use crate::tuning::direct::{
    JOINT_COMPLIANCE, JOINT_CORRECTION, JOINT_ROUNDING, JOINT_TOLERANCE, LIMIT_COMPLIANCE,
    MAX_CORRECTION_SPEED, REPEAT_COMPLIANCE,
};

#[derive(Clone, Debug)]
pub(super) struct Joint<const N: usize> {
    pub layout: Layout,
    /// Another joint between the same bodies holds all that this one does.
    pub is_repeat: bool,
    /// From each centre of mass to the joint.
    pub arms: [Vector; 2],
    /// The speed at which the anchors part by leaving their tangents.
    pub curve: Vector,
    /// For a distance, its impulse over its length.
    pub tautness: f64,
}

fn limit_count(layout: &Layout) -> usize {
    (0..layout.len)
        .filter(|&row| layout.role(row) == Role::Limit)
        .count()
}

pub(super) fn row_count(layout: &Layout) -> usize {
    layout.len
        + limit_count(layout)
        + (layout.space.dimensions() - 1) * usize::from(layout.has(Measure::Distance))
}

/// The same row, for the solver's spins in place of the true ones.
fn frozen<const N: usize>(mut jacobian: Jacobian<f32>, ends: [&Node<N>; 2]) -> Jacobian<f32> {
    if !space_of::<N>().is_plane() {
        for (axis, end) in jacobian.angular.iter_mut().zip(ends) {
            *axis = end.spin_map.project(*axis);
        }
    }
    jacobian
}

impl<const N: usize> Joint<N> {
    /// Takes the impulses of the last step.
    pub fn load(&self, block: &JointBlock, lane: usize, rows: &mut [Row<N>]) {
        let limits = limit_count(&self.layout);
        for index in 0..self.layout.len {
            let impulse = f64::from(block.rows[index].impulse.0[lane]);
            (rows[index].impulse, rows[index].state) = (impulse, State::Holding);
            if self.layout.role(index) == Role::Limit {
                for (row, impulse) in [(index, impulse), (index + limits, -impulse)] {
                    rows[row].impulse = impulse.max(0.0);
                    rows[row].state = if impulse > 0.0 {
                        State::Holding
                    } else {
                        State::Low
                    };
                }
            }
        }
    }

    /// Reads the rows for the bodies' present poses.
    pub fn aim(
        &mut self,
        block: &JointBlock,
        lane: usize,
        rows: &mut [Row<N>],
        ends: [&Node<N>; 2],
    ) {
        self.arms = block.arms_of(lane);
        let size = self.arms[0].length() + self.arms[1].length();
        let limits = limit_count(&self.layout);
        for index in 0..self.layout.len {
            let Jacobian { linear, angular } = frozen(block.rows[index].jacobian_of(lane), ends);
            let tolerance = f64::from(
                JOINT_TOLERANCE
                    * if linear == Vector::ZERO {
                        1.0
                    } else {
                        size.max(0.01)
                    },
            );
            rows[index].aim(linear, angular, ends);
            rows[index].tolerance = tolerance;
            if self.layout.role(index) == Role::Limit {
                rows[index + limits].aim(-linear, angular.map(|axis| -axis), ends);
                rows[index + limits].tolerance = tolerance;
            }
        }
        if self.layout.has(Measure::Distance) {
            self.brace_distance(block, lane, rows, ends);
        }
    }

    /// The geometric stiffness of a taut line: tension over length, across it. As much as the
    /// bodies' own mass keeps stable is left out, or it would damp every pendulum.
    fn brace_distance(
        &mut self,
        block: &JointBlock,
        lane: usize,
        rows: &mut [Row<N>],
        ends: [&Node<N>; 2],
    ) {
        let (along, across) = rows.split_at_mut(rows.len() + 1 - space_of::<N>().dimensions());
        // The other rows are dampers. Those past the layout's are the upper sides of its limits.
        let is_line =
            |&row: &usize| row >= self.layout.len || self.layout.measures[row] == Measure::Distance;
        let lines = (0..along.len()).filter(is_line);
        let tension: f64 = lines.clone().map(|row| along[row].impulse.abs()).sum();
        let line = &block.rows[lines.min().unwrap_or(0)];
        let direction = line.jacobian_of(lane).linear;
        let length = f64::from(line.value.0[lane] + block.reference_of(lane)).max(1e-3);
        for (row, sideways) in across.iter_mut().zip(space_of::<N>().tangents(direction)) {
            let Jacobian { linear, angular } = frozen(Jacobian::along(sideways, self.arms), ends);
            row.aim(linear, angular, ends);
            (row.offset, row.bounds, row.state) = (0.0, UNBOUNDED, State::Holding);
        }
        self.tautness = tension / length;
    }

    /// Finds `curve`: within a substep each anchor leaves its tangent by ½h²·ω×(ω×r).
    pub fn bend(&mut self, ends: [&Node<N>; 2], velocities: [&Coordinates<N>; 2], substep: f32) {
        let [first, second] = [0, 1].map(|end| {
            let spin = ends[end].spin_map * spatial(velocities[end]).angular;
            spin.cross(spin.cross(self.arms[end]))
        });
        self.curve = (second - first).scaled(0.5 * substep);
    }

    /// Sets each row's law for one solve.
    pub fn demand(
        &self,
        block: &JointBlock,
        lane: usize,
        rows: &mut [Row<N>],
        goal: Goal,
        velocities: [&Coordinates<N>; 2],
        parameters: &Parameters,
    ) {
        let (substep, is_biased) = (f64::from(parameters.substep), goal == Goal::Biased);
        let correction = |error: f64| {
            (JOINT_CORRECTION * error / substep).clamp(-MAX_CORRECTION_SPEED, MAX_CORRECTION_SPEED)
        };
        let curve = self.curve.to_array();
        let (limits, locks) = (limit_count(&self.layout), self.layout.locks);

        for (index, measure) in self.layout.measures[..self.layout.len].iter().enumerate() {
            let value = block.rows[index].value.0[lane];
            let field = |k: usize| block.terms[index - locks].fields[k].0[lane];
            match self.layout.role(index) {
                Role::Lock => {
                    let row = &mut rows[index];
                    let compliance = if self.is_repeat {
                        REPEAT_COMPLIANCE * row.firmness
                    } else {
                        JOINT_COMPLIANCE
                    };
                    let is_length = matches!(
                        measure,
                        Measure::Gap(_) | Measure::Slide(_) | Measure::Distance
                    );
                    let noise = JOINT_ROUNDING
                        * if is_length {
                            self.arms[0].length() + self.arms[1].length()
                        } else {
                            1.0
                        };
                    let mut bias = correction(f64::from(value - value.clamped(-noise, noise)));
                    if let Measure::Gap(axis) = *measure {
                        bias += f64::from(curve[usize::from(axis)]);
                    }
                    row.bounds = UNBOUNDED;
                    match is_biased {
                        true => row.demand(compliance, 0.0, bias),
                        false => row.demand(compliance, row.impulse, 0.0),
                    }
                }
                Role::Spring | Role::Motor => {
                    let row = &mut rows[index];
                    let start = if is_biased {
                        value
                    } else {
                        block.terms[index - locks].earlier_value.0[lane]
                    };
                    let mut law = Drive::from_fields(core::array::from_fn(field)).law(
                        start,
                        row.mass as f32,
                        parameters.substep,
                    );
                    if !is_biased {
                        law.push = law.relaxed_push(row.impulse as f32);
                    }
                    let (push, limit) = (f64::from(law.push), f64::from(law.limit));
                    row.weight = f64::from(law.weight).min(row.firm_weight(JOINT_COMPLIANCE));
                    // The part of a weight that is too large to use is made up from the last impulse.
                    let share = if law.weight > 0.0 {
                        row.weight / f64::from(law.weight)
                    } else {
                        1.0
                    };
                    // As with a lock, not while a rigid spring closes its error: that would overshoot.
                    let memory = if is_biased { 1.0 - law.rigidity } else { 1.0 };
                    row.offset = share * push
                        + (1.0 - share) * f64::from(memory) * row.impulse
                        + row.weight * f64::from(law.speed);
                    row.bounds = [-limit, limit];
                    if law.speed == 0.0 && push == 0.0 {
                        row.slip_as_damper(velocities);
                    } else if row.impulse.abs() >= 0.999 * limit {
                        row.state = if row.impulse > 0.0 {
                            State::High
                        } else {
                            State::Low
                        };
                    }
                }
                Role::Limit => {
                    for (row, gap) in [
                        (index, value - field(0)),
                        (index + limits, field(1) - value),
                    ] {
                        let (row, gap) = (&mut rows[row], f64::from(gap));
                        (row.bounds, row.is_apart) = (PUSHING, gap > 0.0);
                        match (gap > 0.0, is_biased) {
                            (true, true) => row.demand(LIMIT_COMPLIANCE, 0.0, gap / substep),
                            (true, false) => {
                                row.demand(LIMIT_COMPLIANCE, row.impulse.max(0.0), gap / substep)
                            }
                            (false, true) => row.demand(LIMIT_COMPLIANCE, 0.0, correction(gap)),
                            (false, false) => {
                                row.demand(LIMIT_COMPLIANCE, row.impulse.max(0.0), 0.0)
                            }
                        }
                    }
                }
            }
        }
        for row in &mut rows[self.layout.len + limits..] {
            row.weight = (substep * self.tautness - 0.125 * row.mass).max(0.0);
        }
    }

    /// The size of the force between the anchors, as an impulse.
    pub fn pull(rows: &[Row<N>]) -> f64 {
        squares(&total_impulses(rows)[1])[0].sqrt()
    }

    /// How much of the biased impulse stays along the old rows when the bodies have moved.
    ///
    /// All of it keeps the energy, as in the RATTLE method. None of it damps, which a light link
    /// under a heavy load needs.
    pub fn lag_share(&self, rows: &[Row<N>], ends: [&Node<N>; 2], substep: f32) -> f64 {
        let across = rows.last().filter(|_| self.tautness > 0.0);
        let of_line = across.map_or(0.0, |row| f64::from(substep) * self.tautness / row.mass);
        let strain = ends[0].strain().max(ends[1].strain()).max(4.0 * of_line);
        1.0 / strain.max(1.0)
    }

    pub fn store(&self, block: &mut JointBlock, lane: usize, rows: &[Row<N>]) {
        let limits = limit_count(&self.layout);
        for index in 0..self.layout.len {
            let upper = if self.layout.role(index) == Role::Limit {
                rows[index + limits].impulse
            } else {
                0.0
            };
            block.rows[index].impulse.0[lane] = (rows[index].impulse - upper) as f32;
        }
    }
}

/// Two ball joints between the same bodies make a hinge, and both hold the line between them. Any
/// difference in what they ask along it could only strain them, so the second takes the first's.
pub(super) fn reconcile_points<const N: usize>(
    first: (&Joint<N>, &[Row<N>]),
    second: (&Joint<N>, &mut [Row<N>]),
    is_reversed: bool,
) {
    let sign = if is_reversed { -1.0 } else { 1.0 };
    let line = second.0.arms[usize::from(is_reversed)] - first.0.arms[0];
    let line = line.normalize_or(Vector::ZERO).to_array().map(f64::from);
    let along = |rows: &[Row<N>]| {
        (0..space_of::<N>().dimensions())
            .map(|k| line[k] * rows[k].offset / rows[k].weight)
            .sum::<f64>()
    };
    let excess = along(second.1) - sign * along(first.1);
    for (row, part) in second.1[..space_of::<N>().dimensions()]
        .iter_mut()
        .zip(line)
    {
        row.offset -= row.weight * excess * part;
    }
}
