//! The values so far, kept in a file so that a long run can go on after it is killed.
//!
//! Version 1: the line `nimlock checkpoint 1`, a line with the rules, each value from heap 0 up in
//! LEB128, and the CRC-32 of all that in four bytes, least significant first.

use std::fs;
use std::io::{self, Read};
use std::path::PathBuf;
use std::time::Duration;

use nimlock_games::sequence::{HeapValues, Sequence};
use web_time::Instant;

use crate::ask::value::{Given, Output, Shape, Value};
use crate::atomic_file::AtomicFile;
use crate::budget::Meter;
use crate::wording::quoted;
use crate::{Error, ErrorKind};

const MAGIC: &str = "nimlock checkpoint ";
const VERSION: &str = "1";

/// Saving takes at most one part in this many of the time.
const TIME_SHARE: u32 = 30;

/// The bytes that are read, or restored, between two looks at the clock.
const PIECE: usize = 1 << 22;

const TASK: &str = "reading the checkpoint";

/// Where a checkpoint is kept. To the command it is an output, which no other may replace.
#[derive(Clone, Debug)]
pub(crate) struct CheckpointFile(pub(super) PathBuf);

impl Value for CheckpointFile {
    const SHAPE: Shape = Shape::Output;

    fn of(given: Given) -> Result<Self, Error> {
        let path = Output::of(given)?.path().map(|path| Self(path.into()));
        path.ok_or_else(|| Error::input("a checkpoint cannot be standard output; name a file"))
    }
}

pub(super) struct Checkpoint {
    file: AtomicFile,
    /// The values that the file is known to hold, and the bytes of a file with just those.
    saved: u64,
    length: u64,
    due: Instant,
    /// How long the values that are saved took to write, or to read.
    took: Duration,
}

