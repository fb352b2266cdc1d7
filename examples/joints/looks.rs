//! Draws the cogs, ropes and springs. None of this is seen by the solver.

use std::f32::consts::TAU;

use bevy::prelude::*;
use bevy_cairn::prelude::*;
use cairn_examples::hex;

use crate::parts::{Cog, IRON};

const TEETH_PER_METRE: f32 = 20.0;

pub fn plugin(app: &mut App) {
    let thicken_lines = |mut store: ResMut<GizmoConfigStore>| {
        store.config_mut::<DefaultGizmoConfigGroup>().0.line.width = 3.0;
    };
    app.add_systems(Startup, thicken_lines)
        .add_systems(Update, (shape_cogs, draw_ties));
}

fn shape_cogs(
    cogs: Query<(Entity, &Cog), Added<Cog>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut commands: Commands,
) -> Result {
    for (entity, &Cog(radius)) in &cogs {
        commands
            .entity(entity)
            .try_insert(Mesh3d(meshes.add(cog_mesh(radius)?)));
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
