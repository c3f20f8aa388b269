use proptest::prelude::*;

use super::*;

fn round(text: &str, matches: Option<usize>) -> Result<Round, String> {
    read(text, matches, None, &Budget::default().start(None)).map_err(|error| error.to_string())
}

fn chances(text: &str) -> Result<Chances, String> {
    round(text, Some(2)).map(|round| round.chances)
}

#[test]
fn reads_percentages_and_fractions_however_they_are_written() {
    for text in [
        "50 37.5 12.5\n25 25 50",
        "match,1,X,2\nAjax - PSV,50%,37.5%,12.5%\n\n2,0.25,0.25,0.5,\n",
        "Week 12\n0,5;0,375;0,125\n\"0,25\",\"0,25\",\"0,5\" # away",
        "1. Ajax - PSV | 50 % 37,5 % 12,5 %\n2. Roma - Lazio | 25 % 25 % 50 %",
        "2 Roma 25/25/50\n1 Ajax 50-37.5-12.5",
        "home,away,draw,teams\n50,12.5,37.5,\"Ajax, PSV\"\n25,50,25,Schalke 04",
        "Ajax - PSV\n50%\n37,5%\n12,5%\n2\nRoma - Lazio\n25%\n25%\n50%",
        "50, 37.5, 12.5\n25, 25, 50",
        "[[50, 37.5, 12.5], {\"1\": \"25%\", \"N\": \"25%\", \"2\": \"50%\"}]",
    ] {
        let read = chances(text).expect(text);
        assert_eq!(
            [0, 1].map(|at| read.of_match(at)),
            [[0.5, 0.375, 0.125], [0.25, 0.25, 0.5]],
            "{text}"
        );
    }
}

#[test]
fn reads_odds_however_they_are_written() {
    for text in [
        "1.85 3.45 4.5\n2 3.25 4",
        "1,85 3,45 4,50\n2,00 3,25 4,00",
        "Match\t1\tN\t2\nLens - Nice\t1,85\t3,45\t4,50\nLyon - Metz\t2,00\t3,25\t4,00",
        "Ajax,1,85,3,45,4,50\nRoma,2,00,3,25,4,00",
        "Ajax - PSV 1: 1.85 X: 3.45 2: 4.50\nRoma - Lazio 1 2.00 X 3.25 2 4.00",
        "Ajax 17/20 49/20 7/2\nRoma evens 9/4 3/1",
        "16:00 Ajax - PSV 1.85 3.45 4.50 58\n18:30 Roma - Lazio 2.00 3.25 4.00 57",
        "07 Feb 1 X 2 B's\n16:00 Ajax - PSV 1:1\n1.85\n3.45\n4.50\n58\n13:30 Roma - Lazio 0:2\n2.00\n3.25\n4.00\n58",
        "{\"events\": [{\"odds\": {\"one\": \"1,85\", \"x\": \"3,45\", \"two\": \"4,50\"}}, [2, 3.25, 4]]}",
    ] {
        assert_eq!(
            chances(text),
            Ok(Chances::Odds(vec![[1.85, 3.45, 4.5], [2.0, 3.25, 4.0]])),
            "{text}"
        );
    }
}

#[test]
fn chances_that_could_be_misread_are_refused() {
    for (text, message) in [
        ("25 25 50\n5 3 2", "line 2"),
        ("50 50 0\n50 50", "line 2"),
        ("50 50 0", "1 match"),
        ("110 -5 -5\n25 25 50", "line 1"),
        ("1.85 3.45 45\n2 3.25 4", "line 1"),
        ("1.02 26 71\n1.02 71 26", "percentages or odds"),
        ("[[50, 30, 20], [50, 30]]", "match 2"),
    ] {
        let error = chances(text).expect_err(text);
        assert!(error.contains(message), "{text}: {error}");
    }
}

