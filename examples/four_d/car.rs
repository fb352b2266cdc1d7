//! A car on eight duocylinders, moved by wheel torque and friction alone. Forward is +w, and both
//! x and z are sideways.

use std::collections::VecDeque;

use bevy::prelude::*;
use bevy_cairn::{four_d::*, prelude::*};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};
use cairn_examples_4d::*;
use fastrand::Rng;

/// In m. A wheel touches the ground in a disc as wide as its tyre, which scrubs in turns.
const WHEEL_RADIUS: f32 = 0.8;
const TYRE_RADIUS: f32 = 0.2;
const HALF_WHEELBASE: f32 = 1.25;

/// On each rear wheel, in N·m, up to this spin in rad/s.
const TORQUE: f32 = 2.0;
const TOP_SPIN: f32 = 8.0;
/// What slows a wheel when no key is held, in N·m.
const DRAG: f32 = 0.3;

/// The tangent of the 20° steering lock, and how fast the wheels go to it in 1/s.
const LOCK: f32 = 0.364;
const STEERING_RATE: f32 = 6.0;

/// The map's half width in m, and the ticks that its trail lasts.
const MAP_REACH: f32 = 25.0;
const TRAIL: usize = 1500;

const HINT: &str = "W/S: drive\nJ/L: steer toward x\nI/K: steer toward z\nU/O: corkscrew in xz
1, 2: see x or z beside the road ahead\n3: see both, across the front wheels";

#[derive(Component, Default)]
struct Chassis {
    /// Toward x, toward z, and round: each from −1 to 1.
    steering: Vec3,
    trail: VecDeque<Vec4>,
}

fn main() {
    let view = Orbit {
        focus: Vec3::new(0.0, 0.6, -1.5),
        distance: 17.0,
        yaw: 0.55,
        pitch: 0.33,
    };
    App::new()
        .add_plugins(Example4dPlugin {
            title: "4D car",
            view,
            substeps: 8,
            shot_mass: 1.0,
        })
        .add_systems(BuildScene, (car, scenery).chain_ignore_deferred())
        .add_systems(FixedUpdate, drive)
        .add_systems(Update, follow)
        .add_systems(EguiPrimaryContextPass, dashboard)
        .run();
}

fn car(mut commands: Commands) -> Result {
    // A cross in xz, so that a slice through a row of wheels shows a body between them.
    let part = |size: [f32; 4], y: f32, w: f32| {
        Part4d::new(
            Shape4d::tesseract(size.into()),
            Vec4::new(0.0, y, 0.0, w),
            Rotor::IDENTITY,
        )
    };
    let body = Shape4d::compound([
        part([1.5, 0.6, 2.3, 4.2], 0.1, 0.0),
        part([2.3, 0.59, 1.5, 4.19], 0.1, 0.0),
        part([1.3, 0.6, 2.2, 1.7], 0.7, -0.4),
        part([2.2, 0.59, 1.3, 1.69], 0.7, -0.4),
    ])?;
    let (start, apart) = (
        Pose4d::from_xyzw(0.0, WHEEL_RADIUS, 0.0, 0.0),
        CollisionLayers::new(2, 1),
    );
    let chassis = commands
        .spawn((solid(body, 2.0, 0xe8573a), start, apart, Chassis::default()))
        .id();
    for index in 0..8 {
        let [x, z, w] = [1, 2, 4].map(|bit| if index & bit == 0 { -1.0 } else { 1.0 });
        let hub = Pose4d::from_xyzw(x, 0.0, z, w * HALF_WHEELBASE).with_rotation(wheel_basis());
        let shape = Shape4d::duocylinder(WHEEL_RADIUS, TYRE_RADIUS);
        let wheel = commands
            .spawn((
                solid(shape, 0.3, 0x56607a),
                start * hub,
                apart,
                Friction::new(0.5),
            ))
            .id();
        commands.spawn(Joint4d::hinge(chassis, wheel).with_frames(hub, Pose4d::IDENTITY));
    }
    Ok(())
}

/// Boulders all over the 3D ground, clear of the start, and crates to run into.
fn scenery(mut commands: Commands) {
    let mut rng = Rng::with_seed(2);
    for _ in 0..1500 {
        let place = Vec4::from([(); 4].map(|()| 120.0 * (rng.f32() - 0.5))).with_y(0.0);
        let (radius, color) = (
            1.5 + 1.5 * rng.f32(),
            [0x6fae7c, 0x7aa0c8, 0xb89ad0][rng.usize(..3)],
        );
        if place.xz().length() > 7.0 {
            let boulder = Collider4d::new(Shape4d::hypersphere(radius));
            commands.spawn((
                RigidBody4d::Static,
                boulder,
                Pose4d::new(place, Rotor::IDENTITY),
                CrossSection::new(hex(color)),
            ));
        }
    }
    for index in 0..12 {
        let pose = Pose4d::from_xyzw(
            1.1 * (index % 2) as f32 - 0.1,
            0.5 + (index / 4) as f32,
            1.1 * (index / 2 % 2) as f32 - 0.1,
            14.0,
        );
        commands.spawn((solid(Shape4d::tesseract(Vec4::ONE), 0.1, 0xf0b040), pose));
    }
}

