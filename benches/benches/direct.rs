//! A whole step of ten standing towers, and of ten hanging chains, solved directly and swept.

use cairn_solver::{
    BodyDef, BodyId, BodyKind, Collider, Dynamics, Error, JointDef, JointKind, Quat, Shape,
    SolverChoice, Vec3, World,
};
use criterion::{Criterion, criterion_group, criterion_main};

const COLUMNS: usize = 10;
const HEIGHT: usize = 16;
const DT: f32 = 1.0 / 60.0;

fn columns(are_chains: bool, direct_solver: bool) -> Result<World, Error> {
    let mut world = World::new();
    let mut settings = world.settings().clone();
    (settings.sleeping, settings.direct_solver) = (false, direct_solver);
    world.set_settings(settings)?;
    let floor =
        BodyDef::new(BodyKind::Static).with_collider(Collider::new(Shape::cuboid(99.0, 1.0, 9.0)));
    world.add_body(&floor.with_position(Vec3::Y * if are_chains { -9.0 } else { 0.0 }))?;
    for column in 0..COLUMNS {
        let mut above = BodyId::WORLD;
        for level in (1..=HEIGHT).rev() {
            let place = Vec3::new(2.0 * column as f32, level as f32, 0.0);
            let cube =
                BodyDef::default().with_collider(Collider::new(Shape::cuboid(1.0, 1.0, 1.0)));
            let cube = world.add_body(&cube.with_position(place))?;
            world.set_dynamics(cube, &Dynamics::default().with_solver(SolverChoice::Direct))?;
            if are_chains {
                let frame = |body| world.joint_frame(body, place + 0.5 * Vec3::Y, Quat::IDENTITY);
                let joint = JointDef::new(JointKind::ball(), above, cube);
                world.add_joint(&joint.with_frames(frame(above)?, frame(cube)?))?;
            }
            above = cube;
        }
    }
    Ok(world)
}

fn steps(criterion: &mut Criterion) {
    for (scene, are_chains) in [("towers", false), ("chains", true)] {
        for (solver, is_direct) in [("direct", true), ("iterative", false)] {
            let mut world = columns(are_chains, is_direct).expect("the scene is valid");
            criterion.bench_function(&format!("{scene}/{solver}"), |bencher| {
                bencher.iter(|| world.step(DT));
                assert_eq!(
                    world.stats().direct_islands,
                    if is_direct { COLUMNS } else { 0 }
                );
            });
        }
    }
}

criterion_group!(benches, steps);
criterion_main!(benches);
