//! Adding, reading, changing and removing joints.

use cairn_math::glam::{Quat, Vec3};

use super::World;
use crate::error::{Error, checked_rotation, checked_vector, require, require_amount};
use crate::id::{BodyId, JointId, WORLD};
use crate::position::Position;
use crate::state::joint::{BrokenJoint, JointDef, JointFrame, JointState, Layout};

impl World {
    /// The frame on `body` that now lies at this anchor and basis in the world.
    pub fn joint_frame(
        &self,
        body: BodyId,
        anchor: Vec3,
        basis: Quat,
    ) -> Result<JointFrame, Error> {
        let anchor = self
            .state
            .origin
            .checked("a joint's anchor", anchor, None)?;
        let basis = checked_rotation("a joint's basis", basis)?;
        let body = self.state.bodies.joint_end(body)?;
        let (origin, rotation) = (
            self.state.bodies.origin(body),
            self.state.bodies.kinematics(body).rotation,
        );
        let arm = match body {
            WORLD => self.state.origin.measure(anchor).into(),
            _ => Position::from(anchor) - origin,
        };
        Ok(JointFrame {
            anchor: rotation.unrotate(arm).into(),
            basis: (rotation.conjugate() * basis).into(),
        })
    }

    /// Adds a joint. One with no dynamic body waits until it has one.
    pub fn add_joint(&mut self, def: &JointDef) -> Result<JointId, Error> {
        Ok(self.state.add_joint(self.checked_joint(def)?))
    }

    /// Changes a joint. It keeps its load if it keeps its bodies and its rows.
    pub fn set_joint(&mut self, id: JointId, def: &JointDef) -> Result<(), Error> {
        let joint = self.state.joints.index(id)?;
        self.state.set_joint(joint, self.checked_joint(def)?);
        Ok(())
    }

    /// Removes a joint.
    pub fn remove_joint(&mut self, id: JointId) -> Result<(), Error> {
        self.state.remove_joint(self.state.joints.index(id)?);
        Ok(())
    }

    /// What a joint carries, and where it is.
    pub fn joint(&self, id: JointId) -> Option<JointState> {
        Some(self.state.joints.state(
            &self.state.bodies,
            self.state.joints.index(id).ok()?,
            self.state.origin,
        ))
    }

    /// Every joint, by index.
    pub fn joints(&self) -> impl Iterator<Item = JointId> {
        self.state.joints.slots.keys().map(JointId)
    }

    /// The joints that broke in the last step, by index.
    pub fn broken_joints(&self) -> &[BrokenJoint] {
        &self.report.broken_joints
    }

    fn checked_joint(&self, def: &JointDef) -> Result<JointDef, Error> {
        let [first, second] = def.bodies;
        if self.state.bodies.joint_end(first)? == self.state.bodies.joint_end(second)? {
            return Err(Error::JoinedToItself(first));
        }
        self.check_joint_values(def)?;
        let mut def = def.clone();
        for (frame, body) in def.frames.iter_mut().zip(def.bodies) {
            frame.basis = checked_rotation("a joint's basis", frame.basis)?.into();
            if body == BodyId::WORLD {
                let exact = self.locate("a joint's anchor", frame.anchor, def.exact_anchor)?;
                (frame.anchor, def.exact_anchor) = (exact.as_vec3(), Some(exact));
            }
        }
        Ok(def)
    }

    /// All of a joint but whether its bodies exist.
    pub(super) fn check_joint_values(&self, def: &JointDef) -> Result<(), Error> {
        if let Some(exact) = def.exact_anchor {
            let is_on_world = def.bodies.contains(&BodyId::WORLD);
            require(
                is_on_world,
                "an exact anchor",
                "for a joint to the world",
                "for one between two bodies",
            )?;
            self.checked_place("a joint's anchor", exact)?;
        }
        def.kind.validate()?;
        self.fit().joint(def)?;
        for strength in [def.break_force, def.break_torque] {
            require(
                strength >= 0.0,
                "a joint's strength",
                "zero or more",
                strength,
            )?;
        }
        for end in 0..2 {
            require_amount("a joint's damping", def.damping[end])?;
            require_amount("a joint's compliance", def.compliance[end])?;
        }
        if def.compliance != [0.0; 2] {
            let space = self.state.bodies.space;
            let rigid = JointDef {
                compliance: [0.0; 2],
                ..def.clone()
            };
            require(
                Layout::of(space, def).0 != Layout::of(space, &rigid).0,
                "a joint's compliance",
                "for an axis that is locked, since limits stay hard",
                format_args!("{:?}", def.compliance),
            )?;
        }
        for frame in def.frames {
            checked_vector("a joint's anchor", frame.anchor)?;
            checked_rotation("a joint's basis", frame.basis)?;
        }
        Ok(())
    }
}
