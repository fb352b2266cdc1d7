//! Every body of a world, in arrays by index.

use std::sync::Arc;

use cairn_common::BodyKind;
use cairn_math::glam::BVec3;
use cairn_math::{Quaternion, Space, Symmetric, Vector, clone_in_place};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{
    BodyState, Bounds, Collider, Dynamics, Filter, Flag, Kinematics, Motion, RestPose, Review,
    Size, StoredProperties,
};
use crate::error::Error;
use crate::id::{BodyId, Slots, WORLD, put};
use crate::position::{Origin, Position};
use crate::state::sector::SectorAabb;
use crate::table::Table;
use crate::tuning::collision::ORIGIN_RANGE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Activity {
    /// Static, or kinematic and still.
    Idle,
    /// Dynamic, at this place in [`Bodies::awake`].
    Awake(u32),
    /// Kinematic and moving, at this place in [`Bodies::driven`].
    Driven(u32),
    /// Dynamic, in this sleeping island.
    Asleep(u32),
}

impl Activity {
    pub fn is_moving(self) -> bool {
        matches!(self, Self::Awake(_) | Self::Driven(_))
    }
}

/// Which of a body's constraints may be solved directly. One is, if all its dynamic bodies agree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Treatment {
    Iterative,
    Joints,
    Whole,
}

impl Treatment {
    pub fn whole_if(is_needed: bool) -> Self {
        if is_needed {
            Self::Whole
        } else {
            Self::Iterative
        }
    }
}

#[derive(Debug)]
pub(crate) struct Bodies {
    pub space: Space,
    pub slots: Slots,
    pub len: usize,
    pub motions: Vec<Motion>,
    /// Where the last step's moving bodies were when it began.
    pub starts: Vec<Motion>,
    pub properties: Vec<StoredProperties>,
    /// From each origin to the point whose motion is stored, in the body's axes.
    pub centers: Vec<Vector>,
    /// Half the least width of each body's thinnest part.
    pub least_thicknesses: Vec<f32>,
    /// See [`Size::swing_radius`]. Apart from the properties, it saves the narrow phase a cache line.
    pub swing_radii: Vec<f32>,
    /// Seconds for which each has been slow enough to sleep.
    pub slow_times: Vec<f32>,
    pub bounds: Vec<Bounds>,
    pub filters: Vec<Filter>,
    pub activities: Vec<Activity>,
    /// One that is not dynamic agrees to anything.
    pub treatments: Vec<Treatment>,
    /// The factor on the substeps that each body needs. Its island takes the greatest.
    pub refinements: Vec<u8>,
    pub reviews: Vec<Review>,
    /// For a short wait and for a long one.
    pub rest_poses: Vec<[RestPose; 2]>,
    pub colliders: Vec<Option<Collider>>,
    /// None for the default.
    pub dynamics: Vec<Option<Arc<Dynamics>>>,
    /// The indices of each body's joints.
    pub joints: Vec<SmallVec<[u32; 4]>>,
    pub awake: Vec<u32>,
    pub driven: Vec<u32>,
    pub sensors: Table<()>,
    /// Those with a part that detects overlaps.
    pub detectors: Table<()>,
    /// Static ones that reach beyond [`ORIGIN_RANGE`].
    pub vast: Table<()>,
    /// Each with its group and mass.
    pub gravitating: Table<(u8, f32)>,
    pub magnets: Table<super::Magnet>,
    /// How many have each [`Flag`].
    census: [u32; Flag::COUNT],
}

clone_in_place!(Bodies {
    space,
    slots,
    len,
    motions,
    starts,
    properties,
    centers,
    least_thicknesses,
    swing_radii,
    slow_times,
    bounds,
    filters,
    activities,
    treatments,
    refinements,
    reviews,
    rest_poses,
    colliders,
    dynamics,
    joints,
    awake,
    driven,
    sensors,
    detectors,
    vast,
    gravitating,
    magnets,
    census,
});

