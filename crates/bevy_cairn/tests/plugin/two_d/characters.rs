//! The dynamic and the kinematic character, on the same courses.

use bevy::prelude::*;
use bevy_cairn::two_d::prelude::*;

use super::{Plane, assert_at, in_each_unit};
use crate::game::{GRAVITY, assert_near};

/// A kinematic character.
#[derive(Component)]
struct Walker {
    pace: f32,
    rise: f32,
    is_grounded: bool,
}

fn slide(
    mover: MoveAndSlide,
    (time, gravity): (Res<Time>, Res<Gravity>),
    walker: Single<(Entity, &Collider, &mut Transform, &mut Walker)>,
) {
    let (entity, shape, mut place, mut walker) = walker.into_inner();
    let velocity = vec2(walker.pace, walker.rise + gravity.y * time.delta_secs());
    let filter = SpatialFilter::default().without([entity]);
    let end = mover.move_and_slide(shape, &place, velocity, time.delta(), &default(), &filter);
    place.translation = end.position.extend(place.translation.z);
    (walker.rise, walker.is_grounded) = (end.velocity.y, end.ground.is_some());
}

/// Half a character's height, in m.
const HIPS: f32 = 0.9;

impl Plane {
    /// Its feet are at the origin, and it walks right at `pace` m/s.
    fn character(&mut self, shape: Collider, pace: f32) -> Entity {
        let input = CharacterInput::default().with_velocity(Vec2::X * pace * self.unit);
        self.put(
            [0.0, HIPS + 0.02],
            (CharacterController::default(), shape, input),
        )
    }

    fn is_grounded(&self, entity: Entity) -> bool {
        match self.world().get::<Walker>(entity) {
            Some(walker) => walker.is_grounded,
            None => self.get::<CharacterState>(entity).is_grounded(),
        }
    }
}

fn capsule(u: f32) -> Collider {
    Collider::capsule(0.3 * u, 1.2 * u)
}

/// Runs a test for each kind and shape of character, in each unit.
fn with_each_character(pace: f32, test: impl Fn(Plane, Entity, f32)) {
    for (is_dynamic, is_round) in [(true, true), (false, true), (true, false), (false, false)] {
        println!("dynamic: {is_dynamic}, round: {is_round}");
        in_each_unit(|mut game, u| {
            let shape = if is_round {
                capsule(u)
            } else {
                Collider::rectangle(0.6 * u, 1.8 * u)
            };
            let hero = if is_dynamic {
                game.character(shape, pace)
            } else {
                game.add_systems(FixedUpdate, slide);
                let walker = Walker {
                    pace: pace * u,
                    rise: 0.0,
                    is_grounded: false,
                };
                game.put([0.0, HIPS + 0.02], (RigidBody::Kinematic, shape, walker))
            };
            test(game, hero, u);
        });
    }
}

fn terrain(points: &[[f32; 2]], u: f32) -> Collider {
    Collider::polyline(&Vec::from_iter(points.iter().map(|&at| Vec2::from(at) * u))).unwrap()
}

#[test]
fn it_keeps_to_the_ground_over_a_hill_and_stops_at_a_cliff() {
    with_each_character(3.0, |mut game, hero, u| {
        let hill = [
            [-2.0, 0.0],
            [2.0, 0.0],
            [5.0, 2.0],
            [6.0, 2.0],
            [9.0, 0.0],
            [12.0, 0.0],
            [13.0, 3.0],
        ];
        game.spawn(terrain(&hill, u));
        game.frames(10);
        let mut highest = 0f32;
        for frame in 0..360 {
            game.update();
            highest = highest.max(game.place(hero).y - HIPS);
            assert!(
                game.is_grounded(hero),
                "in frame {frame}, at {}",
                game.place(hero)
            );
        }
        assert_near(highest, 2.0, 0.05);
        assert_at(game.place(hero), [11.75, HIPS], 0.15);
    });
}

