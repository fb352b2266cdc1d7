//! A car in the glTF level. It tours by itself until you take the wheel.

use bevy::prelude::*;
use bevy_cairn::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui::ProgressBar};
use cairn_examples::*;

const WHEEL_RADIUS: f32 = 0.45;

/// The tour: across the square, over the hills and back, at this speed in m/s.
const TOUR: [Vec2; 5] = [
    vec2(3.0, 20.0),
    vec2(10.0, 42.0),
    vec2(-4.0, 48.0),
    vec2(-4.0, 16.0),
    vec2(0.0, 5.0),
];
const TOUR_SPEED: f32 = 8.0;

/// The next stop of the tour.
#[derive(Component)]
struct Touring(usize);

fn main() {
    App::new()
        .add_plugins(ExamplePlugin {
            title: "vehicle",
            view: Orbit::new(Vec3::ZERO, 19.0, 0.75, 0.26),
            sun: vec3(-0.55, 0.85, 0.7),
            shot: default(),
        })
        .add_plugins(scene)
        .add_observer(dress_wheel)
        .add_systems(Update, (drive, follow))
        .add_systems(EguiPrimaryContextPass, show_dials)
        .run();
}

fn scene(app: &mut App) {
    app.add_systems(BuildScene, load_level)
        .add_systems(FixedUpdate, tour)
        .add_observer(spawn_car)
        .add_observer(spawn_props);
}

fn spawn_car(_: On<LevelReady>, mut commands: Commands) {
    let part = |size: Vec3, y: f32, z: f32, color| {
        (
            Collider::from(Cuboid::from_size(size)),
            Transform::from_xyz(0.0, y, z),
            Paint(color),
        )
    };
    let car = (
        Vehicle::default(),
        Drivetrain::default(),
        Mass(1200.0),
        // So low, and with so wide a track, it does not roll over in a turn on a hillside.
        CenterOfMass(Vec3::Y * -0.6),
        Touring(0),
    );
    let place = Transform::from_xyz(0.0, 1.1, 2.5).looking_to(Vec3::Z, Vec3::Y);
    let parts = children![
        part(vec3(1.9, 0.5, 4.0), 0.0, 0.0, PALETTE[0]),
        part(vec3(1.5, 0.5, 1.9), 0.5, 0.35, 0x2c4468),
        part(vec3(1.56, 0.08, 2.0), 0.79, 0.35, 0xf2efe8)
    ];
    let car = commands
        .spawn((car, place, Visibility::default(), parts))
        .id();

    for (x, z) in [(-1.1, -1.3), (1.1, -1.3), (-1.1, 1.3), (1.1, 1.3)] {
        let wheel = Wheel::new(vec3(x, -0.5, z), WHEEL_RADIUS)
            .with_width(0.34)
            .with_travel(0.35)
            .with_anti_roll(0.4)
            .with_drive_torque(if z < 0.0 { 0.4 } else { 0.6 });
        commands.spawn((
            wheel.with_max_steering(if z < 0.0 { 0.55 } else { 0.0 }),
            ChildOf(car),
        ));
    }
}

/// A tyre, and a spoke that shows it turn.
fn dress_wheel(added: On<Add, Wheel>, assets: Res<AssetServer>, mut commands: Commands) {
    let on_axle = |shape: Mesh, color| {
        let mesh = assets.add(shape.rotated_by(Quat::from_rotation_arc(Vec3::Y, Vec3::X)));
        (Mesh3d(mesh), MeshMaterial3d(assets.add(matte(hex(color)))))
    };
    let spoke = on_axle(Cuboid::new(0.55, 0.36, 0.14).into(), 0xd9dde5);
    commands.entity(added.entity).insert((
        on_axle(Cylinder::new(WHEEL_RADIUS, 0.34).into(), 0x22252e),
        children![spoke],
    ));
}

