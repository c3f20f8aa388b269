//! The constraints against real covers, from the definition, and each way to forge a certificate.

use nimlock_limits::Limits;

use super::*;
use crate::bound::Proof;
use crate::odometer::every_word;

fn unlimited() -> Work<'static> {
    Work::new(&Limits::NONE)
}

/// Tiny locks, each with covers from a greedy pass in several orders, and one with a spare try.
fn covers() -> Vec<(Lock, Vec<Vec<u32>>)> {
    let locks: [(&[u32], usize); 7] = [
        (&[2; 4], 1),
        (&[2; 6], 2),
        (&[3; 3], 1),
        (&[4; 3], 1),
        (&[3, 3, 2, 2], 1),
        (&[3, 2, 2, 2], 2),
        (&[5, 3, 2], 1),
    ];
    let mut covers = Vec::new();
    for (rings, wrong) in locks {
        let (lock, words) = (Lock::new(rings.to_vec(), wrong).unwrap(), every_word(rings));
        for stride in [1, 7, 11] {
            let mut cover: Vec<Vec<u32>> = Vec::new();
            for word in (0..words.len()).map(|at| &words[at * stride % words.len()]) {
                let spare = stride == 11 && cover.len() == 1;
                if spare || !cover.iter().any(|tried| lock.opens(tried, word)) {
                    cover.push(word.clone());
                }
            }
            covers.push((lock.clone(), cover));
        }
    }
    covers
}

/// The number of the triple `(w,u,v)`, as the file format defines it.
fn number(lock: &Lock, [w, u, v]: [&Vec<u32>; 3]) -> u64 {
    let (mut number, mut unit, mut ring) = (0, 1, 0);
    for run in lock.rings().chunk_by(|a, b| a == b) {
        let base = run.len() as u64 + 1;
        for i in ring..ring + run.len() {
            number += unit
                * match (w[i] == u[i], w[i] == v[i], u[i] == v[i]) {
                    (true, true, _) => 0,
                    (false, true, _) => 1,
                    (true, false, _) => base,
                    (false, false, true) => base.pow(2),
                    (false, false, false) => base.pow(3),
                };
        }
        (unit, ring) = (unit * base.pow(4), ring + run.len());
    }
    number
}

/// For each triple's number, how many triples of these words have it.
fn census(lock: &Lock, firsts: &[Vec<u32>], words: &[Vec<u32>]) -> Form {
    let mut counts = Form::new();
    for (w, u) in firsts
        .iter()
        .flat_map(|w| words.iter().map(move |u| (w, u)))
    {
        words
            .iter()
            .for_each(|v| add(&mut counts, number(lock, [w, u, v]), 1.into()));
    }
    counts
}

/// The `y` of a cover, all multiplied by the value at [`CONSTANT`].
fn chances(lock: &Lock, cover: &[Vec<u32>]) -> Form {
    let words = every_word(lock.rings());
    let (all, held) = (
        census(lock, &words[..1], &words),
        census(lock, cover, cover),
    );
    // No larger prime divides a number of triples of these locks.
    let scale = BigInt::from(2 * 3 * 5).pow(16);
    let chance = |(triple, count): (&u64, &BigInt)| {
        let count = count * words.len();
        assert_eq!(&scale % &count, BigInt::ZERO);
        (
            *triple,
            held.get(triple).cloned().unwrap_or_default() * &scale / count,
        )
    };
    let mut y: Form = all.iter().map(chance).collect();
    y.insert(CONSTANT, scale);
    y
}

/// By elimination with no fractions: no pivot is negative, and a zero one has a zero row.
fn is_semidefinite(mut matrix: Vec<Vec<BigInt>>) -> bool {
    let mut before = BigInt::from(1);
    while let Some(row) = matrix.pop() {
        let pivot = &row[matrix.len()];
        if *pivot <= BigInt::ZERO {
            if row[..=matrix.len()].iter().any(|x| *x != BigInt::ZERO) {
                return false;
            }
            continue;
        }
        for (i, other) in matrix.iter_mut().enumerate() {
            for (x, y) in other.iter_mut().zip(&row) {
                *x = (&*x * pivot - &row[i] * y) / &before;
            }
        }
        before = pivot.clone();
    }
    true
}

fn shapes(triples: &Triples) -> Vec<Vec<[usize; 2]>> {
    let radices = Vec::from_iter(triples.sizes().flat_map(|(_, n)| [n as u32 + 1; 2]));
    let shape = |digits: Vec<u32>| {
        digits
            .chunks(2)
            .map(|ak| [ak[0] as usize, ak[1] as usize])
            .collect()
    };
    let mut shapes: Vec<Vec<_>> = every_word(&radices).into_iter().map(shape).collect();
    shapes.retain(|shape| triples.block(shape, &mut unlimited()).is_ok());
    shapes
}

