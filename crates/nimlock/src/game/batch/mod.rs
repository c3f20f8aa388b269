//! A file with one position on each line, and one answer for each.

mod positions;
mod quick;
#[cfg(test)]
mod tests;

use std::io::{self, Write};

use super::job::{Asking, Session};
use super::position::Reader;
use super::rules::Rules;
use crate::ask::reply::Reply;
use crate::ask::value::Text;
use crate::error::message;
use crate::wording::counted;
use crate::{Budget, Error};

pub(super) fn answer(
    batch: &Text,
    rules: &Rules,
    mut asking: Asking,
    budget: &Budget,
    reply: &mut Reply,
) -> Result<(), Error> {
    let (meter, in_words) = (budget.start(None), reply.is_in_words());
    if asking.explain && in_words {
        return Err(Error::input(message!(
            "an explanation does not fit on one line; add ",
            --json,
            ", or leave out ",
            --explain
        )));
    }
    // A line of text has room for one move.
    asking.most_moves = asking.most_moves.or(in_words.then_some(1));
    let table = batch.read(|text| positions::table(text, rules, asking.misere, &meter))?;
    let (mut reader, mut session) = (Reader::new(rules, budget), Session::new(budget));
    reply.stream(|out| {
        table.rows().try_for_each(|row| {
            let answer = (meter.tick("answering every line"))
                .and_then(|()| positions::position(row, &table, rules, &mut reader))
                .and_then(|position| {
                    quick::nim(position, asking)
                        .or_else(|position| session.answer(position, asking))
                });
            let place = |error: Error| batch.blame(error.at(format_args!("line {}", row.line)));
            let answer = answer.map_err(|error| io::Error::other(place(error)))?;
            match in_words {
                true => writeln!(out, "{answer:#}"),
                false => quick::write_json(&answer, out),
            }
        })
    })?;
    let account = table.account();
    if !account.set_aside.is_empty() {
        let positions = counted(table.len(), "position", "positions");
        reply.aside(&format_args!("Read {positions} {account}."));
    }
    Ok(())
}
