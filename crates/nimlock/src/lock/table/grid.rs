//! A table's cells in rows and columns: as text, Markdown, LaTeX and a heat map.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display, Formatter};
use std::io::{self, Write};

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::cells::{Cell, Table};
use crate::svg;
use crate::wording::{counted, wrapped};

/// One block for each number of wrong rings. A column is a number of rings, and a row their size.
pub(super) struct Grid<'a>(BTreeMap<usize, Block<'a>>);

#[derive(Default)]
struct Block<'a> {
    columns: BTreeSet<usize>,
    /// By the ring size, or for unequal rings by the first run of them.
    rows: BTreeMap<(usize, u32), BTreeMap<usize, &'a Cell>>,
}

fn range([lower, upper]: [Option<&BigUint>; 2]) -> String {
    let known = |figure: Option<&BigUint>| figure.map_or("?".to_owned(), BigUint::to_string);
    match lower == upper {
        true => known(upper),
        false => format!("{}-{}", known(lower), known(upper)),
    }
}

fn own(cell: &Cell) -> [Option<&BigUint>; 2] {
    [Some(cell.bounds.lower()), Some(cell.bounds.upper())]
}

fn differs_from_published(cell: &Cell) -> bool {
    ![own(cell), [None; 2]].contains(&cell.published.figures())
}

fn figures(cell: &Cell) -> String {
    match differs_from_published(cell) {
        true => format!("{} ({})", range(own(cell)), range(cell.published.figures())),
        false => range(own(cell)),
    }
}

/// `text` as LaTeX prints it.
fn escaped(text: &str) -> String {
    let escape = |c: char| match c {
        '\\' => r"\textbackslash{}".to_owned(),
        '~' | '^' => format!(r"\{c}{{}}"),
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!(r"\{c}"),
        _ => c.to_string(),
    };
    text.chars().map(escape).collect()
}

fn caption(wrong: usize) -> String {
    format!(
        "Fewest tries with {} wrong; in a range, nimlock has no proof of the exact figure.",
        counted(wrong, "ring", "rings")
    )
}

impl Block<'_> {
    /// Each row's texts and cells, under a row of headings.
    fn texts(&self) -> Vec<Vec<(String, Option<&Cell>)>> {
        let headings = self.columns.iter().map(|n| counted(n, "ring", "rings"));
        let mut rows = vec![
            ["symbols".to_owned()]
                .into_iter()
                .chain(headings)
                .map(|text| (text, None))
                .collect(),
        ];
        for (&(run, size), cells) in &self.rows {
            let name = if run == 0 {
                size.to_string()
            } else {
                format!("{size}^{run},…")
            };
            let entry = |n| {
                cells
                    .get(n)
                    .map_or((String::new(), None), |&cell| (figures(cell), Some(cell)))
            };
            rows.push(
                [(name, None)]
                    .into_iter()
                    .chain(self.columns.iter().map(entry))
                    .collect(),
            );
        }
        rows
    }
}

impl<'a> Grid<'a> {
    pub(super) fn new(table: &'a Table) -> Self {
        let mut blocks = BTreeMap::<usize, Block>::new();
        for cell in &table.cells {
            let (rings, block) = (
                cell.bounds.lock().rings(),
                blocks.entry(cell.bounds.lock().wrong()).or_default(),
            );
            let run = rings.iter().position(|&size| size != rings[0]).unwrap_or(0);
            block.columns.insert(rings.len());
            block
                .rows
                .entry((run, rings[0]))
                .or_default()
                .insert(rings.len(), cell);
        }
        Self(blocks)
    }

    /// What the brackets mean and whose figures they hold, if there are any.
    fn credit(&self) -> Option<String> {
        let rows = self.0.values().flat_map(|block| block.rows.values());
        let cells = rows.flat_map(BTreeMap::values);
        let shown = Vec::from_iter(cells.filter(|cell| differs_from_published(cell)));
        let sources = shown
            .iter()
            .flat_map(|cell| cell.published.credits())
            .flatten();
        let sources = Vec::from_iter(BTreeSet::from_iter(sources)).join("; ");
        let colon = if sources.is_empty() { "" } else { ": " };
        shown.first().map(|_| {
            format!("In brackets, published figures that differ, which nimlock has not checked{colon}{sources}.")
        })
    }

    /// A `table` for each block. It needs no package.
    pub(super) fn write_latex(&self, out: &mut dyn Write) -> io::Result<()> {
        let credit = self.credit().map(|credit| format!(" {}", escaped(&credit)));
        let credit = credit.unwrap_or_default();
        for (&wrong, block) in &self.0 {
            writeln!(out, "\\begin{{table}}\n\\centering")?;
            writeln!(out, r"\caption{{{}{credit}}}", caption(wrong))?;
            let columns = "r".repeat(block.columns.len());
            writeln!(out, r"\begin{{tabular}}{{r|{columns}}}")?;
            for (at, row) in block.texts().iter().enumerate() {
                let texts = row.iter().map(|(text, _)| match text.split_once('^') {
                    Some((size, run)) => format!("${size}^{{{}", run.replace(",…", r"},\dots$")),
                    None => text.replace('-', "--"),
                });
                let rule = if at == 0 { r" \hline" } else { "" };
                writeln!(out, r"{} \\{rule}", Vec::from_iter(texts).join(" & "))?;
            }
            writeln!(out, "\\end{{tabular}}\n\\end{{table}}")?;
        }
        Ok(())
    }

