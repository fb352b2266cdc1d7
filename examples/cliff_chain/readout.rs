//! The scene's sliders and buttons, and each grip's tension and slip.

use bevy::prelude::*;
use bevy_cairn::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{Button, Slider},
};
use cairn_examples::{Callouts, Reset, scene_window};

use crate::{
    chain::{Grip, LetGo, MASS},
    conditions::Conditions,
};

pub fn show_controls(
    mut contexts: EguiContexts,
    mut conditions: ResMut<Conditions>,
    grips: Query<&Grip, Without<JointDisabled>>,
    mut commands: Commands,
) -> Result {
    scene_window("Cliff chain").show(contexts.ctx_mut()?, |ui| {
        let grip = Slider::new(&mut conditions.grip, 1.0..=f32::INFINITY).logarithmic(true);
        ui.add(grip.largest_finite(2000.0).text("B1's grip"))
            .on_hover_text("The pull at which it slips, in body weights");
        let friction = Slider::new(&mut conditions.friction, 0.0..=10.0);
        ui.add(friction.text("friction on top"))
            .on_hover_text("Multiplies the friction of boots and clothes on the rock");
        let load = Slider::new(&mut conditions.load, 1.0..=1000.0).logarithmic(true);
        ui.add(load.text("B3's weight"))
            .on_hover_text("In body weights");

        ui.horizontal(|ui| {
            let holding = grips.iter().any(|&grip| grip == Grip::OF_B1);
            if ui.add_enabled(holding, Button::new("B1 lets go")).clicked() {
                commands.trigger(LetGo);
            }
            for (name, preset) in [
                ("restart", *conditions),
                ("normal", Conditions::default()),
                ("1,000 ×", Conditions::HEAVIEST),
            ] {
                if ui.button(name).clicked() {
                    *conditions = preset;
                    commands.trigger(Reset);
                }
            }
        });
    });
    Ok(())
}

pub fn label_grips(
    mut contexts: EguiContexts,
    grips: Query<(Entity, &Grip, &Name)>,
    callouts: Callouts,
    simulation: Res<Simulation>,
    gravity: Res<Gravity>,
) -> Result {
    let context = contexts.ctx_mut()?;
    let weight = MASS * gravity.length();
    for (entity, grip, name) in &grips {
        let Some(joint) = simulation.joint(entity) else {
            continue;
        };
        let tension = joint.force.length();
        let slip = joint.offset.length() * 1e3;
        let weights = if weight > 0.0 {
            format!(" = {:.2} × weight", tension / weight)
        } else {
            String::new()
        };
        let text = format!("{name}   slip {slip:.2} mm\n{tension:.0} N{weights}");
        let offset = match grip.0 {
            0 => vec2(44.0, -52.0),
            1 => vec2(60.0, -58.0),
            _ => vec2(90.0, 0.0),
        };
        callouts.show(context, joint.anchors[0], offset, text);
    }
    Ok(())
}
