//! One mesh of hills, with buildings and posts on them.

use std::f32::consts::TAU;

use cairn_scene::{Quat, Vec3};
use fastrand::Rng;

/// Squares of 1 m along each edge of the terrain.
const CELLS: u16 = 200;

/// In m.
const HALF_WIDTH: f32 = CELLS as f32 / 2.0;

/// A triangle mesh 200 m square.
pub struct Level {
    /// In m.
    pub vertices: Vec<Vec3>,
    /// Each by its three vertices.
    pub triangles: Vec<[u32; 3]>,
}

/// The terrain's point at this x and z.
pub fn ground(x: f32, z: f32) -> Vec3 {
    let hills = 3.0 * (0.06 * x).sin() * (0.05 * z).cos();
    Vec3::new(x, hills + 0.15 * (0.9 * x).sin() * (0.8 * z).sin(), z)
}

/// A random point of the terrain.
pub fn somewhere_on_the_ground(rng: &mut Rng) -> Vec3 {
    let [x, z] = [(); 2].map(|()| HALF_WIDTH * (2.0 * rng.f32() - 1.0));
    ground(x, z)
}

/// A random turn about y.
pub fn random_heading(rng: &mut Rng) -> Quat {
    Quat::from_rotation_y(TAU * rng.f32())
}

impl Level {
    /// With this many buildings, crates and posts.
    pub fn new(rng: &mut Rng, blocks: u16) -> Self {
        let mut level = Self {
            vertices: Vec::new(),
            triangles: Vec::new(),
        };
        level.add_terrain();
        for index in 0..blocks {
            // In m. One in twenty is a building, and the rest are crates and posts.
            let largest = if index % 20 == 0 { 10.0 } else { 1.2 };
            let size = Vec3::from([(); 3].map(|()| largest * (0.2 + 0.8 * rng.f32())));
            let center = somewhere_on_the_ground(rng) + 0.3 * size * Vec3::Y;
            level.add_block(center, random_heading(rng), size);
        }
        level
    }

    fn add_terrain(&mut self) {
        let lines = (0..=CELLS).map(|line| f32::from(line) - HALF_WIDTH);
        for x in lines.clone() {
            self.vertices.extend(lines.clone().map(|z| ground(x, z)));
        }
        let cells = u32::from(CELLS);
        for cell in 0..cells * cells {
            let (near, row) = (cell + cell / cells, cells + 1);
            self.add_quad([near, near + 1, near + row + 1, near + row]);
        }
    }

    fn add_block(&mut self, center: Vec3, turn: Quat, size: Vec3) {
        let first = self.vertices.len() as u32;
        // A corner's number has one bit for each axis.
        for corner in 0..8u8 {
            let unit = Vec3::from([0, 1, 2].map(|axis| f32::from(corner >> axis & 1) - 0.5));
            self.vertices.push(center + turn * (unit * size));
        }
        for [out, u, v] in [[1, 2, 4], [2, 4, 1], [4, 1, 2]] {
            self.add_quad([0, v, u + v, u].map(|corner| first + corner));
            self.add_quad([0, u, u + v, v].map(|corner| first + out + corner));
        }
    }

    fn add_quad(&mut self, [a, b, c, d]: [u32; 4]) {
        self.triangles.extend([[a, b, c], [a, c, d]]);
    }
}
