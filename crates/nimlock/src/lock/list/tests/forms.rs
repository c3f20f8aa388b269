//! Random lists and matrices, written in each form and read back.

use nimlock_verify::{Field, Tries};
use proptest::prelude::*;

use crate::Budget;
use crate::lock::list::code::Code;
use crate::lock::list::polynomial::Polynomial;
use crate::lock::list::reading;
use crate::lock::list::written::Written;
use crate::lock::{AnalyseJob, Layout};

type Rows = [Vec<u32>];

/// What a form has that may be taken for something else.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Bare {
    Nothing,
    /// No mark shows whether the first column and the first row are data.
    Edges,
    RowNumbers,
    ColumnNumbers,
    /// Both levels of keys are numbers.
    Keys,
}

fn joined<T: ToString>(items: impl IntoIterator<Item = T>, between: &str) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(between)
}

/// A line for each row, in which `N` counts from 1, `I` from 0, and `@` is the symbols.
fn lines(rows: &Rows, line: &str, between: &str, after: &str) -> String {
    let row = |(at, row): (usize, &Vec<u32>)| {
        (line
            .replace('N', &(at + 1).to_string())
            .replace('I', &at.to_string()))
        .replace('@', &joined(row, between))
    };
    joined(rows.iter().enumerate().map(row), after)
}

fn forms(rows: &Rows, title: &str) -> Vec<(String, Bare)> {
    let width = rows[0].len();
    let each = |line, between| lines(rows, line, between, "\n");
    let names =
        |stem: &str, between| joined((1..=width).map(|ring| format!("{stem}{ring}")), between);
    let record = |row: &Vec<u32>, stem: &str| {
        joined(
            row.iter()
                .enumerate()
                .map(|(at, s)| format!("\"{stem}{at}\": {s}")),
            ", ",
        )
    };
    let by_row = |stem| {
        joined(
            rows.iter()
                .enumerate()
                .map(|(at, row)| format!("\"{at}\": {{{}}}", record(row, stem))),
            ", ",
        )
    };
    let column = |at: usize| Vec::from_iter(rows.iter().map(|row| row[at]));
    let by_column = joined(
        (0..width).map(|at| format!("\"ring{at}\": {{{}}}", record(&column(at), ""))),
        ", ",
    );
    let titled = [
        (each("@", " "), Bare::Edges),
        (each("@", ","), Bare::Edges),
        (each("@;;", ";"), Bare::Edges),
        (each("\"@\"", "\"\t\""), Bare::Edges),
        (each("@.000e+00", ".000e+00 "), Bare::Edges),
        (
            format!(
                "\\begin{{pmatrix}}\n{}\\end{{pmatrix}}",
                each("@ \\\\", " & ")
            ),
            Bare::Edges,
        ),
        (each("N  @", " "), Bare::RowNumbers),
        (each("I,@", ","), Bare::RowNumbers),
        (
            format!("{}\n{}", joined(0..width, ","), each("@", ",")),
            Bare::ColumnNumbers,
        ),
        (
            format!(",{}\n{}", joined(0..width, ","), each("I,@", ",")),
            Bare::Nothing,
        ),
        (
            format!("No.;{}\n{}", names("Ring ", ";"), each("N;@", ";")),
            Bare::Nothing,
        ),
        (
            format!("{},weight\n{}", names("x", ","), each("@,7", ",")),
            Bare::Nothing,
        ),
        (
            format!("   {}\n{}", names("V", " "), each("N  @", "  ")),
            Bare::Nothing,
        ),
        (
            format!(
                "| {} |\n|---|---|\n{}",
                names("r", " | "),
                each("| @ |", " | ")
            ),
            Bare::Nothing,
        ),
        (each("Try N: @", " "), Bare::Nothing),
        (each("N) @", "-"), Bare::Nothing),
        (each("(@)", ", "), Bare::Nothing),
        (each("cN = [@]", ","), Bare::Nothing),
        (format!("[{}]", each(" [@]", " ")), Bare::Nothing),
        (
            format!("code = np.array([{}])", each("[@],", ", ")),
            Bare::Nothing,
        ),
        (
            format!("C = [{}];", lines(rows, "@", " ", "; ")),
            Bare::Nothing,
        ),
    ];
    let keyed = [
        (
            format!(
                "{{\"name\": \"mine\", \"code\": [{}]}}",
                lines(rows, "[@]", ",", ",")
            ),
            Bare::Nothing,
        ),
        (
            format!("[{}]", lines(rows, "{\"id\": N, \"word\": [@]}", ",", ",")),
            Bare::Nothing,
        ),
        (format!("{{{}}}", by_row("ring")), Bare::Nothing),
        (format!("{{{by_column}}}"), Bare::Nothing),
        (format!("{{{}}}", by_row("")), Bare::Keys),
        (
            format!("words:\n{}", each("- - @", "\n  - ")),
            Bare::Nothing,
        ),
    ];
    let mut forms = Vec::from_iter(titled.map(|(text, bare)| (format!("{title}{text}\n"), bare)));
    forms.extend(keyed);
    if rows.iter().flatten().all(|&symbol| symbol < 10) {
        let packed = [
            ("@", Bare::Nothing),
            ("N. @", Bare::Nothing),
            ("I,@", Bare::RowNumbers),
        ];
        forms.extend(packed.map(|(line, bare)| (format!("{title}{}", each(line, "")), bare)));
    }
    forms
}

