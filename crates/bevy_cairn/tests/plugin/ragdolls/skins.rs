//! Limbs that are fitted to skin, or chosen by name.

use bevy::mesh::VertexAttributeValues;
use bevy::mesh::skinning::SkinnedMeshInverseBindposes;
use bevy_cairn::Shape;

use super::*;

/// Each with its parent, its start, and the middle and size of its box of skin, in m.
type Rig = &'static [(&'static str, usize, [f32; 3], Option<([f32; 3], [f32; 3])>)];

/// Its root is far from it, its head and forearm have no children, and one bone is only a handle.
const ROBOT: Rig = &[
    ("Bone", 0, [3.0, 0.0, 0.0], None),
    (
        "rig:Hips",
        0,
        [0.0, 1.0, 0.0],
        Some(([0.0, 1.2, 0.0], [0.3, 0.6, 0.3])),
    ),
    (
        "rig:Head",
        1,
        [0.0, 1.5, 0.0],
        Some(([0.0, 1.7, 0.0], [0.3, 0.4, 0.3])),
    ),
    (
        "rig:Hair",
        2,
        [0.0, 1.9, 0.0],
        Some(([0.0, 1.5, -0.3], [0.1, 0.8, 0.1])),
    ),
    (
        "rig:Arm",
        1,
        [0.2, 1.4, 0.0],
        Some(([0.4, 1.4, 0.0], [0.4, 0.1, 0.1])),
    ),
    (
        "rig:ForeArm",
        4,
        [0.6, 1.4, 0.0],
        Some(([0.85, 1.4, 0.0], [0.5, 0.08, 0.08])),
    ),
    (
        "rig:Leg01",
        0,
        [0.0, 0.9, 0.0],
        Some(([0.0, 0.45, 0.0], [0.2, 0.9, 0.2])),
    ),
    ("ArmControl", 0, [1.5, 1.4, 0.0], None),
];

fn with_skins() -> Game {
    let mut game = Game::with_meshes();
    game.init_asset::<SkinnedMeshInverseBindposes>()
        .insert_resource(Gravity::ZERO);
    game
}

/// In centimetres, and with a mesh for each box.
fn add_figure(game: &mut Game, rig: Rig, extra: impl Bundle) -> Entity {
    let model = game.spawn((
        Ragdoll::skinned(),
        Transform::from_scale(Vec3::splat(0.01)),
        extra,
    ));
    let mut joints = Vec::new();
    for &(name, parent, start, _) in rig {
        let (above, from) = joints
            .get(parent)
            .map_or((model, [0.0; 3]), |&above| (above, rig[parent].2));
        let place = Transform::from_translation(100.0 * (Vec3::from(start) - Vec3::from(from)));
        joints.push(game.spawn((Name::new(name), place, ChildOf(above))));
    }
    let binds = rig.iter().map(|bone| {
        Mat4::from_scale(Vec3::splat(100.0)) * Mat4::from_translation(-Vec3::from(bone.2))
    });
    let binds = SkinnedMeshInverseBindposes::from(Vec::from_iter(binds));
    let inverse_bindposes = game
        .world_mut()
        .resource_mut::<Assets<SkinnedMeshInverseBindposes>>()
        .add(binds);
    let skin = SkinnedMesh {
        inverse_bindposes,
        joints,
    };
    for (joint, (middle, size)) in rig
        .iter()
        .zip(0..)
        .filter_map(|(bone, joint)| Some((joint, bone.3?)))
    {
        let mesh = Mesh::from(Cuboid::from_size(size.into())).translated_by(middle.into());
        let joints = VertexAttributeValues::Uint16x4(vec![[0, joint, 0, 0]; 24]);
        let mesh = mesh
            .with_inserted_attribute(Mesh::ATTRIBUTE_JOINT_INDEX, joints)
            .with_inserted_attribute(Mesh::ATTRIBUTE_JOINT_WEIGHT, vec![[0.1, 0.9, 0.0, 0.0]; 24]);
        let mesh = game.add_mesh(mesh);
        game.spawn((Mesh3d(mesh), skin.clone(), ChildOf(model)));
    }
    game.frames(30);
    model
}

