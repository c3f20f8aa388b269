//! The `nimlock` command, run as a user runs it.

mod game;
mod hunt;
mod job;
mod limits;
mod lock;
mod output;
mod pool;
mod process;
mod quotient;
mod sequence;
mod unlock;
