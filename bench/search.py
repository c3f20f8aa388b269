"""The cover search beside a baseline or an earlier revision. docs/benchmarks.md has the figures."""

import argparse
import math
import random
import statistics
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from measure import NIMLOCK, ROOT, build, header, read_table, row, run

# The sizes are the best published ones.
CELLS = read_table(Path(__file__).with_name("search-cells.tsv"))

# The seconds after which a search for a known size is given up.
CUT_OFF = 15

# The large locks: one try opens at least so many of at most so many secrets.
LARGE_BALL, MOST_SECRETS = 10_000, 20_000_000

# The rings, the number wrong, and a size.
Cell = tuple[str, str, int]


@dataclass
class Found:
    """What one search came to. The size is infinite if it found no cover."""

    size: float
    seconds: float
    steps: int


def search(program: str, rings: str, wrong: object, flags: str) -> Found:
    """Search from nothing."""
    words = f"lock {rings} --wrong {wrong} --method search --json {flags}".split()
    try:
        done = run(program, *words)
    except SystemExit:
        return Found(math.inf, math.inf, 0)
    answer = done.json()
    return Found(answer["size"], done.seconds, int(answer["steps"]))


def drawn(seed: int) -> list[Cell]:
    """Draw twelve open cells of the published table where one try opens many secrets."""
    table = read_table(ROOT / "crates/nimlock/records/published.tsv")
    large = []
    for cell in table:
        symbols, _, rings = cell["rings"].partition("^")
        if (symbols + rings).isdigit() and rings and cell["lower"] != cell["upper"]:
            q, n, wrong = int(symbols), int(rings), int(cell["wrong"])
            ball = sum(math.comb(n, k) * (q - 1) ** k for k in range(wrong + 1))
            if ball >= LARGE_BALL and q**n <= MOST_SECRETS:
                large.append((cell["rings"], cell["wrong"], int(cell["upper"])))
    return random.Random(seed).sample(large, 12)


def cells(part: str) -> list[Cell]:
    """Return the cells of a part of the file."""
    return [(c["rings"], c["wrong"], int(c["size"])) for c in CELLS if c["part"] == part]


def time_to_size(program: str, cell: Cell, seed: int) -> float:
    """Time a build of nimlock on one thread."""
    rings, wrong, size = cell
    flags = f"--target {size} --time {CUT_OFF} --threads 1 --seed {seed}"
    return search(program, rings, wrong, flags).seconds


def time_baseline(program: str, cell: Cell, seed: int) -> float:
    """Time a program that takes RINGS WRONG SIZE SECONDS SEED, and stops at that size."""
    return run(program, *cell, CUT_OFF, seed).seconds


def quick(other: Callable[[Cell, int], float], seeds: int) -> None:
    """Time to a known size on one thread: the median over the seeds."""
    header("rings", "wrong", "size", "other, s", "now, s", "ratio")
    ratios = []
    for cell in cells("quick"):
        runs = [(other(cell, s), time_to_size(NIMLOCK, cell, s)) for s in range(1, seeds + 1)]
        before, now = (statistics.median(pair[at] for pair in runs) for at in (0, 1))
        ratios.append(before / now)
        row(*cell, before, now, f"{ratios[-1]:.1f}")
    print(f"\nGeometric mean of the ratios: {statistics.geometric_mean(ratios):.2f}")


def threads() -> None:
    """Counted work in 3 s. Two separate processes show what the machine's two cores allow."""
    header("rings", "wrong", "two threads over one", "two processes over one")
    for rings, wrong in [("3^7", 1), ("7^4", 1), ("4^7", 2), ("3^4,2^6", 2), ("6^6", 2)]:
        work = partial(search, NIMLOCK, rings, wrong)
        one, two = (work(f"--time 3 --threads {n}").steps for n in (1, 2))
        with ThreadPoolExecutor() as pool:
            apart = sum(found.steps for found in pool.map(work, ["--time 3 --threads 1"] * 2))
        row(rings, wrong, two / one, apart / one)


def sizes(chosen: list[Cell], programs: dict[str, str], budget: str) -> None:
    """Size within the budget, stopping at the published one."""
    header("rings", "wrong", "published", *programs)
    excesses: list[list[float]] = []
    for rings, wrong, size in chosen:
        flags = f"{budget} --target {size}"
        found = [search(program, rings, wrong, flags).size for program in programs.values()]
        excesses.append([max(1, own / size) for own in found])
        row(rings, wrong, size, *found)
    print()
    for name, own in zip(programs, zip(*excesses, strict=True), strict=True):
        mean = math.prod(own) ** (1 / len(own)) - 1
        print(f"{name}: {own.count(1)} of {len(own)} reach it; {mean:.1%} above, as a mean.")


def main() -> None:
    """Run the parts that are asked for."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="+", choices=["quick", "threads", "open", "large"])
    parser.add_argument("--revision", help="compare with this git revision")
    parser.add_argument("--baseline", help="for quick, compare with this program instead")
    parser.add_argument("--draw", type=int, default=1, help="the seed that draws the large locks")
    parser.add_argument("--seeds", type=int, default=9, help="for quick")
    parser.add_argument("--budget", default="--time 60 --threads 2", help="for open and large")
    arguments = parser.parse_args()
    if "quick" in arguments.parts and not (arguments.revision or arguments.baseline):
        parser.error("quick compares times; name a --revision or a --baseline")
    earlier = {"earlier": build(arguments.revision)} if arguments.revision else {}
    for part in arguments.parts:
        if part == "quick" and arguments.baseline:
            quick(partial(time_baseline, arguments.baseline), arguments.seeds)
        elif part == "quick":
            quick(partial(time_to_size, earlier["earlier"]), arguments.seeds)
        elif part == "threads":
            threads()
        else:
            chosen = drawn(arguments.draw) if part == "large" else cells(part)
            sizes(chosen, {**earlier, "now": NIMLOCK}, arguments.budget)


if __name__ == "__main__":
    main()
