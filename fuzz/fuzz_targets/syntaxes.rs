//! The one reader itself: every syntax, and every way of walking what it gives.

#![no_main]

use nimlock_limits::Limits;
use nimlock_read::{Dialect, Document, Keys, Table, is_digits, read, whole};

const LIMITS: Limits = Limits {
    memory: 4_000_000,
    ..Limits::NONE
};

fn walk(mut table: Table, lines: usize) {
    table.frame(|row| row.cells().all(is_digits));
    table.name_by_title();
    let _ = (table.column(&["a"]), table.account().to_string());
    for row in table.rows().chain(table.asides().map(|(_, row)| row)) {
        assert!((1..=lines + 1).contains(&(row.line as usize)));
        let _ = (row.labelled(), row.cells().filter_map(whole).count());
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let lines = text.split(['\n', '\r']).count();
    for dialect in [Dialect::HASH, Dialect::CODE] {
        match read(text, &dialect, &LIMITS) {
            Ok(Document::Table(table)) => walk(table, lines),
            Ok(Document::Tree(tree)) => {
                let _ = (tree.root().is_ok(), tree.account());
                for keys in [None, Some(Keys::Rows), Some(Keys::Columns)] {
                    if let Ok(table) = tree.values().table(keys, &LIMITS) {
                        walk(table, lines);
                    }
                }
            }
            Ok(Document::Sparse(matrix)) => {
                let mut entries = matrix.entries.iter();
                assert!(entries.all(|at| at.row < matrix.rows && at.column < matrix.columns));
            }
            Err(error) => drop(error.to_string()),
        }
    }
});
