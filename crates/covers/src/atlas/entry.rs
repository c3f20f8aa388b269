//! One line of the atlas.
//!
//! Its fields, between tabs: kind, rings, wrong, size, normal ring, command, and the data. The data
//! are lists of numbers in base 36, with `,` between numbers, `;` between lists and a space between
//! groups of lists. Only the fields before the data are read until the entry is used.

use std::borrow::Cow;
use std::fmt;

use nimlock_limits::Limits;
use nimlock_verify::construction::{Array, Cosets, Digit, Step, Tail};
use nimlock_verify::{Construction, Flaw, Lock, Tries, VerifiedCover};

use crate::Orbits;

/// What an entry holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// Tries that open the lock.
    Cover,
    /// A covering array with a column for each ring, whose strength is the rings that must match.
    Array,
    /// Tries that open the lock, and end in one symbol repeated. That symbol is stored once.
    Tail,
}

/// A stored cover or array.
#[derive(Clone, Debug)]
pub struct Entry<'a> {
    /// What it holds.
    pub kind: Kind,
    /// Its lock, in standard form.
    pub lock: Lock,
    /// Its number of tries or rows.
    pub size: u64,
    /// A ring on which it can be amalgamated, and how many tries have each symbol there.
    pub normal: Option<(usize, Vec<u64>)>,
    /// The command that found it.
    pub command: Cow<'a, str>,
    data: Cow<'a, str>,
}

fn write_lists(lists: impl IntoIterator<Item = Vec<u32>>) -> String {
    let number = |&number: &u32| -> String {
        let places = (0..=number.max(1).ilog(36)).rev();
        places
            .filter_map(|place| char::from_digit(number / 36u32.pow(place) % 36, 36))
            .collect()
    };
    let list = |list: Vec<u32>| list.iter().map(number).collect::<Vec<_>>().join(",");
    lists.into_iter().map(list).collect::<Vec<_>>().join(";")
}

fn read_lists(text: &str) -> Option<Vec<Vec<u32>>> {
    let list = |list: &str| {
        list.split_terminator(',')
            .map(|n| u32::from_str_radix(n, 36).ok())
            .collect()
    };
    text.split_terminator(';').map(list).collect()
}

const SOURCE: &str = "nimlock's atlas";

/// The most rings that an entry may have.
const MOST_RINGS: usize = 4096;

impl<'a> Entry<'a> {
    /// An entry for a cover whose rings are in standard order. It is not checked here.
    fn of_cover(orbits: &Orbits, limits: &Limits) -> Result<Self, Flaw> {
        let cover = orbits.cover(SOURCE, limits)?;
        let size = cover
            .size()
            .try_into()
            .map_err(|_| Flaw::False("the cover is too long".into()))?;
        let number = |column: &[u32]| {
            (column.iter().zip(&orbits.moduli).rev()).fold(0, |n, (c, m)| n * m + c)
        };
        let ring = |digits: &Vec<Digit>| {
            digits
                .iter()
                .flat_map(|d| [d.modulus, number(&d.column)])
                .collect()
        };
        let mut last = 0;
        let gaps = orbits
            .representatives
            .iter()
            .map(|&r| r.wrapping_sub(std::mem::replace(&mut last, r)));
        let mut data = vec![
            write_lists([orbits.moduli.clone()]),
            write_lists(orbits.rings.iter().map(ring)),
            write_lists(orbits.symmetries.iter().cloned()),
            write_lists([gaps.collect()]),
        ];
        data.extend((!orbits.singles.is_empty()).then(|| write_lists(orbits.singles.clone())));
        Ok(Self {
            kind: Kind::Cover,
            lock: cover.lock().clone(),
            size,
            normal: None,
            command: "".into(),
            data: data.join(" ").into(),
        })
    }

    /// An entry with no command yet, if the checker passes the cover as the entry holds it.
    pub fn of_checked_cover(orbits: &Orbits, limits: &Limits) -> Result<Self, Flaw> {
        // Normal rings are a bonus, so the check comes first.
        let mut entry = Self::of_cover(orbits, limits)?;
        let cover = VerifiedCover::new(entry.cover()?, limits)?;
        if let Step::Cosets(cosets) = cover.construction().step() {
            entry.normal = normal_ring(cosets, limits);
        }
        Ok(entry)
    }

    /// Reads a stranger's line, if it is a cover of `lock` as large as it says. Nothing else in it is
    /// trusted but its command.
    pub fn recheck(line: &str, lock: &Lock, limits: &Limits) -> Result<Self, Flaw> {
        let claim = Entry::parse(line).filter(|claim| claim.kind == Kind::Cover);
        let (claim, orbits) = claim
            .and_then(|claim| claim.orbits().map(|orbits| (claim, orbits)))
            .ok_or_else(|| Flaw::False("it is not a cover in the atlas's form".into()))?;
        let bare = Orbits {
            symmetries: Vec::new(),
            ..orbits.clone()
        }
        .cover(SOURCE, limits)?;
        if claim.lock != *lock || bare.lock() != lock {
            return Err(Flaw::False("it is for another lock".into()));
        }
        match Self::of_checked_cover(&orbits, limits)? {
            entry if entry.size == claim.size => Ok(Self {
                command: claim.command.into_owned().into(),
                ..entry
            }),
            entry => Err(Flaw::False(format!(
                "it has {} tries, not {}",
                entry.size, claim.size
            ))),
        }
    }

    /// An entry for a covering array, or for tries with a tail. It is not checked here.
    pub fn of_rows(kind: Kind, lock: Lock, rows: &Tries, command: String) -> Self {
        let data = write_lists(rows.iter().map(<[u32]>::to_vec)).into();
        Self {
            kind,
            lock,
            size: rows.len() as u64,
            normal: None,
            command: command.into(),
            data,
        }
    }

