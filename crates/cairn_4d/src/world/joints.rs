//! Adding, changing and removing joints.

use cairn_common::put;
use cairn_math::four::{Rotor, Vector4};
use cairn_math::glam::Vec4;

use super::World;
use crate::error::{Error, checked_rotation, checked_vector};
use crate::id::WORLD;
use crate::solve::Twist;
use crate::store::Joint;
use crate::{BodyId, JointDef, JointFrame, JointId};

impl World {
    /// Adds a joint. The order of these calls is part of what decides the results.
    pub fn add_joint(&mut self, def: &JointDef) -> Result<JointId, Error> {
        let joint = self.checked_joint(def)?;
        let id = JointId(self.joints.slots.take());
        put(&mut self.joints.items, id.0.index, joint);
        self.joints.len += 1;
        self.link(id.0.index, true);
        Ok(id)
    }

    /// Changes a joint. Between the same bodies it keeps its load, so a motor or a frame may be
    /// changed at every step.
    pub fn set_joint(&mut self, id: JointId, def: &JointDef) -> Result<(), Error> {
        let (index, new) = (self.joints.index(id)?, self.checked_joint(def)?);
        let old = &mut self.joints.items[id.index()];
        if (old.bodies, old.def.collide) != (new.bodies, new.def.collide) {
            self.link(index, false);
            self.joints.items[id.index()] = new;
            self.link(index, true);
        } else if old.def != new.def {
            old.def = new.def;
            new.bodies.into_iter().for_each(|body| self.wake_body(body));
        }
        Ok(())
    }

    /// Removes a joint.
    pub fn remove_joint(&mut self, id: JointId) -> Result<(), Error> {
        self.drop_joint(self.joints.index(id)?);
        Ok(())
    }

    /// The frame on a body that is now at this place in the world. Use it on both bodies to join
    /// them as they stand.
    pub fn joint_frame(&self, id: BodyId, anchor: Vec4, basis: Rotor) -> Result<JointFrame, Error> {
        let body = self.joint_end(id)?;
        let undo = self.bodies.motions[body as usize].rotation.inverse();
        let anchor = undo * (Vector4::from(anchor) - self.bodies.origin(body));
        Ok(JointFrame::new(anchor.into(), undo * basis))
    }

    fn joint_end(&self, id: BodyId) -> Result<u32, Error> {
        if id == BodyId::WORLD {
            Ok(WORLD)
        } else {
            self.bodies.index(id)
        }
    }

    fn checked_joint(&self, def: &JointDef) -> Result<Joint, Error> {
        let bodies = [
            self.joint_end(def.bodies[0])?,
            self.joint_end(def.bodies[1])?,
        ];
        if bodies[0] == bodies[1] {
            return Err(Error::JoinedToItself(def.bodies[0]));
        }
        for motor in def.kind.motors().into_iter().flatten() {
            motor.validate()?;
        }
        let mut def = def.clone();
        for frame in &mut def.frames {
            checked_vector("a joint's anchor", frame.anchor)?;
            frame.basis = checked_rotation("a joint's basis", frame.basis)?;
        }
        Ok(Joint {
            def,
            bodies,
            load: Twist::default(),
            motor_torques: [0.0; 2],
            angles: [0.0; 2],
        })
    }

    pub(super) fn drop_joint(&mut self, joint: u32) {
        self.link(joint, false);
        self.joints.slots.retire(joint);
        self.joints.slots.reuse_retired();
        self.joints.len -= 1;
    }

    /// Enters a joint in its bodies' lists, or takes it out.
    fn link(&mut self, joint: u32, is_linked: bool) {
        let ends = self.joints.items[joint as usize].bodies;
        for body in ends {
            let joints = &mut self.bodies.details[body as usize].joints;
            if is_linked {
                joints.push(joint);
            } else {
                joints.retain(|&other| other != joint);
            }
            self.wake_body(body);
        }
        // Whether the two collide may have changed. A dynamic body's pairs are all awake by now.
        let dynamic = ends.into_iter().find(|&body| self.bodies.is_dynamic(body));
        if let Some(body) = dynamic.filter(|_| !ends.contains(&WORLD)) {
            self.renew_pairs(body);
        }
    }

    pub(super) fn list_awake_joints(&mut self) {
        self.awake_joints.clear();
        if self.joints.len > 0 {
            let dynamic = self
                .bodies
                .awake
                .iter()
                .filter(|&&body| self.bodies.is_dynamic(body));
            self.awake_joints
                .extend(dynamic.flat_map(|&body| &self.bodies.details[body as usize].joints));
            self.awake_joints.sort_unstable();
            self.awake_joints.dedup();
        }
    }
}
