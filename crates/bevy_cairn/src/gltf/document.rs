//! What a file says of physics, kept from the start of its load until its scenes are whole.

use std::fmt::Display;

use bevy::math::{DAffine3, DMat4};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use gltf::accessor::{DataType, Dimensions};
use gltf::mesh::{Mode, Semantic};
use serde::Deserialize;
use serde_json::Value;

use super::schema::{BODIES, Physics, SHAPES};
use crate::sync::refusals::Refused;

#[derive(Clone, Debug)]
pub(super) struct Node {
    pub name: String,
    pub local: DAffine3,
    pub parent: Option<usize>,
    pub children: Vec<usize>,
    pub mesh: Option<usize>,
    pub physics: Physics,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Triangles {
    pub vertices: Vec<Vec3>,
    pub indices: Vec<[u32; 3]>,
}

impl Triangles {
    pub fn append(&mut self, other: &Self, map: DAffine3) {
        let first = self.vertices.len() as u32;
        let vertices = other.vertices.iter();
        (self.vertices)
            .extend(vertices.map(|&vertex| map.transform_point3(vertex.as_dvec3()).as_vec3()));
        let indices = other.indices.iter();
        (self.indices).extend(indices.map(|own| own.map(|index| index.saturating_add(first))));
    }
}

#[derive(Clone, Debug)]
pub(super) struct Document {
    path: String,
    pub nodes: Vec<Node>,
    /// The two extensions at the file's root. An entry is read when it is used, so that a bad one
    /// costs only its users.
    tables: [Value; 2],
    /// By index; none for one that cannot be read.
    pub meshes: HashMap<usize, Option<Triangles>>,
}

impl Document {
    /// None if no node has any physics.
    pub fn new(path: String, file: &gltf::Gltf) -> Option<Self> {
        file.nodes()
            .find(|node| node.extension_value(BODIES).is_some())?;
        let node = |node: gltf::Node| Node {
            name: (node.name().map(str::to_owned)).unwrap_or(format!("GltfNode{}", node.index())),
            local: DAffine3::from_mat4(DMat4::from_cols_array_2d(
                &node
                    .transform()
                    .matrix()
                    .map(|column| column.map(f64::from)),
            )),
            parent: None,
            children: node.children().map(|child| child.index()).collect(),
            mesh: node.mesh().map(|mesh| mesh.index()),
            physics: Physics::default(),
        };
        let table = |name| file.extension_value(name).cloned().unwrap_or_default();
        let mut document = Self {
            path,
            nodes: file.nodes().map(node).collect(),
            tables: [BODIES, SHAPES].map(table),
            meshes: HashMap::new(),
        };
        for node in file.nodes() {
            for child in node.children() {
                document.nodes[child.index()].parent = Some(node.index());
            }
            match node.extension_value(BODIES).map(Physics::deserialize) {
                Some(Ok(physics)) => document.nodes[node.index()].physics = physics,
                Some(Err(cause)) => document.warn(node.index(), "has no physics", cause),
                None => {}
            }
        }
        Some(document)
    }

    pub fn warn(&self, node: usize, outcome: &str, cause: impl Display) {
        let (path, name) = (&self.path, &self.nodes[node].name);
        warn!("{path}: node {node} ({name}) {outcome}: {cause}");
    }

    /// An entry of one of the lists at the file's root.
    pub fn entry<'a, T: Deserialize<'a>>(&'a self, list: &str, index: usize) -> Result<T, Refused> {
        let entry = (self.tables.iter()).find_map(|table| table.get(list)?.get(index));
        let entry = entry.ok_or(format!("`{list}` has no entry {index}"))?;
        Ok(T::deserialize(entry).map_err(|cause| format!("entry {index} of `{list}`: {cause}"))?)
    }

    /// The node, and then those above it.
    pub fn lineage(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&node| self.nodes[node].parent).take(self.nodes.len())
    }

    /// The nodes below one, and itself, each with the map from its axes to that one's.
    pub fn family(&self, node: usize) -> Vec<(usize, DAffine3)> {
        let (mut family, mut next) = (vec![(node, DAffine3::IDENTITY)], 0);
        while let Some(&(parent, map)) = family.get(next).filter(|_| next < self.nodes.len()) {
            let children = self.nodes[parent].children.iter();
            family.extend(children.map(|&child| (child, map * self.nodes[child].local)));
            next += 1;
        }
        family
    }

    /// From a node's axes to the scene's.
    pub fn place(&self, node: usize) -> DAffine3 {
        (self.lineage(node)).fold(DAffine3::IDENTITY, |map, own| self.nodes[own].local * map)
    }

    /// The nearest node with a motion, from this one up.
    pub fn body_of(&self, node: usize) -> Option<usize> {
        (self.lineage(node)).find(|&own| self.nodes[own].physics.motion.is_some())
    }

    pub fn add_primitive(&mut self, mesh: usize, primitive: &gltf::Primitive, buffers: &[Vec<u8>]) {
        let whole = self.meshes.entry(mesh).or_insert(Some(default()));
        match (whole.as_mut(), read_triangles(primitive, buffers)) {
            (Some(whole), Some(own)) => whole.append(&own, DAffine3::IDENTITY),
            _ => *whole = None,
        }
    }
}

fn read_triangles(primitive: &gltf::Primitive, buffers: &[Vec<u8>]) -> Option<Triangles> {
    let positions = primitive.get(&Semantic::Positions)?;
    if (positions.data_type(), positions.dimensions()) != (DataType::F32, Dimensions::Vec3) {
        return None;
    }
    let reader = primitive.reader(|buffer| buffers.get(buffer.index()).map(Vec::as_slice));
    let vertices = Vec::from_iter(reader.read_positions()?.map(Vec3::from));
    let order: Vec<u32> = match reader.read_indices() {
        Some(indices) => indices.into_u32().collect(),
        None => (0..vertices.len() as u32).collect(),
    };
    // A collider's triangles have two sides, so their winding does not matter.
    let indices = match primitive.mode() {
        Mode::Triangles => order.as_chunks().0.to_vec(),
        Mode::TriangleStrip => order.array_windows().copied().collect(),
        _ => Vec::new(),
    };
    Some(Triangles { vertices, indices })
}