    /// Reads a line, and takes it on trust.
    pub fn parse(line: &'a str) -> Option<Self> {
        let [kind, rings, wrong, size, normal, command, data] =
            line.split('\t').collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let kind = [Kind::Cover, Kind::Array, Kind::Tail]
            .into_iter()
            .find(|known| known.name() == kind)?;
        let mut sizes = Vec::new();
        for run in rings.split(',') {
            let (size, count) = run.split_once('^').unwrap_or((run, "1"));
            let count = count.parse().ok().filter(|&count| count <= MOST_RINGS)?;
            sizes.extend(std::iter::repeat_n(size.parse::<u32>().ok()?, count));
        }
        let normal = match normal.split_once(':') {
            None => None,
            Some((ring, counts)) => {
                let counts: Option<_> = counts.split(',').map(|count| count.parse().ok()).collect();
                Some((
                    ring.parse().ok().filter(|&ring| ring < sizes.len())?,
                    counts?,
                ))
            }
        };
        let lock = Lock::new(sizes, wrong.parse().ok()?)?;
        Some(Self {
            kind,
            lock,
            size: size.parse().ok()?,
            normal,
            command: command.into(),
            data: data.into(),
        })
    }

    /// The same entry, apart from the text that it was read from.
    pub fn into_owned(self) -> Entry<'static> {
        Entry {
            kind: self.kind,
            lock: self.lock,
            size: self.size,
            normal: self.normal,
            command: self.command.into_owned().into(),
            data: self.data.into_owned().into(),
        }
    }

    /// Whether its data is not built in.
    pub(super) fn is_left_out(&self) -> bool {
        self.data.is_empty()
    }

    fn orbits(&self) -> Option<Orbits> {
        let mut groups: Vec<_> = self
            .data
            .split(' ')
            .map(read_lists)
            .collect::<Option<_>>()?;
        groups.extend((groups.len() == 4).then(Vec::new));
        let [moduli, rings, symmetries, gaps, singles] = groups.try_into().ok()?;
        let moduli: Vec<u32> = moduli.concat();
        let digit = |&[modulus, mut number]: &[u32; 2]| {
            let entry = |&m: &u32| {
                let entry = number.checked_rem(m)?;
                number /= m;
                Some(entry)
            };
            Some(Digit {
                modulus,
                column: moduli.iter().map(entry).collect::<Option<_>>()?,
            })
        };
        let rings = rings
            .iter()
            .map(|ring| ring.as_chunks().0.iter().map(digit).collect())
            .collect::<Option<_>>()?;
        let sums = gaps.concat().into_iter().scan(0u32, |sum, gap| {
            *sum = sum.wrapping_add(gap);
            Some(*sum)
        });
        Some(Orbits {
            rings,
            wrong: self.lock.wrong(),
            moduli,
            symmetries,
            representatives: sums.collect(),
            singles,
        })
    }

    /// The stored cover, written out.
    pub fn cover(&self) -> Result<Construction, Flaw> {
        let damaged = || {
            Flaw::False(format!(
                "the atlas entry for {} is damaged",
                crate::describe_lock(&self.lock)
            ))
        };
        let cover = match self.kind {
            Kind::Tail => Construction::new(
                Step::Tail(Tail(self.lock.clone(), self.rows().ok_or_else(damaged)?)),
                "a cover from nimlock's atlas whose last rings all show one symbol",
            ),
            _ => self
                .orbits()
                .ok_or_else(damaged)?
                .cover(SOURCE, &Limits::NONE),
        }?;
        let as_stated = *cover.lock() == self.lock && *cover.size() == self.size.into();
        as_stated.then_some(cover).ok_or_else(damaged)
    }

    /// The rows of an array, or of tries with a tail.
    pub fn rows(&self) -> Option<Tries> {
        let lists = read_lists(&self.data)?;
        let mut rows = Tries::new(lists.first().map(Vec::len).filter(|&width| width > 0)?);
        for row in &lists {
            (row.len() == rows.rings()).then(|| rows.push(row))?;
        }
        Some(rows)
    }

    /// The stored array.
    pub fn array(&self) -> Option<Array> {
        Some(Array::Rows {
            symbols: self.lock.common_size()?,
            rows: (self.rows()).filter(|rows| rows.iter().all(|row| self.lock.holds(row)))?,
        })
    }
}

/// The normal ring of two or three symbols, if there is one, smallest first, and the tries with each symbol.
pub fn normal_ring(cosets: &Cosets, limits: &Limits) -> Option<(usize, Vec<u64>)> {
    let rings = cosets.lock().rings();
    let is_normal = |&ring: &usize| rings[ring] <= 3 && cosets.check_normal(ring, limits).is_ok();
    let ring = (0..rings.len()).rev().find(is_normal)?;
    let counts: Option<_> = cosets
        .tally(ring)?
        .iter()
        .map(|count| count.try_into().ok())
        .collect();
    Some((ring, counts?))
}

impl Kind {
    fn name(self) -> &'static str {
        match self {
            Self::Cover => "cover",
            Self::Array => "array",
            Self::Tail => "tail",
        }
    }
}

impl fmt::Display for Entry<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let normal = self
            .normal
            .as_ref()
            .map_or("-".to_owned(), |(ring, counts)| {
                format!(
                    "{ring}:{}",
                    counts
                        .iter()
                        .map(u64::to_string)
                        .collect::<Vec<_>>()
                        .join(",")
                )
            });
        let Self {
            kind,
            lock,
            size,
            command,
            data,
            ..
        } = self;
        write!(
            f,
            "{}\t{}\t{}\t{size}\t{normal}\t{command}\t{data}",
            kind.name(),
            lock.notation(),
            lock.wrong()
        )
    }
}
