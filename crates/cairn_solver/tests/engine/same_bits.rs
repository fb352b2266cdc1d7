use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::support::*;

/// One large island and many small ones, swept and direct, with every shape and kind of body.
fn busy_world() -> World {
    let (mut rng, mut world) = (Rng::with_seed(6), World::new());
    configure(&mut world, |settings| settings.contact_events = true);
    let floor = add_floor(&mut world, slab());
    add_pyramid(&mut world, 36, -10.0);
    for row in 0..8 {
        add_pyramid(&mut world, 10, -14.0 - 2.0 * row as f32);
    }
    let paddle = BodyDef::new(BodyKind::Kinematic)
        .with_collider(Collider::new(Shape::cuboid(8.0, 1.0, 0.5)));
    world
        .add_body(&paddle.with_angular_velocity(Vec3::Y))
        .unwrap();
    let mut previous = floor;
    for index in 0..300 {
        let place = Vec3::new(
            (index % 6) as f32,
            (index / 36) as f32 + 1.5,
            (index / 6 % 6) as f32,
        ) * 1.1;
        let collider =
            random_collider(&mut rng).with_restitution(if index % 7 == 0 { 0.6 } else { 0.0 });
        let body = dynamic(collider, place)
            .with_rotation(random_rotation(&mut rng))
            .with_angular_velocity(random_vector(&mut rng) * 3.0);
        let body = world.add_body(&body).unwrap();
        let kinds = [
            JointKind::ball(),
            JointKind::limited_hinge(-0.5, 1.0),
            JointKind::Fixed,
        ];
        if let Some(kind) = kinds.get((index % 12usize).wrapping_sub(1)) {
            join(
                &mut world,
                kind.clone(),
                [previous, body],
                place - 0.5 * Vec3::X,
                Vec3::X,
            );
        }
        previous = body;
    }
    let hills: Vec<_> = (0..900).map(|_| rng.f32()).collect();
    let hills = Shape::height_field(&hills, 30, Vec3::new(0.8, 0.4, 0.8)).unwrap();
    add_static(&mut world, hills, Vec3::X * -40.0);
    for tile in 0..12 {
        add_static(
            &mut world,
            cube().shape,
            Vec3::new(tile as f32 - 46.0, 0.2, 0.0),
        );
    }
    for index in 0..300 {
        let place = Vec3::new(
            (index % 10 - 35) as f32,
            (index / 100 + 1) as f32,
            (index / 10 % 10 - 5) as f32,
        );
        let body = dynamic(random_solid(&mut rng), place * 1.3)
            .with_rotation(random_rotation(&mut rng))
            .with_linear_velocity(random_vector(&mut rng) * 4.0);
        world.add_body(&body).unwrap();
    }
    for y in 0..20 {
        add(&mut world, cube(), [20.0, y as f32 + 0.5, 0.0]);
    }
    world
        .add_body(&dynamic(ball(), [10.0, 12.0, 0.1]).with_linear_velocity(Vec3::X * 15.0))
        .unwrap();
    let mut above = BodyId::WORLD;
    for x in 0..10 {
        let link = add(
            &mut world,
            random_collider(&mut rng),
            [x as f32 + 2.5, 9.0, 3.0],
        );
        let kind = match x % 3 {
            0 => JointKind::Ball(BallJoint::default().with_cone(0.7).with_twist(-0.2, 0.2)),
            1 => JointKind::Hinge(Axis::FREE.with_motor(Motor::position(0.5, 1.0, 2.0))),
            _ => JointKind::rope(0.1),
        };
        join(
            &mut world,
            kind,
            [above, link],
            [x as f32 + 2.0, 9.0, 3.0],
            Vec3::X,
        );
        above = link;
    }
    world
}

