//! What the owner remembers of the secret, as it is typed.

use nimlock_verify::Grid;

use super::{Lock, Symbols};
use crate::Error;
use crate::error::message;
use crate::wording::{counted, grouped, quoted};

/// The symbols of all rings are listed, so there may not be too many.
const MOST_SYMBOLS: u64 = 10_000_000;

/// Every combination of `lock`.
pub(crate) fn anything(lock: &Lock) -> Result<Grid, Error> {
    if lock
        .rings()
        .iter()
        .map(|&size| u64::from(size))
        .sum::<u64>()
        > MOST_SYMBOLS
    {
        let most = grouped(MOST_SYMBOLS);
        return Err(Error::limit(format_args!(
            "for this the rings may have {most} symbols in all; give smaller ones"
        )));
    }
    Ok(Grid(
        lock.rings()
            .iter()
            .map(|&size| (0..size).collect())
            .collect(),
    ))
}

/// Reads an entry for each ring: `3 ? 1,4-6`, `3/?/1,4-6` or `3??`. A range may wrap round.
pub(crate) fn read(text: &str, lock: &Lock, symbols: &Symbols) -> Result<Grid, Error> {
    let mut entries: Vec<&str> = text
        .split([' ', '/'])
        .filter(|entry| !entry.is_empty())
        .collect();
    if let ([packed], 2..) = (&entries[..], lock.rings().len()) {
        entries = packed.split_inclusive(|_| true).collect();
    }
    if entries.len() != lock.rings().len() {
        let (found, rings) = (
            counted(entries.len(), "entry", "entries"),
            counted(lock.rings().len(), "ring", "rings"),
        );
        return Err(Error::input(message!(
            --known,
            " has {found} for {rings}; give one for each, with ? where nothing is known, as in \"3 ? 1,4-6\""
        )));
    }
    let mut grid = anything(lock)?;
    for (ring, entry) in entries
        .into_iter()
        .enumerate()
        .filter(|(_, entry)| !matches!(*entry, "?" | "*"))
    {
        let size = lock.rings()[ring];
        let find = |label: &str| {
            symbols
                .find(ring, label)
                .filter(|&symbol| symbol < size)
                .ok_or_else(|| {
                    let (first, last) = (symbols.label(ring, 0), symbols.label(ring, size - 1));
                    Error::input(message!(
                        --known,
                        ": ring ",
                        ring + 1,
                        " has no symbol ",
                        quoted(label),
                        "; choose from {first} to {last}, with commas between, or give ",
                        --symbols
                    ))
                })
        };
        // How many more ranges hold each symbol than the one before.
        let mut changes = vec![0i32; size as usize + 1];
        for item in entry.split(',') {
            let (first, last) = item.split_once('-').unwrap_or((item, item));
            let (first, last) = (find(first)?, find(last)?);
            changes[0] += i32::from(last < first);
            changes[first as usize] += 1;
            changes[last as usize + 1] -= 1;
        }
        let mut ranges = 0;
        grid.0[ring].retain(|&symbol| {
            ranges += changes[symbol as usize];
            ranges > 0
        });
    }
    Ok(grid)
}

/// In the notation that [`read`] reads, with no space.
pub(crate) fn write(known: &Grid, lock: &Lock, symbols: &Symbols) -> String {
    let entry = |(ring, kept): (usize, &Vec<u32>)| {
        let range = |run: &[u32]| match run {
            [first, .., last] => format!(
                "{}-{}",
                symbols.label(ring, *first),
                symbols.label(ring, *last)
            ),
            _ => symbols.label(ring, run[0]),
        };
        match kept.len() == lock.rings()[ring] as usize {
            true => "?".to_owned(),
            false => kept
                .chunk_by(|a, b| a + 1 == *b)
                .map(range)
                .collect::<Vec<_>>()
                .join(","),
        }
    };
    known
        .0
        .iter()
        .enumerate()
        .map(entry)
        .collect::<Vec<_>>()
        .join("/")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_lists_ranges_and_what_it_writes() {
        let (lock, symbols) = ("10 3 6".parse().unwrap(), "0-9/1X2/a-f".parse().unwrap());
        let known = read("8-1,5 ? C", &lock, &symbols).unwrap();
        assert_eq!(known.0, [vec![0, 1, 5, 8, 9], vec![0, 1, 2], vec![2]]);
        assert_eq!(write(&known, &lock, &symbols), "0-1,5,8-9/?/c");
        assert_eq!(read("0-1,5,8-9/?/c", &lock, &symbols), Ok(known));
        assert_eq!(read("7x?", &lock, &symbols).unwrap().sizes(), [1, 1, 6]);
        for bad in ["1 1", "1 3 a", "1, 1 a", ""] {
            assert!(read(bad, &lock, &symbols).is_err(), "{bad}");
        }
    }
}
