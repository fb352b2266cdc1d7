//! A camera that circles a point.

use bevy::{
    ecs::system::SystemParam,
    input::mouse::{AccumulatedMouseScroll, MouseScrollUnit},
    prelude::*,
};

use crate::grab::{Grab, grab_or_release};

const RADIANS_PER_PIXEL: f32 = 0.005;
/// The distance is multiplied by this for each notch of the wheel.
const ZOOM_PER_NOTCH: f32 = 0.9;
const PIXELS_PER_NOTCH: f32 = 100.0;

/// Where the camera is.
#[derive(Resource, Clone, Copy)]
pub struct Orbit {
    /// The point that it looks at.
    pub focus: Vec3,
    /// From the focus, in m.
    pub distance: f32,
    /// About the vertical, in radians. At 0 it looks along -z.
    pub yaw: f32,
    /// Above the horizon, in radians.
    pub pitch: f32,
}

impl Orbit {
    /// A view of `focus`.
    pub const fn new(focus: Vec3, distance: f32, yaw: f32, pitch: f32) -> Self {
        Self {
            focus,
            distance,
            yaw,
            pitch,
        }
    }

    fn rotation(&self) -> Quat {
        Quat::from_euler(EulerRot::YXZ, self.yaw, -self.pitch, 0.0)
    }
}

/// The mouse cursor, as the camera sees it.
#[derive(SystemParam)]
pub struct Cursor<'w, 's> {
    window: Single<'w, 's, &'static Window>,
    camera: Single<'w, 's, (&'static Camera, &'static GlobalTransform)>,
}

impl Cursor<'_, '_> {
    /// From the camera through the cursor, if that is in the window.
    pub fn ray(&self) -> Option<Ray3d> {
        let (camera, place) = *self.camera;
        camera
            .viewport_to_world(place, self.window.cursor_position()?)
            .ok()
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, (steer, place_camera).chain().after(grab_or_release));
}

fn steer(
    mut orbit: ResMut<Orbit>,
    window: Single<&Window>,
    buttons: Res<ButtonInput<MouseButton>>,
    scroll: Res<AccumulatedMouseScroll>,
    grab: Query<(), With<Grab>>,
    mut last_cursor: Local<Option<Vec2>>,
) {
    let cursor = window.cursor_position();
    let moved = cursor
        .zip(*last_cursor)
        .map_or(Vec2::ZERO, |(now, last)| now - last);
    *last_cursor = cursor;
    let dragging = |button| buttons.pressed(button) && !buttons.just_pressed(button);

    if dragging(MouseButton::Left) && grab.is_empty() {
        orbit.yaw -= moved.x * RADIANS_PER_PIXEL;
        orbit.pitch = (orbit.pitch + moved.y * RADIANS_PER_PIXEL).clamp(-0.1, 1.5);
    }
    if dragging(MouseButton::Middle) {
        let across = orbit.rotation() * Vec3::new(-moved.x, moved.y, 0.0);
        let metres_per_pixel = orbit.distance / window.height();
        orbit.focus += across * metres_per_pixel;
    }
    let notches = match scroll.unit {
        MouseScrollUnit::Line => scroll.delta.y,
        MouseScrollUnit::Pixel => scroll.delta.y / PIXELS_PER_NOTCH,
    };
    orbit.distance = (orbit.distance * ZOOM_PER_NOTCH.powf(notches)).clamp(2.0, 300.0);
}

fn place_camera(orbit: Res<Orbit>, mut camera: Single<&mut Transform, With<Camera3d>>) {
    camera.rotation = orbit.rotation();
    camera.translation = orbit.focus + camera.back() * orbit.distance;
}
