//! Drags a body with the left mouse button, by a spring from the cursor.

use bevy::prelude::*;
use bevy_cairn::two_d::prelude::*;
use cairn_examples::two_d::*;

/// How fast the held body would bounce on the spring, in rad/s.
const RATE: f32 = 9.0;
/// A click catches what is this near, in m.
const REACH: f32 = 0.3;

/// On the spring.
#[derive(Component)]
struct Grab;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (grab.map(drop), hold).chain());
}

fn grab(
    (buttons, cursor): (Res<ButtonInput<MouseButton>>, Cursor),
    (query, simulation): (SpatialQuery, Res<Simulation>),
    bodies: Query<&Transform, With<RigidBody>>,
    mut commands: Commands,
) -> Option<()> {
    let point = cursor
        .point()
        .filter(|_| buttons.just_pressed(MouseButton::Left))?;
    let is_body = |entity| bodies.contains(entity);
    let hit = query.project_point(
        point,
        REACH,
        &SpatialFilter::default().with_predicate(&is_body),
    )?;
    let (place, mass) = (bodies.get(hit.entity).ok()?, simulation.mass(hit.entity)?);
    let handle = (place.rotation.inverse() * (hit.point.extend(0.0) - place.translation)).xy();
    commands.spawn((
        Grab,
        SpringJoint::to_world(hit.entity)
            .with_local_anchor1(point)
            .with_local_anchor2(handle)
            .with_stiffness(mass * RATE * RATE)
            .with_damping(2.0 * mass * RATE),
        Cord {
            ends: [(None, point), (Some(hit.entity), handle)],
            width: 0.06,
            color: 0xffffff,
        },
        at(point, layer::EFFECTS),
    ));
    Some(())
}

fn hold(
    (buttons, cursor): (Res<ButtonInput<MouseButton>>, Cursor),
    mut grabs: Query<(Entity, &mut SpringJoint, &mut Cord), With<Grab>>,
    mut commands: Commands,
) {
    for (entity, mut spring, mut cord) in &mut grabs {
        if !buttons.pressed(MouseButton::Left) {
            commands.entity(entity).try_despawn();
        } else if let Some(point) = cursor.point() {
            *spring = spring.clone().with_local_anchor1(point);
            cord.ends[0].1 = point;
        }
    }
}
