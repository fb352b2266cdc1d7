//! Chains, bridges and beams that hold at default settings.

use crate::support::*;

const PITCH: f32 = 0.25;

fn weighing(shape: Shape, mass: f32) -> Collider {
    let volume = shape.mass_properties(1.0).mass;
    Collider::new(shape).with_density(mass / volume)
}

/// Capsules along `headings` from the origin, and then a ball. Returns the ball.
fn add_chain(world: &mut World, headings: &[Vec3], link_mass: f32, ratio: f32) -> BodyId {
    let (mut above, mut pin) = (BodyId::WORLD, Vec3::ZERO);
    for &heading in headings {
        let link = dynamic(
            weighing(Shape::capsule(0.05, 0.15), link_mass),
            pin + 0.5 * PITCH * heading,
        );
        let link = world
            .add_body(&link.with_rotation(Quat::from_rotation_arc(Vec3::NEG_Y, heading)))
            .unwrap();
        join(world, JointKind::ball(), [above, link], pin, Vec3::X);
        (above, pin) = (link, pin + PITCH * heading);
    }
    let load = add(
        world,
        weighing(Shape::sphere(0.5), link_mass * ratio),
        pin + 0.5 * headings[headings.len() - 1],
    );
    join(world, JointKind::ball(), [above, load], pin, Vec3::X);
    load
}

#[test]
fn a_wrecking_ball_swings_on_a_chain_that_does_not_stretch() {
    for rate in RATES {
        for (link_mass, ratio) in [(1.0, 10.0), (1.0, 1000.0), (1e-4, 1000.0)] {
            let mut world = sleepless();
            let load = add_chain(
                &mut world,
                &[Vec3::new(0.8, -0.6, 0.0); 40],
                link_mass,
                ratio,
            );
            assert!(worst(&mut world, 5.0, rate, widest_gap) < 0.002);
            let height = worst(&mut world, 3.0, rate, |world| {
                state(world, load).position.y + 10.5
            });
            assert!(
                (0.75..1.0).contains(&(height / 4.2)),
                "{height} at {rate} Hz"
            );
        }
    }
}

#[test]
fn a_crumpled_chain_snaps_taut_and_gains_no_energy() {
    let mut rng = Rng::with_seed(1);
    for rate in RATES {
        let mut world = sleepless();
        let mut headings = Vec::new();
        for _ in 0..20 {
            let aside = random_vector(&mut rng).with_y(0.0).normalize() * 0.8;
            headings.extend([aside.with_y(-0.6), (-aside).with_y(-0.6)]);
        }
        add_chain(&mut world, &headings, 1.0, 1000.0);
        let start = energy(&world);
        let mut gap = 0f32;
        let gained = worst(&mut world, 5.0, rate, |world| {
            gap = gap.max(widest_gap(world));
            energy(world) - start
        });
        assert!(
            gained < 1000.0 * G * 0.05 && gap < 0.06,
            "{gained} J, {gap} m at {rate} Hz"
        );
        assert!(worst(&mut world, 1.0, rate, widest_gap) < 0.005);
    }
}

#[test]
fn light_beads_on_rods_and_ropes_carry_a_heavy_load() {
    for kind in [JointKind::rod(0.5), JointKind::rope(0.5)] {
        let mut world = sleepless();
        let mut above = BodyId::WORLD;
        for index in 1..=10 {
            let bead = weighing(Shape::sphere(0.1), if index == 10 { 1000.0 } else { 1.0 });
            let bead = add(&mut world, bead, Vec3::new(0.3, -0.4, 0.0) * index as f32);
            world
                .add_joint(&JointDef::new(kind.clone(), above, bead))
                .unwrap();
            above = bead;
        }
        let start = energy(&world);
        assert!(worst(&mut world, 5.0, 60.0, widest_gap) < 0.502);
        assert!((-0.3..0.01).contains(&((energy(&world) - start) / (1000.0 * G))));
    }
}

