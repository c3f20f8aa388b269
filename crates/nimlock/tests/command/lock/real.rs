//! `nimlock lock`, for a real lock.

use serde_json::{Value, json};

use crate::process::{Folder, run};

fn tries(answer: &Value) -> Vec<Vec<u32>> {
    serde_json::from_value(answer["tries"].clone()).unwrap()
}

fn steps(a: u32, b: u32, size: u32) -> u32 {
    a.abs_diff(b).min(size - a.abs_diff(b))
}

/// For each secret of three rings of `size`, the place of the first try that opens it.
fn firsts(tries: &[Vec<u32>], size: u32, tolerance: u32, wrong: usize) -> Vec<Option<usize>> {
    let first = |number: u32| {
        let secret = [number / size / size, number / size % size, number % size];
        let misses = |attempt: &Vec<u32>| {
            attempt
                .iter()
                .zip(secret)
                .filter(|&(&a, b)| steps(a, b, size) > tolerance)
                .count()
        };
        tries.iter().position(|attempt| misses(attempt) <= wrong)
    };
    (0..size.pow(3)).map(first).collect()
}

#[test]
fn worn_dials_beat_the_grid() {
    for (lock, size, optimal) in [
        ("10 10 --tolerance 1", 14, true),
        ("40 40 --tolerance 1", 187, true),
        ("6^3 --tolerance 1", 8, true),
        ("10^3 --tolerance 1", 56, false),
        ("40^3 --tolerance 1", 2618, false),
        ("100^3 --tolerance 2", 8000, true),
    ] {
        let answer = run(&format!("lock {lock} --method construct --json")).json();
        assert_eq!(
            json!([answer["size"], answer["optimal"]]),
            json!([size, optimal]),
            "{lock}"
        );
    }
    let searched = run("lock 10^3 --tolerance 1 --target 54 --steps 4e9 --json").json();
    assert!(tries(&searched).len() <= 54 && !firsts(&tries(&searched), 10, 1, 0).contains(&None));
}

#[test]
fn few_matches_among_many_rings_take_few_tries() {
    assert_eq!(run("lock 3^13 --match 5 --json").json()["size"], 3);
    assert_eq!(
        run("lock 2^100 --match 51 --method construct --json").json()["size"],
        4
    );
}

#[test]
fn a_budget_opens_the_most_combinations() {
    for (budget, opened) in (1..).zip([7, 14, 21, 23, 27, 27]) {
        let answer = run(&format!("lock 3 3 3 --budget {budget} --steps 1e7 --json")).json();
        assert_eq!(answer["opened"], opened);
        assert_eq!(
            firsts(&tries(&answer), 3, 0, 1).iter().flatten().count(),
            opened
        );
        assert!(tries(&answer).len() <= budget);
    }
    assert!(
        run("lock 3 3 3 --budget 2")
            .answer()
            .contains("a chance of 14/27, or 51.85%. No list as short opens more.")
    );
}

#[test]
fn covers_only_what_is_left() {
    let folder = Folder::new();
    folder.write("failed", "111\n222\n333\n");
    let answer = folder.run("lock 3 3 3 --tried failed --json").json();
    assert_eq!(
        json!([answer["size"], answer["secrets"], answer["optimal"]]),
        json!([3, 6, true])
    );
    let all = [
        tries(&answer),
        (0..3).map(|symbol| vec![symbol; 3]).collect(),
    ]
    .concat();
    assert!(!firsts(&all, 3, 0, 1).contains(&None));

    // The labels are those of the answer, even where the file alone would suggest others.
    folder.write("failed", "1 1\n");
    let answer = folder
        .run("lock 2 2 --wrong 0 --symbols 0-1 --tried failed --json")
        .json();
    assert_eq!(answer["tries"], json!([[0, 0], [0, 1], [1, 0]]));
}

#[test]
fn what_is_remembered_narrows_the_lock() {
    let text = run("lock 10 6 10 --wrong 0 --symbols 0-9/a-f/0-9 --known 7/b,e/9-0").answer();
    assert!(
        text.starts_with("4 tries") && text.ends_with("7 b 0\n7 b 9\n7 e 0\n7 e 9\n"),
        "{text}"
    );
    assert_eq!(
        run("lock 100^4 --known 1-8/11-18/5/21-28 --json").json()["size"],
        32
    );
}

