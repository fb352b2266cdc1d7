//! Ragdolls: limp ones down the stairs, driven ones on stands, and skinned ones from a glTF file. One walks
//! through litter, falls and gets up.

use bevy::prelude::*;
use bevy_cairn::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};
use cairn_examples::*;

/// A figure that does its exercises, this many seconds ahead of the clock.
#[derive(Component)]
struct Gymnast(f32);

/// A character with a skinned model below it, and the seconds until it next falls or gets up.
#[derive(Component)]
struct Stroller(f32);

fn main() {
    App::new()
        .add_plugins(ExamplePlugin {
            title: "ragdoll",
            view: Orbit::new(vec3(-1.3, 1.7, 0.0), 14.5, 0.12, 0.24),
            sun: vec3(-0.55, 0.85, 0.7),
            shot: default(),
        })
        .insert_resource(Shot {
            radius: 0.12,
            mass: 8.0,
            speed: 25.0,
        })
        .add_plugins(scene)
        .add_systems(Update, hurry)
        .add_systems(EguiPrimaryContextPass, show_controls)
        .run();
}

fn scene(app: &mut App) {
    app.add_systems(BuildScene, (spawn_scene, spawn_stroller))
        .add_systems(FixedUpdate, stroll)
        .add_systems(Update, (dress_limbs, exercise));
}

fn spawn_scene(assets: Res<AssetServer>, mut commands: Commands) {
    commands.spawn(ground());
    for step in 1..=8 {
        let (height, z) = (0.3 * step as f32, 1.0 - 0.42 * step as f32);
        commands.spawn((
            RigidBody::Static,
            Collider::cuboid(4.2, height, 0.42),
            Transform::from_xyz(-1.6, 0.5 * height, z),
            Paint(0xf2efe8),
        ));
    }
    for (index, color) in PALETTE.into_iter().take(6).enumerate() {
        let place = Transform::from_xyz(
            -3.0 + 1.3 * (index % 3) as f32,
            2.6 + 2.2 * (index / 3) as f32,
            -2.2,
        );
        let mut figure = commands.spawn((
            place.with_rotation(Quat::from_rotation_x(0.4)),
            LinearVelocity(Vec3::Z * 1.5),
            Visibility::default(),
        ));
        match index % 2 {
            0 => figure.insert((Ragdoll::humanoid(1.8), Paint(color))),
            _ => figure.insert((
                Ragdoll::skinned(),
                WorldAssetRoot(assets.load("level.glb#Scene3")),
            )),
        };
    }
    for (index, color) in [PALETTE[5], PALETTE[3]].into_iter().enumerate() {
        let place =
            Transform::from_xyz(1.7 + 1.8 * index as f32, 0.6, 0.0).looking_to(Vec3::Z, Vec3::Y);
        commands.spawn((
            Ragdoll::humanoid(1.8).with_strength(1.0),
            place,
            Gymnast(0.5 * index as f32),
            Paint(color),
        ));
        let stand = Transform::from_translation(place.translation.with_y(0.75) - Vec3::Z * 0.2);
        commands.spawn((
            RigidBody::Static,
            Collider::cylinder(0.04, 1.5),
            CollisionLayers::NONE,
            stand,
            Paint(0x565d6b),
        ));
    }
}

fn spawn_stroller(assets: Res<AssetServer>, mut commands: Commands) {
    let model = (
        WorldAssetRoot(assets.load("level.glb#Scene3")),
        Transform::from_xyz(0.0, -0.9, 0.0).looking_to(Vec3::Z, Vec3::Y),
    );
    commands.spawn((
        CharacterController::default(),
        Stroller(3.0),
        Transform::from_xyz(-3.5, 0.91, 4.6),
        Visibility::default(),
        children![model],
    ));
    let mut rng = fastrand::Rng::with_seed(3);
    for index in 0..14 {
        let place = vec3(
            0.6 * index as f32 - 4.5,
            0.0,
            3.6 + 0.9 * (index % 3) as f32,
        );
        commands.spawn(litter(&mut rng, place));
    }
}

