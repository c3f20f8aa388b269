//! How a question is asked and answered, whichever way it comes in.
//!
//! An option is one line of [`option::options`]. Its flag, JSON key, Python keyword, help and
//! builder method all follow. A subject declares a [`kind::Kind`] of question, and answers through a
//! [`reply::Reply`].

pub(crate) mod choice;
pub(crate) mod keys;
pub(crate) mod kind;
pub(crate) mod maybe;
pub(crate) mod metered;
pub(crate) mod option;
pub(crate) mod outcome;
pub(crate) mod reply;
pub(crate) mod spec;
pub(crate) mod spending;
pub(crate) mod value;
