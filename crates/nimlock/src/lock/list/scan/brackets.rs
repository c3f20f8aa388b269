//! Turning lines of tokens into rows: a row is a line, or what the innermost brackets hold.

use std::collections::HashMap;
use std::ops::Range;

use super::phrases;
use crate::Error;
use crate::budget::Meter;
use crate::lock::Symbols;
use crate::lock::list::element::is_element;
use crate::lock::list::sheet::{BAR, FIELD, Kind, Row, Sheet};
use crate::lock::list::stated::{Stated, is_list_name};
use crate::lock::list::tokens::Token;
use crate::lock::list::{is_digits, pace};

/// No list lies deeper in brackets than this.
const DEEPEST: usize = 100;

/// Only among so many rows is a line with no long word searched for facts.
const EARLY_ROWS: usize = 8;

/// A bracket that is open.
struct Frame {
    bracket: char,
    /// The function that it calls, in lower case.
    call: String,
    /// The rows that there were when it opened.
    first_row: usize,
    /// A function's own arguments, which are no tries.
    arguments: Vec<String>,
    /// Whether it holds other brackets, or marks the ends of its rows itself.
    is_divided: bool,
    /// Whether it opened a line, as each row does when Sage or Magma prints a matrix.
    opened_line: bool,
}

impl Frame {
    /// R's `c(…)` is a list. Other functions take lists.
    fn takes_arguments(&self) -> bool {
        self.bracket != '[' && !matches!(self.call.as_str(), "" | "c")
    }
}

pub(super) struct Cutter<'s, 'a> {
    sheet: &'s mut Sheet<'a>,
    stated: &'s mut Stated,
    /// The labels, if they are known. A line of them is a try, whatever else it might spell.
    symbols: Option<&'s Symbols>,
    meter: &'s Meter<'s>,
    frames: Vec<Frame>,
    line: u32,
    /// The rows of each outermost bracket that opened a line and holds no other.
    outermost: Vec<Range<usize>>,
    /// Whether a list was R's, which fills a matrix column by column.
    saw_r_list: bool,
}

impl<'s, 'a> Cutter<'s, 'a> {
    pub(super) fn new(
        sheet: &'s mut Sheet<'a>,
        stated: &'s mut Stated,
        symbols: Option<&'s Symbols>,
        meter: &'s Meter<'s>,
    ) -> Self {
        Self {
            meter,
            symbols,
            sheet,
            stated,
            frames: Vec::new(),
            line: 0,
            outermost: Vec::new(),
            saw_r_list: false,
        }
    }

    pub(super) fn take_line(&mut self, line: u32, tokens: &mut Vec<Token>) -> Result<(), Error> {
        self.line = line;
        let is_wordy = |token: &Token| match token {
            Token::Word(word, _) => word.len() > 1 && !word.as_bytes()[0].is_ascii_digit(),
            Token::Open(_, call) => !call.is_empty(),
            token => matches!(token, Token::Sign(_)),
        };
        let is_label = |token: &Token| {
            (token.word().zip(self.symbols)).is_some_and(|(word, symbols)| symbols.has(word))
        };
        let is_early = self.sheet.rows.len() < EARLY_ROWS;
        if !(is_early || tokens.iter().any(is_wordy)) || tokens.iter().all(is_label) {
            return self.take_body(tokens, true);
        }
        let length = tokens.len();
        phrases::take(tokens, self.stated, line, false)?;
        if is_early && self.take_named_numbers(tokens)? {
            return Ok(());
        }
        let spoke = tokens.len() < length;
        // Semicolons part statements in source, and fields in a table.
        let has_sign = tokens.iter().any(|token| matches!(token, Token::Sign(_)));
        let mut depth = self.frames.len();
        let parts = |token: &Token| {
            depth = deeper(depth, token);
            has_sign && depth == 0 && *token == Token::Semicolon
        };
        (tokens.split(parts)).try_for_each(|statement| self.take_statement(statement, spoke))
    }

