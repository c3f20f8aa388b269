//! Each kind of list against the definition of its lock.

use std::collections::HashSet;

use proptest::prelude::*;

use super::{LockKind, Turn, UnlockAnswer, UnlockJob};
use crate::Budget;

fn run(job: UnlockJob) -> UnlockAnswer {
    job.run(&Budget::default().threads(1)).unwrap()
}

fn every_code(size: u32, length: u32) -> impl Iterator<Item = Vec<u32>> {
    (0..size.pow(length)).map(move |number| {
        (0..length)
            .rev()
            .map(|at| number / size.pow(at) % size)
            .collect()
    })
}

fn typed(code: &[u32]) -> String {
    String::from_iter(code.iter().map(u32::to_string))
}

fn steps(a: u32, b: u32, size: u32) -> u32 {
    a.abs_diff(b).min(size - a.abs_diff(b))
}

#[test]
fn a_keypad_run_holds_every_code_and_is_called_shortest_only_where_it_is() {
    for (keys, length) in (1..=6).flat_map(|keys| (keys..=6).map(move |length| (keys, length))) {
        let job = UnlockJob::new(LockKind::Keypad).length(length..=length);
        let worn = job.clone().keys(&typed(&Vec::from_iter(0..keys)));
        for (job, uses_all) in [(job.buttons(keys), false), (worn, true)] {
            let answer = run(job);
            let held: HashSet<_> = answer
                .sequence()
                .unwrap()
                .windows(length as usize)
                .collect();
            let is_code = |code: &Vec<u32>| !uses_all || (0..keys).all(|key| code.contains(&key));
            let codes = Vec::from_iter(every_code(keys, length).filter(is_code));
            assert!(codes.iter().all(|code| held.contains(&code[..])));
            assert_eq!(
                HashSet::<_>::from_iter(answer.tries()),
                HashSet::from_iter(codes)
            );
            assert_eq!(
                answer.is_optimal(),
                !uses_all || keys < 6,
                "{keys} {length}"
            );
        }
    }
}

/// Three wheels behind a dial: each turn drags the next along once its slack is taken up.
#[test]
fn the_turns_of_a_dial_set_every_try_on_a_model_of_its_wheels() {
    for (turn, numbers) in [(Turn::Right, 10), (Turn::Left, 7)] {
        let job = UnlockJob::new(LockKind::Dial)
            .numbers(numbers)
            .tolerance(1)
            .turn(turn);
        let (answer, round) = (run(job), i64::from(numbers));
        // The last is the dial itself, and the numbers fall as it turns right.
        let mut wheels = [0i64; 3];
        for (at, attempt) in answer.tries().iter().enumerate() {
            let turns = answer.turns(at);
            for (place, turn) in turns.iter().enumerate() {
                let (way, number) = turn.split_at(1);
                let (step, number) = (
                    if way == "R" { -1 } else { 1 },
                    number.parse::<i64>().unwrap(),
                );
                let mut stops = [4, 2, 1][3 - turns.len() + place];
                while stops > 0 {
                    wheels[2] += step;
                    for driven in [1, 0] {
                        let (lead, slack) = (wheels[driven + 1], round);
                        wheels[driven] = wheels[driven].clamp(lead - slack, lead);
                    }
                    stops -= i32::from(wheels[2].rem_euclid(round) == number);
                }
            }
            assert_eq!(
                wheels.map(|wheel| wheel.rem_euclid(round) as u32),
                attempt[..]
            );
        }
        let starts: HashSet<_> = answer
            .tries()
            .iter()
            .map(|code| code[..2].to_vec())
            .collect();
        assert_eq!(answer.diallings(), Some(starts.len() as u64));
    }
}

#[test]
fn popular_codes_come_first_and_none_is_lost() {
    let tries = run(UnlockJob::new(LockKind::Wheels).wheels(4).popular(true)).tries();
    let place = |code: &str| {
        tries
            .iter()
            .position(|attempt| typed(attempt) == code)
            .unwrap()
    };
    assert!(
        [
            "0000", "9999", "1234", "1212", "1987", "2412", "5000", "0431"
        ]
        .map(place)
        .is_sorted()
    );
    assert_eq!(HashSet::<_>::from_iter(&tries).len(), 10_000);
}

proptest! {
    #![proptest_config(crate::seeded(40))]

    #[test]
    fn wheels_list_just_the_codes_that_are_left_nearest_first(
        near in prop::collection::vec(0..10u32, 3),
        digit in prop::option::of(0..10u32),
        (first, more) in (0..500u32, 0..300u32),
    ) {
        let digits = digit.map_or("???".to_owned(), |digit| format!("?,{digit},?"));
        let job = UnlockJob::new(LockKind::Wheels).wheels(3).near(&typed(&near)).digits(&digits);
        let answer = run(job.tried(&format!("{first}-{:03}, 999", first + more)));
        let is_left = |(number, code): &(u32, Vec<u32>)| {
            !(first..=first + more).contains(number) && *number < 999 && digit.is_none_or(|digit| code.contains(&digit))
        };
        let mut left = Vec::from_iter((0..).zip(every_code(10, 3)).filter(is_left).map(|(_, code)| code));
        left.sort_by_key(|code| {
            let each = code.iter().zip(&near).map(|(&a, &b)| steps(a, b, 10));
            (each.clone().filter(|&steps| steps > 0).count(), each.sum::<u32>())
        });
        prop_assert_eq!(answer.tries(), left);
    }

    #[test]
    fn a_loose_lock_starts_with_the_code_at_no_cost(near in prop::collection::vec(1..5u32, 3)) {
        let job = UnlockJob::new(LockKind::Wheels).wheels(3).wrong(1).known("? 1-4 ?");
        let (plain, tries) = (run(job.clone()).size(), run(job.near(&typed(&near))).tries());
        prop_assert_eq!((&tries[0], tries.len() as u64), (&near, plain));
        for code in every_code(10, 3).filter(|code| (1..5).contains(&code[1])) {
            let opens = |attempt: &Vec<u32>| attempt.iter().zip(&code).filter(|(a, b)| a != b).count() <= 1;
            prop_assert!(tries.iter().any(opens));
        }
    }

    #[test]
    fn a_key_box_lists_each_set_that_is_left(known in 0..8u32, shortest in 1..4u32) {
        let job = UnlockJob::new(LockKind::Keybox).buttons(8).length(shortest..=4);
        let answer = run(job.known(&known.to_string()).tried("Monday\n1. 4 7 0\n123-256\n135"));
        let sets = (0..256u32).map(|set| Vec::from_iter((0..8).filter(|button| set >> button & 1 == 1)));
        let has_failed = |set: &str| set == "047" || set.len() == 3 && ("123"..="256").contains(&set);
        let mut left = Vec::from_iter(sets.filter(|set| {
            (shortest..=4).contains(&(set.len() as u32)) && set.contains(&known) && !has_failed(&typed(set))
        }));
        left.sort_by_key(|set| (set.len(), set.clone()));
        prop_assert_eq!(answer.tries(), left);
    }
}
