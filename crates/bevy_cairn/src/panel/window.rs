//! The panel's controls and figures.

use bevy::prelude::*;
use bevy_egui::EguiContexts;
use bevy_egui::egui::{self, Slider, Ui};

use super::choice::{Choice, chosen};
use super::four_d::FourD;
use super::gravity::GravityControl;
use super::history::{History, final_residual};
use super::plots;
use super::recording::RecordingControls;
use super::widgets::{WIDTH, count_rows, slider};
use crate::controls::Clocks;
use crate::{
    Physics, PhysicsGizmos, PhysicsSettings, PhysicsTime, PhysicsWorlds, Simulation, StageTimes,
};

pub(super) fn show_panel(
    mut contexts: EguiContexts,
    mut choice: Choice,
    mut clocks: Clocks,
    mut gizmos: Option<ResMut<GizmoConfigStore>>,
    (worlds, mut gravity): (Option<PhysicsWorlds>, GravityControl),
    mut four_d: FourD,
    (history, mut recording): (Res<History>, RecordingControls),
) {
    let Ok(context) = contexts.ctx_mut() else {
        return;
    };
    let simulation = chosen(&worlds, &choice.panel);
    let world = simulation.and_then(Simulation::world);
    // A game with only 4D bodies is spared the 3D controls.
    let simulation = simulation.filter(|it| it.stats().bodies > 0 || four_d.times().is_none());
    // A copy, so that the resource counts as changed only when it is.
    let mut new_settings = choice.settings(world).clone();
    let window = egui::Window::new("Physics").default_pos([12.0, 12.0]);
    window
        .resizable(false)
        .default_width(WIDTH)
        .show(context, |ui| {
            ui.set_width(WIDTH);
            if let Some(worlds) = &worlds {
                choice.show(ui, worlds, world);
            }
            iteration_controls(ui, &mut new_settings);
            if simulation.is_some() {
                gravity.show(ui, world);
            }
            four_d.gravity_control(ui);
            switches(ui, &mut new_settings, simulation.is_some());
            ui.separator();
            if let Some(mut time) = clocks.get_mut(world) {
                time_controls(ui, &mut time);
            }
            if simulation.is_some() {
                recording.show(ui, world);
            }
            four_d.slice_controls(ui);
            if let Some(simulation) = &simulation {
                let store = gizmos.as_mut();
                if let Some((_, gizmos)) = store.and_then(|store| store.get_config_mut()) {
                    ui.separator();
                    gizmo_controls(ui, gizmos);
                }
                ui.separator();
                residual(ui, &mut new_settings.measure_residual, simulation, &history);
            }
            ui.separator();
            let times = simulation.as_ref().map(|it| it.stats().times);
            step_time(ui, times.or(four_d.times()).unwrap_or_default(), &history);
            if let Some(simulation) = &simulation {
                ui.separator();
                counts(ui, simulation);
            }
            four_d.counts(ui);
        });
    choice.settings(world).set_if_neq(new_settings);
}

fn iteration_controls(ui: &mut Ui, settings: &mut PhysicsSettings) {
    let help = "Iterations over the contacts and joints in each substep";
    slider(
        ui,
        "iterations",
        help,
        Slider::new(&mut settings.iterations, 1..=16),
    );
    let help = "The parts that a step is cut into";
    slider(
        ui,
        "substeps",
        help,
        Slider::new(&mut settings.substeps, 1..=16),
    );
    let help =
        "Iterations that apply friction and take out the speed added by pushing bodies apart";
    slider(
        ui,
        "relax iterations",
        help,
        Slider::new(&mut settings.relax_iterations, 0..=8),
    );
}

