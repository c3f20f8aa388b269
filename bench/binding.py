"""The Python package against the command. docs/benchmarks.md has the figures."""

import json
import os
import signal
import statistics
import tempfile
import threading
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import measure
import nimlock
from measure import header, row

ROUNDS = 3

# Each feature as a command and as a job.
# Their FILE is what a command after $ prints, or lines between bars.
FEATURES = measure.read_table(Path(__file__).with_name("features.tsv"))

ENDLESS: dict[str, Callable[[Path], object]] = {
    "lock": lambda _: nimlock.lock("6^6", time=600),
    "values": lambda _: nimlock.values("0.6", 10**8),
    "period": lambda _: nimlock.period("0.007"),
    "quotient": lambda _: nimlock.quotient("0.07", 500, time=600),
    "game": lambda _: nimlock.game(lambda heap: [heap + 1], 0, time=600),
    "hunt": lambda folder: nimlock.hunt(["6^6"], folder, steps=1e15),
}


def seconds(call: Callable[[], object]) -> float:
    """Return how long a call takes."""
    started = time.perf_counter()
    call()
    return time.perf_counter() - started


def compare(feature: dict[str, str], path: Path) -> None:
    """Time a feature's command and its call by turns."""
    line, file = feature["command"], feature["file"]
    made = measure.nimlock(file[1:]).output if file.startswith("$") else file.replace("|", "\n")
    path.write_text(made)
    job = json.loads(feature["job"])
    function = getattr(nimlock, job.pop("job"))
    keys = {key: path if value == "FILE" else value for key, value in job.items()}
    call = partial(function, *([keys.pop("text")] if "text" in keys else []), **keys)
    typed = line.replace("FILE", str(path))
    pairs = [(measure.nimlock(typed).seconds, seconds(call)) for _ in range(ROUNDS)]
    command, python = (statistics.median(side) for side in zip(*pairs, strict=True))
    row(f"`{line}`", f"{command:.4f}", f"{python:.4f}", python / command)


def interrupted(call: Callable[[Path], object], after: float) -> tuple[float, float]:
    """Return the milliseconds from Ctrl-C until the call ends, and until its threads are idle."""
    with tempfile.TemporaryDirectory() as folder:
        sent = time.perf_counter() + after
        threading.Timer(after, os.kill, [os.getpid(), signal.SIGINT]).start()
        try:
            call(Path(folder))
        except KeyboardInterrupt:
            ended = time.perf_counter()
        else:
            raise SystemExit("the call ended by itself")
    while True:
        idle, used = time.perf_counter(), time.process_time()
        time.sleep(0.02)
        if time.process_time() - used < 0.002:
            return (ended - sent) * 1000, (idle - sent) * 1000


def main() -> None:
    """Time each call and its command by turns, then interrupt long calls."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
    header("command", "command, s", "Python, s", "ratio")
    with tempfile.TemporaryDirectory() as folder:
        for feature in FEATURES:
            compare(feature, Path(folder, "input.txt"))
    header("call", "until KeyboardInterrupt, ms", "until idle, ms")
    for name, endless in ENDLESS.items():
        delays = [interrupted(endless, after) for after in (0.51, 1.32, 2.93)]
        row(f"`{name}`", *(round(max(side)) for side in zip(*delays, strict=True)))


if __name__ == "__main__":
    main()
