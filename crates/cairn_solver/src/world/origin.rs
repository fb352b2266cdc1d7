//! Places far from the world's centre: the floating origin, and exact positions.

use cairn_math::glam::{DVec3, Quat, Vec3};

use super::World;
use crate::error::{Error, checked_place};
use crate::id::BodyId;
use crate::position::{Origin, Position};

impl World {
    /// What every place that is a [`Vec3`] is measured from, in m from the world's centre.
    pub fn origin(&self) -> DVec3 {
        self.state.origin.0
    }

    /// Measures the places that are given and reported from here. It is zero at first.
    ///
    /// Bodies behave alike anywhere, wherever the origin is: only a [`Vec3`] far from it is coarse. So
    /// this moves and wakes nothing, and changes no bit of the simulation.
    ///
    /// ```
    /// use cairn_solver::{BodyDef, DVec3, Vec3, World};
    ///
    /// let (mut world, far) = (World::new(), DVec3::new(1e7, 0.0, 0.0));
    /// let body = world.add_body(&BodyDef::default().with_exact_position(far + 0.25))?;
    /// world.set_origin(far)?;
    /// assert_eq!(world.body(body).unwrap().position, Vec3::splat(0.25));
    /// # Ok::<(), cairn_solver::Error>(())
    /// ```
    pub fn set_origin(&mut self, origin: DVec3) -> Result<(), Error> {
        let (old, new) = (
            self.state.origin,
            Origin(self.checked_place("an origin", origin)?),
        );
        self.state.set_origin(new);
        self.features.set_origin(new);
        for joint in &mut self.report.broken_joints {
            joint.state.anchors = (joint.state.anchors).map(|at| new.measure(old.locate(at)));
        }
        Ok(())
    }

    /// Where a body's origin is, in m from the world's centre.
    pub fn exact_position(&self, id: BodyId) -> Option<DVec3> {
        let body = self.state.bodies.index(id).ok()?;
        Some(self.state.bodies.origin(body).exact())
    }

    /// [`set_pose`](Self::set_pose), in m from the world's centre.
    pub fn set_exact_pose(
        &mut self,
        id: BodyId,
        position: DVec3,
        rotation: Quat,
    ) -> Result<(), Error> {
        let position = self.exact_goal(id, position, rotation)?;
        (self.features).set_pose(&mut self.state, id, position, rotation)
    }

    /// [`glide`](Self::glide), in m from the world's centre.
    pub fn glide_exactly(
        &mut self,
        id: BodyId,
        position: DVec3,
        rotation: Quat,
        seconds: f32,
    ) -> Result<(), Error> {
        let position = self.exact_goal(id, position, rotation)?;
        (self.features.movers).glide(&mut self.state, id, position, rotation, seconds)
    }

    pub(super) fn checked_place(&self, name: &'static str, place: DVec3) -> Result<DVec3, Error> {
        self.fit().linear(name, place.as_vec3())?;
        checked_place(name, place)
    }

    /// A place that is given as `exact`, or else from the origin.
    pub(super) fn locate(
        &self,
        name: &'static str,
        place: Vec3,
        exact: Option<DVec3>,
    ) -> Result<DVec3, Error> {
        self.fit().linear(name, place)?;
        self.checked_place(name, self.state.origin.checked(name, place, exact)?)
    }

    /// Where a body is to go. It keeps the exact coordinates that round to those given.
    pub(super) fn goal(
        &self,
        id: BodyId,
        position: Vec3,
        rotation: Quat,
    ) -> Result<Position, Error> {
        self.fit().rotation("rotation", rotation)?;
        let (body, origin) = (self.state.bodies.index(id)?, self.state.origin);
        let exact = self.locate("position", position, None)?;
        Ok((self.state.bodies.origin(body)).updated(exact, |at| origin.measure(at).as_dvec3()))
    }

    fn exact_goal(&self, id: BodyId, position: DVec3, rotation: Quat) -> Result<Position, Error> {
        self.fit().rotation("rotation", rotation)?;
        let present = self.state.bodies.origin(self.state.bodies.index(id)?);
        Ok(present.updated(self.checked_place("position", position)?, |at| at))
    }
}
