//! The ratios as a bar chart in SVG.

use crate::table::Row;

// In px.
const WIDTH: f64 = 720.0;
const LEFT: f64 = 130.0;
const RIGHT: f64 = 150.0;
const TOP: f64 = 50.0;
const BAR: f64 = 16.0;

pub fn render(peers: &[&str], rows: &[Row]) -> String {
    let ratios = Vec::from_iter(rows.iter().filter_map(|row| Some((row, row.ratio()?))));
    let most = ratios.iter().fold(1f64, |most, (_, own)| most.max(own[2]));
    let x = |ratio: f64| LEFT + (WIDTH - LEFT - RIGHT) * ratio / most;
    let (mut shapes, mut y, mut scene) = (String::new(), TOP, "");
    for (row, [least, ratio, most]) in ratios {
        let is_first = std::mem::replace(&mut scene, row.scene) != row.scene;
        if is_first {
            y += 0.6 * BAR;
            shapes += &text(LEFT - 8.0, y, "end", scene);
        }
        let (color, width) = (
            if is_first { "#e8923a" } else { "#6aa6d6" },
            x(ratio) - LEFT,
        );
        shapes += &format!(
            "<rect x='{LEFT}' y='{y:.0}' width='{width:.0}' height='{}' fill='{color}'/>\n\
             <path d='M{:.0} {:.0}H{:.0}' stroke='#333'/>\n",
            BAR - 2.0,
            x(least),
            y + 0.5 * BAR - 1.0,
            x(most),
        );
        let plural = if row.threads == 1 { "" } else { "s" };
        let label = format!("{ratio:.1}× on {} thread{plural}", row.threads);
        shapes += &text(x(most) + 6.0, y, "start", &label);
        y += BAR;
    }
    let title = format!("Times as fast as the fastest peer ({})", peers.join(", "));
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{WIDTH}' height='{:.0}' \
         font-family='sans-serif' font-size='13'>\n\
         <rect width='100%' height='100%' fill='white'/>\n{}{shapes}{}\
         <path d='M{:.0} {TOP}V{y:.0}' stroke='#333' stroke-dasharray='3'/>\n</svg>\n",
        y + BAR,
        text(0.5 * WIDTH, 10.0, "middle", &title),
        text(x(1.0), TOP - BAR, "middle", "1×"),
        x(1.0),
    )
}

fn text(x: f64, top: f64, anchor: &str, words: &str) -> String {
    let y = top + 0.75 * BAR;
    format!("<text x='{x:.0}' y='{y:.0}' text-anchor='{anchor}'>{words}</text>\n")
}
