//! One graph as many programs write it, and files that must not be guessed at.

use nimlock_games::position::Rule;
use proptest::prelude::*;

use super::{GraphFormat, batch};
use crate::game::{Bush, HackenbushJob, Rules};
use crate::{Budget, Error};

/// The moves, sorted, as `a>b a>c`.
fn moves(text: &str, format: Option<GraphFormat>) -> Result<String, Error> {
    let Rule::Graph(graph) = Rules::graph_in(text, format, &Budget::default())?.0 else {
        unreachable!()
    };
    let (graph, names) = (&graph, graph.names());
    let from = |from| {
        graph
            .moves(from)
            .map(move |to| format!("{}>{}", names.name(from), names.name(to)))
    };
    let mut moves = Vec::from_iter((0..names.count()).flat_map(from));
    moves.sort();
    Ok(moves.join(" "))
}

#[test]
fn every_writer_gives_the_same_moves() {
    for text in [
        "a b c\nb c",
        "a: b, c # two\nb: c\nc:",
        "a -> b -> c\na→c",
        "\"a b c\"\n\"b c\"",
        "a,\"b,c\"\nb,c",
        "a b {}\na c {'weight': 2, 'at': (1, 2)}\nb c {}",
        "a b 1.0\na c 2.5\nb c 1.0",
        "source,target,weight\na,b,1\na,c,2\nb,c,1",
        "My game;;\n\nWeight;To;From\n1;b;a\n;;\n2;c;a\n1;\"c\";b\n;;c",
        ",0,1\n0,a,b\n1,a,c\n2,b,c",
        "\"\",\"from\",\"to\"\n\"1\",\"a\",\"b\"\n\"2\",\"a\",\"c\"\n\"3\",\"b\",\"c\"",
        "from to\na b\na c\nb c",
        "Position\tMoves\na\tb, c\nb\tc\nc\t",
        r#"{"a": ["b", "c"], "b": ["c"], "c": []}"#,
        r#"[["a", "b"], ["a", "c", {"weight": 1}], ["b", "c"]]"#,
        r#"{"directed": true, "nodes": [{"id": "a"}], "links": [{"source": "a", "target": "b"},
           {"source": "a", "target": "c"}, {"source": "b", "target": "c"}]}"#,
        "a:\n- b\n- c\nb: [c]\nc: []",
        "{'a': ['b', 'c'], 'b': ['c']}",
        "digraph G { a -> b; a -> c; b -> c }",
        "// x -> y\nstrict DiGraph \"my game\" {\n rankdir=LR node [shape=circle, style=invis]\n\
         \"a\" -> {b c} [label=\"x -> \\\"y\\\"\"] /* c -> a */ {rank=same; b:e -> <c>:p:w}\n\
         c [label=<<b>end</b>>]; }",
        "digraph { subgraph s { a } subgraph s { \"\" + \"b\" } -> c; a -> b, c }",
    ] {
        assert_eq!(moves(text, None).as_deref(), Ok("a>b a>c b>c"), "{text}");
    }
}

#[test]
fn names_stay_whole() {
    for (text, expected) in [
        ("(0, 1) (0, 2) {}", "(0, 1)>(0, 2)"),
        (
            "\"New York\",Boston\nBoston,\"New York\"",
            "Boston>New York New York>Boston",
        ),
        ("from,to\nNew York,Boston", "New York>Boston"),
        ("from,to\n1,2.0\n2,", "1>2"),
        ("source target\ntarget end", "source>target target>end"),
        ("{a} {}", "{a}>{}"),
        ("3 2 1\n2 1 0", "2>0 2>1 3>1 3>2"),
        ("digraph { Å -> -1.5 -> nodes }", "-1.5>nodes Å>-1.5"),
    ] {
        assert_eq!(moves(text, None).as_deref(), Ok(expected), "{text}");
    }
}

#[test]
fn two_readings_are_refused_until_the_flag_settles_them() {
    use GraphFormat::{Counted, Edges};
    for (text, as_list, other, as_other) in [
        ("3 2\n1 2\n2 3", "1>2 2>3 3>2", Counted, "1>2 2>3"),
        ("3 2\n0 1\n1 2", "0>1 1>2 3>2", Counted, "0>1 1>2"),
        ("a b 3\nb c 4", "a>3 a>b b>4 b>c", Edges, "a>b b>c"),
        ("1 2 5\n1 3 6", "1>2 1>3 1>5 1>6", Edges, "1>2 1>3"),
        (
            "x,y\nNew York,x",
            "New>York New>x x>y",
            Edges,
            "New York>x x>y",
        ),
    ] {
        let message = moves(text, None).unwrap_err().to_string();
        assert!(
            message.starts_with("line ") && message.contains("--graph-format"),
            "{message}"
        );
        assert_eq!(moves(text, Some(GraphFormat::List)).unwrap(), as_list);
        assert_eq!(moves(text, Some(other)).unwrap(), as_other);
    }
}

