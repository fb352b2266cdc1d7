//! Every joint of a world, in arrays by index.

mod saved;

use cairn_common::{BodyKind, Color, Coloring};
use cairn_math::{Quad, Quaternion, Vector};
use serde::{Deserialize, Serialize};

use super::layout::Parameters;
use super::{Drive, Frames, JointDef, JointState, Layout, MAX_ROWS, Measure, Role};
use crate::error::{Error, ensure};
use crate::id::{BodyId, JointId, Slots, put};
use crate::position::{Origin, Position};
use crate::state::Edge;
use crate::state::body::{Activity, Bodies};
use crate::state::contact::Points;
use crate::tuning::choice::STIFF_SPRING;

pub(crate) use saved::SavedJoints;

#[derive(Clone, Debug)]
pub(crate) struct Joint {
    pub def: JointDef,
    pub bodies: [u32; 2],
    /// An index into [`Joints::layouts`].
    pub variant: u16,
    pub parameters: Parameters,
}

/// The part of a joint that the constraint graph and the broad phase need.
#[derive(Clone, Copy, Debug)]
struct Tie {
    edge: Edge,
    forbids_contact: bool,
}

/// For each end, the anchor from its centre of mass and the basis, in the body's axes.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub(crate) struct Mounts(pub [[Quad; 2]; 2]);

impl Mounts {
    fn new(store: &Bodies, def: &JointDef) -> Self {
        Self([0, 1].map(|end| {
            let (frame, center) = (def.frames[end], store.centers[def.bodies[end].index()]);
            let arm = Vector::from(frame.anchor) - center;
            [arm.quad(0.0), Quaternion::from(frame.basis).quad()]
        }))
    }
}

/// What a step leaves for the warm start of the next.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct WarmStart {
    /// On the second body.
    pub force: Vector,
    pub torque: Vector,
    /// The value of its twist or mesh, with whole turns counted.
    pub winding: f32,
    /// The force or torque of each row.
    pub rows: [Quad; MAX_ROWS / 4],
}

#[derive(Debug, Default)]
pub(crate) struct Joints {
    pub slots: Slots,
    pub len: usize,
    /// How many can break.
    pub brittle: usize,
    pub list: Vec<Joint>,
    ties: Vec<Tie>,
    pub mounts: Vec<Mounts>,
    /// What an anchor on the world lost to rounding, as a part of the gap.
    pub remainders: Vec<Quad>,
    pub warm_starts: Vec<WarmStart>,
    pub layouts: Vec<Layout>,
    coloring: Coloring,
}

cairn_math::clone_in_place!(Joints {
    slots,
    len,
    brittle,
    list,
    ties,
    mounts,
    remainders,
    warm_starts,
    layouts,
    coloring
});

fn is_brittle(def: &JointDef) -> bool {
    def.break_force.min(def.break_torque) < f32::INFINITY
}

impl Joints {
    pub fn index(&self, id: JointId) -> Result<u32, Error> {
        self.slots.index_of(id.0).ok_or(Error::NoSuchJoint(id))
    }

    /// Fills a slot from a definition that has been checked, with unit bases.
    pub fn attach(&mut self, store: &mut Bodies, joint: u32, def: JointDef) {
        let bodies = def.bodies.map(|id| id.0.index);
        let color = self.coloring.assign(bodies, store.are_dynamic(bodies));
        self.attach_as(store, joint, def, color);
    }

    /// The same, with a colour that has been taken for it.
    fn attach_as(&mut self, store: &mut Bodies, joint: u32, def: JointDef, color: Color) {
        for body in def.bodies {
            store.joints[body.index()].push(joint);
        }
        self.brittle += usize::from(is_brittle(&def));
        self.len += 1;
        self.fill(store, joint, def, color);
    }