#[test]
fn orders_for_chance_and_for_clicks() {
    for (order, key, most) in [
        ("chance", "mean_tries", 22.449),
        ("clicks", "clicks", 105.0),
    ] {
        let answer = run(&format!("lock 10^3 --order {order} --json")).json();
        let tries = tries(&answer);
        let waits: Vec<usize> = firsts(&tries, 10, 0, 1)
            .into_iter()
            .map(|place| place.unwrap() + 1)
            .collect();
        let turn = |pair: &[Vec<u32>]| {
            (0..3)
                .map(|ring| steps(pair[0][ring], pair[1][ring], 10))
                .sum::<u32>()
        };
        assert_eq!(
            answer["mean_tries"],
            waits.iter().sum::<usize>() as f64 / 1000.0
        );
        assert_eq!(answer["clicks"], tries.windows(2).map(turn).sum::<u32>());
        assert_eq!(
            answer["chances"][9],
            waits.iter().filter(|&&wait| wait <= 10).count() as f64 / 1000.0
        );
        assert!(
            tries.len() == 50 && answer[key].as_f64().unwrap() <= most,
            "{}",
            answer[key]
        );
    }
}

#[test]
fn the_options_combine_and_check_reads_the_file() {
    let folder = Folder::new();
    folder.write("failed", "0 0 0\n5 5 5\n");
    let lock = "lock 12^3 --symbols 0-11 --tolerance 1 --match 2 --known ?/10-4/? --steps 1e7 --order clicks";
    folder
        .run(&format!("{lock} --out tries --checklist list.html"))
        .answer();
    let checked = folder.run("check tries --json").json();
    assert_eq!(
        json!(
            folder
                .read("list.html")
                .matches("type=\"checkbox\"")
                .count()
        ),
        checked["size"]
    );
    assert_eq!(folder.run("check tries --tolerance 0").status, 1);

    let answer = folder
        .run(&format!("{lock} --tried failed --budget 2 --json"))
        .json();
    let (before, now) = (
        firsts(&[vec![0; 3], vec![5; 3]], 12, 1, 1),
        firsts(&tries(&answer), 12, 1, 1),
    );
    let left = (0..1728)
        .filter(|&secret| before[secret].is_none() && !(5..10).contains(&(secret / 12 % 12)));
    assert_eq!(answer["secrets"], left.clone().count());
    assert_eq!(
        answer["opened"],
        left.filter(|&secret| now[secret].is_some()).count()
    );
}

#[test]
fn a_list_of_version_2_opens_whole() {
    let folder = Folder::new();
    folder.write("tries", include_str!("../../samples/version-2.tries"));
    let text = folder.run("check tries").answer();
    assert!(
        text.starts_with("Yes: 4 tries") && text.contains("to within 1") && text.contains("?/b-c"),
        "{text}"
    );
}

#[test]
fn refuses_bad_input() {
    let folder = Folder::new();
    folder.write("failed", "1 1 1\n2 2 2\n");
    for (line, phrase) in [
        ("3 3 3 --known 1/2", "2 entries for 3 rings"),
        ("3 3 3 --known 1/?/4", "ring 3 has no symbol '4'"),
        ("3 3 3 --symbols a-c/a-c", "labels for 2 rings"),
        ("3 3 3 --budget 0", "1 or more"),
        ("3 3 3 --tolerance -1", "negative"),
        (
            "2 2 2 --tried failed",
            "would have opened every combination",
        ),
        ("10^9 --budget 5", "at most 5,000,000 combinations"),
        ("1000^5 --tolerance 1", "--memory"),
        ("3 3 3 --tolerance 1 --certificate proof", "cannot go with"),
    ] {
        folder
            .run(&format!("lock {line}"))
            .assert_refused(&[phrase]);
    }
}

#[test]
fn a_gray_code_takes_one_click_a_try() {
    let folder = Folder::new();
    folder.write("failed", "000-499\n");
    for (lock, size) in [
        ("8^5", 32_768),
        ("10^3 --symbols 0-9 --known 8-1/5/?", 40),
        ("10^3 --symbols 0-9 --tried failed", 500),
    ] {
        let answer = folder
            .run(&format!("lock {lock} --wrong 0 --order clicks --json"))
            .json();
        assert_eq!(
            json!([answer["size"], answer["clicks"]]),
            json!([size, size - 1])
        );
    }
}

#[test]
fn tries_that_failed_may_be_ranges() {
    let folder = Folder::new();
    for (lock, failed, left) in [
        (
            "10^3 --symbols 0-9",
            "Tried so far\n000 - 099\n777\n200..299 # Monday\n",
            799,
        ),
        ("10^3 --symbols 0-9", "000-009, 020-029\n", 980),
        ("10^3 --symbols 0-9", "0 0 0 to 0 4 9\n9 9 9\n", 949),
        ("10^3", "111-211\n", 899),
        ("40^2 --symbols 0-39", "10-20\n", 1599),
        ("26^2 --symbols A-Z", "AA-BZ\n", 624),
    ] {
        folder.write("failed", failed);
        let answer = folder
            .run(&format!("lock {lock} --wrong 0 --tried failed --json"))
            .json();
        assert_eq!(answer["secrets"], left, "{failed}");
    }
    folder.write("failed", "123\n499-000\n");
    folder
        .run("lock 10^3 --symbols 0-9 --tried failed")
        .assert_refused(&["line 2", "backwards"]);
}

