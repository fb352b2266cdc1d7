//! Sets up one group's buffers, and lends them to the threads that solve it.

use core::cell::Cell;
use std::sync::Mutex;

use cairn_math::{LANES, Lanes, Part, Quad, Simd, Wide};
use smallvec::SmallVec;

use super::body_block::{BodyBlock, BodyReport};
use super::contact_block::ContactBlock;
use super::direct::DirectSolver;
use super::drive::StoredDrive;
use super::joint_block::JointBlock;
use super::slots::{Slots, Spatials};
use super::stages::{Constraints, Run};
use crate::graph::Plan;
use crate::parallel::{Crew, Disjoint, Executor, Relay, lock};
use crate::parameters::Parameters;
use crate::picks::pick;
use crate::state::body::{Bounds, Filter, Kinematics, Motion, StoredProperties};
use crate::state::contact::{ContactCache, StoredManifold, Surface};
use crate::state::joint::{Joint, Layout, Measure, Mounts, WarmStart};

const QUADS_PER_LINE: usize = size_of::<Lanes>() / size_of::<Quad>();

/// The world, as all groups share it.
pub(super) struct Scene<'a> {
    pub plan: &'a Plan,
    pub parameters: &'a Parameters,
    pub properties: &'a [StoredProperties],
    pub filters: &'a [Filter],
    pub joints_of_bodies: &'a [SmallVec<[u32; 4]>],
    pub least_thicknesses: &'a [f32],
    pub swing_radii: &'a [f32],
    pub failures: &'a super::Failures,
    pub caches: &'a [ContactCache],
    pub joints: &'a [Joint],
    pub mounts: &'a [Mounts],
    pub remainders: &'a [Quad],
    pub has_datums: bool,
    pub layouts: &'a [Layout],
    pub drives: &'a [StoredDrive],
    pub motions: Disjoint<'a, Motion>,
    pub starts: Disjoint<'a, Motion>,
    pub slow_times: Disjoint<'a, f32>,
    pub surfaces: Disjoint<'a, Surface>,
    pub meetings: Disjoint<'a, bool>,
    pub bounds: Disjoint<'a, Bounds>,
    pub manifolds: Disjoint<'a, StoredManifold>,
    pub warm_starts: Disjoint<'a, WarmStart>,
    pub reports: Disjoint<'a, BodyReport>,
}

/// What a kernel may touch besides its own block.
#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    pub parameters: &'a Parameters,
    pub slots: Slots<'a>,
    pub has_joints: bool,
    pub has_gears: bool,
    pub has_locks: bool,
    pub properties: &'a [StoredProperties],
    pub filters: &'a [Filter],
    pub joints_of_bodies: &'a [SmallVec<[u32; 4]>],
    pub least_thicknesses: &'a [f32],
    pub swing_radii: &'a [f32],
    pub failures: &'a super::Failures,
    pub caches: &'a [ContactCache],
    pub joints: &'a [Joint],
    pub mounts: &'a [Mounts],
    pub remainders: &'a [Quad],
    pub has_datums: bool,
    /// By body, or empty if all fall alike.
    pub drives: &'a [StoredDrive],
    pub motions: &'a [Cell<Motion>],
    pub starts: &'a [Cell<Motion>],
    pub slow_times: &'a [Cell<f32>],
    pub surfaces: &'a [Cell<Surface>],
    pub meetings: &'a [Cell<bool>],
    pub bounds: &'a [Cell<Bounds>],
    pub manifolds: &'a [Cell<StoredManifold>],
    pub warm_starts: &'a [Cell<WarmStart>],
}

impl Job<'_> {
    #[inline(always)]
    pub fn motions_of<S: Simd>(&self, part: Part<S>, bodies: &[u32; LANES]) -> Kinematics<Wide<S>> {
        let motions = pick(part, self.motions, bodies);
        Motion::gather(
            part,
            #[inline(always)]
            |lane| motions[lane].get(),
        )
    }
}

/// Room for one group. A thread reuses it for group after group, so it stays in that core's cache.
#[derive(Debug, Default)]
pub(super) struct Workspace {
    bodies: Vec<BodyBlock>,
    contacts: Vec<ContactBlock>,
    joints: Vec<JointBlock>,
    /// All that is kept by slot.
    quads: Vec<Quad>,
    direct: [DirectSolver; 1],
}

fn first<T: Clone + Default>(items: &mut Vec<T>, len: usize) -> Disjoint<'_, T> {
    if items.len() < len {
        items.resize(len, T::default());
    }
    Disjoint::new(&mut items[..len])
}

