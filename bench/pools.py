"""The rows of a football pool that odds and money give. docs/benchmarks.md has the figures."""

import random
import tempfile
from pathlib import Path

from measure import NIMLOCK, run

MATCHES = 13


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
        choosing(Path(scratch))
