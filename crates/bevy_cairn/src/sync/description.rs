//! Reads what an entity's components say that it is.

use std::borrow::Borrow;

use bevy::ecs::entity::EntityHashSet;
use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use cairn_solver::{BodyKind, Dynamics, MassProperties, Material, Shape};

#[cfg(feature = "mesh")]
use crate::ColliderConstructor;
use crate::components::body::KnockedOut;
use crate::components::dynamics::directed;
use crate::disabling::Disablers;
use crate::face::{AsVector, Face, Lift};
use crate::hierarchy::{Ancestry, MAX_DEPTH, Nodes};
use crate::membership::Membership;
use crate::motions::Easing;
use crate::space::Space;
use crate::{
    AngularDamping, AngularInertia, CenterOfMass, Collider, ColliderDensity, ColliderDisabled,
    CollisionLayers, CollisionMargin, CombineRule, ConstantForce, ConstantTorque, DetectOverlaps,
    Dominance, DragCoefficient, Friction, Gravitation, GravityScale, LinearDamping, LockedAxes,
    Magnet, Mass, MaxAngularSpeed, MaxLinearSpeed, NoTransformEasing, Restitution, RigidBody,
    RigidBodyDisabled, RollingResistance, Sensor, Sleeping, SleepingDisabled, SolverChoice,
    TransformExtrapolation, TransformInterpolation, Vehicle,
};

/// The components that make up a body.
#[derive(QueryData)]
pub(crate) struct Body<F: Face> {
    pub entity: Entity,
    pub rigid_body: Option<&'static RigidBody>,
    collider: Option<&'static F::Collider>,
    pub transform: Option<&'static Transform>,
    pub linear_velocity: Option<&'static F::LinearVelocity>,
    pub angular_velocity: Option<&'static F::AngularVelocity>,
    pub traits: Traits<F>,
    pub sleeping: Has<Sleeping>,
    pub sleeping_disabled: Has<SleepingDisabled>,
    disablers: Disablers,
    pub body_disabled: Has<RigidBodyDisabled>,
    pub has_grid: Has<F::Grid>,
    pub knocked_out: Has<KnockedOut>,
    easing: (
        Has<NoTransformEasing>,
        Has<TransformExtrapolation>,
        Has<TransformInterpolation>,
    ),
}

impl<'w, F: Face> BodyItem<'w, '_, F> {
    pub fn collider(&self) -> Option<&'w Collider> {
        self.collider.map(Borrow::borrow)
    }

    /// The linear and the angular, in the game's units.
    pub fn velocities(&self) -> [Option<Vec3>; 2] {
        [
            self.linear_velocity.map(AsVector::vector),
            self.angular_velocity.map(AsVector::vector),
        ]
    }

    pub fn is_disabled(&self) -> bool {
        self.disablers != (false, false)
    }

    pub fn easing(&self) -> Option<Easing> {
        match self.easing {
            (true, ..) => Some(Easing::Off),
            (_, true, _) => Some(Easing::Extrapolate),
            (.., true) => Some(Easing::Interpolate),
            _ => None,
        }
    }
}

/// The bodies that have a mesh whose collider is still being made.
#[derive(Resource, Default)]
pub(crate) struct Uncooked(pub EntityHashSet);

#[derive(QueryData)]
pub(crate) struct Overrides<F: Face> {
    mass: Option<&'static Mass>,
    center: Option<&'static F::CenterOfMass>,
    inertia: Option<&'static F::AngularInertia>,
}

pub(crate) struct MassOverrides {
    pub mass: Option<Mass>,
    pub center: Option<CenterOfMass>,
    pub inertia: Option<AngularInertia>,
}

impl<F: Face> OverridesItem<'_, '_, F> {
    fn lift(&self, space: Space) -> MassOverrides {
        MassOverrides {
            mass: self.mass.copied(),
            center: self.center.map(|own| own.lift(space)),
            inertia: self.inertia.map(|own| own.lift(space)),
        }
    }
}