impl Default for Bodies {
    fn default() -> Self {
        Self {
            space: Space::Volume,
            slots: Slots::with_first_reserved(),
            len: 0,
            motions: vec![Motion::new(Kinematics::AT_REST)],
            starts: vec![Motion::new(Kinematics::AT_REST)],
            properties: vec![StoredProperties::new(
                Space::Volume,
                BodyKind::Static,
                None,
                &Dynamics::DEFAULT,
                true,
            )],
            centers: vec![Vector::ZERO],
            least_thicknesses: vec![0.0],
            swing_radii: vec![0.0],
            slow_times: vec![0.0],
            bounds: vec![Bounds::new(SectorAabb::EMPTY)],
            filters: vec![Filter::BLANK],
            activities: vec![Activity::Idle],
            treatments: vec![Treatment::Whole],
            refinements: vec![1],
            reviews: vec![Review::default()],
            rest_poses: vec![[RestPose::NONE; 2]],
            colliders: vec![None],
            dynamics: vec![None],
            joints: vec![SmallVec::new()],
            awake: Vec::new(),
            driven: Vec::new(),
            sensors: Table::default(),
            detectors: Table::default(),
            vast: Table::default(),
            gravitating: Table::default(),
            magnets: Table::default(),
            census: [0; Flag::COUNT],
        }
    }
}

impl Bodies {
    /// Adds a copy of [`WORLD`], to be given its shape and motion.
    pub fn insert(&mut self) -> BodyId {
        let (key, blank) = (self.slots.take(), WORLD as usize);
        let (motion, props) = (self.motions[blank], self.properties[blank]);
        put(&mut self.motions, key.index, motion);
        put(&mut self.starts, key.index, motion);
        put(&mut self.dynamics, key.index, None);
        put(&mut self.properties, key.index, props);
        put(&mut self.centers, key.index, Vector::ZERO);
        put(&mut self.least_thicknesses, key.index, 0.0);
        put(&mut self.swing_radii, key.index, 0.0);
        put(&mut self.slow_times, key.index, 0.0);
        put(&mut self.bounds, key.index, Bounds::new(SectorAabb::EMPTY));
        put(&mut self.filters, key.index, Filter::BLANK);
        put(&mut self.activities, key.index, Activity::Idle);
        put(&mut self.treatments, key.index, Treatment::Whole);
        put(&mut self.refinements, key.index, 1);
        put(&mut self.reviews, key.index, Review::default());
        put(&mut self.rest_poses, key.index, [RestPose::NONE; 2]);
        put(&mut self.colliders, key.index, None);
        put(&mut self.joints, key.index, SmallVec::new());
        self.len += 1;
        BodyId(key)
    }

    pub fn index(&self, id: BodyId) -> Result<u32, Error> {
        let index = self.slots.index_of(id.0).filter(|&index| index != WORLD);
        index.ok_or(Error::NoSuchBody(id))
    }

    pub fn exists(&self, body: u32) -> bool {
        (body as usize) < self.slots.count() && self.slots.is_used(body)
    }

    /// The index of a body or of the world.
    pub fn joint_end(&self, id: BodyId) -> Result<u32, Error> {
        self.slots.index_of(id.0).ok_or(Error::NoSuchBody(id))
    }

    pub fn id(&self, body: u32) -> BodyId {
        BodyId(self.slots.key(body))
    }

    #[inline(always)]
    pub fn kind(&self, body: u32) -> BodyKind {
        self.filters[body as usize].kind
    }

    pub fn are_dynamic(&self, bodies: [u32; 2]) -> [bool; 2] {
        bodies.map(|body| self.kind(body) == BodyKind::Dynamic)
    }

    #[inline(always)]
    pub fn activity(&self, body: u32) -> Activity {
        self.activities[body as usize]
    }

    #[inline(always)]
    pub fn kinematics(&self, body: u32) -> Kinematics {
        self.motions[body as usize].unpack()
    }

    /// A body's motion when the step began. It holds from the solve until bodies fall asleep.
    pub fn start(&self, body: u32) -> Kinematics {
        match self.activity(body).is_moving() {
            true => self.starts[body as usize].unpack(),
            false => self.kinematics(body),
        }
    }

    pub fn set_dynamics(&mut self, body: u32, dynamics: &Dynamics) {
        self.dynamics[body as usize] =
            (*dynamics != Dynamics::DEFAULT).then(|| Arc::new(dynamics.clone()));
    }

