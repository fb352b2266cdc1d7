//! Changes between steps, and bad input.

use cairn_4d::{
    Bivector, BodyDef, BodyId, BodyKind, Collider, Error, JointDef, JointKind, Motor, Part, Ray,
    Rotor, Shape, Vec4, World,
};
use fastrand::Rng;

use crate::solids;
use crate::stacks::column;
use crate::support::*;

#[track_caller]
fn assert_refused<T: core::fmt::Debug>(result: Result<T, Error>, words: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(words), "{message}");
}

#[test]
fn bad_input_is_refused_by_name_and_changes_nothing() {
    let (mut world, bodies) = column(&Shape::tesseract(Vec4::ONE), 2, |def| def);
    let (hash, ball) = (world.state_hash(), || solid(Shape::hypersphere(1.0), 0.5));
    let zero = Rotor::new(Rotor::IDENTITY.left, Rotor::IDENTITY.left * 0.0);
    let made_of = |change: fn(Collider) -> Collider| {
        BodyDef::default().with_collider(change(Collider::new(Shape::hypersphere(1.0))))
    };
    for (def, words) in [
        (
            ball().with_position(Vec4::W * f32::NAN),
            "position must be finite",
        ),
        (
            ball().with_rotation(zero),
            "rotation must be two finite quaternions",
        ),
        (
            ball().with_angular_velocity(Bivector::ZW * 1e20),
            "angular velocity",
        ),
        (
            solid(Shape::hypersphere(-1.0), 0.5),
            "a hypersphere's radius",
        ),
        (
            solid(Shape::tesseract(Vec4::ONE.with_w(0.0)), 0.5),
            "a tesseract's size",
        ),
        (
            solid(Shape::dicone(1.0, f32::INFINITY, 1.0), 0.5),
            "a cone's size",
        ),
        (solid(Shape::ditorus(1.0, 0.9, 0.2), 0.5), "leave a hole"),
        (
            solid(Shape::half_space(Vec4::Y), 0.5),
            "a dynamic body's shape",
        ),
        (solid(Shape::half_space(Vec4::ZERO), 0.5), "normal"),
        (made_of(|collider| collider.with_mass(0.0)), "mass"),
        (
            made_of(|collider| collider.with_density(f32::NAN)),
            "density",
        ),
        (made_of(|collider| collider.with_friction(-1.0)), "friction"),
        (
            made_of(|collider| collider.with_restitution(2.0)),
            "restitution",
        ),
    ] {
        assert_refused(world.add_body(&def), words);
    }
    let part = |radius| Part::new(Shape::hypersphere(radius), Vec4::ZERO, Rotor::IDENTITY);
    assert_refused(
        Shape::compound([part(1.0), part(0.0)]),
        "in part 1 of a compound, a hypersphere's radius",
    );
    assert_refused(Shape::compound([]), "number of parts");
    assert_refused(
        Shape::compound(core::iter::repeat(part(1.0))),
        "number of parts",
    );
    assert_refused(Shape::polytope(&[Vec4::X; 9]), "hyperplane");
    assert_refused(Shape::polytope(&[Vec4::NAN; 9]), "a polytope's point");
    assert_refused(
        world.add_joint(&JointDef::new(JointKind::Ball, bodies[0], bodies[0])),
        "two bodies",
    );
    let motor = JointKind::Hinge(Some(Motor::velocity(f32::NAN, 1.0)));
    assert_refused(
        world.add_joint(&JointDef::new(motor, bodies[0], bodies[1])),
        "a motor's speed",
    );
    assert_refused(
        world.set_load(bodies[0], Vec4::INFINITY, Bivector::ZERO),
        "force",
    );
    assert_refused(world.remove_body(BodyId::WORLD), "not in this world");
    assert_refused(world.step(-1.0), "a step");
    let mut settings = world.settings().clone();
    settings.substeps = 0;
    assert_refused(world.set_settings(settings), "substeps");
    for ray in [
        Ray::new(Vec4::NAN, Vec4::Y, 1.0),
        Ray::new(Vec4::Y, Vec4::ZERO, 1.0),
        Ray::new(Vec4::Y, Vec4::Y, f32::NAN),
    ] {
        assert_eq!(world.cast_ray(ray, |_| true), None);
    }
    assert_eq!(world.state_hash(), hash);

    world.remove_body(bodies[1]).unwrap();
    run(&mut world, DT);
    assert_eq!(world.add_body(&ball()).unwrap().index(), bodies[1].index());
    assert_refused(world.wake(bodies[1]), "body 3v0 is not in this world");
}