#[test]
fn it_stands_still_on_a_slope() {
    with_each_character(0.0, |mut game, hero, u| {
        game.spawn(terrain(&[[-4.0, -3.3], [4.0, 2.7]], u));
        game.frames(40);
        let start = game.place(hero);
        game.frames(120);
        assert_at(game.place(hero), start, 1e-3);
    });
}

#[test]
fn it_climbs_stairs_of_tiles_but_no_wall() {
    with_each_character(3.0, |mut game, hero, u| {
        let height = |x: i32| if x < 10 { (x - 2).clamp(0, 4) } else { 8 };
        let cells = (-2..12).flat_map(|x| (-1..height(x)).map(move |y| IVec2::new(x, y)));
        game.spawn(Tiles::new(vec2(0.5, 0.25) * u, cells));
        game.frames(240);
        assert_at(game.place(hero), [4.7, 1.0 + HIPS], 0.05);
    });
}

#[test]
fn it_keeps_its_pace_over_the_seams_of_tiles() {
    with_each_character(3.0, |mut game, hero, u| {
        (-1..20).for_each(|x| _ = game.put([x as f32, -0.5], Collider::rectangle(u, u)));
        game.frames(30);
        for _ in 0..180 {
            let before = game.place(hero);
            game.update();
            assert_at(game.place(hero) - before, [0.05, 0.0], 1e-3);
        }
    });
}

#[test]
fn it_rides_a_moving_platform() {
    for velocity in [vec2(2.0, 1.0), vec2(-1.0, -1.0)] {
        with_each_character(0.0, |mut game, hero, u| {
            let deck = (
                RigidBody::Kinematic,
                Collider::rectangle(4.0 * u, u),
                LinearVelocity(velocity * u),
            );
            let deck = game.put([0.0, -0.5], deck);
            game.frames(60);
            let seat = game.place(hero) - game.place(deck);
            game.frames(120);
            assert_at(game.place(hero) - game.place(deck), seat, 0.02);
            assert_near(seat.y, 0.5 + HIPS, 0.05);
        });
    }
}

#[test]
fn it_jumps_through_a_one_way_platform_and_drops_back() {
    in_each_unit(|mut game, u| {
        game.floor();
        let ledge = game.put(
            [0.0, 2.0],
            (
                Collider::rectangle(4.0 * u, 0.2 * u),
                ContactHook::one_way(Dir2::Y),
            ),
        );
        let hero = game.character(capsule(u), 0.0);
        game.frames(10);
        game.edit::<CharacterInput>(hero).jump = Some(7.0 * u);
        let heights = (0..120).map(|_| {
            game.update();
            game.place(hero).y - HIPS
        });
        assert_near(heights.fold(0.0, f32::max), 49.0 / (2.0 * GRAVITY), 0.1);
        let ground = game.get::<CharacterState>(hero).ground.unwrap();
        assert_eq!(ground.entity, ledge);
        assert_at(ground.point / u, [0.0, 2.1], 0.02);

        let dropping =
            ContactHook::new(move |contact, _| contact.enabled &= contact.other != ledge);
        game.entity(hero).insert(dropping);
        game.frames(60);
        assert_at(game.place(hero), [0.0, HIPS], 0.05);
    });
}

#[test]
fn it_pushes_a_crate_and_takes_its_settings_in_units() {
    in_each_unit(|mut game, u| {
        game.floor();
        let (load, hero) = (
            game.square([3.0, 0.5], Mass(10.0)),
            game.character(capsule(u), 2.0),
        );
        game.entity(hero)
            .insert(CharacterController::default().with_acceleration(2.0 * u));
        game.frames(10);
        let start = game.velocity(hero).x;
        game.frames(30);
        assert_near(game.velocity(hero).x - start, 1.0, 0.01);
        game.frames(210);
        assert_at(game.velocity(load), [2.0, 0.0], 0.2);
    });
}
