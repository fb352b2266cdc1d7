//! The components that the plugin fills in.

use bevy::prelude::*;
use bevy_cairn::prelude::*;

use crate::game::*;

#[test]
fn colliding_entities_lists_the_colliders_that_touch_through_sleep() {
    let mut game =
        Game::with(|app| _ = app.register_required_components::<Collider, CollidingEntities>());
    let [left, right] = [-2.0, 2.0].map(|x| game.spawn((Collider::default(), at(x, -0.5, 0.0))));
    let bench = game.spawn((
        RigidBody::Dynamic,
        CollidingEntities::default(),
        at(0.0, 0.6, 0.0),
    ));
    let [first, middle, last] = [-2.0, 0.0, 2.0]
        .map(|x| game.spawn((Collider::default(), at(x, 0.0, 0.0), ChildOf(bench))));
    let trigger = game.spawn((Collider::sphere(0.2), Sensor, at(0.0, 0.5, 0.0)));
    game.frames(120);
    assert!(game.is_asleep(bench));
    let touching = |game: &Game, entity| {
        let mut list = game.get::<CollidingEntities>(entity).to_vec();
        list.sort_by_key(|own| own.index_u32());
        list
    };
    for (own, others) in [
        (first, left),
        (left, first),
        (last, right),
        (middle, trigger),
        (trigger, middle),
    ] {
        assert_eq!(touching(&game, own), [others]);
    }
    assert_eq!(touching(&game, bench), [left, right, trigger]);
    game.edit::<Transform>(bench).translation.y = 9.0;
    game.frames(2);
    assert!(touching(&game, bench).is_empty() && touching(&game, left).is_empty());
}

#[test]
fn owners_bounds_and_masses_follow_the_hierarchy() {
    let mut game = Game::with(|app| {
        _ = app
            .insert_resource(Gravity::ZERO)
            .register_required_components::<Collider, ColliderOf>()
    });
    let shown = (
        ColliderAabb::default(),
        ComputedMass::default(),
        ComputedCenterOfMass::default(),
    );
    let body = game.spawn((cube(0.0, 0.0, 0.0), LinearVelocity(Vec3::Y * 6.0), shown));
    let part = game.spawn((
        Collider::cuboid(1.0, 3.0, 1.0),
        at(4.0, 0.0, 0.0),
        ColliderAabb::default(),
        ChildOf(body),
    ));
    game.frames(10);
    assert_eq!(
        [body, part].map(|own| game.get::<ColliderOf>(own).body),
        [body; 2]
    );
    assert_near(game.get::<ComputedMass>(body).0, 4.0, 1e-5);
    assert_at(
        game.get::<ComputedCenterOfMass>(body).0,
        Vec3::X * 3.0,
        1e-5,
    );
    let [whole, own] = [body, part].map(|own| game.get::<ColliderAabb>(own));
    assert_at(whole.min, [-0.5, -0.5, -0.5], 1e-4);
    assert_at(whole.max, [4.5, 2.5, 0.5], 1e-4);
    assert_at(own.center(), [4.0, 1.0, 0.0], 1e-4);

    game.clock().pause();
    game.entity(part).remove::<ChildOf>();
    game.frames(1);
    assert_eq!(game.get::<ColliderOf>(part).body, part);
    assert_near(game.get::<ComputedMass>(body).0, 1.0, 1e-5);
    assert_at(game.get::<ColliderAabb>(part).center(), Vec3::X * 4.0, 1e-4);
}
