//! The scenes, and what their actors are told to do.

use cairn_peers::figure::{Parts, add_figure};
use cairn_peers::level::{Level, ground, random_heading};
use cairn_scene::{Body, BodyKind, Quat, Scene, Shape, Vec3};
use fastrand::Rng;

/// In m/s.
pub const WALKING_SPEED: f32 = 4.0;
const CRUISING_SPEED: f32 = 7.0;

pub const WHEEL_RADIUS: f32 = 0.4;
/// Where the hubs hang. The first two steer, and the others drive.
pub const HUBS: [Vec3; 4] = [
    Vec3::new(-0.9, -0.5, -1.3),
    Vec3::new(0.9, -0.5, -1.3),
    Vec3::new(-0.9, -0.5, 1.3),
    Vec3::new(0.9, -0.5, 1.3),
];
/// To the right, in rad. The cars circle side by side, gently enough to stay upright.
pub const STEERING: f32 = 0.2;
/// In N·m.
pub const DRIVE_TORQUE: f32 = 1200.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cast {
    Characters,
    Cars,
    Ragdolls,
}

impl Cast {
    pub const ALL: [Self; 3] = [Self::Characters, Self::Cars, Self::Ragdolls];

    pub fn name(self) -> &'static str {
        match self {
            Self::Characters => "200 walking characters",
            Self::Cars => "100 driving cars",
            Self::Ragdolls => "30 falling ragdolls",
        }
    }

    /// The level is its first body.
    pub fn scene(self, rng: &mut Rng) -> Scene {
        let mut scene = Scene::new(if self == Self::Ragdolls { 180 } else { 600 });
        let Level {
            vertices,
            triangles,
        } = Level::new(rng, if self == Self::Cars { 0 } else { 1700 });
        let mesh = scene.add_shape(Shape::Mesh {
            vertices,
            triangles,
        });
        scene.add_body(Body::new(mesh, Vec3::ZERO).with_kind(BodyKind::Static));
        let parts = Parts::add(&mut scene);
        let capsule = scene.add_shape(Shape::Capsule {
            radius: 0.3,
            length: 1.2,
        });
        let chassis = scene.add_shape(Shape::Cuboid {
            size: Vec3::new(1.7, 0.6, 4.0),
        });
        let (count, columns, spacing, height): (u16, u16, f32, f32) = match self {
            Self::Characters => (200, 14, 6.0, 2.5),
            Self::Cars => (100, 10, 14.0, 1.3),
            Self::Ragdolls => (30, 6, 3.0, 2.5),
        };
        for index in 0..count {
            let [x, z] = [index % columns, index / columns]
                .map(|line| spacing * (f32::from(line) - 0.5 * f32::from(columns - 1)));
            let place = ground(x, z) + Vec3::Y * height;
            let (shape, density) = match self {
                Self::Characters => (capsule, 177.0),
                Self::Cars => (chassis, 294.0),
                Self::Ragdolls => {
                    let tilt = random_heading(rng) * Quat::from_rotation_x(rng.f32());
                    add_figure(&mut scene, parts, place, tilt);
                    continue;
                }
            };
            let mut body = Body::new(shape, place);
            body.density = density;
            scene.add_body(body);
        }
        scene
    }
}

/// Each character walks a wide curve of its own.
pub fn heading(actor: usize, step: u32) -> Vec3 {
    Quat::from_rotation_y(2.4 * actor as f32 + 0.004 * step as f32) * Vec3::X
}

pub fn throttle(speed: f32) -> f32 {
    (0.5 * (CRUISING_SPEED - speed)).clamp(0.0, 0.6)
}
