//! Game graphs and Hackenbush pictures.

#![no_main]

use nimlock_fuzz::{json, run};

libfuzzer_sys::fuzz_target!(|text: &str| {
    run(json!({"job": "nim", "heaps": "a"}), "graph", text);
    for format in ["list", "counted", "dot", "edges", "matrix"] {
        let job = json!({"job": "nim", "heaps": "1", "graph_format": format});
        run(job, "graph", text);
    }
    run(json!({"job": "hackenbush"}), "text", text);
});
