use std::io::{BufWriter, Write};

use proptest::prelude::*;

use super::{positions, quick};
use crate::game::job::{Asking, Session};
use crate::game::position::Reader;
use crate::game::{Position, Rules};
use crate::{Budget, Error};

/// The positions, with a bar between each two.
fn read(text: &str) -> Result<String, Error> {
    let (rules, budget) = (Rules::default(), Budget::default());
    let table = positions::table(text, &rules, false, &budget.start(None))?;
    let mut reader = Reader::new(&rules, &budget);
    let shown = |row| Ok(positions::position(row, &table, &rules, &mut reader)?.to_string());
    let all: Result<Vec<_>, Error> = table.rows().map(shown).collect();
    Ok(all?.join("|"))
}

#[test]
fn every_writer_gives_the_same_positions() {
    for text in [
        "3 500 8\n1 1",
        "3,500,8\n1,1",
        "3, 500, 8\n1 1 # even",
        "Positions for the club\n\nHeap 1,heap_2,heap3\n3,500,8\n,,\n1,1,",
        "a;b;c\n3;5e2;8.0\na;b;c\n1;1",
        "\"3\",\"500\",\"8\"\n\"1\",\"1\"",
        "\"3 500 8\"\n\"1 1\"",
        "| a | b | c |\n|---|---|---|\n| 3 | 500 | 8 |\n| 1 | 1 | |",
        "[[3, 500, 8], [1, 1]]",
        "{\"heaps\": [3, 500, 8]}\n{\"heaps\": [1, 1]}",
        "3 500@take:1,3,4 8@take-if:(n % k == 0 || k == 2)\n1 1",
    ] {
        assert_eq!(read(text).as_deref(), Ok("3 500 8|1 1"), "{text}");
    }
}

#[test]
fn what_may_be_no_heap_is_refused() {
    for (text, phrase) in [
        ("3;1 500;7", "'1 500' may be one heap"),
        ("3\t1,500\t7", "'1,500' may be one heap"),
        ("3,\"1,500\",7", "'1,500' may be one heap"),
        ("3 1,500 7", "'1,500' may be one heap"),
        ("3 1\u{a0}500", "may be one heap"),
        ("3;4\n12 000", "'12 000' may be one heap"),
        ("3,1,000", "one number or several"),
        ("3;1.500", "thousands mark"),
        ("3;2,5", "may be one heap"),
        (",a,b\n0,3,5", "line 1"),
        ("id a b\n1 3 5", "line 1"),
        ("heap2,heap1\n3,5", "out of order"),
        ("a,b,c\n3,,5", "'b' is empty"),
        ("three five\n1 2", "line 1"),
        ("[{\"id\": 1, \"heaps\": [3, 5]}]", "holds no heap"),
        ("Misère positions for Monday\n1 1", "another game"),
        ("Some Kayles positions\n1 1", "another game"),
        ("x 5\n3 4", "'x'"),
        ("3 4\nthree five", "'three'"),
        ("Nothing but words", "no positions"),
    ] {
        let message = read(text).unwrap_err().to_string();
        assert!(message.contains(phrase), "{text}: {message}");
    }
}

fn heap() -> impl Strategy<Value = u64> {
    (any::<u64>(), 0..64u32).prop_map(|(bits, shift)| bits >> shift)
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn positions_in_any_form_read_back(
        all in prop::collection::vec(prop::collection::vec(heap(), 2..6), 1..5),
        mark in prop::sample::select(&[" ", ",", ";", "\t", ", ", " | "][..]),
        title in prop::sample::select(&["", "The games that we played at the club\n\n", "# 2 of 3\n"][..]),
    ) {
        let write = |mark: &str, end: &str| {
            let line = |heaps: &Vec<u64>| Vec::from_iter(heaps.iter().map(u64::to_string)).join(mark);
            Vec::from_iter(all.iter().map(line)).join(end)
        };
        prop_assert_eq!(read(&format!("{title}{}", write(mark, "\n"))), Ok(write(" ", "|")));
        prop_assert_eq!(read(&format!("[[{}]]", write(",", "],\n["))), Ok(write(" ", "|")));
    }

    #[test]
    fn the_quick_answer_is_the_solvers(
        heaps in prop::collection::vec(heap(), 1..7),
        most_moves in prop::option::of(0..4usize),
        (rules, misere) in (prop::sample::select(&["nim", "nim", "kayles", "moore:2"][..]), any::<bool>()),
    ) {
        let heaps = heaps.into_iter().map(|heap| if rules == "nim" { heap } else { heap % 8 });
        let position = Position::new(&rules.parse().unwrap(), heaps).unwrap();
        let asking = Asking { misere, most_moves, ..Asking::default() };
        let plain = Session::new(&Budget::default()).answer(position.clone(), asking).unwrap();
        let answer = quick::nim(position, asking);
        prop_assert_eq!(answer.is_ok(), rules == "nim" && !misere);
        let mut written = Vec::new();
        let mut out = BufWriter::new(&mut written as &mut dyn Write);
        quick::write_json(answer.as_ref().unwrap_or(&plain), &mut out).unwrap();
        drop(out);
        prop_assert_eq!(String::from_utf8(written).unwrap(), serde_json::to_string(&plain).unwrap() + "\n");
    }
}
