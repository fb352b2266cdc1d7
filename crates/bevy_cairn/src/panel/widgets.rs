//! Controls that the 3D and the 4D part share.

use bevy_egui::egui::{self, Slider, SliderClamping, Ui};

pub(super) const WIDTH: f32 = 250.0;

/// Adds a slider that leaves alone a value which the game has set outside its range.
pub(super) fn slider(ui: &mut Ui, name: &str, help: &str, slider: Slider) -> bool {
    let slider = slider.clamping(SliderClamping::Edits).text(name);
    ui.add(slider).on_hover_text(help).changed()
}

/// Returns gravity's new y, if the slider was moved.
pub(super) fn gravity_control(ui: &mut Ui, name: &str, y: f32) -> Option<f32> {
    let (mut down, help) = (0.0 - y, "Downward acceleration in m/s²");
    slider(ui, name, help, Slider::new(&mut down, -10.0..=30.0)).then_some(-down)
}

pub(super) fn count_rows(ui: &mut Ui, id: &str, rows: &[&[(&str, &dyn ToString)]]) {
    let grid = egui::Grid::new(id).min_col_width(WIDTH / 7.0);
    grid.min_row_height(0.0).show(ui, |ui| {
        for &row in rows {
            for &(name, value) in row {
                ui.label(name);
                ui.strong(value.to_string());
            }
            ui.end_row();
        }
    });
}
