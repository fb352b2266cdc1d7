//! Worlds and measures that many tests use.

use cairn_4d::{
    Bivector, BodyDef, BodyId, BodyKind, BodyState, Collider, Rotor, Settings, Shape, Vec4, World,
};
use cairn_math::four::Vector4;
use fastrand::Rng;

pub const DT: f32 = 1.0 / 60.0;
pub const G: f32 = 9.81;

pub fn tune(world: &mut World, change: impl FnOnce(&mut Settings)) {
    let mut settings = world.settings().clone();
    change(&mut settings);
    world.set_settings(settings).unwrap();
}

/// No ground, no sleep, and 8 substeps.
pub fn open_air() -> World {
    let mut world = World::new();
    tune(&mut world, |settings| {
        (settings.substeps, settings.sleeping) = (8, false)
    });
    world
}

pub fn weightless() -> World {
    let mut world = open_air();
    tune(&mut world, |settings| settings.gravity = Vec4::ZERO);
    world
}

pub fn add_ground(world: &mut World, friction: f32) -> BodyId {
    let ground = Collider::new(Shape::half_space(Vec4::Y)).with_friction(friction);
    world
        .add_body(&BodyDef::new(BodyKind::Static).with_collider(ground))
        .unwrap()
}

pub fn on_ground(friction: f32) -> World {
    let mut world = open_air();
    add_ground(&mut world, friction);
    world
}

/// Ground, and the default settings.
pub fn with_defaults() -> World {
    let mut world = World::new();
    add_ground(&mut world, 0.6);
    world
}

/// A dynamic body of 1 kg.
pub fn solid(shape: Shape, friction: f32) -> BodyDef {
    BodyDef::default().with_collider(Collider::new(shape).with_mass(1.0).with_friction(friction))
}

/// The same body, turning at `spin` about a `pivot` that is at rest.
pub fn turning_about(def: BodyDef, pivot: Vec4, spin: Bivector) -> BodyDef {
    let center =
        def.position + def.rotation * def.collider.as_ref().unwrap().mass_properties().center;
    def.with_linear_velocity(velocity_at(spin, center - pivot))
        .with_angular_velocity(spin)
}

pub fn velocity_at(spin: Bivector, arm: Vec4) -> Vec4 {
    spin.at(Vector4::from(arm)).into()
}

pub fn turn(plane: Bivector, degrees: f32) -> Rotor {
    Rotor::from_plane_angles(plane * degrees.to_radians())
}

/// Takes the xy plane to yw, and zw to zx: a wheel that rolls along w.
pub fn wheel_basis() -> Rotor {
    turn(Bivector::XY, 90.0) * turn(Bivector::YW, 90.0)
}

pub fn run(world: &mut World, seconds: f32) {
    watch(world, seconds, |_| {});
}

/// Calls `look` after each step.
pub fn watch(world: &mut World, seconds: f32, mut look: impl FnMut(&mut World)) {
    for _ in 0..(seconds / DT).round() as u32 {
        world.step(DT).unwrap();
        look(world);
    }
}

pub fn state(world: &World, body: BodyId) -> BodyState {
    world.body(body).unwrap()
}

/// Where a point of a body is.
pub fn point(world: &World, body: BodyId, local: Vec4) -> Vec4 {
    let state = state(world, body);
    state.position + state.rotation * local
}

/// About the centre of mass, in world planes.
pub fn angular_momentum(world: &World, body: BodyId) -> Bivector {
    let (state, properties) = (
        state(world, body),
        world.collider(body).unwrap().mass_properties(),
    );
    state.rotation * properties.momentum(state.rotation.inverse() * state.angular_velocity)
}

/// Kinetic, and potential from y = 0.
pub fn energy(world: &World, body: BodyId) -> f32 {
    let (state, properties) = (
        state(world, body),
        world.collider(body).unwrap().mass_properties(),
    );
    let potential = -world
        .settings()
        .gravity
        .dot(point(world, body, properties.center));
    properties.mass * (0.5 * state.linear_velocity.length_squared() + potential)
        + 0.5 * angular_momentum(world, body).dot(state.angular_velocity)
}

pub fn total_energy(world: &World, bodies: &[BodyId]) -> f32 {
    bodies.iter().map(|&body| energy(world, body)).sum()
}

#[track_caller]
pub fn assert_within(value: f32, wanted: f32, share: f32) {
    assert!(
        (value - wanted).abs() <= share * wanted.abs(),
        "{value} is not within {share} of {wanted}"
    );
}

/// Each component from −1 to 1.
pub fn random_vector(rng: &mut Rng) -> Vec4 {
    Vec4::from_array([(); 4].map(|()| 2.0 * rng.f32() - 1.0))
}

pub fn random_bivector(rng: &mut Rng) -> Bivector {
    Bivector::from_array([(); 6].map(|()| 2.0 * rng.f32() - 1.0))
}

pub fn random_rotor(rng: &mut Rng) -> Rotor {
    Rotor::from_plane_angles(random_bivector(rng) * 4.0)
}
