//! The panel's plots.

use std::collections::VecDeque;

use bevy_egui::egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Sense, Ui, lerp, pos2, vec2};
use cairn_solver::Residual;

use super::history::STEPS;

/// The share of a 60 Hz frame that games commonly give to physics, in ms.
pub(super) const BUDGET: f32 = 2.0;

/// The residual is plotted over this many powers of ten.
const DECADES: f32 = 4.0;

pub(super) const SOLVE: Color32 = Color32::from_rgb(255, 176, 82);
pub(super) const RELAX: Color32 = Color32::from_rgb(104, 190, 255);
const WITHIN_BUDGET: Color32 = Color32::from_rgb(122, 214, 142);
const OVER_BUDGET: Color32 = Color32::from_rgb(255, 112, 102);
const GUIDE: Color32 = Color32::from_gray(170);

/// An area to draw in, with x and y from 0 to 1 and y upwards.
struct Plot {
    painter: Painter,
    area: Rect,
}

impl Plot {
    fn new(ui: &mut Ui, height: f32) -> Self {
        let (response, painter) =
            ui.allocate_painter(vec2(ui.available_width(), height), Sense::hover());
        painter.rect_filled(response.rect, 3.0, ui.visuals().extreme_bg_color);
        let area = response.rect.shrink(2.0);
        Self { painter, area }
    }

    fn at(&self, x: f32, y: f32) -> Pos2 {
        let y = y.clamp(0.0, 1.0);
        pos2(
            lerp(self.area.x_range(), x),
            lerp(self.area.y_range(), 1.0 - y),
        )
    }

    fn bar(&self, left: f32, width: f32, height: f32, color: Color32) {
        let mut bar = Rect::from_two_pos(self.at(left, 0.0), self.at(left + width, height));
        // At least a pixel, so that a small value is seen to be there.
        bar.max.y += 1.0;
        self.painter.rect_filled(bar, 0.0, color);
    }

    fn label(&self, y: f32, align: Align2, text: impl ToString) {
        let font = FontId::proportional(10.0);
        self.painter.text(self.at(0.0, y), align, text, font, GUIDE);
    }
}

/// Each value with its x, the newest at the right edge.
fn along_time(values: &VecDeque<f32>) -> impl Iterator<Item = (f32, f32)> {
    let places = (STEPS - values.len()..).map(|step| step as f32 / STEPS as f32);
    places.zip(values.iter().copied())
}

/// The time of each recent step, against the budget.
pub(super) fn step_times(ui: &mut Ui, times: &VecDeque<f32>) {
    let plot = Plot::new(ui, 52.0);
    // Scaled by the mean, so that one slow step does not flatten the rest.
    let top = (2.0 * mean(times)).max(1.5 * BUDGET);
    for (x, time) in along_time(times) {
        let color = if time > BUDGET {
            OVER_BUDGET
        } else {
            WITHIN_BUDGET
        };
        plot.bar(x, 1.0 / STEPS as f32, time / top, color);
    }
    let budget = BUDGET / top;
    (plot.painter).line_segment([plot.at(0.0, budget), plot.at(1.0, budget)], (1.0, GUIDE));
    plot.label(budget, Align2::LEFT_BOTTOM, format!("{BUDGET} ms"));
}

pub(super) fn mean(values: &VecDeque<f32>) -> f32 {
    values.iter().sum::<f32>() / values.len().max(1) as f32
}

/// The residual of each recent step, then that of each iteration of the last, on one log scale.
pub(super) fn residuals(ui: &mut Ui, history: &VecDeque<f32>, passes: &[Residual]) {
    let all = (history.iter().copied()).chain(passes.iter().map(|pass| pass.impulse));
    let top = all.fold(1e-3, f32::max).log10().ceil();
    let height = |impulse: f32| 1.0 + (impulse.max(f32::MIN_POSITIVE).log10() - top) / DECADES;

    let plot = Plot::new(ui, 60.0);
    let line = along_time(history).map(|(x, impulse)| plot.at(x, height(impulse)));
    plot.painter.line(line.collect(), (1.5, SOLVE));
    plot.label(1.0, Align2::LEFT_TOP, format!("1e{top}"));
    plot.label(0.0, Align2::LEFT_BOTTOM, format!("1e{}", top - DECADES));

    let plot = Plot::new(ui, 44.0);
    let width = 1.0 / passes.len() as f32;
    for (index, pass) in passes.iter().enumerate() {
        let color = if pass.relaxing { RELAX } else { SOLVE };
        plot.bar(
            index as f32 * width,
            0.8 * width,
            height(pass.impulse),
            color,
        );
    }
}
