"""What the functions return."""

from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import NDArray

from . import _jobs, _native

# A cube of 32 symbols takes this many tries, and a picture shows no more.
_MOST_DRAWN = 1024


class Result:
    """An answer. The keys of the command's JSON are its attributes, and it prints as its words."""

    schema: int
    text: str

    def __init__(self, json: str) -> None:
        self._json = json

    @cached_property
    def _keys(self) -> dict[str, Any]:
        return _jobs.decode(self._json)

    def to_dict(self) -> dict[str, Any]:
        """The keys and their values."""
        return dict(self._keys)

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            if name.startswith("_") or name not in self._keys:
                raise AttributeError(f"this {type(self).__name__} has no {name!r}")
            return self._keys[name]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._keys]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self._json == other._json

    def __hash__(self) -> int:
        return hash(self._json)

    def __repr__(self) -> str:
        return self.text


class NimResult(Result):
    """Who wins. Each move has ``changes``: a ``heap``, counted from 1, and what it ``leaves``."""

    winner: Literal["first", "second", "draw"]
    value: int | None
    moves: list[dict[str, Any]]
    all_moves: bool
    misere: bool
    method: str
    proved: bool
    explanation: str
    genus: str
    drawing_move: dict[str, Any] | None
    read: dict[str, Any]


class Count(Result):
    """How many of the ``positions`` are ``losing`` for the player to move."""

    losing: int
    positions: int
    rules: str
    piles: int
    min: int
    max: int
    unordered: bool
    modulo: int | None
    misere: bool
    method: str


class Bush(Result):
    """Who wins Green Hackenbush. Each of the winning ``cuts`` has an ``edge`` and its ``ends``."""

    winner: Literal["first", "second"]
    value: int | None
    cuts: list[dict[str, Any]]
    fallen: list[dict[str, Any]]
    misere: bool
    read: dict[str, Any]


class Period(Result):
    """A period. ``preperiod`` and ``period`` are None unless ``proved``.

    A family such as ``"0.xx"`` has only ``games``, with those keys for each.
    """

    rules: str
    proved: bool
    preperiod: int | None
    period: int | None
    heaps: int
    observed: dict[str, int] | None
    games: list[dict[str, Any]]
    arithmetic_preperiod: int | None
    arithmetic_period: int | None
    saltus: int | None
    period_values: list[int] | None
    file: str


class Quotient(Result):
    """A misère quotient, which holds for all heaps if it is ``complete``."""

    rules: str
    order: int
    p_positions: int
    complete: bool
    largest_heap: int | None
    generators: list[Any]
    relations: list[Any]
    losing: list[str]
    heaps: list[Any]
    cycle: Any


class Bounds(Result):
    """The fewest tries are from ``lower``, which is proved, to ``upper``, which has a list."""

    rings: list[int]
    wrong: int
    lower: int
    upper: int
    optimal: bool
    lower_reason: str
    upper_reason: str
    certificate: str
    notes: list[str]
    published_lower: int | None
    published_upper: int | None
    published_by: dict[str, str | None] | None
    published_read: dict[str, Any]
    dimacs: str
    lp: str
    sdpa: str


class Table(Result):
    """The bounds of each of the ``cells``."""

    cells: list[dict[str, Any]]
    comparison: dict[str, Any]
    read: dict[str, Any]
    file: str


class Analysis(Result):
    """A code's covering ``radius``, and how many combinations lie ``at_distance`` 0, 1, …."""

    size: int
    radius: int
    min_distance: int | None
    at_distance: list[int]
    weights: list[int] | None
    read: dict[str, Any]
    rings: list[int]
    wrong: int
    density: float
    perfect: bool
    farthest: list[int]
    spare: Any
    spare_count: int | None
    inferred: Any
    notes: list[str]


class Score(Result):
    """Entry i of ``rows_with_right`` counts the rows with i matches right."""

    rows_with_right: list[int]
    size: int
    matches: int
    result: str
    undecided: int
    best: int
    guarantee: int | None
    rows_with_possible: list[int]
    rows_with_goals: Any
    winnings: float | None
    names: list[str] | None
    read: dict[str, Any]
    best_rows: list[dict[str, Any]]
    notes: list[str]
    summary: list[list[str]]


