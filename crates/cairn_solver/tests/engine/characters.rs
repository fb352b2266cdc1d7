mod abilities;
mod company;
mod litter;
mod room;
mod sliding;

use crate::support::*;

/// From the capsule's centre to its feet, with the gap that it keeps.
const TALL: f32 = 0.906;

pub fn add_walker(world: &mut World, feet: impl Into<Vec3>) -> BodyId {
    let body = add(
        world,
        Collider::new(Shape::capsule(0.3, 1.2)).with_mass(80.0),
        feet.into() + Vec3::Y * TALL,
    );
    world
        .set_character(body, Some(&Character::default()))
        .unwrap();
    body
}

fn on_floor() -> (World, BodyId) {
    let mut world = World::new();
    add_floor(&mut world, slab());
    let walker = add_walker(&mut world, Vec3::ZERO);
    run(&mut world, 5);
    (world, walker)
}

fn stands(world: &World, walker: BodyId) -> bool {
    world.character(walker).unwrap().ground.is_some()
}

/// Says whether it stood at every step.
fn walk(world: &mut World, walker: BodyId, velocity: impl Into<Vec3>, seconds: f32) -> bool {
    world.steer(walker, velocity.into()).unwrap();
    worst(world, seconds, 60.0, |world| {
        f32::from(!stands(world, walker))
    }) == 0.0
}

fn add_ramp(world: &mut World, angle: f32) {
    let rotation = Quat::from_rotation_z(angle);
    let ramp =
        BodyDef::new(BodyKind::Static).with_collider(Collider::new(Shape::cuboid(40.0, 1.0, 20.0)));
    world
        .add_body(
            &ramp
                .with_rotation(rotation)
                .with_position(Vec3::X * 2.0 + rotation * Vec3::new(19.0, -0.5, 0.0)),
        )
        .unwrap();
}

#[test]
fn it_slides_along_a_wall_of_tiles_on_a_floor_of_tiles_with_no_catch() {
    for is_mesh in [false, true] {
        let mut world = World::new();
        for x in 0..60 {
            add_block(
                &mut world,
                BodyKind::Static,
                [1.0, 3.0, 1.0],
                [x as f32, 1.5, 1.0],
            );
            if !is_mesh {
                add_block(
                    &mut world,
                    BodyKind::Static,
                    [1.0, 1.0, 4.0],
                    [x as f32, -0.5, 0.0],
                );
            }
        }
        if is_mesh {
            add_static(&mut world, flat_field(130, 1.0), Vec3::ZERO);
        }
        let walker = add_walker(&mut world, Vec3::ZERO);
        walk(&mut world, walker, [4.0, 0.0, 2.0], 2.0);
        let mut last = position(&world, walker);
        let jolt = worst(&mut world, 10.0, 60.0, |world| {
            assert!(stands(world, walker) && world.character(walker).unwrap().wall.is_some());
            let now = position(world, walker);
            (now - std::mem::replace(&mut last, now)).distance(Vec3::X * 4.0 * DT)
        });
        assert!(jolt < 1e-3, "{jolt}");
        assert_near(last.z, 0.2, 0.01);
    }
}

#[test]
fn it_rests_in_a_sharp_corner() {
    let (mut world, walker) = on_floor();
    for side in [-1.0, 1.0] {
        let wall = BodyDef::new(BodyKind::Static)
            .with_collider(Collider::new(Shape::cuboid(20.0, 4.0, 0.1)));
        world
            .add_body(
                &wall
                    .with_position(Vec3::X * 4.0)
                    .with_rotation(Quat::from_rotation_y(0.3 * side)),
            )
            .unwrap();
    }
    assert!(walk(&mut world, walker, [3.0, 0.0, 0.4], 3.0));
    let drift = drift_from(&world);
    assert!(worst(&mut world, 2.0, 60.0, drift) < 0.005);
    assert_near(
        position(&world, walker).x,
        4.0 - 0.356 / 0.3_f32.sin(),
        0.03,
    );
}

#[test]
fn it_climbs_and_descends_stairs_but_not_a_taller_step() {
    for (rise, pace) in [
        (0.1, 3.0),
        (0.2, 0.3),
        (0.2, 7.0),
        (0.34, 2.0),
        (0.37, 2.0),
        (0.37, 9.0),
    ] {
        let (mut world, walker) = on_floor();
        for step in 0..8 {
            add_block(
                &mut world,
                BodyKind::Static,
                [40.0, rise, 4.0],
                [22.0 + 0.4 * step as f32, rise * (step as f32 + 0.5), 0.0],
            );
        }
        assert!(
            walk(&mut world, walker, Vec3::X * pace, 8.0 / pace),
            "{rise} at {pace}"
        );
        let climbs = rise < 0.35;
        assert_near(
            position(&world, walker).y,
            TALL + 8.0 * rise * f32::from(climbs),
            0.01,
        );
        assert!(
            !climbs || position(&world, walker).x > 7.0,
            "{rise} at {pace}: {}",
            position(&world, walker)
        );
        assert!(
            walk(&mut world, walker, Vec3::X * -pace, 9.0 / pace),
            "down {rise} at {pace}"
        );
        assert_near(position(&world, walker).y, TALL, 0.01);
    }
}

