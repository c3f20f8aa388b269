//! A program that uses all of the released Rust API. That it compiles is most of the test.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use nimlock::game::{Game, GameAnswer, GameJob, Move, NimAnswer, NimJob, Position, Rules};
use nimlock::lock::{
    BoundsAnswer, BoundsJob, CheckAnswer, CheckJob, Layout, Lock, LockAnswer, LockJob, Method,
    Order, RealAnswer, RealJob, Symbols,
};
use nimlock::pool::{AuditAnswer, AuditJob, Condition, Coupon, PoolAnswer, PoolJob, Price};
use nimlock::quotient::{QuotientAnswer, QuotientJob};
use nimlock::sequence::{PeriodAnswer, PeriodJob, ValuesAnswer, ValuesJob};
use nimlock::{BigUint, Budget, Error, ErrorKind, Job, Outcome, Progress};
use serde::Serialize;

/// Holds each of the types to the traits.
macro_rules! implement {
    (($($traits:tt)+): $($type:ty),+) => {{
        fn holds<T: $($traits)+>() {}
        $(holds::<$type>();)+
    }};
}

/// Holds each function to its signature.
macro_rules! signatures {
    ($($function:expr => $signature:ty;)+) => {
        $(let _: $signature = $function;)+
    };
}

type Ran<T> = Result<T, Error>;
type Changes<'a> = Vec<(usize, &'a [BigUint])>;
type Visit = fn(&[u32]) -> Result<(), u8>;
type List = Vec<Vec<u32>>;