    /// Takes the numbers on the line under `q n R M`.
    fn take_named_numbers(&mut self, tokens: &[Token]) -> Result<bool, Error> {
        let Some(above) = self
            .sheet
            .rows
            .last()
            .filter(|row| row.len() == tokens.len())
        else {
            return Ok(false);
        };
        let names = Vec::from_iter(self.sheet.words(above));
        let numbers = Vec::from_iter(
            tokens
                .iter()
                .filter_map(Token::word)
                .filter(|w| is_digits(w)),
        );
        let is_key = |name: &&str| matches!(*name, "q" | "n" | "R" | "r" | "M" | "k" | "size");
        if numbers.len() < names.len().max(2) || !names.contains(&"n") || !names.iter().all(is_key)
        {
            return Ok(false);
        }
        for (name, number) in names.iter().zip(numbers) {
            self.stated.state(name, &[number], self.line, false)?;
        }
        self.sheet.rows.pop();
        Ok(true)
    }

    /// `spoke` is whether a fact was taken from the line, whose other words are then no try.
    fn take_statement(&mut self, tokens: &[Token], spoke: bool) -> Result<(), Error> {
        let (mut depth, mut sign, mut loose) = (0, None, Vec::new());
        for (at, token) in tokens.iter().enumerate() {
            match token {
                Token::Close(_) if depth == 0 && !self.frames.is_empty() => break,
                Token::Sign(_) if depth == 0 => (sign, loose) = (Some(at), Vec::new()),
                Token::Word(word, _) if depth == 0 => loose.push(word.as_ref()),
                _ => depth = deeper(depth, token),
            }
        }
        let (head, body) = tokens.split_at(sign.map_or(0, |at| at + 1));
        self.push_all(head, Kind::Label);
        let name = head.iter().rev().find_map(Token::word);
        let has_brackets = body.iter().any(|token| matches!(token, Token::Open(..)));
        let is_prose = self.frames.is_empty()
            && (loose.iter()).any(|word| word.contains(char::is_alphabetic) && !is_element(word));
        if self.frames.is_empty() && spoke && !has_brackets && !name.is_some_and(is_list_name) {
            self.push_all(body, Kind::Remark);
        } else if is_prose && has_brackets && depth == 0 {
            self.push_all(body, if spoke { Kind::Remark } else { Kind::Bare });
        } else if is_prose && has_brackets {
            let open = body.iter().position(|t| matches!(t, Token::Open(..)));
            let (title, list) = body.split_at(open.unwrap_or(0));
            self.push_all(title, Kind::Label);
            self.take_body(list, false)?;
        } else {
            self.take_body(body, head.is_empty())?;
        }
        Ok(())
    }

    /// Makes one row of the words of `tokens`, brackets or not.
    fn push_all(&mut self, tokens: &[Token], kind: Kind) {
        for token in tokens {
            match token {
                Token::Word(word, gap) => self.sheet.push(word, *gap),
                Token::Open(_, call) if !call.is_empty() => self.sheet.push(call, 0),
                _ => {}
            }
        }
        self.sheet.end_row(self.line, kind);
    }

    fn take_body(&mut self, tokens: &[Token], starts_line: bool) -> Result<(), Error> {
        let mut extra_gap = 0;
        for (at, token) in tokens.iter().enumerate() {
            pace(at + 1, self.meter)?;
            let next = tokens.get(at + 1);
            match token {
                // The name of an argument, or a key in one of Python's dictionaries.
                Token::Word(..) if matches!(next, Some(Token::Sign(_))) => {
                    self.end_row();
                    self.push_all(&tokens[at..=at], Kind::Label);
                }
                // Magma's `[F | 0, 1]` names the field first.
                Token::Word(name, _)
                    if at > 0
                        && matches!(
                            (&tokens[at - 1], next),
                            (Token::Open('[', _), Some(Token::Word(_, BAR)))
                        )
                        && name.starts_with(char::is_uppercase)
                        && self.stated.field.is_some() => {}
                Token::Word(..) if at == 0 && self.is_row_number(tokens) => {}
                Token::Word(word, gap) => self.push(word, gap | std::mem::take(&mut extra_gap)),
                Token::Open(bracket, call) => self.open(*bracket, call, starts_line && at == 0)?,
                Token::Close('>') if self.frames.last().is_none_or(|f| f.bracket != '<') => {}
                Token::Close(_) => self.close()?,
                Token::Semicolon
                    if self.sheet.pending() < 2 || extra_gap > 0 || is_field(tokens) =>
                {
                    extra_gap = FIELD;
                }
                Token::Semicolon | Token::RowEnd => {
                    self.end_row();
                    (self.frames.last_mut().into_iter()).for_each(|frame| frame.is_divided = true);
                }
                Token::Sign(_) => {}
            }
        }
        self.end_row();
        Ok(())
    }