fn history(
    executor: &dyn Executor,
    change: impl FnOnce(&mut Settings),
) -> (Vec<u64>, Vec<Residual>) {
    let mut world = busy_world();
    configure(&mut world, change);
    let step = |_| {
        world.step_on(DT, executor).unwrap();
        let mut hasher = DefaultHasher::new();
        (world.state_hash(), format!("{:?}", world.contact_events())).hash(&mut hasher);
        hasher.finish()
    };
    ((0..150).map(step).collect(), world.residuals().to_vec())
}

/// A heap of chains, with all that a body or a joint has to ask for.
fn restrained_world() -> World {
    let (mut rng, mut world) = (Rng::with_seed(3), World::new());
    add_floor(&mut world, slab());
    let sensor = Collider::new(Shape::sphere(2.0))
        .with_sensor(true)
        .with_overlap_detection(true);
    world
        .add_body(&BodyDef::new(BodyKind::Static).with_collider(sensor))
        .unwrap();
    let mut previous = BodyId::WORLD;
    for index in 0..120 {
        let place = Vec3::new(
            (index % 4) as f32,
            (index / 16) as f32 + 1.0,
            (index / 4 % 4) as f32,
        ) * 1.3;
        let mut collider = random_collider(&mut rng);
        collider.shape = collider
            .shape
            .rounded(0.05 * f32::from(index % 5 == 0))
            .unwrap();
        let body = add(&mut world, collider, place);
        let dynamics = match rng.u8(..6) {
            // These have no joints, through which they could push themselves along.
            _ if index % 12 == 0 => Dynamics::default().with_dominance(1),
            0 => Dynamics::default()
                .with_max_linear_speed(2.0)
                .with_max_angular_speed(1.0),
            1 => Dynamics::default().with_solver(SolverChoice::Direct),
            _ => Dynamics::default(),
        };
        world.set_dynamics(body, &dynamics).unwrap();
        let screw = [
            JointRow::new(Vec3::X, Vec3::X * 0.1),
            JointRow::new(Vec3::Y, Vec3::Z),
        ];
        if let Some(kind) = [
            JointKind::ball(),
            JointKind::Fixed,
            JointKind::Custom(screw.into()),
        ]
        .get((index % 4usize).wrapping_sub(1))
        .filter(|_| index % 12 != 1)
        {
            let frames = [previous, body].map(|end| {
                world
                    .joint_frame(end, place - 0.6 * Vec3::X, Quat::IDENTITY)
                    .unwrap()
            });
            let mut joint =
                JointDef::new(kind.clone(), previous, body).with_frames(frames[0], frames[1]);
            (joint.damping, joint.compliance) = ([0.5; 2], [[0.0, 1e-2, 1e-7][rng.usize(..3)]; 2]);
            world.add_joint(&joint).unwrap();
        }
        previous = body;
    }
    world
}

#[test]
fn caps_dominance_borders_and_soft_joints_stay_calm_and_give_the_same_bits() {
    let history = |simd, threads| {
        let (mut world, pool) = (restrained_world(), ThreadPool::new(threads).unwrap());
        configure(&mut world, |settings| settings.simd = simd);
        let step = |_| {
            world.step_on(DT, &pool).unwrap();
            // The highest falls 10 m, which gives it 14 m/s.
            assert!(top_speed(&world) < 25.0, "{} m/s", top_speed(&world));
            (world.state_hash(), world.detected_overlaps().to_vec())
        };
        Vec::from_iter((0..200).map(step))
    };
    let reference = history(SimdLevel::Baseline, 1);
    assert!(!reference[199].1.is_empty());
    for simd in SimdLevel::supported() {
        assert!(history(simd, 3) == reference, "{simd}");
    }
}

/// Its helpers come only when the work is over.
struct LateHelpers;

impl Executor for LateHelpers {
    fn threads(&self) -> usize {
        4
    }

    fn run(&self, helpers: usize, work: &(dyn Fn() + Sync)) {
        (0..=helpers).for_each(|_| work());
    }
}

