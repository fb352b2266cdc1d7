//! The meshes show the slice.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use bevy_cairn::four_d::*;

use crate::{game::*, log::assert_one_warning};

/// How far an entity's mesh reaches along each axis.
fn reach(game: &Game, entity: Entity) -> Vec3 {
    let Some(Mesh3d(handle)) = game.world().get(entity) else {
        return Vec3::ZERO;
    };
    let mesh = game.world().resource::<Assets<Mesh>>().get(handle).unwrap();
    let positions = mesh
        .attribute(Mesh::ATTRIBUTE_POSITION)
        .unwrap()
        .as_float3()
        .unwrap();
    positions
        .iter()
        .fold(Vec3::ZERO, |reach, &point| reach.max(point.into()))
}

fn drawn_game() -> Game {
    Game::with(|app| {
        app.init_resource::<Assets<Mesh>>()
            .add_plugins(CrossSectionPlugin::default());
    })
}

fn drawn(shape: Shape4d) -> impl Bundle {
    (Collider4d::new(shape), CrossSection::new(Color::WHITE))
}

#[test]
fn a_section_follows_the_slice() {
    let mut game = drawn_game();
    let [ball, brick] = [
        Shape4d::hypersphere(1.0),
        Shape4d::tesseract(Vec4::new(2.0, 4.0, 6.0, 8.0)),
    ]
    .map(|shape| game.spawn(drawn(shape)));
    for (w, turn_xw, radius, half) in [
        (0.0, 0.0, 1.0, Vec3::new(1.0, 2.0, 3.0)),
        (0.6, FRAC_PI_2, 0.8, Vec3::new(4.0, 2.0, 3.0)),
        (1.5, FRAC_PI_2, 0.0, Vec3::ZERO),
        (1.5, 0.0, 0.0, Vec3::new(1.0, 2.0, 3.0)),
    ] {
        let mut slice = game.world_mut().resource_mut::<Slice4d>();
        (slice.w, slice.turn_xw) = (w, turn_xw);
        game.update();
        assert!(reach(&game, ball).abs_diff_eq(Vec3::splat(radius), 1e-4));
        assert!(reach(&game, brick).abs_diff_eq(half, 1e-4));
    }

    let ray = game
        .world()
        .resource::<Slice4d>()
        .ray(Ray3d::new(Vec3::Y * 9.0, Dir3::NEG_Y));
    let hit = game.simulation().cast_ray(ray, |_| true).unwrap();
    assert!(hit.entity == brick && hit.point.abs_diff_eq(Vec4::new(0.0, 2.0, 0.0, 1.5), 1e-4));

    game.edit(brick).remove::<Collider4d>();
    game.update();
    assert_eq!(reach(&game, brick), Vec3::ZERO);
}

#[test]
fn a_clone_has_a_section_of_its_own_until_that_is_removed() {
    let mut game = drawn_game();
    let original = game.spawn(drawn(Shape4d::hypersphere(1.0)));
    game.update();
    let [near, far] = [0.6, 5.0].map(|w| {
        let clone = game.edit(original).clone_and_spawn();
        game.edit(clone).insert(Pose4d::from_xyzw(0.0, 0.0, 0.0, w));
        clone
    });
    game.update();
    for (entity, radius) in [(original, 1.0), (near, 0.8), (far, 0.0)] {
        assert_near(reach(&game, entity).y, radius, 1e-4);
    }

    game.edit(near).remove::<CrossSection>();
    game.edit(original)
        .remove::<CrossSection>()
        .insert(CrossSection::new(Color::BLACK));
    game.edit(far).despawn();
    game.update();
    assert_eq!(reach(&game, near), Vec3::ZERO);
    assert_near(reach(&game, original).y, 1.0, 1e-4);
}

#[test]
fn a_bad_shape_or_slice_draws_nothing_until_it_is_mended() {
    let mut game = drawn_game();
    let section = CrossSection::new(Color::WHITE).with_shape(Shape4d::tiger(1.0, 1.0, 2.0));
    let ring = game.spawn((Name::new("fat ring"), section));
    let block = game.spawn(drawn(Shape4d::tesseract(Vec4::ONE)));
    for (turn, half) in [
        (0.0, 0.5),
        (f32::NAN, 0.0),
        (f32::INFINITY, 0.0),
        (0.0, 0.5),
    ] {
        game.world_mut().resource_mut::<Slice4d>().turn_xw = turn;
        game.update();
        assert_eq!(reach(&game, ring), Vec3::ZERO);
        assert_near(reach(&game, block).y, half, 1e-4);
    }
    assert_one_warning("fat ring", "leave a hole");
}
