//! What a query is given, and what it finds.

use core::cmp::Ordering;
use core::fmt;

use cairn_collision::query::Found;
use cairn_math::Vector;
use cairn_math::glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};

use crate::id::BodyId;
use crate::position::{Origin, Position};
use crate::state::body::{Bodies, Part};

/// A straight path.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ray {
    /// Where it starts, in m.
    pub origin: Vec3,
    /// It need not be normalised.
    pub direction: Vec3,
    /// Its length, in m. More than 10,000 km counts as that.
    pub max_distance: f32,
}

impl Ray {
    /// A ray of this length, which may be infinite.
    pub fn new(origin: Vec3, direction: Vec3, max_distance: f32) -> Self {
        Self {
            origin,
            direction,
            max_distance,
        }
    }
}

/// What a cast makes of the solids, and the triangles of meshes, that it touches from the start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum InitialOverlap {
    /// They are hit at distance zero.
    #[default]
    Hit,
    /// Only those that it moves deeper into are.
    HitIfApproaching,
    /// None is.
    Ignore,
}

/// Which bodies a query sees. By default, all but sensors.
#[derive(Clone, Copy)]
pub struct QueryFilter<'a> {
    mask: u32,
    sees_sensors: bool,
    pub(super) initial_overlap: InitialOverlap,
    pub(crate) origin: Option<DVec3>,
    predicate: Option<&'a dyn Fn(BodyId) -> bool>,
    part_predicate: Option<&'a dyn Fn(BodyId, u32) -> bool>,
}

impl Default for QueryFilter<'_> {
    fn default() -> Self {
        Self {
            mask: u32::MAX,
            sees_sensors: false,
            initial_overlap: InitialOverlap::Hit,
            origin: None,
            predicate: None,
            part_predicate: None,
        }
    }
}

impl<'a> QueryFilter<'a> {
    /// Sees only colliders on one of these layers. With all bits set, it sees those on none too.
    pub fn with_mask(self, mask: u32) -> Self {
        Self { mask, ..self }
    }

    /// Sets whether it sees sensors.
    pub fn with_sensors(self, sees_sensors: bool) -> Self {
        Self {
            sees_sensors,
            ..self
        }
    }

    /// Sets what a cast makes of what it touches from the start.
    pub fn with_initial_overlap(self, initial_overlap: InitialOverlap) -> Self {
        Self {
            initial_overlap,
            ..self
        }
    }

    /// Measures the query's places, and those of its hits, from here instead of the
    /// [world's origin](crate::World::set_origin). It is in m from the world's centre.
    pub fn with_origin(self, origin: DVec3) -> Self {
        let origin = Some(origin);
        Self { origin, ..self }
    }

    /// Sees only the bodies that `predicate` accepts. It is asked in no set order.
    pub fn with_predicate(self, predicate: &'a dyn Fn(BodyId) -> bool) -> Self {
        Self {
            predicate: Some(predicate),
            ..self
        }
    }

    /// Leaves out the parts of compounds, and the triangles of meshes, that `predicate` refuses.
    pub fn with_part_predicate(self, predicate: &'a dyn Fn(BodyId, u32) -> bool) -> Self {
        Self {
            part_predicate: Some(predicate),
            ..self
        }
    }

    pub(crate) fn admits_part(&self, store: &Bodies, body: u32, part: u32) -> bool {
        let is_wanted =
            |own: Part| own.is_enabled && (self.mask == u32::MAX || own.layers & self.mask != 0);
        store.part(body, part).is_some_and(is_wanted)
            && self
                .part_predicate
                .is_none_or(|accepts| accepts(store.id(body), part))
    }

    pub(crate) fn admits(&self, store: &Bodies, body: u32) -> bool {
        store.colliders[body as usize]
            .as_ref()
            .is_some_and(|collider| {
                store.is_on(body, self.mask)
                    && (self.sees_sensors || !collider.is_sensor)
                    && self.predicate.is_none_or(|accepts| accepts(store.id(body)))
            })
    }
}

impl fmt::Debug for QueryFilter<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        (formatter.debug_struct("QueryFilter"))
            .field("mask", &self.mask)
            .field("sees_sensors", &self.sees_sensors)
            .field("initial_overlap", &self.initial_overlap)
            .field("origin", &self.origin)
            .finish_non_exhaustive()
    }
}

/// A place on a body that a query found, in world space.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct QueryHit {
    /// Whose it is.
    pub body: BodyId,
    /// Along the path, or from the point, in m.
    pub distance: f32,
    /// On the body.
    pub point: Vec3,
    /// The unit vector out of the body.
    pub normal: Vec3,
    /// The index of a mesh's triangle or a compound's part, and otherwise zero.
    pub part: u32,
    exact_point: DVec3,
}

impl QueryHit {
    /// The [`point`](Self::point), in m from the world's centre.
    pub fn exact_point(&self) -> DVec3 {
        self.exact_point
    }

    pub(crate) fn position(&self) -> Position {
        self.exact_point.into()
    }

    pub(crate) fn set_origin(&mut self, origin: Origin) {
        self.point = origin.measure(self.exact_point);
    }

    pub(crate) fn new(body: BodyId, found: Found, origin: Origin) -> Self {
        Self {
            body,
            // Adding zero drops the sign of a zero, which would upset the order.
            distance: found.distance as f32 + 0.0,
            point: origin.measure(found.point),
            exact_point: found.point,
            normal: found.normal.as_vec3(),
            part: found.piece,
        }
    }

    /// How the surface moves on its body there, as on a conveyor belt.
    pub(crate) fn belt_velocity(&self, store: &Bodies) -> Vector {
        let (body, normal) = (self.body.0.index, Vector::from(self.normal));
        let belt = store
            .part(body, self.part)
            .map_or(Vec3::ZERO, |part| part.material.surface_velocity);
        let belt = store.kinematics(body).rotation.rotate(belt.into());
        belt - normal * belt.dot(normal)
    }

    pub(crate) fn order(&self, other: &Self) -> Ordering {
        (self.distance.total_cmp(&other.distance)).then(self.body.cmp(&other.body))
    }
}
