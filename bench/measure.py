"""What the benchmarks share: building a revision, timing a process, and reading a table."""

import csv
import json
import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
NIMLOCK = os.environ.get("NIMLOCK", str(ROOT / "target/release/nimlock"))


def build(revision: str) -> str:
    """Return the path of a release build of a git revision, which is kept under target/."""
    asked = ["git", "-C", str(ROOT), "rev-parse", "--verify", "--quiet", f"{revision}^{{commit}}"]
    commit = subprocess.run(asked, capture_output=True, text=True).stdout.strip()
    if not commit:
        raise SystemExit(f"this clone has no revision {revision}; name one from `git log`")
    program = ROOT / "target/revisions" / commit / "nimlock"
    if not program.exists():
        program.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory() as tree:
            archive = subprocess.check_output(["git", "-C", str(ROOT), "archive", commit])
            subprocess.run(["tar", "-x", "-C", tree], input=archive, check=True)
            cargo = ["cargo", "build", "--release", "--locked", "--target-dir", "target"]
            subprocess.run(cargo, cwd=tree, check=True)
            shutil.copy(Path(tree, "target/release/nimlock"), program.with_suffix(".part"))
        program.with_suffix(".part").replace(program)
    return str(program)


@dataclass
class Run:
    """A finished process."""

    output: str
    seconds: float
    processor: float
    megabytes: float

    def json(self) -> Any:
        """Return the output, parsed."""
        return json.loads(self.output)


def run(*command: object, env: Mapping[str, str] | None = None) -> Run:
    """Run a command, which must succeed, and measure its times and its peak memory.

    Linux counts this script's own peak towards the child's, so the memory is an upper bound.
    """
    words = [str(word) for word in command]
    with tempfile.TemporaryFile() as output:
        started = time.perf_counter()
        child = subprocess.Popen(words, stdout=output, env={**os.environ, **(env or {})})
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - started
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode:
            raise SystemExit(f"{' '.join(words)} ended with status {child.returncode}")
        output.seek(0)
        processor = usage.ru_utime + usage.ru_stime
        return Run(output.read().decode(), seconds, processor, usage.ru_maxrss * 1024 / 1e6)


def nimlock(line: str, env: Mapping[str, str] | None = None) -> Run:
    """Run nimlock with arguments that hold no spaces."""
    return run(NIMLOCK, *line.split(), env=env)


def read_table(path: Path) -> list[dict[str, str]]:
    """Read a file of tab-separated values under a header."""
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def row(*cells: object) -> None:
    """Print a row of a Markdown table."""
    shown = (f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in cells)
    print(f"| {' | '.join(shown)} |", flush=True)


def header(*names: str) -> None:
    """Start a Markdown table."""
    print()
    row(*names)
    row("---", *["---:"] * (len(names) - 1))
