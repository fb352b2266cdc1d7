//! Damping and compliance, and joints made of the game's own rows.

use bevy::prelude::*;
use bevy_cairn::prelude::*;

use crate::{game::*, log::*};

/// A cube of 6 kg and 1 kg·m², for each of the two solvers.
fn with_each_solver(gravity: f32, test: impl Fn(&mut Game, Entity)) {
    for choice in [SolverChoice::Iterative, SolverChoice::Direct] {
        let mut game = Game::with(|app| _ = app.insert_resource(Gravity(Vec3::NEG_Y * gravity)));
        let body = game.spawn((cube(0.0, 0.0, 0.0), Mass(6.0), SleepingDisabled, choice));
        test(&mut game, body);
    }
}

#[test]
fn damping_slows_each_free_axis_by_the_exponential_law() {
    let damping = JointDamping {
        linear: 12.0,
        angular: 1.0,
    };
    let motions = [
        (Vec3::ZERO, Vec3::Z),
        (Vec3::ZERO, Vec3::ONE),
        (Vec3::X, Vec3::ZERO),
        (Vec3::ONE, Vec3::Y),
    ];
    for (kind, (slide, spin)) in motions.into_iter().enumerate() {
        with_each_solver(0.0, |game, body| {
            match kind {
                0 => game.spawn((RevoluteJoint::to_world(body), damping)),
                1 => game.spawn((SphericalJoint::to_world(body), damping)),
                2 => game.spawn((PrismaticJoint::to_world(body), damping)),
                _ => game.spawn((DistanceJoint::to_world(body).with_max_length(9.0), damping)),
            };
            game.entity(body)
                .insert((LinearVelocity(slide), AngularVelocity(spin)));
            game.frames(60);
            assert_at(game.velocity(body), slide * (-2f32).exp(), 0.004);
            assert_at(game.spin(body), spin * (-1f32).exp(), 0.004);
        });
    }
}

#[test]
fn a_compliant_joint_gives_by_hookes_law() {
    let soft = (
        JointCompliance {
            linear: 0.001,
            angular: 0.01,
        },
        JointDamping {
            linear: 150.0,
            angular: 20.0,
        },
    );
    with_each_solver(10.0, |game, body| {
        let joint = game.spawn((FixedJoint::to_world(body), soft));
        game.entity(body).insert(ConstantTorque::new(Vec3::Z * 5.0));
        game.frames(180);
        assert_at(game.position(body), [0.0, -0.06, 0.0], 0.001);
        assert_at(game.rotation(body).to_scaled_axis(), Vec3::Z * 0.05, 0.001);
        assert_at(game.joint(joint).force, Vec3::Y * 60.0, 0.1);
        game.entity(joint).remove::<JointCompliance>();
        game.frames(60);
        assert_at(game.position(body), Vec3::ZERO, 0.001);
    });
    with_each_solver(10.0, |game, body| {
        game.spawn((
            DistanceJoint::to_world(body)
                .with_local_anchor1(Vec3::Y)
                .with_length(1.0),
            soft,
        ));
        game.frames(180);
        assert_at(game.position(body), [0.0, -0.06, 0.0], 0.001);
    });
}

#[test]
fn compliance_that_could_do_nothing_is_named() {
    let mut game = Game::new();
    let body = game.spawn(cube(0.0, 0.0, 0.0));
    let soft = JointCompliance {
        linear: 0.1,
        ..default()
    };
    game.spawn((
        DistanceJoint::to_world(body).with_max_length(1.0),
        soft,
        Name::new("soft rope"),
    ));
    game.spawn((CustomJoint::to_world(body), Name::new("rowless joint")));
    game.frames(1);
    assert_one_warning("soft rope", "limits stay hard");
    assert_one_warning("rowless joint", "1 to 6");
}

fn slide(axis: Vec3) -> JointRow {
    JointRow::new(axis, Vec3::ZERO)
}

