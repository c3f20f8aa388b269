use proptest::prelude::*;

use super::*;
use crate::Budget;
use crate::ask::choice::Choice;
use crate::pool::RowWriter;
use crate::pool::signs::{ONE_X_TWO, spelled};

const FOUR: Option<&str> = Some("1X2 1X2 1X2 1X2");

fn read(text: &str, coupon: Option<&str>) -> Result<RowFile, String> {
    let coupon = coupon.map(|coupon| coupon.parse::<Coupon>().unwrap().signs);
    RowFile::read(text, coupon.as_ref(), false, &Budget::default().start(None))
        .map_err(|error| error.to_string())
}

fn rows(text: &str, coupon: Option<&str>) -> Result<String, String> {
    let file = read(text, coupon)?;
    Ok(Vec::from_iter(file.rows.iter().map(|row| spelled(row, ONE_X_TWO))).join(" "))
}

#[test]
fn every_layout_gives_the_same_rows_with_or_without_a_coupon() {
    for text in [
        "11X2\n1XX2\n221X\n\n\n",
        "11n2\n1×N2\n221N",
        "M2,1,1X,X,2\nE,2,2,1,X",
        "1,2,3,4\n1,1,X,2\n1.0,X,X,2.0\n\"2\",\"2\",\"1\",\"X\"\nTotal: 3 rows",
        "row;m1;m2;m3;m4\n1;1;1;X;2\n2;1;X;X;2\n3;2;2;1;X",
        ",0,1,2,3\n0,1,1,X,2\n1,1,X,X,2\n2,2,2,1,X",
        "Week 12, 2021-12-12\nRad 1: 11X2\nRad 2: 1XX2\nRad 3: 221X",
        "Row 11 1 1 X 2\nRow 12 1 X X 2\nRow 13 2 2 1 X",
        "1 11X2\n2 1XX2\n221X",
        "1) 1-1-X-2\n2) 1-X-X-2\n3) 2-2-1-X # the long shot",
        "#1 11X2\n#2 1XX2\n# 1111\n#3 221X",
        "(1,1,X,2)\n1XX2\n221X",
        "rows:\n  - 11X2\n  - 1XX2\n  - 221X",
        "m4,m3,m2,m1,row\n2,X,1,1,1\n2,X,X,1,2\nX,1,2,2,3",
        "Week 12\nplayer;Match 1;Match 2;Match 3;Match 4;note\nAnna;1;1;X;2;paid\nBob;1;X;X;2\nEva;2;2;1;X;12",
        r#"[{"4": 2, "1": 1, "2": 1, "3": "X"}, {"1": 1, "2": "X", "3": "X", "4": 2}, {"1": 2, "2": 2, "3": 1, "4": "X"}]"#,
        "1:11X2 // the favourites\n2:1XX2\n3:221X",
        "Kupong 1\n11X2\n1XX2\nKupong 2\n221X",
        "|---|---|---|---|\n| 1 | 1 | X | 2 |\n| 1 | X | X | 2 |\n| 2 | 2 | 1 | X |",
        "[\"11X2\", \"1XX2\",\n \"221X\"]",
        "{\"size\": 3, \"rows\": [[1, 1, \"X\", 2], [1, \"X\", \"X\", 2], [2, 2, 1, \"X\"]]}",
        "[['1', '1', 'X', '2'], ['1', 'X', 'X', '2'],\n ['2', '2', '1', 'X']]",
        "Week 12\n1. Ajax - PSV 1 1 2\n2. Roma - Lazio 1 X 2\n3. Celta - Betis X X 1\n4. AIK - Malmö 2 2 X",
    ] {
        for coupon in [FOUR, None] {
            assert_eq!(
                rows(text, coupon).as_deref(),
                Ok("11X2 1XX2 221X"),
                "{text} for {coupon:?}"
            );
        }
    }
}

