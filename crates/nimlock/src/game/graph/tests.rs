//! One graph as many programs write it, and files that must not be guessed at.

use nimlock_games::position::Rule;
use proptest::prelude::*;

use super::GraphFormat;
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
        "source weight target\na 1 b\na 2 c\nb 1 c",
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
        "digraph { a -> b [color=red, constraint=false, label=left]; a -> c -> {} b -> c }",
        ",a,b,c\na,0.0,1.0,1.0\nb,0.0,0.0,1.0\nc,0.0,0.0,0.0",
        "Who beats whom\n;c;b;a\nb;x\na;x;x\nc",
        "   a  b  c\na  0  2  7\nb  0  0  1\nc  0  0  0",
        "node,a,b,c\na,False,True,True\nb,False,False,True\nc,False,False,False",
        "a,b,c\n0,1,1\n0,0,1\n0,0,0",
        "a 0 1 1\nb 0 0 1\nc 0 0 0",
        r#"{"columns": ["a", "b", "c"], "index": ["a", "b", "c"], "data": [[0, 1, 1], [0, 0, 1], [0, 0, 0]]}"#,
        r#"{"from": ["a", "a", "b"], "to": ["b", "c", "c"]}"#,
        r#"{"source": {"0": "a", "1": "a", "2": "b"}, "target": {"0": "b", "1": "c", "2": "c"}}"#,
        "{\"from\": \"a\", \"to\": \"b\"}\n{\"from\": \"a\", \"to\": \"c\"}\n{\"from\": \"b\", \"to\": \"c\"}",
        r#"{"a": {"b": {}, "c": {"weight": 2}}, "b": {"c": {}}, "c": {}}"#,
        "edges = [('a', 'b'), ('a', 'c'), ('b', 'c')]",
        "  source target\n0 a b\n1 a c\n2 b c",
        "u,v,weight\na,b,1\na,c,2\nb,c,1",
        "node,moves\na,\"['b', 'c']\"\nb,['c']\nc,[]",
        "% made by hand\n*Network game\n*Vertices 3\n1 \"a\" 0.1 0.2 ellipse ic Red\n2 b\n3 c\n*Arcs\n1 2 1.0\n*Arcslist\n1 3\n2 3\n*Edges",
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
        ("from,to\n0E+00,1.000e+00", "0>1"),
        ("{a} {}", "{a}>{}"),
        ("[1,2] [0,2]", "[1,2]>[0,2]"),
        ("c a game\np sp 3 2\nn 1 s\na 1 2 6\na 3 1 0", "1>2 3>1"),
        ("*Vertices 2\n1 \"New York\"\n*Arcs\n1 2", "New York>2"),
        (
            "     [,1] [,2] [,3]\n[1,] 0 1 0\n[2,] 0 0 1\n[3,] 0 0 0",
            "1>2 2>3",
        ),
        ("a b c\nb c\nc", "a>b a>c b>c"),
        ("0 1 2\n1 2\n2", "0>1 0>2 1>2"),
        ("3 2 1\n2 1 0\n1", "2>0 2>1 3>1 3>2"),
        ("p ash 1 2\nash 1", "ash>1 p>1 p>2 p>ash"),
        ("digraph { Å -> -1.5 -> nodes }", "-1.5>nodes Å>-1.5"),
    ] {
        assert_eq!(moves(text, None).as_deref(), Ok(expected), "{text}");
    }
}

