//! The example's own scene, with no window.

use bevy::prelude::*;
use bevy_cairn::two_d::prelude::*;
use cairn_examples::Headless;

use crate::{bridge::Plank, car::Car, hills::FINISH, loads::Load};

fn scene() -> Headless {
    Headless::with_physics(PhysicsPlugin::default(), crate::scene)
}

fn broken_joints(scene: &mut Headless) -> usize {
    let world = scene.world_mut();
    world.query::<&JointDisabled>().iter(world).count()
}

#[test]
fn the_car_drives_over_the_bridge_to_the_flag() {
    let mut scene = scene();
    let car = scene.wait_for::<Car>();
    scene.world_mut().get_mut::<Car>(car).unwrap().throttle = 1.0;
    scene.run_for(12.0);
    let place = *scene.world().get::<Transform>(car).unwrap();
    assert!(place.translation.x > FINISH, "{place:?}");
    assert_eq!(broken_joints(&mut scene), 0);
}

#[test]
fn the_bridge_bears_a_boulder_and_breaks_under_anvils() -> Result {
    let mut scene = scene();
    scene.world_mut().spawn(Load::Boulder.at(vec2(0.0, 0.0))?);
    scene.run_for(4.0);
    assert_eq!(broken_joints(&mut scene), 0);

    for x in [-2.5, 2.5] {
        scene.world_mut().spawn(Load::Anvil.at(vec2(x, 4.0))?);
    }
    let moved = scene.travel(4.0, |_: &Plank| ());
    assert!(broken_joints(&mut scene) > 0);
    assert!(moved.iter().any(|(_, moved)| moved.y < -3.0), "{moved:?}");
    Ok(())
}
