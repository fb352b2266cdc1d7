//! Random spawns, moves, despawns and restores across worlds, against what must always hold.

use bevy::{ecs::entity_disabling::Disabled, platform::collections::HashMap, prelude::*};
use bevy_cairn::prelude::*;
use fastrand::Rng;

use crate::game::*;

/// By the rule in the manual. None if it names an entity that is no world.
fn expected_world(world: &World, entity: Entity) -> Option<Option<Entity>> {
    let is_world = |entity| world.get::<PhysicsWorld>(entity).is_some();
    match (world.get(entity), world.get(entity)) {
        _ if is_world(entity) => Some(Some(entity)),
        (Some(&InPhysicsWorld(named)), _) => is_world(named).then_some(Some(named)),
        (_, Some(&ChildOf(parent))) => expected_world(world, parent),
        _ => Some(None),
    }
}

struct Play {
    game: Game,
    rng: Rng,
    snapshots: Vec<PhysicsSnapshot>,
    /// Starts less ends, by world and colliders.
    contacts: HashMap<(Option<Entity>, [Entity; 2]), i32>,
}

impl Play {
    /// In an order that depends on nothing but the seed.
    fn all<C: Component>(&mut self) -> Vec<Entity> {
        let world = self.game.world_mut();
        let mut query = world.query_filtered::<Entity, (With<C>, Allow<Disabled>)>();
        let mut all = Vec::from_iter(query.iter(world));
        all.sort_unstable();
        all
    }

    fn any<C: Component>(&mut self) -> Option<Entity> {
        let all = self.all::<C>();
        self.rng.choice(all)
    }

    fn join(&mut self, entity: Entity) -> Option<()> {
        let (world, node) = (self.any::<PhysicsWorld>()?, self.any::<Transform>()?);
        let parent = if self.rng.bool() { world } else { node };
        let above = |&own: &Entity| self.game.world().get(own).map(ChildOf::parent);
        let is_circle = std::iter::successors(Some(parent), above).any(|own| own == entity);
        let mut own = self.game.entity(entity);
        match self.rng.u8(..12) {
            0..5 if !is_circle => own.insert(ChildOf(parent)),
            5..8 => own.insert(InPhysicsWorld(world)),
            8 => own.insert(InPhysicsWorld(node)),
            9 => own.remove::<ChildOf>(),
            _ => own.remove::<InPhysicsWorld>(),
        };
        Some(())
    }

    fn act(&mut self, with_snapshots: bool) -> Option<()> {
        let (x, node) = (2.0 * self.rng.f32(), self.any::<Transform>());
        match self.rng.u8(..24) {
            0 | 1 => _ = self.game.room(),
            2..6 => {
                let body = self.game.spawn(cube(x, 0.5, 0.0));
                self.join(body);
            }
            6 => _ = self.game.spawn((Collider::sphere(0.3), ChildOf(node?))),
            7 => _ = self.game.spawn((at(x, 0.0, 0.0), ChildOf(node?))),
            8 => _ = self.game.spawn((ForceField::air(Vec3::X), ChildOf(node?))),
            9 | 10 => {
                let ends = [self.any::<RigidBody>()?, self.any::<RigidBody>()?];
                if ends[0] != ends[1] {
                    self.game
                        .spawn(DistanceJoint::new(ends[0], ends[1]).with_limits(0.0, 99.0));
                }
            }
            11..16 => self.join(node?)?,
            16 => self.game.despawn(node?),
            17 => _ = self.game.entity(node?).insert(PhysicsWorld),
            18 => {
                let world = self.any::<PhysicsWorld>()?;
                self.game.entity(world).remove::<PhysicsWorld>();
            }
            19 => _ = self.game.entity(node?).apply_impulse(Vec3::X),
            20 if self.rng.bool() => _ = self.game.entity(node?).insert(Disabled),
            20 => _ = self.game.entity(node?).remove::<Disabled>(),
            21 | 22 if with_snapshots => {
                let snapshot = match self.any::<PhysicsWorld>().filter(|_| x > 0.6) {
                    Some(world) => PhysicsSnapshot::take_of(self.game.world_mut(), world),
                    None => PhysicsSnapshot::take(self.game.world_mut()),
                };
                self.snapshots.push(snapshot);
            }
            _ => _ = (self.rng.choice(&self.snapshots)?).restore(self.game.world_mut()),
        }
        Some(())
    }

    /// Where it should be simulated.
    fn places(&self, body: Entity) -> Vec<Option<Entity>> {
        let world = self.game.world();
        let is_live =
            world.get::<RigidBody>(body).is_some() && world.get::<Disabled>(body).is_none();
        Vec::from_iter(is_live.then(|| expected_world(world, body)).flatten())
    }

    fn tick(&mut self) {
        self.game.frames(1);
        for own in self.game.drain::<CollisionStart>() {
            let key = (own.world, [own.collider, own.other_collider]);
            *self.contacts.entry(key).or_default() += 1;
        }
        for own in self.game.drain::<CollisionEnd>() {
            let key = (own.world, [own.collider, own.other_collider]);
            *self.contacts.entry(key).or_default() -= 1;
        }
    }

    fn check(&mut self) {
        let count = self.game.read(|worlds| worlds.iter().count());
        assert_eq!(count, 1 + self.all::<PhysicsWorld>().len());
        for body in self.all::<RigidBody>() {
            assert_eq!(self.game.worlds_with(body), self.places(body), "{body}");
        }
        for collider in self.all::<Collider>() {
            let expected = expected_world(self.game.world(), collider);
            let found = self
                .game
                .read(move |worlds| Some(worlds.of(collider)?.world()));
            assert_eq!(found, expected, "{collider}");
        }
        for entity in self.all::<DistanceJoint>() {
            let joint = self.game.get::<DistanceJoint>(entity);
            let ends = [joint.body1().unwrap(), joint.body2()];
            let [first, second] = ends.map(|end| self.game.worlds_with(end));
            let should_hold = !first.is_empty() && first == second;
            assert_eq!(self.game.holds(entity), should_hold, "{entity}");
        }
    }
}

#[test]
fn every_entity_is_in_the_one_world_that_it_should_be() {
    let seeds = std::env::var("CAIRN_WORLD_SEEDS").map_or(18, |own| own.parse().unwrap());
    for seed in 0..seeds {
        println!("seed {seed}");
        let mut play = Play {
            game: Game::with_floor(),
            rng: Rng::with_seed(seed),
            snapshots: Vec::new(),
            contacts: default(),
        };
        let with_snapshots = seed % 3 > 0;
        for _ in 0..60 {
            for _ in 0..play.rng.u8(..5) {
                play.act(with_snapshots);
            }
            play.tick();
            play.check();
        }
        for entity in play.all::<Transform>() {
            _ = play.game.world_mut().try_despawn(entity);
        }
        play.tick();
        play.check();
        let stats = play.game.simulation().stats();
        assert_eq!((stats.bodies, stats.joints), (0, 0));
        // A restore sends no events for its jump.
        assert!(with_snapshots || play.contacts.values().all(|&open| open == 0));
    }
}
