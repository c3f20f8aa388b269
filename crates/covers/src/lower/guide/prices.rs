//! How far a line of the game's positions is safe, by prices from a small linear program.

use nimlock_verify::Flaw;
use nimlock_verify::bound::Work;
use nimlock_verify::bound::game::{Counts, Line};

use crate::lower::simplex::Packing;

/// How often prices are tried for one position, and how many symbols go into setting them.
const MOST_ROUNDS: usize = 40;
const MOST_RECENT: usize = 16;

/// Shows `line` safe as far as it can. `recent` has the unsafe positions that set the latest prices.
pub(super) fn climb(
    line: &mut Line,
    recent: &mut Vec<Counts>,
    work: &mut Work,
) -> Result<(), Flaw> {
    // The lines before it suggest where to look first.
    let (near, mut unknown) = (line.earlier(1, 1), line.listed());
    let slope = (line.earlier(1, 2).zip(near)).map_or(0, |(far, near)| far - near);
    let (mut probe, mut stride) = (near.unwrap_or(unknown) - slope - 1, 1);
    while line.safe() + 1 < unknown {
        if stride > 8 {
            probe = line.safe().midpoint(unknown);
        }
        probe = probe.clamp(line.safe() + 1, unknown - 1);
        match show_safe(line, probe, recent, work)? {
            true => probe += stride,
            false => (unknown, probe) = (probe, probe - stride),
        }
        stride = 2 * stride.min(8);
    }
    Ok(())
}

fn show_safe(
    line: &mut Line,
    first: i32,
    recent: &mut Vec<Counts>,
    work: &mut Work,
) -> Result<bool, Flaw> {
    let stock = line.stock(first);
    for _ in 0..MOST_ROUNDS {
        work.spend(400)?;
        let hands = Vec::from_iter(recent.iter().filter_map(|target| stock.hand(target)));
        // If fewer hands fit into the stock than there are symbols, each costs more than its share.
        let (goods, gains) = (
            stock.goods().map(f64::from),
            &[1.0; MOST_RECENT][..hands.len()],
        );
        let needs = |hand: usize, good: usize| hands[hand][good].into();
        let Some(packing) = Packing::best(&goods, gains, needs, line.symbols().into()) else {
            break;
        };
        // A little on every price makes the cheapest hand a small one.
        let prices = std::array::from_fn(|good| (packing.prices()[good] * 1e8).min(4e9) as u32 + 1);
        match line.test(first, prices, work)? {
            None => return Ok(true),
            Some(target) if recent.contains(&target) => break,
            Some(target) => {
                recent.insert(0, target);
                recent.truncate(MOST_RECENT);
            }
        }
    }
    Ok(false)
}
