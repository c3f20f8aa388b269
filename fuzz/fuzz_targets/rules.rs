//! The rules of a game, and its heaps.

#![no_main]

use nimlock_fuzz::{json, run};

libfuzzer_sys::fuzz_target!(|text: &str| {
    run(json!({"job": "nim", "heaps": "3 4"}), "rules", text);
    run(json!({"job": "count", "piles": 2, "max": 40}), "rules", text);
    run(json!({"job": "nim"}), "heaps", text);
});
