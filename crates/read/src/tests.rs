use nimlock_limits::{Exceeded, Limits};

use super::*;

fn shown(table: &Table) -> String {
    let rows = table.names().into_iter().chain(table.rows());
    Vec::from_iter(rows.map(|row| Vec::from_iter(row.cells()).join("|"))).join(" / ")
}

fn table_of(text: &str) -> Result<String, Error> {
    Ok(match read(text, &Dialect::CODE, &Limits::NONE)? {
        Document::Table(mut table) => {
            table.frame(|row| row.cells().all(is_digits));
            shown(&table)
        }
        Document::Tree(tree) => shown(&tree.root()?.table(None, &Limits::NONE)?),
        Document::Sparse(matrix) => {
            let entry = |entry: &Entry| format!("{},{}={}", entry.row, entry.column, entry.value);
            Vec::from_iter(matrix.entries.iter().map(entry)).join(" ")
        }
    })
}

#[test]
fn every_syntax_gives_the_same_table() {
    for text in [
        "1 2\n3 4",
        "A title, with a comma (and brackets)\n\n 1   2 # one\n/* a\nb */\n3 \\\n4\nThe end",
        "sep=;\n1;2;;\n;;;\n\"3\";\" 4\";\"\"",
        "\t1 2\n\t3 4\t",
        "| a | b |\n|---|--:|\n| 1 | 2 |\n| 3 | 4 |",
        "[[1, 2],\n [3, 4]]",
        "[1,2]\n[3,4]",
        "[2, 2] matrix\n[1 2]\n[---]\n[3|4]",
        "x = np.array([(np.int64(1), 2), array([3, 4], dtype=int8)], shape=(2, 2))",
        "x <- rbind(c(1, 2), c(3, 4))",
        "C = [1 2 % one\n 3, 4];",
        "$C = \\{(1,2),\\,(3,4)\\}$.",
        "- [1, 2]\n- - 3\n  - 4",
        "\\[\\begin{array}{c|c} \\hline $1$ & \\mathbf{2} \\\\[2pt] % one\n 3 & 4 \\end{array}\\]",
    ] {
        assert_eq!(table_of(text).as_deref(), Ok("1|2 / 3|4"), "{text}");
    }
    for text in [
        r#"[{"a": 1, "b": "2"}, {"b": 4, "\u0061": 3}]"#,
        "{'a': 1, 'b': 2}\n{'a': 3, 'b': 4}",
        r#"{"a": {"0": 1, "1": 3}, "b": {"0": 2, "1": 4}}"#,
        r#"{"0": {"a": 1, "b": 2}, "1": {"a": 3, "b": 4}}"#,
        r#"{"columns": ["a", "b"], "index": [0, 1], "data": [[1, 2], [3, 4]]}"#,
        "- a: 1\n  b: 2\n- {a: 3, b: 4}",
    ] {
        assert_eq!(table_of(text).as_deref(), Ok("a|b / 1|2 / 3|4"), "{text}");
    }
}

#[test]
fn yaml_keeps_its_comments_and_is_no_set() {
    let tree = |text| {
        Tree::read(text, &Dialect::CODE, &Limits::NONE)
            .unwrap()
            .unwrap()
    };
    let yaml = tree("# one\na: [x] # two");
    let comments = Vec::from_iter(yaml.asides().map(|(_, row)| (row.line, row.text())));
    assert_eq!(comments, [(1, "one"), (2, "two")]);
    assert_eq!(
        tree("a: {01, 10}").root().unwrap().texts(),
        Some(vec!["01", "10"])
    );
}

#[test]
fn sparse_matrices_have_their_entries() {
    for text in [
        "%%MatrixMarket matrix coordinate integer general\n% c\n2 3 3\n2 3 1\n1 1 1\n1 2 1",
        "%%MatrixMarket matrix coordinate pattern general\n2 3 3\n2 3\n1 1\n1 2",
        "3 2\n1 2\n1 1 1\n2 1\n1\n1\n2\n1 2\n3 0",
    ] {
        assert_eq!(table_of(text).as_deref(), Ok("0,0=1 0,1=1 1,2=1"), "{text}");
    }
    let symmetric = "%%MatrixMarket matrix array integer symmetric\n2 2\n5\n6\n7";
    assert_eq!(table_of(symmetric).unwrap(), "0,0=5 0,1=6 1,0=6 1,1=7");
}

