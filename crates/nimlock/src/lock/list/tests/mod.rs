mod forms;

use std::io;

use proptest::prelude::*;

use super::code::{Code, Reading};
use super::written::Written;
use super::*;
use crate::lock::header::Header;
use crate::lock::{AnalyseJob, CheckJob, Lock, LockJob, Method, Symbols};
use crate::{Budget, Error};

const TRIES: [[u32; 3]; 5] = [[0, 0, 0], [1, 1, 0], [1, 0, 1], [0, 1, 1], [2, 2, 2]];

fn hints(rings: &[u32]) -> Written {
    Written {
        rings: (!rings.is_empty()).then(|| rings.to_vec().into()),
        ..Written::default()
    }
}

fn read(text: &str, hints: &Written) -> Result<Reading, Error> {
    reading::read(text, hints, &Budget::default().start(None))
}

fn tries(text: &str, hints: &Written) -> Result<Vec<Vec<u32>>, String> {
    match read(text, hints).map_err(|error| error.to_string())?.code {
        Code::List(tries) => Ok(tries.iter().map(<[u32]>::to_vec).collect()),
        Code::Cosets(_) => Err("a matrix".to_owned()),
    }
}

/// The cases in a file of samples: what follows `@@` on a line, and the text under it.
fn cases(samples: &str) -> impl Iterator<Item = (&str, &str)> {
    samples
        .split("@@ ")
        .skip(1)
        .map(|case| case.split_once('\n').unwrap())
}

