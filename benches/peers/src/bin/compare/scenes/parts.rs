//! The shapes, levels and body settings that several scenes share.

use std::f32::consts::TAU;

use cairn_scene::{Body, BodyKind, Joint, JointKind, Quat, Scene, Shape, Vec3};
use fastrand::Rng;

use super::{lattice, random_direction};

// Densities, in kg/m³.
pub const WOOD: f32 = 700.0;
pub const STONE: f32 = 2500.0;
pub const STEEL: f32 = 7800.0;

/// The height of the ground under a place, in m.
pub type Relief = fn(Vec3) -> f32;

/// Settings that chain onto [`Body::new`].
pub trait BodySettings {
    fn turned(self, rotation: Quat) -> Self;
    fn moving(self, velocity: Vec3) -> Self;
    fn made_of(self, density: f32) -> Self;
}

impl BodySettings for Body {
    fn turned(mut self, rotation: Quat) -> Self {
        self.rotation = rotation;
        self
    }

    fn moving(mut self, velocity: Vec3) -> Self {
        self.velocity = velocity;
        self
    }

    fn made_of(mut self, density: f32) -> Self {
        self.density = density;
        self
    }
}

pub fn add_static(scene: &mut Scene, shape: usize, position: Vec3) -> usize {
    scene.add_body(Body::new(shape, position).with_kind(BodyKind::Static))
}

pub fn join(scene: &mut Scene, kind: JointKind, bodies: [usize; 2], anchor: Vec3) {
    scene.joints.push(Joint::new(kind, bodies, anchor));
}

pub fn add_cuboid(scene: &mut Scene, size: [f32; 3]) -> usize {
    let size = size.into();
    scene.add_shape(Shape::Cuboid { size })
}

pub fn add_sphere(scene: &mut Scene, radius: f32) -> usize {
    scene.add_shape(Shape::Sphere { radius })
}

pub fn add_capsule(scene: &mut Scene, radius: f32, length: f32) -> usize {
    scene.add_shape(Shape::Capsule { radius, length })
}

/// The hull of `corners` random points on a sphere.
pub fn add_rock(scene: &mut Scene, rng: &mut Rng, radius: f32, corners: u8) -> usize {
    let corner = |_| radius * random_direction(rng);
    let points = (0..corners).map(corner).collect();
    scene.add_shape(Shape::Hull { points })
}

/// The hull of level rings, each a radius and a height. The format has no cylinders or cones.
pub fn add_lathed(scene: &mut Scene, rings: &[[f32; 2]], sides: u16) -> usize {
    let points = rings.iter().flat_map(|&at| ring(at, sides)).collect();
    scene.add_shape(Shape::Hull { points })
}

/// A barrel, a can or a coin, along y.
pub fn add_prism(scene: &mut Scene, radius: f32, length: f32, sides: u16) -> usize {
    add_lathed(scene, &[-0.5, 0.5].map(|end| [radius, end * length]), sides)
}

/// Evenly spaced points about the y axis, from x towards z.
pub fn ring([radius, y]: [f32; 2], count: u16) -> impl Iterator<Item = Vec3> {
    (0..count).map(move |index| {
        let (sin, cos) = (TAU * f32::from(index) / f32::from(count)).sin_cos();
        Vec3::new(radius * cos, y, radius * sin)
    })
}

/// The place that is `clearance` above the ground.
pub fn above(ground: Relief, place: Vec3, clearance: f32) -> Vec3 {
    place.with_y(ground(place) + clearance)
}

/// A static mesh about the origin, of `cells`² squares with edges of `cell` m.
pub fn add_terrain(scene: &mut Scene, cells: u16, cell: f32, ground: Relief) {
    let vertex = |at: Vec3| above(ground, cell * (at - f32::from(cells) / 2.0), 0.0);
    add_sheet(scene, [cells, cells], vertex);
}

/// A static mesh of quads, whose `vertex` is given for each point of a lattice in x and z.
/// It faces up if it keeps the lattice's handedness.
pub fn add_sheet(scene: &mut Scene, [across, deep]: [u16; 2], vertex: impl Fn(Vec3) -> Vec3) {
    let row = u32::from(deep) + 1;
    let halves = |cell: Vec3| {
        let near = cell.x as u32 * row + cell.z as u32;
        [
            [near, near + 1, near + row],
            [near + 1, near + row + 1, near + row],
        ]
    };
    let mesh = scene.add_shape(Shape::Mesh {
        vertices: lattice([across + 1, 1, deep + 1]).map(vertex).collect(),
        triangles: lattice([across, 1, deep]).flat_map(halves).collect(),
    });
    add_static(scene, mesh, Vec3::ZERO);
}
