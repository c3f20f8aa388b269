//! `lock`: a short list of tries.

use std::convert::Infallible;
use std::fmt;
use std::io::{self, Write};
use std::sync::Arc;

use serde::{Serialize, Serializer};

use crate::ask::kind::Kind;
use crate::ask::maybe::Maybe;
use crate::ask::metered::Out;
use crate::ask::option::options;
use crate::ask::outcome::Listed;
use crate::ask::reply::{Reply, Request};
use crate::ask::value::{Output, Text};
use crate::budget::Meter;
use crate::lock::list::given::TryList;
use crate::lock::list::{Export, read_tries};
use crate::lock::options::{Puzzle, Searching};
use crate::lock::real::ranges::take_ranges;
use crate::lock::{
    Cube, ListFormat, Lock, LockAnswer, LockJob, Method, Order, PublishedTable, RealAnswer,
    RealJob, Symbols, known,
};
use crate::{Budget, Error};

pub(crate) const KIND: Kind = Kind::command::<Open>(
    "lock",
    "Find a short list of tries that is sure to open a broken lock (a covering code)",
    "\
Examples:
  nimlock lock 8 8 8                        32 tries, and no list is shorter
  nimlock lock 8 8 8 --explain --svg c.svg  the proof, and a picture of the cube
  nimlock lock 0-9 0-9 0-9 0-9              four rings of digits, three to match
  nimlock lock 3^4,2^4 --wrong 2 --time 30  search for half a minute
  nimlock lock 3^4 --format gap             the tries as source for GAP
  nimlock lock 40^3 --tolerance 1 --symbols 0-39 --known \"? 10-19 ?\" --order clicks",
);

/// The options that speak of a whole lock with no wear.
const WHOLE: &[&str] = &["svg", "certificate", "published"];

options! {
    struct Open {
        puzzle: Puzzle = group(),
        /// Where the list may come from
        method: Method = value("METHOD").default("auto"),
        /// Label the symbols: 0-9, a-h, 1X2 or red,green,blue; 0-9/a-f for each ring [default: from 1]
        symbols: Option<Symbols> = value("SYMBOLS"),
        /// For three equal rings: put I symbols in the first Latin block
        split: Option<u32> = value("I"),
        /// Start the search from this list
        from: Option<TryList> = value("FILE"),
        /// Tell the construction and the proof
        explain: bool = switch(),
        /// Draw three rings as a cube and its layers
        svg: Option<Output> = value("FILE"),
        /// Write the tries out
        file: Option<Output> = value("FILE").flag("out"),
        /// How the tries are written [default: plain]
        format: Option<ListFormat> = value("NAME"),
        /// Set the bounds in this table beside the answer
        published: Option<Text> = value("FILE"),
        /// Write the proof of the lower bound
        certificate: Option<Output> = value("FILE"),
        /// Refuse a longer list than this [default: 1e8]
        max_tries: Option<u64> = value("N"),
        real: Real = group().under("A real lock"),
        search: Searching = group(),
    }

    struct Real {
        /// A ring matches within T steps, wrapping round. Every ring must then match, by default
        tolerance: Option<u32> = value("T").conflicts(WHOLE),
        /// What you remember, ring by ring: "3 ? 1,4-6"
        known: Option<String> = value("ENTRIES").conflicts(WHOLE),
        /// Tries that have already failed, and ranges of them such as 000-499
        tried: Option<TryList> = value("FILE").conflicts(WHOLE),
        /// Use only these tries
        candidates: Option<TryList> = value("FILE").conflicts(WHOLE),
        /// Give only this many tries, which open the most combinations
        budget: Option<u64> = value("N").conflicts(WHOLE),
        /// Put the tries in order, and give the chance after each
        order: Option<Order> = value("ORDER"),
        /// Write a page of HTML to print and tick off
        checklist: Option<Output> = value("FILE"),
    }
}

impl Listed for LockAnswer {
    fn list(&self) -> (&'static str, u64) {
        ("tries", self.symbol_count())
    }

    fn head(&self) -> serde_json::Result<String> {
        serde_json::to_string(&self.without_tries())
    }

