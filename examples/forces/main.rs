//! Six textbook experiments side by side: slope, bounce, drag, blast, magnets and water.

mod exhibits;

use bevy::prelude::*;
use bevy_cairn::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};
use cairn_examples::*;

use crate::exhibits::{Blast, Bouncer, EXHIBITS, Faller, Pool, Slider};

fn main() {
    App::new()
        .add_plugins(ExamplePlugin {
            title: "forces",
            view: Orbit::new(vec3(-3.3, 1.0, 0.3), 34.0, 0.0, 0.56),
            sun: vec3(-0.55, 0.85, 0.7),
            shot: default(),
        })
        .add_plugins(scene)
        .add_systems(Update, fill_pool)
        .add_systems(EguiPrimaryContextPass, show_labels)
        .run();
}

fn scene(app: &mut App) {
    let spawn = (
        exhibits::slope,
        exhibits::bounce,
        exhibits::drag,
        exhibits::blast,
        exhibits::magnets,
        exhibits::water,
    );
    app.add_systems(
        BuildScene,
        (
            |mut commands: Commands| _ = commands.spawn(ground()),
            spawn.chain(),
        )
            .chain(),
    )
    .add_systems(FixedUpdate, exhibits::repeat)
    .add_observer(exhibits::set_off);
}

fn fill_pool(
    pools: Query<(Entity, &Pool), Added<Pool>>,
    assets: Res<AssetServer>,
    mut commands: Commands,
) {
    for (entity, pool) in &pools {
        let water = StandardMaterial {
            alpha_mode: AlphaMode::Blend,
            perceptual_roughness: 0.15,
            ..hex(0x1f8fe0).with_alpha(0.55).into()
        };
        let look = (
            Mesh3d(assets.add(Cuboid::from_size(pool.0).into())),
            MeshMaterial3d(assets.add(water)),
        );
        commands
            .entity(entity)
            .try_insert((look, bevy::light::NotShadowCaster));
    }
}

fn show_labels(
    mut contexts: EguiContexts,
    sliders: Query<(&Slider, &LinearVelocity)>,
    bouncers: Query<&Bouncer>,
    fallers: Query<(&Faller, &LinearVelocity)>,
    mut air: Single<&mut ForceField, Without<Pool>>,
    callouts: Callouts,
    mut commands: Commands,
) -> Result {
    let list = |items: &mut dyn Iterator<Item = String>| Vec::from_iter(items).join(", ");
    let readings = [
        list(
            &mut sliders
                .iter()
                .map(|(own, velocity)| format!("{} {:.1}", own.0, velocity.length())),
        ) + " m/s",
        format!(
            "to {} of the drop",
            list(&mut bouncers.iter().map(|own| format!("{:.2}", own.rebound)))
        ),
        list(
            &mut fallers
                .iter()
                .map(|(own, velocity)| format!("{} {:.1}", own.0, velocity.y.abs())),
        ) + " m/s",
        "the wall shelters the blue stack".into(),
        "red seeks blue".into(),
        "200, 500, 800 and 2,500 kg/m³".into(),
    ];
    let context = contexts.ctx_mut()?;
    for ((name, origin), reading) in EXHIBITS.into_iter().zip(readings) {
        callouts.show(
            context,
            origin + Vec3::Z * 2.6,
            Vec2::Y * 14.0,
            format!("{name}\n{reading}"),
        );
    }
    scene_window("Forces").show(context, |ui| {
        if let FieldKind::Air { wind, .. } = &mut air.kind {
            ui.add(egui::Slider::new(&mut wind.x, -3.0..=3.0).text("wind"));
        }
        if ui.button("blast").clicked() {
            commands.trigger(Blast);
        }
    });
    Ok(())
}

#[test]
fn each_ball_rebounds_to_its_restitution_squared_and_only_the_rubber_holds_on_the_slope() {
    let mut scene = Headless::new(scene);
    for (name, moved) in scene.travel(1.0, |own: &Slider| own.0) {
        assert_eq!(moved.length() < 0.01, name == "rubber", "{name}: {moved}");
    }
    scene.run_for(1.5);
    let mut balls = scene.world_mut().query::<(&Bouncer, &Restitution)>();
    for (ball, restitution) in balls.iter(scene.world()) {
        assert!(
            (ball.rebound - restitution.coefficient.powi(2)).abs() < 0.01,
            "{}",
            ball.rebound
        );
    }
}
