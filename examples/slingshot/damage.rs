//! What a hard knock destroys, and what that scores.

use std::ops::Range;

use bevy::prelude::*;
use bevy_cairn::two_d::prelude::*;
use cairn_examples::two_d::*;

use crate::pieces::Kind;

const TARGET_POINTS: u32 = 1000;
/// The stretch of ground that is in sight and in range, in m.
const FIELD: Range<f32> = -8.0..17.5;

#[derive(Resource)]
pub struct Score(pub u32);

pub fn plugin(app: &mut App) {
    app.add_systems(BuildScene, |mut commands: Commands| {
        commands.insert_resource(Score(0))
    })
    .add_systems(Update, (shatter, chase_off, snap).chain());
}

/// The speed of a knock that destroys it, in m/s, and the points for that.
fn frailty(kind: Kind) -> Option<(f32, u32)> {
    match kind {
        Kind::Target => Some((2.5, TARGET_POINTS)),
        Kind::Keg => Some((5.0, 300)),
        Kind::Glass => Some((6.0, 100)),
        Kind::Wood | Kind::Stone | Kind::Shot => None,
    }
}

fn shatter(
    mut knocks: MessageReader<CollisionStart>,
    pieces: Query<(&Kind, &Transform)>,
    mut score: ResMut<Score>,
    mut commands: Commands,
) {
    // A piece may be knocked twice in a frame, and must score once.
    let mut gone = Vec::new();
    for knock in knocks.read() {
        for entity in [knock.entity, knock.other] {
            let Ok((&kind, place)) = pieces.get(entity) else {
                continue;
            };
            let Some((limit, points)) = frailty(kind) else {
                continue;
            };
            if knock.speed < limit || gone.contains(&entity) {
                continue;
            }
            gone.push(entity);
            score.0 += points;
            commands.entity(entity).try_despawn();
            let point = place.translation.xy();
            commands.trigger(Sparks {
                point,
                reach: 1.8,
                color: kind.color(),
            });
            if kind == Kind::Keg {
                explode(&mut commands, point);
            }
        }
    }
}

/// A target that rolls off the field counts as hit.
fn chase_off(
    pieces: Query<(Entity, &Kind, &Transform)>,
    mut score: ResMut<Score>,
    mut commands: Commands,
) {
    for (entity, &kind, place) in &pieces {
        let point = place.translation.xy();
        if kind == Kind::Target && !FIELD.contains(&point.x) {
            score.0 += TARGET_POINTS;
            commands.entity(entity).try_despawn();
            commands.trigger(Sparks {
                point,
                reach: 1.8,
                color: kind.color(),
            });
        }
    }
}

fn explode(commands: &mut Commands, point: Vec2) {
    commands.spawn((Explosion::new(220.0, 5.0), at(point, 0.0)));
    for (reach, color) in [(4.5, 0xf5a524), (3.0, 0xfff1b8)] {
        commands.trigger(Sparks {
            point,
            reach,
            color,
        });
    }
}

fn snap(mut breaks: MessageReader<JointBroken>, mut score: ResMut<Score>, mut commands: Commands) {
    for broken in breaks.read() {
        score.0 += 50;
        commands.trigger(Sparks {
            point: broken.point,
            reach: 0.9,
            color: 0xfff1b8,
        });
    }
}
