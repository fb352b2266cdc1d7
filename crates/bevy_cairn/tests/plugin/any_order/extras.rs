//! The rest of what a game does: meshes, ragdolls, vehicles, more ways to disable, and rollback.

use std::marker::PhantomData;

use bevy::{
    asset::uuid::Uuid,
    ecs::{entity::EntityHashSet, entity_disabling::Disabled},
    prelude::*,
};
use bevy_cairn::prelude::*;

use super::operations::{Actor, Toy, toggle};
use crate::game::Game;

const MESHES: u128 = 3;

/// The game's own disabling component.
#[derive(Component, Reflect, Clone)]
#[reflect(Component)]
pub struct Frozen;

#[derive(Default)]
pub struct Extras {
    /// Bevy reports a changed asset once a frame, so the tick that sees it depends on the frame rate.
    pub edits_assets: bool,
    pub rolls_back: bool,
    /// With the toys of its time.
    pub saved: Option<(PhysicsSnapshot, EntityHashSet)>,
}

/// The same in every app.
fn mesh(index: u128) -> Handle<Mesh> {
    Handle::Uuid(Uuid::from_u128(index + 1), PhantomData)
}

/// A game that has all that these operations need, with these meshes or else cubes.
pub fn new_game(given: impl Fn(&Handle<Mesh>) -> Option<Mesh>) -> Game {
    let mut game = Game::with(|app| {
        app.add_plugins(AssetPlugin::default())
            .init_asset::<Mesh>()
            .register_type::<Toy>()
            .register_type::<Frozen>()
            .register_disabling_component::<Frozen>();
    });
    let mut meshes = game.world_mut().resource_mut::<Assets<Mesh>>();
    for handle in (0..MESHES).map(mesh) {
        let own = given(&handle).unwrap_or(Cuboid::default().into());
        meshes.insert(&handle, own).unwrap();
    }
    game
}

impl Actor {
    pub fn operate_on_extras(&mut self, world: &mut World, one: Entity, has_room: bool) {
        let any_mesh = mesh(self.rng.u128(..MESHES));
        let mut own = world.entity_mut(one);
        match self.rng.u8(..19) {
            0 | 1 => toggle(&mut own, Frozen),
            2 => toggle(&mut own, RigidBodyDisabled),
            3 => toggle(&mut own, ColliderDisabled),
            4 => toggle(&mut own, DetectOverlaps),
            5 => toggle(&mut own, CollisionMargin(0.05)),
            6 => toggle(&mut own, Dominance(self.rng.i8(-1..2))),
            7 => toggle(&mut own, MaxLinearSpeed(2.0)),
            8 => {
                _ = own.insert((
                    Position(self.vector() * 2.0),
                    CollidingEntities::default(),
                    RayCaster::default(),
                ))
            }
            9 => own.get_mut::<Transform>().unwrap().scale = Vec3::ONE + 0.4 * self.vector(),
            10 => {
                let choices = [
                    ColliderConstructor::Auto,
                    ColliderConstructor::ConvexHull,
                    ColliderConstructor::Trimesh,
                    ColliderConstructor::Skip,
                ];
                toggle(&mut own, choices[self.rng.usize(..4)]);
            }
            11 if own.contains::<Mesh3d>() => _ = own.insert(Mesh3d(any_mesh)),
            11 | 12 if has_room => {
                own.insert_if_new(ColliderConstructor::Auto);
                world.spawn((Toy, Mesh3d(any_mesh), self.place(), ChildOf(one)));
            }
            13 if self.extras.as_ref().unwrap().edits_assets => {
                let block = Cuboid::from_size(Vec3::ONE + 0.5 * self.vector());
                world
                    .resource_mut::<Assets<Mesh>>()
                    .insert(&any_mesh, block.into())
                    .unwrap();
            }
            14 if has_room => {
                let input = VehicleInput::default()
                    .with_throttle(1.0)
                    .with_steering(self.rng.f32());
                let car = world
                    .spawn((
                        Toy,
                        Vehicle::default(),
                        input,
                        Collider::cuboid(1.0, 0.3, 2.0),
                        self.place(),
                    ))
                    .id();
                for z in [-0.8, 0.8] {
                    world.spawn((Toy, Wheel::new(vec3(0.0, -0.3, z), 0.3), ChildOf(car)));
                }
            }
            15 => self.operate_on_ragdolls(world),
            16 | 17 if self.extras.as_ref().unwrap().rolls_back => self.save_or_restore(world),
            18 => toggle(
                &mut own,
                JointDamping {
                    linear: 1.0,
                    angular: 1.0,
                },
            ),
            _ => {}
        }
    }

    pub fn ragdolls(world: &mut World) -> Vec<Entity> {
        let mut all =
            world.query_filtered::<Entity, (With<Ragdoll>, Allow<Disabled>, Allow<Frozen>)>();
        all.iter(world).collect()
    }

    fn operate_on_ragdolls(&mut self, world: &mut World) {
        let Some(&figure) = Self::ragdolls(world).first() else {
            world.spawn((Ragdoll::humanoid(1.8), self.place()));
            return;
        };
        let limb = world
            .get::<Limbs>(figure)
            .map(|limbs| limbs[self.rng.usize(..limbs.len())]);
        match (self.rng.u8(..4), limb) {
            (0, _) => _ = world.despawn(figure),
            (1, Some(limb)) => toggle(&mut world.entity_mut(limb), Frozen),
            (2, Some(limb)) => _ = world.entity_mut(limb).apply_impulse(self.vector()),
            _ => world.get_mut::<Ragdoll>(figure).unwrap().strength = self.rng.f32().round(),
        }
    }

    fn save_or_restore(&mut self, world: &mut World) {
        let saved = &mut self.extras.as_mut().unwrap().saved;
        match saved.take() {
            None if self.is_within_step => {}
            None => {
                *saved = Some((
                    PhysicsSnapshot::take(world),
                    Self::entities(world).into_iter().collect(),
                ))
            }
            Some((snapshot, toys)) => {
                for (gone, stand_in) in snapshot.restore(world) {
                    if toys.contains(&gone) {
                        world.entity_mut(stand_in).insert(Toy);
                    }
                }
                // A snapshot holds no meshes, so those that it has brought old colliders to are shown anew.
                for toy in Self::entities(world) {
                    let mut toy = world.entity_mut(toy);
                    if let Some(mesh) = toy.take::<Mesh3d>() {
                        toy.insert(mesh);
                    }
                }
            }
        }
    }
}
