"""Writes nimlock/_options.py, the types of each function's keywords, from the installed package.

Run it after adding an option:  python -P crates/python/write_option_types.py
"""

import inspect
from pathlib import Path
from typing import Any

import nimlock
from nimlock._jobs import OPTIONS
from nimlock._signatures import further

HEAD = '''"""The types of each function's keywords. write_option_types.py writes this file."""

from collections.abc import Iterable
from decimal import Decimal
from os import PathLike
from typing import Any, Literal, SupportsIndex, TypeAlias, TypedDict

Number: TypeAlias = float | Decimal | str | None
Word: TypeAlias = str | None
Words: TypeAlias = Iterable[SupportsIndex | str] | None
Text: TypeAlias = Iterable[Any] | PathLike[str] | None
Switch: TypeAlias = bool
'''


def type_of(option: dict[str, Any]) -> str:
    choices = ", ".join(f'"{choice}"' for choice in option["choices"])
    return f"Literal[{choices}] | None" if choices else str(option["shape"]).title()


def source() -> str:
    lines = [HEAD]
    for job in sorted(job for job in OPTIONS if hasattr(getattr(nimlock, job, 0), "__wrapped__")):
        lines.append(f"\nclass {job.title()}Options(TypedDict, total=False):")
        options = further(job, inspect.unwrap(getattr(nimlock, job)))
        lines += [f"    {keyword}: {type_of(option)}" for keyword, option in options.items()]
        lines.append("")
    return "\n".join(lines)


if __name__ == "__main__":
    (Path(__file__).parent / "nimlock" / "_options.py").write_text(source())
