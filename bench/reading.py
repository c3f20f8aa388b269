"""Reading long files, beside an earlier revision: `check`, `score` and `nim --batch --json`."""

import argparse
import random
import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path

from measure import NIMLOCK, build, header, nimlock, row, run

ROUNDS = 3
MATCHES = 13


def files(path: Path) -> Iterator[tuple[str, str, str]]:
    """Yield the name of each case, its text, and the command that reads it from `path`."""
    nimlock(f"lock 1000^3 --out {path}")
    own = path.read_text()
    tries = [line.split() for line in own.splitlines()[1:]]
    yield "500,000 tries, as `lock` writes them", own, "check"
    yield "the same as CSV", "\n".join(map(",".join, tries)), "check --rings 1000^3 --"
    nested = ",".join(f"[{','.join(symbols)}]" for symbols in tries)
    yield "the same as JSON", f"[{nested}]", "check --rings 1000^3 --"
    words = (f"{number:06}" for number in range(1_000_000))
    yield "500,000 packed words", "\n".join(w for w in words if sum(map(int, w)) % 2 == 0), "check"

    rows = ["".join(random.choices("1X2", k=MATCHES)) for _ in range(1_000_000)]
    score = f"score --result {'1' * MATCHES}"
    yield "a million pool rows", "\n".join(rows), score
    operators = "Stryktipset\r\n" + "".join(f"E,{','.join(signs)}\r\n" for signs in rows)
    yield "the same for Stryktipset", operators, score

    heaps = [str(random.randint(1, 10**9)) for _ in range(1_000_000)]
    yield "a position of a million heaps", " ".join(heaps), "nim --json --batch"
    positions = (" ".join(heaps[at : at + 5]) for at in range(0, len(heaps), 5))
    yield "200,000 positions", "\n".join(positions), "nim --json --batch"


def main() -> None:
    """Print the least processor time of each."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("revision", help="the git revision to measure against")
    programs = (build(parser.parse_args().revision), NIMLOCK)
    random.seed(1)
    header("file", "earlier, s", "now, s", "ratio")
    ratios = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "file")
        for name, text, line in files(path):
            path.write_text(text)
            rounds = [
                [run(program, *line.split(), path).processor for program in programs]
                for _ in range(ROUNDS)
            ]
            before, now = map(min, zip(*rounds, strict=True))
            ratios.append(before / now)
            row(name, before, now, ratios[-1])
    print(f"\nGeometric mean {statistics.geometric_mean(ratios):.2f}, least {min(ratios):.2f}.")


if __name__ == "__main__":
    main()
