//! `nimlock lock`.

use serde_json::{Value, json};

use crate::process::{Folder, run};

/// The answer, after a check from the definition that its tries open every secret.
fn opened(line: &str) -> Value {
    let answer = run(&format!("lock {line} --json")).json();
    let (rings, wrong, tries): (Vec<u64>, usize, Vec<Vec<u64>>) =
        serde_json::from_value(json!([answer["rings"], answer["wrong"], answer["tries"]])).unwrap();
    for mut number in 0..rings.iter().product() {
        let secret: Vec<u64> = (rings.iter())
            .map(|size| {
                let symbol = number % size;
                number /= size;
                symbol
            })
            .collect();
        let opens = |attempt: &Vec<u64>| {
            attempt.iter().zip(&secret).filter(|(a, b)| a != b).count() <= wrong
        };
        assert!(tries.iter().any(opens), "{line}: {secret:?}");
    }
    assert_eq!(answer["size"], tries.len());
    answer
}

#[test]
fn three_equal_rings_take_half_the_square() {
    for n in 1u64..=12 {
        let answer = opened(&format!("{n}^3"));
        assert_eq!(
            json!([answer["size"], answer["optimal"]]),
            json!([(n * n).div_ceil(2), true])
        );
    }
    assert_eq!(opened("8x8x8 --split 3")["size"], 9 + 25);
    assert_eq!(opened("8x8x8 --split 3")["optimal"], false);
}

#[test]
fn seven_symbols_come_in_the_classic_order() {
    let text = run("lock 7 7 7").answer();
    let tries: Vec<_> = text
        .lines()
        .skip(1)
        .map(|line| line.replace(' ', ""))
        .collect();
    assert_eq!(
        tries.join(" "),
        "111 221 331 441 212 322 432 142 313 423 133 243 414 124 234 344 555 665 775 656 766 576 757 567 677"
    );
}

#[test]
fn four_rings_are_blown_up() {
    for (rings, size, optimal) in [
        ("5^4", 51, false),
        ("8^4", 192, false),
        ("9^4", 243, true),
        ("10^4", 352, false),
    ] {
        let answer = opened(&format!("{rings} --method construct"));
        assert_eq!(
            json!([answer["size"], answer["optimal"]]),
            json!([size, optimal])
        );
    }
}

#[test]
fn any_rings_and_any_number_wrong() {
    assert_eq!(opened("4 4 4 --wrong 3")["size"], 1);
    assert_eq!(opened("2 3 4 --match 3")["size"], 24);
    assert_eq!(opened("4 8 4")["size"], 14);
    assert_eq!(opened("2,3,1,3 --method search --steps 1e7")["size"], 4);
}

#[test]
fn construct_gives_as_many_tries_as_bounds_says() {
    for lock in [
        "3^7",
        "2^11 --wrong 2",
        "3^3,2^4 --wrong 2",
        "7^4 --match 2",
        "6^5 --wrong 2",
    ] {
        let bounds = run(&format!("bounds {lock} --json")).json();
        assert_eq!(
            opened(&format!("{lock} --method construct"))["size"],
            bounds["upper"]
        );
    }
}

#[test]
fn a_search_reaches_its_target() {
    assert_eq!(
        opened("3^6 --method search --target 73 --steps 1e11")["size"],
        73
    );
}

#[test]
fn steps_give_the_same_list_on_any_number_of_threads() {
    let search = |threads| {
        opened(&format!(
            "3^3,2^3 --method search --steps 1e8 --seed 5 --threads {threads}"
        ))
    };
    assert_eq!(search(1), search(3));
}

#[test]
fn a_search_shortens_the_users_own_list() {
    let folder = Folder::new();
    folder.run("lock 5 5 5 --split 1 --out long.txt").answer();
    let answer = folder
        .run("lock 5 5 5 --method search --from long.txt --steps 1e10 --json")
        .json();
    assert_eq!(answer["size"], 13);
}

#[test]
fn explains_and_draws_the_cube() {
    let folder = Folder::new();
    let text = folder
        .run("lock 4 4 4 --explain --svg cube.svg --symbols w-z")
        .answer();
    for phrase in ["Latin square", "Rooks on a cube", "Kalbfleisch and Stanton"] {
        assert!(text.replace('\n', " ").contains(phrase), "{phrase}");
    }
    let picture = folder.read("cube.svg");
    assert!(picture.contains("<svg") && picture.contains("ring 3 at z"));
    // Labels are letters and digits, so none can pass for markup.
    folder
        .run("lock 2 2 2 --svg cube.svg --symbols a,<b>")
        .assert_refused(&["letters and digits"]);
}

#[test]
fn says_when_a_lock_is_too_large_to_search_or_to_list() {
    assert!(
        run("lock 50^12 --wrong 10")
            .answer()
            .contains("too large to search")
    );
    run("lock 30^30 --wrong 2").assert_refused(&["about", "tries", "limit"]);
}

#[test]
fn refuses_bad_input_and_keeps_the_old_file() {
    let folder = Folder::new();
    folder.write("old.txt", "kept");
    for (line, phrase) in [
        ("8 0 8", "ring 2 has size 0"),
        ("8 8 8 --match 4", "more than the lock's 3 rings"),
        ("8 8 8 --split 9", "choose from 0 to 8"),
        ("8 8 8 --symbols a-c", "3 labels"),
        ("30^30 --wrong 2", "limit"),
    ] {
        folder
            .run(&format!("lock {line} --out old.txt"))
            .assert_refused(&[phrase]);
    }
    assert_eq!(
        (folder.read("old.txt").as_str(), folder.names().len()),
        ("kept", 1)
    );
    // The search would outlast any test run.
    folder
        .run("lock 7^5 --time 1e6 --out nowhere/tries.txt")
        .assert_refused(&["cannot write"]);
}

#[test]
fn no_try_comes_twice_and_bounds_counts_the_same() {
    for line in ["20^6 --wrong 2", "6,5,5,5,5,5 --wrong 3", "3^10 --wrong 2"] {
        let answer = run(&format!("lock {line} --method construct --json")).json();
        let tries: Vec<Vec<u32>> = serde_json::from_value(answer["tries"].clone()).unwrap();
        let distinct = std::collections::BTreeSet::from_iter(&tries).len();
        let upper = &run(&format!("bounds {line} --json")).json()["upper"];
        let sizes = json!([tries.len(), answer["size"], upper]);
        assert_eq!(sizes, json!(vec![distinct; 3]), "{line}");
    }
}

#[test]
fn a_hopeless_lock_is_refused_before_any_planning() {
    run("lock 1000^100").assert_refused(&["every list", "--max-tries"]);
}

#[test]
fn a_list_that_is_known_not_to_be_the_shortest_says_so() {
    let answer = run("lock 8 8 8 --split 3").answer();
    assert!(
        answer.starts_with("34 tries") && answer.contains("32 will do"),
        "{answer}"
    );
}