#[test]
fn a_nut_on_a_screw_falls_as_its_inertia_allows() {
    const PITCH: f32 = 0.2;
    with_each_solver(10.0, |game, nut| {
        let turns = [Vec3::Y, Vec3::Z].map(|axis| JointRow::new(Vec3::ZERO, axis));
        let rows = [
            JointRow::new(Vec3::X, Vec3::X * -PITCH),
            slide(Vec3::Y),
            slide(Vec3::Z),
        ];
        let upright = Quat::from_rotation_z(std::f32::consts::FRAC_PI_2);
        let screw = game.spawn(
            CustomJoint::to_world(nut)
                .with_basis(upright)
                .with_rows(rows.into_iter().chain(turns)),
        );
        game.frames(120);
        // a = g / (1 + I/(m·p²))
        let fall = 10.0 / (1.0 + 1.0 / (6.0 * PITCH * PITCH));
        assert_at(game.position(nut), Vec3::NEG_Y * 2.0 * fall, 0.02);
        assert_near(game.joint(screw).angle, game.position(nut).y / PITCH, 0.02);
    });
}

#[test]
fn a_row_that_is_rewritten_in_each_tick_keeps_a_bead_on_a_parabola() {
    with_each_solver(10.0, |game, bead| {
        game.edit::<Transform>(bead).translation = vec3(1.0, 0.5, 0.0);
        game.spawn(CustomJoint::to_world(bead));
        // The tangent of y = x²/2 at the bead.
        game.add_systems(
            FixedUpdate,
            move |mut wire: Single<&mut CustomJoint>, places: Query<&Transform>| {
                let x = places.get(bead).unwrap().translation.x;
                wire.rows = vec![slide(vec3(-x, 1.0, 0.0)).with_offset(-0.5 * x * x)];
            },
        );
        let mut farthest = 0f32;
        for _ in 0..90 {
            game.frames(1);
            let Vec3 { x, y, .. } = game.position(bead);
            assert_near(y, 0.5 * x * x, 0.01);
            farthest = farthest.min(x);
        }
        assert_near(farthest, -1.0, 0.1);
    });
}

#[test]
fn a_row_takes_limits_and_a_motor() {
    with_each_solver(0.0, |game, body| {
        let driven = JointAxis::limited(-1.0, 3.0).with_motor(JointMotor::velocity(2.0, 1e4));
        game.spawn(
            CustomJoint::to_world(body).with_rows([slide(vec3(1.0, 1.0, 0.0)).with_axis(driven)]),
        );
        game.frames(30);
        assert_at(game.velocity(body), [1.0, 1.0, 0.0], 1e-3);
        game.frames(120);
        assert_at(game.position(body), [1.5, 1.5, 0.0], 0.005);
    });
}

#[test]
fn a_long_chain_of_beads_on_compliant_joints_follows_its_handle() {
    for compliance in [1e-7, 1e-5, 1e-3] {
        let mut game = Game::new();
        let handle = game.spawn(RigidBody::Kinematic);
        let (mut beads, mut last) = (Vec::new(), handle);
        for index in 1..100 {
            let place = at(0.0, -0.132 * index as f32, 0.0);
            let solid = MassPropertiesBundle::from_shape(&Sphere::new(0.06), 1.0);
            let bead = game.spawn((RigidBody::Dynamic, solid, place));
            let joint =
                SphericalJoint::new(last, bead).with_anchor(place.translation + Vec3::Y * 0.066);
            game.spawn((
                joint,
                JointCompliance {
                    linear: compliance,
                    angular: 0.0,
                },
            ));
            beads.push(bead);
            last = bead;
        }
        for frame in 0..240 {
            game.edit::<LinearVelocity>(handle).x =
                if (60..100).contains(&frame) { 3.0 } else { 0.0 };
            game.update();
            let top = (beads.iter().map(|&bead| game.velocity(bead).length())).fold(0.0, f32::max);
            assert!(
                top < 30.0,
                "{top} m/s in frame {frame}, at {compliance} m/N"
            );
        }
    }
}
