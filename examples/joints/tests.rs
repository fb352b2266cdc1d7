//! The example's own scene, with no window.

use bevy::prelude::*;
use bevy_cairn::prelude::*;
use cairn_examples::Headless;

use crate::{
    bridge::{Cargo, DropWeight, Pin},
    wrecking_ball::{Brick, Shackle},
};

/// The widest gap that opens in any joint with a `C` in the next `seconds`, in m.
fn widest_gap<C: Component>(scene: &mut Headless, seconds: f32) -> f32 {
    let mut joints = scene.world_mut().query_filtered::<Entity, With<C>>();
    let mut widest = 0_f32;
    for _ in 0..(64.0 * seconds) as u32 {
        scene.update();
        for joint in joints.iter(scene.world()) {
            let joint = scene.world().resource::<Simulation>().joint(joint);
            widest = widest.max(joint.map_or(f32::INFINITY, |joint| joint.offset.length()));
        }
    }
    widest
}

fn broken_joints(scene: &mut Headless) -> usize {
    let world = scene.world_mut();
    world.query::<&JointDisabled>().iter(world).count()
}

#[test]
fn the_wrecking_ball_scatters_the_wall_and_its_chain_holds() {
    let moved = Headless::new(crate::scene).travel(5.0, |_: &Brick| ());
    let scattered = moved.iter().filter(|(_, moved)| moved.length() > 1.0);
    assert!(scattered.count() > moved.len() / 3);

    let mut scene = Headless::new(crate::scene);
    let direct = widest_gap::<Shackle>(&mut scene, 10.0);
    scene.settings().direct_solver = false;
    let swept = widest_gap::<Shackle>(&mut scene, 3.0);
    assert!(direct < 0.01 && swept > 0.05, "{direct} and {swept}");
}

#[test]
fn the_bridge_bears_its_cargo_until_it_is_overloaded() {
    let mut scene = Headless::new(crate::scene);
    let gap = widest_gap::<Pin>(&mut scene, 8.0);
    assert!(gap < 0.01, "{gap}");
    let held = scene.travel(2.0, |_: &Cargo| ());
    assert_eq!(held.len(), 4);
    assert!(
        held.iter().all(|(_, moved)| moved.length() < 0.1),
        "{held:?}"
    );
    assert_eq!(broken_joints(&mut scene), 0);

    scene.world_mut().trigger(DropWeight);
    let fell = scene.travel(4.0, |_: &Cargo| ());
    assert!(broken_joints(&mut scene) > 0);
    assert!(fell.iter().all(|(_, moved)| moved.y < -2.0), "{fell:?}");
}