impl Workspace {
    #[expect(
        unsafe_code,
        reason = "threads write disjoint parts of one array with no locks"
    )]
    pub fn solve(
        &mut self,
        scene: &Scene,
        index: usize,
        executor: &dyn Executor,
        residuals: &mut Vec<f64>,
    ) {
        let (plan, group) = (scene.plan, &scene.plan.groups[index]);
        residuals.clear();
        if group.own_blocks == 0 {
            return;
        }
        let parameters = &scene.parameters.refined(group.refinement);
        let sums = Mutex::new(core::mem::take(residuals));
        let slots = group.body_blocks.len() * LANES;
        let bodies = first(&mut self.bodies, group.body_blocks.len());
        let contacts = first(&mut self.contacts, plan.contacts.blocks(index).len());
        let joints = first(&mut self.joints, plan.joints.blocks(index).len());
        let joint_slots = if joints.len() > 0 { slots } else { 0 };
        let is_gear = |layout: &Layout| layout.has(Measure::Mesh);
        let has_gears = joints.len() > 0 && scene.layouts.iter().any(is_gear);
        let spatials = slots * Spatials::quads(parameters.space);
        let windings = if has_gears { slots } else { 0 };
        let sizes = [
            spatials,
            spatials,
            2 * slots,
            joint_slots,
            windings,
            3 * joint_slots,
        ];
        let quads = first(
            &mut self.quads,
            sizes.iter().sum::<usize>() + QUADS_PER_LINE,
        );
        let direct = Disjoint::new(&mut self.direct);
        let work = |relay: Option<&Relay>| {
            // SAFETY: every thread runs the stages of `Run::step`, which depend only on the plan
            // and the parameters. Within a stage no item has two writers, or a writer and another
            // reader: a body block writes its own slots and bodies; a constraint block writes its
            // own items, and the velocities of dynamic bodies that no other block of its colour
            // has. Across groups, only static and kinematic bodies are shared. They are only
            // read until the last group, which runs alone.
            let mut run = unsafe {
                let mut rest = quads.cells();
                rest = &rest[rest.as_ptr().align_offset(align_of::<Lanes>()) % QUADS_PER_LINE..];
                let [velocities, shifts, mobilities, turns, windings, spin_maps] =
                    sizes.map(|size| rest.split_off(..size).unwrap_or_default());
                Run {
                    crew: Crew::new(relay),
                    job: Job {
                        parameters,
                        slots: Slots {
                            velocities: Spatials(velocities),
                            own: group.own_blocks * LANES,
                            shifts: Spatials(shifts),
                            mobilities: mobilities.as_chunks().0,
                            turns: turns.as_chunks().0,
                            windings: windings.as_chunks().0,
                            spin_maps: spin_maps.as_chunks().0,
                        },
                        has_joints: joints.len() > 0,
                        has_gears,
                        has_locks: scene.parameters.has_locks,
                        properties: scene.properties,
                        filters: scene.filters,
                        joints_of_bodies: scene.joints_of_bodies,
                        least_thicknesses: scene.least_thicknesses,
                        failures: scene.failures,
                        caches: scene.caches,
                        joints: scene.joints,
                        mounts: scene.mounts,
                        remainders: scene.remainders,
                        has_datums: scene.has_datums,
                        drives: scene.drives,
                        motions: scene.motions.cells(),
                        starts: scene.starts.cells(),
                        slow_times: scene.slow_times.cells(),
                        swing_radii: scene.swing_radii,
                        surfaces: scene.surfaces.cells(),
                        meetings: scene.meetings.cells(),
                        bounds: scene.bounds.cells(),
                        manifolds: scene.manifolds.cells(),
                        warm_starts: scene.warm_starts.cells(),
                    },
                    reports: &scene.reports.cells()[group.body_blocks.clone()],
                    layouts: scene.layouts,
                    residuals: &sums,
                    passes: 0,
                    is_measured: false,
                    own_blocks: group.own_blocks,
                    body_lanes: &plan.body_blocks[group.body_blocks.clone()],
                    bodies: &bodies,
                    direct: &direct,
                    contacts: Constraints {
                        blocks: &contacts,
                        members: plan.contacts.blocks(index),
                        colors: plan.contacts.colors(index),
                        direct: plan.contacts.direct_blocks(index),
                        backward: false,
                    },
                    joints: Constraints {
                        blocks: &joints,
                        members: plan.joints.blocks(index),
                        colors: plan.joints.colors(index),
                        direct: plan.joints.direct_blocks(index),
                        backward: false,
                    },
                }
            };
            run.step();
        };
        match executor.threads() {
            0 | 1 => work(None),
            threads => {
                let relay = Relay::new(threads);
                executor.run(threads - 1, &|| work(Some(&relay)));
            }
        }
        *residuals = core::mem::take(&mut lock(&sums));
    }
}
