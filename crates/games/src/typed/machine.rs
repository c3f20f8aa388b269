//! Running compiled rules.

use std::mem::take;
use std::ops::ControlFlow::{self, Break, Continue};

use nimlock_limits::{Exceeded, Limits, Pace};

use super::draft::Domain;
use super::lanes::{LANES, Lanes, Program, Step, range};
use super::numbers::{Sieve, digits};
use super::operator::UNDEFINED;
use super::parse::MOST_LOOPS;
use super::part::{MOST_NUMBERS, Part};
use super::plan::{Code, Last, Loop, Stage, Target};
use super::syntax::Interpreter;
use super::{Game, Halt, Unsolved};

/// Options that lie on lines: one for each value k of a rule's last loop. There is at least one.
#[derive(Clone, Copy)]
pub(super) struct Run<'a> {
    pub(super) targets: &'a [Target],
    pub(super) registers: &'a [i64],
    /// The least k and the greatest.
    pub(super) ends: [i64; 2],
    pub(super) values: Values<'a>,
}

/// Which k, between its ends, a run has.
#[derive(Clone, Copy)]
pub(super) enum Values<'a> {
    All,
    /// This one is not an end.
    AllBut(i64),
    Listed(&'a [i64]),
}

impl Run<'_> {
    fn slopes(&self) -> impl Iterator<Item = i64> {
        let numbers = self.targets.iter().flat_map(|target| &target.numbers);
        numbers.map(|line| self.registers[line[1]])
    }

    /// Visits the options one by one, by ascending k unless the smallest are to come first.
    #[inline]
    pub(super) fn each(
        &self,
        smallest_first: bool,
        (option, pace): (&mut Vec<Part>, &mut Pace),
        visit: &mut impl FnMut(&mut [Part], &mut Pace) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        option.resize(self.targets.len(), Part::default());
        let mut visit = |k: i64| {
            for (part, target) in option.iter_mut().zip(self.targets) {
                (part.kind, part.numbers) = (target.kind, [0; MOST_NUMBERS]);
                for (number, &line) in part.numbers.iter_mut().zip(&target.numbers) {
                    *number = self
                        .number(line, k)
                        .filter(|&number| number >= 0)
                        .ok_or(Halt::Undefined)?;
                }
            }
            pace.spend(8 * option.len() + 4)?;
            visit(option, pace)
        };
        let [low, high] = self.ends;
        let (list, except) = match self.values {
            Values::Listed(list) => (list, UNDEFINED),
            Values::AllBut(except) => (&[][..], except),
            Values::All => (&[][..], UNDEFINED),
        };
        let last = match list.len() {
            _ if low == high || self.slopes().all(|slope| slope == 0) => 0,
            0 => low.abs_diff(high),
            length => length as u64 - 1,
        };
        let falls =
            (self.slopes().fold(0, i64::saturating_add) < 0) == (list.first() <= list.last());
        (0..=last).try_for_each(|step| {
            let step = if smallest_first && falls {
                last - step
            } else {
                step
            };
            match list
                .get(step as usize)
                .map_or(low.wrapping_add_unsigned(step), |&k| k)
            {
                k if k == except => Ok(()),
                k => visit(k),
            }
        })
    }

    /// Visits the options at the least k and at the greatest.
    pub(super) fn each_end(
        &self,
        (option, pace): (&mut Vec<Part>, &mut Pace),
        mut visit: &mut super::syntax::Visit,
    ) -> Result<(), Halt> {
        self.ends.into_iter().try_for_each(|k| {
            let (ends, values) = ([k; 2], Values::All);
            Self {
                ends,
                values,
                ..*self
            }
            .each(false, (option, pace), &mut visit)
        })
    }

    #[inline(always)]
    pub(super) fn number(&self, line: [usize; 2], k: i64) -> Option<i64> {
        let [base, slope] = line.map(|register| self.registers[register]);
        let number = base.checked_add(slope.checked_mul(k)?);
        number.filter(|_| base != UNDEFINED && slope != UNDEFINED)
    }
}