#[test]
fn candidates_limit_the_tries_and_what_optimal_means() {
    let folder = Folder::new();
    let all = (0..64).map(|number| vec![number / 16, number / 4 % 4, number % 4]);
    let rising: Vec<Vec<u32>> = all.filter(|attempt| attempt.is_sorted()).collect();
    let write = |tries: &[Vec<u32>]| {
        let lines = tries
            .iter()
            .map(|t| format!("{} {} {}\n", t[0], t[1], t[2]));
        folder.write("allowed", lines.collect::<String>());
    };
    write(&rising);
    // No rising try has two rings right for 3 2 1, nor for the three other falling secrets.
    let lock = "lock 4^3 --symbols 0-3 --candidates allowed --steps 1e7";
    folder
        .run(lock)
        .assert_refused(&["the secret 2 1 0", "4 combinations"]);
    assert_eq!(
        folder.run(&format!("{lock} --budget 20 --json")).json()["opened"],
        60
    );

    let allowed = [rising, vec![vec![3, 1, 0], vec![2, 1, 0], vec![3, 2, 3]]].concat();
    write(&allowed);
    let answer = folder.run(&format!("{lock} --json")).json();
    let used = tries(&answer);
    assert!(
        used.iter().all(|attempt| allowed.contains(attempt))
            && !firsts(&used, 4, 0, 1).contains(&None)
    );
    assert!(used.len() > 8 && answer["optimal"] == true, "{answer}");
    assert!(
        folder
            .run(lock)
            .answer()
            .contains("No shorter list exists among the 23 candidates.")
    );
}

#[test]
fn a_list_is_checked_and_given_when_the_time_is_up() {
    use nimlock::lock::{Lock, LockJob, Order, RealJob};
    use std::sync::Arc;
    use std::sync::atomic::AtomicBool;

    let stopped = nimlock::Budget::default().stop_flag(Arc::new(AtomicBool::new(true)));
    for order in [Order::Chance, Order::Clicks] {
        let lock = Lock::new([10; 3]).unwrap().with_wrong(0).unwrap();
        let job = RealJob::new(LockJob::new(lock)).tolerance(1).order(order);
        let answer = job.run(&stopped).unwrap();
        assert!(!firsts(&answer.tries(), 10, 1, 0).contains(&None));
        assert!(answer.to_string().contains("The time ran out"));
    }
}

#[test]
fn each_format_keeps_the_wear_and_what_is_known() {
    let folder = Folder::new();
    for format in ["plain", "csv", "json", "gap", "sage", "magma"] {
        let lock = "lock 0-9 0-9 a-e --tolerance 1 --known 2-7/?/b --method construct";
        folder.write("tries", run(&format!("{lock} --format {format}")).answer());
        let checked = folder.run("check tries --json").json();
        assert_eq!(
            json!([checked["size"], checked["tolerance"], checked["secrets"]]),
            json!([8, 1, 60]),
            "{format}"
        );
    }
    run("lock 10 10 --tolerance 1 --format matrix").assert_refused(&["--format"]);
}

#[test]
fn a_cover_too_long_to_list_is_handed_over_as_its_matrix() {
    let folder = Folder::new();
    let line = "lock 2^63 --method construct --format matrix";
    let answer = folder.run(&format!("{line} --out cover --json")).json();
    assert_eq!(answer["size"], (1u64 << 57).to_string());
    assert_eq!(folder.read("cover"), run(line).answer());
    assert_eq!(
        folder.run("check cover --json").json()["size"],
        answer["size"]
    );
}

#[test]
fn a_published_table_stands_beside_the_answer() {
    let folder = Folder::new();
    folder.write("table", "q,n,R,lower,upper\n3,6,1,71,73\n");
    let line = "lock K_3(6,1) --method construct --published table";
    let answer = folder.run(&format!("{line} --json")).json();
    assert_eq!(
        json!([answer["size"], answer["published_lower"]]),
        json!([73, 71])
    );
    assert!(
        folder
            .run(line)
            .answer()
            .contains("not checked by nimlock: from 71 to 73")
    );
    folder
        .run(&format!("{line} --budget 3"))
        .assert_refused(&["--published"]);
}

#[test]
fn a_dial_that_is_known_changes_no_bound() {
    let folder = Folder::new();
    let figures = |line: &str| {
        let answer = folder.run(&format!("{line} --tolerance 1 --json")).json();
        (answer["size"].clone(), answer["optimal"] == true)
    };
    assert_eq!(figures("lock 40^3 --known 12/?/?"), (187.into(), true));
    assert_eq!(figures("lock 40 40"), (187.into(), true));
    assert_eq!(
        figures("lock 40^3 --known 1-10/11-20/38-4"),
        (48.into(), true)
    );
}