    pub fn dynamics(&self, body: u32) -> &Dynamics {
        (self.dynamics[body as usize].as_deref()).unwrap_or(&Dynamics::DEFAULT)
    }

    #[inline(always)]
    pub fn has(&self, body: u32, wanted: Flag) -> bool {
        self.filters[body as usize].has(wanted)
    }

    pub fn any_has(&self, wanted: Flag) -> bool {
        self.census[wanted as usize] > 0
    }

    /// What a piece of a body's shape is made of.
    pub fn part(&self, body: u32, piece: u32) -> Option<super::Part> {
        Some(self.colliders[body as usize].as_ref()?.part(piece))
    }

    /// Whether a body is on one of these layers. All bits take in every body.
    pub fn is_on(&self, body: u32, mask: u32) -> bool {
        let is_on = |own: &Collider| own.each_part().any(|part| part.layers & mask != 0);
        mask == u32::MAX || (self.colliders[body as usize].as_ref()).map_or(mask & 1 != 0, is_on)
    }

    pub fn thickness(&self, body: u32) -> f32 {
        self.properties[body as usize].thickness()
    }

    #[inline(always)]
    pub fn size(&self, body: u32) -> Size {
        Size {
            shape: self.properties[body as usize].primitive(),
            swing_radius: self.swing_radii[body as usize],
        }
    }

    /// Of a ball around its centre of mass that holds it.
    pub fn radius(&self, body: u32) -> f32 {
        let shape = self.properties[body as usize].primitive();
        shape.half_size.length() + shape.radius
    }

    pub fn inverse_mass(&self, body: u32) -> f32 {
        self.properties[body as usize].unpack().inverse_mass
    }

    /// For moving and for turning, 1 on each free world axis and 0 on each locked one.
    pub fn freedom(&self, body: u32) -> [Vector; 2] {
        let (dynamics, is_upright) = (
            self.dynamics(body),
            BVec3::splat(self.has(body, Flag::Character)),
        );
        let [moves, turns] = [
            dynamics.locked_translation,
            dynamics.locked_rotation | is_upright,
        ]
        .map(|locked| {
            let [x, y, z] = <[bool; 3]>::from(!locked).map(f32::from);
            Vector::new(x, y, z)
        });
        [self.space.linear(moves), self.space.angular(turns)]
    }

    /// In world axes, and with no regard to locks.
    pub fn inverse_inertia(&self, body: u32) -> Symmetric {
        self.properties[body as usize].inverse_inertia(self.kinematics(body).rotation)
    }

    #[inline(always)]
    pub fn aabb(&self, body: u32) -> SectorAabb {
        self.bounds[body as usize].aabb()
    }

    #[inline]
    pub fn origin(&self, body: u32) -> Position {
        let kinematics = self.kinematics(body);
        match self.centers[body as usize] {
            center if center == Vector::ZERO => kinematics.position,
            center => kinematics.position - kinematics.rotation.rotate(center),
        }
    }

    /// Puts a body's origin at `origin`.
    pub fn place(&mut self, body: u32, origin: Position, rotation: Quaternion) {
        let position = match self.centers[body as usize] {
            center if center == Vector::ZERO => origin,
            center => origin + rotation.rotate(center),
        };
        self.motions[body as usize]
            .edit(|body| (body.position, body.rotation) = (position, rotation));
    }

    #[inline]
    pub fn state(&self, body: u32, origin: Origin) -> BodyState {
        let kinematics = self.kinematics(body);
        BodyState {
            position: origin.measure(self.origin(body).exact()),
            rotation: kinematics.rotation.into(),
            linear_velocity: kinematics.linear.into(),
            angular_velocity: kinematics.angular.into(),
            sleeping: matches!(self.activity(body), Activity::Asleep(_)),
        }
    }

