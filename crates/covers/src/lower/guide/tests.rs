//! Each rule against true optima and plain twins, and each way to forge a classification.

use nimlock_limits::Limits;
use nimlock_verify::bound::*;
use num_bigint::BigUint;

use super::plain_game::PlainGame;
use super::*;

trait Unlimited {
    fn bound(&self, lock: &Lock) -> Result<BigUint, Flaw>;
}

impl Unlimited for Proof {
    fn bound(&self, lock: &Lock) -> Result<BigUint, Flaw> {
        self.check(lock, &Finder, &Limits::NONE)
    }
}

fn lock(rings: &[u32], wrong: usize) -> Lock {
    Lock::new(rings.to_vec(), wrong).unwrap()
}

pub(super) fn every_word(radices: &[u32]) -> Vec<Vec<u32>> {
    radices.iter().fold(vec![Vec::new()], |words, &radix| {
        let longer =
            |word: &Vec<u32>| Vec::from_iter((0..radix).map(|digit| [word, &[digit][..]].concat()));
        words.iter().flat_map(longer).collect()
    })
}

fn game(lower: u32, strides: &[u16]) -> Proof {
    let strides = strides.to_vec();
    Game { lower, strides }.into()
}

/// Whether `length` tries can open all of `shut`: one of them opens the first.
fn can_open(lock: &Lock, tries: &[Vec<u32>], shut: &[Vec<u32>], length: u32) -> bool {
    let Some(first) = shut.first() else {
        return true;
    };
    lock.opened_by_one_try() * length >= shut.len().into()
        && tries
            .iter()
            .filter(|attempt| lock.opens(attempt, first))
            .any(|attempt| {
                let rest: Vec<_> = shut
                    .iter()
                    .filter(|s| !lock.opens(attempt, s))
                    .cloned()
                    .collect();
                can_open(lock, tries, &rest, length - 1)
            })
}

#[test]
fn no_rule_passes_the_true_optimum_and_exhaustion_reaches_it() {
    let threes = [
        [2, 2, 2],
        [3, 2, 2],
        [3, 3, 2],
        [3, 3, 3],
        [4, 3, 2],
        [4, 3, 3],
        [4, 4, 2],
    ];
    let mut locks: Vec<Lock> = threes.iter().map(|rings| lock(rings, 1)).collect();
    locks.extend((0..5).flat_map(|wrong| [lock(&[2; 4], wrong), lock(&[2; 6], wrong + 2)]));
    locks.extend([
        lock(&[2; 5], 1),
        lock(&[3; 4], 2),
        lock(&[3, 3, 2, 2], 2),
        lock(&[4, 4], 1),
    ]);
    for lock in locks {
        let words = every_word(lock.rings());
        let optimum = (1..)
            .find(|&length| can_open(&lock, &words, &words, length))
            .unwrap();
        let lower = optimum + 1;
        let claims = [
            Proof::from(Exhaustion { lower }),
            Proof::from(Partitions { lower }),
            game(lower, &[]),
            Proof::from(LoneTry {
                proof: Box::new(Partitions { lower: optimum }.into()),
            }),
            Proof::from(ThinLayer { lower }),
            Proof::from(ThreeMatches { lower }),
            Proof::from(LayerPatterns { lower }),
        ];
        for proof in Proof::formulas().chain(claims) {
            assert!(
                !proof.bound(&lock).is_ok_and(|b| b > optimum.into()),
                "{proof:?} on {lock:?}"
            );
        }
        assert!(
            optimum > 13
                || Proof::from(Partitions { lower: optimum })
                    .bound(&lock)
                    .is_ok(),
            "{lock:?}"
        );
        assert!(
            Proof::from(Exhaustion { lower: optimum })
                .bound(&lock)
                .is_ok(),
            "{lock:?}"
        );
    }
}

#[test]
fn partitions_agree_with_going_through_every_list() {
    let shapes: [&[u32]; 7] = [
        &[2; 7],
        &[3, 2, 2, 2, 2],
        &[3, 3, 2, 2, 2],
        &[3, 3, 3, 2],
        &[3; 4],
        &[4, 3, 3, 2],
        &[5, 4, 3],
    ];
    let (mut proved, mut refused) = (0, 0);
    for lock in shapes
        .iter()
        .flat_map(|rings| (1..rings.len()).map(|wrong| lock(rings, wrong)))
    {
        for lower in 2..=6 {
            let plain = Proof::from(Exhaustion { lower }).bound(&lock).is_ok();
            assert_eq!(
                Proof::from(Partitions { lower }).bound(&lock).is_ok(),
                plain,
                "{lower} for {lock:?}"
            );
            let style = Style {
                smaller: 0,
                positions: 10,
                ahead: true,
                sift_after: None,
            };
            let found = classify(&lock, lower, &style, &mut Work::new(&Limits::NONE));
            let checked = found.map(|found| Proof::from(found).bound(&lock).unwrap());
            assert_eq!(checked.is_ok(), plain, "{lower} for {lock:?}");
            (proved, refused) = (proved + u32::from(plain), refused + u32::from(!plain));
        }
    }
    assert!(proved > 30 && refused > 30);
}

