"""Measuring linear codes. docs/benchmarks.md has the figures."""

import random
import tempfile
from pathlib import Path

from measure import header, nimlock, row

LENGTH = 100

# A field, and the parity checks that give about 2^24 syndromes.
SPACES = [(2, 24), (3, 15), (4, 12), (5, 10), (16, 6), (17, 6), (27, 5)]


def syndromes(folder: Path) -> None:
    """Time `analyse` on random parity-check matrices."""
    header(f"length {LENGTH}", "syndromes", "seconds", "MB")
    for q, checks in SPACES:
        rng, path = random.Random(q), folder / "checks.txt"
        rows = ([rng.randrange(q) for _ in range(LENGTH)] for _ in range(checks))
        path.write_text("".join(" ".join(map(str, entries)) + "\n" for entries in rows))
        done = nimlock(f"analyse {path} --parity-check --rings {q}^{LENGTH}")
        row(f"GF({q}), {checks} checks", f"{q**checks:,}", done.seconds, round(done.megabytes))


def main() -> None:
    """Print the table."""
    with tempfile.TemporaryDirectory() as folder:
        syndromes(Path(folder))


if __name__ == "__main__":
    main()
