//! The bodies, and what the game does to them.

use cairn_solver::*;

pub(crate) struct Scene {
    pub world: World,
    walker: BodyId,
    car: BodyId,
    lift: BodyId,
}

fn body(kind: BodyKind, collider: Collider, position: [f32; 3]) -> BodyDef {
    BodyDef::new(kind)
        .with_collider(collider)
        .with_position(position.into())
}

fn dynamic(shape: Shape, position: [f32; 3]) -> BodyDef {
    body(BodyKind::Dynamic, Collider::new(shape), position)
}

fn cube() -> Shape {
    Shape::cuboid(1.0, 1.0, 1.0)
}

/// From −1 to 1, evenly spread.
fn noise(index: u32) -> f32 {
    (index
        .wrapping_mul(index ^ 0x9e37_79b9)
        .wrapping_mul(0x85eb_ca6b)
        >> 16) as f32
        / 32768.0
        - 1.0
}

fn noise3(index: u32) -> Vec3 {
    Vec3::from([0, 1, 2].map(|axis| noise(3 * index + axis)))
}

impl Scene {
    pub fn new(simd: SimdLevel) -> Result<Self, Error> {
        let (mut world, mut settings) = (World::new(), Settings::default());
        (
            settings.simd,
            settings.contact_events,
            settings.gravitational_constant,
        ) = (simd, true, 0.01);
        world.set_settings(settings)?;
        // Far out, where eight sectors meet.
        world.set_origin(DVec3::new(9_996_288.0, 2048.0, -2048.0))?;
        add_ground(&mut world)?;
        add_heap(&mut world)?;
        add_linkages(&mut world)?;
        add_fields(&mut world)?;

        let walker = world.add_body(&dynamic(Shape::capsule(0.3, 1.2), [-8.0, 1.5, 0.0]))?;
        world.set_character(walker, Some(&Character::default()))?;
        let car = world.add_body(&dynamic(Shape::cuboid(1.6, 0.4, 3.0), [8.0, 1.2, 6.0]))?;
        let wheels = [(-0.8, -1.0), (0.8, -1.0), (-0.8, 1.0), (0.8, 1.0)].map(|(x, z)| {
            Wheel::new(Vec3::new(x, -0.4, z), 0.3)
                .with_drive_torque(0.4)
                .with_max_steering(0.25 * (1.0 - z))
        });
        world.set_vehicle(car, Some(&Vehicle::new(wheels).with_top_speed(6.0)))?;
        let platform = Collider::new(Shape::cuboid(2.0, 0.2, 2.0)).with_hook(true);
        let lift = world.add_body(&body(BodyKind::Kinematic, platform, [-14.0, 1.0, 0.0]))?;
        world.add_body(&dynamic(cube(), [-14.0, 1.7, 0.0]))?;
        Ok(Self {
            world,
            walker,
            car,
            lift,
        })
    }

    pub fn play(&mut self, step: u32) -> Result<(), Box<dyn core::error::Error>> {
        let world = &mut self.world;
        let here = world
            .body(self.walker)
            .map_or(Vec3::ZERO, |state| state.position);
        world.steer(self.walker, noise3(step / 60) * 3.0 - here * 0.2)?;
        world.drive(
            self.car,
            Controls::default()
                .with_throttle(1.0)
                .with_steering(0.7)
                .with_brake(f32::from(step > 700)),
        )?;
        let height = 1.0 + (step % 200).abs_diff(100) as f32 * 0.01;
        world.glide(
            self.lift,
            Vec3::new(-14.0, 3.0 - height, 0.0),
            Quat::IDENTITY,
            0.0,
        )?;
        match step {
            100 | 400 => world.jump(self.walker, 4.0)?,
            200 => world.explode(
                &Explosion::new(Vec3::new(1.0, 0.8, 1.0), 3.0, 5.0).with_blocked_by(u32::MAX),
            )?,
            300 => {
                let bullet =
                    world.add_body(&dynamic(Shape::cuboid(0.1, 0.1, 0.6), [-30.0, 3.0, 0.0]))?;
                world.push(
                    bullet,
                    Push::ImpulseAt(Vec3::new(1.0, -0.1, 0.0), Vec3::new(-30.0, 3.0, 0.02)),
                )?;
            }
            500 => {
                let settings = world.settings().clone();
                world.restore(&Snapshot::from_bytes(&world.snapshot().to_bytes())?);
                world.set_settings(settings)?;
            }
            _ => {}
        }
        Ok(())
    }
}

fn add_ground(world: &mut World) -> Result<(), Error> {
    let hills = Vec::from_iter((0..144).map(noise));
    let hills = Shape::height_field(&hills, 12, Vec3::new(1.0, 0.2, 1.0))?;
    let belt = Material::default()
        .with_surface_velocity(Vec3::Z * 0.2)
        .with_static_friction(0.9);
    for (collider, position) in [
        (Collider::new(Shape::half_space(Vec3::Y)), [0.0, 0.0, 0.0]),
        (Collider::new(hills), [0.0, 0.2, 0.0]),
        (Collider::new(cube()).with_material(belt), [-7.0, -0.3, 0.0]),
        (Collider::new(cube()), [-7.0, -0.3, 1.0]),
        (
            Collider::new(Shape::sphere(2.0)).with_sensor(true),
            [0.0, 1.0, 0.0],
        ),
    ] {
        world.add_body(&body(BodyKind::Static, collider, position))?;
    }
    Ok(())
}

