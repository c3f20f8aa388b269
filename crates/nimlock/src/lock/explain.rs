//! Why a list opens the lock, and why none is much shorter, in words.

use nimlock_covers::describe_lock;
use nimlock_verify::Construction;
use nimlock_verify::construction::Step;

use super::answer::{LockAnswer, Search, Spent};
use crate::wording::{counted, grouped, wrapped};

impl LockAnswer {
    /// The construction and the proof, step by step.
    pub fn explanation(&self) -> String {
        explain(self)
    }
}

fn explain(answer: &LockAnswer) -> String {
    let mut sections = match (answer.lock.classic(), answer.cover().construction().step()) {
        (Some(symbols), Step::BlowUp(blow_up)) if symbols > 1 => {
            classic(answer, symbols, &blow_up.copies()[0])
        }
        _ => general(answer),
    };
    sections.push(wrapped(match answer.cover().every_secret_tested() {
        true => "The check. Every combination was tested against the list.",
        false => {
            "The check. There are too many combinations to test each within the budget, so the \
             checker proved the conditions of every step above instead."
        }
    }));
    sections.join("\n\n")
}

fn classic(answer: &LockAnswer, n: u32, blocks: &[u32]) -> Vec<String> {
    let label = |symbol: u32| answer.symbols.label(0, symbol);
    let (first, second) = (u64::from(blocks[0]), u64::from(n - blocks[0]));
    let squares = format!("{first}² + {second}² = {}", grouped(answer.size()));
    let construction = match second {
        0 => format!(
            "The construction. One Latin square on all {n} symbols has every pair on any two rings: {squares} tries."
        ),
        _ => format!(
            "The construction. Split the symbols into two blocks, {} to {} and {} to {}. On each \
             block put a Latin square: a try for every pair of its symbols on rings 2 and 3, with \
             their sum, wrapping round, on ring 1. Any two rings then show every pair from the \
             block. That takes {squares} tries. The secret has three symbols and there are only two \
             blocks, so two of its symbols are in the same block, and that block has a try with both.",
            label(0),
            label(blocks[0] - 1),
            label(blocks[0]),
            label(n - 1),
        ),
    };
    let rooks = format!(
        "Rooks on a cube. The combinations are the cells of a cube of side {n}. A try opens its own \
         cell and the three lines through it, an L with three arms, just as a rook attacks. So the \
         list is a set of rooks that attack every cell. The blocks are smaller cubes in opposite \
         corners, and every line that passes through one holds a rook."
    );
    let proof = format!(
        "Why no list is shorter than {lower} (Kalbfleisch and Stanton, 1969). Of all {planes} planes of \
         the cube, in all three directions, take one with the fewest tries, k. If k is {n} or more, \
         there are {n}² tries already. Otherwise its tries touch a rows and b columns, with b ≤ a ≤ k. \
         Its ({n}-a)({n}-b) untouched cells each need their own try from another layer, and those \
         tries lie in the {n}-a planes through the untouched rows. The a planes through the other rows \
         hold at least k tries each. So there are at least ({n}-a)² + a² tries, which is never less \
         than {n}²/2, rounded up: {lower}.",
        lower = grouped(answer.lower()),
        planes = 3 * u64::from(n),
    );
    [construction, rooks, proof]
        .iter()
        .map(|text| wrapped(text))
        .collect()
}

fn general(answer: &LockAnswer) -> Vec<String> {
    let (mut lines, mut reasons) = (
        vec!["The construction, from its last step back:".to_owned()],
        Vec::new(),
    );
    tell(answer.cover().construction(), 1, &mut lines, &mut reasons);
    let mut sections = vec![lines.join("\n")];
    sections.extend(reasons.iter().map(|reason| wrapped(reason)));
    if let Search::Ran(Spent { seed, groups, .. }) = &answer.search {
        sections.push(format!(
            "The search drew {} from seed {seed}.",
            counted(groups, "symmetry group", "symmetry groups")
        ));
    }
    let (lower, reason) = (grouped(answer.bound().lower()), answer.bound().reason());
    sections.push(wrapped(&format!(
        "The lower bound. No list is shorter than {lower}. The proof: {reason}."
    )));
    sections
}

fn tell(
    cover: &Construction,
    depth: usize,
    lines: &mut Vec<String>,
    reasons: &mut Vec<&'static str>,
) {
    let told = !cover.name().is_empty();
    if told {
        let (size, lock) = (
            counted(cover.size(), "try", "tries"),
            describe_lock(cover.lock()),
        );
        lines.push(format!(
            "{}{size} for {lock}: {}",
            "  ".repeat(depth),
            cover.name()
        ));
        reasons.extend(cover.reason().filter(|reason| !reasons.contains(reason)));
    }
    cover
        .parts()
        .into_iter()
        .for_each(|part| tell(part, depth + usize::from(told), lines, reasons));
}
