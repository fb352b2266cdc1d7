//! Gives each box its mesh and colour. Boxes share them, so that they are drawn in batches.

use bevy::{platform::collections::HashMap, prelude::*};
use cairn_examples::{bevelled_box, hex, matte};

use crate::scene::{Part, Structure};

/// The steps of colour from the bottom of a structure to its top.
const SHADES: f32 = 24.0;

/// At the bottom and at the top.
fn colors(structure: Structure) -> [u32; 2] {
    match structure {
        Structure::Ground => [0xd8cdb8; 2],
        Structure::Pyramid => [0xd9381e, 0xffd23f],
        Structure::Wall => [0x1d56a8, 0x6cc6f0],
        Structure::RoundTower => [0x0d8a72, 0xc2e66f],
        Structure::ThinTowers => [0x7034a8, 0xff80a6],
        Structure::TallTower => [0xe0173c, 0xffb3c1],
        Structure::Column | Structure::Pedestal => [0xf2efe8; 2],
        Structure::Gantry => [0x565d6b; 2],
        Structure::Hammer | Structure::HeavyBlock => [0x22252e; 2],
    }
}

#[derive(Default)]
pub struct Palette {
    meshes: HashMap<[u32; 3], Handle<Mesh>>,
    materials: HashMap<(Structure, u8), Handle<StandardMaterial>>,
    random: Option<fastrand::Rng>,
}

pub fn paint(
    parts: Query<(Entity, &Part), Added<Part>>,
    mut mesh_assets: ResMut<Assets<Mesh>>,
    mut material_assets: ResMut<Assets<StandardMaterial>>,
    mut palette: Local<Palette>,
    mut commands: Commands,
) {
    let Palette {
        meshes,
        materials,
        random,
    } = &mut *palette;
    for (entity, part) in &parts {
        let mesh = (meshes.entry(part.size.to_array().map(f32::to_bits)))
            .or_insert_with(|| mesh_assets.add(bevelled_box(part.size, 0.05)));

        let random = random.get_or_insert_with(|| fastrand::Rng::with_seed(1));
        let shade = ((0.8 * part.height + 0.2 * random.f32()) * SHADES) as u8;
        let material = materials.entry((part.structure, shade)).or_insert_with(|| {
            let [bottom, top] = colors(part.structure).map(|rgb| Oklaba::from(hex(rgb)));
            material_assets.add(matte(bottom.mix(&top, f32::from(shade) / SHADES).into()))
        });
        let looks = (Mesh3d(mesh.clone()), MeshMaterial3d(material.clone()));
        commands.entity(entity).insert(looks);
    }
}