#[test]
fn it_walks_and_stands_on_slopes_up_to_its_limit_and_slides_off_steeper_ones() {
    for degrees in [20.0_f32, 49.0, 52.0, 75.0] {
        let (mut world, walker) = on_floor();
        add_ramp(&mut world, degrees.to_radians());
        assert!(walk(&mut world, walker, Vec3::X * 3.0, 3.0), "{degrees}");
        if degrees < 50.0 {
            assert_near(position(&world, walker).x, 9.0 - 9.0 / 80.0, 0.05);
            walk(&mut world, walker, Vec3::ZERO, 0.5);
            let drift = drift_from(&world);
            assert!(worst(&mut world, 5.0, 60.0, drift) < 1e-3);
            assert!(
                walk(&mut world, walker, Vec3::X * -6.0, 2.0),
                "down {degrees}"
            );
        } else {
            assert_near(position(&world, walker).y, TALL, 0.01);
            world
                .set_pose(walker, Vec3::new(3.0, 7.0, 0.0), Quat::IDENTITY)
                .unwrap();
            walk(&mut world, walker, Vec3::X * 3.0, 4.0);
        }
        assert_near(position(&world, walker).y, TALL, 0.01);
    }
}

#[test]
fn it_jumps_to_the_height_of_its_speed_only_from_the_ground_and_bumps_its_head() {
    let (mut world, walker) = on_floor();
    let mut top = 0.0_f32;
    for step in 0..70 {
        if step < 30 {
            world.jump(walker, 5.0).unwrap();
        }
        run(&mut world, 1);
        top = top.max(position(&world, walker).y - TALL);
    }
    assert_near(top, 25.0 / (2.0 * G), 0.02);
    assert!(stands(&world, walker));
    add_block(&mut world, BodyKind::Static, [4.0, 1.0, 4.0], Vec3::Y * 2.6);
    world.jump(walker, 5.0).unwrap();
    assert_near(
        worst(&mut world, 0.4, 60.0, |world| position(world, walker).y),
        1.2,
        0.01,
    );
    assert!(stands(&world, walker));
}

#[test]
fn it_falls_off_a_ledge_that_is_too_deep_to_step_down() {
    let mut world = World::new();
    add_floor(&mut world, slab());
    add_block(&mut world, BodyKind::Static, [2.0; 3], Vec3::Y);
    let walker = add_walker(&mut world, Vec3::Y * 2.0);
    run(&mut world, 5);
    assert!(!walk(&mut world, walker, Vec3::X * 2.0, 2.0));
    assert_at(position(&world, walker), [3.95, TALL, 0.0], 0.05);
}

#[test]
fn it_walks_round_a_planet_and_on_a_wall() {
    let mut world = World::new();
    add_static(&mut world, Shape::sphere(5.0), Vec3::ZERO);
    world
        .add_field(&Field::new(FieldKind::PointGravity(G)))
        .unwrap();
    let walker = add_walker(&mut world, Vec3::Y * 5.0);
    run(&mut world, 5);
    let mut lowest = 0.0_f32;
    for _ in 0..600 {
        let up = position(&world, walker).normalize();
        assert!(walk(&mut world, walker, up.cross(Vec3::Z) * 4.0, 1.01 * DT));
        assert_near(position(&world, walker).length(), 5.0 + TALL, 0.005);
        assert_at(state(&world, walker).rotation * Vec3::Y, up, 1e-3);
        lowest = lowest.min(up.y);
    }
    assert!(lowest < -0.99 && position(&world, walker).y > 4.0);

    let mut world = World::new();
    add_static(&mut world, Shape::half_space(Vec3::X), Vec3::ZERO);
    let walker = add_walker(&mut world, Vec3::X * 2.0);
    world
        .set_character(walker, Some(&Character::default().with_up(Vec3::X)))
        .unwrap();
    run(&mut world, 60);
    assert!(walk(&mut world, walker, Vec3::Y * 2.0, 1.0));
    assert_at(position(&world, walker), [TALL, TALL + 1.95, 0.0], 0.02);
}

