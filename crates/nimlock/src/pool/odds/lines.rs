//! Chances in a table, or as they are copied from a site.
//!
//! Under headings, a line is its cells. Any other is names and runs of figures, and a match is a run
//! of three that can be chances. If no line has one, a run may go on over several lines.

use nimlock_read::{Aside, Row, Separator, Table, plain_key};

use super::figures::{Figure, Three, are_chances, are_odds, are_shares};
use super::{Entry, NO_CHANCES, Reader, TASK, headings};
use crate::Error;
use crate::budget::Meter;
use crate::pool::rows::fault;
use crate::pool::signs::MOST_MATCHES;
use crate::wording::quoted;

/// The longest line that is read, in bytes.
const LONGEST_LINE: usize = 20_000;

#[derive(Clone)]
struct Word {
    text: String,
    figure: Option<Figure>,
    starts_cell: bool,
}

/// The words of `row`. A comma starts decimals if it stands alone between the digits of a word, and
/// with `paired` also if the line ends in six whole numbers: `Ajax,1,85,3,45,4,50`.
fn words(row: Row, paired: bool) -> Vec<Word> {
    let text = row
        .text()
        .replace(['\u{a0}', '\u{202f}'], " ")
        .replace(" %", "%");
    let is_cut = row.separator() < Separator::Comma
        || row.separator() == Separator::Comma && text.contains('"');
    let cells = match is_cut {
        true => Vec::from_iter(Row::new(row.line, &text).cut(row.separator()).cells()),
        false => vec![&text[..]],
    };
    let mut words = Vec::new();
    for cell in cells {
        let mut starts_cell = true;
        for token in cell.split(|c: char| c.is_whitespace() || "\"[]=".contains(c)) {
            let bare = token.trim_matches([',', '(', ')']);
            let parts = Vec::from_iter(bare.split(['/', '-', '–']));
            // `50/30/20` and `1.85-3.40-4.50` are three figures, and `2/2/26` is a date.
            let three = three(Vec::from_iter(parts.iter().map(|part| Figure::read(part))));
            let is_three = three.is_some_and(|three| {
                are_shares(&three) || are_odds(&three) && !three.iter().all(|own| own.is_bare)
            });
            let parts = match Figure::read(bare) {
                Some(_) => vec![bare],
                None if is_three => parts,
                None => token.split_inclusive([',', ':']).collect(),
            };
            let is_time = token
                .trim_matches(',')
                .split(':')
                .all(nimlock_read::is_digits);
            for part in if is_time { vec![token] } else { parts } {
                let text = part.trim_end_matches([',', ':']).to_owned();
                // `3.` numbers a match.
                let figure = Figure::read(&text).filter(|_| !text.ends_with('.'));
                words.extend((!text.is_empty()).then_some(Word {
                    text,
                    figure,
                    starts_cell,
                }));
                starts_cell = part.ends_with(',') && !is_cut;
            }
        }
    }
    if paired
        && row.separator() == Separator::Comma
        && words
            .last_chunk::<6>()
            .is_some_and(|six| six.iter().all(is_bare))
    {
        for pair in words.split_off(words.len() - 6).chunks(2) {
            let figure = Figure::read(&format!("{}.{}", pair[0].text, pair[1].text));
            words.push(Word {
                figure,
                ..pair[0].clone()
            });
        }
    }
    words
}

fn is_bare(word: &Word) -> bool {
    word.figure.is_some_and(|figure| figure.is_bare)
}

fn is_dash(word: &Word) -> bool {
    matches!(&*word.text, "-" | "–" | "—" | "v" | "vs" | "vs.")
}

/// How many figures end `words`.
fn last_figures(words: &[Word]) -> usize {
    words
        .iter()
        .rev()
        .take_while(|word| word.figure.is_some())
        .count()
}

fn three(figures: Vec<Option<Figure>>) -> Option<Three> {
    figures
        .into_iter()
        .collect::<Option<Vec<_>>>()?
        .try_into()
        .ok()
}

/// The three figures at the start of `words`, in the order 1, X, 2, and how many words they take.
/// They stand in `order`, or each after its sign: `1 2.10 X 3.40 2 3.50`.
fn leading(words: &[Word], order: [usize; 3]) -> Option<(Three, usize)> {
    let six = words
        .get(..6)
        .filter(|six| six[1].figure.is_some() && six.iter().any(|word| word.figure.is_none()));
    let after = |sign| {
        six?.chunks(2)
            .find(|pair| headings::sign_of(&pair[0].text) == Some(sign))?[1]
            .figure
    };
    let labelled = three(Vec::from_iter((0..3).map(after))).map(|three| (three, 6));
    labelled.or_else(|| {
        Some((
            three(Vec::from_iter(order.map(|at| words.get(at)?.figure)))?,
            3,
        ))
    })
}