fn drive(
    keys: Res<ButtonInput<KeyCode>>,
    time: Res<Time>,
    chassis: Single<(&mut Chassis, &Pose4d)>,
    mut axles: Query<&mut Joint4d>,
) {
    use KeyCode::*;
    let (mut chassis, pose) = chassis.into_inner();
    let held = |less, more| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    let (throttle, wanted) = (
        held(KeyS, KeyW),
        Vec3::new(held(KeyJ, KeyL), held(KeyK, KeyI), held(KeyU, KeyO)),
    );
    chassis.steering = chassis
        .steering
        .move_towards(wanted, STEERING_RATE * time.delta_secs());
    chassis.trail.push_front(pose.position);
    chassis.trail.truncate(TRAIL);

    let [toward_x, toward_z, round] = (chassis.steering * LOCK).to_array();
    for mut axle in &mut axles {
        let hub = axle.frames[0].position;
        // Its sideways travel for each metre forward.
        let mut aim = Vec4::new(-hub.z, 0.0, hub.x, 0.0) * round;
        if hub.w > 0.0 {
            aim += Vec4::new(toward_x, 0.0, toward_z, 0.0);
        }
        let plane = Bivector::wedge(Vec4::W.into(), aim.normalize_or_zero().into());
        axle.frames[0].rotation =
            Rotor::from_plane_angles(plane * aim.length().atan()) * wheel_basis();
        let torque = if throttle == 0.0 { DRAG } else { TORQUE };
        axle.motors[0] = (hub.w < 0.0).then_some(JointMotor::velocity(throttle * TOP_SPIN, torque));
    }
}

/// Fixes the slice to the chassis, through four of its wheels.
fn follow(
    keys: Res<ButtonInput<KeyCode>>,
    chassis: Single<(Entity, &Pose4d), With<Chassis>>,
    (simulation, settings, time): (Res<Simulation4d>, Res<PhysicsSettings>, Res<Time<Fixed>>),
    mut slice: ResMut<Slice4d>,
    mut camera: Local<usize>,
) {
    let digits = [KeyCode::Digit1, KeyCode::Digit2, KeyCode::Digit3];
    *camera = digits
        .iter()
        .position(|&key| keys.just_pressed(key))
        .unwrap_or(*camera);
    let ahead = turn(Bivector::ZW, -90.0);
    let mounts = [
        Pose4d::new(Vec4::Z, ahead),
        Pose4d::new(Vec4::X, turn(Bivector::XZ, 90.0) * ahead),
        Pose4d::new(Vec4::W * HALF_WHEELBASE, Rotor::IDENTITY),
    ];
    let fraction = if settings.interpolation {
        time.overstep_fraction()
    } else {
        1.0
    };
    slice.frame = simulation.smoothed(chassis.0, *chassis.1, fraction) * mounts[*camera];
}

fn dashboard(
    mut contexts: EguiContexts,
    chassis: Single<(&Chassis, &Pose4d, &LinearVelocity4d)>,
) -> Result {
    let (chassis, pose, velocity) = *chassis;
    scene_window("4D car").show(contexts.ctx_mut()?, |ui| {
        let [x, _, z, w] = pose.position.to_array();
        ui.strong(format!(
            "{:.1} m/s at x {x:.0}, z {z:.0}, w {w:.0}",
            velocity.length()
        ));
        ui.horizontal(|ui| {
            for (name, side) in [("x, w", Vec4::X), ("z, w", Vec4::Z)] {
                let (area, painter) =
                    ui.allocate_painter(egui::Vec2::splat(100.0), egui::Sense::hover());
                let on_map = |offset: Vec4| {
                    area.rect.center()
                        + egui::vec2(offset.dot(side), -offset.w) * (50.0 / MAP_REACH)
                };
                painter.rect_filled(area.rect, 3.0, ui.visuals().extreme_bg_color);
                let trail = chassis
                    .trail
                    .iter()
                    .step_by(8)
                    .map(|&place| on_map(place - pose.position));
                painter.line(trail.collect(), (1.5, egui::Color32::GRAY));
                let (middle, nose) = (on_map(Vec4::ZERO), on_map(pose.rotation * Vec4::W * 8.0));
                painter.arrow(middle, nose - middle, (2.0, egui::Color32::ORANGE));
                painter.text(
                    area.rect.min + egui::vec2(4.0, 2.0),
                    egui::Align2::LEFT_TOP,
                    name,
                    default(),
                    egui::Color32::GRAY,
                );
            }
        });
        hint_and_keys(ui, HINT);
    });
    Ok(())
}
