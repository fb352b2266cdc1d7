//! Bodies and joints as the world keeps them: records by index.

use cairn_common::{BodyKind, Drive, Slots, UNLIMITED, put};
use cairn_math::four::{Bivector, Rotor, Vector4};

use crate::collide::Placed;
use crate::id::WORLD;
use crate::shape::{Form, Moments, Pose, Solid};
use crate::solve::{Inertia, MobilityRecord, Twist, TwistRecord};
use crate::{BodyId, BodyState, Collider, Error, JointDef, JointId};

/// A turning half-space is taken to meet bodies within this many metres of its origin.
const HALF_SPACE_LEVER: f32 = 100.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Activity {
    /// Static, or kinematic with no velocity.
    #[default]
    Idle,
    Awake,
    /// With its island.
    Asleep(u32),
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Motion {
    /// The centre of mass.
    pub center: Vector4,
    pub rotation: Rotor,
    /// How long it has been slow, in s.
    pub slow_time: f32,
}

/// How far any point of a body's surface can move, in m.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Travel {
    /// In the last step.
    pub past: f32,
    /// In the next, if nothing strikes it.
    pub ahead: f32,
}

/// What follows from a body's kind and collider.
#[derive(Clone, Debug)]
pub(crate) struct Build {
    pub kind: BodyKind,
    pub solid: Option<Solid>,
    pub is_curved: bool,
    /// It may roll about something other than its centre of mass.
    pub rocks: bool,
    /// The centre of mass, from the origin in the body's axes. A static body keeps to its origin.
    pub center: Vector4,
    /// Of its farthest point from the centre of mass.
    pub radius: f32,
    /// The same, but zero for a ball, whose surface stays where it is as it turns.
    pub lever: f32,
    pub inertia: Inertia,
    pub friction: f32,
    pub restitution: f32,
    /// Its layers and its mask.
    pub filter: [u32; 2],
}

impl Build {
    pub fn new(kind: BodyKind, collider: Option<&Collider>) -> Self {
        let solid = collider.map(|collider| Solid::of(&collider.shape));
        let massive = collider.map(|collider| (collider, Moments::of(&collider.shape)));
        let center = match (kind, massive) {
            (BodyKind::Static, _) | (_, None) => Vector4::ZERO,
            (_, Some((_, moments))) => moments.center.into(),
        };
        let radius = solid.as_ref().map_or(1.0, |solid| solid.radius as f32) + center.length();
        Self {
            kind,
            is_curved: solid.as_ref().is_some_and(Solid::is_curved),
            rocks: kind == BodyKind::Dynamic
                && solid.as_ref().is_some_and(|solid| {
                    solid.is_curved() && matches!(solid.form, Form::Compound(_))
                }),
            center,
            radius,
            lever: match solid.as_ref().map(|solid| &solid.form) {
                Some(Form::Ball) => 0.0,
                Some(Form::HalfSpace(_)) => HALF_SPACE_LEVER,
                _ => radius,
            },
            inertia: match (kind, massive) {
                (BodyKind::Dynamic, Some((collider, moments))) => {
                    Inertia::new(collider.mass_of(&moments), &moments)
                }
                (BodyKind::Dynamic, None) => Inertia::uniform(1.0),
                _ => Inertia::uniform(0.0),
            },
            friction: collider.map_or(0.0, |collider| collider.friction),
            restitution: collider.map_or(0.0, |collider| collider.restitution),
            filter: collider.map_or([0; 2], |collider| [collider.layers, collider.mask]),
            solid,
        }
    }

    pub fn thickness(&self) -> f32 {
        self.solid
            .as_ref()
            .map_or(1.0, |solid| solid.thickness as f32)
    }
}

