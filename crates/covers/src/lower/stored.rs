//! The proofs that took time to find. They are claims, and pass the checker whenever they are used.
//!
//! Each is a file in `atlas/proofs`, named for its lock and bound, as in `3p7_2-R2-45.proof`. It
//! holds the `proof` of a certificate, compressed by LZMA. It is unpacked only when it is used.

use std::io::{self, Read, Write};
use std::sync::LazyLock;

use lzma_rust2::{LzmaOptions, LzmaReader, LzmaWriter};
use nimlock_verify::bound::Proof;
use nimlock_verify::{Lock, ProvedBound};

/// Each file's name, and its bytes if they are built in.
static FILES: &[(&str, Option<&[u8]>)] = include!(concat!(env!("OUT_DIR"), "/proofs.rs"));

/// No stored proof unpacks to more.
const MOST_BYTES: u32 = 20_000_000;

/// A stored proof, and what its name says that it proves.
#[derive(Debug)]
pub struct Stored {
    /// The lock, in its standard form.
    pub lock: Lock,
    /// The bound.
    pub lower: u64,
    name: &'static str,
    bytes: Option<&'static [u8]>,
}

impl Stored {
    fn new(&(name, bytes): &(&'static str, Option<&'static [u8]>)) -> Option<Self> {
        let (lock, lower) = name.strip_suffix(".proof")?.rsplit_once('-')?;
        let (sizes, wrong) = lock.split_once("-R")?;
        Some(Self {
            lock: Lock::new(rings(sizes)?, wrong.parse().ok()?)?,
            lower: lower.parse().ok()?,
            name,
            bytes,
        })
    }

    /// The proof, unless its file cannot be had.
    pub fn proof(&self) -> Option<Proof> {
        let fetched = || crate::atlas::stored::fetch(&format!("proofs/{}", self.name));
        let packed = self.bytes.or_else(fetched)?;
        let (reader, mut text) = (
            LzmaReader::new_mem_limit(packed, MOST_BYTES / 1024, None).ok()?,
            Vec::new(),
        );
        reader.take(MOST_BYTES.into()).read_to_end(&mut text).ok()?;
        serde_json::from_slice(&text).ok()
    }
}

/// Every stored proof.
pub fn all() -> &'static [Stored] {
    static ALL: LazyLock<Vec<Stored>> =
        LazyLock::new(|| FILES.iter().filter_map(Stored::new).collect());
    &ALL
}

/// Reads rings as `3^6,2`, or as `3p6_2`.
pub fn rings(text: &str) -> Option<Vec<u32>> {
    let run = |run: &str| {
        let (size, count) = run.split_once(['^', 'p']).unwrap_or((run, "1"));
        Some(vec![size.parse().ok()?; count.parse::<u8>().ok()?.into()])
    };
    let runs: Option<Vec<_>> = text.split([',', '_']).map(run).collect();
    Some(runs?.concat())
}

/// The name and the bytes of the file that stores `bound`.
pub fn pack(bound: &ProvedBound) -> io::Result<(String, Vec<u8>)> {
    let lock = bound.lock().standard();
    let rings = lock.notation().replace('^', "p").replace(',', "_");
    let text = serde_json::to_vec(bound.proof())?;
    // Text has no use for the bits of a position.
    let options = LzmaOptions {
        pb: 0,
        dict_size: 1 << 20,
        ..LzmaOptions::default()
    };
    let mut writer = LzmaWriter::new_use_header(Vec::new(), &options, Some(text.len() as u64))?;
    writer.write_all(&text)?;
    Ok((
        format!("{rings}-R{}-{}.proof", lock.wrong(), bound.lower()),
        writer.finish()?,
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_file_names_a_lock_of_its_own() {
        let locks = std::collections::BTreeSet::from_iter(
            all().iter().map(|stored| stored.lock.standard()),
        );
        assert_eq!(locks.len(), FILES.len());
        assert!(all().iter().all(|stored| locks.contains(&stored.lock)));
        let bytes: usize = FILES
            .iter()
            .filter_map(|file| file.1)
            .map(<[u8]>::len)
            .sum();
        assert!(bytes < 9_600_000, "a packaged crate must stay under 10 MB");
    }
}
