//! The rows of a pool.

#![no_main]

use nimlock_fuzz::{json, run};

libfuzzer_sys::fuzz_target!(|text: &str| {
    run(
        json!({"job": "check", "coupon": "1X2 1X2 1X2"}),
        "text",
        text,
    );
    run(json!({"job": "score", "result": "1X2"}), "text", text);
    run(json!({"job": "check", "format": "sheet"}), "text", text);
});
