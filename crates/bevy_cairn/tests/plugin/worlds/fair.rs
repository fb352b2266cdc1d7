//! A scene with one of everything, which must go in any world as it does alone in the default one.

use bevy::prelude::*;
use bevy_cairn::prelude::*;

use crate::game::*;

/// How its entities join their world.
#[derive(Clone, Copy, Debug)]
pub enum Way {
    Default,
    Below(Entity),
    Named(Entity),
}

impl Way {
    pub fn world(self) -> Option<Entity> {
        match self {
            Self::Default => None,
            Self::Below(world) | Self::Named(world) => Some(world),
        }
    }

    fn put(self, game: &mut Game, bundle: impl Bundle) -> Entity {
        let entity = game.spawn(bundle);
        match self {
            Self::Default => {}
            Self::Below(world) => _ = game.entity(entity).insert(ChildOf(world)),
            Self::Named(world) => _ = game.entity(entity).insert(InPhysicsWorld(world)),
        }
        entity
    }
}

pub struct Fair {
    way: Way,
    lift: Entity,
    probe: Entity,
    walker: Entity,
    wheel: Entity,
    hinge: Entity,
    weld: Entity,
}

impl Fair {
    /// With a heap of so many cubes.
    pub fn new(game: &mut Game, way: Way, heap: usize) -> Self {
        let mut rng = fastrand::Rng::with_seed(heap as u64);
        way.put(game, floor());
        for k in 0..heap {
            let place = at((k % 6) as f32, 1.0 + 0.3 * k as f32, (k / 6 % 6) as f32);
            let turn = Quat::from_scaled_axis(vec3(rng.f32(), rng.f32(), rng.f32()));
            let body = (RigidBody::Dynamic, Collider::cuboid(0.5, 0.5, 0.5));
            way.put(game, (body, place.with_rotation(turn)));
        }
        let parts = children![
            (Collider::sphere(0.4), at(0.5, 0.0, 0.0)),
            wedge(),
            (Collider::sphere(2.0), Sensor)
        ];
        way.put(game, (RigidBody::Dynamic, at(-3.0, 2.0, 0.0), parts));
        let mesh = Mesh3d(game.add_mesh(Cuboid::default()));
        let built = (RigidBody::Dynamic, ColliderConstructor::ConvexHull, mesh);
        way.put(game, (built, at(-3.0, 5.0, 0.0)));

        let [upper, lower] = [10.0, 11.5].map(|x| way.put(game, cube(x, 5.0, 0.0)));
        let weld = FixedJoint::to_world(upper).with_anchor(vec3(10.0, 5.0, 0.0));
        let weld = game.spawn((weld, JointStrength::force(25.0)));
        let hinge = RevoluteJoint::new(upper, lower).with_anchor(vec3(10.5, 5.0, 0.0));
        let hinge = game.spawn((hinge, JointForces::default()));

        let wind = ForceField::air(Vec3::X * 5.0).with_region(FieldRegion::Sphere(4.0));
        way.put(game, (wind, at(0.0, 2.0, 0.0)));
        let belt = ContactHook::new(|contact, _| contact.surface_velocity = Vec3::X);
        let lift = way.put(game, (body(RigidBody::Kinematic, Vec3::Z * 20.0), belt));
        let probe = (
            RayCaster::new(Vec3::ZERO, Dir3::NEG_Y),
            CollidingEntities::default(),
            ComputedMass::default(),
        );
        let probe = way.put(game, (cube(0.0, 1.1, 20.0), probe));
        let input = CharacterInput::default().with_velocity(Vec3::Z);
        let walker = (CharacterController::default(), input, at(20.0, 0.9, 0.0));
        let walker = way.put(game, walker);
        let input = VehicleInput::default().with_throttle(0.5);
        let car = (Vehicle::default(), input, Collider::cuboid(1.7, 0.6, 4.0));
        let car = way.put(game, (car, Mass(1200.0), at(-20.0, 0.8, 0.0)));
        let [wheel, ..] = [[-1.0, -1.3], [1.0, -1.3], [-1.0, 1.3], [1.0, 1.3]].map(|[x, z]| {
            let wheel = Wheel::new(vec3(x, -0.5, z), 0.4).with_drive_torque(600.0);
            game.spawn((wheel, ChildOf(car)))
        });
        way.put(game, (Ragdoll::humanoid(1.8), at(0.0, 1.0, -10.0)));
        Self {
            way,
            lift,
            probe,
            walker,
            wheel,
            hinge,
            weld,
        }
    }