#[test]
fn odds_are_found_by_their_headings_and_keep_their_teams() {
    for text in [
        "HomeTeam,AwayTeam,B365H,B365D,B365A,FTHG,FTAG\nAjax,PSV,1.85,3.45,4.5,2,2\nRoma,Como,2,3.25,4,3,2",
        "Spiel;Heimsieg;Auswärtssieg;Unentschieden\nAjax - PSV;1,85;4,50;3,45\nRoma - Como;2,00;4,00;3,25",
        "Week 12\nhome,away,2,x,1\nAjax,PSV,4.5,3.45,1.85\nRoma,Como,4,3.25,2\nAverage,,4.25,3.35,1.9",
        "nr\tmatch\todds 1\todds X\todds 2\tstreck 1\tstreck X\tstreck 2\n2\tRoma - Como\t2\t3,25\t4\t50\t30\t20\n1\tAjax - PSV\t1,85\t3,45\t4,5\t50\t30\t20",
        "Match  Home win  Away win  Draw\nAjax - PSV  1.85  4.50  3.45\nRoma - Como  2.00  4.00  3.25",
        "# match draw home away\nAjax - PSV 3.45 1.85 4.5\nRoma - Como 3.25 2 4",
        "Odds:\n 1. Ajax - PSV: 1.85 3.45 4.5\n 2. Roma - Como: 2 3.25 4",
        "away draw home\n[Ajax - PSV, 4.5, 3.45, 1.85]\n[Roma - Como, 4, 3.25, 2]",
        "Pool - week 12\nAjax\nPSV\n1.85\n3.45\n4.50\nRoma\nComo\n2.00\n3.25\n4.00",
        "1;X;2\nAjax;PSV;1,85;3,45;4,50\nRoma;Como;2,00;3,25;4,00",
        "1 Ajax - PSV 1.85 3.45 4.50   2 Roma - Como 2.00 3.25 4.00",
        "Saturday 7 February\n16:00 Ajax - PSV\n1.85 3.45 4.50\nSunday\nRoma - Como\n2.00 3.25 4.00",
        "Ajax - PSV\n1\n1.85\nX\n3.45\n2\n4.50\nRoma - Como\n1\n2.00\nX\n3.25\n2\n4.00",
        "Ajax - PSV (1.85, 3.45, 4.50)\nRoma - Como (+100, +225, +300)",
        r#"{"Ajax - PSV": [1.85, 3.45, 4.5], "Roma - Como": [2, 3.25, 4]}"#,
        r#"[{"name": "Ajax - PSV", "1": "1,85", "X": "49/20", "2": "4.5"}, ["Roma - Como", 2, 3.25, 4]]"#,
        r#"{"match": ["Ajax - PSV", "Roma - Como"], "away": [4.5, 4], "draw": [3.45, 3.25], "home": [1.85, 2]}"#,
        r#"{"columns": ["match", "away", "draw", "home"], "data": [["Ajax - PSV", 4.5, 3.45, 1.85], ["Roma - Como", 4, 3.25, 2]]}"#,
        r#"{"draws": [{"drawNumber": 7, "drawEvents": [
            {"eventNumber": 1, "eventDescription": "Ajax - PSV", "odds": {"one": "1,85", "x": "3,45", "two": "4,50"}, "svenskaFolket": {"one": "51", "x": "29", "two": "20"}},
            {"eventNumber": 2, "eventDescription": "Roma - Como", "odds": {"one": "2,00", "x": "3,25", "two": "4,00"}, "svenskaFolket": {"one": "55", "x": "27", "two": "18"}}]}]}"#,
    ] {
        let round = round(text, None).expect(text);
        assert_eq!(
            round.chances,
            Chances::Odds(vec![[1.85, 3.45, 4.5], [2.0, 3.25, 4.0]]),
            "{text}"
        );
        assert_eq!(round.names, ["Ajax - PSV", "Roma - Como"], "{text}");
    }
}

