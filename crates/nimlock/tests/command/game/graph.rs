//! `nimlock nim --graph` and `nimlock hackenbush`.

use serde_json::json;

use crate::process::{Run, run_with};

fn with_input(line: &str, input: &str) -> Run {
    run_with(&Vec::from_iter(line.split(' ')), input)
}

#[test]
fn reads_graphs_as_other_programs_write_them() {
    for (flags, graph, winner) in [
        ("a", "a b c\nb c\n", "first"),
        ("b", "digraph G { a -> b; a -> c; b -> c }", "first"),
        (
            "a",
            "digraph G {\n node [shape=circle];\n a -> b [label=\"x\"];\n b -> c;\n}",
            "second",
        ),
        ("a", "a b {}\nb c {}\n", "second"),
        ("3 --graph-format counted", "3 2\n1 2\n2 3\n", "second"),
    ] {
        let answer = with_input(&format!("nim {flags} --graph - --json"), graph).json();
        assert_eq!(answer["winner"], winner, "{graph}");
    }
    with_input("nim 3 --graph -", "3 2\n1 2\n2 3\n").assert_refused(&["line 1", "--graph-format"]);
    let spaced = run_with(&["nim", "(1, 2)", "--graph", "-"], "(1, 2) (0, 2) {}");
    assert!(spaced.answer().contains("from (1, 2) to (0, 2)"));
}

#[test]
fn a_cycle_may_draw() {
    let cycles = "a b\nb a c\nd a\ne f\nf e\n";
    for (tokens, winner) in [
        ("a", "second"),
        ("d", "first"),
        ("e", "draw"),
        ("b d", "second"),
        ("b e", "draw"),
        ("a --misere", "draw"),
        ("c --misere", "first"),
    ] {
        let answer = with_input(&format!("nim {tokens} --graph - --json --explain"), cycles).json();
        assert_eq!(answer["winner"], winner, "{tokens}");
        assert_eq!(answer["drawing_move"].is_object(), winner == "draw");
    }
    assert_eq!(
        with_input("nim e --graph -", cycles).answer(),
        "A draw (last to move wins). With best play the game never ends. \
         Move token 1 from e to f, leaving f.\nRead 6 nodes and 6 edges from lines 1 to 5.\n"
    );
}

#[test]
fn hackenbush_gives_the_value_and_the_winning_cuts() {
    let bush = "0 1\n1 2\n2 3\n3 1\n3 4\n4 5\n5 6\n5 5\n2 7\n7 8\n";
    let answer = with_input("hackenbush - --json", bush).json();
    assert_eq!(
        (&answer["value"], &answer["cuts"][0]),
        (&json!(2), &json!({"edge": 1, "ends": ["0", "1"]}))
    );
    assert_eq!(
        with_input("hackenbush - --misere", "0 1\n1 2\n7 8\n").answer(),
        "You win (last to cut loses). Cut edge 2, from 1 to 2.\n\
         1 edge is not joined to the ground, and out of play. The first is edge 3, from 7 to 8.\n\
         Read 5 nodes and 3 edges from lines 1 to 3.\n"
    );
    with_input("hackenbush - --misere", &"0 0\n".repeat(129)).assert_refused(&["128 edges"]);
}

#[test]
fn files_of_other_programs_are_not_taken_for_lists_of_moves() {
    let matrix = ",a,b,c,d,e,f\na,0.0,1.0,0.0,0.0,0.0,0.0\nb,0.0,0.0,0.0,0.0,0.0,0.0\n\
                  c,0.0,0.0,0.0,0.0,0.0,0.0\nd,1.0,1.0,0.0,0.0,0.0,0.0\n\
                  e,1.0,1.0,1.0,0.0,0.0,0.0\nf,0.0,0.0,1.0,0.0,1.0,0.0\n";
    let columns = r#"{"from": ["q", "q", "q", "s", "t", "t", "t", "u"], "to": ["r", "s", "u", "r", "p", "q", "u", "p"]}"#;
    let pajek = "*Vertices 6\n1 \"ash\"\n2 \"birch\"\n3 \"cedar\"\n4 \"elm\"\n5 \"fir\"\n6 \"oak\"\n\
                 *Arcs\n1 4 1\n1 6 1\n2 1 1\n2 3 1\n5 1 1\n5 6 1\n6 3 1\n";
    let dimacs = "c a small game\np sp 6 9\na 1 2 6\na 3 1 6\na 3 2 1\na 4 2 4\na 4 6 5\na 5 2 6\n\
                  a 5 4 1\na 6 1 6\na 6 2 5\n";
    for (token, graph, syntax, edges) in [
        ("e", matrix, "delimited", 8),
        ("q", columns, "json", 8),
        ("ash", pajek, "pajek", 7),
        ("6", dimacs, "dimacs", 9),
    ] {
        let answer = with_input(&format!("nim {token} --graph - --json"), graph).json();
        let (read, value) = (&answer["read"], &answer["value"]);
        assert_eq!(
            json!([value, read["syntax"], read["edges"]]),
            json!([2, syntax, edges])
        );
    }
    let dot = "graph bush {\n  0 -- 1 [color=red];\n  1 -- 2 [color=blue];\n}";
    with_input("hackenbush -", dot).assert_refused(&["line 2", "Green Hackenbush"]);
    let table = "source,target,color\n0,1,green\n1,2,blue\n";
    with_input("hackenbush -", table).assert_refused(&["line 3", "Green Hackenbush"]);
}

#[test]
fn a_batch_says_what_it_set_aside() {
    let run = with_input("nim --batch -", "Our first games\nheap1;heap2\n1;1\n");
    assert_eq!((run.status, run.stdout.lines().count()), (0, 1));
    assert_eq!(
        run.stderr,
        "Read 1 position from line 3, without the title and the column names.\n"
    );
    with_input("nim --batch -", "3;1 500;7\n").assert_refused(&["line 1", "'1 500'"]);
}

#[test]
fn a_batch_of_a_typed_game_has_its_draws_and_parts() {
    for (rules, heaps) in [
        ("n -> n-1 if n > 4; n -> n+1 if n == 4", "5"),
        ("(a,b) -> (a-k,b) for k in 1..a", "3 1"),
    ] {
        let batch = run_with(&["nim", "--batch", "-", "--rules", rules, "--json"], heaps);
        let alone = run_with(&["nim", heaps, "--rules", rules, "--json"], "");
        assert_eq!(batch.json(), alone.json(), "{rules}");
    }
}
