//! What the towers are built of.

use bevy::prelude::*;
use bevy_cairn::two_d::prelude::*;
use cairn_examples::two_d::*;

/// What a body is made of.
#[derive(Component, Clone, Copy, PartialEq)]
pub enum Kind {
    Wood,
    Stone,
    Glass,
    Keg,
    Target,
    Shot,
}

/// A body's outline, which its collider and its drawing both follow.
#[derive(Component, Clone, Copy)]
pub enum Form {
    /// Of this size.
    Block(Vec2),
    /// Of this radius.
    Ball(f32),
    /// A triangle of this width and height, over its origin.
    Roof(Vec2),
}

impl Kind {
    /// In kg/m².
    fn density(self) -> f32 {
        match self {
            Self::Wood | Self::Keg | Self::Target => 20.0,
            Self::Glass => 25.0,
            Self::Stone => 60.0,
            Self::Shot => 90.0,
        }
    }

    pub fn color(self) -> u32 {
        match self {
            Self::Wood => 0xe2a458,
            Self::Stone => 0xa5a3bd,
            Self::Glass => 0xa8ecf5,
            Self::Keg => 0xe8503a,
            Self::Target => 0x8fdc4e,
            Self::Shot => 0x4a4f6e,
        }
    }
}

impl Form {
    pub fn roof_corners(size: Vec2) -> [Vec2; 3] {
        [vec2(-0.5, 0.0), vec2(0.5, 0.0), Vec2::Y].map(|share| share * size)
    }

    pub fn collider(self) -> Collider {
        match self {
            Self::Block(size) => Collider::rectangle(size.x, size.y),
            Self::Ball(radius) => Collider::circle(radius),
            Self::Roof(size) => Collider::convex_hull(&Self::roof_corners(size))
                .expect("a roof should have an area"),
        }
    }
}

/// A dynamic body at a point.
pub fn piece(kind: Kind, form: Form, point: Vec2) -> impl Bundle {
    (
        (kind, form),
        RigidBody::Dynamic,
        form.collider(),
        ColliderDensity(kind.density()),
        Friction::new(if kind == Kind::Glass { 0.3 } else { 0.7 }),
        // Sand soon stops a ball.
        RollingResistance::new(if matches!(form, Form::Ball(_)) {
            0.15
        } else {
            0.0
        }),
        at(point, layer::BODIES),
    )
}