/// Van Wee's rounding with each weight of the centre, and a second round on top of the first.
fn cuts(triples: &Triples, wrong: u32) -> Vec<Cut> {
    let around = |law, centre, divisor| {
        let term = |at: Vec<usize>| (law, at.clone(), if at.contains(&1) { 1 } else { centre });
        Cut {
            sum: triples.distances(1).into_iter().map(term).collect(),
            pairs: None,
            divisor,
        }
    };
    let pairs = |(pairs, divisor)| Cut {
        sum: Vec::new(),
        pairs: Some(pairs),
        divisor,
    };
    let pairs = [([0, 1], 99), ([1, 1], 99), ([3, 2], 99), ([3, 1], 2)].map(pairs);
    let first = (0..=wrong).map(|centre| around(0, centre, wrong + 1));
    first
        .chain([around(1, 2, wrong + 2), around(2, 0, 5)])
        .chain(pairs.into_iter().filter(|_| triples.lock.rings()[0] == 2))
        .collect()
}

/// Whether every block and every product of every factor holds for these words.
fn obeys(lock: &Lock, words: &[Vec<u32>]) -> bool {
    let work = &mut unlimited();
    let (triples, y) = (Triples::new(lock, work).unwrap(), chances(lock, words));
    let factors = triples
        .factors(&cuts(&triples, lock.wrong() as u32), work)
        .unwrap();
    let blocks = Vec::from_iter(
        shapes(&triples)
            .iter()
            .map(|shape| triples.block(shape, work).unwrap()),
    );
    factors.iter().all(|factor| {
        let moment = |&triple: &u64| {
            let form = triples
                .times(factor, &Form::from([(triple, 1.into())]), work)
                .unwrap();
            (
                triple,
                form.iter().map(|(t, x)| x * &y[&triples.unknown(*t)]).sum(),
            )
        };
        let moments: Form = y.keys().map(moment).collect();
        let products = triples
            .all()
            .iter()
            .flat_map(|&triple| [0, 1, 2].map(|kind| triples.product(kind, triple).unwrap()));
        let mut products = products.map(|terms| {
            terms
                .iter()
                .map(|(t, sign)| &moments[t] * sign)
                .sum::<BigInt>()
        });
        products.all(|value| value >= BigInt::ZERO)
            && blocks.iter().all(|block| {
                let mut matrix = vec![vec![BigInt::ZERO; block.rows]; block.rows];
                block
                    .terms
                    .iter()
                    .for_each(|(i, j, t, x)| matrix[*i][*j] += x * &moments[t]);
                is_semidefinite(matrix)
            })
    })
}

#[test]
fn every_constraint_holds_for_real_covers() {
    for (lock, cover) in covers() {
        assert!(obeys(&lock, &cover), "{lock:?} {cover:?}");
        assert!(!obeys(&lock, &cover[..1]), "{lock:?}");
    }
}

#[test]
fn the_objective_is_the_cube_of_the_size() {
    for (lock, cover) in covers() {
        let (triples, y) = (
            Triples::new(&lock, &mut unlimited()).unwrap(),
            chances(&lock, &cover),
        );
        assert_eq!(
            [triples.all().len(), Triples::count(&lock) as usize],
            [y.len() - 1; 2]
        );
        let objective = triples.objective(&mut unlimited()).unwrap();
        let value: BigInt = objective.iter().map(|(unknown, c)| c * &y[unknown]).sum();
        assert_eq!(value, &y[&CONSTANT] * cover.len().pow(3));
    }
}

#[test]
fn moving_the_first_word_visits_what_the_definition_says() {
    let lock = Lock::new(vec![4, 4, 4, 2, 2], 2).unwrap();
    let (triples, words) = (
        Triples::new(&lock, &mut unlimited()).unwrap(),
        every_word(lock.rings()),
    );
    let ball = Law::covering(&triples, 2);
    for (u, v) in (0..60).map(|at| (&words[at * 37 % 256], &words[at * at * 5 % 256])) {
        let mut plain = Form::new();
        for w in words.iter().filter(|w| lock.opens(w, &words[0])) {
            add(&mut plain, number(&lock, [w, u, v]), 1.into());
        }
        let triple = Form::from([(number(&lock, [&words[0], u, v]), 1.into())]);
        assert_eq!(
            triples.spread(0, triple, ball.weights(), &mut unlimited()),
            Ok(plain)
        );
    }
}

#[test]
fn rounding_gives_van_wees_law() {
    let lock = Lock::new(vec![2; 6], 1).unwrap();
    let triples = Triples::new(&lock, &mut unlimited()).unwrap();
    let law = cuts(&triples, 1)[1]
        .law(&triples, &[Law::covering(&triples, 1)], &mut unlimited())
        .unwrap();
    let weights = [(0, 4), (1, 1), (2, 1)].map(|(d, weight)| (vec![d], BigInt::from(weight)));
    assert_eq!((law.weights(), law.least()), (&weights[..], &4.into()));
}

