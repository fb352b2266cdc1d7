//! Characters and cars cross random courses. `CAIRN_SEEDS=0..10000` runs more of them.

use crate::characters::add_walker;
use crate::support::*;
use crate::vehicles::add_guide_car;

const PLATFORM_SPEED: f32 = 2.0;

/// It runs toward −z from the origin.
struct Course {
    world: World,
    rate: f32,
    ground: BodyId,
    /// Each with the height that its own energy could take it to.
    props: Vec<(BodyId, f32)>,
}

impl Course {
    fn new(rng: &mut Rng, has_hills: bool) -> Self {
        let mut world = World::new();
        let height = if has_hills { 0.3 * rng.f32() } else { 0.0 };
        let heights = Vec::from_iter((0..4096).map(|_| -height * rng.f32()));
        let ground = match has_hills || rng.bool() {
            true => add_static(
                &mut world,
                Shape::height_field(&heights, 64, Vec3::new(3.0, 1.0, 3.0)).unwrap(),
                Vec3::ZERO,
            ),
            false => add_static(&mut world, Shape::cuboid(900.0, 2.0, 900.0), Vec3::NEG_Y),
        };
        let rate = [30.0, 60.0, 64.0, 120.0][rng.usize(0..4)];
        Self {
            world,
            rate,
            ground,
            props: Vec::new(),
        }
    }

    /// One thing in every `stretch` of the way. `size` scales their heights.
    fn add_fixtures(&mut self, rng: &mut Rng, stretch: f32, size: f32, has_ceilings: bool) {
        for z in (1..5).map(|index| -stretch * index as f32) {
            let (height, turn) = (
                size * spread(rng, 0.1, 1.0),
                Quat::from_rotation_y(rng.f32() - 0.5),
            );
            let mut def = BodyDef::new(BodyKind::Static)
                .with_rotation(turn)
                .with_position(Vec3::Z * z);
            let mut size = Vec3::new(8.0, 2.0 * height, 0.4 * stretch);
            match rng.u8(0..4) {
                0 => {}
                1 => (def.rotation, size.y) = (turn * Quat::from_rotation_x(2.5 * height), 0.02),
                2 => {
                    def.kind = BodyKind::Kinematic;
                    def.linear_velocity = Vec3::X * PLATFORM_SPEED * (2.0 * rng.f32() - 1.0);
                }
                _ => continue,
            }
            self.world
                .add_body(&def.with_collider(Collider::new(Shape::Cuboid { size })))
                .unwrap();
            if has_ceilings && rng.bool() {
                let place = [0.0, 1.3 + 1.5 * rng.f32(), z];
                add_block(
                    &mut self.world,
                    BodyKind::Static,
                    [8.0, 0.05, 0.4 * stretch],
                    place,
                );
            }
        }
    }

    /// Drops it in the way, and lets it settle.
    fn add_litter(&mut self, rng: &mut Rng, area: [f32; 2], heaviest: f32) {
        for _ in 0..rng.u32(4..24) {
            let (mass, density) = (spread(rng, 0.001, heaviest), spread(rng, 20.0, 3000.0));
            let edge = (mass / density).cbrt().clamp(0.03, 1.0);
            let stretch = [
                Vec3::ONE,
                Vec3::new(0.4, 4.0, 0.4),
                Vec3::new(2.0, 0.25, 2.0),
            ][rng.usize(0..3)];
            let shape = random_solid(rng)
                .shape
                .scaled(stretch * edge * 1.5)
                .unwrap();
            let place = Vec3::new(
                area[0] * (rng.f32() - 0.5),
                1.0 + 2.0 * edge,
                -4.0 - area[1] * rng.f32(),
            );
            let (rotation, all) = (random_rotation(rng), QueryFilter::default());
            if self
                .world
                .overlaps(&shape, place, rotation, &all)
                .unwrap()
                .is_empty()
            {
                let def =
                    dynamic(Collider::new(shape).with_mass(mass), place).with_rotation(rotation);
                self.props
                    .push((self.world.add_body(&def).unwrap(), place.y));
            }
        }
        worst(&mut self.world, 1.0, self.rate, |_| 0.0);
        for (prop, height) in &mut self.props {
            let rise = velocity(&self.world, *prop).length_squared() / (2.0 * G);
            *height = height.max(self.world.center_of_mass(*prop).unwrap().y + rise);
        }
    }

    /// Steps once, and checks the litter against the speed of what pushes it.
    fn step(&mut self, pusher: f32) -> Result<(), String> {
        self.world.step(1.0 / self.rate).unwrap();
        self.world.validate().unwrap();
        for &(prop, height) in &self.props {
            let (at, speed) = (
                self.world.center_of_mass(prop).unwrap(),
                velocity(&self.world, prop).length(),
            );
            // A blow gives twice its speed, and a prop that is struck passes twice its own on.
            let most = 4.0 * pusher.max(PLATFORM_SPEED);
            if speed * speed + 2.0 * G * (at.y - height) > most * most {
                return Err(format!("{prop} leaves at {speed} m/s, from {pusher} m/s"));
            }
            self.check_is_over_ground(prop)?;
        }
        Ok(())
    }

    fn check_is_over_ground(&self, body: BodyId) -> Result<(), String> {
        let at = self.world.center_of_mass(body).unwrap();
        let is_ground = |id| id == self.ground;
        let (down, filter) = (
            Ray::new(at.with_y(1.0), Vec3::NEG_Y, 9.0),
            QueryFilter::default().with_predicate(&is_ground),
        );
        match self.world.cast_ray(&down, &filter).unwrap() {
            // What flies off the edge may come back in below it.
            Some(hit) if at.y < hit.point.y - 0.05 && at.abs().max_element() < 80.0 => {
                Err(format!("{body} is under the ground, at {at}"))
            }
            _ => Ok(()),
        }
    }
}