/// Fails with every one of `faults`.
fn assert_none(faults: impl Iterator<Item = String>) {
    let faults = Vec::from_iter(faults);
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_way_of_writing_gives_the_same_tries() {
    for text in [
        "0 0 0\n1 1 0\n1 0 1\n0 1 1\n2 2 2\n",
        "111\n221\n212\n122\n333",
        "AAA\nBBA\nBAB\nABB\nCCC",
        "a-a-a\nb-b-a\nb-a-b\na-b-b\nc-c-c",
        "111 XX1 X1X\n1XX 222",
        "My 5 tries (for 3 rings)\n\n(1,1,1) (2,2,1) # two\n(2,1,2)\n// more\n(1,2,2), (3,3,3)\nTotal: 5",
        "x;y;z\n0;0;0\n1;1;0\n;;\n1;0;1\n0;1;1\n2;2;2",
        "Try,Ring 1,Ring 2,Ring 3\n1,0,0,0\n2,1,1,0\n3,1,0,1\n4,0,1,1\n5,2,2,2",
        "\"0.0\"\t\"0.0\"\t\"0.0\"\n1.0\t1.0\t0.0\n1.0\t0.0\t1.0\n0.0\t1.0\t1.0\n2.0\t2.0\t2.0",
        "5\n1. 0 0 0\n2. 1 1 0\n3. 1 0 1\n4. 0 1 1\n5. 2 2 2",
        "[[0,0,0],[1,1,0],[1,0,1],[0,1,1],\n [\n 2,\n 2,\n 2\n ]\n]",
        "---\nq: 3\nsolution:\n  - [0, 0, 0]\n  - [1, 1, 0]\n  - [1, 0, 1]\n  - [0, 1, 1]\n  - [2, 2, 2]",
        "5 rows: {\n\"000\", \"110\", \"101\", }\n5 rows: {\n\"011\", \"222\", }",
        "x1,x2,x3\n0,0,0\n1,1,0\n1,0,1\n0,1,1\n2,2,2",
        "Row\n000\n110\n101\n011\n222",
        r#"{"schema":1,"rings":[3,3,3],"wrong":1,"tries":[[0,0,0],[1,1,0],[1,0,1],[0,1,1],[2,2,2]]}"#,
        "q: 3\nR = 1\n000\n110\n101\n011\n222",
        "word,weight,note\n000,0,zero\n110,2,\n101,2,a: b\n011,2,\n222,3,last",
        "Try 1: [0,0,0]\nTry 2: [1,1,0]\nTry 3: [1,0,1]\nTry 4: [0,1,1]\nTry 5: [2,2,2]",
        "rings = [3, 3, 3]\ncode = [[0,0,0],[1,1,0],[1,0,1],[0,1,1],[2,2,2]]\nprint(code)",
        "# nimlock tries 1 --rings 3^3 --wrong 1 --symbols lo,mid,hi\nlo lo lo\nmid mid lo\nmid lo mid\nlo mid mid\nhi hi hi\n",
    ] {
        for rings in [&[][..], &[3, 3, 3]] {
            assert_eq!(
                tries(text, &hints(rings)),
                Ok(TRIES.map(Vec::from).to_vec()),
                "{text} with {rings:?}"
            );
        }
        assert_eq!(read(text, &hints(&[])).unwrap().lock.rings(), [3, 3, 3]);
    }
}

#[test]
fn the_rings_settle_what_the_text_leaves_open() {
    assert_eq!(tries("110 101 211", &hints(&[3; 3])).unwrap().len(), 3);
    assert_eq!(
        tries("110 101 211", &hints(&[500; 3])),
        Ok(vec![vec![109, 100, 210]])
    );
    assert!(
        tries("110 101 211", &hints(&[]))
            .unwrap_err()
            .contains("--layout spaced or --layout packed")
    );
    assert!(
        read("1 1\n2 2", &hints(&[3, 3]))
            .unwrap()
            .telling
            .notes
            .concat()
            .contains("--symbols 0-")
    );
    assert_eq!(
        tries("0b\n1a", &hints(&[12, 12])),
        Ok(vec![vec![0, 11], vec![1, 10]])
    );
    assert_eq!(
        tries("0b\n1a", &hints(&[2; 5])),
        Ok(vec![vec![0, 1, 0, 1, 1], vec![1, 1, 0, 1, 0]])
    );
}

#[test]
fn a_bad_line_is_named_and_never_skipped() {
    for (text, rings, message) in [
        ("", &[][..], "no tries"),
        ("# nothing\nOnly some words here", &[], "no tries"),
        ("1 1 1\n2 2\n3 3 3", &[], "line 2: '2 2' has 2 symbols"),
        ("1 1\n2 2 2\n3 3 3", &[], "line 1: '1 1' has 2 symbols"),
        ("111\n222\n3333", &[], "line 3: '3333' has 4 symbols"),
        ("111\n222\n12", &[], "leading zeros"),
        (
            "1 1 1\n2 two 2\n3 3 3",
            &[],
            "line 2: '2 two 2' is not a try",
        ),
        (
            "1 1 1\n3 3 3\n2 two 2",
            &[],
            "line 3: '2 two 2' is not a try",
        ),
        (
            "1 1 1\n2 -2 2",
            &[],
            "line 2: the symbol '-2' is outside ring 2",
        ),
        ("1 1 1\n2 2.5 2", &[], "line 2: the symbol '2.5'"),
        (
            "1 1 1\n2 2 4",
            &[3, 3, 3],
            "line 2: the symbol '4' is outside ring 3",
        ),
        (
            "0 0 0\n2 2 3",
            &[3, 3, 3],
            "line 2: the symbol '3' is outside ring 3",
        ),
        (
            "1 1 1\n3 2 2",
            &[3; 4],
            "a try has 3 symbols, and the lock has 4 rings",
        ),
        ("# nimlock tries 2 --rings 3\n1", &[], "newer nimlock"),
    ] {
        let error = tries(text, &hints(rings)).unwrap_err();
        assert!(error.contains(message), "{text}: {error}");
    }
}

#[test]
fn each_program_prints_the_same_tries() {
    let samples = cases(include_str!("../../../../tests/samples/lists/printed.txt"));
    let runs = samples.flat_map(|case| [(case, &[][..]), (case, &[3, 3, 3])]);
    let runs =
        runs.filter(|((name, _), rings)| !(name.ends_with("given its rings") && rings.is_empty()));
    assert_none(runs.filter_map(|((name, text), rings)| {
        let found = tries(text, &hints(rings));
        (found != Ok(TRIES.map(Vec::from).to_vec())).then(|| format!("{name} {rings:?}: {found:?}"))
    }));
}

#[test]
fn each_program_prints_the_same_hexacode() {
    let samples = cases(include_str!("../../../../tests/samples/lists/hexacode.txt"));
    assert_none(samples.filter_map(|(name, text)| {
        let job = AnalyseJob::new(text).generator();
        let job = if name.ends_with("given its rings") {
            job.rings([4; 6])
        } else {
            job
        };
        let found = job.run(&Budget::default());
        let found = found.map(|code| (code.at_distance().to_vec(), code.min_distance()));
        let expected = (Vec::from([64u32, 1152, 2880].map(Into::into)), Some(4));
        (found != Ok(expected)).then(|| format!("{name}: {found:?}"))
    }));
}

#[test]
fn a_doubt_or_a_contradiction_is_refused() {
    let samples = cases(include_str!("../../../../tests/samples/lists/refused.txt"));
    assert_none(samples.filter_map(|(case, text)| {
        let (rings, words) = case.split_once(" | ").unwrap();
        let job = rings
            .parse()
            .into_iter()
            .fold(CheckJob::new(text), |job, lock: Lock| {
                job.rings(lock.rings().to_vec())
            });
        match job.run(&Budget::default()) {
            Err(error)
                if words
                    .split(" & ")
                    .all(|words| error.to_string().contains(words)) =>
            {
                None
            }
            found => Some(format!(
                "{case}: {:?}",
                found.map(|a| a.to_string()).map_err(|e| e.to_string())
            )),
        }
    }));
}

#[test]
fn what_a_file_states_is_used() {
    let samples = cases(include_str!("../../../../tests/samples/lists/stated.txt"));
    assert_none(samples.filter_map(|(claim, text)| {
        let found = CheckJob::new(text).run(&Budget::default()).map(|answer| {
            let (lock, inferred) = (
                answer.lock(),
                if answer.is_inferred() {
                    " inferred"
                } else {
                    ""
                },
            );
            format!("{}/{}{inferred}", lock.0.notation(), lock.wrong())
        });
        (found.as_deref() != Ok(claim))
            .then(|| format!("{text}: {:?}", found.map_err(|e| e.to_string())))
    }));
}

fn written(format: ListFormat, header: &Header, tries: &[Vec<u32>]) -> String {
    let (export, mut text) = (
        Export::new(format, header.clone(), || None).unwrap(),
        Vec::new(),
    );
    let stream = |visit: &mut Visit| -> io::Result<()> {
        tries.iter().try_for_each(|attempt| visit(attempt, None))
    };
    export.write(&stream, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

const LISTED: [ListFormat; 6] = [
    ListFormat::Plain,
    ListFormat::Csv,
    ListFormat::Json,
    ListFormat::Gap,
    ListFormat::Sage,
    ListFormat::Magma,
];

/// `tries` as other programs print them, with nothing said of the lock.
fn printed(tries: &[Vec<u32>]) -> Vec<String> {
    let rows = |open: &str, between: &str, close: &str, after: &str| {
        let row =
            |attempt: &Vec<u32>| Vec::from_iter(attempt.iter().map(u32::to_string)).join(between);
        Vec::from_iter(
            tries
                .iter()
                .map(|attempt| format!("{open}{}{close}", row(attempt))),
        )
        .join(after)
    };
    vec![
        rows("", " ", "", "\n"),
        rows("", ".000e+00 ", ".000e+00", "\n"),
        rows("- - ", "\n  - ", "", "\n"),
        rows("(", ", ", ")", "\n"),
        format!("array([{}])", rows("[", ",\n ", "]", ",\n")),
        format!("{{\"code\": [{}]}}", rows("[", ",", "]", ",")),
        format!("C = [{}];", rows("", " ", "", ";")),
        format!(
            "\\begin{{pmatrix}}{}\\end{{pmatrix}}",
            rows("", " & ", "", " \\\\ ")
        ),
    ]
}

fn locks() -> impl Strategy<Value = Lock> {
    let rings = prop_oneof![
        prop::collection::vec(1u32..13, 2..5),
        (prop::sample::select(vec![2, 3, 4, 5, 8, 9]), 2usize..5).prop_map(|(q, n)| vec![q; n]),
    ];
    (rings, 0usize..3)
        .prop_map(|(rings, wrong)| Lock::new(rings).unwrap().with_wrong(wrong).unwrap())
}

proptest! {
    #![proptest_config(crate::seeded(60))]

    #[test]
    fn a_list_in_any_format_reads_back_whole(
        lock in locks(),
        symbols in prop::sample::select(vec!["0-", "1-", "a-z", "n,q,r,size,rows,x,from,K,c,t,z2,true"]),
        tolerance in 0u32..2,
        raw in prop::collection::vec(any::<[u32; 4]>(), 1..12),
    ) {
        let attempt = |raw: &[u32; 4]| Vec::from_iter(lock.rings().iter().zip(raw).map(|(q, s)| s % q));
        let list = Vec::from_iter(raw.iter().map(attempt));
        let header = Header { tolerance, ..Header::new(&lock, &symbols.parse().unwrap()) };
        for format in LISTED {
            let text = written(format, &header, &list);
            prop_assert_eq!(tries(&text, &hints(&[])), Ok(list.clone()), "{}", text);
            let reading = read(&text, &hints(&[])).unwrap();
            prop_assert_eq!((reading.lock.rings(), reading.wrong, reading.narrowing.tolerance), (lock.rings(), Some(lock.wrong()), tolerance));
        }
        let told = Written { symbols: Some(Symbols::from_number(0)), header: Some(false.into()), ..hints(lock.rings()) };
        for text in printed(&list) {
            prop_assert_eq!(tries(&text, &told), Ok(list.clone()), "{}", text);
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(8))]

    #[test]
    fn a_cover_with_no_spare_try_fails_without_any_one(
        rings in prop::collection::vec(2u32..5, 3..5),
        wrong in 1usize..3,
    ) {
        let (budget, lock) = (Budget::default(), Lock::new(rings.clone()).unwrap().with_wrong(wrong).unwrap());
        let header = Header::new(&lock, &Symbols::from_number(0));
        let mut cover = LockJob::new(lock).method(Method::Construct).run(&budget).unwrap().tries();
        let spare = |cover: &[Vec<u32>]| {
            let analysis = AnalyseJob::new(written(ListFormat::Plain, &header, cover)).run(&budget).unwrap();
            analysis.spare().unwrap().next().map(<[u32]>::to_vec)
        };
        while let Some(spare) = spare(&cover) {
            cover.retain(|attempt| *attempt != spare);
        }
        for left_out in 0..=cover.len() {
            let mut list = cover.clone();
            let is_whole = left_out == cover.len();
            list.drain(left_out..cover.len().min(left_out + 1));
            let own = LISTED.map(|format| CheckJob::new(written(format, &header, &list)));
            let told = |text| CheckJob::new(text).rings(rings.clone()).wrong(wrong).header(false).symbols(Symbols::from_number(0));
            for job in own.into_iter().chain(printed(&list).into_iter().map(told)) {
                prop_assert_eq!(job.run(&budget).map(|answer| answer.holds()), Ok(is_whole), "{:?}", job);
            }
        }
    }
}

#[test]
fn a_matrix_reads_back_as_the_same_cover() {
    for (rings, wrong) in [
        ("2^7", 1),
        ("4^5", 1),
        ("2^70", 1),
        ("3^11", 2),
        ("4^8", 2),
        ("4,2^4", 1),
        ("6,3^4", 1),
        ("2^9", 1),
        ("5", 0),
        ("9^10", 1),
    ] {
        let (budget, lock) = (
            Budget::default(),
            rings.parse::<Lock>().unwrap().with_wrong(wrong).unwrap(),
        );
        let answer = LockJob::new(lock.clone())
            .method(Method::Construct)
            .run_within(None, &budget)
            .unwrap();
        let (header, mut text) = (Header::new(&lock, &Symbols::default()), Vec::new());
        let Ok(export) = Export::new(ListFormat::Matrix, header, || answer.matrix()) else {
            assert_eq!(rings, "2^9", "only this cover is not made from a matrix");
            continue;
        };
        export.write(&|_| Ok(()), &mut text).unwrap();
        let text = String::from_utf8(text).unwrap();
        let verdict = CheckJob::new(&text)
            .run(&budget)
            .unwrap_or_else(|error| panic!("{text}{error}"));
        assert!(verdict.holds() && *verdict.lock() == lock, "{text}");
        let [own, read] = [
            serde_json::to_value(answer.without_tries()),
            serde_json::to_value(&verdict),
        ];
        assert_eq!(own.unwrap()["size"], read.unwrap()["size"], "{text}");
    }
}

proptest! {
    #![proptest_config(crate::seeded(2000))]
    #[test]
    fn no_text_panics(
        text in r#"([0-2a-cxé ,.:;=#()\[\]{}\n"\\^*+-]|Z\(|z2|q=|rows|K_3\(|c\(|\\\\|\n){0,30}"#,
        rings in prop::collection::vec(1u32..4, 0..5),
    ) {
        if let Ok(Reading { code: Code::List(tries), lock, .. }) = read(&text, &hints(&rings)) {
            prop_assert!(tries.iter().all(|attempt| lock.0.holds(attempt)));
        }
    }
}