#[test]
fn three_matches_proves_only_games_that_are_won_and_most_of_those() {
    let (mut won, mut proved) = (0, 0);
    for (symbols, rings) in [
        (2, 3),
        (2, 4),
        (2, 5),
        (3, 4),
        (3, 5),
        (3, 6),
        (4, 5),
        (4, 6),
    ] {
        let lock = Lock::new(vec![symbols; rings], rings - 3).unwrap();
        for tries in 1..=13 {
            let wins = PlainGame::leaves_a_secret(&lock, tries);
            let proves = Proof::from(ThreeMatches { lower: tries + 1 })
                .bound(&lock)
                .is_ok();
            assert!(wins || !proves, "{tries} tries on {lock:?}");
            (won, proved) = (won + u32::from(wins), proved + u32::from(proves));
        }
    }
    assert!(proved * 10 >= won * 9, "{proved} of {won}");
}

#[test]
fn the_game_proves_only_games_that_are_won_and_most_of_those() {
    let (mut won, mut proved, mut coarsely) = (0, 0, 0);
    for (symbols, rings, matching) in [
        (2, 5, 4),
        (2, 7, 5),
        (2, 7, 6),
        (3, 5, 3),
        (3, 6, 4),
        (4, 4, 2),
    ] {
        let lock = Lock::new(vec![symbols; rings], rings - matching).unwrap();
        for tries in 1..=7 {
            let wins = PlainGame::leaves_a_secret(&lock, tries);
            let [fine, coarse] =
                [&[][..], &[2]].map(|strides| game(tries + 1, strides).bound(&lock).is_ok());
            assert!(wins || !(fine || coarse), "{tries} tries on {lock:?}");
            won += u32::from(wins);
            (proved, coarsely) = (proved + u32::from(fine), coarsely + u32::from(coarse));
        }
    }
    assert!(proved * 10 >= won * 9 && coarsely > 0, "{proved} of {won}");
}

#[test]
fn a_coarse_game_proves_nearly_as_much_as_a_fine_one_and_never_more() {
    for (lock, strides) in [(lock(&[8; 6], 2), &[3][..]), (lock(&[4; 8], 3), &[2])] {
        let most = |strides| {
            let proves = |lower| game(lower, strides).bound(&lock).is_ok();
            crate::lower::climb::highest(&BigUint::ZERO, proves).unwrap()
        };
        let (fine, coarse) = (most(&[]), most(strides));
        assert!(coarse <= fine && 2 * coarse > fine, "{coarse} and {fine}");
    }
}

#[test]
fn prices_that_are_too_low_prove_nothing() {
    struct Careless;
    impl Guide for Careless {
        fn pricer(&self) -> Pricer {
            Box::new(|line, work| line.test(i32::MAX, [0; 7], work).map(drop))
        }

        fn classify(&self, _: &Lock, lower: u32, _: &mut Work) -> Result<Classification, Flaw> {
            let trees = Vec::new();
            Ok(Classification { lower, trees })
        }
    }
    let lock = lock(&[4; 4], 1);
    for proof in [game(20, &[]), Partitions { lower: 24 }.into()] {
        assert!(proof.bound(&lock).is_ok());
        assert!(proof.check(&lock, &Careless, &Limits::NONE).is_err());
    }
}

/// The optima are those of Kéri's tables.
#[test]
fn a_classification_stops_at_the_optimum() {
    let mixed = [3, 3, 2, 2, 2];
    for (lock, optimum) in [
        (lock(&[3; 5], 1), 27),
        (lock(&[4; 4], 1), 24),
        (lock(&[2; 6], 1), 12),
        (lock(&[5; 4], 2), 11),
        (lock(&mixed, 1), 12),
        (lock(&[3; 5], 2), 8),
    ] {
        let cases = |lower| crate::lower::climb::cases(&lock, lower, 10_000, &Limits::NONE);
        assert_eq!(cases(optimum).unwrap().bound(&lock), Ok(optimum.into()));
        let opens = Flaw::False(format!("a list of {optimum} tries opens the lock"));
        assert_eq!(cases(optimum + 1), Err(opens), "{lock:?}");
    }
}

