//! Opening part of a lock: only some secrets, with only some tries, or as many as a few tries can;
//! and putting the tries in order.
//!
//! Such a question has little symmetry, so the combinations are searched as they are. Secrets and
//! tries are both given by their numbers in a [`Ball`].

mod gray;
mod greedy;
mod likeliest;
mod max_coverage;
mod min_sum;
mod path;
mod search;
#[cfg(test)]
mod tests;

pub use self::gray::gray_order;
pub use self::likeliest::Likeliest;
pub use self::path::{MOST_ON_PATH, shortest_path};
pub use self::search::PartialSearch;
pub use crate::set_cover::Ball;

/// The most combinations that are searched.
pub const MOST_COMBINATIONS: usize = 5_000_000;

/// The memory that one thread takes for each combination, in bytes.
pub const BYTES_PER_COMBINATION: usize = 48;

/// The steps that an ordering takes: about a second.
const ORDERING_STEPS: u64 = 500_000_000;

/// What each try opens, and what each secret is worth.
#[derive(Clone, Copy)]
pub struct Instance<'a> {
    /// What each try opens.
    pub ball: &'a Ball,
    /// How likely each secret is. One of weight 0 is not wanted, and not all are 0.
    pub weights: &'a [u32],
    /// The tries that may be used, rising, unless all may. There is at least one.
    pub candidates: Option<&'a [u32]>,
}

impl Instance<'_> {
    fn allows(&self, attempt: u32) -> bool {
        (self.candidates).is_none_or(|candidates| candidates.binary_search(&attempt).is_ok())
    }
}