fn counts_up(mut symbols: impl Iterator<Item = u32>) -> bool {
    let first = symbols.next().filter(|&first| first < 2);
    first.is_some_and(|first| symbols.zip(first + 1..).all(|(symbol, due)| symbol == due))
}

fn read(text: &str, written: &Written) -> Result<Tries, crate::Error> {
    match reading::read(text, written, &Budget::default().start(None))?.code {
        Code::List(tries) => Ok(tries),
        Code::Cosets(_) => panic!("{text}"),
    }
}

/// Tries from 0, of which the first ring, the first try, both or neither count up.
fn lists() -> impl Strategy<Value = Vec<Vec<u32>>> {
    let rows = (3usize..6, 2u32..13).prop_flat_map(|(width, q)| {
        prop::collection::vec(prop::collection::vec(0..q, width), 3..9)
    });
    (rows, 0u32..4, 0u32..4).prop_map(|(mut rows, ring, attempt)| {
        (rows.iter_mut().zip(ring..).filter(|_| ring < 2)).for_each(|(row, due)| row[0] = due);
        (rows[0].iter_mut().zip(attempt..).filter(|_| attempt < 2))
            .for_each(|(symbol, due)| *symbol = due);
        rows[1][1] = 0;
        rows
    })
}

proptest! {
    #![proptest_config(crate::seeded(60))]

    #[test]
    fn a_list_comes_back_the_same_unless_it_has_two_readings(
        rows in lists(),
        title in prop::sample::select(vec!["", "My best list\n\n", "Week 31, by Ann (draft)\n", "# found in 2.5 s\n"]),
    ) {
        let (width, list) = (rows[0].len(), Tries::of(rows[0].len(), &rows));
        let rings = Vec::from_iter((0..width).map(|at| rows.iter().fold(2, |size, row| size.max(row[at] + 1))));
        let (ring_counts, try_counts) = (counts_up(rows.iter().map(|row| row[0])), counts_up(rows[0].iter().copied()));
        let mut tops = Vec::from_iter(rows.iter().map(|row| *row.iter().max().unwrap()));
        tops.sort();
        let has_stray = tops[tops.len() - 1] > tops[tops.len() - 2] + 1;
        for (text, bare) in forms(&rows, title) {
            let told = Written { rings: Some(rings.clone().into()), ..Written::default() };
            let settled = Written {
                header: Some((bare == Bare::ColumnNumbers).into()).filter(|_| bare != Bare::Nothing),
                layout: (bare == Bare::Keys).then_some(Layout::Spaced),
                ..told.clone()
            };
            prop_assert_eq!(read(&text, &settled), Ok(list.clone()), "{}", text);
            for (written, has_rings) in [(told, true), (Written::default(), false)] {
                let error = match read(&text, &written) {
                    Ok(tries) => {
                        prop_assert_eq!(&tries, &list, "{}", text);
                        continue;
                    }
                    Err(error) => error,
                };
                let has_two_readings = match error.options().next() {
                    Some("rings") if error.to_string().contains("far past") => !has_rings && has_stray,
                    Some("rings") => !has_rings && (bare == Bare::RowNumbers || bare != Bare::Nothing && ring_counts
                        || bare == Bare::ColumnNumbers && counts_up(rows.iter().map(|row| row[0])) && rows[0][0] == 1),
                    Some("header") => bare == Bare::ColumnNumbers || bare != Bare::Nothing && try_counts,
                    Some("layout") => bare == Bare::Keys && (!has_rings || rows.len() == width),
                    _ => false,
                };
                prop_assert!(has_two_readings, "{}\n{}", text, error);
            }
        }
    }
}

