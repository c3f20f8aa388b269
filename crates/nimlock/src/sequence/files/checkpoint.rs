//! The values so far, kept in a file so that a long run can go on after it is killed.
//!
//! Version 1: the line `nimlock checkpoint 1`, a line with the rules, each value from heap 0 up in
//! LEB128, and the CRC-32 of all that in four bytes, least significant first.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use nimlock_games::sequence::{HeapValues, Sequence};
use web_time::Instant;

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

pub(super) struct Checkpoint {
    path: PathBuf,
    file: AtomicFile,
    saved: u64,
    due: Instant,
    /// How long the values that are saved took to write, or to read.
    took: Duration,
}

impl Checkpoint {
    /// Claims `path`, and restores into `sequence` what it holds, if it exists.
    pub(super) fn open(path: &Path, sequence: &mut Sequence, meter: &Meter) -> Result<Self, Error> {
        let mut checkpoint = Self {
            path: path.to_owned(),
            file: AtomicFile::claim(path)?,
            saved: 0,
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
        (checkpoint.saved, checkpoint.took) = (sequence.computed(), checkpoint.due.elapsed());
        Ok(checkpoint)
    }

    fn restore(&self, bytes: &[u8], sequence: &mut Sequence, meter: &Meter) -> Result<(), Error> {
        let refused = |cause: &str| {
            let message = format_args!(
                "the checkpoint {} {cause}. It is left as it is; name another file, or remove it to start afresh",
                self.path.display()
            );
            Error::new(ErrorKind::File, message)
        };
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
        if (sequence.computed() == self.saved && self.path.exists())
            || !(now || started >= self.due)
        {
            return Ok(());
        }
        self.file.write(|out| {
            let mut sum = crc32fast::Hasher::new();
            let mut bytes = format!("{MAGIC}{VERSION}\n{}\n", sequence.rule()).into_bytes();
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
        })?;
        (self.saved, self.took) = (sequence.computed(), started.elapsed());
        self.due = Instant::now() + (self.took * TIME_SHARE).min(Duration::from_secs(600));
        Ok(())
    }
}
