//! Grundy sequences (nim-sequences) and their periods.
//!
//! ```
//! use nimlock::Budget;
//! use nimlock::sequence::{PeriodJob, ValuesJob};
//!
//! let values = ValuesJob::new("kayles".parse()?, 8).run(&Budget::default())?;
//! assert_eq!(values.values().collect::<Vec<_>>(), [0, 1, 2, 3, 1, 4, 3, 2]);
//!
//! let period = PeriodJob::new("kayles".parse()?).run(&Budget::default())?;
//! assert_eq!((period.preperiod(), period.period()), (Some(71), Some(&12u8.into())));
//!
//! let rising = PeriodJob::new("0.3F".parse()?).run(&Budget::default())?;
//! assert_eq!((rising.arithmetic_period(), rising.saltus()), (Some(6), Some(3)));
//! # Ok::<(), nimlock::Error>(())
//! ```

mod answer;
mod ask_period;
mod ask_values;
mod checkpoint;
mod family;
mod fold;
mod joint;
mod list;
mod period;
mod plot;
mod rows;
mod series;
mod survey;
mod values;

pub use answer::ValuesAnswer;
pub use period::{PeriodAnswer, PeriodJob};
pub use survey::{SurveyAnswer, SurveyJob};
pub use values::ValuesJob;

pub(crate) use ask_period::PERIOD;
pub(crate) use ask_values::VALUES;
