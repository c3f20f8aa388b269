//! Why a list opens the lock, and why none is much shorter, in words.

use std::ops::ControlFlow;

use nimlock_covers::describe_lock;
use nimlock_verify::Construction;
use nimlock_verify::bound::{BlockExcess, Proof};
use nimlock_verify::construction::Step;

use super::answer::LockAnswer;
use crate::wording::{counted, grouped, wrapped};

impl LockAnswer {
    /// The construction and the proof, step by step.
    pub fn explanation(&self) -> String {
        explain(self)
    }
}

fn explain(answer: &LockAnswer) -> String {
    let (cover, lock) = (answer.cover().construction(), &answer.lock);
    let is_the_nine =
        |base: &Construction| base.lock().rings() == [3; 4] && *base.size() == 9u8.into();
    let mut sections = match (lock.classic(), cover.step()) {
        (Some(symbols), Step::BlowUp(blow_up)) if symbols > 1 => {
            classic(answer, symbols, &blow_up.copies()[0])
        }
        (_, Step::BlowUp(blow_up)) if lock.wrong() == 1 && is_the_nine(cover.parts()[0]) => {
            [nine_blown_up(cover, blow_up.copies()), lower_bound(answer)].concat()
        }
        _ => [general(cover), lower_bound(answer)].concat(),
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
    let always = "Every size. Nothing here depends on the size. Blocks of ⌈n/2⌉ and ⌊n/2⌋ symbols take \
         ⌈n²/2⌉ tries, and the same count shows that no list is shorter. So three rings of n symbols \
         take exactly ⌈n²/2⌉ tries, half of n² rounded up.";
    [&construction, &rooks, &proof, always]
        .iter()
        .map(|text| wrapped(text))
        .collect()
}

/// Four rings with one wrong. `copies` has the sizes of each ring's three groups.
fn nine_blown_up(cover: &Construction, copies: &[Vec<u32>]) -> Vec<String> {
    let mut nine = Vec::new();
    let _ = cover.parts()[0].for_each(&mut |attempt| {
        nine.push(attempt.to_vec());
        ControlFlow::Continue(())
    });
    nine.sort_unstable();
    let line = |attempt: &Vec<u32>| {
        let groups = attempt.iter().map(|&group| ["A", "B", "C"][group as usize]);
        let sides =
            (attempt.iter().zip(copies)).map(|(&group, ring)| ring[group as usize].to_string());
        let (groups, sides) = (Vec::from_iter(groups), Vec::from_iter(sides));
        format!("  {}    a box of {}", groups.join(" "), sides.join("×"))
    };
    vec![
        wrapped(
            "The construction. Four rings of three symbols, A, B and C, take nine tries. Any two of \
             them differ on three rings, so each opens nine secrets of its own, and that is all 81. \
             Now deal each ring's symbols into three groups with those names. Each of the nine \
             becomes a box of combinations:",
        ),
        Vec::from_iter(nine.iter().map(line)).join("\n"),
        wrapped(&format!(
            "The secret lies in one of the boxes on three of its rings. So it is enough to fill each \
             box such that any three rings show every choice. That takes the product of its three \
             longest sides, and {} in all.",
            counted(cover.size(), "try", "tries")
        )),
    ]
}

fn general(cover: &Construction) -> Vec<String> {
    let (mut lines, mut reasons) = (
        vec!["The construction, from its last step back:".to_owned()],
        Vec::new(),
    );
    tell(cover, 1, &mut lines, &mut reasons);
    let mut sections = vec![lines.join("\n")];
    sections.extend(reasons.iter().map(|reason| wrapped(reason)));
    sections
}

fn lower_bound(answer: &LockAnswer) -> Vec<String> {
    let (bound, rings) = (answer.bound(), answer.lock.0.standard().rings().to_vec());
    let opening = format!(
        "The lower bound. No list is shorter than {}.",
        grouped(bound.lower())
    );
    let Proof::BlockExcess(_) = bound.proof() else {
        return vec![wrapped(&format!(
            "{opening} The proof: {}.",
            bound.reason()
        ))];
    };
    let parts = BlockExcess::parts(rings.len() as u64, rings[0].into());
    let squares: u64 = parts.iter().map(|part| part.0 * part.0).sum();
    let terms = Vec::from_iter(parts.iter().map(|part| format!("{}²", part.0)));
    let mut bad = Vec::from_iter(
        parts
            .iter()
            .filter(|part| part.1 > 0)
            .map(|part| part.0.to_string()),
    );
    bad.dedup();
    let blocks = format!(
        "{opening} Build a secret from the least tried symbols, no two of which share a try. It must \
         fail within {k} rings, and that alone takes {terms} = {squares} tries. A list that is less \
         than {m} longer has no room for disorder: its symbols fall into {k} blocks, and within a block \
         any two symbols on different rings share a try.",
        k = parts.len(),
        terms = terms.join(" + "),
        squares = grouped(squares),
        m = parts[parts.len() - 1].0,
    );
    let arrays = format!(
        "A block of t symbols needs only t² tries if they form an orthogonal array. On {} rings there is \
         none for {}, and uneven blocks are no cheaper. Counting the symbols that must be tried too often \
         adds {}. The whole argument is checked in Lean.",
        rings.len(),
        bad.join(" or "),
        grouped(bound.lower() - squares),
    );
    vec![wrapped(&blocks), wrapped(&arrays)]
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