fn stroll(
    stroller: Single<(
        &mut Stroller,
        &mut CharacterInput,
        &mut Transform,
        &Children,
    )>,
    ragdolls: Query<&Ragdoll>,
    time: Res<Time>,
    mut commands: Commands,
) {
    let (mut stroller, mut input, mut place, children) = stroller.into_inner();
    stroller.0 -= time.delta_secs();
    if stroller.0 < 0.0 {
        stroller.0 = 4.0;
        match ragdolls.contains(children[0]) {
            true => commands.entity(children[0]).insert(GetUp::over(0.8)),
            false => commands.entity(children[0]).insert(Ragdoll::skinned()),
        };
    }
    if place.translation.x.abs() > 3.0 && !ragdolls.contains(children[0]) {
        let way = Vec3::X * -place.translation.x;
        place.look_to(way, Vec3::Y);
    }
    input.velocity = place.forward() * if stroller.0 < 3.2 { 2.0 } else { 0.0 };
}

fn hurry(keys: Res<ButtonInput<KeyCode>>, mut stroller: Single<&mut Stroller>) {
    if keys.just_pressed(KeyCode::KeyK) {
        stroller.0 = 0.0;
    }
}

/// Paints the limbs of the built-in figures, and pins each gymnast by the hips.
fn dress_limbs(
    limbs: Query<(Entity, &LimbOf, &Name, &Transform), Added<Limb>>,
    figures: Query<(&Paint, Has<Gymnast>)>,
    mut commands: Commands,
) {
    for (limb, figure, name, place) in &limbs {
        let Ok((&paint, is_gymnast)) = figures.get(figure.0) else {
            continue;
        };
        commands.entity(limb).insert(paint);
        if is_gymnast && name.as_str() == "hips" {
            commands.entity(limb).insert(
                FixedJoint::to_world(limb)
                    .with_anchor(place.translation)
                    .with_basis(Quat::IDENTITY),
            );
        }
    }
}

/// Writes the bones as an animation would. The motors do the rest.
fn exercise(
    gymnasts: Query<(&Gymnast, &Limbs)>,
    limbs: Query<(&Limb, &Name)>,
    mut bones: Query<&mut Transform>,
    time: Res<Time<Physics>>,
) {
    for (gymnast, own) in &gymnasts {
        let beat = 3.0 * (time.elapsed_secs() + gymnast.0);
        for (limb, name) in limbs.iter_many(own.iter()) {
            let side = if name.ends_with(".L") { -1.0 } else { 1.0 };
            let stride = side * beat.sin();
            let rotation = match name.split('.').next() {
                Some("upper_arm") => Quat::from_rotation_z(side * (1.1 + 0.5 * beat.cos())),
                Some("forearm") => Quat::from_rotation_x(1.0 - 0.7 * stride),
                Some("thigh") => Quat::from_rotation_x(0.35 + 0.7 * stride),
                Some("shin") => Quat::from_rotation_x(-0.8 - 0.6 * stride),
                _ => continue,
            };
            if let Ok(mut bone) = bones.get_mut(limb.bone()) {
                bone.rotation = rotation;
            }
        }
    }
}

fn show_controls(
    mut contexts: EguiContexts,
    mut gymnasts: Query<&mut Ragdoll, With<Gymnast>>,
) -> Result {
    let mut strength = gymnasts
        .iter()
        .next()
        .map_or(0.0, |ragdoll| ragdoll.strength);
    scene_window("Ragdolls").show(contexts.ctx_mut()?, |ui| {
        ui.add(egui::Slider::new(&mut strength, 0.0..=2.0).text("strength"));
        ui.label("K: knock the walker out, or get it up");
    });
    gymnasts
        .iter_mut()
        .for_each(|mut ragdoll| ragdoll.strength = strength);
    Ok(())
}

#[test]
fn the_skinned_figures_bones_follow_their_limbs_down_the_stairs() {
    let mut scene = Headless::new(scene);
    scene.wait_for::<bevy::mesh::skinning::SkinnedMesh>();
    scene.run_for(12.0);
    let mut figures = scene
        .world_mut()
        .query_filtered::<&Limbs, (With<WorldAssetRoot>, Without<ChildOf>)>();
    let world = scene.world();
    assert_eq!(figures.iter(world).count(), 3);
    for limbs in figures.iter(world) {
        assert_eq!(limbs.len(), 17);
        for limb in limbs.iter() {
            let bone = world
                .get::<GlobalTransform>(world.get::<Limb>(limb).unwrap().bone())
                .unwrap()
                .translation();
            let body = world.resource::<Simulation>().body(limb).unwrap();
            assert!(
                bone.distance(body.position) < 0.25 && (0.0..3.0).contains(&bone.y),
                "{bone} and {body:?}"
            );
            assert!(body.linear_velocity.length() < 0.1, "{body:?}");
        }
    }
}
