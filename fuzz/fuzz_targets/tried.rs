//! Tries that have failed, with their ranges.

#![no_main]

use nimlock_fuzz::{json, run};

libfuzzer_sys::fuzz_target!(|text: &str| {
    run(
        json!({"job": "lock", "rings": "3^3", "symbols": "0-", "method": "construct"}),
        "tried",
        text,
    );
    for kind in ["bike", "keybox"] {
        let wheels = (kind == "bike").then_some(2);
        let job = json!({"job": "unlock", "kind": kind, "wheels": wheels});
        run(job.clone(), "tried", text);
        run(job, "known", text);
    }
});
