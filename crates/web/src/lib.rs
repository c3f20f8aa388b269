//! The page's engine: any job, or only `play`, on the one thread of a worker.

use nimlock::{Budget, Error, Job};
use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

/// A longer answer would freeze the page that reads it.
const LONGEST_ANSWER: usize = 64_000_000;

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    #[wasm_bindgen(js_name = isStopped)]
    fn is_stopped() -> bool;
    #[wasm_bindgen(js_name = wantsProgress)]
    fn wants_progress() -> bool;
    #[wasm_bindgen(js_name = onProgress)]
    fn on_progress(json: &str);
    #[wasm_bindgen(js_name = onPanic)]
    fn on_panic(message: &str);
    #[wasm_bindgen(js_name = storedFile)]
    fn stored_file(path: &str) -> Option<Vec<u8>>;
}

#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| on_panic(&panic.to_string())));
    nimlock::supply_stored_files(stored_file);
}

fn outcome(job: &str, memory: u32) -> Result<Vec<u8>, Error> {
    let budget = Budget::default()
        .threads(1)
        .memory(memory.into())
        .stop_when(is_stopped)
        .on_progress(|progress| {
            if wants_progress() {
                on_progress(&json!(progress).to_string());
            }
        });
    let job = match cfg!(feature = "every-job") {
        true => job.parse()?,
        false => Job::play(job)?,
    };
    let mut json = Vec::new();
    job.run(&budget)?.write_json(&mut json)?;
    Ok(json)
}

/// Gives the JSON of the outcome of `job`, or of its refusal. It may use `memory` bytes.
#[wasm_bindgen]
pub fn run(job: &str, memory: u32) -> Vec<u8> {
    let refusal = match outcome(job, memory) {
        Ok(json) if json.len() <= LONGEST_ANSWER => return json,
        Ok(_) => json!({
            "error": "the answer is too long for a page; ask for less"
        }),
        Err(error) => json!(error),
    };
    refusal.to_string().into_bytes()
}