/// How [`Machine::options`] goes through a run.
#[derive(Clone, Copy)]
pub(super) enum Manner {
    /// As the loops are written.
    InOrder,
    /// The smallest results first. A run of more different ones than this is refused.
    SmallestFirst(u64),
}

/// The registers of one game, and its spare lists.
#[derive(Default)]
pub(super) struct Machine {
    pub(super) registers: Vec<i64>,
    lists: [Vec<i64>; MOST_LOOPS],
    pub(super) lanes: Lanes,
    /// Whether divisors are wanted in order.
    sorts: bool,
    option: Vec<Part>,
    pub(super) sieve: Sieve,
    /// The message, after [`Machine::options`] has met [`Halt::Undefined`].
    pub(super) fault: String,
}

impl Machine {
    pub(super) fn new(game: &Game) -> Self {
        Self {
            registers: game.registers.clone(),
            ..Self::default()
        }
    }

    /// Visits the options of `part`. One may come more than once.
    pub(super) fn options(
        &mut self,
        (game, part): (&Game, &Part),
        manner: Manner,
        pace: &mut Pace,
        visit: &mut impl FnMut(&mut [Part], &mut Pace) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let mut option = take(&mut self.option);
        self.load(&part.numbers);
        self.sorts = matches!(manner, Manner::InOrder);
        let result = game.plans[part.kind].iter().try_for_each(|plan| {
            let result = self.run(&plan.code, pace, &mut |run: Run, pace: &mut Pace| match (
                manner, run.values,
            ) {
                (Manner::SmallestFirst(most), Values::All)
                    if run.ends[0].abs_diff(run.ends[1]) > most
                        && run.slopes().any(|slope| slope != 0) =>
                {
                    Err(
                        Exceeded::memory(run.ends[0].abs_diff(run.ends[1]).saturating_mul(4))
                            .into(),
                    )
                }
                _ => run.each(
                    !matches!(manner, Manner::InOrder),
                    (&mut option, pace),
                    visit,
                ),
            });
            // Compiled code may compute what the rule as written would never reach.
            match result {
                Err(Halt::Undefined) => Interpreter {
                    source: &game.source,
                    rule: &game.rules[plan.rule],
                    names: plan.order.iter().map(|&at| part.numbers[at]).collect(),
                    pace,
                    visit,
                    fault: &mut self.fault,
                }
                .run(0),
                result => result,
            }
        });
        (self.option, self.sorts) = (option, false);
        result
    }

    #[inline]
    pub(super) fn load(&mut self, numbers: &[i64; MOST_NUMBERS]) {
        self.registers[..MOST_NUMBERS].copy_from_slice(numbers);
    }

    /// Visits the runs of one rule on the part that is loaded.
    #[inline]
    pub(super) fn run<V>(&mut self, code: &Code, pace: &mut Pace, visit: &mut V) -> Result<(), Halt>
    where
        V: FnMut(Run, &mut Pace) -> Result<(), Halt>,
    {
        match self.passes(&code.start, pace)? {
            true if code.loops.is_empty() => self.finish(code, pace, visit),
            true => self.nest(code, 0, pace, visit),
            false => Ok(()),
        }
    }

    #[inline(always)]
    fn compute(&mut self, code: &[Step]) {
        let registers = &mut self.registers[..];
        for step in code {
            let [a, b] = step.from.map(|register| registers[register as usize]);
            registers[step.out as usize] = step.operator.apply(a, b);
        }
    }

    #[inline]
    fn passes(&mut self, stage: &Stage, pace: &mut Pace) -> Result<bool, Halt> {
        pace.spend(stage.work)?;
        for (code, verdict) in &stage.tests {
            self.compute(code);
            if self.defined(*verdict)? == 0 {
                return Ok(false);
            }
        }
        self.compute(&stage.code);
        Ok(true)
    }

    #[inline(always)]
    fn defined(&self, register: usize) -> Result<i64, Halt> {
        match self.registers[register] {
            UNDEFINED => Err(Halt::Undefined),
            value => Ok(value),
        }
    }