#[test]
fn with_no_coupon_to_count_them_no_match_goes_missing() {
    for (text, message) in [
        (
            "Ajax - PSV 50 30 20\nLens - Nice\nRoma - Como 25 25 50",
            "line 2",
        ),
        ("Ajax - PSV 50 30 20\nLens - Nice - - -", "line 2"),
        (
            "match,1,X,2\nAjax,50,30,20\nLens,,,\nRoma,25,25,50",
            "line 3",
        ),
        ("match,1,X,2\nAjax,50,30,20\nLens,50,,50", "line 3"),
        ("1 Ajax 50 30 20\n3 Roma 25 25 50", "no match 2"),
        ("50 30 20  25 25 50\n40 30 30  20 30 50", "two sets"),
        ("Ajax 50% 30% 20% Roma 25% 25% 50%", "number them"),
        ("Mecz;Gospodarz;Gość;Podział\nAjax;1,85;4,50;3,45", "line 1"),
        (
            "B365H,B365D,B365A,BWH,BWD,BWA\n2,3.25,4,2,3.3,3.9",
            "'B365H', 'BWH'",
        ),
        (
            r#"{"columns": ["a", "b", "c"], "data": [[50, 30, 20]]}"#,
            "columns",
        ),
        (r#"{"a": [[50, 30, 20]], "b": [[25, 25, 50]]}"#, "one list"),
        ("Ajax - PSV,1.85,3.45,4.50,2.10,1.75", "two sets"),
        (
            "Ajax - PSV 1.85 3.4O 4.50\nRoma - Como 2.00 3.25 4.00",
            "line 1",
        ),
        ("Mecz Gospodarz Gość Podział\nAjax 1.85 4.50 3.45", "line 1"),
        (
            r#"[{"1": "30,5", "X": "1 3", "2": "56,5"}]"#,
            "match 1 has '1 3' for 'X'",
        ),
        ("", "0 matches"),
    ] {
        let error = round(text, None).expect_err(text);
        assert!(error.contains(message), "{text}: {error}");
    }
}

proptest! {
    #![proptest_config(crate::seeded(200))]
    #[test]
    fn odds_that_are_written_in_any_form_read_back(
        shares in prop::collection::vec((10u32..60, 15u32..30), 2..15),
        (is_numbered, is_headed, has_title, has_commas) in any::<(bool, bool, bool, bool)>(),
        between in prop::sample::select(vec![",", ";", "\t", " | ", "  "]),
        order in Just([0, 1, 2]).prop_shuffle(),
        names in prop::sample::select(vec![["1", "X", "2"], ["Home", "Draw", "Away"], ["AvgH", "AvgD", "AvgA"], ["odds_1", "odds_n", "odds_2"]]),
    ) {
        let order = if is_headed { order } else { [0, 1, 2] };
        let odds = Vec::from_iter(shares.iter().map(|&(a, b)| [a, b, 100 - a - b].map(|own| f64::from(9500 / own) / 100.0)));
        let teams = Vec::from_iter((b'b'..).take(odds.len()).map(|letter| format!("Real {0}ora - Ar{0}is 04", char::from(letter))));
        let line = |number: String, name: &str, three: [String; 3]| {
            let cells = [number, name.to_owned()].into_iter().skip(usize::from(!is_numbered));
            Vec::from_iter(cells.chain(order.map(|sign| three[sign].clone()))).join(between) + "\n"
        };
        let figure = |own: f64| match (has_commas, format!("{own:.2}").replace('.', ",")) {
            (false, _) => format!("{own:.2}"),
            (true, own) if between == "," => format!("\"{own}\""),
            (true, own) => own,
        };
        let mut text = String::from(if has_title { "Round 12 of 2026\n\n" } else { "" });
        text.extend(is_headed.then(|| line("No".into(), "Match", names.map(String::from))));
        text.extend((0..odds.len()).map(|at| line((at + 1).to_string(), &teams[at], odds[at].map(figure))));
        let round = round(&text, None).map(|round| (round.chances, round.names));
        prop_assert_eq!(round, Ok((Chances::Odds(odds), teams)), "{}", text);
    }
}

proptest! {
    #![proptest_config(crate::seeded(1000))]
    #[test]
    fn no_text_panics(text in "([12X05é ,.:;%#/\n\"\\[\\]{}+-]|50|25 |home|1,X,2){0,30}") {
        if let Ok(round) = round(&text, None) {
            prop_assert!((round.chances.of_match(0).iter().sum::<f64>() - 1.0).abs() < 1e-9);
        }
    }
}
