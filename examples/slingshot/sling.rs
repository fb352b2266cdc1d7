//! Aims the sling, by mouse or by keys, and shoots.

use bevy::prelude::*;
use bevy_cairn::two_d::prelude::*;
use cairn_examples::two_d::*;

use crate::pieces::{Form, Kind, piece};

/// Where the pouch rests, and where a shot starts.
pub const FORK: Vec2 = vec2(-8.0, 3.4);
pub const SHOT: Form = Form::Ball(0.45);
/// In m.
const LONGEST_PULL: f32 = 2.8;
/// A shorter pull shoots nothing.
const SHORTEST_PULL: f32 = 0.4;
/// The shot's speed in m/s for each metre of pull.
const POWER: f32 = 8.5;

#[derive(Resource)]
pub struct Sling {
    /// From the fork to the pouch.
    pub pull: Vec2,
    pub is_drawn: bool,
    pub shots: u32,
}

/// Trigger this to let go of the pouch.
#[derive(Event)]
pub struct Release;

impl Sling {
    /// That of a shot that is let go now.
    pub fn velocity(&self) -> Vec2 {
        -POWER * self.pull
    }
}

pub fn plugin(app: &mut App) {
    let load = |mut commands: Commands| {
        commands.insert_resource(Sling {
            pull: vec2(-1.7, -0.7),
            is_drawn: true,
            shots: 0,
        });
    };
    app.add_systems(BuildScene, load).add_observer(shoot);
}

fn shoot(_: On<Release>, mut sling: ResMut<Sling>, mut commands: Commands) {
    sling.is_drawn = false;
    sling.shots += 1;
    commands.spawn((
        piece(Kind::Shot, SHOT, FORK),
        LinearVelocity(sling.velocity()),
    ));
}

/// A drag may start anywhere.
pub fn drag(
    (buttons, cursor): (Res<ButtonInput<MouseButton>>, Cursor),
    mut start: Local<Option<Vec2>>,
    mut sling: ResMut<Sling>,
    mut commands: Commands,
) {
    if buttons.just_pressed(MouseButton::Left) {
        *start = cursor.point();
    }
    if buttons.just_pressed(MouseButton::Right) {
        (*start, sling.is_drawn) = (None, false);
    }
    if let Some((start, point)) = start.zip(cursor.point()) {
        sling.is_drawn = point.distance(start) >= SHORTEST_PULL;
        if sling.is_drawn {
            sling.pull = (point - start).clamp_length_max(LONGEST_PULL);
        }
    }
    if !buttons.pressed(MouseButton::Left) && start.take().is_some() && sling.is_drawn {
        commands.trigger(Release);
    }
}

pub fn aim_by_keys(
    (keys, time): (Res<ButtonInput<KeyCode>>, Res<Time>),
    mut sling: ResMut<Sling>,
    mut commands: Commands,
) {
    use KeyCode::*;

    let raise = key_axis(&keys, [KeyS, ArrowDown], [KeyW, ArrowUp]);
    let draw = key_axis(&keys, [KeyD, ArrowRight], [KeyA, ArrowLeft]);
    if raise != 0.0 || draw != 0.0 {
        let way =
            Rot2::radians(0.5 * raise * time.delta_secs()) * sling.pull.normalize_or(Vec2::NEG_X);
        let length = sling.pull.length() + draw * time.delta_secs();
        (sling.pull, sling.is_drawn) =
            (way * length.clamp(2.0 * SHORTEST_PULL, LONGEST_PULL), true);
    }
    if keys.just_pressed(Space) {
        commands.trigger(Release);
    }
}
