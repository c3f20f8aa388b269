//! A step of a chain that may be left out.

/// Lets a chain of methods take a value that may have been left out.
pub(crate) trait Maybe: Sized {
    fn maybe<T>(self, value: Option<T>, set: impl FnOnce(Self, T) -> Self) -> Self {
        match value {
            Some(value) => set(self, value),
            None => self,
        }
    }
}

impl<J> Maybe for J {}
