"""Football pools: scoring a long file, and the rows that odds and money give.

    python3 bench/pools.py [OTHER_NIMLOCK]

Another build of nimlock is timed on the same files.
"""

import random
import sys
import tempfile
from pathlib import Path

from measure import NIMLOCK, run

MATCHES = 13


def scoring(folder: Path, programs: list[str]) -> None:
    """Time `score` on a million rows, in two formats."""
    rows = ["".join(random.choices("1X2", k=MATCHES)) for _ in range(1_000_000)]
    operators = "Stryktipset\r\n" + "".join(f"E,{','.join(row)}\r\n" for row in rows)
    for name, text in ("plain", "\n".join(rows)), ("stryktipset", operators):
        (folder / name).write_text(text)
        asked = ["score", folder / name, "--result", "1" * MATCHES]
        times = [min(run(program, *asked).seconds for _ in range(3)) for program in programs]
        print(f"score, {name}:", ", ".join(f"{seconds:.2f} s" for seconds in times))


def choosing(folder: Path) -> None:
    """Set the chance of 500 rows beside those of the greedy rows and of the full system."""
    shares = [(random.randint(20, 65), random.randint(22, 30)) for _ in range(MATCHES)]
    week = folder / "week"
    week.write_text("".join(f"{home} {draw} {100 - home - draw}\n" for home, draw in shares))
    for right in 12, 11, 10:
        asked = [NIMLOCK, "pool", "--chances", week, "--budget", 500, "--guarantee", right]
        found, greedy = run(*asked, "--json"), run(*asked, "--json", "--steps", 1)
        own, plain, full = (
            answer["chance_at_least"][right]
            for answer in (found.json(), greedy.json(), found.json()["favourites"])
        )
        print(f"{right} right: {own:.2%} in {found.seconds:.1f} s", end="; ")
        print(f"greedy {plain:.2%} in {greedy.seconds:.1f} s; full system {full:.2%}")


if __name__ == "__main__":
    random.seed(1)
    with tempfile.TemporaryDirectory() as scratch:
        scoring(Path(scratch), [NIMLOCK, *sys.argv[1:]])
        choosing(Path(scratch))
