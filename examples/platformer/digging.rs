//! The mouse digs tiles away, and builds new ones.

use bevy::prelude::*;
use bevy_cairn::two_d::prelude::*;
use cairn_examples::two_d::*;

use crate::{
    level::Slope,
    map::{TILE, cells, center},
    terrain::EARTH,
};

/// The frame around the cell under the cursor.
#[derive(Component)]
struct Pointer;

pub fn plugin(app: &mut App) {
    app.add_systems(BuildScene, spawn_pointer)
        .add_systems(Update, (dig, build, move_pointer));
}

fn dig(
    (buttons, cursor): (Res<ButtonInput<MouseButton>>, Cursor),
    mut tiles: Single<&mut Tiles>,
    slopes: Query<(Entity, &Transform), With<Slope>>,
    mut commands: Commands,
) {
    let Some(point) = cursor
        .point()
        .filter(|_| buttons.pressed(MouseButton::Left))
    else {
        return;
    };
    let cell = tiles.cell_at(point);
    let slope = (slopes.iter()).find(|(_, place)| tiles.cell_at(place.translation.xy()) == cell);
    match slope {
        Some((slope, _)) => commands.entity(slope).try_despawn(),
        None if tiles.get(cell) => tiles.set(cell, false),
        None => return,
    }
    commands.trigger(Sparks {
        point: center(cell),
        reach: 20.0,
        color: EARTH,
    });
}

fn build(
    (buttons, cursor): (Res<ButtonInput<MouseButton>>, Cursor),
    mut tiles: Single<&mut Tiles>,
    query: SpatialQuery,
) {
    let Some(point) = cursor
        .point()
        .filter(|_| buttons.pressed(MouseButton::Right))
    else {
        return;
    };
    let cell = tiles.cell_at(point);
    // A little smaller than the cell, so as not to touch its neighbours.
    let room = Collider::rectangle(TILE - 2.0, TILE - 2.0);
    let is_free = query
        .overlaps(&room, center(cell), 0.0, &default())
        .is_empty();
    if is_free && cells("@").all(|start| cell != start && cell != start + IVec2::Y) {
        tiles.set(cell, true);
    }
}

fn spawn_pointer(mut commands: Commands) {
    let mut art = Drawing::default();
    for side in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
        let (middle, along) = (side * (0.5 * TILE - 0.5), side.perp() * 0.5 * TILE);
        art.opacity(0.8)
            .line(middle - along, middle + along, 1.0, 0xffffff);
    }
    commands.spawn((Pointer, art, Visibility::Hidden));
}

fn move_pointer(
    cursor: Cursor,
    tiles: Single<&Tiles>,
    pointer: Single<(&mut Transform, &mut Visibility), With<Pointer>>,
) {
    let (mut place, mut visibility) = pointer.into_inner();
    *visibility = Visibility::Hidden;
    if let Some(point) = cursor.point() {
        *place = at(center(tiles.cell_at(point)), layer::EFFECTS);
        *visibility = Visibility::Visible;
    }
}
