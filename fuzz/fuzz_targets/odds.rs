//! Chances and odds.

#![no_main]

use nimlock_fuzz::{json, run};

libfuzzer_sys::fuzz_target!(|text: &str| {
    run(
        json!({"job": "check", "coupon": "1X2 1X2 1X2", "text": "1X2"}),
        "chances",
        text,
    );
    run(json!({"job": "odds"}), "chances", text);
});