    #[inline(always)]
    fn ends(&self, over: &Loop) -> Result<[i64; 2], Halt> {
        Ok([self.defined(over.ends[0])?, self.defined(over.ends[1])?])
    }

    /// Lists the values of a loop that is no range, whatever its ends.
    #[inline]
    fn list(&self, domain: &Domain, list: &mut Vec<i64>, pace: &mut Pace) -> Result<(), Halt> {
        list.clear();
        match domain {
            Domain::Integers => {}
            Domain::List(items) => {
                for &item in items {
                    list.push(self.defined(item)?);
                }
            }
            Domain::Divisors(of) => {
                pace.spend(self.sieve.divisors(self.defined(*of)?, list))?;
                if self.sorts {
                    list.sort_unstable();
                }
            }
            Domain::Digits(of) if self.registers[*of] < 0 => return Err(Halt::Undefined),
            Domain::Digits(of) => {
                let mut set = digits(self.registers[*of]);
                while set != 0 {
                    list.push(set.trailing_zeros().into());
                    set &= set - 1;
                }
            }
        }
        Ok(pace.spend(list.len())?)
    }

    fn nest<V>(
        &mut self,
        code: &Code,
        depth: usize,
        pace: &mut Pace,
        visit: &mut V,
    ) -> Result<(), Halt>
    where
        V: FnMut(Run, &mut Pace) -> Result<(), Halt>,
    {
        let (over, stage) = &code.loops[depth];
        let ([low, high], mut list) = (self.ends(over)?, take(&mut self.lists[depth]));
        self.list(&over.domain, &mut list, pace)?;
        let is_range = over.domain == Domain::Integers;
        let listed = list.iter().copied().filter(|k| (low..=high).contains(k));
        let result = (low..=high)
            .take_while(|_| is_range)
            .chain(listed)
            .try_for_each(|value| {
                self.registers[MOST_NUMBERS + depth] = value;
                match self.passes(stage, pace)? {
                    true if depth + 1 == code.loops.len() => self.finish(code, pace, visit),
                    true => self.nest(code, depth + 1, pace, visit),
                    false => Ok(()),
                }
            });
        self.lists[depth] = list;
        result
    }

    #[inline]
    fn finish<V>(&mut self, code: &Code, pace: &mut Pace, visit: &mut V) -> Result<(), Halt>
    where
        V: FnMut(Run, &mut Pace) -> Result<(), Halt>,
    {
        let (mut ends, mut values) = ([0; 2], Values::All);
        if let Some(last) = &code.last {
            ends = self.ends(&last.over)?;
            let except = self.defined(last.except)?;
            if ends[0] > ends[1] || ends == [except; 2] {
                return Ok(());
            } else if !matches!(last.over.domain, Domain::Integers)
                || !last.filters.is_empty()
                || last.map.is_some()
            {
                let mut list = take(&mut self.lists[code.loops.len()]);
                let result = self.sift((code, last), (ends, except), &mut list, pace, visit);
                self.lists[code.loops.len()] = list;
                return result;
            }
            ends = [
                ends[0] + i64::from(ends[0] == except),
                ends[1] - i64::from(ends[1] == except),
            ];
            if ends[0] < except && except < ends[1] {
                values = Values::AllBut(except);
            }
        }
        let run = Run {
            targets: &code.targets,
            registers: &self.registers,
            ends,
            values,
        };
        visit(run, pace)
    }

