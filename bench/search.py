"""The cover search beside an earlier revision. docs/benchmarks.md has the figures."""

import argparse
import math
import statistics
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from measure import NIMLOCK, build, header, read_table, row, run

# The sizes are the best published ones.
CELLS = read_table(Path(__file__).with_name("search-cells.tsv"))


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


def cells(part: str) -> list[tuple[str, str, int]]:
    """Return the rings, the number wrong and the size of each cell of a part."""
    return [(c["rings"], c["wrong"], int(c["size"])) for c in CELLS if c["part"] == part]


def quick(earlier: str, seeds: int) -> None:
    """Time to a known size on one thread: the median over the seeds, each cut off at 15 s."""
    header("rings", "wrong", "size", "earlier, s", "now, s", "ratio")
    ratios = []
    for rings, wrong, size in cells("quick"):
        flags = f"--target {size} --time 15 --threads 1 --seed"
        runs = [
            [search(program, rings, wrong, f"{flags} {seed}") for program in (earlier, NIMLOCK)]
            for seed in range(1, seeds + 1)
        ]
        before, now = (statistics.median(pair[at].seconds for pair in runs) for at in (0, 1))
        ratios.append(before / now)
        row(rings, wrong, size, before, now, f"{ratios[-1]:.1f}")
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


def sizes(part: str, programs: dict[str, str], budget: str) -> None:
    """Size within the budget, stopping at the published one."""
    header("rings", "wrong", "published", *programs)
    excesses: list[list[float]] = []
    for rings, wrong, size in cells(part):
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
    parser.add_argument("--revision", help="compare with this git revision; quick needs one")
    parser.add_argument("--seeds", type=int, default=9, help="for quick")
    parser.add_argument("--budget", default="--time 60 --threads 2", help="for open and large")
    arguments = parser.parse_args()
    if "quick" in arguments.parts and not arguments.revision:
        parser.error("quick compares times; name a --revision")
    earlier = {"earlier": build(arguments.revision)} if arguments.revision else {}
    for part in arguments.parts:
        if part == "quick":
            quick(earlier["earlier"], arguments.seeds)
        elif part == "threads":
            threads()
        else:
            sizes(part, {**earlier, "now": NIMLOCK}, arguments.budget)


if __name__ == "__main__":
    main()