#[test]
fn it_gets_out_of_overlaps() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..100 {
        let mut world = World::new();
        add_floor(&mut world, slab());
        add_static(
            &mut world,
            random_solid(&mut rng)
                .shape
                .scaled(Vec3::splat(2.0))
                .unwrap(),
            Vec3::Y * 0.8,
        );
        let walker = add_walker(&mut world, random_vector(&mut rng) * 0.4);
        run(&mut world, 10);
        let (now, is_other) = (state(&world, walker), |id| id != walker);
        let overlaps = world.overlaps(
            &Shape::capsule(0.3, 1.2),
            now.position,
            now.rotation,
            &QueryFilter::default().with_predicate(&is_other),
        );
        assert_eq!(overlaps, Ok(Vec::new()));
        assert!(now.position.y > 0.9 && now.linear_velocity.length() < 2.0);
    }
}

#[test]
fn it_never_enters_a_rough_level_however_it_is_steered() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..6 {
        let mut world = World::new();
        let heights = Vec::from_iter((0..1600).map(|_| rng.f32() * rng.f32()));
        add_static(
            &mut world,
            Shape::height_field(&heights, 40, Vec3::new(1.0, 1.5, 1.0)).unwrap(),
            Vec3::ZERO,
        );
        for _ in 0..60 {
            let def = BodyDef::new(BodyKind::Static)
                .with_collider(random_solid(&mut rng))
                .with_rotation(random_rotation(&mut rng));
            world
                .add_body(&def.with_position((random_vector(&mut rng) * 6.0).with_y(0.8)))
                .unwrap();
        }
        let walker = add_walker(&mut world, Vec3::Y * 3.0);
        for step in 0..1500 {
            let now = state(&world, walker);
            if step % 20 == 0 {
                world
                    .steer(walker, random_vector(&mut rng) * 7.0 - now.position)
                    .unwrap();
            }
            if step % 70 == 0 {
                world.jump(walker, 5.0).unwrap();
            }
            let is_other = |id| id != walker;
            let filter = QueryFilter::default().with_predicate(&is_other);
            assert_eq!(
                world.overlaps(
                    &Shape::capsule(0.29, 1.2),
                    now.position,
                    now.rotation,
                    &filter
                ),
                Ok(Vec::new()),
                "{step}"
            );
            assert!(now.position.y > 0.85 && now.linear_velocity.length() < 20.0);
            run(&mut world, 1);
        }
    }
}

#[test]
fn it_jumps_through_a_one_way_platform_and_its_landing_is_an_event() {
    let (mut world, walker) = on_floor();
    configure(&mut world, |settings| settings.contact_events = true);
    let deck = Collider::new(Shape::cuboid(4.0, 0.1, 4.0)).with_hook(true);
    let deck = world
        .add_body(
            &BodyDef::new(BodyKind::Static)
                .with_collider(deck)
                .with_position(Vec3::Y * 1.95),
        )
        .unwrap();
    world.jump(walker, 8.0).unwrap();
    let mut landings = Vec::new();
    for _ in 0..120 {
        let one_way = |_: &World, contact: &mut PendingContact| {
            contact.enabled = contact.normal.y > 0.7 && contact.separation > -0.02
        };
        world.step_with_hook(DT, &SingleThread, one_way).unwrap();
        landings.extend(
            world
                .contact_events()
                .iter()
                .filter_map(|event| event.impact),
        );
    }
    assert_near(position(&world, walker).y, 2.0 + TALL, 0.005);
    assert!(
        matches!(landings[..], [landing] if (landing.speed - (64.0 - 4.0 * G).sqrt()).abs() < 0.2),
        "{landings:?}"
    );
    assert_eq!(Vec::from_iter(world.touching(walker)), [deck]);
}

#[test]
fn bad_characters_are_refused_by_name() {
    let (mut world, walker) = on_floor();
    let plain = Character::default();
    for (character, cause) in [
        (plain.with_up(Vec3::ZERO), "up"),
        (plain.with_max_slope(2.0), "slope"),
        (plain.with_step_height(-1.0), "step"),
        (plain.with_crouch_height(0.0), "crouch"),
        (plain.with_jump_grace(-1.0), "grace"),
        (plain.with_acceleration(f32::NAN), "acceleration"),
    ] {
        assert_refused(world.set_character(walker, Some(&character)), cause);
    }
    assert_refused(world.steer(walker, Vec3::NAN), "velocity");
    world.set_kind(walker, BodyKind::Kinematic).unwrap();
    assert_refused(world.jump(walker, 1.0), "not a character");
}