    /// Writes a slot's records.
    fn fill(&mut self, store: &Bodies, joint: u32, def: JointDef, color: Color) {
        let bodies = def.bodies.map(|id| id.0.index);
        let (layout, parameters) = Layout::of(store.space, &def);
        let variant = self.layouts.iter().position(|known| *known == layout);
        let variant = variant.unwrap_or_else(|| {
            self.layouts.push(layout);
            self.layouts.len() - 1
        });
        let mounts = Mounts::new(store, &def);
        let lost = (def.exact_anchor).map_or(Vector::ZERO, |exact| Position::from(exact).low);
        let remainder = if def.bodies[0] == BodyId::WORLD {
            Vector::ZERO - lost
        } else {
            lost
        };
        let memory = WarmStart {
            winding: parameters.expected_twist,
            ..WarmStart::default()
        };
        let tie = Tie {
            edge: Edge {
                item: joint,
                bodies,
                color,
                variant: variant as u16,
                points: Points::One,
            },
            forbids_contact: !def.collide,
        };
        let record = Joint {
            def,
            bodies,
            variant: variant as u16,
            parameters,
        };
        put(&mut self.ties, joint, tie);
        put(&mut self.list, joint, record);
        put(&mut self.mounts, joint, mounts);
        put(&mut self.remainders, joint, remainder.quad(0.0));
        put(&mut self.warm_starts, joint, memory);
    }

    pub fn detach(&mut self, store: &mut Bodies, joint: u32) {
        let Edge { bodies, color, .. } = self.ties[joint as usize].edge;
        self.coloring.release(bodies, color);
        self.brittle -= usize::from(is_brittle(&self.list[joint as usize].def));
        for body in bodies {
            store.joints[body as usize].retain(|other| *other != joint);
        }
        self.len -= 1;
    }

    /// Keeps a body's anchors in place, after a change of its centre of mass.
    pub fn remount(&mut self, store: &Bodies, body: u32) {
        for &joint in &store.joints[body as usize] {
            self.mounts[joint as usize] = Mounts::new(store, &self.list[joint as usize].def);
        }
    }

    /// Colours a body's joints again, after a change of its kind.
    pub fn recolor(&mut self, store: &Bodies, body: u32) {
        for &joint in &store.joints[body as usize] {
            let joint = &self.ties[joint as usize].edge;
            self.coloring.release(joint.bodies, joint.color);
        }
        for &joint in &store.joints[body as usize] {
            let joint = &mut self.ties[joint as usize].edge;
            joint.color = self
                .coloring
                .assign(joint.bodies, store.are_dynamic(joint.bodies));
        }
    }

    /// Whether a joint keeps two bodies from colliding.
    #[inline]
    pub fn forbid_contact(&self, store: &Bodies, [a, b]: [u32; 2]) -> bool {
        if self.len == 0 {
            return false;
        }
        let (of_a, of_b) = (&store.joints[a as usize], &store.joints[b as usize]);
        let fewer = if of_a.len() <= of_b.len() { of_a } else { of_b };
        fewer.iter().any(|&joint| {
            let tie = &self.ties[joint as usize];
            tie.forbids_contact && (tie.edge.bodies == [a, b] || tie.edge.bodies == [b, a])
        })
    }

    pub fn is_overloaded(&self, joint: u32) -> bool {
        let (def, memory) = (
            &self.list[joint as usize].def,
            &self.warm_starts[joint as usize],
        );
        memory.force.length() > def.break_force || memory.torque.length() > def.break_torque
    }

    pub fn validate(&self, store: &Bodies) -> Result<(), Error> {
        let edges = (self.slots.keys()).map(|key| self.ties[key.index as usize].edge);
        let edges = Vec::from_iter(edges);
        for &Edge { item, bodies, .. } in &edges {
            // The ground may have thousands, and the count below covers it.
            let is_listed = |body: u32| {
                store.kind(body) == BodyKind::Static || store.joints[body as usize].contains(&item)
            };
            ensure(
                bodies.into_iter().all(is_listed),
                "a joint's bodies list it",
                item,
            )?;
            let is_split = match bodies.map(|body| store.activity(body)) {
                [Activity::Asleep(a), Activity::Asleep(b)] => a != b,
                [Activity::Asleep(_), Activity::Awake(_)]
                | [Activity::Awake(_), Activity::Asleep(_)] => true,
                _ => false,
            };
            ensure(!is_split, "a joint's dynamic bodies sleep together", item)?;
        }
        let listed: usize = store.joints.iter().map(|own| own.len()).sum();
        let is_counted = edges.len() == self.len && listed == 2 * self.len;
        ensure(is_counted, "bodies list only joints that exist", 0)?;
        let colored = edges.iter().map(|edge| (edge.bodies, edge.color));
        let clash =
            (self.coloring).find_clash(colored, |body| store.kind(body) == BodyKind::Dynamic);
        let rule = "no two joints of a colour share a dynamic body";
        ensure(clash.is_none(), rule, clash.unwrap_or_default())
    }

