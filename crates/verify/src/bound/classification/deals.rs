//! The deals of a ring that give every start of a secret only unsafe hands.
//!
//! Renaming symbols and tries brings any deal into the form that is listed:
//!
//! - Of tries that the case does not tell apart, a symbol takes the first that are left.
//! - Symbols come by their number of tries, and then by what they take from each class, most first.
//! - On the second ring, if all tries began alike, the like holds among those symbols of the first ring
//!   that have equally many tries. The renaming that comes last in the dictionary has both orders.
//!
//! The first ring's deals thus come by the tries of their rarest symbol. Any with a rarer one are
//! refuted already, so no ring of that size has a rarer symbol than the first ring has.

use rustc_hash::FxHashMap;

use super::hands::Starts;
use super::{Part, Walk, Work};
use crate::Flaw;

/// The way through the deals of one ring.
pub(super) struct Dealer<'a, 'b, 'c> {
    walk: &'a mut Walk<'b>,
    work: &'a mut Work<'c>,
    ring: usize,
    starts: &'a Starts,
    /// For each try, what it adds to each hand.
    units: Vec<u32>,
    /// Where each table has its empty hand.
    empty: Vec<u32>,
    /// The tries that are not like the one before.
    firsts: Part,
    /// Whether it is enough to know that there is a deal.
    just_one: bool,
    /// For each symbol that was tested against the next ring, whether it passed.
    passed: FxHashMap<Part, bool>,
    dealt: Vec<Part>,
    deals: Vec<Part>,
}

/// One symbol in the making.
struct Symbol<'a> {
    /// The tries that no earlier symbol has.
    left: Part,
    /// Their hands.
    whole: &'a [u32],
    /// How many symbols come after it.
    others: u8,
    /// For each start, the hand of the tries that it has not taken, and of those that it has not
    /// passed over.
    hands: [Vec<u32>; 2],
}

/// The bits below the lowest of `bits`.
fn below(bits: Part) -> Part {
    bits.wrapping_sub(1) & !bits
}

impl<'a, 'b, 'c> Dealer<'a, 'b, 'c> {
    /// The deals of `ring`, one after another. If the starts all have one more symbol than the case,
    /// `through`, the first deal is enough.
    pub(super) fn deals(
        walk: &'a mut Walk<'b>,
        ring: usize,
        starts: &'a Starts,
        through: Option<Part>,
        work: &'a mut Work<'c>,
    ) -> Result<Vec<Part>, Flaw> {
        let (rings, everyone) = (&walk.tree.rings, walk.refuted.classes.iter().sum::<Part>());
        let mut to_meet = Vec::<Part>::new();
        let mut earlier = walk.symbols.iter();
        for &size in rings[..ring].iter().filter(|_| !walk.meeting.is_empty()) {
            let must_meet = walk.meeting.contains(&[rings[ring], size]);
            to_meet.extend(earlier.by_ref().take(size).filter(|_| must_meet));
        }
        let (count, tries) = (
            starts.iter().len() + to_meet.len(),
            everyone.count_ones() as usize,
        );
        work.spend(50 + count * (5 + tries / 4))?;
        work.afford((walk.refuted.bytes + 12 * count * tries) as u128)?;
        let (mut hands, mut units) = (Vec::with_capacity(count), vec![0; count * tries]);
        let mut empty = Vec::with_capacity(count);
        let mut add = |ends: [u32; 2], parts: &[Part], adds: &[u32]| {
            for (&(mut part), &unit) in parts.iter().zip(adds) {
                while part != 0 {
                    units[part.trailing_zeros() as usize * count + hands.len()] = unit;
                    part &= part - 1;
                }
            }
            empty.push(ends[0]);
            hands.push(ends[1]);
        };
        (to_meet.iter()).for_each(|&symbol| add([0, symbol.count_ones()], &[symbol], &[1]));
        for start in starts.iter() {
            let position =
                std::array::from_fn(|at| start.get(at).map_or(0, |part| part.count_ones() as u8));
            let table = walk.hands.table(walk.stages[ring], position, work)?;
            add(table.ends, start, &table.units);
        }
        if (hands.iter()).any(|&whole| usize::from(walk.hands.shares[whole as usize]) < rings[ring])
        {
            return Ok(Vec::new());
        }
        let rarest = walk.symbols.first().filter(|_| rings[ring] == rings[0]);
        let rarest = rarest.map_or(1, |first| first.count_ones());
        let known = walk
            .refuted
            .classes
            .iter()
            .chain(&walk.symbols)
            .chain(&through);
        let mut dealer = Self {
            firsts: known.fold(1, |firsts, symbol| firsts | (symbol ^ symbol << 1)),
            walk,
            work,
            ring,
            starts,
            units,
            empty,
            just_one: through.is_some(),
            passed: FxHashMap::default(),
            dealt: Vec::new(),
            deals: Vec::new(),
        };
        dealer.deal(everyone, &hands, rarest)?;
        Ok(dealer.deals)
    }

