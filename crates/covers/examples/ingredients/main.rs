//! Finds what `ingredients.json` holds, and adds it to that file.
//!
//! ```text
//! cargo run -p nimlock-covers -F tools --example ingredients -- code Q RINGS CHECKS WRONG COSETS SEED STEPS
//! cargo run -p nimlock-covers -F tools --example ingredients -- shorten LOCK RINGS SEED STEPS
//! cargo run -p nimlock-covers -F tools --example ingredients -- paley PRIME FIRST SECOND WRONG SEED STEPS
//! cargo run -p nimlock-covers -F tools --example ingredients -- small
//! cargo run -p nimlock-covers -F tools --example ingredients -- colour SEED LOCK...
//! cargo run -p nimlock-covers -F tools --example ingredients -- partitions STEPS
//! cargo run -p nimlock-covers -F tools --example ingredients -- prune
//! ```
//!
//! `code` looks for a linear code, or a union of `COSETS` cosets of one.
//! `shorten` looks for one with the checks of the planner's code for `LOCK`, and fewer rings.
//! `paley` pairs the rows of a Hadamard matrix into a binary cover of `FIRST + SECOND` rings.
//! `partitions` deals the words of short pools into equal covers.
//! `small` makes the splits of short locks. `colour` splits planned covers so that a blockwise sum
//! improves each `LOCK`, such as `3^4,2^9/2`. `prune` drops the splits that improve no lock.

mod colouring;
mod linear;
mod paley;
mod partitions;
mod small_splits;
mod space;

use std::error::Error;

use nimlock_covers::Planner;
use nimlock_covers::atlas::{Atlas, normal_ring};
use nimlock_covers::ingredients::{Checks, Code, Ingredients, StoredSplit};
use nimlock_limits::Limits;
use nimlock_verify::Lock;
use nimlock_verify::construction::{Blockwise, Split};
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus as Random;

type Outcome<T> = Result<T, Box<dyn Error>>;

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/ingredients.json");

fn main() -> Outcome<()> {
    let line: Vec<String> = std::env::args().skip(1).collect();
    let words: Vec<&str> = line.iter().map(String::as_str).collect();
    let mut all: Ingredients = serde_json::from_str(&std::fs::read_to_string(FILE)?)?;
    match words[..] {
        ["code", q, rings, checks, wrong, cosets, seed, steps] => {
            let goal = linear::Goal {
                symbols: q.parse()?,
                rings: rings.parse()?,
                checks: checks.parse()?,
                wrong: wrong.parse()?,
                cosets: cosets.parse()?,
            };
            let random = &mut Random::seed_from_u64(seed.parse()?);
            all.codes
                .push(goal.find(None, steps.parse()?, line.join(" "), random)?);
        }
        ["shorten", longer, rings, seed, steps] => {
            let longer = lock(longer).ok_or("write a lock as 2^54/2")?;
            let (goal, columns) = shortening(&longer, rings.parse()?, &all)?;
            let random = &mut Random::seed_from_u64(seed.parse()?);
            all.codes
                .push(goal.find(Some(&columns), steps.parse()?, line.join(" "), random)?);
        }
        ["paley", prime, first, second, wrong, seed, steps] => {
            let (halves, random) = (
                [first.parse()?, second.parse()?],
                &mut Random::seed_from_u64(seed.parse()?),
            );
            let cosets = paley::find(
                prime.parse()?,
                halves,
                wrong.parse()?,
                steps.parse()?,
                random,
            )?;
            let normal = normal_ring(&cosets, &Limits::NONE).map(|(ring, _)| ring);
            all.codes.push(Code {
                found: line.join(" "),
                wrong: cosets.lock().wrong(),
                starts: Vec::new(),
                checks: Checks::of(&cosets),
                set: cosets.parts().2.to_vec(),
                normal,
            });
        }
        ["small"] => all.splits.extend(small_splits::all()?),
        ["colour", seed, ref locks @ ..] => {
            let mut tried = colouring::Tried::new();
            for text in locks {
                let lock = lock(text).ok_or("write a lock as 3^4,2^9/2")?;
                let found = colouring::improve(&lock, &all, seed.parse()?, &mut tried)?;
                all.splits.extend(found);
                save(&all)?;
            }
        }
        ["partitions", steps] => all.partitions = partitions::all(steps.parse()?)?,
        ["prune"] => prune(&mut all)?,
        _ => return Err("see the top of examples/ingredients/main.rs".into()),
    }
    save(&all)
}

