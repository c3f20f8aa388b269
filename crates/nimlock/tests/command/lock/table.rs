//! `nimlock table`.

use crate::process::{Folder, run};

#[test]
fn prints_each_format() {
    let table = |format| {
        run(&format!(
            "table --sizes 5-6 --rings 3 --wrong 1 --format {format}"
        ))
        .answer()
    };
    assert_eq!(
        table("csv"),
        "rings,q,n,wrong,lower,upper,published_lower,published_upper,published_lower_by,published_upper_by\n\
         5^3,5,3,1,13,13,13,13,Kéri 2011,Kéri 2011\n6^3,6,3,1,18,18,18,18,Kéri 2011,Kéri 2011\n"
    );
    assert!(table("text").ends_with("      6       18\n"));
    assert!(table("markdown").contains("|       6 |      18 |"));
    assert!(table("latex").contains("5 & 13 \\\\\n6 & 18 \\\\\n\\end{tabular}"));
    assert!(table("svg").contains(">18<"));
}

#[test]
fn counts_better_equal_and_worse() {
    let folder = Folder::new();
    folder.write(
        "theirs.csv",
        "q,n,R,lower,upper\n4,3,1,8,9\n5,3,1,13,13\n6,3,1,17,18\n7,3,1,24,24\n",
    );
    let counts = &folder.run("table --compare theirs.csv --json").json()["comparison"];
    assert_eq!(
        counts["upper"],
        serde_json::json!({"better": 1, "equal": 2, "worse": 1})
    );
    assert_eq!(
        counts["lower"],
        serde_json::json!({"better": 2, "equal": 2, "worse": 0})
    );
}

#[test]
fn refuses_a_range_that_is_backwards_or_huge() {
    run("table --sizes 9-2").assert_refused(&["backwards"]);
    run("table --sizes 2-1000000").assert_refused(&["at most"]);
}

#[test]
fn adds_published_figures_to_the_cells_that_have_them() {
    let folder = Folder::new();
    folder.write(
        "theirs.csv",
        "q,n,R,lower,upper\n6,3,1,17,18\n7,3,1,25,25\n",
    );
    let table = folder.run("table --sizes 5-6 --rings 3 --published theirs.csv --format csv");
    assert!(
        table
            .answer()
            .ends_with("5^3,5,3,1,13,13,,\n6^3,6,3,1,18,18,17,18\n")
    );
}

#[test]
fn sets_the_shipped_figures_beside_its_own_with_their_credit() {
    let table = run("table --sizes 3 --rings 6").answer();
    assert!(
        table.contains("-73 (71-73)") && table.contains("not checked: Kéri 2011."),
        "{table}"
    );
    let answer = run("lock 3^6 --method construct --json").json();
    assert_eq!(answer["published_lower"], 71);
    assert_eq!(answer["published_by"]["upper"], "Kéri 2011");
    assert!(answer["lower"].as_u64() < Some(71));
}

#[test]
fn a_list_is_better_only_if_it_beats_what_published_parts_give() {
    let folder = Folder::new();
    folder.write("theirs.csv", "q,n,R,upper\n21,7,3,99999\n");
    let table = folder.run("table --compare theirs.csv --json").json();
    assert_eq!(table["cells"][0]["published_upper"], 27496);
    assert_eq!(table["read"]["lines"], serde_json::json!([2, 2]));
}