class Check(Result):
    """Whether a list ``covers``, or a certificate is ``valid``. It is true if the claim holds."""

    rings: list[int]
    wrong: int
    covers: bool
    size: int
    uncovered: int
    witness: list[int] | None
    notes: list[str]
    guarantee: int
    valid: bool
    lower: int
    failing_step: str | None
    tried: int
    read: dict[str, Any]
    inferred: Any
    known: Any
    secrets: int
    tolerance: int
    coupon: str
    conditions: list[str]
    outcome: str | None
    outcomes: int
    chance: float | None
    chance_at_least: list[float] | None
    favourites: dict[str, Any] | None
    prize_summary: list[list[str]]
    names: list[str] | None
    table: list[dict[str, Any]]
    summary: list[list[str]]
    file: str

    def __bool__(self) -> bool:
        return bool(self._keys.get("covers", self._keys.get("valid")))


class Cover(Result):
    """A checked list. ``tries`` has a row for each try, with symbols counted from 0."""

    rings: list[int]
    wrong: int
    size: int
    lower: int
    optimal: bool
    method: str
    tries: NDArray[np.int32]
    lower_reason: str
    seed: int
    steps: int
    groups: int
    shorter: int
    explanation: str
    certificate: str
    tolerance: int
    secrets: int
    opened: int
    chances: list[float]
    mean_tries: float
    clicks: int
    candidates: int
    published_lower: int | None
    published_upper: int | None
    published_by: dict[str, str | None] | None
    published_read: dict[str, Any]
    file: str
    svg: str
    checklist: str

    def __init__(self, json: str, numbers: NDArray[np.uint32] | None = None) -> None:
        super().__init__(json)
        if numbers is None:
            numbers = np.array(self._keys["tries"], dtype=np.uint32)
        # Signed, so that differences do not wrap round. No symbol is too large for that.
        self.tries = self._keys["tries"] = numbers.view(np.int32).reshape(-1, len(self.rings))

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Cover)
            and super().__eq__(other)
            and np.array_equal(self.tries, other.tries)
        )

    __hash__ = Result.__hash__

    def _repr_svg_(self) -> str:
        # The cube's arms would be false for worn rings, so those get the plain strip.
        wrong = 0 if self._keys.get("tolerance") else self.wrong
        title = self.text.split(". ")[0].rstrip(".")
        picture = _jobs.head(
            "picture", rings=self.rings, wrong=wrong, tries=self.tries[:_MOST_DRAWN], title=title
        )
        return str(_jobs.decode(picture)["svg"])


class System(Cover):
    """A football-pool system. ``rows`` are its tries as signs, and ``file`` is its export."""

    coupon: str
    guarantee: int
    rows: list[str]
    outcomes: int
    cost: float | None
    chance: float | None
    chance_at_least: list[float] | None
    favourites: dict[str, Any] | None
    prize_summary: list[list[str]]
    names: list[str] | None
    table: list[dict[str, Any]]
    summary: list[list[str]]
    conditions: list[str]
    notes: list[str]
    read: dict[str, Any] | None


class HuntStatus(Result):
    """Each of a hunt's ``cells`` against its target, as ``nimlock hunt status`` gives it."""

    units: int
    improvements: int
    cells: list[dict[str, Any]]


class Values(np.ndarray[tuple[int], np.dtype[np.integer[Any]]]):
    """An array of Grundy values that draws itself. Slices, copies and pickles are only numbers."""

    _outcome: _native.Outcome | None = None

    @property
    def about(self) -> Result | None:
        """The rest of the answer, such as its ``largest`` value."""
        return None if self._outcome is None else Result(self._outcome.head())

    def __array_wrap__(
        self, array: Any, context: Any = None, return_scalar: bool = False, /
    ) -> Any:
        plain = array.view(np.ndarray)
        return plain[()] if plain.ndim == 0 else plain

    def _repr_svg_(self) -> str | None:
        return None if self._outcome is None else self._outcome.plot()
