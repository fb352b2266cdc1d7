pub use cairn_solver::*;
pub use fastrand::Rng;

pub const DT: f32 = 1.0 / 60.0;
/// Steps a second: the usual rate, Bevy's, and a slow one.
pub const RATES: [f32; 3] = [60.0, 64.0, 30.0];
pub const G: f32 = 9.81;

#[track_caller]
pub fn assert_near(value: f32, right: f32, tolerance: f32) {
    assert!(
        (value - right).abs() <= tolerance,
        "{value} is not {right} ± {tolerance}"
    );
}

pub fn configure(world: &mut World, change: impl FnOnce(&mut Settings)) {
    let mut settings = world.settings().clone();
    change(&mut settings);
    world.set_settings(settings).unwrap();
}

pub fn sleepless() -> World {
    let mut world = World::new();
    configure(&mut world, |settings| settings.sleeping = false);
    world
}

pub fn weightless() -> World {
    let mut world = sleepless();
    configure(&mut world, |settings| settings.gravity = Vec3::ZERO);
    world
}

/// A world with a floor whose top is at y = 0.
pub fn floored(direct_solver: bool) -> World {
    let mut world = World::new();
    configure(&mut world, |settings| {
        settings.direct_solver = direct_solver
    });
    add_floor(&mut world, slab());
    world
}

pub fn cube() -> Collider {
    Collider::new(Shape::cuboid(1.0, 1.0, 1.0))
}

pub fn ball() -> Collider {
    Collider::new(Shape::sphere(0.5))
}

pub fn slab() -> Collider {
    Collider::new(Shape::cuboid(200.0, 2.0, 200.0))
}

pub fn dynamic(collider: Collider, position: impl Into<Vec3>) -> BodyDef {
    BodyDef::default()
        .with_collider(collider)
        .with_position(position.into())
}

/// Adds a static slab with its top at y = 0.
pub fn add_floor(world: &mut World, slab: Collider) -> BodyId {
    let floor = BodyDef::new(BodyKind::Static).with_collider(slab);
    world.add_body(&floor.with_position(Vec3::NEG_Y)).unwrap()
}

pub fn add(world: &mut World, collider: Collider, position: impl Into<Vec3>) -> BodyId {
    world.add_body(&dynamic(collider, position)).unwrap()
}

/// Adds a static body at the origin that touches nothing.
pub fn add_post(world: &mut World) -> BodyId {
    world.add_body(&BodyDef::new(BodyKind::Static)).unwrap()
}

pub fn add_pyramid(world: &mut World, base: usize, z: f32) -> Vec<BodyId> {
    let places = (0..base).flat_map(|row| (0..base - row).map(move |i| (row as f32, i as f32)));
    places
        .map(|(row, i)| add(world, cube(), [i + 0.5 * row, row + 0.5, z]))
        .collect()
}

/// Joins two bodies at a world anchor, with the frames' x axes along `axis`.
pub fn join(
    world: &mut World,
    kind: JointKind,
    bodies: [BodyId; 2],
    anchor: impl Into<Vec3>,
    axis: Vec3,
) -> JointId {
    let (anchor, basis) = (anchor.into(), Quat::from_rotation_arc(Vec3::X, axis));
    let [first, second] = bodies.map(|body| world.joint_frame(body, anchor, basis).unwrap());
    world
        .add_joint(&JointDef::new(kind, bodies[0], bodies[1]).with_frames(first, second))
        .unwrap()
}

pub fn run(world: &mut World, steps: usize) {
    for _ in 0..steps {
        world.step(DT).unwrap();
        world.validate().unwrap();
    }
}

/// Steps for `seconds` at `rate` Hz, and gives the largest value of `measure` after a step.
pub fn worst(
    world: &mut World,
    seconds: f32,
    rate: f32,
    mut measure: impl FnMut(&World) -> f32,
) -> f32 {
    (0..(seconds * rate) as usize).fold(f32::MIN, |worst, _| {
        world.step(1.0 / rate).unwrap();
        world.validate().unwrap();
        let value = measure(world);
        assert!(!value.is_nan());
        worst.max(value)
    })
}