/// The weights of the code that `rows` span, by listing it.
fn weights(rows: &Rows, field: &Field) -> Vec<num_bigint::BigUint> {
    let mut words = std::collections::BTreeSet::from([vec![0; rows[0].len()]]);
    for row in rows {
        let plus = |word: &Vec<u32>, times| {
            Vec::from_iter(
                word.iter()
                    .zip(row)
                    .map(|(&a, &b)| field.add(a, field.multiply(times, b))),
            )
        };
        words = words
            .iter()
            .flat_map(|word| (0..field.size()).map(move |times| plus(word, times)))
            .collect();
    }
    let count = |weight| {
        words
            .iter()
            .filter(|word| word.iter().filter(|&&s| s != 0).count() == weight)
            .count()
    };
    (0..=rows[0].len())
        .map(|weight| count(weight).into())
        .collect()
}

proptest! {
    #![proptest_config(crate::seeded(12))]

    #[test]
    fn a_matrix_is_read_over_the_polynomial_that_it_states(
        (q, modulus) in prop::sample::select(vec![(8u32, 13), (8, 11), (9, 10), (9, 14), (16, 25), (16, 31)]),
        raw in prop::array::uniform2(prop::array::uniform3(1u32..144)),
    ) {
        let polynomial = Polynomial::Number(modulus);
        let field = polynomial.field(q).unwrap();
        let (p, m, f) = (field.prime(), field.degree(), polynomial.shown(field.prime()));
        let rows = Vec::from_iter((0..2).map(|at| Vec::from_iter([1 - at, at].into_iter().chain(raw[at as usize].map(|entry| entry % q)))));
        let in_root = |&entry: &u32| if entry == 0 { "0".to_owned() } else { Polynomial::Number(entry).shown(p).replace("2x", "2*x").replace('x', "a") };
        let source = joined(rows.iter().map(|row| format!("[{}]", joined(row.iter().map(in_root), ", "))), ",\n");
        let (plain, nested) = (lines(&rows, "@", " ", "\n"), lines(&rows, "[@]", ", ", ", "));
        let dense = joined((0..5).flat_map(|at| [rows[0][at], rows[1][at]]), "\n");
        let jobs = [
            format!("F.<a> = GF({q}, modulus={f})\nG = matrix(F, [{source}])"),
format!("F.<a> = GF({q}, modulus={:?})\nG = matrix(F, [{source}])", polynomial.modulo(p)),
            format!("P<x> := PolynomialRing(GF({p}));\nF<a> := ext<GF({p}) | {f}>;\nG := Matrix(F, [{source}]);"),
            format!("# over GF({p}^{m}), where {f} = 0\n{plain}"),
            format!("G = GF({p}^{m}) array. Primitive polynomial = {} ({modulus} decimal)\n\n{plain}", f.replace('x', "D")),
            format!("{{\"field\": {{\"p\": {p}, \"m\": {m}, \"irreducible_poly\": {modulus}}}, \"G\": [{nested}]}}"),
            format!("q: {q}\nmodulus: {f}\ngenerator: [{nested}]"),
            format!("%%MatrixMarket matrix array integer general\n% Field: GF({q}) PrimitiveP(x): {f} Format: VectorInt\n2 5\n{dense}"),
        ];
        let told = [
            AnalyseJob::new(&plain),
            AnalyseJob::new(joined((0..5).map(|at| format!("{:#x}", rows[0][at] * q + rows[1][at])), ", ")).layout(Layout::Columns),
        ];
        for job in jobs.map(AnalyseJob::new).into_iter().chain(told.map(|job| job.rings([q; 5]).polynomial(&f))) {
            let found = job.clone().generator().run(&Budget::default()).map(|answer| answer.weights().map(<[_]>::to_vec));
            prop_assert_eq!(found, Ok(Some(weights(&rows, &field))), "{}", job.text.text);
        }
    }
}
