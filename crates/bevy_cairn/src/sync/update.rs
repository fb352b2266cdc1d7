//! Hands one body's components to the engine, whose setters ignore a value that it already has.

use std::sync::Arc;

use bevy::ecs::entity::EntityHashSet;
use bevy::prelude::*;
use cairn_solver::BodyKind;

use super::assemble::{Rejects, assemble};
use super::description::{BodyItem, Descriptions};
use super::links::{BodyLink, Mover};
use super::pass::Pass;
use super::refusals::{Fault, Refused};
use crate::Sleeping;
use crate::face::{AsVector, Face, Lift};
use crate::hierarchy::{Ancestry, is_alike};
use crate::pose::Pose;
use crate::space::Space;

/// A kinematic body that is moved faster than this, in m/s or rad/s, is teleported.
const FASTEST_GLIDE: f32 = 50.0;

pub(super) fn world_transform(
    local: &Transform,
    ancestry: &Ancestry,
) -> Result<Transform, Refused> {
    let world = ancestry.to_world(local);
    if world.scale.is_finite() {
        Ok(world)
    } else {
        let scale = world.scale;
        Err(format!("its rotation and scale, and its ancestors', must be finite, but give a scale of {scale}").into())
    }
}

pub(super) struct BodyUpdate<'a, 'w, 's, F: Face> {
    pub space: Space,
    pub engine: &'a mut cairn_solver::World,
    pub link: &'a mut BodyLink,
    pub body: &'a BodyItem<'w, 's, F>,
    pub commands: EntityCommands<'a>,
    pub kind: BodyKind,
    pub kind_before: Option<BodyKind>,
}

