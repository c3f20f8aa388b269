//! Work that is measured in ticks and not in time.

use std::sync::atomic::{AtomicU32, Ordering};

use nimlock_limits::Limits;

/// Runs `work` for at most so many ticks, which are the same on any machine.
pub fn for_ticks<T>(most: u32, limits: &Limits, work: impl FnOnce(&Limits) -> T) -> T {
    let ticks = AtomicU32::new(0);
    work(&limits.lasting(&|_| ticks.fetch_add(1, Ordering::Relaxed) < most && limits.has_time()))
}