#[derive(QueryData)]
pub(crate) struct Traits<F: Face> {
    overrides: Overrides<F>,
    caps: (
        Option<&'static MaxLinearSpeed>,
        Option<&'static MaxAngularSpeed>,
    ),
    dominance: Option<&'static Dominance>,
    gravity_scale: Option<&'static GravityScale>,
    linear_damping: Option<&'static LinearDamping>,
    angular_damping: Option<&'static AngularDamping>,
    locks: Option<&'static F::LockedAxes>,
    force: Option<&'static F::ConstantForce>,
    torque: Option<&'static F::ConstantTorque>,
    drag: Option<&'static DragCoefficient>,
    gravitation: Option<&'static Gravitation>,
    magnet: Option<&'static Magnet>,
    solver: Option<&'static SolverChoice>,
    pub character: Option<&'static F::CharacterController>,
    pub is_vehicle: Has<Vehicle>,
}

impl<F: Face> TraitsItem<'_, '_, F> {
    pub fn override_mass(&self, collider: &mut cairn_solver::Collider, scale: Vec3, space: Space) {
        let MassOverrides {
            mass,
            center,
            inertia,
        } = self.overrides.lift(space);
        // What its parts have fixed the inertia at scales with the mass, as any other does.
        let growth = mass
            .zip(collider.mass)
            .map_or(1.0, |(own, parts)| own.0 / parts);
        collider.mass = mass.map(|mass| mass.0).or(collider.mass);
        collider.center_of_mass = center
            .map(|center| center.0 * scale)
            .or(collider.center_of_mass);
        collider.inertia = inertia
            .map(|inertia| inertia.0)
            .or(collider.inertia.map(|parts| parts * growth));
    }

    pub fn dynamics(&self, scale: Vec3, has_collider: bool, space: Space) -> Dynamics {
        let (locks, mirror): (LockedAxes, _) = (
            self.locks.map_or_else(default, |own| own.lift(space)),
            scale.signum(),
        );
        let (force, torque): (ConstantForce, ConstantTorque) = (
            self.force.map_or_else(default, |own| own.lift(space)),
            self.torque.map_or_else(default, |own| own.lift(space)),
        );
        let mirrored = |is_local, signs| if is_local { signs } else { Vec3::ONE };
        let mut dynamics = Dynamics::default()
            .with_gravity_scale(self.gravity_scale.map_or(1.0, |scale| scale.0))
            .with_linear_damping(self.linear_damping.map_or(0.0, |damping| damping.0))
            .with_angular_damping(self.angular_damping.map_or(0.0, |damping| damping.0))
            .with_locked_translation(locks.translation)
            .with_locked_rotation(locks.rotation)
            .with_force(directed(
                force.force * mirrored(force.is_local, mirror),
                force.is_local,
            ))
            .with_torque(directed(
                torque.torque * mirrored(torque.is_local, mirror * mirror.element_product()),
                torque.is_local,
            ));
        dynamics.solver = self.solver.copied().unwrap_or_default().into();
        dynamics.max_linear_speed = space.metres(self.caps.0.copied().unwrap_or_default().0);
        dynamics.max_angular_speed = self.caps.1.copied().unwrap_or_default().0;
        dynamics.dominance = self.dominance.map_or(0, |own| own.0);
        dynamics.force_point = force.point.map(|point| point * scale);
        dynamics.drag_coefficient = self.drag.map(|drag| drag.0);
        dynamics.gravitation = self.gravitation.map(|gravitation| gravitation.layer);
        dynamics.magnet = self.magnet.filter(|_| !space.is_planar).map(|own| {
            cairn_solver::Magnet::new(own.moment * mirror)
                .with_range(own.range)
                .with_mask(own.layers)
        });
        if !has_collider {
            let mass = self.overrides.mass.map_or(1.0, |mass| mass.0);
            dynamics.point_mass = MassProperties::new(
                mass,
                self.overrides
                    .lift(space)
                    .inertia
                    .map_or(Mat3::IDENTITY * mass, |inertia| inertia.0),
            );
        }
        dynamics
    }
}

