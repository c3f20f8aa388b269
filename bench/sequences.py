"""Grundy sequences and misère quotients. docs/benchmarks.md has the figures."""

import argparse
import hashlib
import shutil
import statistics
import tempfile
from pathlib import Path

from measure import NIMLOCK, build, header, nimlock, row, run

# Each game, its heaps, and ogsolve's fastest method for it. The engine was tuned on both lists.
GAMES = [
    ("0.6", 1_000_000, "rc"),
    ("0.007", 200_000, "rcs"),
    ("0.161", 2_000_000, "rcs"),
    ("0.376", 500_000, "rc"),
    ("0.16", 10_000_000, "rcs"),
    ("0.56", 10_000_000, "rcs"),
    ("0.127", 4_000_000, "rc2"),
    ("0.106", 20_000_000, "rc2"),
    ("0.354", 10_000_000, "rc"),
    ("0.04", 200_000, "rcs"),
    ("grundy", 1_000_000, ""),
]
OTHER_GAMES = [
    ("0.14", 200_000, "rc"),
    ("0.36", 500_000, "rcs"),
    ("0.64", 200_000, "rcs"),
    ("0.76", 50_000, "rcs"),
    ("0.135", 80_000, "rcs"),
    ("0.644", 2_000_000, "rc"),
    ("0.744", 100_000, "rcs"),
    ("0.764", 50_000, "rcs"),
    ("take:squares", 1_000_000, ""),
]

# Preperiods and periods from Achim Flammenkamp's table of octal games.
PERIODS = {
    "0.16": (105_351, 149_459),
    "0.354": (10_061_916, 1_180),
    "0.054": (193_235_616, 10_015_179),
    "0.104": (197_769_598, 11_770_282),
    "0.454": (160_949_019, 60_620_715),
}

Games = list[tuple[str, int, str]]


def values(program: str, kernel: str, game: str, heaps: int) -> tuple[float, str]:
    """Write every value to a file on one thread. Return the seconds, and the file's SHA-256."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "values")
        flags = f"--heaps {heaps} --direct --threads 1 --format lines --out".split()
        done = run(program, "values", game, *flags, path, env={"NIMLOCK_KERNEL": kernel})
        with path.open("rb") as file:
            return done.seconds, hashlib.file_digest(file, "sha256").hexdigest()


def ogsolve(game: str, heaps: int, method: str) -> tuple[float, str]:
    """Time the peer with no values printed, and take their SHA-256 from a second run."""
    command = ["ogsolve", game, "-m", method, "-n", str(heaps - 1)]
    listed = run(*command, "-p").output.split(" nimbers: ")[1].splitlines()[0].split()
    lines = "".join(f"{value}\n" for value in listed)
    return run(*command).seconds, hashlib.sha256(lines.encode()).hexdigest()


def compare(games: Games, kernel: str, revision: str | None, old_kernel: str) -> None:
    """Time each game beside a revision, or else beside ogsolve. The values must agree."""
    old = build(revision) if revision else None
    header("game", "heaps", f"{revision or 'ogsolve'}, s", "this build, s", "ratio")
    ratios = []
    for game, heaps, method in games:
        if not (old or method):
            continue
        theirs = values(old, old_kernel, game, heaps) if old else ogsolve(game, heaps, method)
        ours = values(NIMLOCK, kernel, game, heaps)
        if ours[1] != theirs[1]:
            raise SystemExit(f"the values of {game} differ")
        ratios.append(theirs[0] / ours[0])
        row(game, f"{heaps:,}", theirs[0], ours[0], ratios[-1])
    print(f"\nGeometric mean {statistics.geometric_mean(ratios):.2f}, least {min(ratios):.2f}.")


def kernels(games: Games) -> None:
    """Time each game with each x86 kernel, which this processor must have. Values must agree."""
    names = ["avx512", "avx2", "sse4"]
    header("game", "heaps", *(f"{name}, s" for name in names))
    for game, heaps, _ in games:
        runs = [values(NIMLOCK, name, game, heaps) for name in names]
        if len({digest for _, digest in runs}) > 1:
            raise SystemExit(f"the values of {game} differ")
        row(game, f"{heaps:,}", *(f"{seconds:.3f}" for seconds, _ in runs))


def threads() -> None:
    """Time long runs on one thread and on two."""
    header("game", "heaps", "one thread, s", "two threads, s", "ratio", "MB")
    for game, heaps in [("0.6", 3_000_000), ("0.007", 200_000), ("grundy", 3_000_000)]:
        line = f"values {game} --heaps {heaps} --direct --summary --threads"
        one, two = nimlock(f"{line} 1"), nimlock(f"{line} 2")
        ratio = one.seconds / two.seconds
        row(game, f"{heaps:,}", one.seconds, two.seconds, ratio, round(two.megabytes))


def periods() -> None:
    """Prove the longest known periods."""
    header("game", "preperiod", "period", "seconds")
    for game, expected in PERIODS.items():
        done = nimlock(f"period {game} --json --time 3600")
        found = done.json()["preperiod"], done.json()["period"]
        if found != expected:
            raise SystemExit(f"{game} differs: {found}")
        row(game, *found, done.seconds)


def misere() -> None:
    """Time some quotients, with every heap verified."""
    header("quotient", "elements", "complete", "seconds")
    for question in ["0.644 --heaps 7400", "nim --heaps 64", "0.07 --heaps 33", "kayles"]:
        done = nimlock(f"quotient {question} --json")
        row(f"`{question}`", done.json()["order"], done.json()["complete"], done.seconds)


def main() -> None:
    """Run the parts that are asked for."""
    parts = {
        "kernels": lambda: kernels(GAMES + OTHER_GAMES),
        "threads": threads,
        "periods": periods,
        "misere": misere,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="+", choices=["games", "others", *parts])
    parser.add_argument("--revision", help="compare with this git revision, and not with ogsolve")
    parser.add_argument("--kernel", default="", help="as NIMLOCK_KERNEL [default: the fastest]")
    parser.add_argument("--old-kernel", help="the revision's kernel [default: the same]")
    parser.add_argument("--divide", type=int, default=1, help="divide each game's heaps by this")
    arguments = parser.parse_args()
    for part in arguments.parts:
        if part in parts:
            parts[part]()
            continue
        if not (arguments.revision or shutil.which("ogsolve")):
            raise SystemExit("name a --revision, or `cargo install ogsolve --version 0.0.7`")
        listed = GAMES if part == "games" else OTHER_GAMES
        games = [(game, heaps // arguments.divide, method) for game, heaps, method in listed]
        old_kernel = arguments.old_kernel or arguments.kernel
        compare(games, arguments.kernel, arguments.revision, old_kernel)


if __name__ == "__main__":
    main()
