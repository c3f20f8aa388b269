//! The tries as a page to print and tick off.

use std::io::{self, Write};

use nimlock_verify::Grid;

use crate::lock::RealAnswer;
use crate::svg::Escaped;
use crate::wording::percent;

const STYLE: &str = "\
body { font: 11pt/1.4 system-ui, sans-serif; margin: 1.5em; }
ol { padding: 0; column-gap: 2em; column-rule: 1px solid #ccc; list-style: none; counter-reset: try; }
li { break-inside: avoid; white-space: nowrap; counter-increment: try; }
li:nth-child(5n) { padding-bottom: 0.6em; }
li::before { content: counter(try); display: inline-block; min-width: 2.5em; text-align: right; color: #666; }
code { font-size: 13pt; white-space: pre; }
small { color: #666; }";

/// A page of HTML that needs no other file, with a numbered box for each line.
pub(crate) struct Page<'a> {
    pub(crate) title: &'a str,
    pub(crate) words: &'a str,
    /// The characters in the widest line.
    pub(crate) width: usize,
    pub(crate) lines: usize,
}

impl Page<'_> {
    /// `line` writes the HTML of the line at a place.
    pub(crate) fn write(
        &self,
        out: &mut dyn Write,
        line: &dyn Fn(usize, &mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        let (title, column) = (Escaped(self.title), 15.0 + 1.3 * self.width as f64);
        writeln!(
            out,
            "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>{title}</title>"
        )?;
        writeln!(
            out,
            "<style>\n{STYLE}\nol {{ column-width: {column:.0}ch; }}\n</style>\n<h1>{title}</h1>"
        )?;
        writeln!(out, "<p>{}</p>\n<ol>", Escaped(self.words))?;
        for at in 0..self.lines {
            write!(out, "<li> <label><input type=\"checkbox\">")?;
            line(at, out)?;
            writeln!(out, "</label></li>")?;
        }
        writeln!(out, "</ol>\n</html>")
    }
}

impl RealAnswer {
    /// Writes the page. The symbols that change are in bold.
    pub(crate) fn write_checklist(&self, out: &mut dyn Write) -> io::Result<()> {
        let (tries, title) = (
            self.list().tries(),
            format!("Tries for the {} lock", self.lock().shape()),
        );
        let label = |ring: usize, symbol: u32| self.symbols().label(ring, symbol);
        let width = |(ring, symbols): (usize, &Vec<u32>)| {
            let widths = symbols
                .iter()
                .map(|&symbol| label(ring, symbol).chars().count());
            widths.max().unwrap_or(1)
        };
        let widths: Vec<usize> = Grid::around(tries)
            .0
            .iter()
            .enumerate()
            .map(width)
            .collect();
        let page = Page {
            title: &title,
            words: &format!("{self} The rings to turn are in bold."),
            width: widths.iter().sum::<usize>() + widths.len(),
            lines: tries.len(),
        };
        page.write(out, &|at, out| {
            write!(out, "<code>")?;
            for (ring, &symbol) in tries.get(at).iter().enumerate() {
                let text = format!(" {:>1$}", label(ring, symbol), widths[ring]);
                match at > 0 && tries.get(at - 1)[ring] == symbol {
                    true => write!(out, "{}", Escaped(&text))?,
                    false => write!(out, "<b>{}</b>", Escaped(&text))?,
                }
            }
            let chance = (self.chance_after(at)).map(|p| format!(" <small>{}</small>", percent(p)));
            write!(out, "</code>{}", chance.unwrap_or_default())
        })
    }
}
