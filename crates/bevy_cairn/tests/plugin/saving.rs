//! Bevy's own saving and loading of scenes.

use bevy::prelude::*;
use bevy_cairn::prelude::*;

use crate::{game::*, scenes};

fn save(game: &mut Game) -> String {
    scenes::save::<Or<(With<Name>, With<Transform>)>>(game.world_mut())
}

/// Into a game whose entities have other ids.
fn load(text: &str) -> Game {
    let mut game = Game::new();
    (0..77).for_each(|_| _ = game.spawn(()));
    scenes::load(game.world_mut(), text);
    game
}

pub fn named(game: &mut Game, name: &str) -> Entity {
    let world = game.world_mut();
    world
        .query::<(Entity, &Name)>()
        .iter(world)
        .find(|(_, own)| own.as_str() == name)
        .unwrap()
        .0
}

/// Things that do not touch each other, with every kind of component.
pub fn workshop() -> Game {
    let mut game = Game::new();
    game.settings().interpolation = false;
    let terrain = Collider::height_field(&[0.0; 9], 3, Vec3::splat(100.0)).unwrap();
    game.spawn((
        terrain,
        Friction::new(0.7)
            .with_static_coefficient(0.9)
            .with_combine_rule(CombineRule::Max),
        Name::new("terrain"),
    ));
    let pair = Collider::compound([
        (at(0.0, 0.0, 0.0), wedge()),
        (at(0.0, 1.0, 0.0), Collider::cone(0.3, 0.5)),
    ])
    .unwrap();
    let traits = (
        Mass(2.0),
        CenterOfMass(Vec3::Y * 0.1),
        AngularInertia::principal(Vec3::ONE),
        GravityScale(0.1),
        LinearDamping(0.1),
        AngularDamping(0.2),
        LockedAxes::PLANE_XY,
    );
    let forces = (
        ConstantForce::local(Vec3::X).with_point(Vec3::Y),
        ConstantTorque::new(Vec3::Z),
        (DragCoefficient(2.0), SolverChoice::Iterative),
        Gravitation::on_layer(2),
        Magnet::new(Vec3::X),
    );
    game.spawn((
        RigidBody::Dynamic,
        pair,
        at(0.0, 30.0, 0.0),
        traits,
        forces,
        SpawnOrder(3),
        SleepingDisabled,
        Name::new("flyer"),
    ));
    game.spawn((
        ForceField::air(Vec3::X)
            .with_region(FieldRegion::Sphere(9.0))
            .with_falloff(Falloff::Linear(20.0)),
        at(0.0, 30.0, 0.0),
    ));
    let parts = children![
        Collider::capsule(0.3, 0.5),
        (Collider::cylinder(2.0, 1.0), Sensor)
    ];
    game.spawn((
        RigidBody::Dynamic,
        at(10.0, 20.0, 0.0),
        PhysicsMaterial::RUBBER,
        CollisionLayers::new(1, 3),
        SurfaceVelocity(Vec3::Z),
        parts,
        Name::new("parts"),
    ));
    game.spawn((
        CharacterController::default().with_up(Dir3::Y),
        CharacterInput::default().with_velocity(Vec3::Z),
        at(20.0, 0.9, 0.0),
        Name::new("walker"),
    ));
    let car = game.spawn((
        Vehicle::default(),
        VehicleInput::default().with_throttle(1.0),
        Collider::cuboid(2.0, 0.4, 3.0),
        Mass(500.0),
        at(30.0, 0.6, 0.0),
        Name::new("car"),
    ));
    for (x, z) in [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)] {
        game.spawn((
            Wheel::new(Vec3::new(x, -0.3, z), 0.3).with_drive_torque(50.0),
            ChildOf(car),
        ));
    }
    let [a, b, c, d, e, f, g, h] = std::array::from_fn(|link| {
        game.spawn((
            cube(-10.0 - 2.0 * link as f32, 30.0, 0.0),
            Name::new(format!("link {link}")),
        ))
    });
    let before = |link: f32| Vec3::new(-9.0 - 2.0 * link, 30.0, 0.0);
    let joints = [
        game.spawn(
            RevoluteJoint::to_world(a)
                .with_anchor(before(0.0))
                .with_angle_limits(-1.0, 1.0)
                .with_motor(JointMotor::velocity(0.1, 5.0)),
        ),
        game.spawn((
            SphericalJoint::new(a, b)
                .with_anchor(before(1.0))
                .with_swing_limit(1.0),
            JointStrength::force(1e6),
            JointForces::default(),
        )),
        game.spawn(FixedJoint::new(b, c).with_anchor(before(2.0))),
        game.spawn(PrismaticJoint::new(c, d).with_anchor(before(3.0))),
        game.spawn(DistanceJoint::new(d, e).with_length(2.0)),
        game.spawn(SpringJoint::new(e, f).with_anchor(before(5.0))),
        game.spawn(GenericJoint::new(f, g).with_anchor(before(6.0))),
        game.spawn((GearJoint::new(g, h), JointDisabled)),
    ];
    joints
        .into_iter()
        .for_each(|joint| _ = game.entity(joint).insert(Name::new("joint")));
    game
}

#[track_caller]
fn assert_same_future(original: &mut Game, loaded: &mut Game) {
    original.frames(60);
    loaded.frames(60);
    for name in [
        "flyer", "parts", "walker", "car", "link 1", "link 4", "link 6", "link 7",
    ] {
        let [expected, actual] = [&mut *original, loaded].map(|game| {
            let body = named(game, name);
            game.position(body)
        });
        assert!(
            actual.distance(expected) < 0.02,
            "{name}: {actual} for {expected}"
        );
    }
    assert_eq!(
        loaded.simulation().stats().joints,
        original.simulation().stats().joints
    );
}