    pub(super) fn write(&self, markdown: bool, out: &mut dyn Write) -> io::Result<()> {
        for (index, (&wrong, block)) in self.0.iter().enumerate() {
            writeln!(
                out,
                "{}{}\n",
                if index > 0 { "\n" } else { "" },
                caption(wrong)
            )?;
            let rows = block.texts();
            let width = |column: usize| {
                rows.iter()
                    .map(|row| row[column].0.chars().count())
                    .max()
                    .unwrap_or(0)
            };
            let widths: Vec<usize> = (0..rows[0].len()).map(width).collect();
            for (at, row) in rows.iter().enumerate() {
                let padded: Vec<String> = row
                    .iter()
                    .zip(&widths)
                    .map(|((text, _), width)| format!("{text:>width$}"))
                    .collect();
                match markdown {
                    true => writeln!(out, "| {} |", padded.join(" | "))?,
                    false => writeln!(out, "{}", padded.join("  "))?,
                }
                if markdown && at == 0 {
                    writeln!(
                        out,
                        "|{}",
                        widths
                            .iter()
                            .map(|width| format!(" {}: |", "-".repeat(width - 1)))
                            .collect::<String>()
                    )?;
                }
            }
        }
        (self.credit()).map_or(Ok(()), |credit| writeln!(out, "\n{credit}"))
    }
}

/// The colour of a gap between the bounds up to each ratio, and its name.
const SHADES: [(f64, &str, &str); 5] = [
    (1.0, "#a6dfcb", "proved least"),
    (1.1, "#fff3c4", "within 10%"),
    (1.5, "#fdd58a", "within 50%"),
    (2.0, "#f9a870", "within 2×"),
    (f64::INFINITY, "#ec7f6d", "wider"),
];

fn shade(cell: &Cell) -> &'static str {
    let ratio = (cell.bounds.upper() * 1000u32 / cell.bounds.lower())
        .to_f64()
        .map_or(f64::INFINITY, |permille| permille / 1000.0);
    let shades = if cell.bounds.is_optimal() {
        &SHADES[..]
    } else {
        &SHADES[1..]
    };
    shades
        .iter()
        .find(|shade| ratio <= shade.0)
        .map_or("#fff", |shade| shade.1)
}

/// The heat map, coloured by how far apart the bounds are.
impl Display for Grid<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        const ROW: f64 = 26.0;
        let credit = wrapped(&self.credit().unwrap_or_default());
        let blocks: Vec<_> = self
            .0
            .iter()
            .map(|(&wrong, block)| (wrong, block.texts()))
            .collect();
        let rows = || blocks.iter().flat_map(|(_, rows)| rows);
        let column = 16.0
            + 8.0
                * rows()
                    .flatten()
                    .map(|(text, _)| text.chars().count())
                    .max()
                    .unwrap_or(0) as f64;
        let width = (48.0 + column * rows().map(Vec::len).max().unwrap_or(0) as f64).max(720.0);
        svg::open(
            f,
            [
                width,
                100.0 + ROW * (rows().count() + 2 * blocks.len() + credit.lines().count()) as f64,
            ],
            "The fewest tries: proved lower bound and best list",
        )?;
        for (at, (_, colour, name)) in SHADES.iter().enumerate() {
            let left = 24.0 + 125.0 * at as f64;
            writeln!(
                f,
                r#"<rect x="{left}" y="52" width="16" height="16" fill="{colour}"/>"#
            )?;
            svg::text(f, [left + 22.0, 65.0], "start", 13, name)?;
        }
        let mut top = 76.0;
        for (wrong, rows) in &blocks {
            top += 2.0 * ROW;
            svg::text(f, [24.0, top - 12.0], "start", 15, &caption(*wrong))?;
            for row in rows {
                for (at, (text, cell)) in row.iter().enumerate() {
                    let (left, fill) = (24.0 + column * at as f64, cell.map_or("#fff", shade));
                    writeln!(
                        f,
                        r##"<rect x="{left}" y="{top}" width="{column}" height="{ROW}" fill="{fill}" stroke="#fff"/>"##
                    )?;
                    svg::text(f, [left + column / 2.0, top + 18.0], "middle", 13, text)?;
                }
                top += ROW;
            }
        }
        for line in credit.lines() {
            top += ROW;
            svg::text(f, [24.0, top], "start", 13, line)?;
        }
        svg::close(f)
    }
}