#[test]
fn a_bridge_on_hinges_or_pairs_of_balls_carries_a_heavy_crate() {
    for (rate, on_balls) in [(60.0, false), (64.0, false), (30.0, false), (60.0, true)] {
        let mut world = sleepless();
        let (mut before, mut pin) = (BodyId::WORLD, Vec3::ZERO);
        for index in 0..=40 {
            let turn = Quat::from_rotation_z(0.6 * ((index as f32 + 0.5) / 40.0 - 0.5));
            let half = turn * Vec3::X * 0.25;
            let plank = dynamic(weighing(Shape::cuboid(0.48, 0.1, 2.0), 1.0), pin + half)
                .with_rotation(turn);
            let plank = if index < 40 {
                world.add_body(&plank).unwrap()
            } else {
                BodyId::WORLD
            };
            if on_balls {
                join(
                    &mut world,
                    JointKind::ball(),
                    [before, plank],
                    pin + Vec3::Z,
                    Vec3::X,
                );
                join(
                    &mut world,
                    JointKind::ball(),
                    [plank, before],
                    pin - Vec3::Z,
                    Vec3::X,
                );
            } else {
                join(
                    &mut world,
                    JointKind::hinge(),
                    [before, plank],
                    pin,
                    Vec3::Z,
                );
            }
            (before, pin) = (plank, pin + 2.0 * half);
        }
        let crate_ = add(&mut world, cube().with_density(100.0), [10.0, -0.5, 0.0]);
        let gap = worst(&mut world, 6.0, rate, widest_gap);
        assert!(gap < 0.005, "{gap} m at {rate} Hz");
        assert!(state(&world, crate_).position.y > -1.5);
    }
}

/// Twenty half-metre links along x from the world, the last of `tip` times the others' mass.
fn beam(kind: &JointKind, link_mass: f32, tip: f32) -> World {
    let mut world = sleepless();
    let mut before = BodyId::WORLD;
    for index in 0..20 {
        let link = weighing(
            Shape::cuboid(0.5, 0.4, 0.4),
            link_mass * if index == 19 { tip } else { 1.0 },
        );
        let link = add(
            &mut world,
            link.with_layers(0, 0),
            [0.25 + 0.5 * index as f32, 0.0, 0.0],
        );
        join(
            &mut world,
            kind.clone(),
            [before, link],
            [0.5 * index as f32, 0.0, 0.0],
            Vec3::Z,
        );
        before = link;
    }
    world
}

#[test]
fn a_welded_beam_stays_straight_and_reports_its_bending_moment() {
    for rate in RATES {
        let mut world = beam(&JointKind::Fixed, 1.0, 1.0);
        let drift = drift_from(&world);
        assert!(worst(&mut world, 3.0, rate, drift) < 0.02);
        let root = world.joint(world.joints().next().unwrap()).unwrap();
        assert_near(root.torque.z / (20.0 * G * 5.0), 1.0, 0.005);
    }
}

#[test]
fn a_loaded_chain_of_hinges_keeps_within_half_a_degree_of_its_limits() {
    for rate in RATES {
        for link_mass in [1.0, 1e-4] {
            let mut world = beam(&JointKind::limited_hinge(-0.05, 0.05), link_mass, 100.0);
            let widest = |world: &World| {
                largest(
                    world
                        .joints()
                        .map(|id| world.joint(id).unwrap().angle.abs()),
                )
            };
            let past = (worst(&mut world, 5.0, rate, widest) - 0.05).to_degrees();
            assert!((0.0..0.5).contains(&past), "{past}° at {rate} Hz");
        }
    }
}

#[test]
fn servos_hold_a_loaded_arm_out_and_a_weak_one_gives_its_full_torque() {
    let servo = |torque| JointKind::Hinge(Axis::FREE.with_motor(Motor::position(0.0, 1.0, torque)));
    let needed = G * (19.0 * 4.75 + 100.0 * 9.75);
    let mut strong = beam(&servo(1.5 * needed), 1.0, 100.0);
    let drift = drift_from(&strong);
    assert!(worst(&mut strong, 3.0, 60.0, drift) < 0.05);

    let mut weak = beam(&servo(0.9 * needed), 1.0, 100.0);
    run(&mut weak, 60);
    let root = weak.joint(weak.joints().next().unwrap()).unwrap();
    assert_near(root.torque.z / needed, 0.9, 0.005);
    assert!(root.angle < -0.01);
}