const _: fn() = || {
    implement!((Clone + Debug + Display + Serialize + Send + Sync + RefUnwindSafe):
        NimAnswer, Move, LockAnswer, RealAnswer, BoundsAnswer, CheckAnswer, PoolAnswer, AuditAnswer,
        QuotientAnswer, PeriodAnswer);
    implement!((Clone + Debug + Display + Serialize + Send + Sync): ValuesAnswer);
    implement!((Clone + Debug + Send + Sync + UnwindSafe):
        NimJob, LockJob, RealJob, BoundsJob, CheckJob, PoolJob, AuditJob, QuotientJob, ValuesJob,
        PeriodJob, GameAnswer<u8>);
    implement!((Clone + Debug + Display + Eq + FromStr<Err = Error> + Send + Sync + UnwindSafe):
        Rules, Lock, Symbols, Condition, Coupon, Price);
    implement!((Clone + Debug + Display + Eq + Send + Sync): Position, Error);
    implement!((Copy + Debug + Eq + Send + Sync): Method, Order, Layout, ErrorKind, Progress);
    implement!((Default + Clone + Debug + Send + Sync): Rules, Symbols, Method, Budget);
    implement!((Copy): Price, Move);
    implement!((Hash): Lock);
    implement!((Ord): Layout);
    implement!((std::error::Error + From<std::io::Error>): Error);
    implement!((FromStr<Err = Error> + Debug + Send + Sync): Job);
    implement!((Display + Debug + Send + Sync): Outcome);
    signatures! {
        Budget::time => fn(Budget, Duration) -> Budget;
        Budget::threads => fn(Budget, usize) -> Budget;
        Budget::memory => fn(Budget, u64) -> Budget;
        Budget::stop_flag => fn(Budget, Arc<AtomicBool>) -> Budget;
        Budget::on_progress => fn(Budget, fn(Progress)) -> Budget;
        Error::kind => fn(&Error) -> ErrorKind;
        Job::run => fn(&Job, &Budget) -> Ran<Outcome>;
        Outcome::write_json => fn(&Outcome, Vec<u8>) -> std::io::Result<()>;

        nimlock::game::nim_product => fn(u64, u64) -> u64;
        Rules::max_take => fn(u8) -> Ran<Rules>;
        Rules::graph_in => fn(&str, Option<nimlock::game::GraphFormat>, &Budget) -> Ran<Rules>;
        Position::new => fn(&Rules, [u128; 2]) -> Ran<Position>;
        Position::parse => fn(&Rules, &str) -> Ran<Position>;
        Position::heaps => fn(&Position) -> &[BigUint];
        NimJob::new => fn(Position) -> NimJob;
        NimJob::misere => fn(NimJob, bool) -> NimJob;
        NimJob::most_moves => fn(NimJob, usize) -> NimJob;
        NimJob::explain => fn(NimJob, bool) -> NimJob;
        NimJob::run => fn(&NimJob, &Budget) -> Ran<NimAnswer>;
        NimAnswer::first_wins => fn(&NimAnswer) -> bool;
        NimAnswer::value => fn(&NimAnswer) -> Option<&BigUint>;
        NimAnswer::moves => fn(&NimAnswer) -> Vec<Move<'_>>;
        NimAnswer::has_all_moves => fn(&NimAnswer) -> bool;
        NimAnswer::explanation => fn(&NimAnswer) -> Option<&str>;
        |made| made.changes().collect() => fn(Move<'_>) -> Changes<'_>;

        ValuesJob::new => fn(Rules, u64) -> ValuesJob;
        ValuesJob::direct => fn(ValuesJob, bool) -> ValuesJob;
        ValuesJob::checkpoint => fn(ValuesJob, PathBuf) -> ValuesJob;
        ValuesJob::run => fn(&ValuesJob, &Budget) -> Ran<ValuesAnswer>;
        |answer| answer.values().clone().collect() => fn(&ValuesAnswer) -> Vec<u64>;
        ValuesAnswer::shortfall => fn(&ValuesAnswer) -> Option<&Error>;
        PeriodJob::new => fn(Rules) -> PeriodJob;
        PeriodJob::heaps => fn(PeriodJob, u64) -> PeriodJob;
        PeriodJob::run => fn(&PeriodJob, &Budget) -> Ran<PeriodAnswer>;
        PeriodAnswer::period => fn(&PeriodAnswer) -> Option<&BigUint>;
        PeriodAnswer::preperiod => fn(&PeriodAnswer) -> Option<u64>;
        QuotientJob::new => fn(Rules) -> QuotientJob;
        QuotientJob::largest_heap => fn(QuotientJob, u64) -> QuotientJob;
        QuotientJob::run => fn(&QuotientJob, &Budget) -> Ran<QuotientAnswer>;
        QuotientAnswer::order => fn(&QuotientAnswer) -> usize;
        QuotientAnswer::losing_elements => fn(&QuotientAnswer) -> Vec<String>;
        QuotientAnswer::is_complete => fn(&QuotientAnswer) -> bool;
        QuotientAnswer::largest_heap => fn(&QuotientAnswer) -> Option<u64>;

        Lock::new => fn([u32; 3]) -> Ran<Lock>;
        Lock::with_wrong => fn(Lock, usize) -> Ran<Lock>;
        Lock::with_matching => fn(Lock, usize) -> Ran<Lock>;
        Lock::rings => fn(&Lock) -> &[u32];
        Lock::wrong => fn(&Lock) -> usize;
        Lock::combinations => fn(&Lock) -> BigUint;
        LockJob::new => fn(Lock) -> LockJob;
        LockJob::method => fn(LockJob, Method) -> LockJob;
        LockJob::target => fn(LockJob, u64) -> LockJob;
        LockJob::seed => fn(LockJob, u64) -> LockJob;
        LockJob::steps => fn(LockJob, u64) -> LockJob;
        LockJob::split => fn(LockJob, u32) -> LockJob;
        LockJob::start_from => fn(LockJob, List) -> LockJob;
        LockJob::symbols => fn(LockJob, Symbols) -> LockJob;
        LockJob::most_tries => fn(LockJob, u64) -> LockJob;
        LockJob::run => fn(&LockJob, &Budget) -> Ran<LockAnswer>;
        LockAnswer::size => fn(&LockAnswer) -> u64;
        LockAnswer::lower => fn(&LockAnswer) -> u64;
        LockAnswer::is_optimal => fn(&LockAnswer) -> bool;
        LockAnswer::method => fn(&LockAnswer) -> &str;
        LockAnswer::tries => fn(&LockAnswer) -> List;
        LockAnswer::try_for_each => fn(&LockAnswer, Visit) -> Result<(), u8>;
        LockAnswer::explanation => fn(&LockAnswer) -> String;
        LockAnswer::certificate => fn(&LockAnswer) -> String;
        RealJob::new => fn(LockJob) -> RealJob;
        RealJob::tolerance => fn(RealJob, u32) -> RealJob;
        RealJob::known => fn(RealJob, usize, [u32; 2]) -> RealJob;
        RealJob::tried => fn(RealJob, List) -> RealJob;
        RealJob::budget => fn(RealJob, u64) -> RealJob;
        RealJob::order => fn(RealJob, Order) -> RealJob;
        RealJob::run => fn(&RealJob, &Budget) -> Ran<RealAnswer>;
        RealAnswer::size => fn(&RealAnswer) -> u64;
        RealAnswer::tries => fn(&RealAnswer) -> List;
        RealAnswer::secrets => fn(&RealAnswer) -> &BigUint;
        RealAnswer::opened => fn(&RealAnswer) -> BigUint;
        RealAnswer::is_optimal => fn(&RealAnswer) -> bool;
        RealAnswer::mean_tries => fn(&RealAnswer) -> Option<f64>;
        RealAnswer::clicks => fn(&RealAnswer) -> Option<u64>;
        BoundsJob::new => fn(Lock) -> BoundsJob;
        BoundsJob::run => fn(&BoundsJob, &Budget) -> Ran<BoundsAnswer>;
        BoundsAnswer::lower => fn(&BoundsAnswer) -> &BigUint;
        BoundsAnswer::upper => fn(&BoundsAnswer) -> &BigUint;
        BoundsAnswer::certificate => fn(&BoundsAnswer) -> String;
        CheckJob::new => fn(String) -> CheckJob;
        CheckJob::rings => fn(CheckJob, [u32; 3]) -> CheckJob;
        CheckJob::wrong => fn(CheckJob, usize) -> CheckJob;
        CheckJob::matching => fn(CheckJob, usize) -> CheckJob;
        CheckJob::symbols => fn(CheckJob, Symbols) -> CheckJob;
        CheckJob::tolerance => fn(CheckJob, u32) -> CheckJob;
        CheckJob::known => fn(CheckJob, &'static str) -> CheckJob;
        CheckJob::layout => fn(CheckJob, Layout) -> CheckJob;
        CheckJob::run => fn(&CheckJob, &Budget) -> Ran<CheckAnswer>;
        CheckAnswer::holds => fn(&CheckAnswer) -> bool;
        CheckAnswer::lock => fn(&CheckAnswer) -> &Lock;
        CheckAnswer::witness => fn(&CheckAnswer) -> Option<&[u32]>;

        Coupon::of_counts => fn(usize, usize, usize) -> Ran<Coupon>;
        Coupon::matches => fn(&Coupon) -> usize;
        Coupon::guarantee => fn(&Coupon) -> usize;
        Coupon::with_guarantee => fn(Coupon, usize) -> Ran<Coupon>;
        Coupon::only => fn(Coupon, Condition) -> Coupon;
        Coupon::only_outcomes => fn(Coupon, &str) -> Ran<Coupon>;
        PoolJob::new => fn(Coupon) -> PoolJob;
        PoolJob::method => fn(PoolJob, Method) -> PoolJob;
        PoolJob::target => fn(PoolJob, u64) -> PoolJob;
        PoolJob::seed => fn(PoolJob, u64) -> PoolJob;
        PoolJob::steps => fn(PoolJob, u64) -> PoolJob;
        PoolJob::start_from => fn(PoolJob, &str) -> Ran<PoolJob>;
        PoolJob::budget => fn(PoolJob, u64) -> PoolJob;
        PoolJob::chances => fn(PoolJob, &str) -> Ran<PoolJob>;
        PoolJob::price => fn(PoolJob, Price) -> PoolJob;
        PoolJob::run => fn(&PoolJob, &Budget) -> Ran<PoolAnswer>;
        PoolAnswer::rows => fn(&PoolAnswer) -> Vec<String>;
        PoolAnswer::is_guaranteed => fn(&PoolAnswer) -> bool;
        PoolAnswer::chance => fn(&PoolAnswer) -> Option<f64>;
        PoolAnswer::cost => fn(&PoolAnswer) -> Option<Price>;
        AuditJob::new => fn(Coupon, &'static str) -> AuditJob;
        AuditJob::columns => fn(AuditJob, bool) -> AuditJob;
        AuditJob::run => fn(&AuditJob, &Budget) -> Ran<AuditAnswer>;
        AuditAnswer::holds => fn(&AuditAnswer) -> bool;
        AuditAnswer::guarantee => fn(&AuditAnswer) -> usize;
        AuditAnswer::witness => fn(&AuditAnswer) -> Option<String>;
    }
    use ErrorKind::*;
    let _ = [Input, Limit, File, ClosedPipe, Internal];
    let _ = |progress| match progress {
        Progress::Tries { best, lower, .. } => (lower, best),
        Progress::Cells { done, total, .. } | Progress::Heaps { done, total, .. } => (done, total),
        _ => (0u64, None::<u64>),
    };
};

#[test]
fn a_users_game_needs_only_its_moves() {
    struct Countdown;
    impl Game for Countdown {
        type Position = u8;
        fn moves(&self, &left: &u8) -> Vec<Vec<u8>> {
            (0..left).map(|left| vec![left]).collect()
        }
    }
    let job = GameJob::new(&Countdown, [1, 2]).misere(false);
    let answer: GameAnswer<u8> = job.run(&Budget::default()).unwrap();
    assert_eq!((answer.first_wins(), answer.value()), (true, 3u64));
    assert_eq!(answer.moves(), [(1usize, vec![1u8])]);
    assert_eq!(Countdown.owned_bytes(&1), 0usize);
}
