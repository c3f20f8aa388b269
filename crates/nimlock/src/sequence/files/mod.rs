//! Grundy sequences in files: lists of values, tables of periods, plots and checkpoints.

mod checkpoint;
mod job;
mod list;
pub(crate) mod periods;
mod plot;

pub use job::ValuesJob;
pub(crate) use list::Format;
pub(crate) use plot::Plot;
