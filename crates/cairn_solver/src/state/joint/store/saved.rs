//! Joints as they are saved.

use cairn_common::Color;
use serde::{Deserialize, Serialize};

use super::{Joints, WarmStart};
use crate::error::{Error, ensure};
use crate::id::{BodyId, Slots};
use crate::state::body::Bodies;
use crate::state::joint::{JointDef, JointKind};

#[derive(Debug, Serialize, Deserialize)]
struct SavedJoint {
    def: JointDef,
    color: Color,
    warm_start: WarmStart,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct SavedJoints {
    slots: Slots,
    /// Of the slots that are used.
    list: Vec<SavedJoint>,
}

impl SavedJoints {
    pub fn of(joints: &Joints) -> Self {
        let joint = |index: usize| SavedJoint {
            def: joints.list[index].def.clone(),
            color: joints.ties[index].edge.color,
            warm_start: joints.warm_starts[index],
        };
        Self {
            slots: joints.slots.clone(),
            list: Vec::from_iter(joints.slots.keys().map(|key| joint(key.index as usize))),
        }
    }

    pub fn defs(&self) -> impl Iterator<Item = &JointDef> {
        self.list.iter().map(|own| &own.def)
    }

    /// Attaches them in rising order.
    pub fn load(self, store: &mut Bodies) -> Result<Joints, Error> {
        let has_slots = self.slots.is_sound(0) && self.slots.keys().count() == self.list.len();
        ensure(has_slots, "each joint has a slot", 0)?;
        let (mut joints, mut list) = (Joints::default(), self.list.into_iter());
        for joint in 0..self.slots.count() as u32 {
            match self.slots.is_used(joint).then(|| list.next()).flatten() {
                Some(saved) => saved.load(&mut joints, store, joint)?,
                None => {
                    let blank = JointDef::new(JointKind::ball(), BodyId::WORLD, BodyId::WORLD);
                    joints.fill(store, joint, blank, Color::OVERFLOW);
                }
            }
        }
        joints.slots = self.slots;
        Ok(joints)
    }
}

impl SavedJoint {
    fn load(self, joints: &mut Joints, store: &mut Bodies, joint: u32) -> Result<(), Error> {
        let [first, second] = self.def.bodies;
        let bodies = [store.joint_end(first)?, store.joint_end(second)?];
        let are_two = first != second && bodies.iter().all(|&own| own == 0 || store.exists(own));
        ensure(are_two, "a joint has two bodies", joint)?;
        let dynamic = store.are_dynamic(bodies);
        let is_free =
            self.color.suits(dynamic) && joints.coloring.claim(bodies, dynamic, self.color);
        ensure(
            is_free,
            "no two joints of a colour share a dynamic body",
            joint,
        )?;
        joints.attach_as(store, joint, self.def, self.color);
        joints.warm_starts[joint as usize] = self.warm_start;
        Ok(())
    }
}
