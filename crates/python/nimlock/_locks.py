"""Locks and football pools."""

import json
import os
from collections.abc import Iterable, Mapping
from typing import Any, SupportsIndex, TypeAlias, Unpack

import numpy as np

from . import _jobs, _options
from ._results import Analysis, Bounds, Check, Cover, Score, System, Table
from ._signatures import command

Rings: TypeAlias = Iterable[SupportsIndex] | str
Tries: TypeAlias = Iterable[Iterable[SupportsIndex]]


@command
def lock(
    rings: Rings,
    *,
    start: Cover | Tries | _jobs.File | None = None,
    symbols: str | None = None,
    **options: Unpack["_options.LockOptions"],
) -> Cover:
    """Find a short list of tries that is sure to open a lock, and check it.

    ``rings`` are sizes, as ``[8, 8, 8]`` or ``"3^4,2^4"``. By default one may be wrong. Where a
    search may help it runs for 5 seconds; with ``steps`` in place of ``time``, a ``seed`` gives
    the same list anywhere. ``start`` is a list to search from. Symbols count from 0, in
    ``known`` too.

    >>> lock([2, 2, 2], match=2).tries.tolist()
    [[0, 0, 0], [1, 1, 1]]
    """
    tries = start.tries if isinstance(start, Cover) else start
    is_typed = isinstance(rings, str) and "-" in rings
    labels = symbols or (None if is_typed else "0-")
    outcome, numbers = _jobs.run("lock", rings=rings, start=tries, symbols=labels, **options)
    return Cover(outcome.head(), numbers)


@command
def bounds(rings: Rings, **options: Unpack["_options.BoundsOptions"]) -> Bounds:
    """Say at once how short a list can be. With ``time``, look that long for a better proof.

    >>> known = bounds("4^4")
    >>> known.lower, known.upper
    (24, 24)
    """
    return Bounds(_jobs.head("bounds", rings=rings, **options))


@command
def table(**options: Unpack["_options.TableOptions"]) -> Table:
    """The bounds of many locks of equal rings.

    >>> [cell["upper"] for cell in table(sizes="2-4", rings=3).cells]
    [2, 5, 8]
    """
    return Table(_jobs.head("table", **options))


def _with_names(system: System) -> str | list[str]:
    """A system's rows, as the text of a file that has its teams too."""
    return json.dumps({"rows": system.rows, "names": system.names}) if system.names else system.rows


def _claim(tries: Any, rings: Rings | None, options: Mapping[str, Any]) -> dict[str, Any]:
    """The keys of a check or an analysis: those given, and those that follow from ``tries``."""
    given = {key: value for key, value in {"rings": rings, **options}.items() if value is not None}
    if isinstance(tries, Cover) and not given.keys() & {"match", "wrong", "guarantee"}:
        given["wrong"] = tries.wrong
    if isinstance(tries, System):
        return {"text": _with_names(tries), "coupon": tries.coupon} | given
    if isinstance(tries, Cover):
        worn = {"tolerance": tries.to_dict().get("tolerance") or None}
        return _listed(tries.tries, tries.rings) | worn | given
    is_matrix = given.get("generator") or given.get("parity_check")
    return ({"text": tries} if is_matrix else _listed(tries, rings)) | given


def _listed(tries: Any, rings: Rings | None) -> dict[str, Any]:
    if isinstance(tries, str | os.PathLike):
        return {"text": tries}
    rows = tries.tolist() if isinstance(tries, np.ndarray) else list(tries)
    if all(isinstance(row, str) for row in rows):
        return {"text": rows}
    if rings is None:
        # Said outright, since the reader of files might take a column for row numbers.
        rows = [list(row) for row in rows]
        rings = [max(0, *column) + 1 for column in zip(*rows, strict=False)] or None
    return {
        "rings": rings,
        "text": "\n".join(" ".join(map(str, row)) for row in rows),
        "symbols": "0-",
        "layout": "spaced",
        "header": "no",
    }


@command
def check(
    tries: Cover | Tries | Iterable[str] | _jobs.File,
    rings: Rings | None = None,
    **options: Unpack["_options.CheckOptions"],
) -> Check:
    """Verify a list of tries, a certificate, or with ``coupon`` the rows of a pool.

    ``tries`` is a result, rows of symbols counted from 0, a path, or the text of a file. A
    result is tested against its whole lock or coupon, unless ``known`` or ``only`` narrows
    that.

    >>> check([[0, 0, 0], [1, 1, 1]], [2, 2, 2]).covers
    True
    >>> check([[0, 0, 0]], [2, 2, 2]).uncovered
    4
    """
    return Check(_jobs.head("check", **_claim(tries, rings, options)))


@command
def analyse(
    tries: Cover | Tries | Iterable[str] | _jobs.File,
    rings: Rings | None = None,
    **options: Unpack["_options.AnalyseOptions"],
) -> Analysis:
    """The covering radius and distances of a list, or of the code that a matrix gives.

    >>> code = analyse([[1, 0, 1, 1], [0, 1, 1, 2]], "3^4", generator=True)
    >>> code.radius, code.min_distance, code.at_distance
    (1, 3, [9, 72])
    """
    listed = tries.rows if isinstance(tries, System) else tries
    return Analysis(_jobs.head("analyse", **_claim(listed, rings, options)))


@command
def pool(
    coupon: Iterable[str] | None = None,
    *,
    triples: int = 0,
    doubles: int = 0,
    bankers: int = 0,
    start: System | Iterable[str] | _jobs.File | None = None,
    **options: Unpack["_options.PoolOptions"],
) -> System:
    """Find the rows of a football pool: the likeliest for ``money``, or the fewest that guarantee.

    Give the ``coupon``'s signs, as ``"1X2 1X 1"`` or a list, or else how many matches have
    three, two and one. With ``chances`` those go where the odds say, and with no counts every
    sign may be used. By default one match may be wrong. ``only`` holds conditions such as
    ``"ones=4-8"``.

    >>> pool(triples=4, bankers=9, guarantee=12).size
    9
    >>> week = ["Ajax - PSV 2.10 3.40 3.50", "Lens - Nice 4.50 3.40 1.85"]
    >>> pool(chances=week, money=1, price=0.5, guarantee=2).rows
    ['12', 'X2']
    """
    keys: dict[str, Any] = {"coupon": coupon, **options}
    if triples or doubles or bankers:
        keys |= {"triples": triples, "doubles": doubles}
    if bankers:
        keys["matches"] = triples + doubles + bankers
    rows = start.rows if isinstance(start, System) else start
    return System(_jobs.head("pool", start=rows, **keys))


@command
def score(
    rows: System | Iterable[str] | _jobs.File,
    result: Iterable[str],
    **options: Unpack["_options.ScoreOptions"],
) -> Score:
    """Count the rows in each prize class. In ``result``, ``?`` is a match that is not over.

    >>> score(["111", "1X2", "XX2"], "1X2").rows_with_right
    [0, 1, 1, 1]
    >>> score(["111", "1X2", "XX2"], "1X2", prizes={3: 500, 2: 9.5}).winnings
    509.5
    """
    text = _with_names(rows) if isinstance(rows, System) else rows
    return Score(_jobs.head("score", text=text, result=result, **options))
