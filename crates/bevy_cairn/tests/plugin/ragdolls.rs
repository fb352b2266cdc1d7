//! Ragdolls, limp and driven.

mod life;
mod skins;

use bevy::{mesh::skinning::SkinnedMesh, prelude::*};
use bevy_cairn::prelude::*;

use crate::{game::*, log::*};

fn limbs(game: &Game, ragdoll: Entity) -> Vec<Entity> {
    game.world().get::<Limbs>(ragdoll).unwrap().to_vec()
}

fn limb(game: &Game, ragdoll: Entity, name: &str) -> Entity {
    limbs(game, ragdoll)
        .into_iter()
        .find(|&limb| game.get::<Name>(limb).as_str() == name)
        .unwrap()
}

fn bone(game: &Game, ragdoll: Entity, name: &str) -> Entity {
    game.get::<Limb>(limb(game, ragdoll, name)).bone()
}

#[test]
fn a_limp_figure_falls_in_one_piece_and_comes_to_rest() {
    for seed in 0..6 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut game = Game::with_floor();
        let tilt = Quat::from_euler(EulerRot::XYZ, 6.0 * rng.f32(), 6.0 * rng.f32(), rng.f32());
        let figure = game.spawn((
            Ragdoll::humanoid(1.8),
            at(0.0, 3.0, 0.0).with_rotation(tilt),
        ));
        game.frames(600);
        let own = limbs(&game, figure);
        assert_eq!(own.len(), 15);
        assert_near(own.iter().map(|&limb| game.mass(limb)).sum(), 70.0, 0.01);
        for &limb in &own {
            assert!(
                game.is_asleep(limb) && (0.0..0.9).contains(&game.position(limb).y),
                "seed {seed}: {:?}",
                game.simulation().body(limb)
            );
            assert_at(
                game.drawn_at(game.get::<Limb>(limb).bone()),
                game.position(limb),
                0.3,
            );
        }
        for &limb in &own[1..] {
            assert!(game.gap(limb) < 0.005, "seed {seed}: {}", game.gap(limb));
        }
        game.despawn(figure);
        game.frames(1);
        assert_eq!(game.simulation().stats().bodies, 1);
    }
}

#[test]
fn a_driven_arm_takes_its_bones_pose_and_drops_when_limp() {
    let mut game = Game::new();
    let figure = game.spawn(Ragdoll::humanoid(1.8).with_strength(1.0));
    game.frames(1);
    let chest = limb(&game, figure, "chest");
    game.entity(chest).insert(RigidBody::Static);
    let [shoulder, elbow, wrist] =
        ["upper_arm.R", "forearm.R", "hand.R"].map(|name| bone(&game, figure, name));
    let hanging = game.drawn_at(wrist) - game.drawn_at(elbow);
    let (raise, bend) = (Quat::from_rotation_z(1.0), Quat::from_rotation_x(1.2));
    game.edit::<Transform>(shoulder).rotation = raise;
    game.edit::<Transform>(elbow).rotation = bend;
    game.frames(90);
    assert_at(
        game.drawn_at(wrist) - game.drawn_at(elbow),
        raise * bend * hanging,
        0.04,
    );

    game.edit::<Ragdoll>(figure).strength = 0.0;
    game.frames(400);
    assert!(game.drawn_at(shoulder).y - game.drawn_at(wrist).y > 0.5);
}

#[test]
fn a_hand_that_hits_a_wall_passes_the_load_to_the_shoulder() {
    let peak_load = |has_wall: bool| {
        let mut game = Game::weightless();
        let figure = game.spawn(Ragdoll::humanoid(1.8).with_strength(1.0));
        game.frames(1);
        let shoulder = bone(&game, figure, "upper_arm.R");
        game.edit::<Transform>(shoulder).rotation = Quat::from_rotation_z(1.4);
        game.frames(60);
        let hand = game.position(limb(&game, figure, "hand.R"));
        let toward = (hand - game.drawn_at(shoulder)).normalize();
        if has_wall {
            game.spawn((
                Collider::half_space(-toward),
                Transform::from_translation(hand + toward * 0.3),
            ));
        }
        for limb in limbs(&game, figure) {
            game.entity(limb)
                .insert((LinearVelocity(toward * 2.0), AngularVelocity::ZERO));
        }
        let joint = limb(&game, figure, "upper_arm.R");
        let loads = (0..20).map(|_| {
            game.frames(1);
            game.joint(joint).force.length()
        });
        loads.fold(0.0, f32::max)
    };
    let (free, stopped) = (peak_load(false), peak_load(true));
    assert!(
        stopped > 500.0 && stopped > 5.0 * free,
        "{free} N and {stopped} N"
    );
}

