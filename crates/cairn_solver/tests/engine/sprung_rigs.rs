//! Rigs on springs and compliant joints hold together, however stiff those are.

use crate::support::*;

/// A kind of joint that gives, and its compliance.
fn springy_joint(rng: &mut Rng) -> (JointKind, [f32; 2]) {
    let stiffness = spread(rng, 100.0, 1e7);
    let damping = [0.0, spread(rng, 0.01, 100.0)][rng.usize(..2)];
    let max_force = [f32::INFINITY, spread(rng, 100.0, 1e7)][rng.usize(..2)];
    let [pulls, yields, turns] = [1.0, 0.3, 0.01].map(|scale| {
        let motor = Motor::spring(0.0, scale * stiffness, scale * damping);
        Axis::FREE.with_motor(motor.with_max_force(scale.sqrt() * max_force))
    });
    let (free, locked) = (Axis::FREE, Axis::LOCKED);
    let compliance = [1.0 / stiffness, 100.0 / stiffness];
    let kind = match rng.u8(..11) {
        0 => JointKind::generic([pulls; 3], [free; 3]),
        1 => JointKind::generic([pulls; 3], [locked; 3]),
        2 => JointKind::generic([pulls; 3], [turns; 3]),
        3 => JointKind::generic([pulls, pulls, locked], [free, locked, locked]),
        4 => JointKind::generic([locked; 3], [turns; 3]),
        5 => JointKind::Slider(pulls),
        6 => JointKind::Hinge(turns),
        7 => JointKind::Distance(pulls),
        8 => JointKind::generic([pulls, yields, pulls], [turns; 3]),
        9 => return (JointKind::ball(), compliance),
        _ => return (JointKind::Fixed, compliance),
    };
    (kind, [0.0; 2])
}

fn tie(
    world: &mut World,
    (kind, compliance): &(JointKind, [f32; 2]),
    bodies: [BodyId; 2],
    anchor: Vec3,
    basis: Quat,
) {
    let [first, second] = bodies.map(|body| world.joint_frame(body, anchor, basis).unwrap());
    let mut joint = JointDef::new(kind.clone(), bodies[0], bodies[1]).with_frames(first, second);
    joint.compliance = *compliance;
    world.add_joint(&joint).unwrap();
}

#[test]
fn random_rigs_gain_no_energy() {
    for seed in seeds(200) {
        let (rng, mut world) = (&mut Rng::with_seed(seed), sleepless());
        let joint = springy_joint(rng);
        let (mut links, mut mass) = (vec![(add_post(&mut world), Vec3::ZERO)], 0.0);
        for _ in 0..rng.usize(1..13) {
            let (parent, from) = links[links.len().saturating_sub(rng.usize(1..3))];
            let size = Vec3::from([(); 3].map(|()| spread(rng, 0.04, 0.5)));
            let mut collider = Collider::new(Shape::Cuboid { size }).with_layers(1, 0);
            collider.density = spread(rng, 100.0, 2000.0);
            let anchor = from + random_vector(rng) * 0.1;
            let place = anchor + random_vector(rng) * 0.5 * size;
            let body = add_moving(&mut world, collider, place, random_vector(rng) * 1.7);
            tie(
                &mut world,
                &joint,
                [parent, body],
                anchor,
                random_rotation(rng),
            );
            links.push((body, place));
            mass += world.mass(body).unwrap();
        }
        // The springs start slack, so they can only take from this.
        let (start, mut most_stored) = (energy(&world), 0f32);
        let gain = worst(&mut world, 6.0, RATES[seed as usize % 3], |world| {
            most_stored = most_stored.max(start - energy(world));
            energy(world) - start - 0.1 * most_stored
        });
        assert!(
            gain < mass,
            "seed {seed}: {} J/kg on {joint:?}",
            gain / mass
        );
    }
}

#[test]
fn a_long_string_of_compliant_beads_follows_its_handle() {
    for compliance in [1e-7, 1e-5, 1e-3, 0.1] {
        for kind in [JointKind::ball(), JointKind::Fixed] {
            let (joint, mut world) = ((kind, [compliance; 2]), sleepless());
            let handle = world.add_body(&BodyDef::new(BodyKind::Kinematic)).unwrap();
            let mut last = handle;
            for index in 1..100 {
                let place = Vec3::NEG_Y * 0.132 * index as f32;
                let mut collider = Collider::new(Shape::sphere(0.06)).with_layers(1, 0);
                collider.density = 1.0;
                let (bead, anchor) = (add(&mut world, collider, place), place + Vec3::Y * 0.066);
                tie(&mut world, &joint, [last, bead], anchor, Quat::IDENTITY);
                last = bead;
            }
            for (speed, seconds) in [(0.0, 0.5), (3.0, 0.6), (0.0, 2.0)] {
                (world.set_velocity(handle, Vec3::X * speed, Vec3::ZERO)).unwrap();
                let top = worst(&mut world, seconds, 64.0, top_speed);
                assert!(top < 30.0, "{top} m/s on {joint:?}");
            }
        }
    }
}
