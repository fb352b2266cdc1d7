//! A camera that follows the player, and the cursor as it sees it.

use bevy::{camera::ScalingMode, ecs::system::SystemParam, prelude::*};

/// The camera closes on its goal at this rate, in 1/s.
const FOLLOW_RATE: f32 = 4.0;

/// What the camera sees, in the game's units.
#[derive(Resource, Clone, Copy)]
pub struct View {
    /// The least that is in sight, whatever the window's shape.
    pub size: Vec2,
    /// The middle of the picture stays in here. It starts at the least corner.
    pub range: Rect,
}

/// The camera looks at the point that is this far from the entity.
#[derive(Component)]
pub struct Followed(pub Vec2);

/// The mouse cursor, as the camera sees it.
#[derive(SystemParam)]
pub struct Cursor<'w, 's> {
    window: Single<'w, 's, &'static Window>,
    camera: Single<'w, 's, (&'static Camera, &'static GlobalTransform)>,
}

impl Cursor<'_, '_> {
    /// Where it is in the world, if it is in the window.
    pub fn point(&self) -> Option<Vec2> {
        let (camera, place) = *self.camera;
        let cursor = self.window.cursor_position()?;
        camera.viewport_to_world_2d(place, cursor).ok()
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, follow);
}

fn spawn(view: Res<View>, mut commands: Commands) {
    let projection = OrthographicProjection {
        scaling_mode: ScalingMode::AutoMin {
            min_width: view.size.x,
            min_height: view.size.y,
        },
        ..OrthographicProjection::default_2d()
    };
    let place = super::at(view.range.min, 0.0);
    commands.spawn((Camera2d, Projection::from(projection), place));
}

pub(super) fn follow(
    player: Single<(&Transform, &Followed), Without<Camera2d>>,
    mut camera: Single<&mut Transform, With<Camera2d>>,
    (view, time): (Res<View>, Res<Time>),
) {
    let (place, Followed(offset)) = *player;
    let goal = (place.translation.xy() + *offset).clamp(view.range.min, view.range.max);
    (camera.translation).smooth_nudge(&goal.extend(0.0), FOLLOW_RATE, time.delta_secs());
}
