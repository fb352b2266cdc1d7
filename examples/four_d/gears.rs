//! Gears that drive each other by the contact of their teeth, with no gravity or friction.
//!
//! Two gears mesh where their circles touch and share a tangent. Their planes need have no other
//! direction in common.

use bevy::prelude::*;
use bevy_cairn::{four_d::*, prelude::*};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};
use cairn_examples_4d::*;

/// In m, on a unit circle. Teeth in perfect phase pass 0.39 apart, so 0.2 would bind.
const TOOTH_RADIUS: f32 = 0.18;

/// In N·m, and in N·m·s/rad.
const MAX_TORQUE: f32 = 0.2;
const DRAG: f32 = 0.1;

const CENTER: Vec4 = Vec4::new(0.0, 2.4, 0.0, 0.0);

#[derive(Clone, Copy, PartialEq)]
enum Machine {
    /// Green, in xz, turns yellow, in yw: planes that meet in only a point.
    Transmission,
    /// Yellow and green each turn one plane of the middle gear.
    Synthesiser,
}

#[derive(Resource)]
struct Controls {
    machine: Machine,
    /// On yellow and on green.
    torques: [f32; 2],
}

#[derive(Component)]
struct Gear {
    name: &'static str,
    /// The planes in which it turns.
    planes: Vec<(&'static str, Bivector)>,
    /// Which of the torques drives it.
    input: Option<usize>,
}

fn main() {
    let view = Orbit {
        focus: Vec3::new(3.7, -0.3, 0.2),
        distance: 9.0,
        yaw: 0.3,
        pitch: 0.35,
    };
    let mut app = App::new();
    app.add_plugins(Example4dPlugin {
        title: "4D gears",
        view,
        substeps: 8,
        shot_mass: 0.05,
    })
    .insert_resource(Gravity4d(Vec4::ZERO))
    .insert_resource(Controls {
        machine: Machine::Transmission,
        torques: [0.1, 0.15],
    })
    .add_systems(BuildScene, gears)
    .add_systems(FixedUpdate, apply_torques)
    .add_systems(EguiPrimaryContextPass, controls);
    let mut slice = app.world_mut().resource_mut::<Slice4d>();
    (slice.wireframe, slice.eye_distance) = (true, 7.0);
    // Seen from one side, a circle in yw opens out.
    slice.frame.position = CENTER - Vec4::X * 3.0;
    app.run();
}

/// The teeth that collide, and the same with the discs that are only drawn. Each of `circles` takes
/// xy to the plane of one ring of teeth.
fn wheel(circles: &[Rotor], phase: f32) -> Result<[Shape4d; 2], Error4d> {
    let teeth = circles.iter().flat_map(|&circle| {
        (0..8).map(move |tooth| {
            let place = circle * turn(Bivector::XY, phase + 45.0 * tooth as f32) * Vec4::X;
            Part4d::new(Shape4d::hypersphere(TOOTH_RADIUS), place, Rotor::IDENTITY)
        })
    });
    let discs = circles
        .iter()
        .map(|&circle| Part4d::new(Shape4d::duocylinder(0.86, 0.07), Vec4::ZERO, circle));
    Ok([
        Shape4d::compound(teeth.clone())?,
        Shape4d::compound(teeth.chain(discs))?,
    ])
}

fn gears(controls: Res<Controls>, mut commands: Commands) -> Result {
    let is_double = controls.machine == Machine::Synthesiser;
    let circles = [Rotor::IDENTITY, turn(Bivector::XZ + Bivector::YW, 90.0)];
    let rings = 1 + usize::from(is_double);
    let green_at = if is_double {
        Vec4::X - Vec4::W
    } else {
        Vec4::Z - Vec4::Y
    };
    let gear = |name, planes: &[_], input| Gear {
        name,
        planes: planes.to_vec(),
        input,
    };
    let all = [
        (
            gear(
                "middle",
                &[("xy", Bivector::XY), ("zw", Bivector::ZW)][..rings],
                None,
            ),
            Pose4d::IDENTITY,
            0x6a8fe0,
        ),
        (
            gear("yellow", &[("yw", Bivector::YW)], is_double.then_some(0)),
            Pose4d::new(Vec4::X + Vec4::W, wheel_basis()),
            0xf0c030,
        ),
        (
            gear("green", &[("xz", Bivector::XZ)], Some(1)),
            Pose4d::new(green_at, turn(Bivector::YZ, 90.0)),
            0x4cb868,
        ),
    ];
    for (index, (gear, pose, color)) in all.into_iter().enumerate() {
        // Meshing gears start half a tooth apart.
        let [teeth, drawn] = wheel(
            &circles[..gear.planes.len()],
            if index == 0 { 0.0 } else { 22.5 },
        )?;
        let (pose, rings) = (
            Pose4d::new(CENTER, Rotor::IDENTITY) * pose,
            gear.planes.len(),
        );
        let body = commands
            .spawn((
                RigidBody4d::Dynamic,
                Collider4d::new(teeth).with_mass(0.2 * rings as f32),
                CrossSection::new(hex(color))
                    .with_shape(drawn)
                    .with_shading(0.6),
                (
                    pose,
                    gear,
                    Friction::ZERO,
                    ConstantTorque4d::default(),
                    SleepingDisabled,
                ),
            ))
            .id();
        let joint = if rings == 2 {
            Joint4d::double_hinge(None, body)
        } else {
            Joint4d::hinge(None, body)
        };
        let drag = JointMotor::spring(0.0, 0.0, if index == 0 { 0.0 } else { DRAG });
        commands.spawn(joint.with_frames(pose, Pose4d::IDENTITY).with_motor(drag));
    }
    Ok(())
}

fn apply_torques(controls: Res<Controls>, mut gears: Query<(&Gear, &mut ConstantTorque4d)>) {
    for (gear, mut torque) in &mut gears {
        let amount = gear.input.map_or(0.0, |input| controls.torques[input]);
        torque.set_if_neq(ConstantTorque4d(gear.planes[0].1 * amount));
    }
}

fn controls(
    mut contexts: EguiContexts,
    mut controls: ResMut<Controls>,
    mut slice: ResMut<Slice4d>,
    gears: Query<(&Gear, &AngularVelocity4d)>,
    mut commands: Commands,
) -> Result {
    scene_window("4D gears").show(contexts.ctx_mut()?, |ui| {
        ui.horizontal(|ui| {
            for (name, machine) in [
                ("transmission", Machine::Transmission),
                ("synthesiser", Machine::Synthesiser),
            ] {
                if ui
                    .selectable_value(&mut controls.machine, machine, name)
                    .clicked()
                {
                    commands.trigger(Reset);
                }
            }
        });
        for (gear, spin) in &gears {
            let rates = gear
                .planes
                .iter()
                .map(|&(name, plane)| format!("  {name} {:+.2}", spin.dot(plane)));
            ui.strong(format!("{}:{} rad/s", gear.name, String::from_iter(rates)));
            if let Some(input) = gear.input {
                ui.add(
                    egui::Slider::new(&mut controls.torques[input], -MAX_TORQUE..=MAX_TORQUE)
                        .text("N·m"),
                );
            }
        }
        ui.horizontal(|ui| {
            ui.label("slice through");
            let green_w = if controls.machine == Machine::Synthesiser {
                -1.0
            } else {
                0.0
            };
            for (name, w, degrees) in [("green", green_w, 0f32), ("yellow", 0.0, 90.0)] {
                if ui.button(name).clicked() {
                    (slice.w, slice.turn_xw, slice.turn_zw) = (w, 0.0, degrees.to_radians());
                }
            }
        });
        hint_and_keys(ui, "No one slice holds all three gears.");
    });
    Ok(())
}