/// What colliders take from above them, and how far up.
#[derive(QueryData)]
struct Surface<F: Face> {
    friction: Option<&'static Friction>,
    restitution: Option<&'static Restitution>,
    resistance: Option<&'static RollingResistance>,
    belt: Option<&'static F::SurfaceVelocity>,
    density: Option<&'static ColliderDensity>,
    layers: Option<&'static CollisionLayers>,
    margin: Option<&'static CollisionMargin>,
    overrides: Overrides<F>,
    is_sensor: Has<Sensor>,
    is_off: Has<ColliderDisabled>,
    detects_overlaps: Has<DetectOverlaps>,
    has_hook: Has<F::ContactHook>,
    has_collider: Has<F::Collider>,
    is_body: Has<RigidBody>,
    parent: Option<&'static ChildOf>,
}

/// What a collider with no `RigidBody` of its own is to the engine.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    /// A body of its own, which the game knows by this entity.
    Own(Entity),
    /// A part of this body's compound.
    Part(Entity),
    /// A body of its own that rides on this one.
    Carried(Entity),
    Refused(&'static str),
}

#[derive(SystemParam)]
pub(crate) struct Descriptions<'w, 's, F: Face> {
    pub bodies: Query<'w, 's, Body<F>>,
    pub children: Nodes<'w, 's, &'static Children>,
    surfaces: Nodes<'w, 's, Surface<F>>,
    pub space: Res<'w, Space>,
    uncooked: Res<'w, Uncooked>,
    membership: Membership<'w, 's>,
    #[cfg(feature = "mesh")]
    constructors: Nodes<'w, 's, &'static ColliderConstructor>,
}