fn switches(ui: &mut Ui, settings: &mut PhysicsSettings, has_direct_solver: bool) {
    ui.horizontal(|ui| {
        ui.checkbox(&mut settings.warm_starting, "warm start")
            .on_hover_text("Start each step from the impulses of the last");
        if has_direct_solver {
            ui.checkbox(&mut settings.direct_solver, "direct")
                .on_hover_text("Solve tall stacks, heavy loads and long chains without iterations");
        }
        ui.checkbox(&mut settings.sleeping, "sleeping")
            .on_hover_text("Skip bodies that have come to rest");
    });
}

fn time_controls(ui: &mut Ui, time: &mut Time<Physics>) {
    ui.horizontal(|ui| {
        let paused = time.is_paused();
        if ui
            .add(egui::Button::new("pause").selected(paused))
            .clicked()
        {
            if paused { time.unpause() } else { time.pause() }
        }
        if ui.button("step").clicked() {
            time.step();
        }
        let mut speed = time.relative_speed();
        ui.spacing_mut().slider_width = 64.0;
        let help = "Simulated seconds for each second of the game";
        if slider(ui, "speed", help, Slider::new(&mut speed, 0.0..=2.0)) {
            time.set_relative_speed(speed);
        }
    });
}

fn gizmo_controls(ui: &mut Ui, gizmos: &mut PhysicsGizmos) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        for (shown, name) in [
            (&mut gizmos.colliders, "colliders"),
            (&mut gizmos.contacts, "contacts"),
            (&mut gizmos.joints, "joints"),
            (&mut gizmos.sleep, "sleep"),
            (&mut gizmos.direct, "direct"),
        ] {
            let button = ui.add(egui::Button::new(name).selected(*shown));
            *shown ^= button.on_hover_text("Draw these in the scene").clicked();
        }
    });
}

/// A row with `figure` at its right end.
fn heading(ui: &mut Ui, figure: String, title: impl FnOnce(&mut Ui) -> egui::Response) {
    egui::Sides::new().show(ui, title, |ui| ui.strong(figure));
}

fn residual(ui: &mut Ui, measure: &mut bool, simulation: &Simulation, history: &History) {
    let passes = simulation.residuals();
    let figure =
        final_residual(passes).map_or_else(String::new, |impulse| format!("{impulse:.2e} N·s"));
    heading(ui, figure, |ui| {
        ui.checkbox(measure, "residual")
            .on_hover_text("The impulse left unbalanced. Measuring it adds to the step time.")
    });
    if *measure {
        plots::residuals(ui, &history.residuals, passes);
        ui.horizontal(|ui| {
            ui.label("iterations of the last step:");
            ui.colored_label(plots::SOLVE, "solve");
            ui.colored_label(plots::RELAX, "relax");
        });
    }
}

fn step_time(ui: &mut Ui, times: StageTimes, history: &History) {
    let mean = plots::mean(&history.step_times);
    let share = 100.0 * mean / plots::BUDGET;

    heading(ui, format!("{mean:.2} ms, {share:.0}% of budget"), |ui| {
        ui.label("step time").on_hover_text(format!(
            "broad phase {:.0?}\nnarrow phase {:.0?}\nislands {:.0?}\nsolve {:.0?}\nfinish {:.0?}",
            times.broad_phase, times.narrow_phase, times.islands, times.solve, times.finish,
        ))
    });
    plots::step_times(ui, &history.step_times);
}

fn counts(ui: &mut Ui, simulation: &Simulation) {
    let stats = simulation.stats();
    let rows: [&[(&str, &dyn ToString)]; 5] = [
        &[("bodies", &stats.bodies), ("awake", &stats.awake_bodies)],
        &[("pairs", &stats.pairs), ("contacts", &stats.contacts)],
        &[("islands", &stats.islands), ("colours", &stats.colors)],
        &[
            ("direct islands", &stats.direct_islands),
            ("their bodies", &stats.direct_bodies),
        ],
        &[
            ("more substeps", &stats.refined_bodies),
            ("joints", &stats.joints),
        ],
    ];
    count_rows(ui, "counts", &rows);
    heading(ui, simulation.simd_level().to_string(), |ui| {
        ui.label("SIMD")
    });
}
