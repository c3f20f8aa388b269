//! The page's files, which are built into the program.

use std::sync::Arc;

use axum::extract::State;
use axum::http::{StatusCode, Uri, header};
use axum::response::IntoResponse;

use super::admission::Admission;
use super::refusal::Refusal;

macro_rules! files {
    ($($name:literal)*) => { [$(($name, include_str!(concat!("../../page/", $name)))),*] };
}

const FILES: &[(&str, &str)] = &files![
    "app.js" "base.css" "icon.svg" "index.html"
    "cube/cover.js" "cube/crack.js" "cube/cube.css" "cube/cube.js" "cube/layers.js" "cube/shape.js"
    "cube/stage.js" "cube/watch.js"
    "engine/engine.js" "engine/send.js"
    "explore/bounds.js" "explore/explore.css" "explore/grid.js" "explore/plot.js"
    "explore/values.js"
    "lock/check.js" "lock/dials.js" "lock/kinds.js" "lock/list.js" "lock/lock.css" "lock/mine.js"
    "lock/search.js" "lock/ticks.js" "lock/wheels.js"
    "parts/blocks.js" "parts/canvas.js" "parts/dom.js" "parts/forms.js" "parts/pager.js"
    "parts/rover.js" "parts/runner.js" "parts/words.js"
    "play/boards.js" "play/columns.js" "play/games.js" "play/play.css" "play/play.js"
    "play/review.js" "play/setup.js" "play/table.js"
    "pool/conditions.js" "pool/coupon.js" "pool/exported.js" "pool/pool.css" "pool/pool.js"
    "pool/score.js" "pool/system.js" "pool/week.js"
    "state/address.js" "state/live.js" "state/packed.js" "state/question.js" "state/storage.js"
    "state/store.js"
];

/// Where `index.html` says how long a search may be.
const MOST_SECONDS: &str = r#"data-most-seconds="60""#;

pub(super) async fn file(
    State(admission): State<Arc<Admission>>,
    uri: Uri,
) -> Result<impl IntoResponse, Refusal> {
    let wanted = match uri.path().trim_start_matches('/') {
        "" => "index.html",
        name => name,
    };
    let &(name, contents) = FILES.iter().find(|file| file.0 == wanted).ok_or_else(|| {
        Refusal::new(
            StatusCode::NOT_FOUND,
            "there is nothing here; the page is at /, and jobs go to /api/job",
        )
    })?;
    let kind = match name.rsplit('.').next() {
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/html; charset=utf-8",
    };
    let seconds = admission.caps.time.as_secs_f64();
    let contents = contents.replace(MOST_SECONDS, &format!(r#"data-most-seconds="{seconds}""#));
    Ok(([(header::CONTENT_TYPE, kind)], contents))
}
