//! The ground, and what stands on it.

use bevy::prelude::*;
use bevy_cairn::two_d::prelude::*;
use cairn_examples::two_d::*;

use crate::pieces::{Form, Kind, Kind::*, piece};

/// Where the boulder's chain hangs from.
pub const HOOK: Vec2 = vec2(7.4, 12.0);
/// The thickness of posts and beams, in m.
const BEAM: f32 = 0.36;

pub fn spawn(mut commands: Commands) -> Result {
    commands.spawn((Collider::half_space(Vec2::Y)?, Friction::new(0.9)));

    let mut house = Site::new(&mut commands, 1.6);
    house.target().storey(Wood, 3.2, 2.0);
    house.block(Keg, vec2(0.9, 1.0), 0.0);
    house.storey(Wood, 2.8, 1.8);
    house
        .target()
        .storey(Glass, 2.4, 1.6)
        .roof(Wood, vec2(2.8, 1.3));

    let mut bunker = Site::new(&mut commands, HOOK.x);
    for x in [-2.1, 2.1] {
        bunker.block(Stone, vec2(0.9, 1.8), x);
    }
    bunker.target().storey(Glass, 3.0, 1.8);
    for row in (1..=3).rev() {
        for index in 0..row {
            let x = 0.82 * (index as f32 - 0.5 * (row - 1) as f32);
            bunker.block([Stone, Glass, Wood][(row + index) % 3], Vec2::splat(0.8), x);
        }
        bunker.floor.y += 0.8;
    }
    hang_boulder(&mut commands);

    let mut keep = Site::new(&mut commands, 14.0);
    keep.block(Keg, vec2(0.9, 1.0), 0.0);
    keep.storey(Stone, 4.0, 2.0).target();
    keep.bolted_storey(3.4, 2.6).bolted_storey(2.8, 2.4);
    keep.target()
        .storey(Glass, 2.4, 1.6)
        .roof(Stone, vec2(2.8, 1.1));
    Ok(())
}

/// Builds a tower from the ground up.
struct Site<'a, 'w, 's> {
    commands: &'a mut Commands<'w, 's>,
    /// The middle of the topmost floor.
    floor: Vec2,
    /// That floor's beam, or none for the ground.
    beam: Option<Entity>,
}

impl<'a, 'w, 's> Site<'a, 'w, 's> {
    fn new(commands: &'a mut Commands<'w, 's>, x: f32) -> Self {
        Self {
            commands,
            floor: Vec2::X * x,
            beam: None,
        }
    }

    /// Stands a block on the floor, `x` from its middle.
    fn block(&mut self, kind: Kind, size: Vec2, x: f32) -> Entity {
        let point = self.floor + vec2(x, 0.5 * size.y);
        self.commands
            .spawn(piece(kind, Form::Block(size), point))
            .id()
    }

    fn target(&mut self) -> &mut Self {
        self.commands
            .spawn(piece(Target, Form::Ball(0.55), self.floor + Vec2::Y * 0.55));
        self
    }

    fn roof(&mut self, kind: Kind, size: Vec2) {
        self.commands
            .spawn(piece(kind, Form::Roof(size), self.floor));
    }

    /// Two posts, and a beam across them that is the next floor. Returns each post with its x.
    fn frame(&mut self, kind: Kind, width: f32, height: f32) -> [(Entity, f32); 2] {
        let posts = [-1.0, 1.0].map(|side| {
            let x = side * (0.5 * width - BEAM);
            (self.block(kind, vec2(BEAM, height), x), x)
        });
        self.floor.y += height;
        self.beam = Some(self.block(kind, vec2(width, BEAM), 0.0));
        self.floor.y += BEAM;
        posts
    }

    fn storey(&mut self, kind: Kind, width: f32, height: f32) -> &mut Self {
        self.frame(kind, width, height);
        self
    }

    /// A wooden storey whose posts are bolted to the beams above and below.
    fn bolted_storey(&mut self, width: f32, height: f32) -> &mut Self {
        let below = self.beam;
        for (post, x) in self.frame(Wood, width, height) {
            for (beam, up) in [(below, -1.0), (self.beam, 1.0)] {
                let Some(beam) = beam else { continue };
                let (on_post, on_beam) = (vec2(0.0, up * 0.5 * height), vec2(x, -up * 0.5 * BEAM));
                let lap = Vec2::Y * up * 0.22;
                let ends = [(Some(post), on_post - lap), (Some(beam), on_beam + lap)];
                self.commands.spawn((
                    FixedJoint::new(post, beam)
                        .with_local_anchor1(on_post)
                        .with_local_anchor2(on_beam),
                    (JointStrength::new(12_000.0, 3_000.0), JointForces::new()),
                    Cord {
                        ends,
                        width: 0.2,
                        color: 0x3a3552,
                    },
                    at(Vec2::ZERO, layer::PLAYER),
                ));
            }
        }
        self
    }
}

/// The chain bears four times the boulder's weight.
fn hang_boulder(commands: &mut Commands) {
    let (link, radius) = (vec2(0.2, 0.6), 0.95);
    let links = [(Form::Block(link), 0.5 * link.y); 4];
    let (mut above, mut pin) = (None, HOOK);
    for (form, half) in links.into_iter().chain([(Form::Ball(radius), radius)]) {
        let body = commands
            .spawn(piece(Stone, form, pin - Vec2::Y * half))
            .id();
        let (joint, end) = match above {
            Some(above) => (
                RevoluteJoint::new(above, body),
                vec2(0.0, 0.1 - 0.5 * link.y),
            ),
            None => (RevoluteJoint::to_world(body), HOOK + Vec2::Y * 0.1),
        };
        commands.spawn((
            joint.with_anchor(pin),
            (JointStrength::force(7_000.0), JointForces::new()),
            Cord {
                ends: [(above, end), (Some(body), Vec2::Y * (half - 0.1))],
                width: 0.1,
                color: 0x3a3552,
            },
            at(Vec2::ZERO, layer::PLAYER),
        ));
        (above, pin) = (Some(body), pin - Vec2::Y * 2.0 * half);
    }
}
