"""From Python's values to a job's JSON, and from an outcome's JSON back."""

import json
import math
import operator
import os
import re
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _native

File: TypeAlias = str | os.PathLike[str]

# The options of each kind of job, by their keywords. Python keeps "from" for itself.
OPTIONS: dict[str, dict[str, dict[str, Any]]] = {
    job: {"start" if option["key"] == "from" else option["key"]: option for option in options}
    for job, options in json.loads(_native.options()).items()
}

# JSON has these as decimal strings when they are past 2^53, which has 16 digits.
_LARGE = frozenset(
    "value leaves size lower upper period seed steps secrets opened outcomes uncovered losing "
    "positions piles min max modulo at_distance published_lower published_upper spare_count".split()
)


def _plain(value: Any) -> Any:
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, Decimal) or (isinstance(value, float) and not math.isfinite(value)):
        return str(value)
    if value is None or isinstance(value, str | bool | float):
        return value
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, Iterable):
        return [item if type(item) is int and 0 <= item < 2**64 else _plain(item) for item in value]
    number = operator.index(value)
    # Decimal writes numbers that str() finds too long.
    return number if 0 <= number < 2**64 else f"{Decimal(number):f}"


def encode(keys: Mapping[str, Any]) -> str:
    """The JSON of the keys that are not None."""
    plain = {key: _plain(value) for key, value in keys.items() if value is not None}
    return json.dumps(plain)


def any_size(number: Any) -> Any:
    """Hexadecimal has no limit on its length."""
    return hex(number) if isinstance(number, int) and number >= 2**64 else number


def _large(value: Any) -> Any:
    if isinstance(value, list):
        return [_large(item) for item in value]
    is_large = isinstance(value, str) and len(value) >= 16 and value.isdecimal()
    return int(Decimal(value)) if is_large else value


def decode(outcome: str) -> dict[str, Any]:
    """The keys of an outcome, with every integer as an int."""

    def restore(keys: dict[str, Any]) -> dict[str, Any]:
        return {key: _large(value) if key in _LARGE else value for key, value in keys.items()}

    keys: dict[str, Any] = json.loads(outcome, object_hook=restore)
    return keys


def run(job: str, **keys: Any) -> tuple[_native.Outcome, NDArray[np.uint32] | None]:
    """The outcome of a job, and its long list of numbers."""
    given = {"job": job}
    for keyword, option in OPTIONS[job].items():
        value = keys.pop(keyword, None)
        given[option["key"]] = text_of(value) if option["shape"] == "text" else value
    return _native.run(encode(given | keys))


def head(job: str, **keys: Any) -> str:
    """The JSON of a job that has no long list."""
    return run(job, **keys)[0].head()


def text_of(file: Any) -> Any:
    """A path, or a line that is or looks like a file's name, gives that file's text."""
    is_line = isinstance(file, str) and "\n" not in file
    is_name = is_line and (os.path.isfile(file) or re.search(r"\.[A-Za-z]{2,}$", file))
    return _native.read_text(file) if is_name or isinstance(file, os.PathLike) else file