    pub fn act(&self, game: &mut Game, frame: usize) {
        game.edit::<Transform>(self.lift).translation.y = 0.01 * frame as f32;
        if frame % 25 == 20 {
            self.way
                .put(game, (Explosion::new(3.0, 10.0), at(1.0, 0.0, 1.0)));
            let shot = self.way.put(game, cube(-8.0, 1.0, 2.0));
            game.entity(shot).apply_impulse(Vec3::X * 9.0);
        }
    }

    /// The solver's state, and what the components show of it.
    pub fn seen(&self, game: &mut Game) -> (u64, String) {
        let hits = game.get::<RayHits>(self.probe);
        let shown = (
            Vec::from_iter(hits.iter().map(|hit| hit.distance)),
            game.get::<CollidingEntities>(self.probe).len(),
            game.get::<ComputedMass>(self.probe),
            game.get::<Transform>(self.probe),
            game.get::<CharacterState>(self.walker).ground.is_some(),
            game.get::<WheelState>(self.wheel).load,
            game.get::<JointForces>(self.hinge),
            game.world().get::<JointDisabled>(self.weld).is_some(),
        );
        (game.hash_of(self.way.world()), format!("{shown:?}"))
    }
}

/// What a fair shows, and the counts of its events.
type Frame = ((u64, String), [usize; 3]);

/// The frames of each of the `fairs`.
fn run(
    game: &mut Game,
    fairs: &[Fair],
    mut meddle: impl FnMut(&mut Game, usize),
) -> Vec<Vec<Frame>> {
    let mut records = vec![Vec::new(); fairs.len()];
    for frame in 0..100 {
        fairs.iter().for_each(|fair| fair.act(game, frame));
        meddle(game, frame);
        game.frames(1);
        let events = [
            Vec::from_iter(game.drain::<CollisionStart>().iter().map(|own| own.world)),
            Vec::from_iter(game.drain::<SensorEnter>().iter().map(|own| own.world)),
            Vec::from_iter(game.drain::<JointBroken>().iter().map(|own| own.world)),
        ];
        for (fair, record) in fairs.iter().zip(&mut records) {
            let count = |all: &Vec<_>| all.iter().filter(|&&own| own == fair.way.world()).count();
            record.push((fair.seen(game), events.each_ref().map(count)));
        }
    }
    records
}

#[test]
fn a_world_has_the_bits_of_its_content_alone_whatever_the_others_do() {
    // Worlds of like size, and one with most of the work.
    for heaps in [[10, 30, 10], [10, 400, 10]] {
        let mut game = Game::with_meshes();
        let [below, named, other] = [(); 3].map(|()| game.spawn(PhysicsWorld));
        let ways = [Way::Default, Way::Below(below), Way::Named(named)];
        let fairs = [0, 1, 2].map(|k| Fair::new(&mut game, ways[k], heaps[k]));
        Fair::new(&mut game, Way::Below(other), 5);
        let mut saved = PhysicsSnapshot::take_of(game.world_mut(), other);
        let together = run(&mut game, &fairs, |game, frame| match frame % 7 {
            0 => saved.retake(game.world_mut()),
            2 if frame == 51 => game.despawn(other),
            3 => _ = saved.restore(game.world_mut()),
            _ => _ = game.room(),
        });
        for (record, heap) in together.iter().zip(heaps) {
            let mut game = Game::with_meshes();
            let fair = Fair::new(&mut game, Way::Default, heap);
            let alone = run(&mut game, &[fair], |_, _| {}).remove(0);
            for (frame, (own, alone)) in record.iter().zip(&alone).enumerate() {
                assert_eq!(own, alone, "frame {frame}, with {heap} cubes");
            }
            assert!((0..3).all(|kind| alone.iter().any(|own| own.1[kind] > 0)));
        }
    }
}