fn names(game: &Game, figure: Entity) -> Vec<String> {
    let mut names = Vec::from_iter(
        limbs(game, figure)
            .into_iter()
            .map(|limb| game.get::<Name>(limb).to_string()),
    );
    names.sort();
    names
}

#[test]
fn limbs_are_only_where_there_is_skin_and_have_its_size() {
    let mut game = with_skins();
    let figure = add_figure(&mut game, ROBOT, Name::new("sound robot"));
    assert_eq!(
        names(&game, figure),
        [
            "rig:Arm",
            "rig:ForeArm",
            "rig:Head",
            "rig:Hips",
            "rig:Leg01"
        ]
    );
    assert_eq!(game.simulation().stats().joints, 4);
    for &(name, _, _, skin) in ROBOT
        .iter()
        .filter(|bone| bone.3.is_some() && bone.0 != "rig:Hair")
    {
        let (limb, (middle, size)) = (limb(&game, figure, name), skin.unwrap());
        let Shape::Capsule { radius, length } = game.get::<Collider>(limb).shape() else {
            panic!("{name} is no capsule");
        };
        assert_at(game.position(limb), middle, 1e-3);
        assert_near(2.0 * radius, Vec3::from(size).min_element(), 0.02);
        assert_near(length + 2.0 * radius, Vec3::from(size).max_element(), 0.03);
        assert_eq!(
            game.entity(limb).contains::<RevoluteJoint>(),
            name == "rig:ForeArm"
        );
    }
    assert_eq!(warnings_about("sound robot"), [""; 0]);
}

#[test]
fn a_game_chooses_bones_shapes_masses_and_limits_by_name() {
    let mut game = with_skins();
    let head = (BoneSettings::default()
        .with_collider(Collider::sphere(0.1))
        .with_mass(9.0))
    .with_joint(LimbJoint::hinge(Dir3::Y, -0.3, 0.4));
    let bones = RagdollBones::default()
        .with("Head", head)
        .with("rig:Hair", default())
        .without("ForeArm");
    let figure = add_figure(&mut game, ROBOT, bones.clone());
    assert_eq!(
        names(&game, figure),
        ["rig:Arm", "rig:Hair", "rig:Head", "rig:Hips", "rig:Leg01"]
    );
    let head = limb(&game, figure, "rig:Head");
    assert_eq!(game.get::<Collider>(head).shape(), Shape::sphere(0.1));
    assert_near(game.mass(head), 9.0, 1e-4);
    assert_near(
        limbs(&game, figure)
            .iter()
            .map(|&limb| game.mass(limb))
            .sum(),
        70.0,
        1e-3,
    );
    // The forearm's skin is now the arm's.
    assert_near(game.position(limb(&game, figure, "rig:Arm")).x, 0.65, 1e-3);
    let hips = limb(&game, figure, "rig:Hips");
    game.entity(hips).insert(RigidBody::Static);
    game.entity(head)
        .insert(ConstantTorque::new(Vec3::Y * 20.0));
    game.frames(60);
    assert_at(game.rotation(head).to_scaled_axis(), Vec3::Y * 0.4, 0.02);

    let mut game = with_skins();
    let figure = add_figure(&mut game, ROBOT, bones.and_no_others());
    assert_eq!(names(&game, figure), ["rig:Hair", "rig:Head"]);
}