    fn write_list(&self, out: &mut Out) -> serde_json::Result<()> {
        serde_json::to_writer(out, &self.listed())
    }

    fn flatten(&self, numbers: &mut Vec<u32>) {
        let Ok(()) = self.try_for_each(|attempt| {
            numbers.extend_from_slice(attempt);
            Ok::<_, Infallible>(())
        });
    }
}

impl Real {
    fn is_asked(&self) -> bool {
        let narrowed = self.known.is_some()
            || self.tried.is_some()
            || self.budget.is_some()
            || self.candidates.is_some();
        narrowed || self.tolerance.is_some() || self.order.is_some() || self.checklist.is_some()
    }

    fn job(
        &self,
        job: LockJob,
        lock: &Lock,
        typed: Option<Symbols>,
        meter: &Meter,
    ) -> Result<RealJob, Error> {
        let symbols = typed.clone().unwrap_or_default();
        let mut job = RealJob::new(job)
            .maybe(self.tolerance, RealJob::tolerance)
            .maybe(self.budget, RealJob::budget)
            .maybe(self.order, RealJob::order);
        if let Some(text) = &self.known {
            let rings = known::read(text, lock, &symbols)?.0.into_iter().enumerate();
            job = rings.fold(job, |job, (ring, symbols)| job.known(ring, symbols));
        }
        if let Some(candidates) = &self.candidates {
            job = job.candidates(candidates.within(lock, typed, meter)?);
        }
        // A guess at the labels could rule out the wrong secrets, so they are those of the answer.
        match &self.tried {
            None => Ok(job),
            Some(TryList::Written(text)) => text.read(|text| {
                let (rest, ranges) = take_ranges(text, lock, &symbols, meter)?;
                let tries = read_tries(&rest, lock, Some(symbols), meter)?;
                let each = 48 + 8 * tries.rings() as u64;
                meter.afford("holding the tries that failed", tries.len() as u64 * each)?;
                let job = job.tried(tries.iter().map(<[u32]>::to_vec).collect());
                let ranges = ranges.into_iter();
                Ok(ranges.fold(job, |job, [first, last]| job.tried_range(first, last)))
            }),
            Some(numbered) => Ok(job.tried(numbered.within(lock, None, meter)?)),
        }
    }
}

/// A cover that is handed over as its matrix, and so may be too long to list.
struct Unlisted<'a>(&'a LockAnswer);

impl fmt::Display for Unlisted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Serialize for Unlisted<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.without_tries().serialize(serializer)
    }
}

impl Open {
    fn is_matrix(&self) -> bool {
        self.format == Some(ListFormat::Matrix)
    }

    /// Where the list goes. A format that is asked for is meant for a program, so with no file named
    /// it is a job's `file`, or all that the command prints.
    fn output(&self, reply: &Reply) -> Option<&Output> {
        match (&self.file, self.format) {
            (None, Some(_)) if reply.is_in_words() => Some(&Output::Screen),
            (None, Some(_)) if reply.is_held() || self.is_matrix() => Some(&Output::Key("file")),
            (file, _) => file.as_ref(),
        }
    }

    /// Writes the picture and the certificate, and gives the published bounds in words.
    fn about_whole_lock(
        &self,
        answer: &LockAnswer,
        published: Option<&PublishedTable>,
        reply: &mut Reply,
    ) -> Result<Option<String>, Error> {
        if self.svg.is_some() {
            let cube = Cube::new(answer)?;
            reply.file(self.svg.as_ref(), |out| write!(out, "{cube}"))?;
        }
        reply.file(self.certificate.as_ref(), |out| {
            out.write_all(answer.certificate().as_bytes())
        })?;
        let beside = published.map(|table| answer.beside(table));
        let keys = beside.iter().flat_map(|beside| beside.keys());
        keys.for_each(|(key, value)| reply.add(key, value));
        Ok(beside.map(|beside| beside.to_string()))
    }

