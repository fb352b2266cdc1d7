//! Writes meshes and nodes as a binary glTF file.

use bevy::{mesh::VertexAttributeValues, prelude::*};
use serde_json::{Value, json};

/// glTF's codes for the types of numbers.
const U16: u32 = 5123;
const F32: u32 = 5126;

#[derive(Default)]
pub struct Glb {
    bytes: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
    materials: Vec<Value>,
    meshes: Vec<Value>,
    pub nodes: Vec<Value>,
    pub skins: Vec<Value>,
    pub scenes: Vec<Value>,
}

fn push(list: &mut Vec<Value>, item: Value) -> usize {
    list.push(item);
    list.len() - 1
}

impl Glb {
    fn accessor(&mut self, bytes: &[u8], number: u32, kind: &str, count: usize) -> usize {
        let view = push(
            &mut self.views,
            json!({ "buffer": 0, "byteOffset": self.bytes.len(), "byteLength": bytes.len() }),
        );
        self.bytes.extend(bytes);
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        push(
            &mut self.accessors,
            json!({ "bufferView": view, "componentType": number, "type": kind, "count": count }),
        )
    }

    pub fn matrices(&mut self, matrices: &[Mat4]) -> usize {
        let bytes = matrices
            .iter()
            .flat_map(Mat4::to_cols_array)
            .flat_map(f32::to_le_bytes);
        self.accessor(&Vec::from_iter(bytes), F32, "MAT4", matrices.len())
    }

    /// Adds a mesh of under 65,536 vertices, and returns its index.
    pub fn mesh(&mut self, mesh: &Mesh, color: Color) -> usize {
        let mut attributes = json!({});
        for (name, attribute, number, kind) in [
            ("POSITION", Mesh::ATTRIBUTE_POSITION, F32, "VEC3"),
            ("NORMAL", Mesh::ATTRIBUTE_NORMAL, F32, "VEC3"),
            ("COLOR_0", Mesh::ATTRIBUTE_COLOR, F32, "VEC4"),
            ("JOINTS_0", Mesh::ATTRIBUTE_JOINT_INDEX, U16, "VEC4"),
            ("WEIGHTS_0", Mesh::ATTRIBUTE_JOINT_WEIGHT, F32, "VEC4"),
        ] {
            let Some(values) = mesh.attribute(attribute) else {
                continue;
            };
            let accessor = self.accessor(values.get_bytes(), number, kind, values.len());
            attributes[name] = accessor.into();
            if let ("POSITION", VertexAttributeValues::Float32x3(points)) = (name, values) {
                let points = points.iter().map(|&point| Vec3::from(point));
                self.accessors[accessor]["min"] =
                    json!(points.clone().fold(Vec3::MAX, Vec3::min).to_array());
                self.accessors[accessor]["max"] =
                    json!(points.fold(Vec3::MIN, Vec3::max).to_array());
            }
        }
        let indices = Vec::from_iter(
            mesh.indices()
                .into_iter()
                .flat_map(|own| own.iter())
                .flat_map(|index| (index as u16).to_le_bytes()),
        );
        let indices = self.accessor(&indices, U16, "SCALAR", indices.len() / 2);
        let surface = json!({ "baseColorFactor": color.to_linear().to_f32_array(), "metallicFactor": 0, "roughnessFactor": 0.95 });
        let material = push(
            &mut self.materials,
            json!({ "pbrMetallicRoughness": surface }),
        );
        push(
            &mut self.meshes,
            json!({ "primitives": [{ "attributes": attributes, "indices": indices, "material": material }] }),
        )
    }

    pub fn node(&mut self, name: &str, mesh: Option<usize>, place: Transform) -> usize {
        let mut node = json!({
            "name": name,
            "translation": place.translation.to_array(),
            "rotation": place.rotation.to_array(),
            "scale": place.scale.to_array(),
        });
        if let Some(mesh) = mesh {
            node["mesh"] = mesh.into();
        }
        push(&mut self.nodes, node)
    }

    pub fn into_bytes(self) -> Vec<u8> {
        let mut text = json!({
            "asset": { "version": "2.0", "generator": "Cairn's make_level example" },
            "scene": 0,
            "scenes": self.scenes,
            "nodes": self.nodes,
            "skins": self.skins,
            "meshes": self.meshes,
            "materials": self.materials,
            "accessors": self.accessors,
            "bufferViews": self.views,
            "buffers": [{ "byteLength": self.bytes.len() }],
        })
        .to_string()
        .into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let word = |value: usize| (value as u32).to_le_bytes();
        let length = 28 + text.len() + self.bytes.len();
        [
            b"glTF",
            &word(2)[..],
            &word(length),
            &word(text.len()),
            b"JSON",
            &text,
            &word(self.bytes.len()),
            b"BIN\0",
            &self.bytes,
        ]
        .concat()
    }
}