    /// Sets all that follows from a body's kind, collider and dynamics.
    pub fn rebuild(
        &mut self,
        body: u32,
        kind: BodyKind,
        collider: Option<Collider>,
        can_sleep: bool,
    ) {
        let index = body as usize;
        let props = StoredProperties::new(
            self.space,
            kind,
            collider.as_ref(),
            self.dynamics(body),
            can_sleep,
        );
        let center = collider
            .as_ref()
            .map_or(Vector::ZERO, |own| own.center(kind));
        if center != self.centers[index] {
            let (origin, rotation) = (self.origin(body), self.kinematics(body).rotation);
            self.centers[index] = center;
            self.place(body, origin, rotation);
        }
        self.swing_radii[index] = collider.as_ref().map_or(0.0, |Collider { shape, .. }| {
            shape.swing_radius() + (center - shape.center().into()).length()
        });
        if kind == BodyKind::Static {
            self.motions[index].edit(Kinematics::stop);
        }
        if kind != self.kind(body) {
            let is_dynamic = kind == BodyKind::Dynamic;
            self.treatments[index] = if is_dynamic {
                Treatment::Iterative
            } else {
                Treatment::Whole
            };
        }
        self.properties[index] = props;
        let is_vast = kind == BodyKind::Static && self.radius(body) > ORIGIN_RANGE;
        self.vast.set(body, is_vast.then_some(()));
        self.least_thicknesses[index] = collider
            .as_ref()
            .map_or(0.0, |own| own.shape.least_thickness());
        let is_sensor = collider.as_ref().is_some_and(|collider| collider.is_sensor);
        self.sensors.set(body, is_sensor.then_some(()));
        let detects = |own: &&Collider| own.each_part().any(|part| part.detects_overlaps);
        self.detectors
            .set(body, collider.as_ref().filter(detects).map(|_| ()));
        let dynamics = self.dynamics(body);
        let mass = || {
            collider
                .as_ref()
                .map_or(dynamics.point_mass, Collider::mass_properties)
                .mass
        };
        let (gravitation, magnet) = (
            dynamics.gravitation.map(|group| (group, mass())),
            dynamics.magnet,
        );
        // Only a dynamic body's mass has been checked.
        self.gravitating.set(
            body,
            gravitation.filter(|(_, mass)| (0.0..=1e30).contains(mass)),
        );
        self.magnets.set(body, magnet);
        self.colliders[index] = collider;
        self.refilter(
            body,
            kind,
            self.has(body, Flag::Character) && kind == BodyKind::Dynamic,
        );
    }

    pub fn refilter(&mut self, body: u32, kind: BodyKind, is_character: bool) {
        let index = body as usize;
        let (collider, dynamics) = (
            self.colliders[index].as_ref(),
            self.dynamics[index].as_deref(),
        );
        let new = Filter::new(kind, collider, dynamics, is_character);
        let old = core::mem::replace(&mut self.filters[index], new);
        for (bit, count) in self.census.iter_mut().enumerate() {
            *count = *count + u32::from(new.flags >> bit & 1) - u32::from(old.flags >> bit & 1);
        }
    }

    /// Puts a body on the list that its kind and velocity call for. Says whether that changed.
    pub fn activate(&mut self, body: u32) -> bool {
        self.slow_times[body as usize] = 0.0;
        let moving = self.kinematics(body).is_moving();
        let activity = match (self.kind(body), self.activity(body)) {
            (BodyKind::Dynamic, Activity::Awake(_)) => return false,
            (BodyKind::Kinematic, Activity::Driven(_)) if moving => return false,
            (BodyKind::Dynamic, _) => Activity::Awake(self.awake.len() as u32),
            (BodyKind::Kinematic, _) if moving => Activity::Driven(self.driven.len() as u32),
            (_, Activity::Idle) => return false,
            _ => Activity::Idle,
        };
        self.set_activity(body, activity);
        match activity {
            Activity::Awake(_) => self.awake.push(body),
            Activity::Driven(_) => self.driven.push(body),
            _ => {}
        }
        true
    }

    /// Takes a body off its list, and notes its new activity.
    pub fn set_activity(&mut self, body: u32, activity: Activity) {
        let old = self.activity(body);
        let listed = match old {
            Activity::Awake(place) => Some((&mut self.awake, place)),
            Activity::Driven(place) => Some((&mut self.driven, place)),
            Activity::Idle | Activity::Asleep(_) => None,
        };
        if let Some((list, place)) = listed {
            list.swap_remove(place as usize);
            if let Some(&moved) = list.get(place as usize) {
                self.activities[moved as usize] = old;
            }
        }
        self.activities[body as usize] = activity;
    }
}
