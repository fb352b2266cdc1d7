//! Things to carry, to run into, and to drop on the bridge.

use bevy::prelude::*;
use bevy_cairn::two_d::prelude::*;
use cairn_examples::two_d::*;

use crate::{
    car::START,
    hills::{FINISH, ground_at},
};

/// The side of a crate, in m.
const CRATE: f32 = 0.8;

/// As a resource, what the mouse drops.
#[derive(Resource, Clone, Copy, PartialEq)]
pub enum Load {
    Crate,
    Boulder,
    Anvil,
}

impl Load {
    pub const ALL: [Self; 3] = [Self::Crate, Self::Boulder, Self::Anvil];

    /// In kg.
    pub fn mass(self) -> f32 {
        match self {
            Self::Crate => 30.0,
            Self::Boulder => 400.0,
            Self::Anvil => 1500.0,
        }
    }

    /// A dynamic body at a point.
    pub fn at(self, point: Vec2) -> Result<impl Bundle + use<>> {
        let (shape, art) = match self {
            Self::Crate => wooden_crate(),
            Self::Boulder => boulder()?,
            Self::Anvil => anvil()?,
        };
        Ok((
            RigidBody::Dynamic,
            shape,
            Mass(self.mass()),
            art,
            at(point, layer::BODIES),
        ))
    }
}

/// One crate in the car's bed, and a stack of them beyond the flag.
pub fn spawn(mut commands: Commands) -> Result {
    commands.spawn(Load::Crate.at(ground_at(START) + vec2(-0.9, 1.5))?);
    for (x, row) in [
        (-1.0, 0.0),
        (0.0, 0.0),
        (1.0, 0.0),
        (-0.5, 1.0),
        (0.5, 1.0),
        (0.0, 2.0),
    ] {
        commands.spawn(
            Load::Crate.at(ground_at(FINISH + 3.0 + 0.9 * x) + Vec2::Y * CRATE * (row + 0.5))?,
        );
    }
    Ok(())
}

pub fn drop_at_cursor(
    (keys, buttons): (Res<ButtonInput<KeyCode>>, Res<ButtonInput<MouseButton>>),
    cursor: Cursor,
    mut chosen: ResMut<Load>,
    mut commands: Commands,
) -> Result {
    for (key, load) in [KeyCode::Digit1, KeyCode::Digit2, KeyCode::Digit3]
        .into_iter()
        .zip(Load::ALL)
    {
        if keys.just_pressed(key) {
            *chosen = load;
        }
    }
    if let (true, Some(point)) = (buttons.just_pressed(MouseButton::Right), cursor.point()) {
        // A polyline has no inside, so nothing would push a load out of the hill.
        let lowest = ground_at(point.x).y + 1.0;
        commands.spawn(chosen.at(point.with_y(point.y.max(lowest)))?);
    }
    Ok(())
}

fn wooden_crate() -> (Collider, Drawing) {
    let (mut art, size) = (Drawing::default(), Vec2::splat(CRATE));
    for (inset, color) in [(0.0, 0x70432b), (0.07, 0xf0bd74), (0.26, 0xb87838)] {
        art.rounded(Vec2::ZERO, size - inset, 0.03, color);
    }
    art.line(-0.36 * size, 0.36 * size, 0.11, 0xf0bd74);
    (Collider::rectangle(CRATE, CRATE), art)
}

fn boulder() -> Result<(Collider, Drawing)> {
    let corners = [
        (7, 1),
        (4, 6),
        (-2, 7),
        (-7, 3),
        (-6, -4),
        (-1, -7),
        (5, -5),
    ]
    .map(|(x, y)| 0.1 * ivec2(x, y).as_vec2());
    let mut art = Drawing::default();
    art.polygon(corners, 0x6f7389);
    art.polygon(
        corners.map(|corner| 0.72 * corner + vec2(0.06, 0.1)),
        0xa0a5b8,
    );
    Ok((Collider::convex_hull(&corners)?, art))
}

fn anvil() -> Result<(Collider, Drawing)> {
    let parts = [
        [(-6, -5), (6, -5), (3, -2), (-3, -2)],
        [(-2, -2), (2, -2), (3, 2), (-3, 2)],
        [(-5, 1), (7, 2), (7, 5), (-10, 5)],
    ];
    let (mut art, mut hulls) = (Drawing::default(), Vec::new());
    for part in parts {
        let corners = part.map(|(x, y)| 0.11 * ivec2(x, y).as_vec2());
        art.polygon(corners, 0x3a3d55);
        hulls.push((Transform::IDENTITY, Collider::convex_hull(&corners)?));
    }
    art.line(vec2(-0.85, 0.49), vec2(0.72, 0.49), 0.07, 0x9aa3c0);
    Ok((Collider::compound(hulls)?, art))
}
