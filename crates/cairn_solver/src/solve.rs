//! The Temporal Gauss-Seidel solver.
//!
//! Each group of islands is copied into blocks of lanes, taken through all substeps, and copied
//! back. Small groups go to one thread each. All threads share a large one, colour by colour.

mod body_block;
mod bounce;
mod contact_block;
mod contact_frame;
mod contact_iteration;
mod contact_masses;
mod direct;
mod drive;
mod frozen_inertia;
mod group;
mod joint_block;
mod joint_factors;
mod joint_iteration;
mod joint_row;
mod pass;
mod pending;
mod resistance;
mod slots;
mod spin;
mod stages;

use std::sync::Mutex;

use cairn_math::set_bits;

use crate::collide::PathFlags;
use crate::graph::{Group, Plan};
use crate::id::BodyId;
use crate::parallel::{Disjoint, Executor, lock, share};
use crate::parameters::Parameters;
use crate::state::State;
use crate::stats::Residual;
use crate::tuning::GROUP_SIZE;
use group::{Scene, Workspace};

pub(crate) use body_block::BodyReport;
pub(crate) use drive::{Drive, StoredDrive, capped};

/// Bodies whose constraints did not hold, in no order.
#[derive(Debug, Default)]
pub(crate) struct Failures {
    /// They ended deep in something that is not dynamic.
    pub sunk: Mutex<Vec<u32>>,
    /// A joint of theirs ended torn.
    pub torn: Mutex<Vec<u32>>,
}

/// Scratch for the solver, and what its last solve found out.
#[derive(Debug, Default)]
pub(crate) struct Solver {
    workspaces: Mutex<Vec<Workspace>>,
    /// For each of the plan's body blocks.
    reports: Vec<BodyReport>,
    /// For each pair that was solved, whether its gap closed. Set only for contact events.
    pub meetings: Vec<bool>,
    pub failures: Failures,
    /// For each group, the residual after each iteration.
    residuals: Vec<Vec<f64>>,
}

impl Solver {
    /// Advances every body in `plan` by one step.
    pub fn solve(
        &mut self,
        plan: &Plan,
        State {
            bodies,
            pairs,
            joints,
            ..
        }: &mut State,
        drives: &[StoredDrive],
        parameters: &Parameters,
        executor: &dyn Executor,
    ) {
        self.reports
            .resize(plan.body_blocks.len(), BodyReport::default());
        self.residuals.resize_with(plan.groups.len(), Vec::new);
        self.meetings.resize(pairs.links.len(), false);
        let scene = Scene {
            plan,
            parameters,
            properties: &bodies.properties,
            filters: &bodies.filters,
            joints_of_bodies: &bodies.joints,
            least_thicknesses: &bodies.least_thicknesses,
            failures: &self.failures,
            caches: &pairs.caches,
            joints: &joints.list,
            mounts: &joints.mounts,
            remainders: &joints.remainders,
            has_datums: pairs.has_datums,
            layouts: &joints.layouts,
            drives,
            motions: Disjoint::new(&mut bodies.motions),
            starts: Disjoint::new(&mut bodies.starts),
            slow_times: Disjoint::new(&mut bodies.slow_times),
            swing_radii: &bodies.swing_radii,
            surfaces: Disjoint::new(&mut pairs.surfaces),
            meetings: Disjoint::new(&mut self.meetings),
            bounds: Disjoint::new(&mut bodies.bounds),
            manifolds: Disjoint::new(&mut pairs.manifolds),
            warm_starts: Disjoint::new(&mut joints.warm_starts),
            reports: Disjoint::new(&mut self.reports),
        };
        let solve_group = |group: usize, residuals: &mut Vec<f64>, threads: &dyn Executor| {
            let mut workspace = lock(&self.workspaces).pop().unwrap_or_default();
            workspace.solve(&scene, group, threads, residuals);
            lock(&self.workspaces).push(workspace);
        };

        // A group that would hold up the other threads is shared by them.
        let work = |size: u32, group: &Group| size * u32::from(group.refinement);
        let total: u32 = plan
            .groups
            .iter()
            .map(|group| work(group.size, group))
            .sum();
        let fair_share = total / (2 * executor.threads().max(1) as u32);
        let is_shared = |group: usize| {
            let group = &plan.groups[group];
            group.iterative_size > GROUP_SIZE && work(group.iterative_size, group) > fair_share
        };
        let Some((of_kinematic, of_dynamic)) = self.residuals.split_last_mut() else {
            return;
        };
        for (group, residuals) in of_dynamic.iter_mut().enumerate() {
            if is_shared(group) {
                solve_group(group, residuals, executor);
            }
        }
        share(
            executor,
            of_dynamic.iter_mut().enumerate(),
            1,
            |(group, residuals)| {
                if !is_shared(group) {
                    solve_group(group, residuals, &crate::parallel::SingleThread);
                }
            },
        );
        solve_group(
            plan.groups.len() - 1,
            of_kinematic,
            &crate::parallel::SingleThread,
        );
    }

    /// Hands the trees the new bounds of the bodies that left theirs, and lists those that overflowed.
    pub fn update_bounds(&mut self, plan: &Plan, state: &mut State, overflows: &mut Vec<BodyId>) {
        overflows.clear();
        for (report, block) in self.reports.iter_mut().zip(&plan.body_blocks) {
            let report = core::mem::take(report);
            for lane in set_bits(report.new_bounds) {
                state.trees.follow(&state.bodies, block.bodies[lane]);
            }
            overflows
                .extend(set_bits(report.overflows).map(|lane| state.bodies.id(block.bodies[lane])));
        }
        state.trees.commit();
    }

    /// The bodies that CCD must check.
    pub fn flagged(&self, plan: &Plan) -> impl Iterator<Item = (u32, PathFlags)> {
        self.reports
            .iter()
            .zip(&plan.body_blocks)
            .flat_map(|(report, block)| {
                set_bits(report.deflected | report.spinning | report.skimming).map(|lane| {
                    let [is_deflected, spins_fast, skims] =
                        [report.deflected, report.spinning, report.skimming]
                            .map(|bits| bits >> lane & 1 == 1);
                    (
                        block.bodies[lane],
                        PathFlags {
                            is_deflected,
                            spins_fast,
                            skims,
                        },
                    )
                })
            })
    }

    /// The unbalanced impulse after each iteration, if it was measured.
    pub fn residuals(&self, parameters: &Parameters) -> impl Iterator<Item = Residual> {
        let passes = parameters.iterations + parameters.relax_iterations;
        let count = parameters.substeps * passes * u32::from(parameters.measure_residual);
        (0..count).map(move |pass| {
            let of_groups = self
                .residuals
                .iter()
                .filter_map(|group| group.get(pass as usize));
            Residual {
                substep: pass / passes,
                relaxing: pass % passes >= parameters.iterations,
                impulse: of_groups.fold(0.0, |sum, residual| sum + residual) as f32,
            }
        })
    }
}
