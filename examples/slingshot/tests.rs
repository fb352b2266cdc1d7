//! The example's own scene, with no window.

use bevy::{ecs::system::RunSystemOnce, prelude::*};
use bevy_cairn::two_d::prelude::*;
use cairn_examples::Headless;

use crate::{
    damage::Score,
    pieces::Kind,
    preview::flight,
    sling::{Release, Sling},
};

fn scene() -> Headless {
    Headless::with_physics(PhysicsPlugin::default(), crate::scene)
}

#[test]
fn the_towers_stand_until_they_are_shot() {
    let mut scene = scene();
    let moved = scene.travel(5.0, |_: &Kind| ());
    assert!(
        moved.iter().all(|(_, moved)| moved.length() < 0.02),
        "{moved:?}"
    );
    assert_eq!(scene.world().resource::<Score>().0, 0);

    for pull in [
        vec2(-2.7, -0.3),
        vec2(-2.3, -1.4),
        vec2(-2.6, -0.9),
        vec2(-2.6, -1.0),
    ] {
        scene.world_mut().resource_mut::<Sling>().pull = pull;
        scene.world_mut().trigger(Release);
        scene.run_for(4.0);
    }
    let world = scene.world_mut();
    let broken = world.query::<&JointDisabled>().iter(world).count();
    let score = world.resource::<Score>().0;
    assert!(
        broken > 0 && score > 3000,
        "{broken} joints broke, for {score} points"
    );
}

#[test]
fn a_shot_first_hits_where_its_preview_ends() {
    let mut scene = scene();
    let preview = |query: SpatialQuery, sling: Res<Sling>, gravity: Res<Gravity>| {
        flight(&query, sling.velocity(), gravity.0).pop().unwrap()
    };
    let end = scene.world_mut().run_system_once(preview).unwrap();
    scene.world_mut().trigger(Release);

    let hit = (0..200).find_map(|_| {
        scene.update();
        let knocks = scene.world().resource::<Messages<CollisionStart>>();
        (knocks.iter_current_update_messages())
            .find_map(|knock| (knock.speed > 5.0).then_some(knock.point))
    });
    // The preview ends at the shot's centre, which is a radius from what it touches.
    let distance = hit.expect("it should hit a tower").distance(end);
    assert!((distance - 0.45).abs() < 0.1, "{distance}");
}