    /// The `verdict`, the published bounds, the explanation, and the tries or where they are.
    fn tell(
        &self,
        verdict: impl FnOnce(&mut Reply) -> Result<(), Error>,
        [published, explanation]: [Option<String>; 2],
        tries: impl Fn(&mut Out) -> io::Result<()>,
        reply: &mut Reply,
    ) -> Result<(), Error> {
        if matches!(self.output(reply), Some(Output::Screen)) {
            return Ok(());
        }
        (explanation.iter()).for_each(|words| reply.add("explanation", words.clone()));
        verdict(reply)?;
        let file = self.file.as_ref().or(self.real.checklist.as_ref());
        reply.say(|out| {
            (published.iter()).try_for_each(|words| writeln!(out, "{words}"))?;
            (explanation.iter()).try_for_each(|words| writeln!(out, "\n{words}\n"))?;
            match file.and_then(Output::path) {
                Some(path) => writeln!(out, "The tries are in {}.", path.display()),
                None => tries(out),
            }
        })
    }

    fn give_real(
        &self,
        answer: &RealAnswer,
        published: Option<&PublishedTable>,
        reply: &mut Reply,
    ) -> Result<(), Error> {
        let export = answer.export(self.format.unwrap_or_default())?;
        reply.file(self.output(reply), |out| answer.write_export(&export, out))?;
        reply.file(self.real.checklist.as_ref(), |out| {
            answer.write_checklist(out)
        })?;
        let published = (answer.plain()).map_or(Ok(None), |plain| {
            self.about_whole_lock(plain, published, reply)
        })?;
        let more = [published, self.explain.then(|| answer.explanation())];
        self.tell(
            |reply| reply.answer(answer),
            more,
            |out| answer.write_tries(out),
            reply,
        )
    }

    fn give_plain(
        &self,
        answer: Arc<LockAnswer>,
        published: Option<&PublishedTable>,
        meter: &Meter,
        reply: &mut Reply,
    ) -> Result<(), Error> {
        if !self.is_matrix() {
            reply.admit(answer.symbol_count())?;
        }
        let (format, output) = (self.format.unwrap_or_default(), self.output(reply));
        if format == ListFormat::Plain && matches!(output, Some(Output::Key(_))) {
            meter.afford("holding the answer", answer.written_size())?;
        }
        let export = Export::new(format, answer.header(), || answer.matrix())?;
        reply.file(output, |out| {
            export.write(
                &|visit| answer.try_for_each(|attempt| visit(attempt, None)),
                out,
            )
        })?;
        let published = self.about_whole_lock(&answer, published, reply)?;
        let verdict = |reply: &mut Reply| match self.is_matrix() {
            true => reply.answer(&Unlisted(&answer)),
            false => reply.listed(answer.clone()),
        };
        let more = [published, self.explain.then(|| answer.explanation())];
        self.tell(verdict, more, |out| answer.write_tries(out), reply)
    }
}

impl Request for Open {
    fn answer(&self, budget: &Budget, reply: &mut Reply) -> Result<(), Error> {
        let meter = budget.start(None);
        let lock = (self.puzzle).usually_wrong(self.real.tolerance.is_none().into())?;
        let symbols = self.symbols.as_ref().or(self.puzzle.symbols()).cloned();
        (symbols.iter()).try_for_each(|symbols| symbols.check(lock.rings()))?;
        if self.svg.is_some() {
            Cube::sizes(&lock)?;
        }
        let start = (self.from.as_ref()).map(|list| list.within(&lock, symbols.clone(), &meter));
        let published = (self.published.as_ref())
            .map(|table| table.read(|text| PublishedTable::read(text, budget)));
        let published = published.transpose()?;
        let job = LockJob::new(lock.clone())
            .method(self.method)
            .seed(self.search.seed)
            .maybe(symbols.clone(), LockJob::symbols)
            .maybe(self.search.target, LockJob::target)
            .maybe(self.search.steps, LockJob::steps)
            .maybe(self.split, LockJob::split)
            .maybe(self.max_tries, LockJob::most_tries)
            .maybe(start.transpose()?, LockJob::start_from);
        if self.real.is_asked() {
            let answer = self.real.job(job, &lock, symbols, &meter)?.run(budget)?;
            return self.give_real(&answer, published.as_ref(), reply);
        }
        let job = if self.is_matrix() {
            job.unlisted()
        } else {
            job
        };
        self.give_plain(job.run(budget)?.into(), published.as_ref(), &meter, reply)
    }
}