#[test]
fn a_fault_has_its_line() {
    for (text, words) in [
        ("[[1, 2],\n [3, 4]", "line 1: a bracket"),
        (
            "{\"a\": [1,\n,2]}",
            "line 2: it is not sound JSON (expected an entry)",
        ),
        ("{\"a\": 1, \"b\"}", "line 1"),
        ("\nx = Transposed([[1, 2]])", "line 2: this is a program"),
        ("[[1, 2], [3, 4]]'", "line 1: this is a program"),
        ("[[[1]],\n[[2]]]", "line 1: a row holds"),
        (r#"{"a": [1, 2], "b": [3, 4]}"#, "a row or a column"),
        (&"[".repeat(999), "100 deep"),
        (
            "\\begin{matrix}1\\end{matrix}\n\\begin{matrix}",
            "line 2: a second table",
        ),
        (
            "%%MatrixMarket matrix coordinate integer general\n1 1 2\n1 1 1",
            "fewer entries",
        ),
        (
            "%%MatrixMarket matrix coordinate integer general\n1 1 1\n0 1 1",
            "line 3",
        ),
        ("3 2\n1 2\n1 1 1\n2 1\n1\n1\n2\n1 3\n2 0", "disagree"),
    ] {
        let error = table_of(text).expect_err(text).to_string();
        assert!(error.contains(words), "{text}: {error}");
    }
}

#[test]
fn cells_keep_their_quotes_and_brackets_whole() {
    for (text, cells) in [
        ("\"a, b\",K(3,1),,c", "a, b|K(3,1)||c"),
        ("(0, 1) (0, 2) {}", "(0, 1)|(0, 2)|{}"),
        ("1,5;2\" nail;(3", "1,5|2\" nail|(3"),
        ("\"a\" \"b c\"", "a|b c"),
    ] {
        assert_eq!(Vec::from_iter(Row::new(1, text).cells()).join("|"), cells);
    }
}

#[test]
fn a_label_is_marked_as_one() {
    let rest = |text| Row::new(1, text).labelled().map(|(_, rest)| rest.text());
    for text in [
        "Rad 3: 1 2",
        "12. 1 2",
        "3) 1 2",
        "c1 = 1 2",
        "[1,] 1 2",
        "* 1 2",
    ] {
        assert_eq!(rest(text), Some("1 2"), "{text}");
    }
    for text in ["1 2", "1. 2.", "Best: 1 2", "16:00 1 2", "Try 1:"] {
        assert_eq!(rest(text), None, "{text}");
    }
}

#[test]
fn a_whole_number_has_all_its_digits() {
    for text in ["12", "+12", "12.", "12,00", "12L", "12E+00", "1.200e+01"] {
        assert_eq!(whole(text).as_deref(), Some("12"), "{text}");
    }
    for text in ["", "-", "1.5", "1,000", "1.02E+12", "1.25e1", "1e3", "x"] {
        assert_eq!(whole(text), None, "{text}");
    }
}

#[test]
fn every_syntax_keeps_to_the_limits() {
    let stopped = Limits {
        keep_going: &|_| false,
        ..Limits::NONE
    };
    let small = Limits {
        memory: 1 << 20,
        ..Limits::NONE
    };
    for (start, row) in [
        ("", "1 2\n"),
        ("[", "[1],"),
        ("", "- 1\n"),
        ("\\begin{matrix}", "1\\\\"),
        (
            "%%MatrixMarket matrix array real general\n100000 1\n",
            "1\n",
        ),
    ] {
        let text = start.to_owned() + &row.repeat(100_000);
        let [time, memory] =
            [stopped, small].map(|limits| read(&text, &Dialect::CODE, &limits).err());
        assert_eq!(time, Some(Exceeded::Stopped.into()), "{row}");
        assert!(
            matches!(memory, Some(Error::Exceeded(Exceeded::Memory { .. }))),
            "{row}"
        );
    }
}

#[test]
fn no_text_panics() {
    let pieces = Vec::from_iter(
        "[~]~(~)~{~}~,~;~:~ ~\n~\t~\"~'~\\~#~%~/*~*/~=~|~1~é~c(~V!~F | ~ + ~- ~&~\\begin{matrix}~\\end~a~<~$".split('~'),
    );
    let mut state = 1u64;
    for length in (0..40_000).map(|at| at % 14) {
        let text = String::from_iter((0..length).map(|_| {
            state = state
                .wrapping_mul(6_364_136_223_846_793_005)
                .wrapping_add(1);
            pieces[(state >> 33) as usize % pieces.len()]
        }));
        let _ = (table_of(&text), Row::new(1, &text).labelled());
    }
}
