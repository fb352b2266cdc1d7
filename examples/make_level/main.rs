//! Writes `assets/level.glb`. Its scenes are the level, a chair, a boulder and a skinned mannequin.

mod glb;
mod mannequin;
mod scenery;

use bevy::prelude::*;
use cairn_examples::{ASSETS, hex, mesh_of, rock};
use serde_json::json;

use crate::glb::Glb;

fn main() -> Result {
    let mut glb = Glb::default();
    let boulder = mesh_of(&rock(&mut fastrand::Rng::with_seed(3), 0.7).shape());
    let boulder = glb.mesh(&boulder, hex(0x8d9099));
    let chair = glb.mesh(&chair()?, hex(0xb5703a));
    let scenes = [
        ("level", scenery::add(&mut glb, boulder)),
        (
            "chair",
            vec![glb.node("chair", Some(chair), Transform::IDENTITY)],
        ),
        (
            "boulder",
            vec![glb.node("boulder", Some(boulder), Transform::IDENTITY)],
        ),
        ("mannequin", mannequin::add(&mut glb)?),
    ];
    glb.scenes
        .extend(scenes.map(|(name, nodes)| json!({ "name": name, "nodes": nodes })));
    Ok(std::fs::write(
        format!("{ASSETS}/level.glb"),
        glb.into_bytes(),
    )?)
}

/// One concave mesh, to be decomposed.
fn chair() -> Result<Mesh> {
    let mut chair = Mesh::from(Cuboid::new(1.0, 0.14, 1.0)).translated_by(Vec3::Y * 0.87);
    chair.merge(&Mesh::from(Cuboid::new(1.0, 1.0, 0.14)).translated_by(vec3(0.0, 1.44, -0.43)))?;
    for (x, z) in [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)] {
        chair.merge(
            &Mesh::from(Cuboid::new(0.14, 0.8, 0.14)).translated_by(vec3(0.43 * x, 0.4, 0.43 * z)),
        )?;
    }
    Ok(chair)
}
