//! Looks for lower bounds of many locks, and stores each that is better than nimlock's.
//!
//!     cargo run --release -p nimlock-sdp -F tools --example store crates/covers/atlas/proofs METHOD < cells
//!
//! Each line of the input starts with the rings and how many may be wrong, as in `3^6,2 2`. The table
//! `crates/nimlock/records/published.tsv` will do. METHOD is `semidefinite`, `game`, `cases` for a
//! classification, or `any` for the first proof by cases that `bounds --time` would find. For the last two,
//! a further argument gives the ticks to spend on each bound. A lock's old file is removed.

use std::error::Error;
use std::path::Path;
use std::time::Instant;

use nimlock_covers::Planner;
use nimlock_covers::atlas::Atlas;
use nimlock_covers::lower::{self, climb, stored};
use nimlock_limits::Limits;
use nimlock_sdp::{Program, Request};
use nimlock_verify::bound::Proof;
use nimlock_verify::{Flaw, Lock, ProvedBound};
use num_bigint::BigUint;
use num_traits::ToPrimitive;

/// The most ticks that the check of a stored proof may take: about a second and a half.
const MOST_TICKS: u32 = 2800;

const LIMITS: Limits = Limits {
    memory: 4 << 30,
    ..Limits::NONE
};

fn semidefinite(lock: &Lock, known: &BigUint) -> Result<Option<Proof>, Flaw> {
    let request = Request {
        known: known.to_f64().unwrap_or(f64::MAX),
        threads: 1,
        solving: &LIMITS,
        rounding: &LIMITS,
    };
    let proof = Program::new(lock, Program::rounds(lock), &LIMITS)?.solve(&request)?;
    Ok(proof.map(Proof::from))
}

/// The best bound above `known`, and at most `upper`, whose check is quick enough.
fn find(
    lock: &Lock,
    method: &str,
    ticks: u32,
    known: &BigUint,
    upper: &BigUint,
) -> Result<Option<ProvedBound>, Flaw> {
    let check = |proof| LIMITS.for_ticks(MOST_TICKS, |limits| lower::check(lock, proof, limits));
    match method {
        "semidefinite" => semidefinite(lock, known)?.map(check).transpose(),
        "game" => climb::game(lock, known, MOST_TICKS, &LIMITS)
            .map(check)
            .transpose(),
        _ => {
            let lowers = known.to_u32().unwrap_or(u32::MAX - 1) + 1..=upper.to_u32().unwrap_or(0);
            let proved = |lower| {
                let any = |limits: &Limits| nimlock_search::find_proof(lock, lower, limits);
                let proof = match method {
                    "any" => LIMITS.for_ticks(ticks, any),
                    _ => climb::cases(lock, lower, ticks, &LIMITS).ok(),
                };
                check(proof?).ok()
            };
            // Each bound takes far longer than the one before, so the known one tells whether to try.
            let is_near = |limits: &Limits| {
                nimlock_search::find_proof(lock, lowers.start() - 1, limits).is_some()
            };
            let is_hopeful = method == "cases" || LIMITS.for_ticks(ticks / 6, is_near);
            Ok(lowers.take_while(|_| is_hopeful).map_while(proved).last())
        }
    }
}

/// Writes `bound` unless the folder has one as good, and removes those that are worse.
fn store(folder: &Path, bound: &ProvedBound) -> Result<String, Box<dyn Error>> {
    let (name, bytes) = stored::pack(bound)?;
    let stem = name.trim_end_matches(|c| c != '-');
    let mut worse = Vec::new();
    for file in std::fs::read_dir(folder)? {
        let path = file?.path();
        let old = path
            .file_stem()
            .and_then(|old| old.to_str()?.strip_prefix(stem));
        match old.map(str::parse::<BigUint>).transpose()? {
            Some(old) if old >= *bound.lower() => return Ok(format!("{old} is there already")),
            Some(_) => worse.push(path),
            None => {}
        }
    }
    std::fs::write(folder.join(&name), &bytes)?;
    worse.iter().try_for_each(std::fs::remove_file)?;
    Ok(format!("{} in {} bytes", bound.lower(), bytes.len()))
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let (folder, method, ticks) = match &arguments[..] {
        [folder, method] if ["semidefinite", "game", "cases", "any"].contains(&&method[..]) => {
            (folder, method, 4 * MOST_TICKS)
        }
        [folder, method, ticks] if method == "cases" || method == "any" => {
            (folder, method, ticks.parse()?)
        }
        _ => return Err("give a folder, and then semidefinite, game, cases or any".into()),
    };
    let mut planner = Planner::new(Atlas::embedded());
    for line in std::io::stdin().lines() {
        let (line, started) = (line?, Instant::now());
        let [rings, wrong, ..] = Vec::from_iter(line.split_whitespace())[..] else {
            return Err(format!("{line}: give the rings and how many may be wrong").into());
        };
        if rings == "rings" {
            continue;
        }
        let lock =
            Lock::new(stored::rings(rings).ok_or("no rings")?, wrong.parse()?).ok_or("no lock")?;
        let known = lower::lower_bound(&lock, &LIMITS)?.lower().clone();
        let upper = planner.checked(&lock, &LIMITS)?.size().clone();
        if known < upper {
            let outcome = match find(&lock, method, ticks, &known, &upper) {
                Ok(Some(bound)) => store(Path::new(folder), &bound)?,
                Ok(None) => "no more".into(),
                Err(flaw) => flaw.to_string(),
            };
            let seconds = started.elapsed().as_secs_f64();
            println!("{rings} {wrong}, from {known} to {upper}: {outcome}, {seconds:.1} s");
        }
    }
    Ok(())
}