#[test]
fn a_scene_saved_at_any_time_goes_on_as_the_original_does() {
    for frames in [0, 20] {
        let mut original = workshop();
        original.frames(frames);
        let mut loaded = load(&save(&mut original));
        assert_same_future(&mut original, &mut loaded);
    }
}

/// The files in `released` were written by commit f14a5a8, and must never be edited.
#[test]
fn released_scenes_open_whole() {
    let mut original = workshop();
    original.frames(20);
    let text = include_str!("../released/workshop.scn.ron");
    let mut loaded = load(text);
    assert_same_components(&save(&mut loaded), text);
    assert_same_future(&mut original, &mut loaded);

    let mut loaded = load(include_str!("../released/ragdoll.scn.ron"));
    loaded.frames(10);
    let stats = loaded.simulation().stats();
    assert_eq!((stats.bodies, stats.joints), (15, 14));
}

#[test]
fn a_scene_keeps_rounded_shapes_voxels_casters_and_soft_joints() {
    let mut original = Game::weightless();
    let shapes = [
        wedge().rounded(0.1).unwrap(),
        Collider::round_cuboid(1.0, 2.0, 3.0, 0.1),
        Collider::capsule_endpoints(0.1, Vec3::X, Vec3::Z),
    ];
    for (index, shape) in shapes.iter().enumerate() {
        original.spawn((
            shape.clone(),
            at(0.0, 50.0, 0.0),
            Name::new(format!("shape {index}")),
        ));
    }
    let voxels = Voxels::new(Vec3::ONE, [IVec3::ZERO, IVec3::ONE]);
    let traits = (
        MaxLinearSpeed::default(),
        Dominance(2),
        CollisionMargin(0.1),
        DetectOverlaps,
        TransformExtrapolation,
    );
    let shown = (
        Position::from_xyz(1.0, 2.0, 3.0),
        ColliderOf::default(),
        CollidingEntities::default(),
    );
    let body = original.spawn((
        RigidBody::Dynamic,
        voxels.clone(),
        traits,
        shown,
        Name::new("chunk"),
    ));
    original.spawn((
        RayCaster::default().with_excluded(vec![body]),
        ShapeCaster::default(),
        Name::new("eye"),
    ));
    let rows = [JointRow::new(Vec3::X, Vec3::ZERO).with_offset(1.0)];
    let soft = (
        JointDamping {
            linear: 1.0,
            angular: 2.0,
        },
        JointCompliance {
            linear: 0.1,
            angular: 0.0,
        },
    );
    original.spawn((
        CustomJoint::to_world(body).with_rows(rows),
        soft,
        Name::new("guide"),
    ));
    let settings = ConstructorSettings::default().with_density_for_name("Rock", 3.0);
    original.spawn((settings.clone(), Name::new("level")));
    original.frames(2);

    let mut loaded = load(&save(&mut original));
    loaded.insert_resource(Gravity::ZERO);
    loaded.frames(2);
    let [body, eye, guide, level] =
        ["chunk", "eye", "guide", "level"].map(|name| named(&mut loaded, name));
    assert_eq!((loaded.get(body), loaded.get(body)), (voxels, Dominance(2)));
    assert_at(loaded.get::<Position>(body).0, [1.0, 2.0, 3.0], 1e-4);
    assert_eq!(loaded.get::<RayCaster>(eye).excluded, [body]);
    assert_eq!((loaded.get(guide), loaded.get(guide)), soft);
    assert!(loaded.simulation().joint(guide).is_some());
    assert_eq!(loaded.get::<ConstructorSettings>(level), settings);
    for (index, shape) in shapes.iter().enumerate() {
        let entity = named(&mut loaded, &format!("shape {index}"));
        let [own, wanted] = [&loaded.get(entity), shape].map(|own| own.aabb(&Transform::IDENTITY));
        assert_eq!(own, wanted);
    }
}

#[test]
fn a_saved_ragdoll_comes_back_once() {
    let mut original = Game::new();
    original.spawn(Ragdoll::humanoid(1.8));
    original.frames(10);
    let mut loaded = load(&save(&mut original));
    loaded.frames(10);
    let stats = loaded.simulation().stats();
    assert_eq!((stats.bodies, stats.joints), (15, 14));
}

#[test]
fn a_saved_position_goes_along_with_where_its_scene_is_put() {
    let mut game = Game::weightless();
    game.spawn((
        cube(1.0, 0.0, 0.0),
        Position::default(),
        Name::new("prefab"),
    ));
    game.frames(2);
    let mut game = load(&save(&mut game));
    game.insert_resource(Gravity::ZERO);
    let (prefab, root) = (named(&mut game, "prefab"), game.spawn(at(10.0, 0.0, 0.0)));
    game.entity(prefab).insert(ChildOf(root));
    game.frames(2);
    assert_at(game.get::<Position>(prefab).0, [11.0, 0.0, 0.0], 1e-5);
}

/// Each of the plugin's components that `original` has is as often in `text`.
#[track_caller]
pub fn assert_same_components(text: &str, original: &str) {
    let names = original.split('"');
    for name in names.filter(|name| name.starts_with("bevy_cairn::")) {
        let name = format!("\"{name}\"");
        let [actual, expected] = [text, original].map(|own| own.matches(&name).count());
        assert_eq!(actual, expected, "{name}");
    }
}
