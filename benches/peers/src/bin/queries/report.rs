//! The times, the disagreements and the worst queries, as Markdown.

use cairn_peers::markdown::{digits, table};

use crate::casts::Answer;
use crate::measure::Measurement;
use crate::paths::Path;

/// In m. Parry stops early on curved shapes.
const TOLERANCE: f32 = 3e-3;

/// One probe on one list of paths.
pub struct Row {
    pub query: String,
    pub paths: Vec<Path>,
    /// Cairn's, then Parry's.
    pub measured: [Measurement; 2],
}

impl Row {
    fn answers(&self, index: usize) -> [Answer; 2] {
        self.measured.each_ref().map(|own| own.answers[index])
    }

    /// How far apart the two libraries stop, in m. A miss stops at the end of its path.
    fn gap(&self, index: usize) -> f32 {
        let end = self.paths[index].ray.max_distance;
        let [ours, theirs] = self.answers(index).map(|answer| answer.unwrap_or(end));
        (ours - theirs).abs()
    }

    fn disagreements(&self) -> impl Iterator<Item = usize> {
        (0..self.paths.len()).filter(|&index| self.gap(index) > TOLERANCE)
    }

    fn summary(&self) -> Vec<String> {
        let [ours, theirs] = &self.measured;
        let percent = |count: usize| 100.0 * count as f64 / self.paths.len() as f64;
        let figures = [
            ours.mean_us,
            theirs.mean_us,
            theirs.mean_us / ours.mean_us,
            ours.each_us[slowest(ours)],
            theirs.each_us[slowest(theirs)],
            percent(ours.answers.iter().flatten().count()),
            percent(self.disagreements().count()),
        ];
        [&[self.query.clone()][..], &figures.map(digits)].concat()
    }

    /// Enough to repeat one query.
    fn detail(&self, index: usize) -> Vec<String> {
        let Path { ray, rotation } = self.paths[index];
        let mut cells = vec![self.query.clone()];
        cells.extend(self.measured.iter().map(|own| digits(own.each_us[index])));
        let distance = |answer: Answer| answer.map_or("miss".to_owned(), |at| format!("{at:.4}"));
        cells.extend(self.answers(index).map(distance));
        cells.extend([ray.origin, ray.direction].map(|vector| vector.to_string()));
        cells.push(rotation.to_string());
        cells
    }
}

fn slowest(measured: &Measurement) -> usize {
    let times = measured.each_us.iter().enumerate();
    (times.max_by(|a, b| a.1.total_cmp(b.1))).map_or(0, |(index, _)| index)
}

pub fn render(rows: &[Row]) -> String {
    let header = |titles: [&str; 8]| titles.map(str::to_owned).into();
    let summary = header([
        "Query",
        "Cairn, us",
        "Parry, us",
        "Times as fast",
        "Cairn worst, us",
        "Parry worst, us",
        "Hits, %",
        "Disagree, %",
    ]);
    let detail: Vec<_> = header([
        "Query",
        "Cairn, us",
        "Parry, us",
        "Cairn, m",
        "Parry, m",
        "Start",
        "Direction",
        "Rotation",
    ]);
    let slow = |row: &Row| row.detail(slowest(&row.measured[0]));
    let widest = |row: &Row| {
        let by_gap = |&a: &usize, &b: &usize| row.gap(a).total_cmp(&row.gap(b));
        Some(row.detail(row.disagreements().max_by(by_gap)?))
    };
    format!(
        "\n{}\nCairn's slowest queries:\n\n{}\nThe widest disagreements, of over {} mm:\n\n{}",
        table(summary, rows.iter().map(Row::summary)),
        table(detail.clone(), rows.iter().map(slow)),
        1000.0 * TOLERANCE,
        table(detail, rows.iter().filter_map(widest)),
    )
}

#[cfg(test)]
mod tests {
    use cairn_solver::{Quat, Ray, Vec3};

    use super::*;

    #[test]
    fn a_row_counts_other_distances_and_lone_hits_as_disagreements() {
        let path = Path {
            ray: Ray::new(Vec3::ZERO, Vec3::X, 2.0),
            rotation: Quat::IDENTITY,
        };
        let measurement = |mean_us, each_us: [f64; 4], answers: [Answer; 4]| Measurement {
            mean_us,
            each_us: each_us.into(),
            answers: answers.into(),
        };
        let ours = [None, Some(1.0), Some(1.0), Some(1.0)];
        let theirs = [None, Some(1.001), Some(1.1), None];
        let row = Row {
            query: "ray".to_owned(),
            paths: vec![path; 4],
            measured: [
                measurement(2.0, [1.0, 5.0, 1.0, 1.0], ours),
                measurement(6.0, [9.0, 5.0, 5.0, 5.0], theirs),
            ],
        };
        assert_eq!(row.summary(), ["ray", "2", "6", "3", "5", "9", "75", "50"]);
    }
}
