//! Draws the bodies, ropes and springs. None of this is seen by the solver.

use std::f32::consts::TAU;

use bevy::prelude::*;
use bevy_cairn::{Shape, prelude::*};
use cairn_examples::{bevelled_box, hex, matte};

use crate::parts::{Cog, IRON, Paint};

const TEETH_PER_METRE: f32 = 20.0;

pub fn plugin(app: &mut App) {
    let thicken_lines = |mut store: ResMut<GizmoConfigStore>| {
        store.config_mut::<DefaultGizmoConfigGroup>().0.line.width = 3.0;
    };
    app.add_systems(Startup, thicken_lines)
        .add_systems(Update, (paint, draw_ties));
}

fn paint(
    bodies: Query<(Entity, &Paint, &Collider, Option<&Cog>), Added<Paint>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
    mut commands: Commands,
) -> Result {
    for (entity, paint, collider, cog) in &bodies {
        let mesh = match (cog, collider.shape()) {
            (Some(&Cog(radius)), _) => cog_mesh(radius)?,
            (_, Shape::Cuboid { size }) => bevelled_box(size, 0.03),
            (_, Shape::Sphere { radius }) => Sphere::new(radius).mesh().uv(32, 16),
            (_, Shape::Capsule { radius, length }) => Capsule3d::new(radius, length).into(),
            _ => continue,
        };
        let material = MeshMaterial3d(materials.add(matte(hex(paint.0))));
        (commands.entity(entity)).try_insert((Mesh3d(meshes.add(mesh)), material));
    }
    Ok(())
}

fn cog_mesh(radius: f32) -> Result<Mesh> {
    let disc = Mesh::from(Cylinder::new(radius - 0.08, 0.18));
    let mut mesh = disc.rotated_by(Quat::from_rotation_arc(Vec3::Y, Vec3::Z));
    let teeth = (TEETH_PER_METRE * radius).round();
    for index in 0..teeth as u32 {
        let tooth = Mesh::from(Cuboid::new(0.22, 0.13, 0.16));
        let turn = Quat::from_rotation_z(TAU * index as f32 / teeth);
        mesh.merge(
            &tooth
                .translated_by(Vec3::X * (radius - 0.03))
                .rotated_by(turn),
        )?;
    }
    Ok(mesh)
}

type Tie = Or<(With<DistanceJoint>, With<SpringJoint>)>;

fn draw_ties(
    ties: Query<(Entity, Has<SpringJoint>), Tie>,
    simulation: Res<Simulation>,
    mut gizmos: Gizmos,
) {
    for (entity, is_spring) in &ties {
        let Some([from, to]) = simulation.joint(entity).map(|joint| joint.anchors) else {
            continue;
        };
        let radius = if is_spring { 0.2 } else { 0.0 };
        let coil = (0..=96_u8).map(|step| {
            let part = f32::from(step) / 96.0;
            from.lerp(to, part) + Quat::from_rotation_y(6.0 * TAU * part) * Vec3::Z * radius
        });
        gizmos.linestrip(coil, hex(IRON));
    }
}