#[test]
fn every_simd_level_and_thread_count_gives_the_same_bits() {
    let (reference, _) = history(&SingleThread, |settings| {
        settings.simd = SimdLevel::Baseline
    });
    for simd in SimdLevel::supported() {
        for threads in [1, 2, 3, 8] {
            let pool = ThreadPool::new(threads).unwrap();
            let (hashes, _) = history(&pool, |settings| settings.simd = simd);
            let parted = hashes.iter().zip(&reference).position(|(a, b)| a != b);
            assert_eq!(parted, None, "{simd} on {threads} threads");
        }
    }
    assert_eq!(history(&LateHelpers, |_| {}).0, reference);
}

#[test]
fn measuring_the_residual_changes_nothing_and_is_itself_reproducible() {
    let alone = history(&SingleThread, |settings| {
        (settings.measure_residual, settings.simd) = (true, SimdLevel::Baseline);
    });
    let shared = history(&ThreadPool::new(3).unwrap(), |settings| {
        settings.measure_residual = true
    });
    assert_eq!(alone, shared);
    assert_eq!(alone.0, history(&SingleThread, |_| {}).0);
}

/// Each block of contacts takes the kernel for its fullest manifold.
#[test]
fn a_body_moves_alike_whatever_shares_its_lanes() {
    for seed in 0..30 {
        let [alone, with_cube] = [false, true].map(|has_cube| {
            let (mut world, mut rng) = (sleepless(), Rng::with_seed(seed));
            add_floor(&mut world, slab());
            let shape = [Shape::sphere(0.4), Shape::capsule(0.2, 0.6), cube().shape];
            let body = dynamic(Collider::new(shape[seed as usize % 3].clone()), Vec3::Y)
                .with_rotation(random_rotation(&mut rng))
                .with_linear_velocity(random_vector(&mut rng) * 2.0)
                .with_angular_velocity(random_vector(&mut rng) * 8.0);
            let body = world.add_body(&body).unwrap();
            if has_cube {
                add(&mut world, cube(), [40.0, 0.5, 0.0]);
            }
            run(&mut world, 150);
            format!("{:?}", state(&world, body))
        });
        assert_eq!(alone, with_cube, "seed {seed}");
    }
}

/// It has enough pairs, coming and going, to be sorted in memory several times.
#[test]
fn a_busy_world_repeats_from_a_snapshot_and_ends_only_contacts_that_started() {
    let (mut world, mut touching) = (busy_world(), BTreeSet::new());
    let mut snapshot = world.snapshot();
    for step in 0..150 {
        if step == 40 {
            snapshot = world.snapshot();
        }
        run(&mut world, 1);
        for event in world.contact_events() {
            let is_news = match event.started {
                true => touching.insert(event.bodies),
                false => touching.remove(&event.bodies),
            };
            assert!(is_news, "{event:?} at {step}");
        }
    }
    let mut again = World::new();
    again.restore(&snapshot);
    run(&mut again, 110);
    assert_eq!(again.state_hash(), world.state_hash());
}

#[test]
fn a_hook_runs_on_the_calling_thread_while_helpers_share_the_step() {
    let hashes = [1, 3].map(|threads| {
        let (mut world, pool) = (World::new(), ThreadPool::new(threads).unwrap());
        let mut floor = slab();
        floor.uses_hook = true;
        add_floor(&mut world, floor);
        add_pyramid(&mut world, 40, 0.0);
        let (caller, calls) = (std::thread::current().id(), std::cell::Cell::new(0));
        for _ in 0..10 {
            let hook = |_: &World, _: &mut PendingContact| {
                calls.set(calls.get() + u32::from(std::thread::current().id() == caller));
            };
            world.step_with_hook(DT, &pool, hook).unwrap();
        }
        assert_eq!(calls.get(), 400);
        world.state_hash()
    });
    assert_eq!(hashes[0], hashes[1]);
}
