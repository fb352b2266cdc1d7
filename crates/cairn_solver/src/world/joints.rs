//! Adding, changing and removing joints.

use cairn_math::glam::{Quat, Vec3};

use super::World;
use super::edits::Edit;
use crate::error::{Error, checked_rotation, checked_vector, require};
use crate::joint::Measure;
use crate::{BodyId, BodyKind, BrokenJoint, JointDef, JointFrame, JointId};

impl World {
    /// The frame on `body` that now lies at this anchor and basis in the world.
    pub fn joint_frame(
        &self,
        body: BodyId,
        anchor: Vec3,
        basis: Quat,
    ) -> Result<JointFrame, Error> {
        let body = self.bodies.joint_end(body)?;
        let (origin, rotation) = (
            self.bodies.origin(body),
            self.bodies.kinematics(body).rotation,
        );
        let anchor = checked_vector("a joint's anchor", anchor)?;
        let basis = checked_rotation("a joint's basis", basis)?;
        Ok(JointFrame {
            anchor: rotation.unrotate(anchor - origin).into(),
            basis: (rotation.conjugate() * basis).into(),
        })
    }

    /// Adds a joint. One with no dynamic body waits until it has one.
    pub fn add_joint(&mut self, def: &JointDef) -> Result<JointId, Error> {
        let def = self.checked_joint(def)?;
        let key = self.joints.slots.take();
        self.joints.attach(&mut self.bodies, key.index, def);
        self.note_joint_edit(key.index);
        Ok(JointId(key))
    }

    /// Changes a joint. It keeps its load if it keeps its bodies and its rows.
    pub fn set_joint(&mut self, id: JointId, def: &JointDef) -> Result<(), Error> {
        let joint = self.joints.index(id)?;
        let def = self.checked_joint(def)?;
        let old = &self.joints.list[id.index()];
        if old.def == def {
            return Ok(());
        }
        let (bodies, variant, memory) = (old.bodies, old.variant, self.joints.memories[id.index()]);
        self.note_joint_edit(joint);
        self.joints.detach(&mut self.bodies, joint);
        self.joints.attach(&mut self.bodies, joint, def);
        self.note_joint_edit(joint);
        let new = &self.joints.list[id.index()];
        if (bodies, variant) == (new.bodies, new.variant) {
            self.joints.memories[id.index()] = memory;
        } else if bodies == new.bodies
            && [variant, new.variant]
                .into_iter()
                .all(|variant| self.joints.layouts[usize::from(variant)].has(Measure::Twist))
        {
            // A motor that is switched on or off must not lose the count of turns.
            self.joints.memories[id.index()].force = memory.force;
        }
        Ok(())
    }

    /// Removes a joint.
    pub fn remove_joint(&mut self, id: JointId) -> Result<(), Error> {
        self.drop_joint(self.joints.index(id)?);
        Ok(())
    }

    /// The joints that broke in the last step, by index.
    pub fn broken_joints(&self) -> &[BrokenJoint] {
        &self.broken_joints
    }

    pub(super) fn break_overloaded_joints(&mut self) {
        self.broken_joints.clear();
        if self.joints.brittle == 0 {
            return;
        }
        let solved = self.plan.joints.edges.iter().map(|edge| edge.item);
        let overloaded = solved.filter(|&joint| self.joints.is_overloaded(joint));
        self.broken_joints
            .extend(overloaded.map(|joint| BrokenJoint {
                id: JointId(self.joints.slots.key(joint)),
                bodies: self.joints.list[joint as usize].def.bodies,
                state: self.joints.state(&self.bodies, joint),
            }));
        self.broken_joints.sort_unstable_by_key(|broken| broken.id);
        for index in 0..self.broken_joints.len() {
            self.drop_joint(self.broken_joints[index].id.0.index);
        }
    }

    pub(super) fn drop_joint(&mut self, joint: u32) {
        self.note_joint_edit(joint);
        self.joints.detach(&mut self.bodies, joint);
        self.joints.slots.retire(joint);
    }

    fn checked_joint(&self, def: &JointDef) -> Result<JointDef, Error> {
        let [first, second] = def.bodies;
        if self.bodies.joint_end(first)? == self.bodies.joint_end(second)? {
            return Err(Error::JoinedToItself(first));
        }
        def.kind.validate()?;
        for strength in [def.break_force, def.break_torque] {
            require(
                strength >= 0.0,
                "a joint's strength",
                "zero or more",
                strength,
            )?;
        }
        let mut def = def.clone();
        for frame in &mut def.frames {
            checked_vector("a joint's anchor", frame.anchor)?;
            frame.basis = checked_rotation("a joint's basis", frame.basis)?.into();
        }
        Ok(def)
    }

    /// Only the dynamic ends are told: a joint to the ground must not wake all that lies on it.
    fn note_joint_edit(&mut self, joint: u32) {
        for body in self.joints.list[joint as usize].bodies {
            if self.bodies.kind(body) == BodyKind::Dynamic {
                self.note_edit(body, Edit::Reshaped);
            }
        }
        self.plan_is_current = false;
    }
}
