//! `nimlock values`.

use std::io::Read;

use serde_json::json;

use crate::process::{Folder, command, run};

#[test]
fn writes_each_format() {
    let values = |format| run(&format!("values kayles --heaps 3 --format {format}")).stdout;
    assert_eq!(values("lines"), "0\n1\n2\n");
    assert_eq!(values("csv"), "heap,value\n0,0\n1,1\n2,2\n");
    assert_eq!(values("bfile"), "0 0\n1 1\n2 2\n");
}

#[test]
fn the_summary_agrees_with_the_values() {
    let text = run("values grundy --heaps 2000").stdout;
    let values: Vec<u64> = text.lines().map(|line| line.parse().unwrap()).collect();
    let summary = run("values grundy --heaps 2000 --summary --json").json();
    assert_eq!(summary["largest"], *values.iter().max().unwrap());
    assert_eq!(summary["last_zero"], 1222);
    assert_eq!(values.iter().rposition(|&value| value == 0), Some(1222));
}

#[test]
fn a_period_gives_the_same_values_as_computing_them() {
    let direct = run("values 0.156 --heaps 2e4 --direct").stdout;
    assert_eq!(direct.lines().count(), 20_000);
    assert!(direct == run("values 0.156 --heaps 2e4").stdout);
}

#[test]
fn a_plot_stays_small_however_many_heaps_it_shows() {
    let folder = Folder::new();
    folder
        .run("values kayles --heaps 3e5 --summary --plot plot.svg")
        .answer();
    let plot = folder.read("plot.svg");
    assert!(plot.contains("<svg") && plot.contains("Kayles") && plot.len() < 500_000);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut child = command(&["values", "kayles", "--heaps", "1e8"])
        .spawn()
        .unwrap();
    child
        .stdout
        .take()
        .unwrap()
        .read_exact(&mut [0; 8])
        .unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
fn refuses_what_is_past_a_limit() {
    run("values 0.6 --heaps 1e15").assert_refused(&["limit"]);
    run("values 0.6 --heaps 1e9 --memory 10MB --direct").assert_refused(&["--memory"]);
}

#[test]
fn an_offset_leaves_out_the_first_heaps() {
    let values = |flags| run(&format!("values kayles --heaps 6 --offset 4 {flags}"));
    assert_eq!(values("--format bfile").stdout, "4 1\n5 4\n");
    assert_eq!(values("--format csv").stdout, "heap,value\n4,1\n5,4\n");
    assert_eq!(values("--json").json()["values"], json!([1, 4]));
    run("values kayles --heaps 6 --offset 6").assert_refused(&["--offset"]);
}

#[test]
fn writes_values_of_every_length() {
    let expected: String = (0..1100).map(|heap| format!("{heap}\n")).collect();
    assert!(run("values nim --heaps 1100").stdout == expected);
}

#[test]
fn gives_misere_values() {
    let answer = run("values kayles --misere --heaps 12 --json").json();
    assert_eq!(
        answer["values"],
        json!([1, 0, 2, 3, 0, 1, 3, 2, 1, 0, 2, 4])
    );
    let refused = Folder::new().run("values kayles --misere --heaps 12 --checkpoint saved");
    refused.assert_refused(&["--checkpoint", "--misere"]);
}

#[test]
fn a_summary_reads_a_cycle_only_a_few_times() {
    let summary = run("values take:1,3,4 --heaps 1e10 --summary --json").json();
    // The zeros are the heaps that leave 0 or 2 modulo 7, and 10^10 leaves 4.
    assert_eq!(summary["last_zero"], 9_999_999_998u64);
}

#[test]
fn every_pass_over_the_values_heeds_the_time() {
    for flags in ["nim --summary", "take:1-3 --summary --plot plot.svg"] {
        let refused = Folder::new().run(&format!("values {flags} --heaps 1e10 --time 0.05"));
        refused.assert_refused(&["--time"]);
    }
}

#[test]
fn a_run_out_of_time_saves_its_values_but_not_over_an_older_file() {
    let (folder, line) = (
        Folder::new(),
        "values 0.007 --heaps 1e8 --time 0.3 --out values --checkpoint saved",
    );
    let stopped = folder.run(line);
    assert!(
        stopped.status == 2 && stopped.stderr.contains("--time"),
        "{}",
        stopped.stderr
    );
    let values = folder.read("values");
    let heaps = values.lines().count();
    assert!(folder.path("saved").exists());
    let resumed = folder.run(&format!("values 0.007 --heaps {heaps} --checkpoint saved"));
    assert!(resumed.stdout == values);
    folder.write("values", "old");
    assert_eq!(
        (folder.run(line).status, folder.read("values").as_str()),
        (2, "old")
    );
}

#[test]
fn a_two_heap_game_has_a_table() {
    let table = |flags| run(&format!("values wythoff --heaps 3 {flags}"));
    assert_eq!(
        table("--json").json()["values"],
        json!([[0, 1, 2], [1, 2, 0], [2, 0, 1]])
    );
    assert_eq!(table("").stdout, "0 1 2\n1 2 0\n2 0 1\n");
    assert_eq!(
        table("--format bfile").stdout,
        "0 0\n1 1\n2 1\n3 2\n4 2\n5 2\n"
    );
    assert!(table("--plot -").stdout.starts_with("<svg"));
    assert_eq!(table("--json").json()["rules"], "wythoff");
    table("--misere").assert_refused(&["--misere"]);
}

#[test]
fn rules_that_stand_on_other_games_have_their_values() {
    let values = |game| run(&format!("values {game} --heaps 300")).stdout;
    assert!(values("treblecross-board").starts_with(&values("0.007")["0\n0\n".len()..]));
    run("values mock-turtles --heaps 9 --misere").assert_refused(&["--misere"]);
    run("values take-if:k/(n-5)==0 --heaps 9").assert_refused(&["5"]);
}

#[test]
fn lists_the_losing_heaps() {
    let losing = |flags| run(&format!("values take:squares --heaps 11 --losing {flags}"));
    assert_eq!(losing("--json").json()["losing"], json!([0, 2, 5, 7, 10]));
    assert_eq!(losing("--misere").stdout, "1\n3\n6\n8\n");
    assert_eq!(losing("--offset 6 --format csv").stdout, "heap\n7\n10\n");
    assert_eq!(losing("--offset 6 --format bfile").stdout, "1 7\n2 10\n");
}

#[test]
fn lists_and_draws_the_losing_pairs() {
    let losing = |flags| run(&format!("values wythoff --heaps 6 --losing {flags}"));
    assert_eq!(
        losing("--json").json()["losing"],
        json!([[0, 0], [1, 2], [2, 1], [3, 5], [5, 3]])
    );
    assert_eq!(losing("--misere").stdout, "0 1\n1 0\n2 2\n3 5\n5 3\n");
    let words = losing("");
    assert_eq!(words.stdout, "0 0\n1 2\n2 1\n3 5\n5 3\n");
    assert!(
        words.stderr.contains("\n 5 . . . # . .\n"),
        "{}",
        words.stderr
    );
    assert_eq!(
        losing("--plot -").stdout.matches('z').count()
            - losing("--plot -").stdout.matches("size").count(),
        5
    );
}

#[test]
fn lists_the_losing_positions_of_games_with_no_values() {
    let fibonacci = run("values fibonacci --heaps 30 --losing --json").json();
    assert_eq!(fibonacci["losing"], json!([0, 1, 2, 3, 5, 8, 13, 21]));
    run("values fibonacci --heaps 30").assert_refused(&["--losing"]);
    let rules = "(a,b,c)->(a-1,b,c);(a,b,c)->(a,b-1,c-1)";
    let losing = run(&format!("values {rules} --heaps 2 --losing --format csv"));
    assert_eq!(
        losing.stdout,
        "heap,other,heap_3\n0,0,0\n0,0,1\n0,1,0\n1,1,1\n"
    );
}
