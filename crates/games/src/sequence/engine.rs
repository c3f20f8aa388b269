//! Choosing the method for each stretch of heaps, from what the heaps before it were like.

use std::sync::Arc;

use nimlock_limits::{Exceeded, Limits};
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::colouring::{Census, Colouring, Outlook};
use super::dense::{self, Dense, Plan};
use super::kernel::Kernel;
use super::moves::Moves;
use super::plain;
use super::sparse::{self, Sparse};
use super::triples::Triples;
use super::values::{Values, chunks, reserve, with_list};
use crate::rules::HeapRule;

/// Heaps that come from the definition, past the largest that a code can take whole. The other
/// methods rely on every take of a code leaving something.
const PLAIN_START: usize = 32;

/// The shortest stretch.
const LEAST_STRETCH: usize = 64;

/// A stretch adds at most one heap for this many before it, so that its plan stays apt.
const STRETCH_SHARE: usize = 4;

/// The most recent heaps that a plan looks at: enough to see one rare heap in a pipeline's worth.
const SAMPLE: usize = 1 << 15;

/// What the methods keep from one stretch to the next. The values alone can rebuild it.
#[derive(Clone, Debug)]
pub(super) struct Engine {
    pub(super) kernel: Kernel,
    census: Census,
    sparse: Option<Sparse>,
    /// The colouring under which the sparse method was outgrown, if it was.
    outgrown: Option<Colouring>,
    dense: Dense,
    triples: Triples,
    pool: Option<Arc<ThreadPool>>,
}

impl Engine {
    pub(super) fn new(kernel: Kernel) -> Self {
        Self {
            kernel,
            census: Census::default(),
            sparse: None,
            outgrown: None,
            dense: Dense::default(),
            triples: Triples::default(),
            pool: None,
        }
    }

    /// Where the stretch that starts at `heap` ends.
    pub(super) fn stretch_end(heap: usize) -> usize {
        heap.saturating_add(LEAST_STRETCH.max(heap / STRETCH_SHARE))
    }

    /// Appends values, none past `heaps`. Of two calls in a row, one appends some.
    pub(super) fn advance(
        &mut self,
        rule: &HeapRule,
        values: &mut Values,
        heaps: usize,
        limits: &Limits,
    ) -> Result<(), Exceeded> {
        with_list!(&mut *values, list => reserve(list, heaps))?;
        for chunk in chunks(self.census.heaps() as usize..values.len()) {
            limits.reached(values.len() as u64)?;
            with_list!(&*values, list => self.census.count(&list[chunk]));
        }
        let Some(moves) = Moves::new(rule, heaps) else {
            return by_definition(rule, values, heaps, limits);
        };
        let plain_end = match rule {
            HeapRule::Code(code) => code.digits().len() + PLAIN_START,
            _ => PLAIN_START,
        };
        match values {
            _ if values.len() < plain_end => {
                by_definition(rule, values, heaps.min(plain_end), limits)
            }
            _ if !moves.triples.is_empty() => self.by_triples(&moves, values, heaps, limits),
            Values::Narrow(values) if self.census.largest() < dense::VALUE_LIMIT.into() => {
                self.by_pairs(rule, &moves, values, heaps, limits)
            }
            _ => by_definition(rule, values, heaps, limits),
        }
    }

    fn by_triples(
        &mut self,
        moves: &Moves,
        values: &mut Values,
        heaps: usize,
        limits: &Limits,
    ) -> Result<(), Exceeded> {
        while values.len() < heaps {
            let largest = self.census.largest() as u32;
            let value = with_list!(&*values, list => self.triples.next_value(moves, list, largest, limits))?;
            values.push(value);
            self.census.count(&[value]);
        }
        Ok(())
    }

    /// Runs the sparse method or the dense one, whichever should be faster.
    fn by_pairs(
        &mut self,
        rule: &HeapRule,
        moves: &Moves,
        values: &mut Vec<u16>,
        heaps: usize,
        limits: &Limits,
    ) -> Result<(), Exceeded> {
        let (vectors, heap) = (self.kernel.vectors(), values.len());
        let (colouring, rare) = (self.census.sparsest(rule)).unwrap_or((Colouring::ALL_COMMON, 0));
        let outlook = outlook(values, colouring, rare);
        let plan = Plan::new(outlook, moves, vectors, heap);
        let threads = |gains| if gains { limits.threads } else { 1 };
        let dense_threads = threads(plan.suits_threads(moves, heap));
        self.sparse.take_if(|old| old.colouring() != colouring);

        if let Some(vectors) =
            vectors.filter(|_| heap >= sparse::START && self.outgrown != Some(colouring))
        {
            let cost = Sparse::cost(outlook, moves, vectors, heap);
            let block = Sparse::block(outlook, cost, heap);
            let sparse_threads = threads(block.is_some());
            if cost / (sparse_threads as f64) < plan.cost / dense_threads as f64 {
                self.dense = Dense::default();
                let pool = self.pool(sparse_threads);
                let stretch = (heaps, cost, block.filter(|_| pool.is_some()));
                let sparse = self
                    .sparse
                    .get_or_insert_with(|| Sparse::new(colouring, moves));
                let result = within(pool, || {
                    sparse.run(values, (moves, vectors), stretch, limits)
                });
                self.outgrown = sparse.is_outgrown().then_some(colouring);
                return result;
            }
        }
        self.sparse = None;
        let pool = self.pool(dense_threads);
        let stretch = (heaps, pool.as_ref().map_or(1, |_| dense_threads));
        let values = (values, self.census.largest() as u16);
        within(pool, || {
            self.dense.run(values, (moves, plan), stretch, limits)
        })
    }

    /// A pool of that many threads; `None` for one, or if the system will not start them.
    fn pool(&mut self, threads: usize) -> Option<Arc<ThreadPool>> {
        if threads == 1 {
            return None;
        }
        if (self.pool.as_ref()).is_none_or(|pool| pool.current_num_threads() != threads) {
            let pool = ThreadPoolBuilder::new().num_threads(threads).build();
            self.pool = pool.ok().map(Arc::new);
        }
        self.pool.clone()
    }
}

fn within<T: Send>(pool: Option<Arc<ThreadPool>>, work: impl FnOnce() -> T + Send) -> T {
    match pool {
        Some(pool) => pool.install(work),
        None => work(),
    }
}

fn outlook(values: &[u16], colouring: Colouring, rare: u64) -> Outlook {
    let first = values.len() - SAMPLE.min(values.len() / STRETCH_SHARE);
    let recent = &values[first..];
    let is_rare = |&(heap, &value): &(u64, &u16)| colouring.is_rare(heap, value.into());
    Outlook {
        colouring,
        rare,
        rare_rate: (first as u64..).zip(recent).filter(is_rare).count() as f64
            / recent.len() as f64,
        largest: recent.iter().copied().max().unwrap_or(0),
    }
}

fn by_definition(
    rule: &HeapRule,
    values: &mut Values,
    heaps: usize,
    limits: &Limits,
) -> Result<(), Exceeded> {
    for heap in values.len()..heaps {
        limits.reached(heap as u64)?;
        let value = with_list!(&*values, list => plain::next_value(rule, list));
        values.push(value);
    }
    Ok(())
}
