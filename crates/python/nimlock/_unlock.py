"""A lock of one's own whose code is lost."""

from typing import Literal, Unpack

from . import _jobs, _options
from ._results import Result
from ._signatures import command


class Unlocking(Result):
    """What to try, in order. Symbols count from 0, and ``labels`` has the lock's own for them.

    A dial also has ``turns`` and ``diallings``, and a keypad ``presses`` and their ``sequence``.
    """

    kind: Literal["wheels", "dial", "keybox", "keypad"]
    size: int
    codes: int
    lower: int
    optimal: bool
    pace: float
    seconds: float
    labels: list[list[str]]
    tries: list[list[int]]
    turns: list[str]
    diallings: int
    presses: int
    sequence: list[int]
    checklist: str


@command
def unlock(
    kind: Literal["wheels", "bike", "suitcase", "dial", "keybox", "keypad"],
    wheels: int | None = None,
    **options: Unpack["_options.UnlockOptions"],
) -> Unlocking:
    """List what to try on a lock whose code is lost, and say how long that takes.

    Give a code as a string, which keeps its leading zeros.

    >>> unlock("wheels", 4, near="4721").tries[:2]
    [[4, 7, 2, 1], [3, 7, 2, 1]]
    >>> unlock("keypad", keys=[1, 4, 7]).presses
    39
    """
    return Unlocking(_jobs.head("unlock", kind=kind, wheels=wheels, **options))