/// What a step seldom reads.
#[derive(Clone, Debug, Default)]
pub(crate) struct Details {
    pub collider: Option<Collider>,
    pub joints: Vec<u32>,
    pub can_sleep: bool,
    /// It is in [`Bodies::awake`].
    pub is_listed: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Bodies {
    pub slots: Slots,
    pub len: usize,
    pub builds: Vec<Build>,
    pub details: Vec<Details>,
    pub activities: Vec<Activity>,
    pub motions: Vec<Motion>,
    pub velocities: Vec<TwistRecord>,
    pub mobilities: Vec<MobilityRecord>,
    /// A steady force at the centre of mass, and a torque.
    pub loads: Vec<Option<Twist>>,
    /// As of the last step or edit.
    pub poses: Vec<Pose>,
    pub travels: Vec<Travel>,
    /// Until the next step, it may also hold bodies that have stopped.
    pub awake: Vec<u32>,
}

impl Default for Bodies {
    fn default() -> Self {
        let mut bodies = Self {
            slots: Slots::with_first_reserved(),
            len: 0,
            builds: Vec::new(),
            details: Vec::new(),
            activities: Vec::new(),
            motions: Vec::new(),
            velocities: Vec::new(),
            mobilities: Vec::new(),
            loads: Vec::new(),
            poses: Vec::new(),
            travels: Vec::new(),
            awake: Vec::new(),
        };
        bodies.clear(WORLD);
        bodies
    }
}

impl Bodies {
    /// Makes a slot a static body at the origin, with no collider.
    pub fn clear(&mut self, body: u32) {
        put(&mut self.builds, body, Build::new(BodyKind::Static, None));
        put(&mut self.details, body, Details::default());
        put(&mut self.activities, body, Activity::Idle);
        put(&mut self.motions, body, Motion::default());
        put(&mut self.velocities, body, TwistRecord::default());
        put(&mut self.mobilities, body, MobilityRecord::default());
        put(&mut self.loads, body, None);
        put(&mut self.poses, body, Pose::default());
        put(&mut self.travels, body, Travel::default());
    }

    pub fn index(&self, id: BodyId) -> Result<u32, Error> {
        let index = self.slots.index_of(id.0).filter(|&index| index != WORLD);
        index.ok_or(Error::NoSuchBody(id))
    }

    pub fn id(&self, body: u32) -> BodyId {
        BodyId(self.slots.key(body))
    }

    pub fn is_dynamic(&self, body: u32) -> bool {
        self.builds[body as usize].kind == BodyKind::Dynamic
    }

    pub fn is_awake(&self, body: u32) -> bool {
        self.activities[body as usize] == Activity::Awake
    }

    pub fn velocity(&self, body: u32) -> Twist {
        Twist::from_record(self.velocities[body as usize])
    }

    pub fn origin(&self, body: u32) -> Vector4 {
        let (motion, center) = (
            &self.motions[body as usize],
            self.builds[body as usize].center,
        );
        if center == Vector4::ZERO {
            motion.center
        } else {
            motion.center - motion.rotation * center
        }
    }

    /// Where its shape is now, even within a step.
    pub fn pose(&self, body: u32) -> Pose {
        Pose::new(self.origin(body), self.motions[body as usize].rotation)
    }

    pub fn placed(&self, body: u32) -> Option<Placed<'_>> {
        let solid = self.builds[body as usize].solid.as_ref()?;
        Some(Placed {
            solid,
            pose: &self.poses[body as usize],
        })
    }

    pub fn place(&mut self, body: u32, origin: Vector4, rotation: Rotor) {
        let (index, build) = (body as usize, &self.builds[body as usize]);
        self.motions[index] = Motion {
            center: origin + rotation * build.center,
            rotation,
            slow_time: 0.0,
        };
        self.mobilities[index] = build.inertia.mobility(rotation);
        self.poses[index] = self.pose(body);
    }

    /// A bound on how fast two bodies' surfaces can near each other.
    pub fn closing_speed(&self, bodies: [u32; 2]) -> f32 {
        let [a, b] = bodies.map(|body| self.velocity(body));
        let levers = bodies.map(|body| self.builds[body as usize].lever);
        (b.linear - a.linear).length()
            + a.angular.length() * levers[0]
            + b.angular.length() * levers[1]
    }

