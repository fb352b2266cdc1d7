//! Markdown tables that also line up in a terminal.

use std::iter;

/// Three significant digits, or more to the left of the point; a whole number has no point.
pub fn digits(value: f64) -> String {
    let decimals = match value.fract() {
        0.0 => 0,
        _ => (2.0 - value.abs().log10().floor()).clamp(0.0, 4.0) as usize,
    };
    format!("{value:.decimals$}")
}

/// Each line has as many cells as the header.
pub fn table(header: Vec<String>, lines: impl IntoIterator<Item = Vec<String>>) -> String {
    let columns = 0..header.len();
    let mut lines: Vec<_> = iter::once(header).chain(lines).collect();
    let widest = |column: usize| lines.iter().map(|line| line[column].len()).max();
    let widths: Vec<_> = columns.filter_map(widest).collect();
    lines.insert(1, widths.iter().map(|&width| "-".repeat(width)).collect());
    let padded = |line: &Vec<String>| {
        let pad = |(cell, &width): (&String, &usize)| format!("| {cell:width$} ");
        line.iter().zip(&widths).map(pad).collect::<String>() + "|\n"
    };
    lines.iter().map(padded).collect()
}
