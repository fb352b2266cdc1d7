//! Casters, casts that start in contact, and queries on a lone collider.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use bevy_cairn::prelude::*;

use crate::{game::*, log::*};

fn cast(
    game: &mut Game,
    body: Entity,
    direction: Dir3,
    choice: InitialOverlap,
) -> Option<SpatialHit> {
    let (shape, rotation) = (game.get::<Collider>(body), game.rotation(body));
    let path = Ray3d::new(game.position(body), direction);
    game.ask(move |query| {
        let filter = SpatialFilter::default()
            .without([body])
            .with_initial_overlap(choice);
        let first = query.cast_shape(&shape, rotation, path, 50.0, &filter);
        assert_eq!(
            first,
            query
                .cast_shape_all(&shape, rotation, path, 50.0, &filter)
                .first()
                .copied()
        );
        first
    })
}

#[test]
fn a_resting_shape_hits_only_what_it_moves_toward() {
    for (shape, ground) in [Collider::capsule(0.5, 1.0), Collider::cuboid(1.0, 2.0, 1.0)]
        .iter()
        .flat_map(|own| [0, 1, 2].map(|ground| (own, ground)))
    {
        let mut game = Game::new();
        match ground {
            0 => _ = game.spawn(floor()),
            1 => _ = game.spawn(Collider::height_field(&[0.0; 900], 30, Vec3::ONE).unwrap()),
            _ => {
                (-2..9).for_each(|x| _ = game.spawn((Collider::default(), at(x as f32, -0.5, 0.0))))
            }
        }
        let wall = game.spawn((Collider::cuboid(1.0, 9.0, 9.0), at(7.0, 0.0, 0.0)));
        let roof = game.spawn((Collider::default(), at(0.0, 5.5, 0.0)));
        let body = game.spawn((
            RigidBody::Dynamic,
            shape.clone(),
            LockedAxes::ROTATION,
            at(0.0, 1.0, 0.0),
        ));
        game.frames(30);
        assert_eq!(
            cast(&mut game, body, Dir3::X, InitialOverlap::Hit)
                .unwrap()
                .distance,
            0.0
        );
        for choice in [InitialOverlap::HitIfApproaching, InitialOverlap::Ignore] {
            for (direction, wanted, distance) in [(Dir3::X, wall, 6.0), (Dir3::Y, roof, 3.0)] {
                let hit = cast(&mut game, body, direction, choice).unwrap();
                assert_eq!(hit.entity, wanted, "{shape:?} on {ground}: {hit:?}");
                assert_near(hit.distance, distance, 0.002);
            }
            assert_eq!(cast(&mut game, body, Dir3::NEG_X, choice), None);
        }
        let down = cast(
            &mut game,
            body,
            Dir3::NEG_Y,
            InitialOverlap::HitIfApproaching,
        );
        assert_eq!(down.unwrap().distance, 0.0);
    }
}

#[test]
fn a_ray_can_leave_what_it_starts_in() {
    let mut game = Game::new();
    let [inner, next] = [0.0, -3.0].map(|y| game.spawn((Collider::default(), at(0.0, y, 0.0))));
    game.frames(1);
    for (choice, wanted) in [(InitialOverlap::Hit, inner), (InitialOverlap::Ignore, next)] {
        let filter = move || SpatialFilter::default().with_initial_overlap(choice);
        let hit = game.ask(move |query| {
            query.cast_ray(Ray3d::new(Vec3::Y * 0.3, Dir3::NEG_Y), 9.0, &filter())
        });
        assert_eq!(hit.unwrap().entity, wanted);
    }
}

