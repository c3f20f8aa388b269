"""Chomp beside igsolve, and covering radii beside GUAVA. docs/benchmarks.md has the figures.

Both peers are only run. Each must give the same answer as nimlock, on one thread.
"""

import argparse
import random
import re
import statistics
import tempfile
from pathlib import Path

from measure import header, nimlock, row, run

BARS = [(3, 100), (4, 40), (6, 16), (8, 11), (10, 10), (5, 40), (11, 12)]

# A prime, a length and the parity checks.
CODES = [(2, 30, 12), (2, 40, 16), (2, 100, 19), (3, 20, 9), (3, 40, 11), (5, 16, 8), (7, 12, 6)]

GAP = """LoadPackage("guava", false);;
code := CheckMatCode({rows} * One(GF({q})), GF({q}));;
started := Runtime();; radius := CoveringRadius(code);;
Print(radius, " ", Runtime() - started, "\\n"); QUIT;
"""


def compare(name: str, found: tuple[int, int], seconds: tuple[float, float]) -> float:
    """Print the row of one input, and return how many times as long the peer takes."""
    if found[0] != found[1]:
        raise SystemExit(f"{name}: the peer finds {found[0]}, and nimlock {found[1]}")
    row(name, *(f"{own:.3f}" for own in seconds), f"{seconds[0] / seconds[1]:.1f}")
    return seconds[0] / seconds[1]


def chomp() -> list[float]:
    """Time the Grundy value of whole bars."""
    header("bar", "igsolve, s", "nimlock, s", "ratio")
    ratios = []
    for rows, columns in BARS:
        peer = run("igsolve", "chomp", "--rows", rows, "--cols", columns)
        own = nimlock(f"nim {f'{columns} ' * rows} --rules chomp --threads 1 --time 600 --json")
        found = int(re.findall(r"[Nn]imber\D*(\d+)", peer.output)[-1]), int(own.json()["value"])
        ratios.append(compare(f"{rows} by {columns}", found, (peer.seconds, own.seconds)))
    return ratios


def radius() -> list[float]:
    """Time random codes. GAP's time leaves out its start, and nimlock's is the whole command."""
    header("code", "GUAVA, s", "nimlock, s", "ratio")
    ratios = []
    with tempfile.TemporaryDirectory() as folder:
        matrix, program = Path(folder, "checks.txt"), Path(folder, "radius.g")
        for q, length, checks in CODES:
            rng = random.Random(length)
            rows = [[rng.randrange(q) for _ in range(length)] for _ in range(checks)]
            matrix.write_text("".join(" ".join(map(str, entries)) + "\n" for entries in rows))
            program.write_text(GAP.format(rows=rows, q=q))
            theirs, spent = map(int, run("gap", "-q", "--quitonbreak", program).output.split())
            flags = f"--parity-check --rings {q}^{length} --threads 1 --json"
            own = nimlock(f"analyse {matrix} {flags}")
            name = f"[{length}, {length - checks}] over GF({q})"
            ratios.append(compare(name, (theirs, own.json()["radius"]), (spent / 1e3, own.seconds)))
    return ratios


def main() -> None:
    """Run the parts that are asked for."""
    parts = {"chomp": chomp, "radius": radius}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="+", choices=list(parts))
    for part in parser.parse_args().parts:
        print(f"\nGeometric mean of the ratios: {statistics.geometric_mean(parts[part]()):.1f}")


if __name__ == "__main__":
    main()
