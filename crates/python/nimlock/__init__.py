"""Take-away games and broken combination locks, solved and proved.

    >>> import nimlock
    >>> nimlock.nim([3, 5, 8])
    You win (last to take wins). Take 2 from heap 3, leaving 3 5 6.
    >>> nimlock.lock([8, 8, 8], match=2).size
    32

Each function is the command of the same name, and its keywords are that command's flags. Long work
takes ``time`` in seconds, ``threads``, and ``memory`` in bytes or as ``"8GB"``. Bad input, and work
that is past a limit, raise ``ValueError`` with a message that names the cause and the cure.
"""

from ._custom import GameResult, Sum, game
from ._games import count, hackenbush, multiply, nim, period, quotient, values
from ._hunt import hunt, hunt_status
from ._locks import analyse, bounds, check, lock, pool, score, table
from ._native import VERSION as _VERSION
from ._results import (
    Analysis,
    Bounds,
    Bush,
    Check,
    Count,
    Cover,
    HuntStatus,
    NimResult,
    Period,
    Quotient,
    Result,
    Score,
    System,
    Table,
    Values,
)
from ._unlock import Unlocking, unlock

__version__ = _VERSION

__all__ = [
    "Analysis",
    "Bounds",
    "Bush",
    "Check",
    "Count",
    "Cover",
    "GameResult",
    "HuntStatus",
    "NimResult",
    "Period",
    "Quotient",
    "Result",
    "Score",
    "Sum",
    "System",
    "Table",
    "Unlocking",
    "Values",
    "analyse",
    "bounds",
    "check",
    "count",
    "game",
    "hackenbush",
    "hunt",
    "hunt_status",
    "lock",
    "multiply",
    "nim",
    "period",
    "pool",
    "quotient",
    "score",
    "table",
    "unlock",
    "values",
]
