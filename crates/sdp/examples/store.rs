//! Looks for lower bounds of many locks, and stores each that is better than nimlock's.
//!
//!     cargo run --release -p nimlock-sdp --example store crates/covers/atlas/proofs < cells
//!
//! Each line of the input has the rings, how many may be wrong, a method, and a bound that is not
//! worth storing: `3^6,2 2 game 0`. The method is `game`, `partitions`, or the rounds of cuts for
//! the semidefinite program. Remove the file of the lock's old bound, if it had one.

use std::error::Error;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Instant;

use nimlock_covers::lower::{highest, lower_bound, stored};
use nimlock_limits::Limits;
use nimlock_sdp::{Program, Request};
use nimlock_verify::bound::{Game, Partitions, Proof};
use nimlock_verify::{Lock, ProvedBound};
use num_bigint::BigUint;
use num_traits::ToPrimitive;

/// The most ticks that the check of a stored proof may take, so that it takes under a second.
const MOST_TICKS: u32 = 700;

/// The bound, if its check is quick enough, and the ticks of that check.
fn check(lock: &Lock, proof: Proof) -> Option<(ProvedBound, u32)> {
    let ticks = AtomicU32::new(0);
    let keep_going = &|_| ticks.fetch_add(1, Ordering::Relaxed) < MOST_TICKS;
    let bound = ProvedBound::check(
        lock,
        proof,
        &Limits {
            keep_going,
            ..Limits::NONE
        },
    );
    Some((bound.ok()?, ticks.into_inner()))
}

fn find(lock: &Lock, method: &str, known: &BigUint) -> Result<Option<Proof>, Box<dyn Error>> {
    let climb = |claim: fn(u32) -> Proof| {
        highest(known, |lower| check(lock, claim(lower)).is_some()).map(claim)
    };
    Ok(match method {
        "game" => climb(|lower| Game { lower }.into()),
        "partitions" => climb(|lower| Partitions { lower }.into()),
        rounds => {
            let request = Request {
                known: known.to_f64().ok_or("too large")?,
                threads: 1,
                solving: &Limits::NONE,
                rounding: &Limits::NONE,
            };
            Program::new(lock, rounds.parse()?, &Limits::NONE)?
                .solve(&request)?
                .map(Proof::from)
        }
    })
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(std::env::args().nth(1).ok_or("name a folder")?);
    for line in std::io::stdin().lines() {
        let (line, started) = (line?, Instant::now());
        let [rings, wrong, method, floor] = Vec::from_iter(line.split_whitespace())[..] else {
            return Err(format!("{line}: give four columns").into());
        };
        let lock =
            Lock::new(stored::rings(rings).ok_or("no rings")?, wrong.parse()?).ok_or("no lock")?;
        let known = lower_bound(&lock, &Limits::NONE)?
            .lower()
            .clone()
            .max(floor.parse()?);
        let found = match find(&lock, method, &known)?.map(|proof| check(&lock, proof)) {
            None => format!("no more than {known}"),
            Some(None) => "too slow to check".to_owned(),
            Some(Some((bound, ticks))) => {
                let (name, bytes) = stored::pack(&bound);
                std::fs::write(folder.join(name), &bytes)?;
                format!(
                    "{} in {} bytes and {ticks} ticks",
                    bound.lower(),
                    bytes.len()
                )
            }
        };
        println!("{line}: {found}, {:.1} s", started.elapsed().as_secs_f64());
    }
    Ok(())
}
