//! Between a body's exact place in the engine and the `Transform` that shows it.

use bevy::math::DVec3;
use bevy::prelude::*;

use super::links::{BodyLink, Mover};
use crate::Simulation;
use crate::components::far::Unrounded;
use crate::hierarchy::{Ancestry, Places};
use crate::pose::Pose;

/// The share of a coordinate that it may lose on its way into a transform, by two roundings.
const ROUNDING: f64 = 2.0 * f32::EPSILON as f64;

impl BodyLink {
    /// The engine's pose, for its transform.
    pub fn shown(&self, ancestry: &Ancestry, engine: &cairn_solver::World) -> Option<Pose> {
        let pose = Pose::from(engine.body(self.id)?);
        match ancestry.is_exact() && !ancestry.is_plain() {
            true => ancestry.exact_to_local(engine.exact_position(self.id)?, pose.rotation),
            false => ancestry.to_local(pose),
        }
    }

    /// Whether `local` is no move. A pose that went through the engine or the hierarchy comes out rounded.
    pub fn is_at(
        &self,
        local: &Transform,
        ancestry: &Ancestry,
        engine: &cairn_solver::World,
    ) -> bool {
        let was_placed = self.placed.is_some_and(|(position, rotation)| {
            let wanted = ancestry.exact_pose(local);
            rotation == wanted.1
                && match ancestry.is_exact() {
                    true => position == wanted.0,
                    false => position.as_vec3() == wanted.0.as_vec3(),
                }
        });
        let flat = Pose::from(&ancestry.space.flatten(local));
        !ancestry.own.is_written && (was_placed || self.shown(ancestry, engine) == Some(flat))
    }

    /// What the translation of `local` stands for, in its parent's axes: the engine's place, in the
    /// coordinates that the game has left alone.
    pub fn exact_translation(
        &self,
        local: &Transform,
        ancestry: &Ancestry,
        engine: &cairn_solver::World,
    ) -> DVec3 {
        let space = ancestry.space;
        let [own, seen] = [local, &self.transform].map(|own| space.flatten(own).translation);
        let given = ancestry.own.resolve(own);
        let Some(now) = (engine.exact_position(self.id))
            .filter(|_| !ancestry.own.is_written && self.mover != Mover::Carrier)
        else {
            return given;
        };
        // A whole number of pixels stays one, though it is none in metres.
        let round = ancestry.up(given).as_vec3();
        let is_round = space.metres(round).as_dvec3().cmpeq(now);
        let now = ancestry.down(DVec3::select(
            is_round,
            round.as_dvec3(),
            space.exact_units(now),
        ));
        let (own, seen) = (own.as_dvec3(), seen.as_dvec3());
        let is_near = (now - given).abs().cmple(own.abs() * ROUNDING + 1e-8);
        DVec3::select(own.cmpeq(seen) & is_near, now, given)
    }

    /// Where `local` asks it to be, in m from the world's centre.
    pub fn goal(
        &self,
        local: &Transform,
        ancestry: &Ancestry,
        engine: &cairn_solver::World,
    ) -> DVec3 {
        let goal = ancestry.up(self.exact_translation(local, ancestry, engine));
        let goal = ancestry.space.exact_metres(goal);
        let now = engine.exact_position(self.id).unwrap_or(goal);
        // The way there and back may have cost a few bits.
        let is_same = (goal - now).abs().cmple(now.abs() * 8.0 * f64::EPSILON);
        DVec3::select(is_same, now, goal)
    }
}

impl Simulation {
    /// Where an entity is, in m from the world's centre. The engine knows that better than a transform
    /// does, for a body and for what is below one.
    pub(crate) fn locate(&self, entity: Entity, local: &Transform, ancestry: &Ancestry) -> DVec3 {
        let above = ancestry.ancestors().iter().map(|own| own.0);
        let link = (std::iter::once(entity).chain(above)).find_map(|own| self.bodies.get(own));
        let by_engine = link.and_then(|link| {
            let position = self.engine.exact_position(link.id)?;
            if link.entity == entity {
                return (!ancestry.own.is_written).then_some(position);
            }
            let turn = self.engine.body(link.id)?.rotation.as_dquat().normalize();
            let arm = link.arm(ancestry.exact_in(link.entity, local));
            Some(position + turn * arm)
        });
        by_engine.unwrap_or_else(|| ancestry.exact_pose(local).0)
    }

    /// [`locate`](Self::locate), for any entity.
    pub(crate) fn place_of(&self, entity: Entity, places: &mut Places) -> DVec3 {
        let local = places.local(entity);
        self.locate(entity, &local, places.ancestry(entity))
    }

    /// What a body that leaves the engine needs to come back to the same place, if its transform is not enough.
    pub(crate) fn parting_place(&self, entity: Entity, places: &mut Places) -> Option<Unrounded> {
        let (link, local) = (self.bodies.get(entity)?, places.local(entity));
        let ancestry = places.ancestry(entity);
        let shown = ancestry.space.flatten(&local).translation;
        let exact = link.exact_translation(&local, ancestry, &self.engine);
        (exact.is_finite() && exact != ancestry.own.resolve(shown)).then_some(Unrounded {
            exact,
            shown,
            ..ancestry.own
        })
    }
}

impl BodyLink {
    /// A point of its entity's own space, in m along the body's axes.
    fn arm(&self, point: DVec3) -> DVec3 {
        (self.shear.as_deref()).map_or(self.scale.as_dvec3() * point, |shear| *shear * point)
    }
}