/// The number and the name in the words around a match's figures, less any date, time or score.
fn entry(words: &[Word], three: Three) -> Entry {
    let number = words
        .first()
        .and_then(|first| first.text.trim_end_matches(['.', ')']).parse().ok());
    let (named, figures) = words.split_at(words.len() - last_figures(words));
    let words = if figures.iter().all(is_bare) {
        words
    } else {
        named
    };
    let is_part = |word: &&Word| {
        word.text.contains(char::is_alphabetic)
            || is_dash(word)
            || !word.starts_cell && !word.text.contains([':', '/', '-', '%', ',', '.'])
    };
    let words = Vec::from_iter(
        words
            .iter()
            .skip(usize::from(number.is_some()))
            .filter(is_part),
    );
    let between = |word: &Word| {
        if word.starts_cell && !words.iter().any(|word| is_dash(word)) {
            " - "
        } else {
            " "
        }
    };
    let name = String::from_iter(words.iter().flat_map(|word| [between(word), &word.text]));
    let name = name.trim_matches([' ', '-', '–']).to_owned();
    Entry {
        place: String::new(),
        number,
        name,
        three,
    }
}

/// The matches on one line, or what is wrong with it.
fn matches_in(words: &[Word], order: [usize; 3]) -> Result<Vec<Entry>, &'static str> {
    let (mut found, mut start) = (Vec::<(&[Word], Three)>::new(), 0);
    let is_figure = |at: usize| words.get(at).is_some_and(|word| word.figure.is_some());
    for at in 0..words.len() {
        let Some((three, length)) =
            leading(&words[at..], order).filter(|(three, _)| at >= start && are_chances(three))
        else {
            continue;
        };
        // One whole number may follow: that of the bookmakers, or of the next match.
        let end = at + length;
        let is_count = || {
            let is_last =
                || leading(&words[end - 2..], order).is_some_and(|(three, _)| are_chances(&three));
            is_bare(&words[end])
                && !is_figure(end + 1)
                && (!three.iter().any(|own| own.is_bare) || end + 1 < words.len() && !is_last())
        };
        if !is_figure(end) || is_count() {
            // A whole number just before may end a name. Other figures may be the ones that are meant.
            let is_rival = |back: usize| {
                let words = &words[at.checked_sub(back).filter(|&at| at >= start)?..][..3];
                let rival = leading(words, order)
                    .filter(|_| back == 3 || !is_bare(&words[0]))?
                    .0;
                Some(
                    are_odds(&rival) && are_odds(&three)
                        || are_shares(&rival) && are_shares(&three),
                )
            };
            if (1..=3).any(|back| is_rival(back) == Some(true)) {
                return Err(
                    "has two sets of figures; keep one, or name the columns and separate them by tabs or commas",
                );
            }
            found.push((&words[start..at], three));
            start = end;
        }
    }
    let entries = match found[..] {
        _ if last_figures(&words[start..]) > if found.is_empty() { 2 } else { 1 } => {
            return Err(NO_CHANCES);
        }
        [([], three)] if !is_figure(start) => vec![entry(&words[start..], three)],
        _ => found
            .iter()
            .map(|&(words, three)| entry(words, three))
            .collect(),
    };
    match entries.len() > 1 && entries.iter().any(|entry| entry.number.is_none()) {
        true => {
            Err("has several matches, whose order is in doubt; number them, or give each a line")
        }
        false => Ok(entries),
    }
}

/// Whether a line that holds no chances names two teams.
fn is_fixture(words: &[Word]) -> bool {
    let mut sides = words.split(is_dash).filter(|side| {
        side.iter()
            .any(|word| word.text.contains(char::is_alphabetic))
    });
    sides.nth(1).is_some()
}

