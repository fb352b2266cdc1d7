//! Thin, heavy, bouncy and lopsided bodies gain no energy.

use cairn_4d::{Bivector, BodyDef, BodyId, Collider, Part, Rotor, Shape, Vec4, World};
use fastrand::Rng;

use crate::support::*;

/// The most that the energy of `bodies` gets above its first value, and above its least so far, as
/// shares of the first.
fn gain_and_rise(world: &mut World, bodies: &[BodyId], seconds: f32) -> [f32; 2] {
    let start = total_energy(world, bodies);
    let (mut least, mut most) = (start, [0.0; 2]);
    watch(world, seconds, |world| {
        let now = total_energy(world, bodies);
        least = least.min(now);
        most = worse(most, [now - start, now - least]);
    });
    most.map(|energy| energy / start)
}

fn worse(a: [f32; 2], b: [f32; 2]) -> [f32; 2] {
    [a[0].max(b[0]), a[1].max(b[1])]
}

#[test]
fn thin_bodies_dropped_on_a_corner_gain_no_energy() {
    let shapes = [
        Shape::tesseract(Vec4::new(2.0, 0.02, 0.02, 0.02)),
        Shape::tesseract(Vec4::new(1.0, 0.05, 0.05, 0.05)),
        Shape::tesseract(Vec4::new(1.0, 1.0, 0.02, 0.02)),
        Shape::tesseract(Vec4::new(1.0, 1.0, 1.0, 0.02)),
        Shape::spherinder(0.01, 2.0),
        Shape::cubinder(0.01, 0.02, 2.0),
        Shape::duocylinder(0.5, 0.01),
    ];
    let gains = shapes.map(|shape| {
        let mut rng = Rng::with_seed(1);
        let drop = |_| {
            let mut world = with_defaults();
            let def = solid(shape.clone(), 0.6).with_position(Vec4::Y * (1.5 + 3.0 * rng.f32()));
            let def = def.with_angular_velocity(random_bivector(&mut rng) * 3.0);
            let body = world.add_body(&def.with_rotation(random_rotor(&mut rng)));
            gain_and_rise(&mut world, &[body.unwrap()], 3.0)[0]
        };
        (0..60).map(drop).fold(0.0, f32::max)
    });
    assert!(gains.iter().all(|&gain| gain < 0.01), "{gains:?}");
}

#[test]
fn a_heavy_ball_that_bounces_on_a_light_one_gains_no_energy() {
    // A landing sinks in, and some of what it lost comes back as the overlap closes.
    for (mass, most_rise) in [(1.0, 0.001), (16.0, 0.04), (100.0, 0.13)] {
        let drop = |(height, gap): (f32, f32)| {
            let mut world = with_defaults();
            let ball = Collider::new(Shape::hypersphere(0.25)).with_restitution(0.8);
            let balls = [(1.0, height), (mass, height + 0.5 + gap)].map(|(mass, y)| {
                let def = BodyDef::default().with_collider(ball.clone().with_mass(mass));
                world.add_body(&def.with_position(Vec4::Y * y)).unwrap()
            });
            gain_and_rise(&mut world, &balls, 5.0)
        };
        let starts = [0.25, 0.6, 1.0, 2.0, 3.0]
            .into_iter()
            .flat_map(|height| [0.0, 0.01, 0.1, 0.5, 2.0].map(|gap| (height, gap)));
        let [gain, rise] = starts.map(drop).fold([0.0; 2], worse);
        assert!(
            gain < 0.001 && rise < most_rise,
            "{gain} and {rise} at {mass} kg"
        );
    }
}

#[test]
fn a_heavy_block_does_not_press_a_light_slab_into_the_floor() {
    const THICKNESS: f32 = 0.02;
    let heights = [10.0, 30.0, 100.0, 300.0, 1000.0].map(|mass| {
        let mut world = with_defaults();
        let slab = solid(Shape::tesseract(Vec4::ONE.with_y(THICKNESS)), 0.6);
        let slab = world.add_body(&slab.with_position(Vec4::Y * 0.5 * THICKNESS));
        let block = Collider::new(Shape::tesseract(Vec4::splat(0.5))).with_mass(mass);
        let block = BodyDef::default().with_collider(block);
        world.add_body(&block.with_position(Vec4::Y)).unwrap();
        let (slab, mut lowest) = (slab.unwrap(), f32::MAX);
        watch(&mut world, 3.0, |world| {
            lowest = lowest.min(state(world, slab).position.y)
        });
        lowest
    });
    assert!(heights.iter().all(|&y| y > 0.3 * THICKNESS), "{heights:?}");
}

#[test]
fn a_ball_with_a_weight_in_it_rocks_no_wider() {
    let growths = [2f32, 10.0, 40.0].map(|degrees| {
        let mut world = with_defaults();
        tune(&mut world, |settings| settings.sleeping = false);
        let parts = [(0.5, 0.0), (0.35, -0.14)]
            .map(|(radius, y)| Part::new(Shape::hypersphere(radius), Vec4::Y * y, Rotor::IDENTITY));
        let def = solid(Shape::compound(parts).unwrap(), 1.0)
            .with_position(Vec4::Y * 0.5)
            .with_rotation(turn(Bivector::YW, degrees));
        let (ball, mut widest) = (world.add_body(&def).unwrap(), 0f32);
        run(&mut world, 110.0);
        watch(&mut world, 10.0, |world| {
            let up = state(world, ball).rotation * Vec4::Y;
            widest = widest.max(up.w.abs().atan2(up.y));
        });
        widest.to_degrees() / degrees
    });
    assert!(growths.iter().all(|&growth| growth < 1.02), "{growths:?}");
}