fn spawn_props(_: On<LevelReady>, mut commands: Commands) {
    let mut rng = fastrand::Rng::with_seed(4);
    for index in 0..40 {
        let place = vec3(8.0 * rng.f32() - 3.0, 0.4, 7.0 + 0.25 * index as f32);
        commands.spawn(prop(&mut rng, index, 0.3, place));
        let place = vec3(10.0 * rng.f32() - 5.0, 0.0, 5.5 + 0.3 * index as f32);
        commands.spawn(litter(&mut rng, place + Vec3::Y * 0.7));
    }
    for (row, column) in
        (0..4).flat_map(|row| (0..6 - row).map(move |column| (row as f32, column as f32)))
    {
        let place = Transform::from_xyz(0.82 * (column + 0.5 * row) + 0.5, 0.25 + 0.8 * row, 19.0);
        commands.spawn((
            RigidBody::Dynamic,
            Collider::cuboid(0.8, 0.8, 0.8),
            Mass(12.0),
            place,
            Paint(PALETTE[1 + row as usize % 2]),
        ));
    }
}

fn tour(car: Single<(&mut VehicleInput, &mut Touring, &Transform, &LinearVelocity)>) {
    let (mut input, mut touring, place, velocity) = car.into_inner();
    let way = TOUR[touring.0 % TOUR.len()] - place.translation.xz();
    touring.0 += usize::from(way.length() < 6.0);
    input.steering = 2.0 * place.forward().xz().angle_to(way);
    let lack = 0.5 * (TOUR_SPEED - velocity.length());
    (input.throttle, input.brake) = (lack.max(0.0), -0.3 * lack);
}

fn drive(
    keys: Res<ButtonInput<KeyCode>>,
    time: Res<Time>,
    car: Single<(
        Entity,
        &mut VehicleInput,
        &Transform,
        &LinearVelocity,
        Has<Touring>,
    )>,
    mut commands: Commands,
) {
    let (car, mut input, place, velocity, is_touring) = car.into_inner();
    let axis = |more, less| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    if keys.any_pressed([
        KeyCode::KeyW,
        KeyCode::KeyA,
        KeyCode::KeyS,
        KeyCode::KeyD,
        KeyCode::Space,
    ]) {
        commands.entity(car).remove::<Touring>();
    } else if is_touring {
        return;
    }
    // A pedal against the way that it rolls is the brake.
    let (pedal, speed) = (
        axis(KeyCode::KeyW, KeyCode::KeyS),
        velocity.dot(*place.forward()),
    );
    let is_braking = pedal * speed < -1.0;
    (input.throttle, input.brake) = if is_braking { (0.0, 0.5) } else { (pedal, 0.0) };
    input.handbrake = f32::from(keys.pressed(KeyCode::Space));
    input
        .steering
        .smooth_nudge(&axis(KeyCode::KeyD, KeyCode::KeyA), 6.0, time.delta_secs());
}

fn follow(car: Single<&Transform, With<Vehicle>>, time: Res<Time>, mut orbit: ResMut<Orbit>) {
    orbit
        .focus
        .smooth_nudge(&(car.translation + Vec3::Y), 8.0, time.delta_secs());
}

fn show_dials(
    mut contexts: EguiContexts,
    car: Single<(&LinearVelocity, &DrivetrainState)>,
    wheels: Query<&WheelState>,
) -> Result {
    scene_window("Vehicle").show(contexts.ctx_mut()?, |ui| {
        ui.heading(format!("{:.0} km/h", 3.6 * car.0.length()));
        let DrivetrainState { rpm, gear, .. } = *car.1;
        let gear = if gear < 0 {
            "reverse".into()
        } else {
            format!("gear {gear}")
        };
        ui.add(ProgressBar::new(rpm / 6500.0).text(format!("{gear}, {rpm:.0} rpm")));
        for wheel in &wheels {
            let bar = ProgressBar::new(wheel.load / 8000.0).desired_height(14.0);
            ui.add(bar.text(format!(
                "{:.1} kN{}",
                wheel.load / 1e3,
                if wheel.is_skidding { ", skidding" } else { "" }
            )));
        }
        ui.label("W A S D: drive\nSpace: handbrake");
    });
    Ok(())
}

#[test]
fn the_car_tours_the_props_and_the_hills_on_its_wheels() {
    let mut level = Headless::new(scene);
    let car = level.wait_for::<Vehicle>();
    let has_toured = (0..240).any(|_| {
        level.run_for(0.25);
        assert!(level.world().get::<Transform>(car).unwrap().up().y > 0.8);
        level.world().get::<Touring>(car).unwrap().0 > TOUR.len()
    });
    assert!(has_toured);
}
