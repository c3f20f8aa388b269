//! One LaTeX table or matrix. The text around it is its titles and footers.

use nimlock_limits::{Limits, Pace};

use crate::lines::unmarked;
use crate::{Aside, Error, Fault, Syntax, Table};

const BEGIN: &str = "\\begin{";

/// Commands that only draw or choose a font, and those whose argument goes with them.
const STYLES: &str = "hline toprule midrule bottomrule hdashline endhead endfirsthead endfoot endlastfoot \
    text texttt textbf textit textrm textsf emph mathbf mathtt mathrm mathit mathsf boldsymbol bm bf tt it rm \
    mbox underline num small footnotesize scriptsize displaystyle addlinespace";
const SPACERS: &str = "cline cmidrule hspace vspace phantom rowcolor cellcolor label noalign";

fn is_among(names: &str, name: &str) -> bool {
    names.split(' ').any(|known| known == name)
}

/// The groups in braces that `\begin{name}` takes, if it starts a table.
fn arguments(name: &str) -> Option<usize> {
    match name {
        "tabular*" | "tabularx" => Some(2),
        "tabular" | "array" | "longtable" => Some(1),
        _ => name.trim_end_matches('*').ends_with("matrix").then_some(0),
    }
}

/// Where the first table starts that is not in a comment.
pub(crate) fn start(text: &str) -> Option<usize> {
    if !text.contains(BEGIN) {
        return None;
    }
    text.lines().find_map(|line| {
        let (code, _) = split_comment(line);
        let is_table = |&(at, _): &(usize, &str)| {
            let name = code[at + BEGIN.len()..].split(['}', '\\']).next();
            name.and_then(arguments).is_some()
        };
        let (at, _) = code.match_indices(BEGIN).find(is_table)?;
        Some(line.as_ptr().addr() - text.as_ptr().addr() + at)
    })
}

fn split_comment(line: &str) -> (&str, &str) {
    let mut marks = line.match_indices('%').map(|(at, _)| at);
    line.split_at(
        marks
            .find(|&at| !line[..at].ends_with('\\'))
            .unwrap_or(line.len()),
    )
}

struct Cursor<'a> {
    rest: &'a str,
    line: u32,
}

impl<'a> Cursor<'a> {
    fn take(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        self.line += taken.matches('\n').count() as u32;
        taken
    }

    /// What stands between `open` and `close`, if `open` is next.
    fn group(&mut self, [open, close]: [char; 2]) -> Result<&'a str, Error> {
        if !self.rest.starts_with(open) {
            return Ok("");
        }
        let mut depth = 0;
        let end = self.rest.find(|c| {
            depth += i32::from(c == open) - i32::from(c == close);
            depth == 0
        });
        let end = end.ok_or(Error::at(self.line, Fault::Unclosed))?;
        Ok(&self.take(end + 1)[1..end])
    }

    /// The name of the command whose backslash has just been taken.
    fn command(&mut self) -> &'a str {
        match self
            .rest
            .bytes()
            .take_while(u8::is_ascii_alphabetic)
            .count()
        {
            0 => self.take(self.rest.chars().next().map_or(0, char::len_utf8)),
            letters => self.take(letters),
        }
    }
}

fn set_aside(
    table: &mut Table,
    what: Aside,
    text: &str,
    line: u32,
    pace: &mut Pace,
) -> Result<(), Error> {
    for (number, line) in (line..).zip(text.lines()) {
        pace.spend(line.len() + 8)?;
        table.store.afford(table.len(), &pace.limits)?;
        let (words, comment) = split_comment(line);
        table.store.set_aside(what, number, words)?;
        (table.store).set_aside(Aside::Comment, number, unmarked(comment))?;
    }
    Ok(())
}

pub(crate) fn read<'a>(text: &'a str, at: usize, limits: &Limits) -> Result<Table<'a>, Error> {
    const BRACES: [char; 2] = ['{', '}'];
    const SQUARE: [char; 2] = ['[', ']'];
    let (mut table, mut pace) = (Table::new(text, Syntax::Latex)?, Pace::new(limits));
    let mut cursor = Cursor {
        rest: text,
        line: 1,
    };
    set_aside(&mut table, Aside::Title, cursor.take(at), 1, &mut pace)?;
    let unclosed = Error::at(cursor.line, Fault::Unclosed);
    cursor.take(BEGIN.len() - 1);
    let name = cursor.group(BRACES)?;
    cursor.group(SQUARE)?;
    for _ in 0..arguments(name).unwrap_or(0) {
        cursor.group(BRACES)?;
    }
    // The row so far, its line, and the further columns that its last cell spans.
    let (mut row, mut line, mut spanned) = (String::new(), None, 0);
    loop {
        pace.spend(4)?;
        table.store.afford(table.len() + row.len() / 16, limits)?;
        let c = cursor.rest.chars().next().ok_or_else(|| unclosed.clone())?;
        cursor.take(c.len_utf8());
        match c {
            '&' => row.extend(std::iter::repeat_n('\t', 1 + std::mem::take(&mut spanned))),
            '%' => {
                let comment = cursor.take(cursor.rest.find('\n').unwrap_or(cursor.rest.len()));
                (table.store).set_aside(Aside::Comment, cursor.line, comment)?;
            }
            '$' | '{' | '}' => {}
            '~' | '\n' | '\t' | ' ' => row.push(' '),
            '\\' => match cursor.command() {
                end @ ("\\" | "cr" | "tabularnewline" | "end") => {
                    table.push_tabbed(
                        line.take().unwrap_or(cursor.line),
                        row.trim_start_matches(' '),
                    )?;
                    (row, spanned) = (String::new(), 0);
                    if end == "end" {
                        cursor.group(BRACES)?;
                        break;
                    }
                    cursor.group(SQUARE)?;
                }
                "begin" => return Err(Error::at(cursor.line, Fault::SecondTable)),
                "multicolumn" => {
                    spanned =
                        usize::from(cursor.group(BRACES)?.parse::<u8>().unwrap_or(1).max(1) - 1);
                    cursor.group(BRACES)?;
                }
                "caption" => {
                    (table.store).set_aside(Aside::Title, cursor.line, cursor.group(BRACES)?)?
                }
                "," | "!" | "(" | ")" => {}
                " " | ";" | ":" | "\n" | "\t" | "quad" | "qquad" => row.push(' '),
                sign @ ("%" | "&" | "_" | "#" | "$" | "{" | "}") => row.push_str(sign),
                name if is_among(STYLES, name) => {}
                name if is_among(SPACERS, name) => {
                    cursor.group(['(', ')'])?;
                    cursor.group(BRACES)?;
                }
                name => {
                    line.get_or_insert(cursor.line);
                    row.extend(["\\", name]);
                }
            },
            c => {
                line.get_or_insert(cursor.line);
                row.push(c);
            }
        }
    }
    if let Some(second) = start(cursor.rest) {
        cursor.take(second);
        return Err(Error::at(cursor.line, Fault::SecondTable));
    }
    set_aside(
        &mut table,
        Aside::Footer,
        cursor.rest,
        cursor.line,
        &mut pace,
    )?;
    Ok(table)
}