    /// Whether a motor has a speed to keep, and the strength to keep it, however slow that is.
    pub fn is_running(&self, store: &Bodies, joint: u32) -> bool {
        let (record, memory) = (
            &self.list[joint as usize],
            &self.warm_starts[joint as usize],
        );
        let layout = &self.layouts[usize::from(record.variant)];
        let mut motors = (layout.locks..layout.len).filter(|&row| layout.role(row) != Role::Limit);
        motors.any(|row| {
            let (frames, reference) = (self.frames(store, joint), record.parameters.reference.0);
            let count = frames.twist(memory.winding);
            let (value, _) = match layout.measures[row] {
                Measure::Custom(index) => frames.custom(
                    record.parameters.factors[usize::from(index)].map(|own| own.0),
                    count,
                ),
                measure => frames.measure(measure, count, reference),
            };
            let drive = Drive::from_quads(record.parameters.rows[row - layout.locks]);
            drive.is_running(value, memory.rows[row / 4].0[row % 4])
        })
    }

    /// Whether an anchor is off its dynamic body's centre of mass, so that a pull turns that body.
    pub fn has_lever(&self, store: &Bodies, joint: u32) -> bool {
        let mut ends = self.list[joint as usize]
            .bodies
            .into_iter()
            .zip(self.mounts[joint as usize].0);
        ends.any(|(body, [arm, _])| {
            store.kind(body) == BodyKind::Dynamic && Vector::truncate(arm.0) != Vector::ZERO
        })
    }

    /// How many of its motors are springs so stiff that they load a linkage as locks do, on a body
    /// of this mass and this moment of inertia.
    pub fn stiff_springs(&self, joint: u32, inertias: [f32; 2], substep: f32) -> usize {
        let record = &self.list[joint as usize];
        let layout = &self.layouts[usize::from(record.variant)];
        let is_stiff = |&row: &usize| {
            let drive = Drive::from_quads(record.parameters.rows[row - layout.locks]);
            let inertia = inertias[usize::from(!layout.measures[row].is_length())];
            layout.role(row) != Role::Limit
                && drive.law(0.0, inertia, substep).rigidity > STIFF_SPRING
        };
        (layout.locks..layout.len).filter(is_stiff).count()
    }

    /// Each joint of an awake body, once.
    pub fn list_awake(&self, store: &Bodies, edges: &mut Vec<Edge>) {
        edges.clear();
        if self.len == 0 {
            return;
        }
        for &body in &store.awake {
            for &item in &store.joints[body as usize] {
                let joint = self.ties[item as usize].edge;
                let other = joint.bodies[1];
                if other == body || store.kind(other) != BodyKind::Dynamic {
                    debug_assert!(!matches!(
                        store.activity(joint.bodies[0]),
                        Activity::Asleep(_)
                    ));
                    edges.push(joint);
                }
            }
        }
    }

    fn frames(&self, store: &Bodies, joint: u32) -> Frames<f32> {
        let ends = self.list[joint as usize]
            .bodies
            .map(|body| store.kinematics(body));
        let mounts = self.mounts[joint as usize].0;
        let arms = [0, 1].map(|end| {
            ends[end]
                .rotation
                .rotate(Vector::truncate(mounts[end][0].0))
        });
        Frames {
            space: store.space,
            arms,
            bases: [0, 1].map(|end| ends[end].rotation * Quaternion::from_array(mounts[end][1].0)),
            gap: ((ends[1].position + arms[1]) - (ends[0].position + arms[0]))
                + Vector::truncate(self.remainders[joint as usize].0),
        }
    }

    pub fn state(&self, store: &Bodies, joint: u32, origin: Origin) -> JointState {
        let (record, memory) = (&self.list[joint as usize], self.warm_starts[joint as usize]);
        let frames = self.frames(store, joint);
        let anchors = [0, 1].map(|end| match record.def.exact_anchor {
            Some(exact) if record.def.bodies[end] == BodyId::WORLD => exact,
            _ => (store.kinematics(record.bodies[end]).position + frames.arms[end]).exact(),
        });
        let counts_turns = self.layouts[usize::from(record.variant)].counts_turns();
        JointState {
            force: memory.force.into(),
            torque: memory.torque.into(),
            anchors: anchors.map(|anchor| origin.measure(anchor)),
            angle: frames.twist(if counts_turns { memory.winding } else { 0.0 }),
            offset: frames.bases[0].unrotate(frames.gap).into(),
        }
    }
}
