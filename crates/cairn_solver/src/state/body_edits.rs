//! Adding, changing and removing bodies, with values that have been checked.

use cairn_common::BodyKind;
use cairn_math::{Quaternion, Vector};

use super::body::{Activity, BodyDef, Collider, Dynamics, Kinematics, Motion};
use super::{Edit, State};
use crate::id::BodyId;
use crate::position::Position;

impl State {
    pub fn add_body(&mut self, def: &BodyDef, motion: Kinematics) -> BodyId {
        let id = self.bodies.insert();
        self.bodies.set_dynamics(id.0.index, &def.dynamics);
        self.bodies.motions[id.index()] = Motion::new(motion);
        self.bodies
            .rebuild(id.0.index, def.kind, def.collider.clone(), def.can_sleep);
        self.note_edit(id.0.index, Edit::Moved);
        id
    }

    pub fn remove_body(&mut self, body: u32) {
        while let Some(&joint) = self.bodies.joints[body as usize].last() {
            self.remove_joint(joint);
        }
        self.bodies.dynamics[body as usize] = None;
        self.replace(body, BodyKind::Static, None);
        self.contact_index.0.take();
        self.bodies.slots.retire(body);
        self.bodies.len -= 1;
    }

    /// Says whether the body has moved.
    pub fn set_pose(&mut self, body: u32, origin: Position, rotation: Quaternion) -> bool {
        let is_new = (origin, rotation)
            != (
                self.bodies.origin(body),
                self.bodies.kinematics(body).rotation,
            );
        if is_new {
            self.bodies.place(body, origin, rotation);
            self.note_edit(body, Edit::Moved);
        }
        is_new
    }

    pub fn set_velocity(&mut self, body: u32, linear: Vector, angular: Vector) {
        let old = self.bodies.kinematics(body);
        if (linear, angular) != (old.linear, old.angular)
            && self.bodies.kind(body) != BodyKind::Static
        {
            self.bodies.motions[body as usize]
                .edit(|body| (body.linear, body.angular) = (linear, angular));
            self.note_edit(body, Edit::Pushed);
        }
    }

    pub fn set_kind(&mut self, body: u32, kind: BodyKind) {
        self.replace(body, kind, self.bodies.colliders[body as usize].clone());
        self.joints.recolor(&self.bodies, body);
    }

    pub fn set_collider(&mut self, body: u32, collider: Option<Collider>) {
        let (kind, old) = (
            self.bodies.kind(body),
            &self.bodies.colliders[body as usize],
        );
        if *old == collider {
            return;
        }
        // Its contacts' forces are a fair start while its form and rough mass stay.
        let is_similar = old
            .as_ref()
            .zip(collider.as_ref())
            .is_some_and(|(old, new)| {
                old.form(kind) == new.form(kind)
                    && old.is_sensor == new.is_sensor
                    && new.mass_properties().mass >= 0.5 * old.mass_properties().mass
            });
        if is_similar {
            if self.bodies.activity(body) == Activity::Idle {
                self.disturb(body);
            }
            let can_sleep = self.bodies.properties[body as usize].can_sleep();
            self.bodies.rebuild(body, kind, collider, can_sleep);
            self.joints.remount(&self.bodies, body);
            self.note_edit(body, Edit::Reshaped);
        } else {
            self.replace(body, kind, collider);
        }
        self.review_islands();
    }

    pub fn set_dynamics(&mut self, body: u32, dynamics: &Dynamics) {
        let old = self.bodies.dynamics(body);
        if (dynamics.point_mass, dynamics.solver_choice()) != (old.point_mass, old.solver_choice())
        {
            self.review_islands();
        }
        self.bodies.set_dynamics(body, dynamics);
        self.refresh(body, self.bodies.properties[body as usize].can_sleep());
    }

    pub fn set_can_sleep(&mut self, body: u32, can_sleep: bool) {
        if can_sleep != self.bodies.properties[body as usize].can_sleep() {
            self.refresh(body, can_sleep);
        }
    }

    /// A character has pairs only with dynamic bodies, so those that a body had are void.
    pub fn set_is_character(&mut self, body: u32, is_character: bool) {
        self.replace(
            body,
            BodyKind::Dynamic,
            self.bodies.colliders[body as usize].clone(),
        );
        self.bodies.refilter(body, BodyKind::Dynamic, is_character);
    }

    fn refresh(&mut self, body: u32, can_sleep: bool) {
        let collider = self.bodies.colliders[body as usize].clone();
        self.bodies
            .rebuild(body, self.bodies.kind(body), collider, can_sleep);
        self.wake_body(body);
    }

    fn replace(&mut self, body: u32, kind: BodyKind, collider: Option<Collider>) {
        self.note_support_lost(body);
        let can_sleep = self.bodies.properties[body as usize].can_sleep();
        self.bodies.rebuild(body, kind, collider, can_sleep);
        self.joints.remount(&self.bodies, body);
        self.wake_body(body);
        self.is_planned.0 = false;
    }
}