    /// Deals the tries that are `left`, whose hands these are, to symbols of at least `least` tries.
    fn deal(&mut self, left: Part, hands: &[u32], least: u32) -> Result<(), Flaw> {
        let symbols = (self.walk.tree.rings[self.ring] - self.dealt.len()) as u32;
        match symbols {
            0 => {
                self.deals.extend(&self.dealt);
                return (self.work)
                    .afford((self.walk.refuted.bytes + 24 * self.deals.len()) as u128);
            }
            1 => return self.add(left, 0, &[]),
            _ => self.work.spend(20 + hands.len() / 8)?,
        }
        let mut symbol = Symbol {
            left,
            whole: hands,
            others: symbols as u8 - 1,
            hands: [hands.to_vec(), hands.to_vec()],
        };
        for size in least..=left.count_ones() / symbols {
            // If all that remain are of one size, the first of them has the first try.
            let must_take = size * symbols == left.count_ones();
            self.choose(&mut symbol, 0, left, size, must_take)?;
        }
        Ok(())
    }

    /// Adds `wanted` of the `open` tries to those `taken`, in every way that may do.
    fn choose(
        &mut self,
        symbol: &mut Symbol,
        taken: Part,
        open: Part,
        wanted: u32,
        must_take: bool,
    ) -> Result<(), Flaw> {
        if self.just_one && !self.deals.is_empty() {
            return Ok(());
        }
        if wanted == 0 {
            self.work.spend(4)?;
            let (shares, rest) = (&self.walk.hands.shares, &symbol.hands[0]);
            let mut hands = self.empty.iter().zip(symbol.whole).zip(rest);
            return match hands
                .all(|((empty, whole), rest)| shares[(empty + (whole - rest)) as usize] > 0)
            {
                true => self.add(taken, symbol.left ^ taken, rest),
                false => Ok(()),
            };
        }
        let attempt = open.trailing_zeros() as usize;
        let class = open & below(self.firsts >> attempt >> 1 << 1 << attempt);
        let row = attempt * symbol.hands[0].len()..(attempt + 1) * symbol.hands[0].len();
        self.work.spend(4 + row.len() / 4)?;
        // Take the next try, if the other symbols can do without it. Or pass over its whole class.
        let may_pass = !must_take && (open ^ class).count_ones() >= wanted;
        let choices = [
            (true, 1 << attempt, symbol.others, 1),
            (may_pass, class, 1, 0),
        ];
        for (side, (allowed, tries, needed, take)) in choices.into_iter().enumerate() {
            let (units, shares) = (&self.units[row.clone()], &self.walk.hands.shares[..]);
            let (count, hands) = (tries.count_ones(), &mut symbol.hands[side]);
            let is_enough =
                |(hand, unit): (&u32, &u32)| shares[(hand - count * unit) as usize] >= needed;
            if allowed && hands.iter().zip(units).all(is_enough) {
                (hands.iter_mut().zip(units)).for_each(|(hand, unit)| *hand -= count * unit);
                let taken = taken | Part::from(take) << attempt;
                self.choose(symbol, taken, open ^ tries, wanted - take, false)?;
                let hands = symbol.hands[side].iter_mut().zip(&self.units[row.clone()]);
                hands.for_each(|(hand, unit)| *hand += count * unit);
            }
        }
        Ok(())
    }

    /// Goes on from `symbol`, which leaves these tries and hands to the others.
    fn add(&mut self, symbol: Part, left: Part, hands: &[u32]) -> Result<(), Flaw> {
        self.work.spend(10)?;
        self.dealt.push(symbol);
        if self.is_in_order() && self.passes_next_ring(symbol)? {
            self.deal(left, hands, symbol.count_ones())?;
        }
        self.dealt.pop();
        Ok(())
    }

    fn is_in_order(&self) -> bool {
        if let [.., before, last] = self.dealt[..]
            && before.count_ones() == last.count_ones()
        {
            let (mut ends, mut lead) = (self.firsts, 0);
            while lead == 0 && ends != 0 {
                ends &= ends - 1;
                let so_far = |symbol: Part| (symbol & below(ends)).count_ones() as i32;
                lead = so_far(before) - so_far(last);
            }
            if lead < 0 {
                return false;
            }
        }
        let taken = |from: Part| {
            self.dealt
                .iter()
                .map(move |symbol| (symbol & from).count_ones())
        };
        let in_order = |pair: &[Part]| {
            pair[0].count_ones() < pair[1].count_ones() || taken(pair[0]).ge(taken(pair[1]))
        };
        let applies = self.ring == 1 && !self.just_one && self.walk.refuted.classes.len() == 1;
        !applies || self.walk.symbols.windows(2).all(in_order)
    }

    /// Whether the next ring has a deal for the starts that go through `symbol`, if that is asked.
    fn passes_next_ring(&mut self, symbol: Part) -> Result<bool, Flaw> {
        let left = self.walk.tree.rings.len() - self.ring - 1;
        if self.just_one || left == 0 || !self.walk.tree.ahead.contains(&self.ring) {
            return Ok(true);
        }
        if let Some(&passed) = self.passed.get(&symbol) {
            return Ok(passed);
        }
        (self.work).afford((self.walk.refuted.bytes + 50 * self.passed.len()) as u128)?;
        let starts = self.starts.lengthen(&[symbol], left, self.work)?;
        let deals = Dealer::deals(self.walk, self.ring + 1, &starts, Some(symbol), self.work)?;
        self.passed.insert(symbol, !deals.is_empty());
        Ok(!deals.is_empty())
    }
}
