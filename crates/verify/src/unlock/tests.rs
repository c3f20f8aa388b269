use std::collections::{BTreeSet, HashSet};

use nimlock_limits::Limits;

use super::*;
use crate::odometer::every_word;
use crate::partial::{ListBound, Secrets};
use crate::{Dials, Flaw, Grid, Lock, Tries};

fn secrets(rings: &[u32]) -> Secrets {
    let lock = Lock::new(rings.to_vec(), 0).unwrap();
    let grid = Grid(rings.iter().map(|&size| (0..size).collect()).collect());
    Secrets::new(Dials { lock, tolerance: 0 }, grid).unwrap()
}

fn digits(text: &str) -> Vec<u32> {
    text.chars().filter_map(|c| c.to_digit(10)).collect()
}

fn route(rings: &[u32], tries: &str, promise: Promise) -> Result<Route, Flaw> {
    let (secrets, tries) = (secrets(rings), Tries::of(2, tries.split(' ').map(digits)));
    let bound = ListBound::new(&secrets);
    Route::new(secrets, tries, bound, promise, &Limits::NONE)
}

#[test]
fn arrangements_keep_each_digit_as_often_as_it_is_named() {
    for (symbols, count) in [("1337", 12u32), ("1234", 24), ("555", 37), ("", 10_000)] {
        let kept = arrangements(secrets(&[10; 4]), &digits(symbols), &Limits::NONE);
        assert_eq!(*kept.unwrap().count(), count.into(), "{symbols}");
    }
}

#[test]
fn a_route_opens_everything_and_keeps_its_promise() {
    let near = || Promise::NearestFirst(vec![0, 0]);
    assert!(route(&[2, 4], "00 03 10 01 02 11 13 12", near()).is_ok());
    assert!(route(&[2, 4], "00 03 10 01 11 02 13 12", near()).is_err());
    assert!(route(&[2, 4], "00 02 03 10 01 11 13 12", near()).is_err());
    assert!(route(&[2, 4], "00 03 10 01 02 11 13", Promise::Nothing).is_err());

    // The second turn is to the left, so the numbers rise from the first.
    let fewest = Promise::FewestDiallings(Spindle {
        numbers: 3,
        starts_right: true,
    });
    assert!(route(&[3, 3], "01 02 00 12 10 11 20 21 22", fewest.clone()).is_ok());
    assert!(route(&[3, 3], "00 01 02 12 10 11 20 21 22", fewest.clone()).is_err());
    assert!(route(&[3, 3], "01 02 12 10 11 00 20 21 22", fewest).is_err());
}

#[test]
fn a_key_box_needs_each_of_its_codes_once() {
    for (known, lengths) in [(0, 0..=6), (0b101, 1..=4), (0b1, 3..=9), (0b111, 1..=2)] {
        let keybox = Keybox {
            buttons: 6,
            lengths,
            known,
            tried: BTreeSet::from([0b111, 0b10, 1 << 9]),
        };
        let sets = Vec::from_iter((0..1024).filter(|&set| keybox.allows(set)));
        let check = |sets: &[u64]| ButtonSets::new(keybox.clone(), sets.to_vec(), &Limits::NONE);
        assert!(check(&sets).is_ok());
        if let [_, rest @ ..] = &sets[..] {
            assert!(check(rest).is_err());
            assert!(check(&[rest, &rest[..1]].concat()).is_err());
            assert!(check(&[rest, &[0b111]].concat()).is_err());
        }
    }
}

fn worn(keys: u32, length: usize) -> Keypad {
    Keypad {
        keys: (1..=keys).collect(),
        length,
        uses_all: true,
    }
}

#[test]
fn worn_keys_have_as_many_codes_as_the_definition_says() {
    for (keys, length) in (1..=4).flat_map(|keys| (1..=5).map(move |length| (keys, length))) {
        let words = every_word(&vec![keys; length]).into_iter();
        let onto = words.filter(|word| HashSet::<&u32>::from_iter(word).len() == keys as usize);
        assert_eq!(worn(keys, length).codes(), Some(onto.count() as u64));
    }
}

#[test]
fn presses_must_hold_every_code() {
    let check = |keypad, run| Presses::new(keypad, digits(run), &Limits::NONE);
    let presses = check(worn(3, 3), "123121321").unwrap();
    assert_eq!((presses.codes().count(), presses.lower()), (6, 9));
    assert_eq!(check(worn(2, 3), "11212211").unwrap().lower(), 8);
    for run in ["12312132", "123123123", "1231213214", "12", ""] {
        assert!(check(worn(3, 3), run).is_err(), "{run}");
    }
    let any = Keypad {
        uses_all: false,
        ..worn(2, 3)
    };
    assert!(check(any.clone(), "11212211").is_err());
    assert_eq!(check(any, "1112122211").unwrap().lower(), 10);
}

/// The shortest runs have 1, 3, 9, 33 and 153 presses (OEIS A180632).
#[test]
fn the_least_waste_is_that_of_the_shortest_known_runs() {
    let wasted = [1, 2, 3, 4, 5, 6].map(|keys| orders::least_wasted(keys, &Limits::NONE).unwrap());
    assert_eq!(wasted, [0, 0, 9 - 8, 33 - 27, 153 - 124, 119]);
}