#[test]
fn a_rig_that_cannot_be_understood_is_named() {
    const SNAKE: Rig = &[
        ("b1", 0, [0.0; 3], Some(([0.5, 0.0, 0.0], [1.0, 0.2, 0.2]))),
        (
            "b2",
            0,
            [1.0, 0.0, 0.0],
            Some(([1.5, 0.0, 0.0], [1.0, 0.2, 0.2])),
        ),
    ];
    let mut game = with_skins();
    let snake = add_figure(&mut game, SNAKE, Name::new("nameless snake"));
    assert_eq!(limbs(&game, snake).len(), 2);
    assert_one_warning("nameless snake", "known name");
    add_figure(&mut game, &SNAKE[..1], Name::new("stiff snake"));
    assert_one_warning("stiff snake", "only one");
    add_figure(
        &mut game,
        ROBOT,
        (
            RagdollBones::default().without("Tial"),
            Name::new("misspelt robot"),
        ),
    );
    assert_one_warning("misspelt robot", "Tial");
    let mesh = game.add_mesh(Cuboid::default());
    game.spawn((Ragdoll::skinned(), Mesh3d(mesh), Name::new("statue")));
    game.frames(2);
    assert_one_warning("statue", "SkinnedMesh");
}

#[test]
fn bones_that_are_named_for_their_joints_get_hinged_elbows_and_knees() {
    const RIG: Rig = &[
        (
            "pelvis",
            0,
            [0.0, 1.0, 0.0],
            Some(([0.0, 1.2, 0.0], [0.3, 0.6, 0.3])),
        ),
        (
            "left_shoulder",
            0,
            [0.2, 1.4, 0.0],
            Some(([0.35, 1.4, 0.0], [0.3, 0.1, 0.1])),
        ),
        (
            "left_elbow",
            1,
            [0.5, 1.4, 0.0],
            Some(([0.65, 1.4, 0.0], [0.3, 0.1, 0.1])),
        ),
        (
            "left_hip",
            0,
            [0.1, 0.9, 0.0],
            Some(([0.1, 0.7, 0.0], [0.15, 0.4, 0.15])),
        ),
        (
            "left_knee",
            3,
            [0.1, 0.5, 0.0],
            Some(([0.1, 0.25, 0.0], [0.1, 0.5, 0.1])),
        ),
    ];
    let mut game = with_skins();
    let figure = add_figure(&mut game, RIG, ());
    let are_hinged = Vec::from_iter(RIG.iter().map(|bone| {
        let limb = limb(&game, figure, bone.0);
        game.entity(limb).contains::<RevoluteJoint>()
    }));
    assert_eq!(are_hinged, [false, false, true, false, true]);
}

#[test]
fn a_straight_knee_bends_away_from_its_toes_whichever_way_the_model_faces() {
    for toes in [Vec3::Z, Vec3::NEG_Z, Vec3::X, Vec3::NEG_X] {
        let part = |name, parent, y, middle: Vec3, size: Vec3| {
            let skin = Some((middle.to_array(), size.to_array()));
            (name, parent, [0.0, y, 0.0], skin)
        };
        let sole = Vec3::splat(0.08) + toes.abs() * 0.16;
        let rig = vec![
            part("Hips", 0, 1.0, Vec3::Y * 1.2, vec3(0.3, 0.6, 0.3)),
            part("Thigh", 0, 0.9, Vec3::Y * 0.7, vec3(0.15, 0.4, 0.15)),
            part("Shin", 1, 0.5, Vec3::Y * 0.3, vec3(0.1, 0.4, 0.1)),
            part("Foot", 2, 0.1, Vec3::Y * 0.04 + toes * 0.08, sole),
        ];
        let mut game = with_skins();
        let figure = add_figure(&mut game, rig.leak(), ());
        let thigh = limb(&game, figure, "Thigh");
        let ankle = bone(&game, figure, "Foot");
        game.entity(thigh).insert(RigidBody::Static);
        for (pull, bounds) in [(30.0, -0.03..0.03), (-30.0, -0.41..-0.3)] {
            game.insert_resource(Gravity(toes * pull));
            game.frames(120);
            let ahead = game.drawn_at(ankle).dot(toes);
            assert!(bounds.contains(&ahead), "{toes}, {pull}: {ahead}");
        }
    }
}
