//! Ragdolls that begin, end, are cloned and are rolled back.

use bevy::time::TimeUpdateStrategy;

use super::*;

#[test]
fn a_character_that_is_knocked_out_falls_and_gets_up_where_it_lies() {
    for is_model_a_child in [false, true] {
        let mut game = Game::with_floor();
        let input = CharacterInput::default().with_velocity(Vec3::X * 4.0);
        let walker = game.spawn((CharacterController::default(), input, at(0.0, 0.91, 0.0)));
        let (figure, feet) = match is_model_a_child {
            true => (game.spawn((at(0.0, -0.9, 0.0), ChildOf(walker))), 0.0),
            false => (walker, 0.9),
        };
        game.frames(30);
        game.entity(figure).insert(Ragdoll::humanoid(1.8));
        for _ in 0..300 {
            game.frames(1);
            let fastest = limbs(&game, figure)
                .into_iter()
                .map(|limb| game.velocity(limb).length());
            assert!(fastest.fold(0.0, f32::max) < 12.0 && !game.is_simulated(walker));
        }
        let (hips, head) = (
            game.position(limb(&game, figure, "hips")),
            bone(&game, figure, "head"),
        );
        assert!(hips.x > 2.5 && hips.y < 0.4, "{hips}");

        game.entity(walker).insert(CharacterInput::default());
        game.entity(figure).insert(GetUp::over(1.0));
        let mut last = game.drawn_at(head);
        for _ in 0..90 {
            game.frames(1);
            let step = std::mem::replace(&mut last, game.drawn_at(head)).distance(last);
            assert!(step < 0.12 + feet, "{step}");
        }
        assert_at(game.position(walker), hips.with_y(0.906), 0.05);
        assert_at(last, hips.with_y(0.85 * 1.8 + feet), 0.05);
        assert_eq!(game.simulation().stats().bodies, 2);
        assert!(
            !game.entity(figure).contains::<Ragdoll>() && !game.entity(figure).contains::<GetUp>()
        );
    }
}

#[test]
fn a_clone_has_limbs_and_bones_of_its_own() {
    for is_deep in [false, true] {
        let mut game = Game::weightless();
        let figure = game.spawn(Ragdoll::humanoid(1.8));
        game.frames(2);
        let clone = (game.entity(figure))
            .clone_and_spawn_with_opt_out(move |builder| _ = builder.linked_cloning(is_deep));
        game.frames(2);
        assert_eq!(
            (limbs(&game, clone).len(), game.simulation().stats().bodies),
            (15, 30)
        );
        assert_eq!(game.simulation().stats().joints, 28);
        assert_ne!(bone(&game, clone, "head"), bone(&game, figure, "head"));
    }
}

fn wave(limbs: Query<(&Limb, &Name)>, mut bones: Query<&mut Transform>, time: Res<Time<Physics>>) {
    for (limb, _) in limbs.iter().filter(|(_, name)| name.contains("arm")) {
        // It holds each pose for a while.
        let angle = 0.2 + (10.0 * time.elapsed_secs()).floor().sin().abs();
        bones.get_mut(limb.bone()).unwrap().rotation = Quat::from_rotation_x(angle);
    }
}

fn waving(ticks: u32) -> (Game, Entity) {
    let mut game = Game::with(|app| _ = app.add_systems(FixedUpdate, wave));
    game.insert_resource(TimeUpdateStrategy::FixedTimesteps(ticks));
    game.spawn(floor());
    let figure = game.spawn((Ragdoll::humanoid(1.8).with_strength(0.5), at(0.0, 0.5, 0.0)));
    (game, figure)
}

#[test]
fn a_driven_ragdoll_has_one_hash_at_any_frame_rate_and_under_rollback() {
    let hashes = [1, 2, 4].map(|ticks| {
        let (mut game, _) = waving(ticks);
        game.frames(120 / ticks as usize);
        game.hash()
    });
    assert_eq!(hashes, [hashes[0]; 3]);

    let (mut game, figure) = waving(1);
    for round in 0..24 {
        let saved = PhysicsSnapshot::take(game.world_mut());
        let order = limbs(&game, figure);
        game.edit::<Ragdoll>(figure).strength = 2.0;
        game.frames(1 + round % 7);
        saved.restore(game.world_mut());
        assert_eq!(limbs(&game, figure), order);
        game.frames(5);
    }
    assert_eq!(game.hash(), hashes[0]);
}

#[test]
fn a_players_own_capsule_is_taken_out_but_a_van_that_it_rides_in_is_not() {
    for (shape, stays) in [
        (Collider::capsule(0.3, 1.2), false),
        (Collider::cuboid(2.0, 1.8, 4.0), true),
    ] {
        let mut game = Game::with_floor();
        let body = game.spawn((RigidBody::Kinematic, shape, at(0.0, 0.9, 0.0)));
        game.spawn((Ragdoll::humanoid(1.8), at(0.0, -0.9, 0.0), ChildOf(body)));
        game.frames(2);
        assert_eq!(game.is_simulated(body), stays);
    }
}

#[test]
fn a_rollback_to_before_it_got_up_changes_nothing() {
    let [plain, rolled] = [false, true].map(|has_detour| {
        let mut game = Game::with_floor();
        let tipped = at(0.0, 0.5, 0.0).with_rotation(Quat::from_rotation_x(0.8));
        let figure = game.spawn((Ragdoll::humanoid(1.8).with_strength(0.02), tipped));
        game.frames(90);
        if has_detour {
            let saved = PhysicsSnapshot::take(game.world_mut());
            game.entity(figure).insert(GetUp::over(1.0));
            game.frames(5);
            saved.restore(game.world_mut());
        }
        game.frames(10);
        let (hash, hand) = (game.hash(), bone(&game, figure, "hand.L"));
        game.entity(figure).insert(GetUp::over(0.2));
        game.frames(30);
        (hash, game.drawn_at(hand))
    });
    assert_eq!(rolled, plain);
}

#[test]
fn a_mirrored_figure_takes_the_mirror_image_of_its_pose() {
    let hand_of = |scale: Vec3| {
        let mut game = Game::weightless();
        let driven = Ragdoll::humanoid(1.8).with_strength(1.0);
        let figure = game.spawn((driven, Transform::from_scale(scale)));
        game.frames(1);
        let chest = limb(&game, figure, "chest");
        game.entity(chest).insert(RigidBody::Static);
        let [shoulder, elbow, wrist] =
            ["upper_arm.R", "forearm.R", "hand.R"].map(|name| bone(&game, figure, name));
        game.edit::<Transform>(shoulder).rotation = Quat::from_rotation_z(1.0);
        game.edit::<Transform>(elbow).rotation = Quat::from_rotation_x(1.2);
        game.frames(90);
        game.drawn_at(wrist)
    };
    for scale in [vec3(-1.0, 1.0, 1.0), vec3(1.0, 1.0, -1.0)] {
        assert_at(hand_of(scale), hand_of(Vec3::ONE) * scale, 0.02);
    }
}
