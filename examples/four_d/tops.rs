//! Five tops, spinning in xz. Spin holds off a tilt in xy and zy, but does nothing for one in yw:
//! only a top with an edge along w, or a rim to roll on, stays up.

use bevy::prelude::*;
use bevy_cairn::{four_d::*, prelude::*};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};
use cairn_examples_4d::*;

/// What each top is given in every plane, in rad/s.
const NUDGE: f32 = 0.03;

const HINT: &str =
    "The cone prism stands above 16 rad/s,\nthe dicone above 18, the duocone above 35.
The other two fall toward w at any spin,\nand spin on. Turn the slice in zw to see it.";

/// In rad/s.
#[derive(Resource)]
struct Spin(f32);

#[derive(Component)]
struct Top {
    name: &'static str,
    /// It spins in its own xy plane. The cones spin about their y axes.
    is_duocone: bool,
}

fn main() {
    let view = Orbit {
        focus: Vec3::new(-1.5, 1.2, 0.0),
        distance: 17.5,
        yaw: 0.0,
        pitch: 0.3,
    };
    let mut app = App::new();
    app.add_plugins(Example4dPlugin {
        title: "4D tops",
        view,
        substeps: 8,
        shot_mass: 0.1,
    })
    .insert_resource(Spin(50.0))
    .add_systems(BuildScene, tops)
    .add_systems(Update, label_tilts)
    .add_systems(EguiPrimaryContextPass, controls);
    let mut slice = app.world_mut().resource_mut::<Slice4d>();
    (slice.wireframe, slice.eye_distance) = (true, 20.0);
    app.run();
}

fn tops(spin: Res<Spin>, mut commands: Commands) {
    let row = [
        ("cone prism", Shape4d::cone_prism(1.0, 1.0, 2.0), 0xe8674a),
        ("dicone", Shape4d::dicone(1.0, 1.0, 2.0), 0xf0b040),
        ("duocone", Shape4d::duocone(1.0, 1.0), 0x5cb87a),
        ("sphere cone", Shape4d::sphere_cone(1.0, 1.0), 0x48a0d8),
        (
            "cylinder cone",
            Shape4d::cylinder_cone(1.0, 1.0, 2.0),
            0x9a74d8,
        ),
    ];
    let spin = Bivector::XZ * spin.0 + Bivector::from_array([NUDGE; 6]);
    for (index, (name, shape, color)) in row.into_iter().enumerate() {
        let is_duocone = matches!(shape, Shape4d::Duocone { .. });
        let tip_down = if is_duocone {
            turn(Bivector::YZ, 90.0)
        } else {
            turn(Bivector::XY, 180.0)
        };
        let tip = Vec4::X * (2.7 * index as f32 - 5.4);
        let pose = Pose4d::new(tip + Vec4::Y, tip_down);
        let motion = turning_about(&shape, pose, tip, spin);
        commands.spawn((
            solid(shape, 1.0, color),
            pose,
            motion,
            Friction::new(1.0),
            Top { name, is_duocone },
            Label4d(String::new(), 90.0),
        ));
    }
}

fn label_tilts(mut tops: Query<(&Top, &Pose4d, &AngularVelocity4d, &mut Label4d)>) {
    for (top, pose, spin, mut label) in &mut tops {
        let up = pose.rotation.inverse() * Vec4::Y;
        let sine = if top.is_duocone {
            up.xy().length()
        } else {
            up.xzw().length()
        };
        label.0 = format!(
            "{}\ntilt {:.0}°, {:.0} rad/s",
            top.name,
            sine.min(1.0).asin().to_degrees(),
            spin.length()
        );
    }
}

fn controls(mut contexts: EguiContexts, mut spin: ResMut<Spin>, mut commands: Commands) -> Result {
    scene_window("4D tops").show(contexts.ctx_mut()?, |ui| {
        ui.horizontal(|ui| {
            let slider = ui.add(egui::Slider::new(&mut spin.0, 0.0..=60.0).text("rad/s"));
            if ui.button("spin").clicked() || slider.drag_stopped() {
                commands.trigger(Reset);
            }
        });
        hint_and_keys(ui, HINT);
    });
    Ok(())
}