/// Measures the farthest that a body is from where it is now.
pub fn drift_from(world: &World) -> impl Fn(&World) -> f32 + use<> {
    let starts: Vec<_> = world
        .bodies()
        .map(|id| (id, state(world, id).position))
        .collect();
    move |world| {
        largest(
            starts
                .iter()
                .map(|&(id, start)| state(world, id).position.distance(start)),
        )
    }
}

pub fn top_speed(world: &World) -> f32 {
    largest(
        world
            .bodies()
            .map(|id| state(world, id).linear_velocity.length()),
    )
}

pub fn widest_gap(world: &World) -> f32 {
    largest(world.joints().map(|joint| joint_gap(world, joint)))
}

pub fn largest(values: impl Iterator<Item = f32>) -> f32 {
    values.fold(f32::MIN, f32::max)
}

/// Kinetic plus potential.
pub fn energy(world: &World) -> f32 {
    let dynamic = world
        .bodies()
        .filter(|&id| world.kind(id) == Some(BodyKind::Dynamic));
    let height = |id| world.center_of_mass(id).unwrap().y;
    let potential = dynamic.map(|id| world.mass(id).unwrap() * G * height(id));
    totals(world).2 + potential.sum::<f32>()
}

/// Steps for `seconds`, and gives the most energy that came back, as a share of what there was.
pub fn energy_regained(world: &mut World, seconds: f32, rate: f32) -> f32 {
    let start = energy(world);
    let mut least = start;
    worst(world, seconds, rate, |world| {
        least = least.min(energy(world));
        (energy(world) - least) / start
    })
}

pub fn is_asleep(world: &World) -> bool {
    world.stats().awake_bodies == 0
}

pub fn state(world: &World, body: BodyId) -> BodyState {
    world.body(body).unwrap()
}

pub fn joint_gap(world: &World, joint: JointId) -> f32 {
    let [first, second] = world.joint(joint).unwrap().anchors;
    first.distance(second)
}

pub fn random_vector(rng: &mut Rng) -> Vec3 {
    Vec3::new(rng.f32(), rng.f32(), rng.f32()) * 2.0 - 1.0
}

/// With no trigonometry, which would differ between platforms.
pub fn random_rotation(rng: &mut Rng) -> Quat {
    let [x, y, z] = random_vector(rng).to_array();
    let w = 2.0 * rng.f32() - 1.0;
    let length = (x * x + y * y + z * z + w * w).sqrt();
    Quat::from_array([x, y, z, w].map(|component| component / length))
}

pub fn random_collider(rng: &mut Rng) -> Collider {
    let form = rng.u8(0..3);
    let mut length = || 0.4 + 0.5 * rng.f32();
    Collider::new(match form {
        0 => Shape::sphere(0.5 * length()),
        1 => Shape::capsule(0.3 * length(), length()),
        _ => Shape::cuboid(length(), length(), length()),
    })
}

/// A box as a hull, with its middle at `center`.
pub fn block(size: Vec3, center: Vec3) -> Shape {
    let sign = |bit: u32| if bit == 0 { -0.5 } else { 0.5 };
    let corner = |k: u32| center + Vec3::new(sign(k & 1), sign(k & 2), sign(k & 4)) * size;
    Shape::hull(&(0..8).map(corner).collect::<Vec<_>>()).unwrap()
}

/// A square of triangles at y = 0.
pub fn flat_field(cells: usize, cell: f32) -> Shape {
    let heights = vec![0.0; (cells + 1) * (cells + 1)];
    Shape::height_field(&heights, cells + 1, Vec3::splat(cell)).unwrap()
}

pub fn add_static(world: &mut World, shape: Shape, position: Vec3) -> BodyId {
    let def = BodyDef::new(BodyKind::Static).with_collider(Collider::new(shape));
    world.add_body(&def.with_position(position)).unwrap()
}

