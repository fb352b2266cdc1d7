//! Ragdolls under a playing `AnimationPlayer`.

use bevy::animation::{AnimatedBy, AnimationTargetId, animated_field};
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_cairn::prelude::*;

/// The clip swings the right arm out sideways and back, between these angles, in two seconds.
const SWING: [f32; 2] = [0.6, 1.4];

struct Stage {
    app: App,
    figure: Entity,
    arm: Entity,
}

impl Stage {
    fn new(ragdoll: Ragdoll, is_pinned: bool) -> Self {
        let mut app = App::new();
        app.add_plugins((
            MinimalPlugins,
            TransformPlugin,
            AssetPlugin::default(),
            AnimationPlugin,
        ))
        .add_plugins(PhysicsPlugin::default())
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
        app.finish();
        app.world_mut().spawn(Collider::half_space(Vec3::Y));
        let figure = app
            .world_mut()
            .spawn((ragdoll, Transform::from_xyz(0.0, 0.05, 0.0)))
            .id();
        app.update();
        let world = app.world_mut();
        let mut limb = |wanted: &str| {
            let mut limbs = world.query::<(Entity, &Limb, &Name)>();
            let (entity, limb, _) = limbs
                .iter(world)
                .find(|own| own.2.as_str() == wanted)
                .unwrap();
            (entity, limb.bone())
        };
        let ((chest, _), (_, arm)) = (limb("chest"), limb("upper_arm.R"));
        if is_pinned {
            world.entity_mut(chest).insert(RigidBody::Static);
        }

        let (mut clip, target) = (
            AnimationClip::default(),
            AnimationTargetId::from_name(&"arm".into()),
        );
        let keys = [(0.0, SWING[0]), (1.0, SWING[1]), (2.0, SWING[0])]
            .map(|(time, angle)| (time, Quat::from_rotation_z(angle)));
        let curve = AnimatableKeyframeCurve::new(keys).unwrap();
        clip.add_curve_to_target(
            target,
            AnimatableCurve::new(animated_field!(Transform::rotation), curve),
        );
        let (graph, node) =
            AnimationGraph::from_clip(world.resource_mut::<Assets<AnimationClip>>().add(clip));
        let graph = AnimationGraphHandle(world.resource_mut::<Assets<AnimationGraph>>().add(graph));
        let mut player = AnimationPlayer::default();
        player.play(node).repeat();
        world.entity_mut(figure).insert((player, graph));
        world.entity_mut(arm).insert((target, AnimatedBy(figure)));
        Self { app, figure, arm }
    }

    /// Runs for `seconds`. Gives the most that the arm was off its animation, and that it turned in a frame.
    fn run(&mut self, seconds: f32) -> (f32, f32) {
        let shown = |stage: &Self| {
            stage
                .app
                .world()
                .get::<Transform>(stage.arm)
                .unwrap()
                .rotation
        };
        (0..(64.0 * seconds) as u32).fold((0.0, 0.0), |(error, turn): (f32, f32), _| {
            let before = shown(self);
            self.app.update();
            let player = self
                .app
                .world()
                .get::<AnimationPlayer>(self.figure)
                .unwrap();
            let time = player.playing_animations().next().unwrap().1.seek_time();
            let wanted = Quat::from_rotation_z(SWING[1].lerp(SWING[0], (time - 1.0).abs()));
            (
                error.max(shown(self).angle_between(wanted)),
                turn.max(shown(self).angle_between(before)),
            )
        })
    }
}

#[test]
fn a_strong_arm_follows_its_animation_and_a_limp_one_hangs() {
    let mut stage = Stage::new(Ragdoll::humanoid(1.8).with_strength(1.0), true);
    stage.run(1.0);
    let (error, _) = stage.run(4.0);
    assert!(error < 0.1, "{error}");
    stage
        .app
        .world_mut()
        .get_mut::<Ragdoll>(stage.figure)
        .unwrap()
        .strength = 0.0;
    stage.run(6.0);
    let (error, turn) = stage.run(2.0);
    assert!(error > 1.2 && turn < 0.01, "{error}, {turn}");
}

#[test]
fn a_fallen_figure_blends_back_to_its_animation() {
    let mut stage = Stage::new(Ragdoll::humanoid(1.8), false);
    assert!(stage.run(4.0).0 > 0.3);
    stage
        .app
        .world_mut()
        .entity_mut(stage.figure)
        .insert(GetUp::over(1.0));
    let (_, turn) = stage.run(1.1);
    assert!(turn < 0.08, "{turn}");
    let (error, _) = stage.run(2.0);
    assert!(error < 2e-3, "{error}");
    let world = stage.app.world();
    assert!(
        (world
            .get::<GlobalTransform>(stage.arm)
            .unwrap()
            .translation()
            .y
            - 0.81 * 1.8)
            .abs()
            < 0.02
    );
    assert_eq!(world.resource::<Simulation>().stats().bodies, 1);
}