fn lock(text: &str) -> Option<Lock> {
    let (runs, wrong) = text.split_once('/')?;
    let mut rings = Vec::new();
    for run in runs.split(',') {
        let (size, count) = run.split_once('^').unwrap_or((run, "1"));
        rings.extend(vec![size.parse::<u32>().ok()?; count.parse().ok()?]);
    }
    Some(Lock::new(rings, wrong.parse().ok()?)?.standard())
}

/// The goal of a code like the planner's for `longer` but of fewer `rings`, and the columns of that.
fn shortening(longer: &Lock, rings: usize, all: &Ingredients) -> Outcome<(linear::Goal, Vec<u32>)> {
    let cover = Planner::with_ingredients(Atlas::embedded(), all).checked(longer, &Limits::NONE)?;
    let (q, matrix) = (
        longer.rings()[0],
        cover.matrix().filter(|matrix| matrix.set.len() == 1),
    );
    let matrix =
        matrix.filter(|matrix| matrix.moduli.iter().all(|&m| m == q) && matrix.moduli.len() <= 21);
    let matrix = matrix.ok_or("the planner's cover is no short linear code over a prime")?;
    let number = |column: &[u32]| column.iter().rfold(0, |number, entry| number * q + entry);
    let goal = linear::Goal {
        symbols: q,
        rings: rings.min(longer.rings().len()),
        checks: matrix.moduli.len(),
        wrong: longer.wrong(),
        cosets: 1,
    };
    let columns = matrix
        .rings
        .iter()
        .flatten()
        .map(|digit| number(&digit.column));
    Ok((goal, columns.collect()))
}

fn stored(mut split: Split, found: String) -> Outcome<StoredSplit> {
    split
        .classes
        .sort_by_key(|class| std::cmp::Reverse(class.len()));
    Ok(StoredSplit {
        found,
        profiles: split.profiles(&Limits::NONE)?,
        checks: Checks::of(&split.matrix),
        classes: split.classes,
    })
}

/// Keeps the splits of each sum that beats the planner without them, and is the best for its lock.
fn prune(all: &mut Ingredients) -> Outcome<()> {
    let splits = std::mem::take(&mut all.splits);
    let mut planner = Planner::with_ingredients(Atlas::embedded(), all);
    let mut best = std::collections::BTreeMap::new();
    for (a, b) in (0..splits.len()).flat_map(|a| (0..=a).map(move |b| (a, b))) {
        let (first, second) = (&splits[a], &splits[b]);
        let rings = [&first.checks.rings[..], &second.checks.rings].concat();
        let lock = Lock::new(rings, Blockwise::radius(&first.profiles, &second.profiles));
        if let Some(lock) = lock.filter(|_| first.classes.len() == second.classes.len()) {
            let sum = (first.size_with(second), b, a);
            let known = best.entry(lock.standard()).or_insert_with(|| sum.clone());
            *known = sum.min(known.clone());
        }
    }
    let mut kept = std::collections::BTreeSet::new();
    for (lock, (size, a, b)) in best {
        if size < *planner.checked(&lock, &Limits::NONE)?.size() {
            kept.extend([a, b]);
        }
    }
    drop(planner);
    all.splits = kept.iter().map(|&at| splits[at].clone()).collect();
    Ok(())
}

fn save(all: &Ingredients) -> Outcome<()> {
    fn lines(items: &[impl serde::Serialize]) -> Outcome<String> {
        let lines: Result<Vec<_>, _> = items.iter().map(serde_json::to_string).collect();
        Ok(lines?.join(",\n"))
    }
    let (codes, splits, partitions, draft) = (
        lines(&all.codes)?,
        lines(&all.splits)?,
        lines(&all.partitions)?,
        format!("{FILE}.draft"),
    );
    std::fs::write(
        &draft,
        format!(
            "{{\"codes\":[\n{codes}\n],\"splits\":[\n{splits}\n],\"partitions\":[\n{partitions}\n]}}\n"
        ),
    )?;
    Ok(std::fs::rename(draft, FILE)?)
}
