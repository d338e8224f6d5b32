//! The report as a bar chart: curvet and its fastest rival, row by row.

use crate::contestant::Row;
use crate::results::{Results, figure};

const WIDTH: f64 = 760.0;
const BARS_LEFT: f64 = 140.0;
const LONGEST_BAR: f64 = 440.0;
const BAR_HEIGHT: f64 = 13.0;
const ROW_HEIGHT: f64 = 38.0;

/// All that is drawn of a system that races another function. The tables have the rest.
const HEADLINES: [Row; 7] =
    [Row::Public, Row::Agree, Row::AgreeBatch, Row::Encapsulate, Row::Decapsulate, Row::Sign, Row::Verify];

/// The chart paints its own background, since an image cannot know the colour of the page around it.
const STYLE: &str = "
text { font: 12px system-ui, 'Segoe UI', Helvetica, Arial, sans-serif; fill: #1f2328 }
.title { font-size: 15px; font-weight: 600 } .ratio { font-size: 14px; font-weight: 600 } .note { fill: #59636e }
.page { fill: #fff; stroke: #d1d9e0 } .ours { fill: #0969da } .theirs { fill: #afb8c1 }
@media (prefers-color-scheme: dark) {
  text { fill: #f0f6fc } .note { fill: #9198a1 }
  .page { fill: #0d1117; stroke: #3d444d } .ours { fill: #4493f8 } .theirs { fill: #656c76 }
}";

pub fn draw(machine: &str, all: &[Results]) -> String {
    let title = "Microseconds per item: curvet and its fastest rival (shorter is better)";
    let mut shapes = text(20.0, 30.0, "title", "start", title) + &text(20.0, 49.0, "note", "start", machine);
    let mut top = 66.0;
    for results in all {
        // Systems with the same rivals share a scale, so that their bars compare with each other too.
        let alike = all.iter().filter(|other| other.against == results.against).flat_map(contests);
        let longest = alike.map(|(_, ours, (_, theirs))| ours.max(theirs)).fold(0.0, f64::max);
        shapes += &panel(results, LONGEST_BAR / longest, &mut top);
    }
    let height = top + 8.0;
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{WIDTH}' height='{height}' viewBox='0 0 {WIDTH} {height}' \
         role='img'>\n<title>{title}</title>\n<style>{STYLE}\n</style>\n\
         <rect class='page' x='0.5' y='0.5' width='{}' height='{}' rx='6'/>\n{shapes}</svg>\n",
        WIDTH - 1.0,
        height - 1.0,
    )
}

/// Each row to draw, with curvet's time and the best rival's.
fn contests(results: &Results) -> impl Iterator<Item = (Row, f64, (&str, f64))> {
    let rows = Row::ALL.into_iter().filter(|row| results.against == results.system || HEADLINES.contains(row));
    rows.filter_map(|row| Some((row, results.curvet.of(row)?, results.best_rival(row)?)))
}

/// One system, at `scale` pixels to the microsecond. Moves `top` past it.
fn panel(results: &Results, scale: f64, top: &mut f64) -> String {
    let mut shapes = text(20.0, *top + 18.0, "title", "start", &results.title());
    shapes += &text(WIDTH - 20.0, *top + 18.0, "note", "end", "speed-up");
    *top += 30.0;
    for (row, ours, (rival, theirs)) in contests(results) {
        let middle = *top + BAR_HEIGHT + 5.0;
        shapes += &text(BARS_LEFT - 10.0, middle, "", "end", row.name());
        shapes += &text(WIDTH - 20.0, middle, "ratio", "end", &format!("{:.2}×", theirs / ours));
        let bars = [(*top, "ours", "", "curvet", ours), (*top + BAR_HEIGHT + 2.0, "theirs", "note", rival, theirs)];
        for (y, bar_class, label_class, name, micros) in bars {
            let width = micros * scale;
            shapes += &format!(
                "<rect class='{bar_class}' x='{BARS_LEFT}' y='{y}' width='{width:.1}' height='{BAR_HEIGHT}' rx='2'/>\n"
            );
            shapes +=
                &text(BARS_LEFT + width + 6.0, y + 11.0, label_class, "start", &format!("{} {name}", figure(micros)));
        }
        *top += ROW_HEIGHT;
    }
    shapes
}

fn text(x: f64, y: f64, class: &str, anchor: &str, words: &str) -> String {
    let words = words.replace('&', "&amp;").replace('<', "&lt;");
    format!("<text class='{class}' x='{x:.1}' y='{y}' text-anchor='{anchor}'>{words}</text>\n")
}