#[test]
fn what_is_no_graph_of_moves_is_refused_by_its_line() {
    let (counted, deep) = (
        Some(GraphFormat::Counted),
        format!("digraph {}", "{".repeat(9999)),
    );
    for (text, format, phrase) in [
        ("graph { a -- b }", None, "no direction"),
        ("digraph {\na -- b }", None, "line 2: DOT needs ->"),
        ("digraph {\na -> b\n", None, "needs } at the end"),
        ("digraph { a -> \"b }", None, "closed quotes"),
        ("digraph { a -> b [dir=both] }", None, "other edges"),
        ("digraph { } digraph { }", None, "the file to end"),
        (&deep, None, "100 deep"),
        ("a b\nb -- c", None, "line 2: '--'"),
        ("a <-> b", None, "no arrow"),
        ("a -> b [label=x]", None, "DOT"),
        ("a b\n(b c", None, "no partner"),
        ("0 1 1\n0 0 1\n0 0 0", None, "matrix"),
        ("[[0, 1, 1], [0, 0, 1], [0, 0, 0]]", None, "not one edge"),
        ("from,to\n\na,b,c", None, "line 3: there are more columns"),
        ("from,to\na,NA", None, "mean none"),
        ("Source,Target,Type\na,b,Undirected", None, "no direction"),
        ("3 3\n1 2\n2 3", counted, "states 3 edges, but has 2"),
        ("3 2\n0 1\n2 3", counted, "line 3: there is no node 3"),
        ("1000000000000 0", counted, "--memory"),
        ("# nothing", None, "no node"),
    ] {
        let message = moves(text, format).unwrap_err().to_string();
        assert!(message.contains(phrase), "{text}: {message}");
    }
}

#[test]
fn a_line_that_stands_for_many_moves_is_metered() {
    let names = Vec::from_iter((0..3000).map(|node| node.to_string())).join(" ");
    let result = Rules::graph_in(
        &format!("{names} -> {names}"),
        None,
        &Budget::default().memory(50_000_000),
    );
    assert!(result.unwrap_err().to_string().contains("--memory"));
}

#[test]
fn a_bush_keeps_its_repeated_edges_and_has_two_ends_a_line() {
    let value = |text| {
        let bush = Bush::read(text, None, &Budget::default())?;
        Ok::<_, Error>(HackenbushJob::new(bush).run(&Budget::default())?.value())
    };
    for text in [
        "0 1\n1 2\n1 2",
        "My green bush\n0,1,green\n2,1\n1,2",
        "from;to\n0;1\n1;2\n1;2",
        "graph { 0 -- 1 -- 2 -- 1 }",
    ] {
        assert_eq!(value(text), Ok(1), "{text}");
    }
    for (text, phrase) in [
        ("0 1\n1 2 red", "line 2"),
        ("0 1 2", "one green edge"),
        ("1 2", "the ground"),
    ] {
        assert!(
            value(text).unwrap_err().to_string().contains(phrase),
            "{text}"
        );
    }
}

#[test]
fn a_batch_may_have_a_title_and_a_header_of_heaps() {
    let lines =
        |text| batch::positions(text, true).map(|lines| Vec::from_iter(lines.map(|line| line.0)));
    assert_eq!(
        lines("Positions for the club\n\nHeap 1,heap_2\n3,5\n,\n1,1"),
        Ok(vec![4, 6])
    );
    assert_eq!(lines("x 5\n3 x"), Ok(vec![1, 2]));
    for text in [",a,b\n0,3,5", "id a b\n1 3 5", "three five\n1 2"] {
        assert!(
            lines(text).unwrap_err().to_string().starts_with("line 1"),
            "{text}"
        );
    }
}

proptest! {
    #![proptest_config(crate::seeded(60))]

    #[test]
    fn a_graph_in_any_format_reads_back_whole(edges in prop::collection::btree_set((1..10u8, 1..10u8), 1..20)) {
        let write = |form: &str, between: &str| {
            let edge = |(a, b): &(u8, u8)| form.replace('A', &a.to_string()).replace('B', &b.to_string());
            Vec::from_iter(edges.iter().map(edge)).join(between)
        };
        for (text, format) in [
            (write("A B", "\n"), Some(GraphFormat::List)),
            (write("A -> B", "\n"), None),
            (write("A B {}", "\n"), None),
            (write("A\tB\t7", "\n"), Some(GraphFormat::Edges)),
            (format!("9 {}\n{}", edges.len(), write("A B", "\n")), Some(GraphFormat::Counted)),
            (format!("target,source\n{}", write("B,A", "\n")), None),
            (format!("[{}]", write("[A, B]", ",")), None),
            (format!("digraph {{ {} }}", write("A->B", " ")), None),
        ] {
            prop_assert_eq!(moves(&text, format), Ok(write("A>B", " ")), "{}", text);
        }
    }
}