fn walk_across(rng: &mut Rng) -> Result<(), String> {
    let has_hills = rng.bool();
    let mut course = Course::new(rng, has_hills);
    course.add_fixtures(rng, 5.0, 0.34, true);
    course.add_litter(rng, [1.2, 15.0], 500.0);
    let (walker, pace) = (
        add_walker(&mut course.world, Vec3::ZERO),
        spread(rng, 1.0, 10.0),
    );
    let mut fastest = pace;
    for _ in 0..(4.0 * course.rate) as u32 {
        let (world, is_time) = (&mut course.world, rng.f32() < 1.0 / course.rate);
        let aside = 0.3 * (rng.f32() - 0.5) - 0.2 * position(world, walker).x;
        world
            .steer(walker, Vec3::new(aside, 0.0, -1.0).normalize() * pace)
            .unwrap();
        match rng.u8(0..3) {
            0 if is_time => {
                world.jump(walker, 5.0).unwrap();
                fastest = fastest.max(5.0);
            }
            1 if is_time => world.crouch(walker, rng.bool()).unwrap(),
            _ => {}
        }
        course.step(fastest)?;
        course.check_is_over_ground(walker)?;
        let (world, now) = (&course.world, state(&course.world, walker));
        fastest = fastest.max(now.linear_velocity.length());
        let level = now.linear_velocity.with_y(0.0).length();
        if level > pace + 2.0 * PLATFORM_SPEED || now.linear_velocity.y > 5.0 + 2.0 * PLATFORM_SPEED
        {
            return Err(format!(
                "it is thrown at {}, from {pace} m/s",
                now.linear_velocity
            ));
        }
        let height = if world.character(walker).unwrap().is_crouching {
            1.08
        } else {
            1.8
        };
        let is_fixed = |id| world.kind(id) == Some(BodyKind::Static);
        let (core, center) = (
            Shape::capsule(0.29, height - 0.6),
            now.position + Vec3::Y * (0.5 * height - 0.9),
        );
        let filter = QueryFilter::default().with_predicate(&is_fixed);
        if let [solid, ..] = world
            .overlaps(&core, center, now.rotation, &filter)
            .unwrap()[..]
        {
            return Err(format!("it is in {solid}, at {}", now.position));
        }
    }
    Ok(())
}

fn drive_across(rng: &mut Rng) -> Result<(), String> {
    let (is_clear, speed) = (rng.bool(), spread(rng, 2.0, 30.0));
    let mut course = Course::new(rng, !is_clear);
    if !is_clear {
        course.add_fixtures(rng, 12.0, 0.12, false);
    }
    course.add_litter(rng, [2.4, 4.0 + speed], if is_clear { 12.0 } else { 500.0 });
    let car = add_guide_car(&mut course.world, Vec3::ZERO, speed);
    // The most that it could gain from the drop to the hills, and from platforms.
    let most = (speed * speed + 2.0 * G).sqrt() + 2.0 * PLATFORM_SPEED;
    for _ in 0..(2.5 * course.rate) as u32 {
        course.step(speed)?;
        course.check_is_over_ground(car)?;
        let now = state(&course.world, car);
        if now.linear_velocity.length() > most && now.position.y > 0.0 {
            return Err(format!(
                "it coasts from {speed} m/s to {}",
                now.linear_velocity
            ));
        }
        if is_clear && (now.rotation * Vec3::Y).y < 0.95 {
            return Err(format!("light litter tips it, at {speed} m/s"));
        }
    }
    Ok(())
}

fn assert_holds(crossing: fn(&mut Rng) -> Result<(), String>) {
    let fault = |seed| {
        Some(format!(
            "seed {seed}: {}",
            crossing(&mut Rng::with_seed(seed)).err()?
        ))
    };
    let faults = Vec::from_iter(seeds(150).filter_map(fault));
    assert!(
        faults.is_empty(),
        "{} broke:\n{}",
        faults.len(),
        faults.join("\n")
    );
}

#[test]
fn characters_cross_random_courses() {
    assert_holds(walk_across);
}

#[test]
fn cars_cross_random_courses() {
    assert_holds(drive_across);
}

#[test]
fn feet_and_wheels_wind_no_spindle_up() {
    let fastest_rim = |seed: u64| {
        let (rng, mut world) = (&mut Rng::with_seed(seed), floored(true));
        let (radius, pace) = (spread(rng, 0.01, 0.05), spread(rng, 1.5, 3.0));
        let size = Vec3::new(10.0, 1.0, 1.0) * radius;
        let points = Vec::from_iter((0..200).map(|_| random_vector(rng).normalize() * size));
        let collider = Collider::new(Shape::hull(&points).unwrap());
        let is_car = rng.bool();
        let place = [if is_car { 0.85 } else { 0.0 }, radius, -3.0];
        let def = dynamic(collider.with_mass(spread(rng, 0.1, 50.0)), place)
            .with_rotation(Quat::from_rotation_y(4.0 * rng.f32()));
        let spindle = world.add_body(&def).unwrap();
        if is_car {
            add_guide_car(&mut world, Vec3::ZERO, pace);
        } else {
            let walker = add_walker(&mut world, Vec3::ZERO);
            world.steer(walker, Vec3::NEG_Z * pace).unwrap();
        }
        worst(&mut world, 3.0, 30.0, |world| {
            state(world, spindle).angular_velocity.length() * radius / pace
        })
    };
    // The rim's speed, over the pace. Wound up, it passes 25.
    let is_wound_up = |&seed: &u64| fastest_rim(seed) > 8.0;
    assert_eq!(Vec::from_iter(seeds(300).filter(is_wound_up)), []);
}
