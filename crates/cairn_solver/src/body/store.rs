//! Every body of a world, in arrays by index.

use cairn_collision::bvh::Aabb;
use cairn_collision::contact::Form;
use cairn_collision::{Placed, Pose};
use cairn_math::{Quaternion, Vector};
use smallvec::SmallVec;

use super::{BodyKind, BodyState, Bounds, Build, Collider, Kinematics, Motion};
use crate::graph::Review;
use crate::id::{Slots, put};
use crate::{BodyId, Error};

/// The index of a static body at the origin, for joints to the world. Unused lanes read it.
pub(crate) const WORLD: u32 = 0;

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
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Treatment {
    Swept,
    Joints,
    Whole,
}

impl Treatment {
    pub fn whole_if(is_needed: bool) -> Self {
        if is_needed { Self::Whole } else { Self::Swept }
    }
}

/// What decides whether two bodies make a pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Filter {
    pub kind: BodyKind,
    /// None without a collider.
    pub form: Option<Form>,
    pub reports_contacts: bool,
    pub uses_hook: bool,
    layers: u32,
    mask: u32,
}

impl Filter {
    fn new(kind: BodyKind, collider: Option<&Collider>) -> Self {
        let solid = collider.filter(|collider| !collider.is_sensor);
        Self {
            kind,
            form: collider.map(|collider| collider.form(kind)),
            reports_contacts: solid.is_some_and(|collider| collider.reports_contacts),
            uses_hook: solid.is_some_and(|collider| collider.uses_hook),
            layers: solid.map_or(0, |collider| collider.layers),
            mask: solid.map_or(0, |collider| collider.mask),
        }
    }