/// The rows of `table` with their words. With one figure to a line, each three are made one row.
fn lines<'t>(
    table: &'t Table,
    paired: bool,
    meter: &Meter,
) -> Result<Vec<(Row<'t>, Vec<Word>)>, Error> {
    let bytes = table.rows().map(|row| row.text().len() as u64);
    meter.afford(TASK, 200 * bytes.sum::<u64>())?;
    let (mut lines, mut has_match) = (Vec::new(), false);
    for row in table.rows() {
        meter.tick(TASK)?;
        let words = words(row, paired);
        has_match = has_match || matches_in(&words, [0, 1, 2]).is_ok_and(|found| !found.is_empty());
        lines.push((row, words));
    }
    if has_match {
        return Ok(lines);
    }
    let is_single = |words: &[Word]| match words {
        [word] => word.figure.is_some() || headings::sign_of(&word.text).is_some(),
        [sign, word] => headings::sign_of(&sign.text).and(word.figure).is_some(),
        _ => false,
    };
    let mut stacked = Vec::new();
    for run in lines.chunk_by(|a, b| is_single(&a.1) && is_single(&b.1)) {
        if !is_single(&run[0].1) {
            stacked.extend_from_slice(run);
            continue;
        }
        let mut all = Vec::from_iter(
            run.iter()
                .flat_map(|(row, words)| words.iter().map(|word| (*row, word.clone()))),
        );
        let is_labelled = all.iter().any(|(_, word)| word.figure.is_none());
        // Among figures with decimals, a whole number counts matches or bookmakers.
        let is_bare = |(_, word): &(Row, Word)| word.figure.is_some_and(|own| own.is_bare);
        if !is_labelled && all.len() % 3 > 0 && (all.len() < 3 || !all.iter().all(is_bare)) {
            all.retain(|own| !is_bare(own));
        }
        let threes = all.chunks(if is_labelled { 6 } else { 3 });
        stacked.extend(threes.map(|three| {
            (
                three[0].0,
                three.iter().map(|(_, word)| word.clone()).collect(),
            )
        }));
    }
    Ok(stacked)
}

impl Reader<'_> {
    /// Reads the matches in `table`, and sets every other line aside.
    pub(super) fn table(&mut self, table: &Table, paired: bool) -> Result<(), Error> {
        let all = || table.rows().chain(table.asides().map(|(_, row)| row));
        if let Some(row) = all()
            .find(|row| row.text().len() > LONGEST_LINE)
            .or(all().nth(20 * MOST_MATCHES))
        {
            return Err(fault(
                row,
                format_args!(
                    "is past what {MOST_MATCHES} matches can take; give this round's matches alone"
                ),
            ));
        }
        let comments = table
            .asides()
            .map(|(_, row)| (Row::new(row.line, row.text()), None));
        let mut all = Vec::from_iter(
            lines(table, paired, self.meter)?
                .into_iter()
                .map(|(row, words)| (row, Some(words)))
                .chain(comments),
        );
        all.sort_by_key(|(row, _)| row.line);
        // The headings in force, and the lines since the last match.
        let (mut headed, mut order) = (None::<(Separator, Vec<&str>)>, [0, 1, 2]);
        let mut loose: Vec<(Row, Vec<Word>)> = Vec::new();
        // A line within a table that has lost its figures.
        let (mut gap, mut opening) = (None, Vec::new());
        for (row, words) in all {
            self.meter.tick(TASK)?;
            let under = headed
                .as_ref()
                .map(|(separator, names)| (Row::cut(row, *separator), names.len()));
            let row = under
                .filter(|(row, cells)| row.len() == *cells)
                .map_or(row, |own| own.0);
            let cells = Vec::from_iter(row.cells());
            let is_first_comment = words.is_none() && self.entries.is_empty() && headed.is_none();
            let found = words.as_ref().map(|words| matches_in(words, order));
            let has_none = found
                .as_ref()
                .is_some_and(|found| found.as_ref().is_ok_and(Vec::is_empty));
            if (has_none || is_first_comment)
                && let Some(own) = headings::order_in(row)
            {
                let is_cut =
                    row.separator() < Separator::Spaces && headings::order(&cells).is_some();
                (order, headed) = (own, is_cut.then(|| (row.separator(), cells)));
                self.account.add(Aside::Names, row.line, row.text());
                continue;
            }
            let (Some(words), Some(found)) = (words, found) else {
                continue;
            };
            let is_sum = cells
                .iter()
                .any(|cell| ["total", "sum", "average", "mean"].contains(&&*plain_key(cell)));
            if is_sum {
                self.account.add(Aside::Footer, row.line, row.text());
                continue;
            }
            let mut found = match &headed {
                Some((separator, names))
                    if *separator == row.separator()
                        && (3..=names.len()).contains(&cells.len()) =>
                {
                    let cells = Vec::from_iter(names.iter().copied().zip(cells));
                    vec![
                        self.headed(&cells, row.line, Aside::Columns)
                            .map_err(|cause| fault(row, cause))?,
                    ]
                }
                Some((_, names))
                    if !has_none && headings::order(&names[names.len() - 3..]).is_none() =>
                {
                    return Err(fault(
                        row,
                        "does not have a cell for each heading; mend the line",
                    ));
                }
                _ => found.map_err(|cause| fault(row, cause))?,
            };
            if found.is_empty()
                && headed.is_some()
                && self.matches.is_none()
                && !self.entries.is_empty()
            {
                gap = gap.or(Some(row));
            } else if let Some(row) = gap.filter(|_| !found.is_empty()) {
                return Err(fault(row, format_args!("{NO_CHANCES}; or put # before it")));
            }
            let Some(first) = found.first_mut() else {
                loose.push((row, words));
                continue;
            };
            if self.entries.is_empty() && headed.is_none() {
                unknown_headings(&loose, row)?;
            }
            // The teams may stand on the line above their figures, or on two. What stands above the
            // first match is a title, unless the second has such lines too.
            if first.name.is_empty() && !self.entries.is_empty() {
                let above = match &loose[..] {
                    [.., (_, last)] if is_fixture(last) => 1,
                    [_, _] => 2,
                    _ => 0,
                };
                name(first, &mut loose, above);
                if let [only] = &mut self.entries[..]
                    && only.name.is_empty()
                {
                    name(only, &mut opening, above);
                }
            }
            match self.entries.is_empty() {
                true => opening = std::mem::take(&mut loose),
                false => self.pass_over(&mut loose, Aside::Title, true)?,
            }
            let place = format!(
                "line {}: {}",
                row.line,
                quoted(&row.text().replace('\t', " "))
            );
            found
                .into_iter()
                .for_each(|entry| self.push(entry, row.line, &place));
        }
        self.pass_over(&mut opening, Aside::Title, false)?;
        let is_below = !self.entries.is_empty();
        self.pass_over(&mut loose, Aside::Footer, is_below)
    }

    /// Sets `loose` aside, unless one may be a match whose figures are damaged, or, if it `is_below` the
    /// first match, missing.
    fn pass_over(
        &mut self,
        loose: &mut Vec<(Row, Vec<Word>)>,
        what: Aside,
        is_below: bool,
    ) -> Result<(), Error> {
        for (row, words) in loose.drain(..) {
            let figures = words.iter().filter(|word| word.figure.is_some());
            let is_damaged = figures.clone().count() > 1
                && (is_fixture(&words) || !figures.clone().all(is_bare));
            let is_short = [2, words.len()].contains(&last_figures(&words))
                || self.matches.is_none() && is_fixture(&words);
            if is_damaged || is_short && is_below {
                return Err(fault(row, format_args!("{NO_CHANCES}; or put # before it")));
            }
            self.account.add(what, row.line, row.text());
        }
        Ok(())
    }
}

