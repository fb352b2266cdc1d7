//! The example's own scene, with no window.

use bevy::prelude::*;
use bevy_cairn::prelude::*;
use cairn_examples::Headless;

use crate::chain::{self, Figure, Grip, LetGo, MASS};

fn settled_chain() -> Headless {
    let mut app = Headless::new(chain::plugin);
    app.run_for(3.0);
    app
}

/// How far each figure moves in the next `seconds`, from T3 to B3.
fn travel(app: &mut Headless, seconds: f32) -> [Vec3; 6] {
    let mut travel = [Vec3::NAN; 6];
    for (index, moved) in app.travel(seconds, |figure: &Figure| figure.index) {
        travel[index] = moved;
    }
    travel
}

#[test]
fn the_hanging_grips_carry_three_two_and_one_body_weights() {
    let mut app = settled_chain();
    let world = app.world_mut();
    let weight = MASS * world.resource::<Gravity>().length();
    let mut weights = [f32::NAN; 5];
    for (entity, grip) in world.query::<(Entity, &Grip)>().iter(world) {
        let joint = world.resource::<Simulation>().joint(entity).unwrap();
        weights[grip.0] = joint.force.length() / weight;
    }
    for (carried, expected) in weights[Grip::OF_B1.0..].iter().zip([3.0, 2.0, 1.0]) {
        assert!((carried / expected - 1.0).abs() < 0.02, "{weights:?}");
    }
}

#[test]
fn friction_alone_holds_the_chain() {
    let mut app = settled_chain();
    let held = travel(&mut app, 10.0);
    assert!(
        held[..3].iter().all(|moved| moved.length() < 0.005),
        "{held:?}"
    );

    let world = app.world_mut();
    let mut cliff = world.query_filtered::<&mut Friction, Without<Figure>>();
    *cliff.single_mut(world).unwrap() = Friction::ZERO;
    let slid = travel(&mut app, 4.0);
    assert!(slid.iter().all(|moved| moved.y < -10.0), "{slid:?}");
}

#[test]
fn the_lower_three_fall_when_b1_lets_go() {
    let mut app = settled_chain();
    app.world_mut().trigger(LetGo);
    let moved = travel(&mut app, 1.0);
    let free_fall = app.world().resource::<Gravity>().0 / 2.0;
    assert!(
        moved[..3].iter().all(|moved| moved.length() < 0.01),
        "{moved:?}"
    );
    assert!(
        moved[3..]
            .iter()
            .all(|moved| moved.distance(free_fall) < 0.1),
        "{moved:?}"
    );
}