    /// Whether the line is a number and then one pair of brackets.
    fn is_row_number(&self, tokens: &[Token]) -> bool {
        let is_word = |token: &Token| token.word().is_some();
        matches!(tokens, [Token::Word(number, _), Token::Open(..), inner @ .., Token::Close(_)]
            if self.frames.is_empty() && is_digits(number) && inner.len() > 1 && inner.iter().all(is_word)
                && (number.len() == 1 || number.len() != inner.len()))
    }

    fn push(&mut self, word: &str, gap: u8) {
        match self.frames.last_mut() {
            Some(frame) if frame.takes_arguments() => frame.arguments.push(word.to_owned()),
            Some(frame) if frame.call == "c" => {
                let integer = word.strip_suffix('L').filter(|digits| is_digits(digits));
                self.sheet.push(integer.unwrap_or(word), gap);
            }
            _ => self.sheet.push(word, gap),
        }
    }

    fn end_row(&mut self) {
        let kind = if self.frames.is_empty() {
            Kind::Bare
        } else {
            Kind::Bracketed
        };
        self.sheet.end_row(self.line, kind);
    }

    fn open(&mut self, bracket: char, call: &str, opened_line: bool) -> Result<(), Error> {
        let (line, call) = (self.line, call.to_ascii_lowercase());
        if self.frames.len() == DEEPEST {
            return Err(Error::input(format_args!(
                "line {line}: the brackets are {DEEPEST} deep; close each before the next try"
            )));
        }
        self.end_row();
        self.saw_r_list |= call == "c";
        (self.frames.last_mut().into_iter()).for_each(|frame| frame.is_divided = true);
        self.frames.push(Frame {
            bracket,
            call,
            first_row: self.sheet.rows.len(),
            arguments: Vec::new(),
            is_divided: false,
            opened_line,
        });
        Ok(())
    }

    fn close(&mut self) -> Result<(), Error> {
        self.end_row();
        let Some(frame) = self.frames.pop() else {
            return Ok(());
        };
        let rows = frame.first_row..self.sheet.rows.len();
        if frame.takes_arguments() {
            let held_list = self.sheet.rows[rows].iter().any(Row::is_data);
            return self.called(&frame, !held_list);
        }
        if frame.is_divided {
            return Ok(());
        }
        // A row that wraps round. The lines of a lone pair of brackets are rows, as in MATLAB.
        let is_inner = frame.call == "c"
            || frame.call.ends_with('!')
            || (self.frames.iter()).any(|outer| !outer.takes_arguments())
            || (self.frames.last())
                .is_some_and(|outer| outer.arguments.iter().any(|a| is_digits(a)));
        if is_inner && rows.len() > 1 {
            if let Some(row) = Sheet::joined(&self.sheet.rows[rows.clone()]) {
                self.sheet.rows.truncate(rows.start);
                self.sheet.rows.push(row);
            }
        } else if self.frames.is_empty() && frame.opened_line {
            self.outermost.push(rows);
        }
        Ok(())
    }

    /// Takes note of a function's arguments.
    fn called(&mut self, frame: &Frame, held_nothing: bool) -> Result<(), Error> {
        let (line, call) = (self.line, frame.call.as_str());
        if call.contains("transpose") || (call == "t" && !held_nothing) {
            return Err(Error::input(format_args!(
                "line {line}: nimlock runs no function; print the transposed matrix, and give that"
            )));
        }
        let numbers = frame.arguments.iter().filter(|word| is_digits(word));
        match (&Vec::from_iter(numbers)[..], held_nothing) {
            ([rows, columns], _) if call == "matrix" || call.ends_with("matrixspace") => {
                self.stated.state("rows", &[rows], line, false)?;
                self.stated.state("columns", &[columns], line, false)?;
            }
            (_, true) => {
                (frame.arguments.iter()).for_each(|word| self.sheet.push(word, 0));
                self.sheet.end_row(line, Kind::Remark);
            }
            _ => {}
        }
        if !held_nothing {
            self.stated.name_matrix(call);
        }
        Ok(())
    }

