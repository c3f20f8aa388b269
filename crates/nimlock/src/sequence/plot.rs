//! A picture of Grundy values, or of losing pairs, that stays readable however many there are.
//!
//! The plane is cut into cells, and each is shaded by the number of heaps in it. A cell with a rare
//! heap is marked on top, so that one rare heap among millions still shows.

use std::fmt::{self, Display, Formatter, Write};

use crate::svg;
use crate::wording::grouped;

const LEFT: f64 = 80.0;
const TOP: f64 = 76.0;
const SIZE: [f64; 2] = [860.0, 420.0];
const LEAST_PITCH: f64 = 2.0;

const SHADES: [&str; 5] = ["#b9d5ea", "#82b4da", "#4b8fc4", "#2266a5", "#0b3c75"];
const RARE: &str = "#d55e00";

/// It displays as SVG. Each pair is across, then upwards.
pub(super) struct Plot {
    title: String,
    /// What the axes are, and what one mark is.
    key: [&'static str; 2],
    size: [f64; 2],
    spans: [u64; 2],
    /// Each cell holds a whole number of heaps and of values, or stripes would appear.
    per_cell: [u64; 2],
    cells: [usize; 2],
    /// For each cell, row by row from the bottom: its marks, and whether one of them is rare.
    counts: Vec<(u64, bool)>,
}

impl Plot {
    /// An empty plot of the points below `spans`. It is square if they are equal.
    pub(super) fn new(title: String, key: [&'static str; 2], spans: [u64; 2]) -> Self {
        let spans = spans.map(|span| span.max(1));
        let size = if spans[0] == spans[1] {
            [SIZE[0]; 2]
        } else {
            SIZE
        };
        let per_cell = [0, 1].map(|axis| spans[axis].div_ceil((size[axis] / LEAST_PITCH) as u64));
        let cells = [0, 1].map(|axis| spans[axis].div_ceil(per_cell[axis]) as usize);
        let counts = vec![(0, false); cells[0] * cells[1]];
        Self {
            title,
            key,
            size,
            spans,
            per_cell,
            cells,
            counts,
        }
    }

    pub(super) fn add(&mut self, point: [u64; 2], is_rare: bool) {
        let [column, row] = [0, 1].map(|axis| (point[axis] / self.per_cell[axis]) as usize);
        let cell = &mut self.counts[row * self.cells[0] + column];
        *cell = (cell.0 + 1, cell.1 | is_rare);
    }
}

/// Round numbers from 0 up to `end`, at most nine of them.
fn ticks(end: u64) -> impl Iterator<Item = u64> {
    let steps = (0..19).flat_map(|power| [1, 2, 5].map(|lead| lead * 10u64.pow(power)));
    let step = steps
        .into_iter()
        .find(|&step| end / step <= 8)
        .unwrap_or(end);
    (0..=end / step).map(move |tick| tick * step)
}

impl Display for Plot {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self {
            key: [axes, one],
            size,
            spans,
            per_cell,
            cells,
            ref counts,
            ..
        } = *self;
        let pitch = [0, 1].map(|axis| size[axis] / cells[axis] as f64);
        let offset = |axis: usize, at: u64| (at as f64 + 0.5) / per_cell[axis] as f64 * pitch[axis];

        svg::open(
            f,
            [LEFT + size[0] + 50.0, TOP + size[1] + 60.0],
            &self.title,
        )?;
        let darker = if per_cell == [1, 1] {
            format!("Each mark is a {one}.")
        } else {
            format!("Darker means more {one}s.")
        };
        let rare = if counts.iter().any(|cell| cell.1) {
            " Orange marks rare heaps."
        } else {
            ""
        };
        svg::text(
            f,
            [24.0, 58.0],
            "start",
            13,
            &format!("{axes} {darker}{rare}"),
        )?;
        for tick in ticks(spans[1] - 1) {
            let y = TOP + size[1] - offset(1, tick);
            writeln!(
                f,
                r##"<path d="M{LEFT} {y:.1}h{}" stroke="#e4e4e4"/>"##,
                size[0]
            )?;
            svg::text(f, [LEFT - 8.0, y + 4.0], "end", 12, &grouped(tick))?;
        }
        for tick in ticks(spans[0]) {
            let x = LEFT + offset(0, tick).min(size[0]);
            writeln!(
                f,
                r##"<path d="M{x:.1} {}v6" stroke="#888"/>"##,
                TOP + size[1]
            )?;
            svg::text(f, [x, TOP + size[1] + 22.0], "middle", 12, &grouped(tick))?;
        }

        let most = counts.iter().map(|cell| cell.0).max().unwrap_or(1) as f64;
        let mut paths = vec![String::new(); SHADES.len() + 1];
        let shade = |&(count, rare): &(u64, bool)| match (count, rare) {
            (0, _) => None,
            (_, true) => Some(SHADES.len()),
            _ => Some(
                (((count as f64 / most).sqrt() * SHADES.len() as f64) as usize)
                    .min(SHADES.len() - 1),
            ),
        };
        let mark = pitch.map(|pitch| pitch.min(9.0));
        for (row, counts) in counts.chunks(cells[0]).enumerate() {
            let (mut column, y) = (
                0,
                TOP + size[1] - (row as f64 + 0.5) * pitch[1] - mark[1] / 2.0,
            );
            for run in counts.chunk_by(|a, b| shade(a) == shade(b) && mark[0] == pitch[0]) {
                let (x, width) = (
                    LEFT + (column as f64 + 0.5) * pitch[0] - mark[0] / 2.0,
                    run.len() as f64 * mark[0],
                );
                if let Some(shade) = shade(&run[0]) {
                    write!(
                        paths[shade],
                        "M{x:.1} {y:.1}h{width:.1}v{:.1}h-{width:.1}z",
                        mark[1]
                    )?;
                }
                column += run.len();
            }
        }
        for (path, colour) in paths
            .iter()
            .zip(SHADES.iter().chain([&RARE]))
            .filter(|(path, _)| !path.is_empty())
        {
            writeln!(f, r#"<path fill="{colour}" d="{path}"/>"#)?;
        }
        writeln!(
            f,
            r##"<path d="M{LEFT} {TOP}v{}h{}" fill="none" stroke="#888"/>"##,
            size[1], size[0]
        )?;
        svg::close(f)
    }
}