/// For 2^3 with one wrong: sphere covering says `4·y(0) ≥ 1`, and `|C|³ ≥ 8·y(0)`.
fn honest() -> Semidefinite {
    Semidefinite {
        cuts: Vec::new(),
        squares: vec![Square {
            factor: 2,
            block: vec![[0, 0]],
            shifts: vec![0; 5],
            vectors: vec![(0, vec![0, 0, 0, 0, 1])],
        }],
        products: Vec::new(),
    }
}

fn judge(forge: impl FnOnce(&mut Semidefinite)) -> Result<BigUint, String> {
    let mut proof = honest();
    forge(&mut proof);
    let lock = Lock::new(vec![2; 3], 1).unwrap();
    Proof::from(proof)
        .bound(&lock)
        .map_err(|flaw| flaw.to_string())
}

#[track_caller]
fn rejects(message: &str, forge: impl FnOnce(&mut Semidefinite)) {
    let flaw = judge(forge).unwrap_err();
    assert!(
        flaw.starts_with("semidefinite: ") && flaw.contains(message),
        "{flaw}"
    );
}

#[test]
fn accepts_an_honest_certificate_and_gives_no_more_for_a_multiple_of_it() {
    assert_eq!(judge(|_| {}), Ok(2u8.into()));
    assert_eq!(
        judge(|proof| proof.squares[0].vectors[0] = (255, vec![0, 0, 0, 0, i64::MIN])),
        Ok(2u8.into())
    );
}

#[test]
fn rejects_an_empty_sum() {
    rejects("no bound", |proof| proof.squares.clear());
}

#[test]
fn rejects_a_sum_that_uses_no_law() {
    rejects("no bound", |proof| proof.squares[0].factor = 1);
}

#[test]
fn rejects_a_factor_that_was_not_derived() {
    rejects("no such factor", |proof| proof.squares[0].factor = 3);
    rejects("no such factor", |proof| {
        proof.products.push(Product(3, 0, 0, 1, 0))
    });
}

#[test]
fn rejects_a_block_that_does_not_exist() {
    for shape in [
        vec![[1, 0]],
        vec![[0, 2]],
        vec![[0, usize::MAX]],
        vec![],
        vec![[0, 0]; 2],
    ] {
        rejects("no block", |proof| proof.squares[0].block = shape);
    }
}

#[test]
fn rejects_a_vector_of_the_wrong_length() {
    rejects("has 5 rows", |proof| proof.squares[0].vectors[0].1.push(1));
    rejects("has 5 rows", |proof| proof.squares[0].shifts.clear());
}

#[test]
fn rejects_a_product_that_does_not_exist() {
    rejects("no such product", |proof| {
        proof.products.push(Product(0, 3, 0, 1, 0))
    });
    rejects("no such triple", |proof| {
        proof.products.push(Product(0, 0, 20, 1, 0))
    });
}

#[test]
fn rejects_a_weight_that_would_fill_the_memory() {
    rejects("too large", |proof| {
        proof.products.push(Product(0, 0, 0, 1, u16::MAX))
    });
}

#[test]
fn rejects_a_cut_that_leans_on_itself_or_on_no_sphere() {
    for term in [(1, vec![1], 1), (0, vec![4], 1), (0, vec![], 1)] {
        rejects("no earlier law", |proof| {
            proof.cuts.push(Cut {
                pairs: None,
                sum: vec![term],
                divisor: 2,
            })
        });
    }
}

#[test]
fn rejects_a_cut_that_divides_by_zero() {
    rejects("divides by 0", |proof| {
        proof.cuts.push(Cut {
            pairs: None,
            sum: Vec::new(),
            divisor: 0,
        })
    });
}

#[test]
fn no_sum_of_terms_passes_the_true_optimum() {
    use proptest::prelude::*;

    let vectors = prop::collection::vec((0..4usize, prop::collection::vec(-3..4i64, 5)), 1..4);
    let products = prop::collection::vec((0..4usize, 0..3usize, 0..20usize, 0..3u64), 0..3);
    proptest!(crate::seeded(300), |(vectors in vectors, products in products, divisor in 1..6u32)| {
        let bound = judge(|proof| {
            proof.cuts.push(Cut { pairs: None, sum: vec![(0, vec![1], 1), (0, vec![0], 2)], divisor });
            proof.squares[0].shifts[4] = 4;
            for (factor, vector) in vectors {
                proof.squares.push(Square { factor, vectors: vec![(0, vector)], ..honest().squares[0].clone() });
            }
            proof.products.extend(products.iter().map(|&(f, kind, at, w)| Product(f, kind, at, w, 0)));
        });
        prop_assert!(!bound.is_ok_and(|bound| bound > 2u8.into()));
    });
}
