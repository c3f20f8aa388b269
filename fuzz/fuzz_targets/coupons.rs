//! Coupons, conditions, results and prizes.

#![no_main]

use nimlock_fuzz::{json, run};

libfuzzer_sys::fuzz_target!(|text: &str| {
    run(json!({"job": "check", "text": "111"}), "coupon", text);
    run(
        json!({"job": "pool", "coupon": "1X2 1X2 1X", "method": "construct"}),
        "only",
        text,
    );
    run(json!({"job": "score", "text": "1X2"}), "result", text);
    let score = json!({"job": "score", "text": "1X2", "result": "1X2"});
    run(score, "prizes", text);
});