    #[inline(always)]
    pub fn admits(self, other: Self) -> bool {
        (self.kind == BodyKind::Dynamic || other.kind == BodyKind::Dynamic)
            && self.layers & other.mask != 0
            && other.layers & self.mask != 0
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Bodies {
    pub slots: Slots,
    pub len: usize,
    pub motions: Vec<Motion>,
    pub builds: Vec<Build>,
    /// From each origin to the point whose motion is stored, in the body's axes.
    pub centers: Vec<Vector>,
    pub bounds: Vec<Bounds>,
    pub filters: Vec<Filter>,
    pub activities: Vec<Activity>,
    /// One that is not dynamic agrees to anything.
    pub treatments: Vec<Treatment>,
    pub reviews: Vec<Review>,
    pub colliders: Vec<Option<Collider>>,
    /// The indices of each body's joints.
    pub joints: Vec<SmallVec<[u32; 4]>>,
    pub awake: Vec<u32>,
    pub driven: Vec<u32>,
    /// In rising order.
    pub sensors: Vec<u32>,
    /// How many report their contacts.
    pub reporters: usize,
}

impl Default for Bodies {
    fn default() -> Self {
        Self {
            slots: Slots::with_first_reserved(),
            len: 0,
            motions: vec![Motion::new(Kinematics::AT_REST)],
            builds: vec![Build::new(BodyKind::Static, None, true)],
            centers: vec![Vector::ZERO],
            bounds: vec![Bounds::new(Aabb::EMPTY)],
            filters: vec![Filter::new(BodyKind::Static, None)],
            activities: vec![Activity::Idle],
            treatments: vec![Treatment::Whole],
            reviews: vec![Review::default()],
            colliders: vec![None],
            joints: vec![SmallVec::new()],
            awake: Vec::new(),
            driven: Vec::new(),
            sensors: Vec::new(),
            reporters: 0,
        }
    }
}

impl Bodies {
    /// Adds a copy of [`WORLD`], to be given its shape and motion.
    pub fn insert(&mut self) -> BodyId {
        let (key, blank) = (self.slots.take(), WORLD as usize);
        let (motion, build) = (self.motions[blank], self.builds[blank]);
        put(&mut self.motions, key.index, motion);
        put(&mut self.builds, key.index, build);
        put(&mut self.centers, key.index, Vector::ZERO);
        put(&mut self.bounds, key.index, Bounds::new(Aabb::EMPTY));
        put(
            &mut self.filters,
            key.index,
            Filter::new(BodyKind::Static, None),
        );
        put(&mut self.activities, key.index, Activity::Idle);
        put(&mut self.treatments, key.index, Treatment::Whole);
        put(&mut self.reviews, key.index, Review::default());
        put(&mut self.colliders, key.index, None);
        put(&mut self.joints, key.index, SmallVec::new());
        self.len += 1;
        BodyId(key)
    }

    pub fn index(&self, id: BodyId) -> Result<u32, Error> {
        let index = self.slots.index_of(id.0).filter(|&index| index != WORLD);
        index.ok_or(Error::NoSuchBody(id))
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

    #[inline(always)]
    pub fn activity(&self, body: u32) -> Activity {
        self.activities[body as usize]
    }

    #[inline(always)]
    pub fn kinematics(&self, body: u32) -> Kinematics {
        self.motions[body as usize].unpack()
    }

    #[inline(always)]
    pub fn aabb(&self, body: u32) -> Aabb {
        self.bounds[body as usize].aabb()
    }

    #[inline]
    pub fn origin(&self, body: u32) -> Vector {
        let kinematics = self.kinematics(body);
        match self.centers[body as usize] {
            center if center == Vector::ZERO => kinematics.position,
            center => kinematics.position - kinematics.rotation.rotate(center),
        }
    }

    /// Puts a body's origin at `origin`.
    pub fn place(&mut self, body: u32, origin: Vector, rotation: Quaternion) {
        let position = match self.centers[body as usize] {
            center if center == Vector::ZERO => origin,
            center => origin + rotation.rotate(center),
        };
        self.motions[body as usize]
            .edit(|body| (body.position, body.rotation) = (position, rotation));
    }

    /// A body's shape in the world.
    pub fn placed(&self, body: u32) -> Option<Placed<'_>> {
        let shape = &self.colliders[body as usize].as_ref()?.shape;
        let pose = Pose::new(
            self.origin(body).into(),
            self.kinematics(body).rotation.into(),
        );
        Some(Placed { shape, pose })
    }

    #[inline]
    pub fn state(&self, body: u32) -> BodyState {
        let kinematics = self.kinematics(body);
        BodyState {
            position: self.origin(body).into(),
            rotation: kinematics.rotation.into(),
            linear_velocity: kinematics.linear.into(),
            angular_velocity: kinematics.angular.into(),
            sleeping: matches!(self.activity(body), Activity::Asleep(_)),
        }
    }

    /// Sets all that follows from a body's kind and collider.
    pub fn rebuild(
        &mut self,
        body: u32,
        kind: BodyKind,
        collider: Option<Collider>,
        can_sleep: bool,
    ) {
        let index = body as usize;
        let build = Build::new(kind, collider.as_ref(), can_sleep);
        let center = collider
            .as_ref()
            .map_or(Vector::ZERO, |own| own.center(kind));
        if center != self.centers[index] {
            let (origin, rotation) = (self.origin(body), self.kinematics(body).rotation);
            self.centers[index] = center;
            self.place(body, origin, rotation);
        }
        self.motions[index].edit(|kinematics| {
            kinematics.swing_radius =
                collider.as_ref().map_or(0.0, |Collider { shape, .. }| {
                    shape.swing_radius() + (center - shape.center().into()).length()
                });
            if kind == BodyKind::Static {
                kinematics.stop();
            }
        });
        if kind != self.kind(body) {
            let is_dynamic = kind == BodyKind::Dynamic;
            self.treatments[index] = if is_dynamic {
                Treatment::Swept
            } else {
                Treatment::Whole
            };
        }
        self.builds[index] = build;
        self.reporters -= usize::from(self.filters[index].reports_contacts);
        self.filters[index] = Filter::new(kind, collider.as_ref());
        self.reporters += usize::from(self.filters[index].reports_contacts);
        let is_sensor = collider.as_ref().is_some_and(|collider| collider.is_sensor);
        match self.sensors.binary_search(&body) {
            Err(place) if is_sensor => self.sensors.insert(place, body),
            Ok(place) if !is_sensor => _ = self.sensors.remove(place),
            _ => {}
        }
        self.colliders[index] = collider;
    }

    /// Puts a body on the list that its kind and velocity call for. Says whether that changed.
    pub fn activate(&mut self, body: u32) -> bool {
        self.motions[body as usize].edit(|kinematics| kinematics.slow_time = 0.0);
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
