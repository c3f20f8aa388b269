//! The atlas: what this project's own searches have found, built into the program.
//!
//! It holds claims. Each passes the checker whenever it is used, and all of them do in a test.

mod entry;
pub mod stored;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::fmt;
use std::sync::{LazyLock, OnceLock};

use nimlock_verify::Lock;

pub use self::entry::{Entry, Kind, normal_ring};

/// The first line of an atlas file, in each version. The second may have single tries in a cover.
const HEADERS: [&str; 2] = ["nimlock atlas 1", "nimlock atlas 2"];

#[cfg(not(target_family = "wasm"))]
const BUILT_IN: &str = include_str!("../../atlas/covers.tsv");

/// The browser's engine lacks the data of long covers, and fetches the whole file for those.
#[cfg(target_family = "wasm")]
const BUILT_IN: &str = include_str!(concat!(env!("OUT_DIR"), "/covers.tsv"));

/// The whole atlas, if it can be fetched.
fn fetched() -> Option<&'static Atlas<'static>> {
    static WHOLE: OnceLock<Atlas> = OnceLock::new();
    if WHOLE.get().is_none() {
        let text = std::str::from_utf8(stored::fetch("covers.tsv")?).ok()?;
        let _ = WHOLE.set(Atlas::parse(text).ok()?);
    }
    WHOLE.get()
}

/// Stored covers and covering arrays, at most one of each kind for a lock.
#[derive(Clone, Debug, Default)]
pub struct Atlas<'a>(BTreeMap<(Kind, Lock), Entry<'a>>);

impl<'a> Atlas<'a> {
    /// The atlas that is built in.
    pub fn embedded() -> &'static Atlas<'static> {
        static ATLAS: LazyLock<Atlas> =
            LazyLock::new(|| Atlas::parse(BUILT_IN).expect("covers.tsv is sound"));
        &ATLAS
    }

    /// Reads an atlas file. The error is the number of the first line that is not right.
    pub fn parse(text: &'a str) -> Result<Self, usize> {
        let mut lines = (1usize..)
            .zip(text.lines())
            .filter(|(_, line)| !line.trim().is_empty());
        lines
            .next()
            .filter(|(_, line)| HEADERS.contains(&line.trim()))
            .ok_or(1usize)?;
        let mut atlas = Self::default();
        for (number, line) in lines {
            atlas.offer(Entry::parse(line).ok_or(number)?);
        }
        Ok(atlas)
    }

    /// The entry of this kind for `lock`, which must be in its standard form. In the browser a long
    /// cover is fetched, and is `None` if that fails.
    pub fn get(&self, kind: Kind, lock: &Lock) -> Option<&Entry<'a>> {
        let key = (kind, lock.clone());
        match self.0.get(&key)? {
            entry if entry.is_left_out() => fetched()?.0.get(&key),
            entry => Some(entry),
        }
    }

    /// Every entry.
    pub fn entries(&self) -> impl Iterator<Item = &Entry<'a>> {
        self.0.values()
    }

    /// Keeps `entry` unless one at least as good is there, and says whether it did.
    pub fn offer(&mut self, entry: Entry<'a>) -> bool {
        let rank = |entry: &Entry| (entry.size, entry.normal.is_none());
        let key = (entry.kind, entry.lock.clone());
        let better = self.0.get(&key).is_none_or(|old| rank(&entry) < rank(old));
        if better {
            self.0.insert(key, entry);
        }
        better
    }

    /// Drops the entries that `keep` refuses.
    pub fn retain(&mut self, mut keep: impl FnMut(&Entry) -> bool) {
        self.0.retain(|_, entry| keep(entry));
    }
}

impl fmt::Display for Atlas<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", HEADERS[1])?;
        self.entries().try_for_each(|entry| writeln!(f, "{entry}"))
    }
}
