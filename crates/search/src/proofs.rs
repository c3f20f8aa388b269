//! Looking for proofs of lower bounds. Floating point only guides; the checker's integers decide.

use nimlock_covers::lower::climb::cases;
use nimlock_covers::lower::guide::Finder;
use nimlock_covers::lower::simplex::Packing;
use nimlock_limits::{Exceeded, Limits};
use nimlock_verify::bound::{
    Branch, Cells, Exhaustion, LayerPatterns, Program, Proof, Row, ThinLayer,
};
use nimlock_verify::{Flaw, Lock};

/// The most ticks that the check of a proof by cases may take: about ten seconds.
const MOST_TICKS: u32 = 10_000;

/// A proof that `lock` takes at least `lower` tries, if one turns up within `limits`.
///
/// Every method gets a small allowance, then four times as much, and so on, so the proof is among
/// the quickest to check. `None` may also mean that every method has failed for good.
pub fn find_proof(lock: &Lock, lower: u32, limits: &Limits) -> Option<Proof> {
    let lock = lock.standard();
    let mut by_cases = vec![
        Proof::from(LayerPatterns { lower }),
        ThinLayer { lower }.into(),
        Exhaustion { lower }.into(),
    ];
    let program = |rings| {
        Cells::new(&lock, rings)
            .ok()
            .filter(|program| program.cells.len() <= 256)
    };
    let mut programs: Vec<(usize, Cells)> = (1..=lock.rings().len())
        .map_while(|r| Some((r, program(r)?)))
        .collect();
    let mut classifying = true;
    for round in 0..=10 {
        let is_late = |flaw: &Flaw| *flaw == Flaw::Exceeded(Exceeded::Stopped);
        for proof in std::mem::take(&mut by_cases) {
            let ticks = MOST_TICKS >> (2 * 4u32.saturating_sub(round));
            limits.tick().ok()?;
            match limits.for_ticks(ticks, |limits| proof.check(&lock, &Finder, limits)) {
                Ok(_) => return Some(proof),
                Err(flaw) => by_cases.extend((is_late(&flaw) && round < 4).then_some(proof)),
            }
        }
        if classifying {
            match cases(&lock, lower, 256 << (2 * round), limits) {
                Ok(proof) => return Some(proof),
                Err(flaw) => classifying = is_late(&flaw),
            }
        }
        programs.retain(|_| round <= 6);
        for (rings, program) in std::mem::take(&mut programs) {
            let most_nodes = (400usize << (2 * round)) / program.cells.len();
            let mut search = Brancher {
                program: program.clone(),
                lower,
                tree: Vec::new(),
                most_nodes,
                limits,
            };
            match search.branch(&subcubes(&program)) {
                Ok(()) => {
                    return Some(
                        Program {
                            lower,
                            rings,
                            tree: search.tree,
                        }
                        .into(),
                    );
                }
                Err(Stop::Allowance) => programs.push((rings, program)),
                Err(Stop::Solvable) => {}
            }
        }
    }
    None
}

enum Stop {
    /// The nodes or the time ran out.
    Allowance,
    /// The program has a whole solution with fewer tries, or the solver could not go on.
    Solvable,
}

/// The sets of cells that share their first symbols, the largest sets first.
fn subcubes(program: &Cells) -> Vec<Vec<u16>> {
    let (cells, mut sets) = (&program.cells, Vec::new());
    let with = |keep: &dyn Fn(&[u32]) -> bool| {
        (0..)
            .zip(cells)
            .filter(|(_, c)| keep(c))
            .map(|(at, _)| at)
            .collect()
    };
    for cell in cells {
        let Some(ring) = cell.iter().position(|&symbol| symbol > 0) else {
            continue;
        };
        if cell[ring + 1..].iter().all(|&symbol| symbol == 0) {
            sets.push(with(&|other| other[ring] == cell[ring] - 1));
        }
    }
    for length in 1..=cells[0].len() {
        let firsts = cells
            .iter()
            .filter(|cell| cell[length..].iter().all(|&symbol| symbol == 0));
        sets.extend(firsts.map(|cell| with(&|other| other[..length] == cell[..length])));
    }
    sets.insert(0, with(&|_| true));
    sets
}

struct Brancher<'a> {
    program: Cells,
    lower: u32,
    tree: Vec<Branch>,
    most_nodes: usize,
    limits: &'a Limits<'a>,
}

impl Brancher<'_> {
    fn branch(&mut self, sets: &[Vec<u16>]) -> Result<(), Stop> {
        if self.tree.len() >= self.most_nodes || !self.limits.has_time() {
            return Err(Stop::Allowance);
        }
        let (values, duals) = self.relax().ok_or(Stop::Solvable)?;
        if let Some(weights) = self.whole_weights(&duals) {
            self.tree.push(Branch::Weights(weights));
            return Ok(());
        }
        let total = |cells: &[u16]| {
            cells
                .iter()
                .map(|&cell| values[usize::from(cell)])
                .sum::<f64>()
        };
        let fractional = |cells: &&Vec<u16>| (total(cells) - total(cells).round()).abs() > 1e-4;
        let cells = sets.iter().find(fractional).ok_or(Stop::Solvable)?;
        let at_most = total(cells) as u32;
        self.tree.push(Branch::Split(cells.clone(), at_most));
        for row in self.program.branches(cells, at_most) {
            self.program.rows.push(row);
            self.branch(sets)?;
            self.program.rows.pop();
        }
        Ok(())
    }

    /// The fewest tries in real numbers, and each row's dual value. A costly variable that helps
    /// every row keeps the program solvable, so that an impossible branch has duals too.
    fn relax(&self) -> Option<(Vec<f64>, Vec<f64>)> {
        let (rows, cells) = (&self.program.rows, self.program.cells.len());
        let largest =
            |row: &Row| row.coefficients.iter().fold(1, |most, c| c.abs().max(most)) as f64;
        let scales = Vec::from_iter(rows.iter().map(largest));
        // The dual is a packing. Costs that differ a little keep its many ties from stalling the method.
        let mut costs =
            Vec::from_iter((0..cells).map(|cell| 1.0 - 1e-7 * (cell as f64 * 0.618).fract()));
        costs.push(1000.0 * f64::from(self.lower));
        let gains = Vec::from_iter(
            rows.iter()
                .zip(&scales)
                .map(|(row, scale)| row.least as f64 / scale),
        );
        let needs = |row: usize, cell: usize| {
            rows[row]
                .coefficients
                .get(cell)
                .map_or(1.0, |&c| c as f64 / scales[row])
        };
        let packing = Packing::best(&costs, &gains, needs, f64::INFINITY)?;
        let duals = (0..rows.len()).map(|row| packing.amount(row).max(0.0) / scales[row]);
        Some((packing.prices()[..cells].to_vec(), duals.collect()))
    }

    /// The smallest whole multiple of `duals`, roughly, that proves the bound.
    fn whole_weights(&self, duals: &[f64]) -> Option<Vec<(u32, u32)>> {
        let largest = duals.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
        let scaled = |top: u32| -> Vec<(u32, u32)> {
            let weights = duals
                .iter()
                .map(|dual| (dual / largest * f64::from(top)).round() as u32);
            (0..)
                .zip(weights)
                .filter(|&(_, weight)| weight > 0)
                .collect()
        };
        let proves = |weights: &Vec<(u32, u32)>| self.program.proves(weights, self.lower);
        proves(&scaled(1 << 30)).then_some(())?;
        (0..=30)
            .step_by(3)
            .map(|bits| scaled(1 << bits))
            .find(proves)
    }
}