#[test]
fn a_coupon_settles_what_the_shape_leaves_open() {
    for text in [
        "11x2 1×x2 221x",
        "112\n1X2\nXX1\n22X",
        "11 X2\n1X X2\n22 1X",
        "1 1 1 2\n2 1 X 2\n3 X X 1\n4 2 2 X",
    ] {
        assert_eq!(rows(text, FOUR).as_deref(), Ok("11X2 1XX2 221X"), "{text}");
    }
    assert_eq!(
        rows("Rad;1;2;3\n1;1;X;2\n2;2;1;X", None).unwrap(),
        "1X2 21X"
    );
    assert_eq!(rows("m1,m2,m3\n1,X,2\n2,1,X", None).unwrap(), "1X2 21X");
    assert_eq!(rows("11\nX2", Some("1 X2")).unwrap(), "1X 12");
    assert_eq!(rows("11\nX2", Some("1X 12")).unwrap(), "11 X2");
    for text in [
        "11X2 1XX2 221X",
        "1 X 2 1\n2 X X 1",
        "1111111111111X11",
        &"1X21X2\n".repeat(13),
    ] {
        assert!(rows(text, None).unwrap_err().contains("--coupon"), "{text}");
    }
}

#[test]
fn a_line_that_could_be_a_row_is_never_skipped_or_cut() {
    for (text, message) in [
        (
            "11X2\n1X32",
            "line 2: '1X32' has the unknown sign '3' in match 3",
        ),
        ("1Y22\n11X2\n1XX2", "line 1"),
        ("Anna 11X2\nBob 1XX2\nEva 221X\nOla 1111", "line 1"),
        ("m2,m1,m3,m4\n1,1,X,2\n\n1,,X,2", "line 4"),
        ("11X2\n1X2", "line 2: '1X2' has 3 matches"),
        ("11X2\noops\n11X2", "line 2"),
        ("1,NaN,X,2\n1,1,X,2\n1,X,X,2", "line 1"),
        ("11X2\n1X?21", "unknown sign '?'"),
        ("11X2\n1 X -2 1", "unknown sign '-'"),
        ("11X2\n1XX2\n221X favourite", "line 3"),
        (
            "Result: 1X21\n11X2\n1XX2",
            "line 1: 'Result: 1X21' could be a row or a title",
        ),
        ("Rad 1: 11X2\nRad 2: 1XX2\nRad 3: 1X", "line 3"),
        (
            "1 1 1 X 2\n2 1 X X 2\n3 2 2 1\n4 1 1 1 1\n5 2 2 2 2",
            "line 3",
        ),
        ("11X2\n1X,2,1", "several signs for one match"),
        ("11X2\n\"1,X\",2,1", "several signs for one match"),
        ("M4,1,1X,X,2", "not a block of 4 rows"),
        (
            "Stryktipset\nE,1,1,X,2\nEuropatipset\nE,1,1,X,1",
            "another game",
        ),
        ("[\"11X2\", \"rubbish\"]", "more than rows"),
        ("[\"11X2\", null]", "'null' is no row"),
        ("{\"size\": 2, \"rows\": [\"11X2\"]}", "size as 2"),
        ("{\"rows\": [\"11X2\", ", "damaged"),
        ("Stryktipset\n", "no rows"),
    ] {
        for coupon in [FOUR, None] {
            let error = rows(text, coupon).expect_err(text);
            assert!(
                error.contains(message) || coupon.is_none(),
                "{text}: {error}"
            );
        }
    }
}

#[test]
fn tells_rows_from_a_list_of_tries() {
    for text in [
        "1X2\n21X\n",
        "Rad 1: 11X2\nRad 2: 1XX2",
        "Europatipset\nE,1",
        "1N21\n",
        "[\"1X2\", \"111\"]",
        "1111111111111X0M",
    ] {
        assert!(holds_rows(text), "{text}");
    }
    for text in [
        "112\n211\n",
        "0 1 x\n1 x 0\n1 1 x",
        "R: 2\n1X2\n",
        "# nimlock tries 1 --rings 3^2 --wrong 1 --symbols 1,X,2\n1 X\n",
        "a n n\nn b n\nc c n\n",
    ] {
        assert!(!holds_rows(text), "{text}");
    }
}