fn add_heap(world: &mut World) -> Result<(), Error> {
    let rock = Shape::hull(&Vec::from_iter((0..14).map(|index| noise3(index) * 0.4)))?;
    let mallet = [
        (Shape::capsule(0.1, 0.5), Vec3::ZERO, Quat::IDENTITY),
        (Shape::cuboid(0.5, 0.2, 0.2), Vec3::Y * 0.3, Quat::IDENTITY),
    ];
    let shapes = [
        Shape::cuboid(0.5, 0.6, 0.7),
        Shape::sphere(0.3),
        Shape::capsule(0.2, 0.4),
        Shape::cylinder(0.3, 0.4),
        Shape::cone(0.3, 0.6),
        rock.scaled(Vec3::new(-1.0, 0.8, 1.1))?,
        rock,
        Shape::compound(&mallet)?,
    ];
    for index in 0..200 {
        let material = Material::default()
            .with_restitution(if index % 5 == 0 { 0.5 } else { 0.0 })
            .with_rolling_resistance(0.1)
            .with_spinning_resistance(0.1);
        let collider =
            Collider::new(shapes[index as usize % shapes.len()].clone()).with_material(material);
        let cell = Vec3::new(
            (index % 9) as f32 - 4.0,
            (index / 81) as f32 + 1.5,
            (index / 9 % 9) as f32 - 4.0,
        );
        let spin = noise3(index) * 3.0;
        world.add_body(
            &body(BodyKind::Dynamic, collider, (cell * 1.1).into()).with_angular_velocity(spin),
        )?;
    }
    for (level, density) in [1.0, 1.0, 1.0, 200.0].into_iter().enumerate() {
        world.add_body(&body(
            BodyKind::Dynamic,
            Collider::new(cube()).with_density(density),
            [16.0, 0.5 + level as f32, -9.0],
        ))?;
    }
    Ok(())
}

fn add_linkages(world: &mut World) -> Result<(), Error> {
    let driven = Axis::FREE.with_motor(Motor::velocity(1.0, 50.0));
    let kinds = [
        JointKind::Hinge(driven),
        JointKind::Ball(BallJoint::default().with_cone(0.7).with_twist(-0.2, 0.2)),
        JointKind::Slider(Axis::limited(-0.2, 0.2)),
        JointKind::Fixed,
        JointKind::spring(0.1, 200.0, 5.0),
        JointKind::generic([Axis::limited(-0.1, 0.1); 3], [Axis::FREE; 3]),
        JointKind::rope(0.3),
        JointKind::Gear(2.0),
    ];
    let mut above = BodyId::WORLD;
    for (index, kind) in kinds.into_iter().enumerate() {
        let place = Vec3::new(index as f32 - 5.0, 12.0, -14.0);
        let link = world.add_body(&dynamic(
            Shape::cuboid(0.8, 0.3, 0.4),
            (place + Vec3::X * 0.5).into(),
        ))?;
        let frames = [
            world.joint_frame(above, place, Quat::IDENTITY)?,
            world.joint_frame(link, place, Quat::IDENTITY)?,
        ];
        world.add_joint(&JointDef::new(kind, above, link).with_frames(frames[0], frames[1]))?;
        above = link;
    }
    Ok(())
}

fn add_fields(world: &mut World) -> Result<(), Error> {
    let (pool, planet) = (Vec3::new(-16.0, 1.0, 14.0), Vec3::new(0.0, 60.0, 0.0));
    for (kind, position, region) in [
        (
            FieldKind::Water {
                density: 2.0,
                current: Vec3::X * 0.01,
                damping: 1.0,
            },
            pool,
            Region::Cuboid(Vec3::new(8.0, 4.0, 8.0)),
        ),
        (
            FieldKind::Air {
                density: 0.05,
                wind: Vec3::Z,
            },
            Vec3::new(0.0, 10.0, -14.0),
            Region::Sphere(7.0),
        ),
        (FieldKind::PointGravity(1.0), planet, Region::Sphere(30.0)),
    ] {
        world.add_field(
            &Field::new(kind)
                .with_position(position)
                .with_region(region)
                .with_priority(1),
        )?;
    }
    for index in 0..6 {
        let float = world.add_body(&dynamic(
            Shape::cylinder(0.4, 0.6),
            (pool + noise3(index) * 2.0 + Vec3::Y * 3.0).into(),
        ))?;
        let dynamics = Dynamics::default()
            .with_magnet(Magnet::new(noise3(index + 9) * 300.0))
            .with_locked_rotation(BVec3::new(index == 0, false, false));
        world.set_dynamics(float, &dynamics)?;
        let moon = BodyDef::new(BodyKind::Dynamic)
            .with_position(planet + noise3(index) * 9.0)
            .with_linear_velocity(noise3(index + 20) * 2.0);
        let moon = world.add_body(&moon)?;
        world.set_dynamics(
            moon,
            &Dynamics::default()
                .with_gravitation(0)
                .with_angular_damping(0.1)
                .with_torque(Directed::Local(Vec3::X)),
        )?;
    }
    Ok(())
}
