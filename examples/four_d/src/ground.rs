//! The ground, which is the 3D space of x, z and w, and a grid on it.

use bevy::{light::NotShadowCaster, prelude::*};
use bevy_cairn::{four_d::*, prelude::*};
use cairn_examples::{Orbit, hex};

/// In m: between lines, and from the camera's focus to where they fade out.
const GRID: f32 = 2.0;
const REACH: f32 = 36.0;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_ground)
        .add_systems(PostUpdate, draw_grid);
}

fn spawn_ground(mut commands: Commands) {
    commands.spawn((
        Collider4d::new(Shape4d::half_space(Vec4::Y)),
        Friction::new(1.0),
        CrossSection::new(hex(0xc9c6bb)).with_shading(0.0),
        NotShadowCaster,
    ));
}

/// Draws where the slice meets each plane of constant x, z or w, in red, blue and green.
fn draw_grid(slice: Res<Slice4d>, orbit: Res<Orbit>, mut gizmos: Gizmos) {
    let pose = slice.pose();
    let into_slice = pose.rotation.inverse();
    let up = into_slice * Vec4::Y;
    let focus = orbit.focus.extend(0.0);
    let middle = focus - up * ((pose * focus).y - 0.005);
    for (axis, rgb) in [
        (Vec4::X, 0xa8625a),
        (Vec4::Z, 0x5a78a8),
        (Vec4::W, 0x3f9a5c),
    ] {
        // How fast this coordinate grows across the slice.
        let gradient = (into_slice * axis).truncate();
        let Ok((across, rate)) = Dir3::new_and_length(gradient) else {
            continue;
        };
        let (along, here) = (across.cross(up.truncate()), (pose * middle).dot(axis));
        for line in -(REACH / GRID) as i32..=(REACH / GRID) as i32 {
            let offset = (((here / GRID).round() + line as f32) * GRID - here) / rate;
            if offset.abs() < REACH {
                let (center, half) = (
                    middle.truncate() + across * offset,
                    along * (REACH * REACH - offset * offset).sqrt(),
                );
                let color = hex(rgb).with_alpha(0.5 * (1.0 - offset.abs() / REACH));
                for end in [center - half, center + half] {
                    gizmos.line_gradient(center, end, color, color.with_alpha(0.0));
                }
            }
        }
    }
}