    /// Whether a bracket was left open.
    pub(super) fn finish(mut self) -> bool {
        if self.outermost.len() > 1 && self.outermost.iter().any(|rows| rows.len() > 1) {
            let (old, mut taken) = (std::mem::take(&mut self.sheet.rows), 0);
            for rows in &self.outermost {
                if let Some(row) = Sheet::joined(&old[rows.clone()]) {
                    self.sheet.rows.extend_from_slice(&old[taken..rows.start]);
                    self.sheet.rows.push(row);
                    taken = rows.end;
                }
            }
            self.sheet.rows.extend_from_slice(&old[taken..]);
        }
        self.sort_labels();
        self.fill_matrix();
        !self.frames.is_empty()
    }

    /// Drops labels that name one row each, as `Try 1:` does. What follows any other is a remark,
    /// unless it is in brackets or the label is a name for the list.
    fn sort_labels(&mut self) {
        let sheet = &*self.sheet;
        let pattern = |at: usize| {
            let (label, next) = (&sheet.rows[at], sheet.rows.get(at + 1)?);
            let first = sheet.word(label, 0);
            let names_one_row = label.kind == Kind::Label
                && label.len() <= 3
                && (first.starts_with(char::is_alphabetic)
                    || (label.len() == 1 && is_digits(first)))
                && next.is_data()
                && next.line == label.line
                && (sheet.rows.get(at + 2)).is_none_or(|after| !sheet.has_no_prose(after));
            let letters = sheet
                .words(label)
                .flat_map(str::chars)
                .filter(|c| c.is_alphabetic());
            let letters = names_one_row.then(|| String::from_iter(letters))?;
            Some(if letters.len() == 1 {
                String::new()
            } else {
                letters
            })
        };
        let labels = (0..sheet.rows.len()).filter(|&at| sheet.rows[at].kind == Kind::Label);
        let labels = Vec::from_iter(labels.map(|at| (at, pattern(at))));
        let mut counts = HashMap::new();
        (labels.iter()).for_each(|(_, pattern)| *counts.entry(pattern).or_insert(0) += 1);
        let mut dropped = Vec::new();
        for (at, pattern) in &labels {
            let label = self.sheet.rows[*at].clone();
            let names_list = is_list_name(self.sheet.word(&label, label.len() - 1));
            match self.sheet.rows.get_mut(at + 1) {
                _ if pattern.is_some() && counts[pattern] > 1 => dropped.push(*at),
                Some(next) if next.line == label.line && next.kind == Kind::Bare && !names_list => {
                    next.kind = Kind::Remark;
                }
                _ => {}
            }
        }
        let mut places = 0..;
        (self.sheet.rows).retain(|_| {
            places
                .next()
                .is_some_and(|at| dropped.binary_search(&at).is_err())
        });
    }

    /// Cuts one long row into the matrix whose shape is stated: `Matrix(GF(3), 2, 4, […])`.
    fn fill_matrix(&mut self) {
        let rows = &self.sheet.rows;
        let mut lists = (0..rows.len()).filter(|&at| rows[at].kind == Kind::Bracketed);
        let (Some(at), None) = (lists.next(), lists.next()) else {
            return;
        };
        let flat = rows[at].clone();
        let Some((height, width)) = self.stated.shape_of(flat.len()) else {
            return;
        };
        let by_column = self.saw_r_list && !self.stated.by_row;
        let length = if by_column { height } else { width };
        let starts = (0..flat.len()).step_by(length);
        let mut parts: Vec<Row> = starts.map(|start| flat.part(start, length)).collect();
        if by_column {
            parts = self.sheet.transposed(&parts);
        }
        self.sheet.rows.splice(at..=at, parts);
    }
}

fn deeper(depth: usize, token: &Token) -> usize {
    match token {
        Token::Open(..) => depth + 1,
        Token::Close(_) => depth.saturating_sub(1),
        _ => depth,
    }
}

/// Whether the line's first semicolon follows a single word, so that all of them part fields.
fn is_field(tokens: &[Token]) -> bool {
    let mut start = tokens
        .iter()
        .skip_while(|token| matches!(token, Token::Open(..)));
    start.nth(1) == Some(&Token::Semicolon)
}