#[test]
fn a_skinned_skeleton_gets_limbs_that_its_bones_follow() {
    let mut game = Game::with_floor();
    let model = game.spawn((
        Ragdoll::skinned(),
        at(0.0, 2.0, 0.0).with_scale(Vec3::splat(0.01)),
    ));
    game.frames(3);
    let mut above = model;
    let joints = [
        "mixamorig:LeftUpLeg",
        "mixamorig:LeftLeg",
        "mixamorig:LeftFoot",
        "mixamorig:LeftToe",
    ]
    .map(|name| {
        above = game.spawn((Name::new(name), at(1.0, -40.0, 0.0), ChildOf(above)));
        above
    });
    game.spawn((
        SkinnedMesh {
            joints: joints.into(),
            ..default()
        },
        ChildOf(model),
    ));
    game.frames(400);
    let knee = limb(&game, model, "mixamorig:LeftLeg");
    assert!(game.entity(knee).contains::<RevoluteJoint>());
    for pair in joints.windows(2) {
        assert_near(
            game.drawn_at(pair[0]).distance(game.drawn_at(pair[1])),
            0.4,
            0.005,
        );
        assert!(game.drawn_at(pair[0]).y < 0.5);
    }
}

#[test]
fn a_figure_with_bad_numbers_is_named() {
    let mut game = Game::new();
    game.spawn((Ragdoll::humanoid(f32::NAN), Name::new("lost figure")));
    game.spawn((
        Ragdoll::humanoid(1.8).with_mass(-1.0),
        Name::new("hollow figure"),
    ));
    game.frames(3);
    assert_one_warning("lost figure", "no ragdoll");
    assert_one_warning("hollow figure", "mass");
    assert_eq!(game.simulation().stats().bodies, 0);
}

/// A figure of 1.8 m with the 65 bones of a Mixamo rig, in centimetres and in a T pose.
fn mixamo_figure(game: &mut Game, place: Transform) -> Entity {
    let model = game.spawn((Ragdoll::skinned(), place.with_scale(Vec3::splat(0.01))));
    let mut joints = Vec::new();
    let mut line = |mut above: Entity, side: &str, bones: &[(&str, [f32; 3])]| {
        let mirror = Vec3::new(if side == "Right" { -1.0 } else { 1.0 }, 1.0, 1.0);
        Vec::from_iter(bones.iter().map(|&(name, offset)| {
            let place = Transform::from_translation(Vec3::from(offset) * mirror);
            above = game.spawn((
                Name::new(format!("mixamorig:{side}{name}")),
                place,
                ChildOf(above),
            ));
            joints.push(above);
            above
        }))
    };
    let up = |height| [0.0, height, 0.0];
    let out = |length| [length, 0.0, 0.0];
    let trunk = line(
        model,
        "",
        &[
            ("Hips", up(100.0)),
            ("Spine", up(10.0)),
            ("Spine1", up(12.0)),
            ("Spine2", up(13.0)),
            ("Neck", up(15.0)),
            ("Head", [0.0, 10.0, 3.0]),
            ("HeadTop_End", [0.0, 19.0, 6.0]),
        ],
    );
    for side in ["Left", "Right"] {
        line(
            trunk[0],
            side,
            &[
                ("UpLeg", [9.0, -7.0, 0.0]),
                ("Leg", up(-41.0)),
                ("Foot", up(-42.0)),
                ("ToeBase", [0.0, -10.0, 13.0]),
                ("Toe_End", [0.0, 0.0, 10.0]),
            ],
        );
        let arm = line(
            trunk[3],
            side,
            &[
                ("Shoulder", [6.0, 9.0, 0.0]),
                ("Arm", out(13.0)),
                ("ForeArm", out(27.0)),
                ("Hand", out(28.0)),
            ],
        );
        for (finger, z) in [
            ("Thumb", 4.0),
            ("Index", 2.5),
            ("Middle", 0.0),
            ("Ring", -2.0),
            ("Pinky", -4.0),
        ] {
            let names = [1, 2, 3, 4].map(|knuckle| format!("Hand{finger}{knuckle}"));
            line(
                arm[3],
                side,
                &[
                    (&names[0], [10.0, 0.0, z]),
                    (&names[1], out(3.5)),
                    (&names[2], out(3.0)),
                    (&names[3], out(3.0)),
                ],
            );
        }
    }
    game.spawn((
        SkinnedMesh {
            joints,
            ..default()
        },
        ChildOf(model),
    ));
    model
}

#[test]
fn ten_rigged_figures_need_no_direct_solve_and_sleep_within_ten_seconds() {
    for (seed, spacing) in (0..6).zip([Vec3::Y * 1.2, Vec3::X * 5.0].into_iter().cycle()) {
        let (mut rng, mut game) = (fastrand::Rng::with_seed(seed), Game::new());
        game.spawn(Collider::half_space(Vec3::Y));
        for index in 0..10 {
            let tilt = Quat::from_euler(
                EulerRot::YXZ,
                6.0 * rng.f32(),
                1.0 + rng.f32(),
                rng.f32() - 0.5,
            );
            let start = Vec3::Y * 1.5 + spacing * index as f32 - tilt * Vec3::Y;
            mixamo_figure(
                &mut game,
                Transform::from_translation(start).with_rotation(tilt),
            );
        }
        for _ in 0..600 {
            game.frames(1);
            assert_eq!(game.simulation().stats().direct_bodies, 0, "seed {seed}");
        }
        let stats = game.simulation().stats();
        assert_eq!((stats.bodies, stats.awake_bodies), (201, 0), "seed {seed}");
    }
}