proptest! {
    #![proptest_config(crate::seeded(150))]
    #[test]
    fn rows_written_in_any_format_read_back_whole(
        named in 0..RowFormat::NAMED.len(),
        signs in prop::collection::vec(prop::array::uniform14(0u32..3), 1..50),
        any_length in 1usize..15,
        draw in prop::sample::select(vec!["1X2 ", "1N2 "]),
    ) {
        let format = RowFormat::named(RowFormat::NAMED[named].names[0]).unwrap();
        let mut writer = RowWriter::new(format);
        writer.goals = (format == RowFormat::Quiniela).then(|| "0M".into());
        let fitting = [any_length, 8, 13, 14].into_iter().find_map(|matches| {
            let coupon: Coupon = draw.repeat(matches).parse().unwrap();
            Some((writer.export(format, &coupon, Slip::default()).ok()?, matches))
        });
        let (export, matches) = fitting.unwrap();
        let (rows, mut text) = (Tries::of(matches, signs.iter().map(|row| &row[..matches])), Vec::new());
        export.write(&rows, &mut text).unwrap();
        let text = String::from_utf8(text).unwrap();
        prop_assert_eq!(&read(&text, Some(&draw.repeat(matches))).unwrap().rows, &rows);
        match read(&text, None) {
            Ok(file) => prop_assert_eq!(&file.rows, &rows),
            Err(error) => prop_assert!(error.contains("say which with --coupon"), "{}", error),
        }
    }

    #[test]
    fn rows_that_are_typed_in_any_form_read_back(
        signs in (3usize..15, 1usize..25).prop_flat_map(|(matches, rows)| prop::collection::vec(prop::collection::vec(0u32..3, matches), rows)),
        between in prop::sample::select(vec!["", " ", ",", ";", "\t", " | ", "-"]),
        label in prop::sample::select(vec!["", "@ ", "@\t", "@. ", "@) ", "@:", "#@ ", "Rad @: ", "Row @ ", "E,"]),
        title in prop::sample::select(vec!["", "Week 12\n\n", "# 1X2\n", "2026-01-02\n"]),
        alphabet in prop::sample::select(vec![ONE_X_TWO, ['1', 'x', '2'], ['1', 'N', '2']]),
    ) {
        let line = |(number, row): (usize, &Vec<u32>)| {
            let cells = Vec::from_iter(spelled(row, alphabet).chars().map(String::from));
            format!("{}{}\n", label.replace('@', &number.to_string()), cells.join(between))
        };
        let (matches, text) = (signs[0].len(), title.to_owned() + &String::from_iter((1..).zip(&signs).map(line)));
        // The 1 and 2 before one row or two may as well be signs.
        let is_unsure = signs.len() < 3 && label.ends_with(['@', ' ', '\t']) && !label.contains(['.', ')', ':', '#']);
        prop_assume!(!is_unsure);
        let rows = Tries::of(matches, &signs);
        let file = read(&text, Some(&"1X2 ".repeat(matches))).map_err(TestCaseError::fail)?;
        let first = 1 + title.lines().count() as u32;
        prop_assert_eq!((&file.rows, file.account.lines), (&rows, [first, first + rows.len() as u32 - 1]), "{}", text);
        match read(&text, None) {
            Ok(file) => prop_assert_eq!(&file.rows, &rows, "{}", text),
            Err(error) => prop_assert!(error.contains("say which") && matches!(rows.len(), 2 | 13 | 14), "{}{}", text, error),
        }
    }

    #[test]
    fn one_wrong_character_in_a_row_is_refused(
        signs in prop::collection::vec("[1X2]{13}", 3..7),
        (line, place) in (0usize..7, 0usize..13),
        typo in "[03-9a-df-lo-wA-DF-LO-W?*+_!]",
        (start, between) in (prop::sample::select(vec!["", "E,", "Rad 7: "]), prop::sample::select(vec!["", ",", " "])),
    ) {
        let write = |(at, row): (usize, &String)| {
            let mut cells = Vec::from_iter(row.chars().map(String::from));
            if at == line % signs.len() {
                cells[place] = typo.clone();
            }
            format!("{start}{}\n", cells.join(between))
        };
        let text: String = signs.iter().enumerate().map(write).collect();
        prop_assert!(read(&text, Some(&"1X2 ".repeat(13))).is_err(), "{}", text);
        prop_assert!(read(&text, None).is_err(), "{}", text);
    }
}

proptest! {
    #![proptest_config(crate::seeded(1500))]
    #[test]
    fn no_text_panics(text in "([12XxхEM03é ,.:;%#/\n\"\\[\\])-]|Rad){0,40}", matches in 1usize..16) {
        if let Ok(rows) = rows(&text, Some(&"1X ".repeat(matches))) {
            prop_assert!(rows.split(' ').all(|row| row.len() == matches));
        }
        let _ = (rows(&text, None), holds_rows(&text), text.parse::<Coupon>());
    }
}
