//! The small game, whose crates fall.

use bevy::prelude::*;
use bevy_cairn::prelude::*;
use cairn_download::{Block, game};

fn main() {
    game()
        .add_plugins(PhysicsPlugin::default())
        .add_systems(Update, make_solid)
        .run();
}

fn make_solid(blocks: Query<(Entity, &Block), Added<Block>>, mut commands: Commands) {
    for (entity, &Block { size, loose }) in &blocks {
        let body = match loose {
            true => RigidBody::Dynamic,
            false => RigidBody::Static,
        };
        let collider = Collider::cuboid(size.x, size.y, size.z);
        commands.entity(entity).insert((body, collider));
    }
}