/// Moves the last so many `lines` into the name of a match.
fn name(own: &mut Entry, lines: &mut Vec<(Row, Vec<Word>)>, count: usize) {
    let last = lines.split_off(lines.len().saturating_sub(count));
    let named = entry(
        &Vec::from_iter(last.into_iter().flat_map(|(_, words)| words)),
        own.three,
    );
    (own.name, own.number) = (named.name, own.number.or(named.number));
}

/// Refuses a line above the `first` match that has a name for each of its columns.
fn unknown_headings(above: &[(Row, Vec<Word>)], first: Row) -> Result<(), Error> {
    let cut = |row: Row| {
        row.cut(if row.separator() == Separator::Spaces {
            Separator::Gaps
        } else {
            row.separator()
        })
        .len()
    };
    let Some((row, words)) = above.last() else {
        return Ok(());
    };
    let is_spaced = row.separator() == Separator::Spaces;
    let has_a_word_each = is_spaced
        && row.line + 1 == first.line
        && row.len() == first.len().max(3)
        && words
            .iter()
            .all(|word| word.text.starts_with(char::is_uppercase));
    let signs = words
        .iter()
        .filter(|word| word.text.len() > 3)
        .filter_map(|word| headings::sign_of(&word.text));
    if last_figures(words) == 2 && cut(*row) >= 3 {
        return Err(fault(*row, NO_CHANCES));
    }
    match cut(*row) >= 3 && (is_spaced || row.separator() == first.separator())
        || has_a_word_each
        || signs.count() > 1
    {
        true => Err(fault(
            *row,
            "has headings, and they do not name all three signs; call those columns 1, X and 2, or put # before the line if they end each match in that order",
        )),
        false => Ok(()),
    }
}