#[test]
fn a_door_on_two_hinges_swings_even_if_they_are_out_of_line() {
    for (carries_a_load, offset) in [(false, 0.0), (true, 0.0), (false, 0.002), (true, 0.002)] {
        let mut world = sleepless();
        let door = dynamic(
            weighing(Shape::cuboid(1.0, 2.0, 0.05), 20.0),
            [0.5, 0.0, 0.0],
        );
        let door = world.add_body(&door).unwrap();
        join(
            &mut world,
            JointKind::hinge(),
            [BodyId::WORLD, door],
            [0.0, 0.8, 0.0],
            Vec3::Y,
        );
        join(
            &mut world,
            JointKind::hinge(),
            [BodyId::WORLD, door],
            [offset, -0.8, 0.0],
            Vec3::Y,
        );
        if carries_a_load {
            let load = add(
                &mut world,
                weighing(Shape::sphere(0.1), 100.0),
                [0.1, 0.0, 0.0],
            );
            join(
                &mut world,
                JointKind::Fixed,
                [door, load],
                [0.1, 0.0, 0.0],
                Vec3::Y,
            );
        }
        for id in world.bodies().collect::<Vec<_>>() {
            world
                .set_velocity(id, Vec3::Y.cross(state(&world, id).position), Vec3::Y)
                .unwrap();
        }
        let widest = worst(&mut world, 3.0, 60.0, |world| {
            state(world, door).rotation.angle_between(Quat::IDENTITY)
        });
        assert_eq!(world.is_solved_directly(door), carries_a_load);
        // Hinges that are out of line strain as it opens, like a weak spring.
        assert!(widest > if offset == 0.0 { 2.97 } else { 1.0 }, "{widest}");
    }
}

#[test]
fn a_fast_wheel_keeps_its_spin_and_its_axle() {
    for rate in RATES {
        let mut world = sleepless();
        let wheel = dynamic(Collider::new(Shape::cuboid(0.6, 0.6, 0.2)), [0.0, 0.0, 0.3]);
        let wheel = world
            .add_body(&wheel.with_angular_velocity(Vec3::Z * 300.0))
            .unwrap();
        join(
            &mut world,
            JointKind::hinge(),
            [BodyId::WORLD, wheel],
            Vec3::ZERO,
            Vec3::Z,
        );
        let drift = drift_from(&world);
        assert!(worst(&mut world, 5.0, rate, drift) < 0.002);
        assert_near(state(&world, wheel).angular_velocity.z, 300.0, 3.0);
    }
}

#[test]
fn a_chain_holds_as_its_ball_ploughs_through_a_heap() {
    let mut world = sleepless();
    let load = add_chain(&mut world, &[Vec3::new(0.8, -0.6, 0.0); 40], 1.0, 1000.0);
    let floor = BodyDef::new(BodyKind::Static).with_collider(slab());
    world
        .add_body(&floor.with_position(Vec3::Y * -12.2))
        .unwrap();
    for index in 0..3 * 6 * 8 {
        let cell = Vec3::new(
            (index % 3) as f32,
            (index / 3 % 6) as f32,
            (index / 18) as f32,
        );
        let place = cell * Vec3::new(0.51, 0.5, 0.51) + Vec3::new(-1.0, -10.95, -1.8);
        add(
            &mut world,
            weighing(Shape::cuboid(0.5, 0.5, 0.5), 20.0),
            place,
        );
    }
    assert!(worst(&mut world, 4.0, 60.0, widest_gap) < 0.005);
    assert!(world.is_solved_directly(load) && world.stats().direct_bodies < 100);
}

#[test]
fn a_limp_figure_stays_on_the_sweep_and_holds_when_it_is_picked_up() {
    let mut world = sleepless();
    add_floor(&mut world, slab());
    let trunk = add(
        &mut world,
        weighing(Shape::cuboid(0.5, 0.3, 0.5), 30.0),
        Vec3::Y,
    );
    let hands = [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z].map(|outward| {
        [0.5, 1.0].into_iter().fold(trunk, |inner, reach| {
            let limb = add(
                &mut world,
                weighing(Shape::sphere(0.2), 4.0),
                Vec3::Y + outward * reach,
            );
            join(
                &mut world,
                JointKind::ball(),
                [inner, limb],
                Vec3::Y + outward * (reach - 0.25),
                Vec3::X,
            );
            limb
        })
    });
    assert_eq!(
        worst(&mut world, 2.0, 60.0, |world| world.stats().direct_bodies
            as f32),
        0.0
    );
    let grip = state(&world, hands[0]).position;
    join(
        &mut world,
        JointKind::ball(),
        [BodyId::WORLD, hands[0]],
        grip,
        Vec3::X,
    );
    let floor = world.bodies().next().unwrap();
    world.remove_body(floor).unwrap();
    let gap = worst(&mut world, 3.0, 60.0, widest_gap);
    assert!(gap < 0.005, "{gap}");
}
