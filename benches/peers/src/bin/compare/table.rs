//! The results as tables.

use anyhow::Result;
use cairn_peers::markdown::{digits, table};

use crate::measure::Measurement;

/// One scene on one thread count.
pub struct Row {
    pub scene: &'static str,
    pub threads: u8,
    /// Cairn's, then each peer's.
    pub outcomes: Vec<Result<Measurement>>,
}

impl Row {
    /// The fastest peer's time over Cairn's, between the least and the most that any two runs give.
    pub fn ratio(&self) -> Option<[f64; 3]> {
        let all = self.measurements()?;
        let (cairn, peers) = all.split_first()?;
        let by_time = |a: &&&Measurement, b: &&&Measurement| a.fastest_ms.total_cmp(&b.fastest_ms);
        let peer = peers.iter().min_by(by_time)?;
        Some([
            peer.fastest_ms / cairn.slowest_ms,
            peer.fastest_ms / cairn.fastest_ms,
            peer.slowest_ms / cairn.fastest_ms,
        ])
    }

    /// The least of the peers' 99th-percentile steps over Cairn's.
    fn worst_step_ratio(&self) -> Option<f64> {
        let mut steps = self.measurements()?.into_iter().map(|m| m.percentile_ms);
        let cairn = steps.next()?;
        Some(steps.reduce(f64::min)? / cairn)
    }

    /// `None` if any engine failed.
    fn measurements(&self) -> Option<Vec<&Measurement>> {
        let outcomes = self.outcomes.iter().map(|outcome| outcome.as_ref().ok());
        outcomes.collect()
    }
}

const FAILED: &str = "failed";

pub fn render(engines: &[&str], rows: &[Row]) -> String {
    let mut text = format!("\n{}\n{}", times(engines, rows), figures(engines, rows));
    for row in rows {
        for (engine, outcome) in engines.iter().zip(&row.outcomes) {
            if let Err(error) = outcome {
                let Row { scene, threads, .. } = row;
                text += &format!("\n{engine} failed on {scene}, --threads {threads}: {error:#}\n");
            }
        }
    }
    text
}

/// A line for each thread count, over all scenes. There is none where a run failed.
pub fn summary(threads: &[u8], rows: &[Row]) -> String {
    let line = |&threads: &u8| {
        let mean = |of: fn(&Row) -> Option<f64>| {
            let own = rows.iter().filter(|row| row.threads == threads);
            let logs: Vec<_> = own.map(|row| of(row).map(f64::ln)).collect::<Option<_>>()?;
            Some((logs.iter().sum::<f64>() / logs.len() as f64).exp())
        };
        let typical = mean(|row| Some(row.ratio()?[1]))?;
        let worst = mean(Row::worst_step_ratio)?;
        Some(format!(
            "- Geometric mean, --threads {threads}: {typical:.2} times as fast, and {worst:.2} at p99\n"
        ))
    };
    threads.iter().filter_map(line).collect()
}

fn times(engines: &[&str], rows: &[Row]) -> String {
    let mut header = vec!["Scene".to_owned(), "Threads".to_owned()];
    header.extend(engines.iter().map(|name| format!("{name}, ms (spread)")));
    header.extend(["Times as fast (range)", "At p99"].map(str::to_owned));
    header.extend(["Cairn p99, ms", "Cairn first, ms"].map(str::to_owned));
    let line = |row: &Row| {
        let mut cells = vec![row.scene.to_owned(), row.threads.to_string()];
        cells.extend(cells_of(row, time));
        cells.push(row.ratio().map_or_else(|| FAILED.to_owned(), ratio));
        let worst = row.worst_step_ratio();
        cells.push(worst.map_or_else(|| FAILED.to_owned(), |ratio| format!("{ratio:.2}")));
        cells.extend(cells_of(row, |own| digits(own.percentile_ms)).take(1));
        cells.extend(cells_of(row, |own| digits(own.first_ms)).take(1));
        cells
    };
    table(header, rows.iter().map(line))
}

fn figures(engines: &[&str], rows: &[Row]) -> String {
    let header = ["Scene", "Threads", "Figure"].iter().chain(engines);
    let mut lines = Vec::new();
    for row in rows {
        let any = row.outcomes.iter().flatten().next();
        for (index, figure) in any.iter().flat_map(|any| &any.figures).enumerate() {
            let labels = [row.scene, &row.threads.to_string(), figure.name].map(str::to_owned);
            let value = |measured: &Measurement| digits(measured.figures[index].value.into());
            lines.push(labels.into_iter().chain(cells_of(row, value)).collect());
        }
    }
    table(header.map(|&title| title.to_owned()).collect(), lines)
}

fn cells_of(row: &Row, show: impl Fn(&Measurement) -> String) -> impl Iterator<Item = String> {
    row.outcomes.iter().map(move |outcome| match outcome {
        Ok(measured) => show(measured),
        Err(_) => FAILED.to_owned(),
    })
}

fn time(measured: &Measurement) -> String {
    let spread = 100.0 * (measured.slowest_ms / measured.fastest_ms - 1.0);
    let time = digits(measured.fastest_ms);
    // A single run has no spread to tell.
    if spread > 0.0 {
        format!("{time} (+{spread:.0}%)")
    } else {
        time
    }
}

fn ratio([least, ratio, most]: [f64; 3]) -> String {
    if least < most {
        format!("{ratio:.2} ({least:.2} to {most:.2})")
    } else {
        format!("{ratio:.2}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::measure::tests::measurement;

    #[test]
    fn the_ratio_is_against_the_fastest_peer_and_a_failure_gives_none() {
        let row = |threads, last| Row {
            scene: "wall",
            threads,
            outcomes: vec![
                Ok(measurement(2.0, 2.5, 0.0)),
                Ok(measurement(12.345, 12.345, 0.01234)),
                last,
            ],
        };
        let rows = [
            row(1, Ok(measurement(8.0, 9.0, 678.9))),
            row(2, Err(anyhow::anyhow!("crashed"))),
        ];
        let expected = "
| Scene | Threads | A, ms (spread) | B, ms (spread) | C, ms (spread) | Times as fast (range) | At p99 | Cairn p99, ms | Cairn first, ms |
| ----- | ------- | -------------- | -------------- | -------------- | --------------------- | ------ | ------------- | --------------- |
| wall  | 1       | 2 (+25%)       | 12.3           | 8 (+12%)       | 4.00 (3.20 to 4.50)   | 4.00   | 4             | 6               |
| wall  | 2       | 2 (+25%)       | 12.3           | failed         | failed                | failed | 4             | 6               |

| Scene | Threads | Figure    | A | B      | C      |
| ----- | ------- | --------- | - | ------ | ------ |
| wall  | 1       | drift, mm | 0 | 0.0123 | 679    |
| wall  | 2       | drift, mm | 0 | 0.0123 | failed |

C failed on wall, --threads 2: crashed
";
        assert_eq!(render(&["A", "B", "C"], &rows), expected);

        let [whole, failed] = rows;
        let rows = [whole, failed, row(1, Ok(measurement(2.0, 2.0, 0.0)))];
        assert_eq!(
            summary(&[1, 2], &rows),
            "- Geometric mean, --threads 1: 2.00 times as fast, and 2.00 at p99\n"
        );
    }
}
