//! 4D entities in Bevy's scenes, and under a game's own disabling component.

use bevy::prelude::*;
use bevy_cairn::{four_d::*, prelude::*};

use crate::{game::*, scenes};

fn only<C: Component>(game: &mut Game) -> Entity {
    let world = game.world_mut();
    world
        .query_filtered::<Entity, With<C>>()
        .single(world)
        .unwrap()
}

#[test]
fn a_saved_scene_goes_on_as_the_original_does() {
    let game = || Game::with(|app| _ = app.register_type::<CrossSection>());
    let mut original = game();
    let corners = [Vec4::ZERO, Vec4::X, Vec4::Y, Vec4::Z, Vec4::W];
    let turn = Rotor::from_plane_angles(Bivector::XW * 0.3);
    let parts = [
        Shape4d::polytope(&corners).unwrap(),
        Shape4d::Tiger {
            radius_xy: 1.0,
            radius_zw: 0.8,
            tube: 0.2,
        },
    ];
    let shape = Shape4d::compound(parts.map(|own| Part4d::new(own, Vec4::X, turn))).unwrap();
    let look = CrossSection::new(LinearRgba::RED).with_shape(Shape4d::tesseract(Vec4::ONE));
    let body = original.spawn((
        RigidBody4d::Dynamic,
        Collider4d::new(shape).with_mass(3.0),
        Pose4d::IDENTITY.with_rotation(turn),
        ConstantTorque4d(Bivector::XY),
        look.clone(),
    ));
    let frames = (Pose4d::IDENTITY.with_rotation(turn), Pose4d::IDENTITY);
    original.spawn(
        Joint4d::hinge(None, body)
            .with_frames(frames.0, frames.1)
            .with_motor(JointMotor::velocity(1.0, 50.0)),
    );
    original.run_for(0.5);

    let mut loaded = game();
    (0..9).for_each(|_| _ = loaded.spawn(()));
    scenes::load(
        loaded.world_mut(),
        &scenes::save::<Or<(With<Pose4d>, With<Joint4d>)>>(original.world_mut()),
    );
    let (copy, joint) = (
        only::<RigidBody4d>(&mut loaded),
        only::<Joint4d>(&mut loaded),
    );
    assert_eq!(loaded.get::<Joint4d>(joint).bodies(), (None, copy));
    assert_eq!(
        (loaded.get(copy), loaded.get(copy)),
        (look, original.get::<Pose4d>(body))
    );
    original.run_for(1.0);
    loaded.run_for(1.0);
    let [wanted, actual] =
        [original.get::<Pose4d>(body), loaded.get(copy)].map(|pose| pose * Vec4::ONE);
    assert_near(actual.distance(wanted), 0.0, 0.02);
}

#[derive(Component)]
struct Frozen;

#[test]
fn a_body_is_out_while_it_has_the_games_own_disabling_component() {
    let mut game = Game::with(|app| app.register_disabling_component::<Frozen>());
    let [lower, upper] = [0.5, 1.5].map(|y| game.spawn(block(y)));
    game.ground();
    game.run_for(0.2);
    game.edit(lower).insert(Frozen);
    game.run_for(1.5);
    assert_near(game.position(upper).y, 0.5, 0.01);
    game.edit(lower)
        .remove::<Frozen>()
        .insert(Pose4d::from_xyzw(0.0, 3.0, 0.0, 0.0));
    game.run_for(1.5);
    assert_near(game.position(lower).y, 1.5, 0.01);
}