/// Any shape that a dynamic body can have.
pub fn random_solid(rng: &mut Rng) -> Collider {
    let (radius, height) = (0.2 + 0.25 * rng.f32(), 0.4 + 0.5 * rng.f32());
    Collider::new(match rng.u8(0..8) {
        0 => Shape::cylinder(radius, height),
        1 => Shape::cone(radius, height),
        2 | 3 => Shape::hull(&[(); 20].map(|()| random_vector(rng) * radius + 0.1)).unwrap(),
        4 => {
            let part = |()| {
                (
                    random_collider(rng).shape,
                    random_vector(rng) * 0.2,
                    random_rotation(rng),
                )
            };
            Shape::compound(&[(); 2].map(part)).unwrap()
        }
        _ => random_collider(rng).shape,
    })
}

/// Momentum, angular momentum about the origin, and kinetic energy.
pub fn totals(world: &World) -> (Vec3, Vec3, f32) {
    let dynamic = world
        .bodies()
        .filter(|&id| world.kind(id) == Some(BodyKind::Dynamic));
    dynamic.fold(Default::default(), |(momentum, spin, energy), id| {
        let (body, collider) = (state(world, id), world.collider(id).unwrap());
        let own = collider.mass_properties();
        let linear = body.linear_velocity * own.mass;
        let angular =
            body.rotation * (own.inertia * (body.rotation.inverse() * body.angular_velocity));
        (
            momentum + linear,
            spin + angular + (body.position + body.rotation * own.center).cross(linear),
            energy + 0.5 * (linear.dot(body.linear_velocity) + angular.dot(body.angular_velocity)),
        )
    })
}

pub fn under(gravity: Vec3) -> World {
    let mut world = sleepless();
    configure(&mut world, |settings| settings.gravity = gravity);
    world
}

/// Gravity as on a slope of `angle` that falls toward +x.
pub fn tilted(angle: f32) -> Vec3 {
    Vec3::new(angle.sin(), -angle.cos(), 0.0) * G
}

pub fn add_with(
    world: &mut World,
    collider: Collider,
    position: impl Into<Vec3>,
    dynamics: Dynamics,
) -> BodyId {
    world
        .add_body(&dynamic(collider, position).with_dynamics(dynamics))
        .unwrap()
}

pub fn add_moving(
    world: &mut World,
    collider: Collider,
    position: impl Into<Vec3>,
    velocity: impl Into<Vec3>,
) -> BodyId {
    world
        .add_body(&dynamic(collider, position).with_linear_velocity(velocity.into()))
        .unwrap()
}

pub fn add_block(
    world: &mut World,
    kind: BodyKind,
    size: [f32; 3],
    position: impl Into<Vec3>,
) -> BodyId {
    let collider = Collider::new(Shape::Cuboid { size: size.into() });
    world
        .add_body(
            &BodyDef::new(kind)
                .with_collider(collider)
                .with_position(position.into()),
        )
        .unwrap()
}

pub fn position(world: &World, body: BodyId) -> Vec3 {
    state(world, body).position
}

pub fn velocity(world: &World, body: BodyId) -> Vec3 {
    state(world, body).linear_velocity
}

#[track_caller]
pub fn assert_at(value: Vec3, right: impl Into<Vec3>, tolerance: f32) {
    let right = right.into();
    assert!(
        value.distance(right) <= tolerance,
        "{value} is not {right} ± {tolerance}"
    );
}

#[track_caller]
pub fn assert_refused<T: std::fmt::Debug>(result: Result<T, Error>, cause: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(cause), "{message} does not say {cause}");
}

/// As likely in each decade.
pub fn spread(rng: &mut Rng, low: f32, high: f32) -> f32 {
    low * (high / low).powf(rng.f32())
}

/// The first `count`, unless a range such as `CAIRN_SEEDS=0..10000` asks for others.
pub fn seeds(count: u64) -> std::ops::Range<u64> {
    std::env::var("CAIRN_SEEDS").map_or(0..count, |range| {
        let (first, end) = range.split_once("..").unwrap();
        first.parse().unwrap()..end.parse().unwrap()
    })
}