#[test]
fn a_ray_caster_follows_its_body_and_looks_through_it() {
    let mut game = Game::weightless();
    let walls =
        [-5.0, -8.0].map(|x| game.spawn((Collider::cuboid(1.0, 9.0, 9.0), at(x, 0.0, 0.0))));
    let place =
        Transform::from_rotation(Quat::from_rotation_y(FRAC_PI_2)).with_scale(Vec3::splat(2.0));
    let ship = game.spawn((
        RigidBody::Dynamic,
        Collider::default(),
        place,
        LinearVelocity(Vec3::X * 6.0),
    ));
    let laser = game.spawn((
        RayCaster::new(Vec3::NEG_Z * 0.25, Dir3::NEG_Z),
        ChildOf(ship),
    ));
    let hits = |game: &mut Game| {
        game.frames(1);
        Vec::from_iter(game.get::<RayHits>(laser).iter().map(|hit| hit.entity))
    };
    game.frames(9);
    assert_eq!(hits(&mut game), walls);
    assert_near(game.get::<RayHits>(laser)[0].distance, 5.0, 1e-4);

    game.clock().pause();
    game.edit::<RayCaster>(laser).max_distance = 6.0;
    assert_eq!(hits(&mut game), walls[..1]);
    game.entity(laser).insert(
        RayCaster::default()
            .with_ignore_self(false)
            .with_excluded(walls[..1].into()),
    );
    assert_eq!(hits(&mut game), [ship, walls[1]]);
    game.edit::<RayCaster>(laser).enabled = false;
    assert_eq!(hits(&mut game), []);

    game.entity(laser)
        .insert((RayCaster::new(Vec3::NAN, Dir3::X), Name::new("bent laser")));
    assert_eq!(hits(&mut game), []);
    assert_one_warning("bent laser", "origin");
}

#[test]
fn a_shape_caster_finds_the_ground_with_its_turned_shape() {
    let mut game = Game::with_floor();
    let caster = ShapeCaster::new(
        Collider::capsule(0.25, 2.0),
        Vec3::ZERO,
        Quat::from_rotation_z(FRAC_PI_2),
        Dir3::NEG_Y,
    );
    let probe = game.spawn((caster, at(0.0, 3.0, 0.0)));
    game.frames(1);
    let hits = game.get::<ShapeHits>(probe);
    assert_near(hits[0].distance, 2.75, 1e-4);
    assert_at(hits[0].normal, Vec3::Y, 1e-4);
    game.edit::<ShapeCaster>(probe).layers = 2;
    game.frames(1);
    assert!(game.get::<ShapeHits>(probe).is_empty());
}

#[test]
fn a_lone_collider_answers_queries_at_any_place() {
    let (block, ball) = (Collider::cuboid(1.0, 2.0, 1.0), Collider::sphere(0.5));
    // It reaches from 8 to 12 along x.
    let place = at(10.0, 0.0, 0.0)
        .with_rotation(Quat::from_rotation_z(FRAC_PI_2))
        .with_scale(Vec3::splat(2.0));
    let path = Ray3d::new(Vec3::ZERO, Dir3::X);
    assert_near(
        block.cast_ray(&place, path, 9.0).unwrap().distance,
        8.0,
        1e-4,
    );
    assert_eq!(block.cast_ray(&place, path, 7.0), None);
    assert_near(
        block
            .cast_shape(&place, &ball, Quat::IDENTITY, path, 9.0)
            .unwrap()
            .distance,
        7.5,
        1e-4,
    );
    assert_at(
        block
            .project_point(&place, vec3(9.0, 5.0, 0.0))
            .unwrap()
            .point,
        [9.0, 1.0, 0.0],
        1e-4,
    );
    assert_eq!(
        [11.9, 12.1].map(|x| block.contains_point(&place, Vec3::X * x)),
        [true, false]
    );
    assert_eq!(
        [7.6, 7.4].map(|x| block.overlaps(&place, &ball, &at(x, 0.0, 0.0))),
        [true, false]
    );
    assert_at(block.aabb(&place).unwrap().size(), [4.0, 2.0, 2.0], 1e-4);
    assert_eq!(Collider::sphere(-1.0).cast_ray(&place, path, 99.0), None);
}
