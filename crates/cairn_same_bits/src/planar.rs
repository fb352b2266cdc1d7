//! A small planar heap, with a shape of each family, a loaded chain and a character.

use cairn_solver::*;

const STEPS: u32 = 300;

/// The hash of the state at the end.
pub fn hash(simd: SimdLevel, executor: &dyn Executor) -> Result<u64, Error> {
    let mut world = World::planar();
    let mut settings = world.settings().clone();
    settings.simd = simd;
    world.set_settings(settings)?;
    let bowl = [
        [-9.0, 30.0],
        [-7.0, 0.0],
        [0.0, 0.3],
        [7.0, 0.0],
        [9.0, 30.0],
    ]
    .map(Vec2::from);
    let ground = Collider::new(Shape::Polyline(Polyline::through(&bowl)?));
    world.add_body(&BodyDef::new(BodyKind::Static).with_collider(ground))?;

    let corners = [[-0.4, -0.3], [0.4, -0.2], [0.3, 0.3], [-0.1, 0.4]].map(Vec2::from);
    let cross =
        [0.0, 1.5].map(|angle| (Shape::rectangle(0.8, 0.2), Vec3::ZERO, turn_about_z(angle)));
    let shapes = [
        Shape::rectangle(0.7, 0.5),
        Shape::circle(0.3),
        Shape::stadium(0.2, 0.4),
        Shape::polygon(&corners)?,
        Shape::ellipse(0.4, 0.2)?,
        Shape::round_rectangle(0.4, 0.3, 0.1),
        Shape::compound(&cross)?,
    ];
    for (shape, index) in shapes.iter().cycle().zip(0..132u8) {
        let place = Vec3::new(
            f32::from(index % 11) - 5.0,
            f32::from(index / 11) + 3.0,
            0.0,
        );
        let collider = Collider::new(shape.clone()).with_restitution(0.1 * f32::from(index % 4));
        world.add_body(
            &BodyDef::default()
                .with_collider(collider)
                .with_position(place),
        )?;
    }

    let mut last = BodyId::WORLD;
    for link in 0..8u8 {
        let anchor = Vec3::new(f32::from(link) - 2.0, 16.0, 0.0);
        let collider = Collider::new(Shape::rectangle(0.9, 0.2)).with_density(if link == 7 {
            200.0
        } else {
            1.0
        });
        let body = world.add_body(
            &BodyDef::default()
                .with_collider(collider)
                .with_position(anchor + Vec3::X * 0.5),
        )?;
        let [first, second] =
            [last, body].map(|end| world.joint_frame(end, anchor, Quat::IDENTITY));
        world.add_joint(
            &JointDef::new(JointKind::limited_hinge(-2.0, 2.0), last, body)
                .with_frames(first?, second?),
        )?;
        last = body;
    }
    let walker = BodyDef::default().with_collider(Collider::new(Shape::stadium(0.3, 1.0)));
    let walker = world.add_body(&walker.with_position(Vec3::new(-6.0, 1.0, 0.0)))?;
    world.set_character(walker, Some(&Character::default()))?;
    world.steer(walker, Vec3::X * 3.0)?;

    for _ in 0..STEPS {
        world.step_on(1.0 / 60.0, executor)?;
    }
    Ok(world.state_hash())
}