impl<'s, F: Face> Descriptions<'_, 's, F> {
    /// An entity and its ancestors, up to the nearest body.
    fn line(&self, entity: Entity) -> impl Iterator<Item = (Entity, SurfaceItem<'_, 's, F>)> {
        let find = |entity| Some((entity, self.surfaces.get(entity).ok()?));
        let above = move |(_, below): &(Entity, SurfaceItem<F>)| {
            find(below.parent.filter(|_| !below.is_body)?.parent())
        };
        std::iter::successors(find(entity), above).take(MAX_DEPTH)
    }

    pub fn path_up(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        self.line(entity).map(|(own, _)| own)
    }

    /// Whether the nearest body at or above an entity has a [`Mass`].
    pub fn body_has_mass(&self, entity: Entity) -> bool {
        self.line(entity)
            .any(|(_, own)| own.is_body && own.overrides.mass.is_some())
    }

    pub fn is_sensor(&self, entity: Entity) -> bool {
        self.line(entity)
            .any(|(own, surface)| surface.is_sensor && (own == entity || !surface.has_collider))
    }

    fn is_collider_disabled(&self, entity: Entity) -> bool {
        self.line(entity)
            .any(|(own, surface)| surface.is_off && (own == entity || !surface.has_collider))
    }

    /// In m.
    pub fn margin(&self, entity: Entity) -> f32 {
        let nearest = self.line(entity).find_map(|(_, surface)| surface.margin);
        nearest.map_or(0.0, |own| self.space.metres(own.0))
    }

    /// The nearest entity from a part up to its body, but not that, which overrides its mass.
    pub fn mass_overrides(&self, part: Entity) -> Option<(Entity, MassOverrides)> {
        let line = self.line(part).filter(|(_, surface)| !surface.is_body);
        line.map(|(entity, surface)| (entity, surface.overrides.lift(*self.space)))
            .find(|(_, own)| own.mass.is_some() || own.center.is_some() || own.inertia.is_some())
    }

    /// Whether a body's colliders are to be made from its meshes. Those of a sensor may all ride on it,
    /// and leave the body itself with none.
    pub fn awaits_meshes(&self, entity: Entity) -> bool {
        #[cfg(feature = "mesh")]
        if (self.constructors.get(entity)).is_ok_and(|&own| own != ColliderConstructor::Skip)
            && !self.is_sensor(entity)
            && !self.space.is_planar
        {
            return true;
        }
        self.uncooked.0.contains(&entity)
    }

    /// See [`BodyLink::depth`](super::links::BodyLink::depth).
    pub fn depth(&self, ancestry: &Ancestry) -> usize {
        let line = ancestry.ancestors();
        let may_move = |own: &(Entity, _)| self.surfaces.get(own.0).is_ok_and(|own| own.is_body);
        match ancestry.is_plain() && !line.iter().any(may_move) {
            true => 0,
            false => ancestry.depth(),
        }
    }

    pub fn role(&self, own: &BodyItem<F>) -> Role {
        let nearest = self
            .line(own.entity)
            .last()
            .filter(|&(top, _)| {
                top == own.entity || self.membership.of(top) == self.membership.of(own.entity)
            })
            .and_then(|(top, _)| self.bodies.get(top).ok());
        let Some((body, kind, base)) =
            nearest.and_then(|body| Some((body.entity, body.rigid_body?.kind(), body.collider())))
        else {
            return Role::Own(own.entity);
        };
        // A dynamic body's triangles and segments are given a thickness.
        let is_solid = |entity, collider: &Collider| {
            let shape = collider.shape();
            (shape.has_volume()
                || kind == BodyKind::Dynamic
                    && matches!(shape, Shape::Mesh(_) | Shape::Polyline(_)))
                && !self.is_sensor(entity)
        };
        if body == own.entity || kind == BodyKind::Static {
            Role::Own(body)
        } else if own
            .collider()
            .is_some_and(|collider| is_solid(own.entity, collider))
            && base.is_none_or(|base| is_solid(body, base))
        {
            Role::Part(body)
        } else if kind == BodyKind::Kinematic || self.is_sensor(own.entity) {
            Role::Carried(body)
        } else if base.is_some() && self.is_sensor(body) {
            Role::Refused(
                "it is below a dynamic sensor; give the body the solid collider, and the child the sensor",
            )
        } else {
            Role::Refused("a half-space cannot be a part of a dynamic body")
        }
    }

    /// An entity's collider with this shape. `turn` takes its axes to its body's.
    pub fn collider(
        &self,
        entity: Entity,
        shape: Shape,
        turn: impl Fn(Vec3) -> Vec3,
    ) -> cairn_solver::Collider {
        macro_rules! nearest {
            ($field:ident) => {
                self.line(entity)
                    .find_map(|(_, surface)| surface.$field)
                    .copied()
                    .unwrap_or_default()
            };
        }
        let (friction, restitution, resistance, layers) = (
            nearest!(friction),
            nearest!(restitution),
            nearest!(resistance),
            nearest!(layers),
        );
        let belt = self.line(entity).find_map(|(_, surface)| surface.belt);
        let mut material = Material::default()
            .with_friction(friction.dynamic_coefficient)
            .with_restitution(restitution.coefficient)
            .with_rolling_resistance(resistance.rolling)
            .with_spinning_resistance(resistance.spinning)
            .with_surface_velocity(turn(belt.map_or(Vec3::ZERO, |own| own.lift(*self.space).0)));
        material.static_friction = friction.static_coefficient;
        material.friction_combine = friction.combine_rule.map(CombineRule::to_engine);
        material.restitution_combine = restitution.combine_rule.map(CombineRule::to_engine);
        cairn_solver::Collider::new(shape)
            .with_material(material)
            .with_density(nearest!(density).0)
            .with_layers(layers.memberships(), layers.filters())
            .with_enabled(!self.is_collider_disabled(entity))
            .with_sensor(self.is_sensor(entity))
            .with_overlap_detection(
                self.line(entity)
                    .any(|(_, surface)| surface.detects_overlaps),
            )
            .with_hook(self.line(entity).any(|(_, surface)| surface.has_hook))
    }
}
