//! A job on its own thread, held to the server's caps.

use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::body::Bytes;
use axum::http::StatusCode;
use serde_json::{Value, json};
use tokio::sync::{OwnedSemaphorePermit, oneshot};
use tokio::time::{Instant, timeout_at};

use super::admission::{Admission, Caps};
use super::refusal::Refusal;
use crate::ask::metered::held_bytes;
use crate::wording::bytes;
use crate::{Budget, Error, Job, Progress};

/// After its time, a job has this long to check and hand in its best so far.
const GRACE: Duration = Duration::from_secs(3);

/// What a command's main thread has.
const STACK: usize = 8 << 20;

/// Dropping it stops the job.
pub(super) struct Running {
    admission: Arc<Admission>,
    ticket: String,
    stop: Arc<AtomicBool>,
    progress: Arc<Mutex<Option<Progress>>>,
    result: oneshot::Receiver<Result<Vec<u8>, Error>>,
    deadline: Instant,
}

fn past_cap(flag: &str, most: impl std::fmt::Display) -> Error {
    Error::limit(format_args!(
        "--{flag}: the server allows a job at most {most}; ask for less, or start it with more, as `nimlock serve --{flag}`"
    ))
}

fn past_time(caps: Caps) -> Error {
    past_cap("time", format_args!("{} s", caps.time.as_secs_f64()))
}

fn run(job: &[u8], caps: Caps, budget: Budget) -> Result<Vec<u8>, Error> {
    let job: Job = String::from_utf8_lossy(job).parse()?;
    let spending = &job.spending;
    if spending.time > Some(caps.time) {
        return Err(past_time(caps));
    } else if spending.memory.is_some_and(|memory| memory.0 > caps.memory) {
        return Err(past_cap("memory", bytes(caps.memory)));
    } else if spending
        .threads
        .is_some_and(|threads| threads.0 > caps.threads)
    {
        let most = format_args!("{} threads", caps.threads);
        return Err(past_cap("threads", most));
    }
    let budget = spending
        .apply(budget.memory(caps.memory).threads(caps.threads))
        .running();
    let outcome = job.run(&budget)?;
    held_bytes(&budget.start(None), 1, &mut |out| outcome.write(true, out))
}

impl Running {
    /// The job keeps its `place` until its thread ends, whether or not anyone still waits for it.
    pub(super) fn start(
        admission: Arc<Admission>,
        job: Bytes,
        place: OwnedSemaphorePermit,
    ) -> Result<Self, Refusal> {
        let (stop, progress) = (Arc::new(AtomicBool::new(false)), Arc::new(Mutex::new(None)));
        let (caps, latest, (sender, result)) =
            (admission.caps, progress.clone(), oneshot::channel());
        let budget = Budget::default()
            .stop_flag(stop.clone())
            .on_progress(move |progress| {
                _ = latest.try_lock().map(|mut latest| *latest = Some(progress));
            });
        let work = move || {
            let result = run(&job, caps, budget);
            drop(place);
            _ = sender.send(result);
        };
        let spawned = std::thread::Builder::new().stack_size(STACK).spawn(work);
        spawned.map_err(|_| {
            Refusal::new(
                StatusCode::SERVICE_UNAVAILABLE,
                "the system gives no more threads; try again later",
            )
        })?;
        let ticket = format!("{:016x}", RandomState::new().hash_one(0));
        admission.flags().insert(ticket.clone(), stop.clone());
        Ok(Self {
            admission,
            ticket,
            stop,
            progress,
            result,
            deadline: Instant::now() + caps.time,
        })
    }

    pub(super) fn ticket(&self) -> &str {
        &self.ticket
    }

    pub(super) fn progress(&self) -> Value {
        let latest = self.progress.lock().ok().and_then(|latest| *latest);
        latest.map_or_else(|| json!({}), |progress| json!(progress))
    }

    /// Waits for the outcome's JSON. The wait may be broken off and begun again.
    pub(super) async fn finish(&mut self) -> Result<Vec<u8>, Refusal> {
        let mut result = timeout_at(self.deadline, &mut self.result).await;
        if result.is_err() {
            self.stop.store(true, Ordering::Relaxed);
            result = timeout_at(self.deadline + GRACE, &mut self.result).await;
        }
        match result {
            Ok(Ok(Ok(json))) => Ok(json),
            Ok(Ok(Err(error))) if Instant::now() < self.deadline => Err(error.into()),
            Ok(Err(_)) => Err(Refusal::new(
                StatusCode::INTERNAL_SERVER_ERROR,
                "nimlock crashed on this job; please report this bug",
            )),
            _ => Err(past_time(self.admission.caps).into()),
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
        self.admission.flags().remove(&self.ticket);
    }
}
