"""Take-away games."""

from collections.abc import Iterable
from typing import Any, SupportsIndex, Unpack

import numpy as np

from . import _jobs, _options
from ._results import Bush, Count, NimResult, Period, Quotient, Values
from ._signatures import command


@command
def nim(
    heaps: Iterable[SupportsIndex | str] | int,
    rules: str | None = None,
    *,
    max_take: int | None = None,
    **options: Unpack["_options.NimOptions"],
) -> NimResult:
    """Say who wins a position, and by which moves.

    ``rules`` is a name, an octal code, a list such as ``"take:1,3,4"``, or the moves themselves;
    the default is Nim. A heap may have its own, as ``"12@kayles"``. With ``misere``, whoever takes
    last loses.

    >>> nim([3, 5, 8], misere=True).moves
    [{'changes': [{'heap': 3, 'leaves': [6]}]}]
    >>> nim([7, 25], "{a,b} -> {a, b-k*a} for k in 1..b if a > 0").moves[0]["parts"]
    ['{7, 11}']
    """
    sizes = [heaps] if isinstance(heaps, str) or not isinstance(heaps, Iterable) else list(heaps)
    # Among words, a number must be written as it is typed.
    if not any(isinstance(size, str) for size in sizes):
        sizes = [_jobs.any_size(size) for size in sizes]
    most = _jobs.any_size(max_take)
    return NimResult(_jobs.head("nim", heaps=sizes, rules=rules, max_take=most, **options))


@command
def values(rules: str, heaps: float, **options: Unpack["_options.ValuesOptions"]) -> Values:
    """The Grundy values of heaps 0 to ``heaps - 1``, as an array.

    A game of two heaps gives a table. With ``losing`` the array has the losing heaps, or pairs. Its
    ``about`` has the other keys of the answer.

    >>> values("kayles", 8).tolist()
    [0, 1, 2, 3, 1, 4, 3, 2]
    >>> values("take:squares", 11, losing=True).tolist()
    [0, 2, 5, 7, 10]
    """
    outcome, numbers = _jobs.run("values", rules=rules, heaps=heaps, **options)
    if numbers is None:
        numbers = np.array(_jobs.decode(outcome.head()).get("values", []), dtype=np.uint32)
    elif rows := _jobs.decode(outcome.head()).get("rows"):
        numbers = numbers.reshape(rows, -1)
    # Signed where that is safe, so that differences do not wrap round.
    array = numbers.view(np.int32 if numbers.max(initial=0) < 2**31 else np.uint32).view(Values)
    array._outcome = outcome
    return array


@command
def period(
    rules: str, heaps: float | None = None, **options: Unpack["_options.PeriodOptions"]
) -> Period:
    """Look for a proved period in at most ``heaps`` values, or by default for two minutes.

    >>> kayles = period("0.77")
    >>> kayles.proved, kayles.preperiod, kayles.period
    (True, 71, 12)
    """
    return Period(_jobs.head("period", rules=rules, heaps=heaps, **options))


@command
def quotient(
    rules: str, heaps: int | None = None, **options: Unpack["_options.QuotientOptions"]
) -> Quotient:
    """The misère quotient, up to the heap ``heaps`` or until it is proved for all.

    >>> quotient("kayles").order
    40
    """
    return Quotient(_jobs.head("quotient", rules=rules, heaps=heaps, **options))


@command
def count(rules: str, **options: Unpack["_options.CountOptions"]) -> Count:
    """How many positions of ``piles`` heaps, each up to ``max``, lose for the player to move.

    >>> count("nim", piles=3, max=7).losing
    42
    """
    return Count(_jobs.head("count", rules=rules, **options))


@command
def hackenbush(
    edges: Iterable[Iterable[Any]] | _jobs.File, **options: Unpack["_options.HackenbushOptions"]
) -> Bush:
    """Say who wins Green Hackenbush. Each edge is its two ends, and node 0 is the ground.

    >>> hackenbush([(0, 1), (1, 2), (1, 3)]).value
    1
    """
    return Bush(_jobs.head("hackenbush", text=edges, **options))


def multiply(*numbers: int) -> int:
    """The nim product of numbers of up to 64 bits.

    >>> multiply(8, 8)
    13
    """
    return int(_jobs.decode(_jobs.head("multiply", numbers=numbers))["product"])
