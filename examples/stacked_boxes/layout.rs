//! Where the boxes go. Each structure stands on y = 0, and grows with `size`.

use std::f32::consts::TAU;

use bevy::prelude::*;

const CUBE: Vec3 = Vec3::ONE;
const BRICK: Vec3 = Vec3::new(1.6, 0.8, 1.0);
const SLAB: Vec3 = Vec3::new(1.2, 0.22, 1.2);
/// Between neighbours in a course, in m.
const GAP: f32 = 0.04;

/// One box of a structure.
pub struct Block {
    pub size: Vec3,
    pub place: Transform,
    /// How far up its structure it is, from 0 to 1.
    pub height: f32,
}

impl Block {
    fn new(size: Vec3, x: f32, z: f32, course: u32, courses: u32) -> Self {
        Self {
            size,
            place: Transform::from_xyz(x, (course as f32 + 0.5) * size.y, z),
            height: course as f32 / (courses - 1) as f32,
        }
    }
}

/// The centres of `count` boxes in a row about zero.
fn row(count: u32, width: f32) -> impl Iterator<Item = f32> {
    (0..count).map(move |index| (index as f32 - (count - 1) as f32 / 2.0) * (width + GAP))
}

/// A square pyramid, `size` cubes along each side.
pub fn pyramid(size: u32) -> Vec<Block> {
    let mut blocks = Vec::new();
    for course in 0..size {
        for x in row(size - course, CUBE.x) {
            let cubes = row(size - course, CUBE.z).map(|z| Block::new(CUBE, x, z, course, size));
            blocks.extend(cubes);
        }
    }
    blocks
}

/// A wall along x, each brick resting on two.
pub fn wall(size: u32) -> Vec<Block> {
    let courses = size + 1;
    let bricks = |course| {
        let xs = row(3 * size - course, BRICK.x);
        xs.map(move |x| Block::new(BRICK, x, 0.0, course, courses))
    };
    (0..courses).flat_map(bricks).collect()
}

/// A hollow, round tower.
pub fn round_tower(size: u32) -> Vec<Block> {
    let (around, courses) = (size + 3, size + 1);
    // The bricks' inner corners just clear each other.
    let radius = (BRICK.x + GAP) / 2.0 / (TAU / 2.0 / around as f32).tan() + BRICK.z / 2.0;
    let brick = |index: u32| {
        let course = index / around;
        let turns = (index as f32 + 0.5 * course as f32) / around as f32;
        let mut block = Block::new(BRICK, 0.0, radius, course, courses);
        (block.place).rotate_around(Vec3::ZERO, Quat::from_rotation_y(TAU * turns));
        block
    };
    (0..around * courses).map(brick).collect()
}

/// Cubes on top of each other at `x`.
pub fn column(x: f32, courses: u32) -> Vec<Block> {
    (0..courses)
        .map(|course| Block::new(CUBE, x, 0.0, course, courses))
        .collect()
}

/// A hundred slabs on top of each other.
pub fn tall_tower() -> Vec<Block> {
    Vec::from_iter((0..100).map(|course| Block::new(SLAB, 0.0, 0.0, course, 100)))
}

/// Columns in a row along x, each taller than the last.
pub fn thin_towers(size: u32) -> Vec<Block> {
    let count = size / 3 + 1;
    let tower = |(index, x): (u32, f32)| column(x, 6 + 6 * index / count);
    (1..)
        .zip(row(count, 2.0 * CUBE.x))
        .flat_map(tower)
        .collect()
}
