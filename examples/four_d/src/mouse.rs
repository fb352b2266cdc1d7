//! Fires hyperspheres and drags bodies. The ray under the cursor is a 4D ray within the slice.

use bevy::{
    input::{common_conditions::input_just_pressed, mouse::MouseButtonInput},
    prelude::*,
};
use bevy_cairn::four_d::*;
use cairn_examples::{Cursor, Orbit, Shot};

use crate::solid;

/// A held body closes on the cursor at this rate in 1/s, and no faster than this in m/s.
const PULL_RATE: f32 = 10.0;
const MAX_PULL: f32 = 8.0;

#[derive(Resource)]
pub(crate) struct Shot4d(pub Shot);

struct Hold {
    body: Entity,
    /// From the camera, in m.
    distance: f32,
    /// From the held point to the body's origin.
    offset: Vec4,
}

pub(crate) fn plugin(app: &mut App) {
    let fire = input_just_pressed(MouseButton::Right);
    app.add_systems(Update, (shoot.run_if(fire), drag));
}

fn shoot(
    cursor: Cursor,
    (shot, orbit, slice, gravity): (Res<Shot4d>, Res<Orbit>, Res<Slice4d>, Res<Gravity4d>),
    mut commands: Commands,
) {
    let Some(ray) = cursor.ray().map(|ray| slice.ray(ray)) else {
        return;
    };
    let Shot {
        radius,
        mass,
        speed,
    } = shot.0;
    // Aimed high, so that it has fallen back to the cursor at the camera's focus.
    let velocity = ray.direction * speed - gravity.0 * (orbit.distance / speed) / 2.0;
    commands.spawn((
        solid(Shape4d::hypersphere(radius), mass, 0x4a4f63),
        Pose4d::new(ray.origin + ray.direction * 3.0 * radius, Rotor::IDENTITY),
        LinearVelocity4d(velocity),
    ));
}

fn drag(
    cursor: Cursor,
    (simulation, slice): (Res<Simulation4d>, Res<Slice4d>),
    mut buttons: ResMut<ButtonInput<MouseButton>>,
    mut clicks: MessageReader<MouseButtonInput>,
    mut bodies: Query<(&Pose4d, &mut LinearVelocity4d)>,
    mut hold: Local<Option<Hold>>,
) {
    let ray = cursor.ray().map(|ray| slice.ray(ray));
    if buttons.just_pressed(MouseButton::Left)
        && let Some(hit) = ray.and_then(|ray| simulation.cast_ray(ray, |_| true))
        && let Ok((pose, _)) = bodies.get(hit.entity)
    {
        *hold = Some(Hold {
            body: hit.entity,
            distance: hit.distance,
            offset: pose.position - hit.point,
        });
        // So that the camera does not orbit too.
        buttons.reset(MouseButton::Left);
    }
    if clicks
        .read()
        .filter(|click| click.button == MouseButton::Left)
        .last()
        .is_some_and(|click| !click.state.is_pressed())
    {
        *hold = None;
    }
    if let (Some(hold), Some(ray)) = (&*hold, ray)
        && let Ok((pose, mut velocity)) = bodies.get_mut(hold.body)
    {
        let target = ray.origin + ray.direction * hold.distance + hold.offset;
        velocity.0 = ((target - pose.position) * PULL_RATE).clamp_length_max(MAX_PULL);
    }
}