impl Checkpoint {
    /// Claims `path`, and restores into `sequence` what it holds, if it exists.
    pub(super) fn open(
        CheckpointFile(path): &CheckpointFile,
        sequence: &mut Sequence,
        meter: &Meter,
    ) -> Result<Self, Error> {
        let mut checkpoint = Self {
            file: AtomicFile::claim(path)?,
            saved: 0,
            length: header(sequence).len() as u64 + 4,
            due: Instant::now(),
            took: Duration::ZERO,
        };
        let mut file = match fs::File::open(path) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(checkpoint),
            opened => opened.map_err(|cause| Error::reading(path, &cause))?,
        };
        let mut bytes = Vec::new();
        let mut read = |bytes: &mut Vec<u8>| (&mut file).take(PIECE as u64).read_to_end(bytes);
        while read(&mut bytes).map_err(|cause| Error::reading(path, &cause))? > 0 {
            // Each byte may be a value, which takes two, and the bytes may be copied as they grow.
            meter.afford(
                format_args!("the checkpoint {}", path.display()),
                4 * bytes.len() as u64,
            )?;
            meter.tick(TASK)?;
        }
        checkpoint.restore(&bytes, sequence, meter)?;
        checkpoint.length = bytes.len() as u64;
        (checkpoint.saved, checkpoint.took) = (sequence.computed(), checkpoint.due.elapsed());
        Ok(checkpoint)
    }

    fn refusal(&self, cause: &str) -> Error {
        let message = format_args!(
            "the checkpoint {} {cause}. It is left as it is; name another file, or remove it to start afresh",
            self.file.path().display()
        );
        Error::new(ErrorKind::File, message)
    }

    fn restore(&self, bytes: &[u8], sequence: &mut Sequence, meter: &Meter) -> Result<(), Error> {
        let refused = |cause: &str| self.refusal(cause);
        let (body, sum) = bytes.split_last_chunk().unwrap_or((&[], &[0; 4]));
        let mut parts = body.splitn(3, |&byte| byte == b'\n');
        let mut line = || String::from_utf8_lossy(parts.next().unwrap_or_default());
        let (header, rules) = (line(), line());
        match header.strip_prefix(MAGIC) {
            None => return Err(refused("is damaged, or is no checkpoint")),
            Some(VERSION) if crc32fast::hash(body) == u32::from_le_bytes(*sum) => {}
            Some(VERSION) => return Err(refused("is damaged")),
            Some(version) => {
                return Err(refused(&format!(
                    "is damaged, or of version {}, which needs a newer nimlock",
                    quoted(version)
                )));
            }
        }
        if rules != sequence.rule().to_string() {
            return Err(refused(&format!("is for the rules {}", quoted(&rules))));
        }
        for groups in parts
            .next()
            .unwrap_or_default()
            .split_inclusive(|&byte| byte < 0x80)
        {
            let value = groups
                .iter()
                .rev()
                .fold(0, |value: u32, byte| value << 7 | u32::from(byte & 0x7f));
            // No value passes the number of options that its heap has.
            if u64::from(value) > (sequence.computed() + 1).saturating_pow(3) {
                return Err(refused("is damaged"));
            }
            sequence.restore(value);
            if sequence.computed().is_multiple_of(PIECE as u64) {
                meter.tick(TASK)?;
            }
        }
        Ok(())
    }

    /// Roughly how long saving this many values will take, by how long it last took.
    pub(super) fn time_to_save(&self, heaps: u64) -> Duration {
        // A small file's time is all in reaching the disk, and does not grow with it.
        let growth = heaps as f64 / self.saved.max(PIECE as u64) as f64;
        self.took.mul_f64(growth)
    }

    /// Saves if there is anything new, and if it is time to or `now` says so.
    ///
    /// No budget cuts this short, since the values would be lost.
    pub(super) fn save(&mut self, sequence: &Sequence, now: bool) -> Result<(), Error> {
        let started = Instant::now();
        if (sequence.computed() == self.saved && self.file.path().exists())
            || !(now || started >= self.due)
        {
            return Ok(());
        }
        let Ok(()) = sequence.read::<std::convert::Infallible>(
            self.saved..sequence.computed(),
            |_, values| {
                self.length += values
                    .iter()
                    .map(|value| u64::from(value.max(&1).ilog2() / 7 + 1))
                    .sum::<u64>();
                Ok(())
            },
        );
        // The file is replaced whole, so runs take turns by its folder, where the system allows.
        let _turn =
            fs::File::open(self.file.folder()).and_then(|folder| folder.lock().map(|()| folder));
        if !self.is_overtaken(&header(sequence))? {
            self.write(sequence)?;
        }
        (self.saved, self.took) = (sequence.computed(), started.elapsed());
        self.due = Instant::now() + (self.took * TIME_SHARE).min(Duration::from_secs(600));
        Ok(())
    }

    /// Whether another run has saved as many values, or more. Of two files for one game, that is the longer.
    fn is_overtaken(&self, header: &str) -> Result<bool, Error> {
        let (path, mut start) = (self.file.path(), Vec::new());
        let length = fs::File::open(path).and_then(|file| {
            (&file).take(header.len() as u64).read_to_end(&mut start)?;
            Ok(file.metadata()?.len())
        });
        match length {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(false),
            Err(cause) => Err(Error::reading(path, &cause)),
            Ok(length) if start == header.as_bytes() => Ok(length >= self.length),
            Ok(_) => Err(self.refusal("was replaced by something else during this run")),
        }
    }

    fn write(&self, sequence: &Sequence) -> Result<(), Error> {
        self.file.write(|out| {
            let mut sum = crc32fast::Hasher::new();
            let mut bytes = header(sequence).into_bytes();
            let mut flush = |bytes: &mut Vec<u8>| {
                sum.update(bytes);
                out.write_all(bytes).map(|()| bytes.clear())
            };
            flush(&mut bytes)?;
            sequence.read(0..sequence.computed(), |_, values| {
                for mut value in values.iter().copied() {
                    while value >= 0x80 {
                        bytes.push(value as u8 | 0x80);
                        value >>= 7;
                    }
                    bytes.push(value as u8);
                }
                flush(&mut bytes)
            })?;
            out.write_all(&sum.finalize().to_le_bytes())
        })
    }
}

fn header(sequence: &Sequence) -> String {
    format!("{MAGIC}{VERSION}\n{}\n", sequence.rule())
}

#[cfg(test)]
mod tests {
    use nimlock_limits::Limits;

    use super::*;
    use crate::Budget;
    use crate::game::Rules;

    #[test]
    fn of_runs_on_one_file_the_longest_stays() {
        let (folder, budget) = (tempfile::tempdir().unwrap(), Budget::default());
        let file = CheckpointFile(folder.path().join("saved"));
        let open = |rules: &str| {
            let rules: Rules = rules.parse().unwrap();
            let mut sequence = Sequence::new(rules.of_heap("values").unwrap().clone());
            let checkpoint = Checkpoint::open(&file, &mut sequence, &budget.start(None)).unwrap();
            (checkpoint, sequence)
        };
        let mut runs = ["0.007", "0.007", "0.6"].map(open);
        let mut save = |run: usize, heaps| {
            let (checkpoint, sequence) = &mut runs[run];
            sequence.extend_directly(heaps, &Limits::NONE).unwrap();
            checkpoint
                .save(sequence, true)
                .map(|()| open("0.007").1.computed())
        };
        // Values past 127, which take two bytes, come before these heaps.
        assert_eq!(save(0, 9000), Ok(9000));
        assert_eq!(save(1, 8999), Ok(9000));
        assert_eq!(save(1, 9001), Ok(9001));
        assert!(
            save(2, 20_000)
                .unwrap_err()
                .to_string()
                .contains("left as it is")
        );
        assert_eq!(save(0, 9002), Ok(9002));
    }
}