#[test]
fn a_forged_classification_is_refused() {
    let lock = lock(&[2; 7], 2);
    let found = classify(&lock, 7, &Style::default(), &mut Work::new(&Limits::NONE)).unwrap();
    let flaw = |forge: &dyn Fn(&mut Classification)| {
        let mut forged = found.clone();
        forge(&mut forged);
        Proof::from(forged).bound(&lock).unwrap_err().to_string()
    };
    let steps = &found.trees[0].steps;
    let map = steps.split(' ').max_by_key(|map| map.len()).unwrap();
    // Half a ring, a symbol twice, a ring twice, no such symbol, and the case at hand.
    for wrong in ["0", "0023", "0101", "01~}", "01"] {
        let forged = format!("{wrong} {steps}");
        assert!(flaw(&|proof| proof.trees[0].steps = forged.clone()).contains("no refuted case"));
    }
    let torn = format!("{}{}{}", &map[..1], &map[2..], &map[1..2]);
    assert!(
        flaw(&|proof| proof.trees[0].steps = steps.replace(map, &torn)).contains("no refuted case")
    );
    assert!(flaw(&|proof| proof.trees[0].steps.truncate(2)).contains("missing"));
    assert!(flaw(&|proof| proof.trees[0].steps.push(' ')).contains("past the last"));
    assert!(flaw(&|proof| proof.trees.clear()).contains("no cases"));
    assert!(flaw(&|proof| proof.lower = 8).contains("no cases"));
    assert!(flaw(&|proof| proof.trees[0].tries = vec![200; 3]).contains("too many"));
    assert!(flaw(&|proof| proof.trees[0].rings[3] = 0).contains("out of"));
}

fn sifted(lock: &Lock, lower: u32) -> Result<Classification, Flaw> {
    let style = Style {
        positions: lower % 2,
        sift_after: Some(0),
        ..Style::default()
    };
    classify(lock, lower, &style, &mut Work::new(&Limits::NONE))
}

/// A sieve that lost a case would miss the few shortest lists. The optima are those of Kéri's tables.
#[test]
fn a_sieve_stops_at_the_optimum() {
    let mut sieves = 0;
    for (symbols, rings, wrong, optimum) in [
        (2, 4, 1, 4),
        (2, 5, 1, 7),
        (2, 6, 1, 12),
        (2, 6, 2, 4),
        (2, 7, 2, 7),
        (2, 9, 3, 7),
        (2, 11, 4, 7),
        (3, 3, 1, 5),
        (3, 4, 1, 9),
        (3, 5, 2, 8),
        (3, 6, 3, 6),
        (4, 3, 1, 8),
        (4, 4, 2, 7),
    ] {
        let lock = lock(&vec![symbols; rings], wrong);
        let found = sifted(&lock, optimum).unwrap();
        sieves += found
            .trees
            .iter()
            .filter(|tree| tree.sieve.is_some())
            .count();
        assert_eq!(Proof::from(found).bound(&lock), Ok(optimum.into()));
        let opens = Flaw::False(format!("a list of {optimum} tries opens the lock"));
        assert_eq!(sifted(&lock, optimum + 1), Err(opens), "{lock:?}");
    }
    assert!(sieves >= 5, "{sieves}");
}

#[test]
fn a_forged_sieve_is_refused() {
    let lock = lock(&[2; 9], 3);
    let found = sifted(&lock, 7).unwrap();
    let flaw = |forge: &dyn Fn(&mut classification::Tree, &mut classification::Sieve)| {
        let mut forged = found.clone();
        let tree = forged.trees.last_mut().unwrap();
        let mut sieve = tree.sieve.take().unwrap();
        forge(tree, &mut sieve);
        tree.sieve = Some(sieve);
        Proof::from(forged).bound(&lock).unwrap_err().to_string()
    };
    assert!(flaw(&|_, sieve| sieve.weights[0][0] = 127).contains("not safe"));
    assert!(flaw(&|_, sieve| sieve.weights[3].fill(0)).contains("not safe"));
    assert!(flaw(&|_, sieve| sieve.weights.truncate(3)).contains("does not fit"));
    assert!(flaw(&|tree, _| tree.rings[0] = 3).contains("does not fit"));
    assert!(flaw(&|tree, _| tree.steps.insert_str(0, "01 ")).contains("no refuted case"));
    assert!(flaw(&|tree, _| tree.steps.clear()).contains("missing"));
}
