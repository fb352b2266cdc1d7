//! Props: blocks, sticks and plates of every shape.

use core::f32::consts::TAU;

use cairn_solver::{Vec2, Vec3};

use super::Dice;
use crate::scene::{Prop, Solid};

/// In m.
pub(super) const THINNEST: f32 = 0.005;

impl Dice {
    /// At rest, at any rotation, and of anything from cork to steel.
    pub fn prop(&mut self, solid: Solid, position: Vec3) -> Prop {
        Prop {
            solid,
            density: self.spread(100.0, 8000.0),
            friction: self.pick(&[0.1, 0.6, 0.6, 1.0]),
            restitution: 0.0,
            center_of_mass: None,
            position: position.into(),
            rotation: self.rotation().into(),
            velocity: [0.0; 3],
            spin: [0.0; 3],
            locks: Default::default(),
        }
    }

    /// Of any shape and proportions. Some are weighted to one side.
    pub fn any_prop(&mut self, longest: f32, position: Vec3) -> Prop {
        let thin = (longest / self.spread(4.0, 100.0)).max(THINNEST);
        let block = [(); 3].map(|()| longest * self.between(0.4, 1.0));
        let size = self.pick(&[block, [thin, longest, thin], [longest, thin, block[2]]]);
        let solid = match self.chance(0.15) {
            true => self.compound(size.into()),
            false => self.convex(size.into()),
        };
        let half = match solid {
            Solid::Sphere { radius } => Some(Vec3::splat(radius)),
            Solid::Cuboid { size } => Some(0.5 * Vec3::from(size)),
            Solid::Capsule { radius, length } => {
                Some(Vec3::new(radius, radius + 0.5 * length, radius))
            }
            Solid::Cylinder { radius, height } => Some(Vec3::new(radius, 0.5 * height, radius)),
            Solid::Rectangle { size, radius } => {
                Some((0.5 * Vec2::from(size) + radius).extend(0.0))
            }
            _ => None,
        };
        let offset = self.direction() * self.between(0.0, 0.6);
        Prop {
            center_of_mass: half
                .filter(|_| self.chance(0.25))
                .map(|half| (half * offset).into()),
            ..self.prop(solid, position)
        }
    }

    /// A box, or in the plane its front.
    pub fn block(&self, size: [f32; 3]) -> Solid {
        match self.is_planar {
            true => Solid::Rectangle {
                size: [size[0], size[1]],
                radius: 0.0,
            },
            false => Solid::Cuboid { size },
        }
    }

    /// A planar solid within a rectangle of this size.
    fn figure(&mut self, size: Vec2) -> Solid {
        let (least, border) = (size.min_element(), self.pick(&[0.0, 0.0, 0.2]));
        let rounded = |radius: f32| Solid::Rectangle {
            size: (size - 2.0 * radius).into(),
            radius,
        };
        match self.count(0..=7) {
            0..=2 => rounded(border * least),
            3 => rounded(0.5 * least),
            4 => Solid::Rectangle {
                size: [0.0; 2],
                radius: (0.5 * least).max(0.1 * size.max_element()),
            },
            5 => Solid::Ellipse {
                radii: (0.5 * size).into(),
            },
            _ => {
                let (sides, radius) = (self.pick(&[3u8, 5, 8, 40]), border * least);
                let corner = |k: u8| {
                    let angle = TAU * (f32::from(k) + self.between(0.0, 0.4)) / f32::from(sides);
                    (Vec2::from_angle(angle) * (0.5 * size - radius)).into()
                };
                Solid::Polygon {
                    points: (0..sides).map(corner).collect(),
                    radius,
                }
            }
        }
    }

    /// A solid within a box of this size.
    pub fn convex(&mut self, size: Vec3) -> Solid {
        if self.is_planar {
            return self.figure(size.truncate());
        }
        let (radius, height) = (0.5 * size.x.min(size.z), size.y);
        match self.count(0..=8) {
            0 | 1 => Solid::Cuboid { size: size.into() },
            2 => Solid::Sphere {
                radius: radius.min(0.5 * height).max(0.1 * size.max_element()),
            },
            3 => {
                let radius = radius.min(height / 3.0).max(0.5 * THINNEST);
                let length = (height - 2.0 * radius).max(radius);
                Solid::Capsule { radius, length }
            }
            4 | 5 => Solid::Cylinder { radius, height },
            6 => Solid::Cone { radius, height },
            7 => {
                let sides = self.pick(&[3, 6, 12, 16]);
                let corner = |k: u8| {
                    let (sin, cos) = (TAU * f32::from(k / 2) / f32::from(sides)).sin_cos();
                    [
                        radius * cos,
                        height * (f32::from(k % 2) - 0.5),
                        radius * sin,
                    ]
                };
                let points = (0..2 * sides).map(corner).collect();
                Solid::Hull { points }
            }
            _ => {
                let points = (0..14).map(|_| (0.5 * size * self.direction()).into());
                Solid::Hull {
                    points: points.collect(),
                }
            }
        }
    }

    /// A hammer, a dumbbell or a table: one part of this size, with others at its ends.
    fn compound(&mut self, size: Vec3) -> Solid {
        let (main, longest) = (0.6 * size, size.max_element());
        let main = main.max(Vec3::splat(THINNEST));
        let mut parts = vec![(self.block(main.into()), [0.0; 3])];
        for _ in 0..self.count(1..=4) {
            let own = [(); 3].map(|()| (longest * self.spread(0.03, 0.4)).max(THINNEST));
            let corner = 0.5 * main * self.direction().signum();
            let corner = if self.is_planar {
                corner.with_z(0.0)
            } else {
                corner
            };
            parts.push((self.convex(own.into()), corner.into()));
        }
        Solid::Compound { parts }
    }

    /// Locks any turns, and perhaps one level axis.
    pub fn lock(&mut self, prop: &mut Prop) {
        let level = [self.is_planar, false, !self.is_planar];
        let moves = self.pick(&[[false; 3], [false; 3], level]);
        prop.locks = [moves, [(); 3].map(|()| self.chance(0.5))];
        for (velocity, locks) in [&mut prop.velocity, &mut prop.spin]
            .into_iter()
            .zip(prop.locks)
        {
            *velocity = Vec3::select(locks.into(), Vec3::ZERO, Vec3::from(*velocity)).into();
        }
    }
}
