//! Adding, changing and removing joints, with definitions that have been checked.

use cairn_common::BodyKind;

use super::joint::{BrokenJoint, JointDef};
use super::{Edge, Edit, State};
use crate::id::JointId;

impl State {
    pub fn add_joint(&mut self, def: JointDef) -> JointId {
        let key = self.joints.slots.take();
        self.joints.attach(&mut self.bodies, key.index, def);
        self.note_joint_edit(key.index);
        JointId(key)
    }

    pub fn set_joint(&mut self, joint: u32, def: JointDef) {
        let old = &self.joints.list[joint as usize];
        if old.def == def {
            return;
        }
        let (bodies, variant, memory) = (
            old.bodies,
            old.variant,
            self.joints.warm_starts[joint as usize],
        );
        self.note_joint_edit(joint);
        self.joints.detach(&mut self.bodies, joint);
        self.joints.attach(&mut self.bodies, joint, def);
        self.note_joint_edit(joint);
        let new = &self.joints.list[joint as usize];
        if (bodies, variant) == (new.bodies, new.variant) {
            self.joints.warm_starts[joint as usize] = memory;
        } else if bodies == new.bodies
            && [variant, new.variant]
                .into_iter()
                .all(|variant| self.joints.layouts[usize::from(variant)].counts_turns())
        {
            // A motor that is switched on or off must not lose the count of turns.
            self.joints.warm_starts[joint as usize].winding = memory.winding;
            self.joints.warm_starts[joint as usize].force = memory.force;
        }
    }

    pub fn remove_joint(&mut self, joint: u32) {
        self.note_joint_edit(joint);
        self.joints.detach(&mut self.bodies, joint);
        self.joints.slots.retire(joint);
    }

    /// Removes those of the `solved` joints that bore too much, and lists them in `broken`.
    pub fn break_overloaded_joints(&mut self, solved: &[Edge], broken: &mut Vec<BrokenJoint>) {
        broken.clear();
        if self.joints.brittle == 0 {
            return;
        }
        let solved = solved.iter().map(|edge| edge.item);
        let overloaded = solved.filter(|&joint| self.joints.is_overloaded(joint));
        broken.extend(overloaded.map(|joint| BrokenJoint {
            id: JointId(self.joints.slots.key(joint)),
            bodies: self.joints.list[joint as usize].def.bodies,
            state: self.joints.state(&self.bodies, joint, self.origin),
        }));
        broken.sort_unstable_by_key(|broken| broken.id);
        for joint in broken {
            self.remove_joint(joint.id.0.index);
        }
    }

    /// Only the dynamic ends are told: a joint to the ground must not wake all that lies on it.
    fn note_joint_edit(&mut self, joint: u32) {
        for body in self.joints.list[joint as usize].bodies {
            if self.bodies.kind(body) == BodyKind::Dynamic {
                self.note_edit(body, Edit::Reshaped);
            }
        }
        self.is_planned.0 = false;
    }
}