    /// Visits the runs of a last loop whose values must be listed.
    fn sift<V>(
        &mut self,
        (code, last): (&Code, &Last),
        ([mut low, high], except): ([i64; 2], i64),
        list: &mut Vec<i64>,
        pace: &mut Pace,
        visit: &mut V,
    ) -> Result<(), Halt>
    where
        V: FnMut(Run, &mut Pace) -> Result<(), Halt>,
    {
        loop {
            let mut end = high;
            let mut ends = if let Domain::Integers = last.over.domain {
                end = high.min(low.saturating_add(4 * LANES as i64 - 1));
                list.clear();
                list.extend((0..end - low + 1).map(|more| low.wrapping_add(more)));
                [low, end]
            } else {
                self.list(&last.over.domain, list, pace)?;
                [UNDEFINED; 2]
            };
            if ends[0] == UNDEFINED || (low..=end).contains(&except) {
                let mut kept = 0;
                for at in 0..list.len() {
                    let k = list[at];
                    list[kept] = k;
                    kept += usize::from((low <= k) & (k <= high) & (k != except));
                }
                list.truncate(kept);
                ends = range(list);
            }
            for filter in &last.filters {
                self.pass_through(filter, (list, ends), pace, |k, verdict| (k, verdict != 0))?;
            }
            if let Some(map) = &last.map {
                self.pass_through(map, (list, ends), pace, |_, value| (value, true))?;
            }
            if let Some((&first, &final_k)) = list.first().zip(list.last()) {
                let run = Run {
                    targets: &code.targets,
                    registers: &self.registers,
                    ends: match (&last.over.domain, &last.map) {
                        (Domain::Integers, None) => [first, final_k],
                        (_, None) if last.filters.is_empty() => ends,
                        _ => range(list),
                    },
                    values: Values::Listed(list),
                };
                visit(run, pace)?;
            }
            if end == high {
                return Ok(());
            }
            low = end + 1;
        }
    }

    /// Runs `program` on a list that lies between `ends`. From each value and its output, `rewrite`
    /// gives what takes its place, and whether that is kept.
    fn pass_through(
        &mut self,
        program: &Program,
        (list, ends): (&mut Vec<i64>, [i64; 2]),
        pace: &mut Pace,
        rewrite: impl Fn(i64, i64) -> (i64, bool),
    ) -> Result<(), Halt> {
        let mut kept = 0;
        for start in (0..list.len()).step_by(LANES) {
            let (count, name) = (
                LANES.min(list.len() - start),
                &mut self.lanes.names(program)[0],
            );
            name.lanes[..count].copy_from_slice(&list[start..][..count]);
            name.range = ends;
            pace.spend(self.lanes.run(program, &self.registers, count))?;
            let (outputs, list) = (self.lanes.output(program, 0), &mut list[..]);
            if outputs.range[0] == UNDEFINED {
                return Err(Halt::Undefined);
            }
            for (at, &output) in (start..).zip(&outputs.lanes[..count]) {
                let (value, is_kept) = rewrite(list[at], output);
                list[kept] = value;
                kept += usize::from(is_kept);
            }
        }
        list.truncate(kept);
        Ok(())
    }
}

impl Game {
    /// Visits what each move leaves of `part`, as the rules are written. An option may come twice.
    pub fn options(
        &self,
        part: &Part,
        limits: &Limits,
        visit: &mut dyn FnMut(&mut [Part]) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, Unsolved> {
        self.walk(part, Manner::InOrder, limits, visit)
    }

    /// The same, with the small results of each loop first.
    pub fn options_from_smallest(
        &self,
        part: &Part,
        limits: &Limits,
        visit: &mut dyn FnMut(&mut [Part]) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, Unsolved> {
        self.walk(part, Manner::SmallestFirst(u64::MAX), limits, visit)
    }

    fn walk(
        &self,
        part: &Part,
        manner: Manner,
        limits: &Limits,
        visit: &mut dyn FnMut(&mut [Part]) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, Unsolved> {
        let mut machine = Machine::new(self);
        let visit = &mut |option: &mut [Part], _: &mut Pace| {
            visit(option).continue_value().ok_or(Halt::Enough)
        };
        match machine.options((self, part), manner, &mut Pace::new(limits), visit) {
            Ok(()) => Ok(Continue(())),
            Err(Halt::Enough) => Ok(Break(())),
            Err(Halt::Undefined) => Err(Unsolved::Undefined(machine.fault)),
            Err(Halt::Exceeded(cause)) => Err(cause.into()),
        }
    }
}
