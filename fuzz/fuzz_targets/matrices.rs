//! Generator and parity-check matrices, and the compact form of a cover.

#![no_main]

use nimlock_fuzz::{json, run};

libfuzzer_sys::fuzz_target!(|text: &str| {
    run(json!({"job": "analyse", "generator": true}), "text", text);
    run(json!({"job": "check", "parity_check": true}), "text", text);
    run(
        json!({"job": "analyse", "parity_check": true, "rings": "8^5", "layout": "columns"}),
        "text",
        text,
    );
    run(
        json!({"job": "analyse", "generator": true, "rings": "9^3", "text": "1 3 7"}),
        "polynomial",
        text,
    );
});
