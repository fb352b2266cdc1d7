//! A headless game to test in.

use std::time::Duration;

use bevy::{
    ecs::{component::Mutable, system::RunSystemOnce},
    prelude::*,
    time::TimeUpdateStrategy,
};
use bevy_cairn::{JointState, prelude::*};

pub const GRAVITY: f32 = 9.81;

/// An app with one frame and one tick in each 60th of a second.
#[derive(Deref, DerefMut)]
pub struct Game(App);

impl Game {
    pub fn new() -> Self {
        Self::with(|_| {})
    }

    /// `prepare` runs before the physics plugin is added.
    pub fn with(prepare: impl FnOnce(&mut App)) -> Self {
        Self::with_plugin(PhysicsPlugin::default(), prepare)
    }

    pub fn with_plugin(physics: impl Plugin, prepare: impl FnOnce(&mut App)) -> Self {
        crate::log::listen();
        let frame = Duration::from_secs_f64(1.0 / 60.0);
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, TransformPlugin))
            .insert_resource(Time::<Fixed>::from_duration(frame))
            .insert_resource(TimeUpdateStrategy::ManualDuration(frame));
        prepare(&mut app);
        app.add_plugins(physics);
        app.finish();
        app.cleanup();
        // No time passes in the first frame.
        app.update();
        Self(app)
    }

    pub fn weightless() -> Self {
        Self::with(|app| _ = app.insert_resource(Gravity::ZERO))
    }

    /// With a floor whose top is at y = 0.
    pub fn with_floor() -> Self {
        let mut game = Self::new();
        game.spawn(floor());
        game
    }

    /// With Bevy's assets and meshes.
    pub fn with_meshes() -> Self {
        Self::with(|app| _ = app.add_plugins(AssetPlugin::default()).init_asset::<Mesh>())
    }

    pub fn add_mesh(&mut self, mesh: impl Into<Mesh>) -> Handle<Mesh> {
        self.world_mut().resource_mut::<Assets<Mesh>>().add(mesh)
    }

    pub fn ask<T: 'static>(
        &mut self,
        ask: impl Fn(SpatialQuery) -> T + Send + Sync + 'static,
    ) -> T {
        self.world_mut()
            .run_system_once(move |query: SpatialQuery| ask(query))
            .unwrap()
    }

    /// The first hit straight below a point.
    pub fn below(&mut self, x: f32, y: f32, z: f32) -> Option<SpatialHit> {
        let ray = Ray3d::new(Vec3::new(x, y, z), Dir3::NEG_Y);
        self.ask(move |query| query.cast_ray(ray, 1000.0, &default()))
    }

    pub fn touching(&mut self, entity: Entity) -> Vec<Entity> {
        let read = move |collisions: Collisions| Vec::from_iter(collisions.touching(entity));
        self.world_mut().run_system_once(read).unwrap()
    }

    /// The messages of this type that nobody has drained since two ticks ago.
    pub fn drain<M: Message>(&mut self) -> Vec<M> {
        self.world_mut()
            .resource_mut::<Messages<M>>()
            .drain()
            .collect()
    }

    /// Runs so many frames, and returns their messages of this type.
    pub fn collect<M: Message>(&mut self, frames: usize) -> Vec<M> {
        let one = |_| {
            self.update();
            self.drain()
        };
        (0..frames).flat_map(one).collect()
    }

    pub fn mass(&self, entity: Entity) -> f32 {
        self.simulation().mass(entity).unwrap()
    }

    pub fn hash(&self) -> u64 {
        self.simulation().state_hash()
    }

    pub fn frames(&mut self, count: usize) {
        (0..count).for_each(|_| self.update());
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world_mut().spawn(bundle).id()
    }

    pub fn despawn(&mut self, entity: Entity) {
        self.world_mut().despawn(entity);
    }

    pub fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.world_mut().entity_mut(entity)
    }

    pub fn get<T: Component + Clone>(&self, entity: Entity) -> T {
        self.world().get::<T>(entity).unwrap().clone()
    }

    pub fn edit<T: Component<Mutability = Mutable>>(&mut self, entity: Entity) -> Mut<'_, T> {
        self.world_mut().get_mut(entity).unwrap()
    }

    pub fn settings(&mut self) -> Mut<'_, PhysicsSettings> {
        self.world_mut().resource_mut()
    }

    pub fn clock(&mut self) -> Mut<'_, Time<Physics>> {
        self.world_mut().resource_mut()
    }

    pub fn simulation(&self) -> &Simulation {
        self.world().resource()
    }

    /// Where the solver has the body.
    pub fn position(&self, entity: Entity) -> Vec3 {
        self.simulation().body(entity).unwrap().position
    }

    /// Where a renderer would draw it.
    pub fn drawn_at(&self, entity: Entity) -> Vec3 {
        self.get::<GlobalTransform>(entity).translation()
    }

    pub fn velocity(&self, entity: Entity) -> Vec3 {
        self.get::<LinearVelocity>(entity).0
    }

    pub fn is_simulated(&self, entity: Entity) -> bool {
        self.simulation().body(entity).is_some()
    }

    pub fn is_asleep(&self, entity: Entity) -> bool {
        self.world().entity(entity).contains::<Sleeping>()
    }

    pub fn joint(&self, joint: Entity) -> JointState {
        self.simulation().joint(joint).unwrap()
    }

    pub fn rotation(&self, entity: Entity) -> Quat {
        self.simulation().body(entity).unwrap().rotation
    }

    pub fn spin(&self, entity: Entity) -> Vec3 {
        self.get::<AngularVelocity>(entity).0
    }

    /// The distance between a joint's anchors.
    pub fn gap(&self, joint: Entity) -> f32 {
        let [first, second] = self.joint(joint).anchors;
        first.distance(second)
    }
}

pub fn floor() -> impl Bundle {
    let place = Transform::from_xyz(0.0, -0.5, 0.0);
    (
        RigidBody::Static,
        Collider::cuboid(500.0, 1.0, 500.0),
        place,
    )
}

/// A dynamic cube of 1 m and 1 kg.
pub fn cube(x: f32, y: f32, z: f32) -> impl Bundle {
    body(RigidBody::Dynamic, Vec3::new(x, y, z))
}

pub fn body(kind: RigidBody, position: Vec3) -> impl Bundle {
    let place = Transform::from_translation(position);
    (kind, Collider::cuboid(1.0, 1.0, 1.0), place)
}

#[track_caller]
pub fn assert_near(actual: f32, expected: f32, tolerance: f32) {
    let near = (actual - expected).abs() <= tolerance;
    assert!(near, "{actual} is not within {tolerance} of {expected}");
}

#[track_caller]
pub fn assert_at(actual: Vec3, expected: impl Into<Vec3>, tolerance: f32) {
    let expected = expected.into();
    let near = actual.distance(expected) <= tolerance;
    assert!(near, "{actual} is not within {tolerance} of {expected}");
}

pub fn at(x: f32, y: f32, z: f32) -> Transform {
    Transform::from_xyz(x, y, z)
}

/// A tetrahedron with no symmetry, whose flat top is at y = 0.5.
pub fn wedge() -> Collider {
    let corners = [
        [-0.5, 0.5, -1.0],
        [-0.5, 0.5, 1.0],
        [1.5, 0.5, 0.0],
        [0.0, -0.5, 0.2],
    ];
    Collider::convex_hull(&corners.map(Vec3::from)).unwrap()
}