#[test]
fn two_readings_are_refused_until_the_flag_settles_them() {
    use GraphFormat::{Counted, Edges, Matrix};
    for (text, as_list, other, as_other) in [
        ("3 2\n1 2\n2 3", "1>2 2>3 3>2", Counted, "1>2 2>3"),
        ("3 2\n0 1\n1 2", "0>1 1>2 3>2", Counted, "0>1 1>2"),
        (
            "3 2\n1 2 5\n2 3 5",
            "1>2 1>5 2>3 2>5 3>2",
            Counted,
            "1>2 2>3",
        ),
        (
            "0 1 1\n0 0 1\n1 0 0",
            "0>0 0>1 1>0",
            Matrix,
            "0>1 0>2 1>2 2>0",
        ),
        (
            "0 5 3\n0 0 2\n0 0 0",
            "0>0 0>2 0>3 0>5",
            Matrix,
            "0>1 0>2 1>2",
        ),
        ("a b up\na c down", "a>b a>c a>down a>up", Edges, "a>b a>c"),
        (
            r#"{"u": [1, 1, 2], "v": [2, 3, 3]}"#,
            "u>1 u>2 v>2 v>3",
            Edges,
            "1>2 1>3 2>3",
        ),
        ("3 2 1\n2 1 0", "2>0 2>1 3>1 3>2", Edges, "2>1 3>2"),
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
        ("digraph {\na -- b }", None, "line 2: expected ->"),
        (
            "digraph {\na -> b\n",
            None,
            "line 1: a bracket or quote has no partner",
        ),
        ("digraph { a -> \"b }", None, "no partner"),
        ("digraph { a -> b [dir=both] }", None, "other edges"),
        ("digraph { } digraph { }", None, "the file to end"),
        (&deep, None, "100 deep"),
        ("a b\nb -- c", None, "line 2: '--'"),
        ("a <-> b", None, "no arrow"),
        ("a -> b [label=x]", None, "DOT"),
        ("a b\n(b c", None, "no partner"),
        ("0 1 1\n0 0 1\n0 0 0", None, "matrix"),
        (
            "[[0, 1, 1], [0, 0, 1], [0, 0, 0]]",
            None,
            "from 0 or from 1",
        ),
        ("[[1, 2], [2], []]", None, "not one edge"),
        ("from,to\n\na,b,c", None, "line 3: there are more columns"),
        ("from,to\na,NA", None, "mean none"),
        ("Source,Target,Type\na,b,Undirected", None, "no direction"),
        ("3 3\n1 2\n2 3", counted, "states 3 edges, but has 2"),
        ("3 2\n0 1\n2 3", counted, "line 3: there is no node 3"),
        ("1000000000000 0", counted, "--memory"),
        (
            "*Vertices 2\n*Edges\n1 2",
            None,
            "line 2: these edges have no direction",
        ),
        (
            "*Vertices 2\n*Arcs\n1 3",
            None,
            "line 3: it is not sound Pajek",
        ),
        ("*Vertices 2\n1 a\n2 a", None, "one label"),
        (
            "*Vertices 2\n*Arcs :1 \"Left\"\n1 2",
            None,
            "'relation=Left'",
        ),
        ("*Vertices 4000000000", None, "--memory"),
        ("p edge 2 1\ne 1 2", None, "no direction"),
        ("p sp 2 2\na 1 2 1", None, "states 2 edges, and has 1"),
        ("p cnf 2 1\n1 -2 0", None, "problem line"),
        ("*Arcs\n1 2", None, "no *Vertices"),
        ("a b 1\na c 1\nc", None, "third column"),
        (
            "node,C,B,A\na,1,1,0\nb,1,0,0\nc,0,0,0",
            None,
            "--graph-format",
        ),
        ("a 1 2 6\na 3 1 6", None, "third column"),
        ("# Undirected graph\n1 2", None, "no direction"),
        ("from,to,player\na,b,1", None, "line 2: 'player=1'"),
        ("from,to,ok\na,b,FALSE", None, "'ok=FALSE'"),
        (
            "digraph { a -> b [color=red]\nb -> c [color=blue] }",
            None,
            "line 2",
        ),
        ("from,to\na,b c\nb,c", None, "one node or several"),
        (
            "id,label\n1,ash\n2,elm\nsource,target\n1,2",
            None,
            "above the header",
        ),
        ("1,a,b\n2,b,c", None, "number the rows"),
        ("to\\from,a,b\na,0,1\nb,0,0", None, "transpose"),
        (",a,b\na,0,-1\nb,1,0", None, "the entry '-1'"),
        (",a,b,c\na,0,1,1\nb,0,0,1", None, "line 1"),
        (
            r#"{"a": {"a": 0, "b": 0}, "b": {"a": 1, "b": 0}}"#,
            None,
            "not a list of moves",
        ),
        (
            r#"{"nodes": [{"id": "a"}, {"id": "b"}], "links": [{"source": 0, "target": 1}]}"#,
            None,
            "by their ids",
        ),
        ("graph [\n node [ id 1 ]\n]", None, "GML"),
        ("<?xml version=\"1.0\"?>\n<graphml/>", None, "XML"),
        ("graph TD\nA-->B", None, "Mermaid"),
        ("a-->b", None, "no arrow"),
        ("1 ash\n2 elm\n#\n1 2", None, "TGF"),
        ("3 2\n2\n1 3\n2", None, "count the lines below"),
        ("3\n2 2 3\n1 3\n0", None, "count the lines below"),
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
        "graph { node [color=red] edge [color=darkgreen, penwidth=2] 0 -- 1 [label=a] 1 -- 2 -- 1 }",
        "Our bush\nsource,target,weight,color\n0,1,2,Green\n1,2,1,green\n2,1,1,",
        "*Vertices 3\n1 \"0\"\n2 \"1\"\n3 \"2\"\n*Edges\n1 2\n2 3\n2 3",
        "0 1 0 0\n1 0 1 1\n0 1 0 0\n0 1 0 0",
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
fn a_bush_of_another_game_is_refused() {
    for (text, phrase) in [
        ("graph {\n0 -- 1 [color=red] }", "line 2: 'color=red'"),
        ("graph { edge [color=\"#0000ff\"]\n0 -- 1 }", "line 1"),
        ("graph { 0 -- 1 [label=L] }", "'label=L'"),
        ("graph { 0 -- 1 [style=dashed] }", "'style=dashed'"),
        ("graph { subgraph red { 0 -- 1 } }", "'name=red'"),
        ("from,to,weight\n0,1,1\n1,2,-1", "line 3"),
        ("strict graph { 0 -- 1 }", "leave out strict"),
        ("source,target,color\n0,1,green\n1,2,blue", "line 3"),
        ("u,v,colour\n0,1,1", "line 2"),
        ("from;to;Farbe\n0;1;rot", "line 2"),
        ("from,to,player\n0,1,2", "line 2"),
        ("from,to,count\n0,1,1\n1,2,3", "line 3"),
        ("0 1 {'color': 'blue'}", "'color=blue'"),
        ("0 1\n1 2 # red", "line 2"),
        ("Red-blue Hackenbush\n0 1", "line 1"),
        ("[[0, 1, {\"color\": \"red\"}]]", "'color=red'"),
        ("[[0, 1, \"red\"]]", "--graph-format"),
        ("{\"edges\": [[0, 1]], \"ground\": [1]}", "'ground'"),
        ("{\"0\": [1], \"1\": [0, 2], \"2\": [1]}", "one edge or two"),
        ("*Vertices 2\n1 0\n*Edges\n1 2 1 c Blue", "line 4"),
        (",0,1,2\n0,0,2,0\n1,2,0,0\n2,0,0,0", "the entry '2'"),
        ("0 1 1\n1 0 0\n0 0 0", "one edge or two"),
    ] {
        let message = Bush::read(text, None, &Budget::default())
            .unwrap_err()
            .to_string();
        assert!(message.contains(phrase), "{text}: {message}");
    }
}

#[test]
fn the_account_says_what_was_set_aside() {
    for (text, expected) in [
        ("a b c\nb c", "Read 3 nodes and 3 edges from lines 1 to 2."),
        (
            "My game\n\nid,from,to,weight\n1,a,b,7 # heavy",
            "Read 2 nodes and 1 edge from line 4, without the title, the column names, the row numbers, one other column and the comment.",
        ),
        (
            "digraph {\na -> b [label=x]\n}",
            "Read 2 nodes and 1 edge from lines 1 to 3, without one other key.",
        ),
    ] {
        let (_, reading) = Rules::drawn(text, None, &Budget::default()).unwrap();
        assert_eq!(reading.to_string(), expected);
    }
}

proptest! {
    #![proptest_config(crate::seeded(60))]

    #[test]
    fn a_graph_in_any_format_reads_back_whole(
        edges in prop::collection::btree_set((1..10u8, 1..10u8), 1..20),
        title in prop::sample::select(&["", "Moves from Monday to Friday\n\n", "# 3 2\n"][..]),
        mark in prop::sample::select(&[",", ";", "\t"][..]),
    ) {
        let write = |form: &str, between: &str| {
            let edge = |(a, b): &(u8, u8)| form.replace('<', &a.to_string()).replace('^', &b.to_string());
            Vec::from_iter(edges.iter().map(edge)).join(between)
        };
        let rows = |form: &dyn Fn(u8, String) -> String, mark: &str| {
            let entries = |a| Vec::from_iter((1..10).map(|b| ["0", "1"][usize::from(edges.contains(&(a, b)))]));
            String::from_iter((1..10).map(|a| form(a, entries(a).join(mark))))
        };
        let (count, labels) = (edges.len(), "1,2,3,4,5,6,7,8,9");
        let column = |form| write(form, ", ");
        for (text, format) in [
            (write("< ^", "\n"), Some(GraphFormat::List)),
            (write("< -> ^", "\n"), None),
            (write("< ^ {}", "\n"), None),
            (write("<,^,7", "\n").replace(',', mark), Some(GraphFormat::Edges)),
            (format!("{title}{}", write("<,^,0.5", "\n")).replace(',', mark), None),
            (format!("{title}9 {count}\n{}", write("< ^", "\n")), Some(GraphFormat::Counted)),
            (format!("{title}target,source\n{}", write("^,<", "\n")).replace(',', mark), None),
            (format!("{title},{labels}\n{}", rows(&|a, row| format!("{a},{row}\n"), ",")).replace(',', mark), None),
            (format!("{title}{}", rows(&|_, row| row + "\n", mark)), Some(GraphFormat::MatrixFromOne)),
            (format!("[{}]", rows(&|_, row| format!("[{row}]\n"), " ")), Some(GraphFormat::MatrixFromOne)),
            (format!("[{}]", write("[<, ^]", ",")), None),
            (format!("{{\"to\": [{}], \"from\": [{}]}}", column("^"), column("<")), None),
            (format!("digraph {{ {} }}", write("<->^", " ")), None),
            (format!("{title}*Vertices 9\n*Arcs\n{}", write("< ^ 1", "\n")), None),
            (format!("*vertices 9\n*matrix\n{}", rows(&|_, row| row + "\n", " ")), None),
            (format!("{title}p sp 9 {count}\n{}", write("a < ^ 3", "\n")), None),
            (format!("%%MatrixMarket matrix coordinate pattern general\n9 9 {count}\n{}", write("< ^", "\n")), None),
        ] {
            prop_assert_eq!(moves(&text, format), Ok(write("<>^", " ")), "{}", text);
        }
        // With no format named, bare pairs are refused only if the first may count the rest.
        let (first, pairs) = (edges.first().unwrap(), moves(&write("< ^", "\n"), None));
        prop_assert!(pairs == Ok(write("<>^", " ")) || pairs.is_err() && usize::from(first.1) < count);
    }
}