    /// Whether its load and its weight cancel, to within rounding.
    pub fn is_balanced(&self, body: u32, gravity: Vector4) -> bool {
        let load = self.loads[body as usize].unwrap_or_default();
        let pull = load.linear * self.builds[body as usize].inertia.inverse_mass + gravity;
        load.angular == Bivector::ZERO && pull.length() <= 4.0 * f32::EPSILON * gravity.length()
    }

    pub fn state(&self, body: u32) -> BodyState {
        let velocity = self.velocity(body);
        BodyState {
            position: self.origin(body).into(),
            rotation: self.motions[body as usize].rotation,
            linear_velocity: velocity.linear.into(),
            angular_velocity: velocity.angular,
            sleeping: matches!(self.activities[body as usize], Activity::Asleep(_)),
        }
    }

    pub fn set_activity(&mut self, body: u32, activity: Activity) {
        let index = body as usize;
        self.activities[index] = activity;
        self.motions[index].slow_time = 0.0;
        if activity != Activity::Awake {
            self.velocities[index] = TwistRecord::default();
            self.travels[index] = Travel::default();
        } else if !core::mem::replace(&mut self.details[index].is_listed, true) {
            self.awake.push(body);
        }
    }

    /// Takes the bodies that have stopped out of [`awake`](Self::awake).
    pub fn prune_awake(&mut self) {
        self.awake.retain(|&body| {
            let is_awake = self.activities[body as usize] == Activity::Awake;
            if !is_awake {
                self.details[body as usize].is_listed = false;
            }
            is_awake
        });
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Joint {
    /// Its frames are normalised.
    pub def: JointDef,
    pub bodies: [u32; 2],
    /// What its locks apply to the second body, at its anchor.
    pub load: Twist,
    /// What its motors apply, in the xy and zw planes.
    pub motor_torques: [f32; 2],
    /// In the same planes, counting whole turns.
    pub angles: [f32; 2],
}

impl Joint {
    /// Each frame's arm from its body's centre of mass, and its axes, in world terms.
    pub fn frames(&self, bodies: &Bodies) -> ([Vector4; 2], [Rotor; 2]) {
        let rotation = |side: usize| bodies.motions[self.bodies[side] as usize].rotation;
        let center = |side: usize| bodies.builds[self.bodies[side] as usize].center;
        let frames = &self.def.frames;
        (
            [0, 1].map(|side| rotation(side) * (Vector4::from(frames[side].anchor) - center(side))),
            [0, 1].map(|side| rotation(side) * frames[side].basis),
        )
    }

    /// Those of the xy and zw planes.
    pub fn drives(&self) -> [Option<Drive>; 2] {
        let motors = self.def.kind.motors();
        motors.map(|motor| motor.map(|motor| Drive::from_quads(motor.drive().quads(UNLIMITED))))
    }

    /// Whether a motor has a speed to keep, and the strength to keep it, however slow that is.
    pub fn is_running(&self) -> bool {
        let drives = self.drives();
        (0..2).any(|plane| {
            drives[plane].is_some_and(|drive| {
                drive.is_running(self.angles[plane], self.motor_torques[plane])
            })
        })
    }

    /// With the motors' share, given the first frame's axes.
    pub fn torque(&self, basis: Rotor) -> Bivector {
        let [xy, zw] = self.motor_torques;
        self.load.angular + basis * (Bivector::XY * xy + Bivector::ZW * zw)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Joints {
    pub slots: Slots,
    pub len: usize,
    pub items: Vec<Joint>,
}

impl Joints {
    pub fn index(&self, id: JointId) -> Result<u32, Error> {
        self.slots.index_of(id.0).ok_or(Error::NoSuchJoint(id))
    }
}
