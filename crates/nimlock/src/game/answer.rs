//! Who wins, as text and JSON.

use std::fmt;

use nimlock_games::position::{Assumption, Ending, Method, Outcome, Rule, Solution};
use nimlock_games::rules::HeapRule;
use num_bigint::BigUint;
use serde::{Serialize, Serializer};

use super::moves::Move;
use super::position::Position;
use super::rules::ending_in_words;
use crate::json::{Exact, SCHEMA, Sequence};
use crate::wording::{counted, grouped};

/// Who wins a position with perfect play, and how.
///
/// It displays as the verdict and the moves, or with `{:#}` as one line with one move. It serializes
/// as the JSON of `nimlock nim --json`.
#[derive(Clone, Debug)]
pub struct NimAnswer {
    pub(super) position: Position,
    pub(super) ending: Ending,
    pub(super) solution: Solution,
    /// What it rests on, if a period was allowed to be assumed.
    pub(super) assumed: Option<Vec<Assumption>>,
    pub(super) explanation: Option<String>,
    pub(super) genus: Option<String>,
}

impl NimAnswer {
    /// Whether the player to move wins.
    pub fn first_wins(&self) -> bool {
        self.solution.first_wins()
    }

    /// False if the answer holds only so long as an observed period goes on.
    pub fn is_proved(&self) -> bool {
        self.assumed.as_ref().is_none_or(Vec::is_empty)
    }

    /// Whether neither player can force a win, as may happen on a graph with cycles.
    pub fn is_draw(&self) -> bool {
        self.drawing_move().is_some()
    }

    /// A move that keeps a draw.
    pub fn drawing_move(&self) -> Option<Move<'_>> {
        let position = &self.position.0;
        match &self.solution.outcome {
            Outcome::Draw(changes) => Some(Move { position, changes }),
            _ => None,
        }
    }

    /// The Grundy value under normal play, where it is known and finite.
    pub fn value(&self) -> Option<&BigUint> {
        self.solution.value.as_ref()
    }

    /// The winning moves. Where play can go round in circles, the first gets nearer to the end.
    pub fn moves(&self) -> Vec<Move<'_>> {
        self.each_move().collect()
    }

    /// Whether [`Self::moves`] is known to hold them all.
    pub fn has_all_moves(&self) -> bool {
        self.solution.all_moves
    }

    /// The reasoning, if the job asked for it.
    pub fn explanation(&self) -> Option<&str> {
        self.explanation.as_deref()
    }

    /// The genus as *Winning Ways* writes it, such as `4^146`, if the job asked for it.
    pub fn genus(&self) -> Option<&str> {
        self.genus.as_deref()
    }

    pub(super) fn each_move(&self) -> impl Iterator<Item = Move<'_>> {
        self.solution.moves.iter().map(|changes| Move {
            position: &self.position.0,
            changes,
        })
    }

    fn write_terms(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rules = self.position.0.rules();
        for rule in rules {
            if let Rule::Heap(HeapRule::Code(code)) = rule
                && code.is_hexadecimal()
            {
                write!(f, "{code} is a hexadecimal game; ")?;
            }
        }
        f.write_str(ending_in_words(rules, self.ending))
    }
}

/// `every 6 heaps, rising by 3 each time, from heap 4 on`.
pub(crate) fn repeating(preperiod: u64, period: u64, saltus: u64) -> String {
    let rising = match saltus {
        0 => String::new(),
        _ => format!(", rising by {} each time,", grouped(saltus)),
    };
    let (period, preperiod) = (counted(period, "heap", "heaps"), grouped(preperiod));
    format!("every {period}{rising} from heap {preperiod} on")
}

/// A method, as JSON names it.
pub(super) fn method_name(method: Method) -> &'static str {
    match method {
        Method::Values => "values",
        Method::Formula => "formula",
        Method::Quotient { .. } => "quotient",
        Method::Search => "search",
    }
}

impl fmt::Display for NimAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let gap = if f.alternate() { ' ' } else { '\n' };
        for Assumption {
            rule, cycle, heaps, ..
        } in self.assumed.iter().flatten()
        {
            let repeating = repeating(cycle.preperiod, cycle.period, cycle.saltus);
            let (title, heaps) = (rule.title(), grouped(heaps));
            write!(
                f,
                "Not proved: this assumes that the values of {title} repeat {repeating}, as they do in the first {heaps} heaps.{gap}"
            )?;
        }
        self.write_verdict(f)?;
        (self.genus()).map_or(Ok(()), |genus| write!(f, "{gap}The genus is {genus}."))
    }
}

impl NimAnswer {
    fn write_verdict(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.solution.outcome {
            Outcome::Win => "You win (",
            Outcome::Loss => "You lose (",
            Outcome::Draw(_) => "A draw (",
        })?;
        self.write_terms(f)?;
        if let Some(keeping) = self.drawing_move() {
            let keeping = keeping.with_result();
            return write!(f, "). With best play the game never ends. {keeping}.");
        }
        let mut moves = self.each_move();
        match moves.next() {
            Some(first) => write!(f, "). {}.", first.with_result())?,
            None if self.first_wins() && !self.has_all_moves() => return f.write_str(")."),
            None if self.position.0.is_over() => return f.write_str("). There is no move left."),
            None => return f.write_str("). Whatever you do, a perfect opponent has an answer."),
        }
        if f.alternate() {
            return Ok(());
        }
        moves.try_for_each(|other| write!(f, "\nOr: {}.", other.with_result()))?;
        if self.has_all_moves() {
            Ok(())
        } else {
            f.write_str("\nThere may be more winning moves than these.")
        }
    }
}

#[derive(Serialize)]
struct Json<'a, M> {
    schema: u32,
    winner: &'static str,
    value: Option<Exact<'a>>,
    moves: M,
    all_moves: bool,
    misere: bool,
    method: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    proved: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    drawing_move: Option<Move<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    genus: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    explanation: Option<&'a str>,
}

impl Serialize for NimAnswer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let json = Json {
            schema: SCHEMA,
            winner: match self.solution.outcome {
                Outcome::Win => "first",
                Outcome::Loss => "second",
                Outcome::Draw(_) => "draw",
            },
            value: self.value().map(Exact),
            moves: Sequence(|| self.each_move()),
            all_moves: self.has_all_moves(),
            misere: self.ending == Ending::Misere,
            method: method_name(self.solution.method),
            proved: self.assumed.as_ref().map(Vec::is_empty),
            drawing_move: self.drawing_move(),
            genus: self.genus(),
            explanation: self.explanation(),
        };
        json.serialize(serializer)
    }
}