#[test]
fn sleepers_fall_when_their_support_goes() {
    type Change = fn(&mut World, BodyId, BodyId) -> Result<(), Error>;
    let changes: [Change; 4] = [
        |world, ground, _| world.remove_body(ground),
        |world, ground, _| world.set_pose(ground, Vec4::Y * -5.0, Rotor::IDENTITY),
        |world, _, lower| world.set_collider(lower, None),
        |world, _, lower| world.set_pose(lower, Vec4::new(0.0, 0.5, 0.0, 5.0), Rotor::IDENTITY),
    ];
    for change in changes {
        let (mut world, bodies) = column(&Shape::tesseract(Vec4::ONE), 2, |def| def);
        run(&mut world, 1.0);
        assert!(state(&world, bodies[1]).sleeping);
        let ground = world.bodies().next().unwrap();
        change(&mut world, ground, bodies[0]).unwrap();
        run(&mut world, 1.0);
        assert!(state(&world, bodies[1]).position.y < 0.51);
    }
}

#[test]
fn bodies_apart_in_w_alone_are_no_pair() {
    let mut world = weightless();
    for step in 0..500 {
        world
            .add_body(
                &solid(Shape::hypersphere(0.5), 0.0).with_position(Vec4::W * 2.0 * step as f32),
            )
            .unwrap();
    }
    run(&mut world, DT);
    assert_eq!(world.stats().pairs, 0);
    let hit = world
        .cast_ray(Ray::new(Vec4::W * 501.0, Vec4::W, 100.0), |_| true)
        .unwrap();
    assert_within(hit.point.w, 501.5, 1e-5);
}

#[test]
fn no_order_of_edits_and_no_extreme_value_breaks_a_step() {
    let shapes = solids::all();
    for seed in 0..40 {
        let (mut world, mut rng) = (World::new(), Rng::with_seed(seed));
        add_ground(&mut world, 0.6);
        for _ in 0..150 {
            let extreme = if seed % 2 == 0 && rng.u32(..10) == 0 {
                9e11
            } else {
                1.5
            };
            let (vector, spin) = (
                random_vector(&mut rng) * extreme,
                random_bivector(&mut rng) * extreme,
            );
            let [a, b] = [(); 2].map(|()| {
                rng.choice(world.bodies().collect::<Vec<_>>())
                    .unwrap_or(BodyId::WORLD)
            });
            let kind = [
                BodyKind::Dynamic,
                BodyKind::Dynamic,
                BodyKind::Static,
                BodyKind::Kinematic,
            ][rng.usize(..4)];
            let mass = if extreme > 2.0 {
                [1e-15, 1e17][rng.usize(..2)]
            } else {
                1.0
            };
            let collider = Collider::new(shapes[rng.usize(..shapes.len())].clone()).with_mass(mass);
            let joint = [
                JointKind::Ball,
                JointKind::Fixed,
                JointKind::Hinge(Some(Motor::velocity(extreme, f32::INFINITY))),
            ][rng.usize(..3)];
            // Some are refused, as when both ends of a joint are on one body.
            let _ = match rng.u32(..11) {
                0 | 1 => world
                    .add_body(
                        &BodyDef::new(kind)
                            .with_collider(collider)
                            .with_position(vector),
                    )
                    .map(drop),
                2 => world.remove_body(a),
                3 => world.set_pose(a, vector, random_rotor(&mut rng)),
                4 => world.set_velocity(a, vector, spin),
                5 => world.set_kind(a, kind),
                6 => world.set_collider(a, rng.bool().then_some(collider)),
                7 => world.add_joint(&JointDef::new(joint, a, b)).map(drop),
                8 => world.set_load(a, vector, spin),
                _ => (0..3).try_for_each(|_| world.step([DT, 0.3][rng.usize(..2)])),
            };
            for state in world.bodies().map(|body| state(&world, body)) {
                let spin = state.angular_velocity.length();
                assert!(
                    (state.position + state.linear_velocity + state.rotation * Vec4::X * spin)
                        .is_finite(),
                    "seed {seed}"
                );
            }
        }
    }
}
