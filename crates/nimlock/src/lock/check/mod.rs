//! Checking and measuring anyone's code.

pub(crate) mod analyse;
mod answer;
mod job;

pub use analyse::{AnalyseAnswer, AnalyseJob};
pub use answer::CheckAnswer;
pub use job::CheckJob;