impl<F: Face> BodyUpdate<'_, '_, '_, F> {
    /// Each part stands alone, so that a fault in one spares the others.
    pub fn run(
        &mut self,
        carrier: Option<&BodyLink>,
        ancestry: &Ancestry,
        descriptions: &Descriptions<F>,
        pass: &Pass,
        rejects: &mut Rejects,
    ) -> [(Fault, Result<(), Refused>); 6] {
        let results = [
            (Fault::Transform, self.transform(carrier, ancestry, pass)),
            (Fault::Collider, self.collider(descriptions, rejects)),
            (Fault::Kind, self.kind()),
            (Fault::Dynamics, self.dynamics()),
            (Fault::Driver, self.driver()),
            (
                Fault::Velocity,
                if carrier.is_some() {
                    Ok(())
                } else {
                    self.velocity()
                },
            ),
        ];
        self.sleep();
        results
    }

    fn transform(
        &mut self,
        carrier: Option<&BodyLink>,
        ancestry: &Ancestry,
        pass: &Pass,
    ) -> Result<(), Refused> {
        let local = self
            .body
            .transform
            .unwrap_or(&self.link.transform)
            .to_owned();
        let result = world_transform(&local, ancestry).and_then(|world| {
            match carrier {
                Some(carrier) => self.seat(&local, carrier, ancestry)?,
                None => self.place(&local, Pose::from(&world), ancestry, pass)?,
            }
            (self.link.transform, self.link.scale) = (local, world.scale);
            // A new shear makes a new shape, so one that is only rounded otherwise is not taken.
            match (ancestry.shear(&local, &world), &self.link.shear) {
                (Some(new), Some(old)) if is_alike(&new, old) => {}
                (new, _) => self.link.shear = new.map(Arc::new),
            }
            Ok(())
        });
        if result.is_err() {
            self.commands.try_insert(self.link.transform);
        }
        result
    }

    fn seat(
        &mut self,
        local: &Transform,
        carrier: &BodyLink,
        ancestry: &Ancestry,
    ) -> Result<(), Refused> {
        let mut seat = ancestry.to_axes_of(carrier.entity, carrier.scale, local);
        if let Some(shear) = carrier.shear.as_deref() {
            let unscaled = ancestry.to_axes_of(carrier.entity, Vec3::ONE, local);
            seat.translation = (*shear * unscaled.translation.as_dvec3()).as_vec3();
        }
        self.kind()?;
        self.engine.set_carrier(
            self.link.id,
            Some((carrier.id, seat.translation, seat.rotation)),
        )?;
        (self.link.mover, self.link.placed) = (Mover::Carrier, None);
        Ok(())
    }

    fn place(
        &mut self,
        local: &Transform,
        world: Pose,
        ancestry: &Ancestry,
        pass: &Pass,
    ) -> Result<(), Refused> {
        let id = self.link.id;
        if self.link.mover == Mover::Carrier {
            self.engine.set_carrier(id, None)?;
            self.link.mover = Mover::Simulation;
        }
        if self.link.is_at(local, ancestry, self.engine) {
            return Ok(());
        }
        let now = self.engine.body(id).map_or(world, Pose::from);
        let goal = (ancestry.is_exact()).then(|| self.link.goal(local, ancestry, self.engine));
        let distance = match goal.zip(self.engine.exact_position(id)) {
            Some((goal, now)) => goal.distance(now) as f32,
            None => now.translation.distance(world.translation),
        };
        // A move of the exact position alone keeps the bits of the rotation.
        let rotation = match goal.and_then(|_| self.link.shown(ancestry, self.engine)) {
            Some(shown) if shown.rotation == self.space.flatten(local).rotation => now.rotation,
            _ => world.rotation,
        };
        let placed = Some(ancestry.exact_pose(local));
        if goal.is_some() && distance == 0.0 && rotation == now.rotation {
            self.link.placed = placed;
            return Ok(());
        }
        let reach = FASTEST_GLIDE * pass.longest_move;
        let turn = 2.0
            * (now.rotation.as_dquat().inverse() * world.rotation.as_dquat().normalize())
                .xyz()
                .length();
        if self.is_led_by_transform() && distance < reach && (turn as f32) < reach {
            match goal {
                Some(goal) => (self.engine).glide_exactly(id, goal, rotation, pass.move_seconds),
                None => (self.engine).glide(id, world.translation, rotation, pass.move_seconds),
            }?;
            self.link.mover = Mover::Game(pass.is_in_tick.then_some((&self.link.transform).into()));
        } else {
            match goal {
                Some(goal) => self.engine.set_exact_pose(id, goal, rotation),
                None => self.engine.set_pose(id, world.translation, rotation),
            }?;
            self.link.mover = Mover::Simulation;
        }
        self.link.placed = placed;
        Ok(())
    }

    fn is_led_by_transform(&self) -> bool {
        let velocities = self.body.velocities();
        [Some(self.kind), self.kind_before] == [Some(BodyKind::Kinematic); 2]
            && velocities
                .into_iter()
                .flatten()
                .all(|velocity| velocity == Vec3::ZERO)
    }

    fn collider(
        &mut self,
        descriptions: &Descriptions<F>,
        rejects: &mut Rejects,
    ) -> Result<(), Refused> {
        // Only a dynamic body needs mass, so one that stops being dynamic may give it up at once.
        if self.kind != BodyKind::Dynamic {
            self.kind()?;
        }
        let (collider, assembly) = assemble(
            self.body,
            (self.link.scale, self.link.shear.as_deref()),
            self.link.assembly.as_ref(),
            descriptions,
            rejects,
        )?;
        self.engine.set_collider(self.link.id, collider)?;
        // A collider that has left may start contacts of its own, so those in its name must end.
        if let Some(old) = std::mem::replace(&mut self.link.assembly, assembly) {
            let mut kept = EntityHashSet::from_iter([self.link.entity]);
            kept.extend(self.link.assembly.iter().flat_map(|new| new.entities()));
            if old.entities().any(|entity| !kept.contains(&entity)) {
                self.engine.restart_contact_events(self.link.id)?;
            }
        }
        Ok(())
    }

    fn kind(&mut self) -> Result<(), Refused> {
        Ok(self.engine.set_kind(self.link.id, self.kind)?)
    }

    fn dynamics(&mut self) -> Result<(), Refused> {
        let has_collider = self.engine.collider(self.link.id).is_some();
        Ok(self.engine.set_dynamics(
            self.link.id,
            &self
                .body
                .traits
                .dynamics(self.link.scale, has_collider, self.space),
        )?)
    }

    /// A character or a vehicle that is not dynamic is an ordinary body for the while.
    fn driver(&mut self) -> Result<(), Refused> {
        let (id, traits) = (self.link.id, &self.body.traits);
        if !traits.is_vehicle {
            self.engine.set_vehicle(id, None)?;
        }
        let character = traits
            .character
            .filter(|_| self.engine.kind(id) == Some(BodyKind::Dynamic));
        Ok(self.engine.set_character(
            id,
            character
                .map(|own| own.lift(self.space).to_engine())
                .as_ref(),
        )?)
    }

    fn velocity(&mut self) -> Result<(), Refused> {
        let link = &mut *self.link;
        let [linear, angular] = self.body.velocities();
        let linear = linear.unwrap_or(link.linear_velocity);
        let angular = angular.unwrap_or(link.angular_velocity);

        let kind = self.engine.kind(link.id);
        let kind_changed = kind != self.kind_before;
        if kind_changed || (linear, angular) != (Vec3::ZERO, Vec3::ZERO) {
            link.mover = Mover::Simulation;
        }
        if kind_changed && kind == Some(BodyKind::Static) {
            (link.linear_velocity, link.angular_velocity) = (Vec3::ZERO, Vec3::ZERO);
            self.write_velocity();
        } else if kind_changed || (linear, angular) != (link.linear_velocity, link.angular_velocity)
        {
            let in_metres = self.space.metres(linear);
            if let Err(cause) = self.engine.set_velocity(link.id, in_metres, angular) {
                self.write_velocity();
                return Err(cause.into());
            }
            (link.linear_velocity, link.angular_velocity) = (linear, angular);
        }
        Ok(())
    }

    fn write_velocity(&mut self) {
        if self.body.linear_velocity.is_some() {
            (self.commands).try_insert(F::LinearVelocity::of(self.link.linear_velocity));
        }
        if self.body.angular_velocity.is_some() {
            (self.commands).try_insert(F::AngularVelocity::of(self.link.angular_velocity));
        }
    }

    fn sleep(&mut self) {
        let id = self.link.id;
        // These two refuse only an unknown id.
        let _ = self.engine.set_can_sleep(id, !self.body.sleeping_disabled);
        if self.link.sleeping && !self.body.sleeping {
            let _ = self.engine.wake(id);
        }
        self.link.sleeping = self.kind != BodyKind::Static
            && self.engine.body(id).is_some_and(|state| state.sleeping);
        if self.link.sleeping != self.body.sleeping {
            mark_sleeping(&mut self.commands, self.link.sleeping);
        }
    }
}

pub(crate) fn mark_sleeping(entity: &mut EntityCommands, sleeping: bool) {
    if sleeping {
        entity.try_insert(Sleeping);
    } else {
        entity.try_remove::<Sleeping>();
    }
}
