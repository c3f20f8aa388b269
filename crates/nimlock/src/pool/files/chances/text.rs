//! Chances in a table, or as they are copied from a site.

use super::entry::Entry;
use super::figures::{Figure, column_of};
use crate::Error;
use crate::budget::Meter;
use crate::pool::files::cells::{cells, sure_delimiter, uncommented};
use crate::pool::signs::MOST_MATCHES;

const TASK: &str = "reading the chances";

struct Line<'a> {
    number: usize,
    text: &'a str,
    cells: Vec<String>,
    words: Vec<String>,
    /// Whether commas cut it, which might also start decimals.
    by_commas: bool,
}

impl<'a> Line<'a> {
    fn new(number: usize, text: &'a str) -> Self {
        let content = uncommented(text, &["#"])
            .replace(['\u{a0}', '\u{202f}'], " ")
            .replace(" %", "%");
        // One comma between digits, with a space on each side of the number, starts its decimals.
        let is_decimal = |word: &str| word.contains(',') && Figure::read(word).is_some();
        let words = || {
            content
                .split_whitespace()
                .map(|word| word.trim_matches(','))
        };
        let has_decimals = !content.contains('"')
            && words().rfind(|word| !word.is_empty()).is_some_and(|last| {
                is_decimal(last) || Figure::read(last).is_some() && words().any(is_decimal)
            });
        let delimiter = sure_delimiter(&content).unwrap_or(if has_decimals { b'\t' } else { b',' });
        let cells: Vec<String> = cells(&content, delimiter, &[])
            .into_iter()
            .map(String::from)
            .collect();
        let tokens = cells
            .iter()
            .flat_map(|cell| cell.split(|c: char| c.is_whitespace() || "|\"()[]:=".contains(c)));
        let mut words = Vec::new();
        for token in tokens.map(|token| {
            token
                .trim_start_matches(',')
                .trim_end_matches([',', '-', '–', '/'])
        }) {
            // `50/30/20` and `50-30-20` are three figures, unless they are a date.
            let parts: Vec<&str> = token.split(['/', '-', '–']).collect();
            match parts.len() == 3
                && parts
                    .iter()
                    .all(|part| Figure::read(part).is_some_and(|f| f.value <= 1000.0))
            {
                true => words.extend(parts.into_iter().map(String::from)),
                false => words.extend((!token.is_empty()).then(|| token.to_owned())),
            }
        }
        Self {
            number,
            text,
            cells,
            words,
            by_commas: delimiter == b',' && content.contains(',') && !content.contains('"'),
        }
    }

    /// The figures at its end, without the `1`, `X` and `2` that may label them.
    fn figures(&self) -> Vec<Figure> {
        if let [.., one, a, draw, b, two, c] = &self.words[..]
            && [one, draw, two].map(|label| column_of(label)) == [Some(0), Some(1), Some(2)]
            && let [Some(a), Some(b), Some(c)] = [a, b, c].map(|word| Figure::read(word))
        {
            return vec![a, b, c];
        }
        let mut figures =
            Vec::from_iter(self.words.iter().rev().map_while(|word| Figure::read(word)));
        figures.reverse();
        figures
    }

    /// The ways to take three figures from its end.
    fn triples(&self) -> Vec<[Figure; 3]> {
        let mut figures = self.figures();
        // Sites put the number of bookmakers after the odds.
        if let [.., a, b, c, count] = figures[..]
            && count.is_bare
            && ![a, b, c].iter().any(|figure| figure.is_bare)
        {
            figures.pop();
        }
        let mut triples = Vec::from_iter(figures.last_chunk().copied());
        if self.by_commas
            && figures
                .last_chunk::<6>()
                .is_some_and(|six| six.iter().all(|f| f.is_bare))
        {
            let pairs = self.words[self.words.len() - 6..].chunks(2);
            let decimals = Vec::from_iter(pairs.filter_map(|pair| Figure::read(&pair.join("."))));
            triples.extend(decimals.last_chunk());
        }
        triples
    }

    /// The cells that it heads with 1, X and 2, if it is such a heading. Later cells win.
    fn columns(&self) -> Option<[usize; 3]> {
        let find = |sign| {
            self.cells
                .iter()
                .rposition(|cell| column_of(cell) == Some(sign))
        };
        Some([find(0)?, find(1)?, find(2)?])
    }

    fn under(&self, columns: [usize; 3]) -> Option<[Figure; 3]> {
        let [a, b, c] = columns.map(|at| Figure::read(self.cells.get(at)?.trim()));
        Some([a?, b?, c?])
    }

    fn entry(&self, triples: &[[Figure; 3]]) -> Result<Entry, Error> {
        let mut entry = Entry::new(format_args!("line {}", self.number), self.text, triples)?;
        let first = self.words.first().filter(|_| self.words.len() > 3);
        entry.number = first.and_then(|first| first.trim_end_matches('.').parse().ok());
        Ok(entry)
    }
}

/// The matches in `text`. A line that ends in fewer than two figures is a title.
pub(super) fn entries(text: &str, meter: &Meter) -> Result<Vec<Entry>, Error> {
    let (mut entries, mut columns, mut singles) = (Vec::new(), None, Vec::new());
    for (number, text) in (1..)
        .zip(text.lines())
        .filter(|(_, text)| !text.trim().is_empty())
    {
        meter.tick(TASK)?;
        meter.afford(TASK, 100 * text.len() as u64)?;
        let line = Line::new(number, text);
        let named = columns.and_then(|columns| line.under(columns));
        match (named, &line.figures()[..]) {
            (Some(three), _) => entries.push(line.entry(&[three])?),
            _ if line.columns().is_some() => columns = line.columns(),
            (_, [figure])
                if line.words.len() == 1
                    || line.words.len() == 2 && column_of(&line.words[0]).is_some() =>
            {
                singles.push((number, text, *figure));
            }
            (_, [_, _, _, ..]) => entries.push(line.entry(&line.triples())?),
            (_, [_, _]) if !entries.is_empty() && !line.text.contains(':') => {
                entries.push(line.entry(&[])?)
            }
            _ => {}
        }
        if entries.len().max(singles.len() / 10) > MOST_MATCHES {
            break;
        }
    }
    if !entries.is_empty() {
        return Ok(entries);
    }
    // A table that is copied from a page often has one figure on each line, among bare numbers.
    if singles.iter().any(|(_, _, figure)| !figure.is_bare) {
        singles.retain(|(_, _, figure)| !figure.is_bare);
    }
    let entry = |three: &[(usize, &str, Figure)]| {
        let figures = Vec::from_iter(three.iter().map(|single| single.2));
        let text = Vec::from_iter(three.iter().map(|single| single.1.trim())).join(" ");
        Entry::new(
            format_args!("line {}", three[0].0),
            &text,
            figures.as_chunks().0,
        )
    };
    singles.chunks(3).map(entry).collect()
}
