//! Six wheels, and thrusters to land and to jump with.

use bevy::prelude::*;
use bevy_cairn::prelude::*;
use cairn_examples::*;

use crate::planet::{GRAVITY, on_ground};

const MASS: f32 = 900.0;
const WHEEL_RADIUS: f32 = 0.5;
/// What the autopilot keeps to, in m/s.
const SINK_SPEED: f32 = 3.0;
const CRUISE_SPEED: f32 = 10.0;

#[derive(Component)]
pub struct Autopilot;

#[derive(Component)]
struct Flame;

pub fn controls(app: &mut App) {
    app.add_observer(dress)
        .add_systems(Update, (drive, show_flames));
}

pub fn spawn(mut commands: Commands) {
    let part =
        |shape: Collider, x, y, z, color| (shape, Transform::from_xyz(x, y, z), Paint(color));
    let parts = children![
        part(Collider::cuboid(1.8, 0.6, 3.8), 0.0, 0.0, 0.0, 0xf2efe8),
        part(
            Collider::cuboid(1.4, 0.55, 1.3),
            0.0,
            0.55,
            -0.8,
            PALETTE[1]
        ),
        part(Collider::cuboid(2.4, 0.06, 1.6), 0.0, 0.65, 1.0, 0x23407a),
        part(Collider::cylinder(0.05, 1.0), 0.45, 1.3, -0.6, 0x9aa0ad),
        part(
            Collider::cuboid(0.5, 0.22, 0.26),
            0.45,
            1.85,
            -0.6,
            0xf2efe8
        ),
    ];
    let weight = (
        Mass(MASS),
        CenterOfMass(Vec3::Y * -0.6),
        AngularDamping(0.8),
    );
    let vehicle = (
        Vehicle::default(),
        ConstantForce::local(Vec3::ZERO),
        Autopilot,
    );
    let place = ExactPosition(on_ground(0.0, 10.0, 0.0));
    let rover = commands
        .spawn((vehicle, weight, place, Visibility::default(), parts))
        .id();
    for (x, z) in [-1.15, 1.15]
        .into_iter()
        .flat_map(|x| [-1.4, 0.0, 1.4].map(|z| (x, z)))
    {
        let wheel = Wheel::new(vec3(x, -0.55, z), WHEEL_RADIUS)
            .with_width(0.4)
            .with_travel(0.4)
            .with_drive_torque(300.0)
            .with_max_steering(if z < 0.0 { 0.5 } else { 0.0 });
        commands.spawn((wheel, ChildOf(rover)));
    }
}

fn thrust(is_on: bool) -> ConstantForce {
    ConstantForce::local(Vec3::Y * 1.8 * MASS * GRAVITY * f32::from(is_on))
}

type Piloted = (
    &'static mut VehicleInput,
    &'static mut ConstantForce,
    &'static ExactPosition,
    &'static Transform,
    &'static LinearVelocity,
);

/// Brakes the fall, and then keeps to the line of the walls.
pub fn pilot(rover: Single<Piloted, With<Autopilot>>) {
    let (mut input, mut force, exact, place, velocity) = rover.into_inner();
    force.set_if_neq(thrust(velocity.y < -SINK_SPEED));
    let way = vec2(-exact.x as f32, -15.0);
    input.steering = place.forward().xz().angle_to(way);
    input.throttle = (0.5 * (CRUISE_SPEED - velocity.length())).clamp(0.0, 1.0);
}

fn drive(
    (keys, time): (Res<ButtonInput<KeyCode>>, Res<Time>),
    rover: Single<(
        Entity,
        &mut VehicleInput,
        &mut ConstantForce,
        Has<Autopilot>,
    )>,
    mut commands: Commands,
) {
    use KeyCode::{KeyA, KeyD, KeyS, KeyW, Space};
    let (rover, mut input, mut force, is_piloted) = rover.into_inner();
    if is_piloted && !keys.any_pressed([KeyW, KeyA, KeyS, KeyD, Space]) {
        return;
    }
    commands.entity(rover).try_remove::<Autopilot>();
    let axis = |more, less| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    input.throttle = axis(KeyW, KeyS);
    input.brake = if input.throttle == 0.0 { 0.1 } else { 0.0 };
    (input.steering).smooth_nudge(&axis(KeyD, KeyA), 6.0, time.delta_secs());
    force.set_if_neq(thrust(keys.pressed(Space)));
}

/// A tyre with a hub, and a flame beside it.
fn dress(
    added: On<Add, Wheel>,
    wheels: Query<(&Wheel, &ChildOf)>,
    assets: Res<AssetServer>,
    mut commands: Commands,
) -> Result {
    let looks = |mesh: Mesh, material| {
        (
            Mesh3d(assets.add(mesh)),
            MeshMaterial3d::<StandardMaterial>(assets.add(material)),
        )
    };
    let drum = |radius, width, sides, color| {
        let mesh = Mesh::from(Cylinder::new(radius, width).mesh().resolution(sides));
        looks(
            mesh.rotated_by(Quat::from_rotation_arc(Vec3::Y, Vec3::X)),
            matte(hex(color)),
        )
    };
    let hub = children![drum(0.28, 0.44, 5, 0xd9dde5)];
    (commands.entity(added.entity)).insert((drum(WHEEL_RADIUS, 0.4, 14, 0x2a2c36), hub));

    let (wheel, rover) = wheels.get(added.entity)?;
    let glow = StandardMaterial {
        unlit: true,
        ..matte(hex(0x9fe4ff))
    };
    let flame =
        Mesh::from(Cone::new(0.2, 1.6)).rotated_by(Quat::from_rotation_x(std::f32::consts::PI));
    let place = Transform::from_translation(wheel.position * vec3(0.6, 2.0, 1.0));
    commands.spawn((
        Flame,
        looks(flame, glow),
        place,
        Visibility::Hidden,
        rover.clone(),
    ));
    Ok(())
}

fn show_flames(
    force: Single<&ConstantForce, With<Vehicle>>,
    mut flames: Query<&mut Visibility, With<Flame>>,
) {
    for mut flame in &mut flames {
        flame.set_if_neq(match force.force == Vec3::ZERO {
            true => Visibility::Hidden,
            false => Visibility::Inherited,
        });
    }
}
