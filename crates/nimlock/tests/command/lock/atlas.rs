//! `nimlock atlas`.

use crate::process::{Folder, run};

#[test]
fn keeps_a_cover_only_if_it_improves_the_file() {
    let folder = Folder::new();
    let improve = || {
        folder
            .run("atlas improve 2^6 --file atlas --target 12 --steps 1e10")
            .answer()
    };
    assert!(improve().contains("found 12, and stored it"));
    let stored = folder.read("atlas");
    assert!(stored.contains("nimlock atlas improve 2^6 --wrong 1 --seed 1 --target 12"));
    assert!(improve().contains("unchanged") && folder.read("atlas") == stored);

    folder.write("notes", "not an atlas");
    folder
        .run("atlas improve 2^6 --file notes")
        .assert_refused(&["line 1"]);
    assert_eq!(folder.read("notes"), "not an atlas");
}

#[test]
fn the_docs_list_the_records_as_they_are() {
    let records = run("atlas records").answer();
    assert!(records.contains("| 6^5 | 2 |"));
    let page = std::fs::read_to_string(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../docs/records.md"
    ));
    assert!(
        page.unwrap().contains(&records),
        "put the output of `nimlock atlas records` in docs/records.md"
    );
}

#[test]
fn an_array_starts_from_a_stored_one_with_more_columns() {
    let folder = Folder::new();
    let improve = |flags: &str| {
        let line = format!("atlas improve --array --match 3 --file atlas --target 33 {flags}");
        folder.run(&line).answer()
    };
    assert!(improve("3^6 --steps 1e9").contains("found 33, and stored it"));
    // With no steps there are only the two linear codes, and those go to another file.
    assert!(
        folder
            .run("atlas improve 3^5 --array --match 3 --steps 0 --file other")
            .answer()
            .contains("found 51")
    );
    assert!(improve("3^5 --steps 0 --from-best").contains("found 33, and stored it"));
}

#[test]
fn the_records_stop_with_their_budget() {
    let folder = Folder::new();
    (folder.run("atlas records --export lists --memory 1KB")).assert_refused(&["--memory"]);
    assert!(!folder.path("lists/SHA256SUMS").exists());
}

#[test]
fn a_normal_cover_is_stored_with_its_ring() {
    let folder = Folder::new();
    let line = "atlas improve 2^5 --normal --file atlas --target 7 --steps 1e9";
    assert!(folder.run(line).answer().contains("found 7, and stored it"));
    let stored = folder.read("atlas");
    assert!(stored.contains("--wrong 1 --normal --seed 1") && !stored.contains("\t-\t"));
}
