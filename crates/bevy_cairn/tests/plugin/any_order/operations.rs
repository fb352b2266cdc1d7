//! One random thing that a game does, in any schedule.

use bevy::{
    ecs::{entity::EntityHashMap, entity_disabling::Disabled},
    prelude::*,
    world_serialization::DynamicWorldBuilder,
};
use bevy_cairn::prelude::*;
use fastrand::Rng;

use super::extras::{Extras, Frozen};
use crate::game::wedge;

const MOST_ENTITIES: usize = 24;

#[derive(Component, Reflect, Clone, Default)]
#[reflect(Component)]
#[require(Transform)]
pub struct Toy;

#[derive(Resource)]
pub struct Actor {
    pub rng: Rng,
    /// Without it, only bodies, colliders and joints are edited.
    pub extras: Option<Extras>,
    pub is_busy: bool,
    pub is_within_step: bool,
    pub done: u64,
}

pub fn add_systems(app: &mut App) {
    use PhysicsSystems::*;
    app.add_systems(First, act)
        .add_systems(FixedUpdate, act)
        .add_systems(FixedPostUpdate, act.after(Prepare).before(StepSimulation))
        .add_systems(
            FixedPostUpdate,
            act_within_step.after(StepSimulation).before(Writeback),
        )
        .add_systems(Update, act)
        .add_systems(Last, act);
}

pub fn act(world: &mut World) {
    world.resource_scope(|world, mut actor: Mut<Actor>| {
        while actor.is_busy && actor.rng.bool() {
            actor.done += 1;
            actor.operate(world);
        }
    });
}

/// The solver is ahead of the components there, so it is no time for a snapshot.
fn act_within_step(world: &mut World) {
    world.resource_mut::<Actor>().is_within_step = true;
    act(world);
    world.resource_mut::<Actor>().is_within_step = false;
}

pub fn toggle<C: Component>(entity: &mut EntityWorldMut, component: C) {
    match entity.contains::<C>() {
        true => entity.remove::<C>(),
        false => entity.insert(component),
    };
}

impl Actor {
    pub fn new(seed: u64) -> Self {
        Self {
            rng: Rng::with_seed(seed),
            extras: None,
            is_busy: false,
            is_within_step: false,
            done: 0,
        }
    }

    pub fn entities(world: &mut World) -> Vec<Entity> {
        let mut entities = Vec::from_iter(
            world
                .query_filtered::<Entity, (With<Toy>, Allow<Disabled>, Allow<Frozen>)>()
                .iter(world),
        );
        entities.sort();
        entities
    }

    pub fn vector(&mut self) -> Vec3 {
        Vec3::new(self.rng.f32(), self.rng.f32(), self.rng.f32()) * 2.0 - 1.0
    }

    pub fn place(&mut self) -> Transform {
        Transform::from_translation(self.vector() * 2.0)
            .with_rotation(Quat::from_scaled_axis(self.vector() * 2.0))
    }

    fn kind(&mut self) -> RigidBody {
        [
            RigidBody::Dynamic,
            RigidBody::Dynamic,
            RigidBody::Kinematic,
            RigidBody::Static,
        ][self.rng.usize(..4)]
    }

    fn collider(&mut self) -> Collider {
        let size = 0.2 + self.rng.f32();
        match self.rng.u8(..7) {
            0 => Collider::sphere(size),
            1 => Collider::capsule(0.3, size),
            2 => Collider::cylinder(size, 0.5),
            3 => Collider::cone(0.5, size),
            4 => wedge(),
            _ => Collider::cuboid(size, 1.0, 0.7),
        }
    }

    fn operate(&mut self, world: &mut World) {
        let entities = Self::entities(world);
        let has_room = entities.len() < MOST_ENTITIES;
        if entities.len() < 3 || has_room && self.rng.u8(..6) == 0 {
            world.spawn((Toy, self.kind(), self.collider(), self.place()));
            return;
        }
        let [one, other] = [(); 2].map(|()| entities[self.rng.usize(..entities.len())]);
        let is_below = std::iter::successors(Some(other), |&entity| {
            Some(world.get::<ChildOf>(entity)?.parent())
        })
        .any(|entity| entity == one);
        if self.extras.is_some() && self.rng.bool() {
            return self.operate_on_extras(world, one, has_room);
        }
        let mut own = world.entity_mut(one);
        // Its collider is the constructor's to make.
        let is_model = own.contains::<Mesh3d>();
        match self.rng.u8(..26) {
            0 => own.despawn(),
            1 | 2 if !is_below => _ = own.insert(ChildOf(other)),
            3 => _ = own.remove::<ChildOf>(),
            4 if has_room => _ = own.clone_and_spawn(),
            5 => toggle(&mut own, Disabled),
            // Its vehicle and the solver would both move it.
            6 if own.contains::<Wheel>() => {}
            6 => _ = own.insert(self.kind()),
            7 => _ = own.remove::<RigidBody>(),
            8 | 9 if is_model => {}
            8 => _ = own.insert(self.collider()),
            9 => toggle(&mut own, self.collider()),
            10 => {
                own.get_mut::<Transform>().unwrap().scale =
                    Vec3::splat(0.6 + self.rng.f32()) * self.vector().signum()
            }
            11 => _ = own.insert(CollisionLayers::new(self.rng.u32(1..4), self.rng.u32(..4))),
            12 => _ = own.remove::<CollisionLayers>(),
            13 => toggle(&mut own, Sensor),
            14 => _ = own.insert(self.place()),
            15 => {
                _ = own.insert((
                    LinearVelocity(self.vector() * 5.0),
                    AngularVelocity(self.vector()),
                ))
            }
            16 => _ = own.apply_impulse_at(self.vector(), self.vector()),
            17 => toggle(&mut own, ColliderDensity(3.0)),
            18 => toggle(&mut own, Mass(5.0)),
            19 if has_room && one != other => {
                _ = world.spawn((Toy, SphericalJoint::new(one, other)))
            }
            20 => toggle(&mut own, JointDisabled),
            21 if has_room => _ = world.spawn((Toy, self.collider(), self.place(), ChildOf(one))),
            22 => match self.rng.u8(..3) {
                0 => world.resource_mut::<Time<Physics>>().pause(),
                _ => world.resource_mut::<Time<Physics>>().unpause(),
            },
            23 if has_room => load_copy(world, one),
            24 => toggle(&mut own, GravityScale(0.0)),
            25 => own.get_mut::<Transform>().unwrap().translation += self.vector() * 0.1,
            _ => {}
        }
    }
}

/// Saves an entity's whole family as a scene, and loads that.
fn load_copy(world: &mut World, entity: Entity) {
    let above = |&entity: &Entity| Some(world.get::<ChildOf>(entity)?.parent());
    let mut family = vec![std::iter::successors(Some(entity), above).last().unwrap()];
    let mut next = 0;
    while let Some(&parent) = family.get(next) {
        family.extend(world.get::<Children>(parent).into_iter().flatten());
        next += 1;
    }
    let registry = world.resource::<AppTypeRegistry>().clone();
    let scene = DynamicWorldBuilder::from_world(world, &registry.read())
        .extract_entities(family.into_iter())
        .build();
    scene
        .write_to_world(world, &mut EntityHashMap::new())
        .unwrap();
}
