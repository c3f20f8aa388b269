"""Everyday commands, beside an earlier revision. docs/benchmarks.md has the figures."""

import argparse
import random
import tempfile
from pathlib import Path

from measure import NIMLOCK, Run, build, header, row, run

ROUNDS = 3

# Each is a command of one size, and the same at ten times the work.
GROWING = {
    "heaps in a batch": ("nim --batch heaps-200000", "nim --batch heaps-2000000"),
    "values, with a period": (
        "values kayles --heaps 1e7 --out values",
        "values kayles --heaps 1e8 --out values",
    ),
    "tries written": ("lock 500^3 --out small", "lock 1582^3 --out large"),
    "combinations checked": ("check small", "check cube"),
    "tries as JSON": ("lock 10^5 --wrong 0 --json", "lock 10^6 --wrong 0 --json"),
    "tries ordered": (
        "lock 10^4 --wrong 0 --order chance",
        "lock 10^5 --wrong 0 --order chance",
    ),
    "cells of a table": ("table --sizes 2-10 --rings 3-6", "table --sizes 2-91 --rings 3-6"),
}

EVERYDAY = [
    "nim 3 5 8",
    "lock 8 8 8",
    "nim --batch heaps-200000",
    "nim --batch heaps-200000 --json",
    "nim --batch positions --json",
    "lock 1000^3 --out tries",
    "check tries",
    "nim 3000 4001 2500 --rules kayles --misere",
    "quotient 0.07 --heaps 33 --time 600",
    "values 0.6 --heaps 1e6 --threads 1 --out values",
    "lock 6^5 --method search --steps 1e9 --threads 1",
    "pool --triples 7 --steps 1e9 --threads 1",
    "table --sizes 2-10 --rings 3-8 --wrong 1-3",
]


def best(folder: str, line: str, *programs: str) -> list[Run]:
    """Return each program's quickest run of a command in a folder, taking them by turns."""
    rounds = [
        [run("env", "-C", folder, program, *line.split()) for program in programs]
        for _ in range(ROUNDS)
    ]
    return [min(runs, key=lambda done: done.seconds) for runs in zip(*rounds, strict=True)]


def main() -> None:
    """Measure each command."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("revision", help="the git revision to measure against")
    earlier = build(parser.parse_args().revision)
    with tempfile.TemporaryDirectory() as folder:
        draws = random.Random(1)
        for count in (200_000, 2_000_000):
            with Path(folder, f"heaps-{count}").open("w", encoding="utf-8") as file:
                file.writelines(f"{draws.randint(1, 10**9)} " for _ in range(count))
        with Path(folder, "positions").open("w", encoding="utf-8") as file:
            for _ in range(200_000):
                print(*draws.choices(range(1, 1000), k=draws.randint(3, 6)), file=file)
        header("command", "earlier, s", "now, s", "ratio", "now, MB")
        for line in EVERYDAY:
            then, now = best(folder, line, earlier, NIMLOCK)
            seconds = (f"{done.seconds:.3f}" for done in (then, now))
            row(f"`{line}`", *seconds, then.seconds / now.seconds, round(now.megabytes))
        run(NIMLOCK, "lock", "1078^3", "--out", Path(folder, "cube"))
        header("ten times the", "seconds", "then", "MB", "then")
        for name, lines in GROWING.items():
            (small,), (large,) = (best(folder, line, NIMLOCK) for line in lines)
            row(name, small.seconds, large.seconds, round(small.megabytes), round(large.megabytes))


if __name__ == "__main__":
    main()
