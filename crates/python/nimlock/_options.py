"""The types of each function's keywords. write_option_types.py writes this file."""

from collections.abc import Iterable
from decimal import Decimal
from os import PathLike
from typing import Any, Literal, SupportsIndex, TypeAlias, TypedDict

Number: TypeAlias = float | Decimal | str | None
Word: TypeAlias = str | None
Words: TypeAlias = Iterable[SupportsIndex | str] | None
Text: TypeAlias = Iterable[Any] | PathLike[str] | None
Switch: TypeAlias = bool


class AnalyseOptions(TypedDict, total=False):
    symbols: Word
    layout: Literal["spaced", "packed", "hex", "number", "columns"] | None
    header: Literal["yes", "no"] | None
    generator: Switch
    parity_check: Switch
    polynomial: Word
    match: Number
    wrong: Number
    time: Number
    threads: Number
    memory: Number


class BoundsOptions(TypedDict, total=False):
    match: Number
    wrong: Number
    published: Text
    certificate: Switch
    dimacs: Switch
    tries: Number
    lp: Switch
    sdpa: Switch
    time: Number
    threads: Number
    memory: Number


class CheckOptions(TypedDict, total=False):
    symbols: Word
    layout: Literal["spaced", "packed", "hex", "number", "columns"] | None
    header: Literal["yes", "no"] | None
    generator: Switch
    parity_check: Switch
    polynomial: Word
    match: Number
    wrong: Number
    tolerance: Number
    known: Word
    tried: Text
    coupon: Words
    columns: Switch
    guarantee: Number
    only: Words
    outcomes: Text
    chances: Text
    bookmaker: Word
    full_table: Switch
    file: Switch
    format: (
        Literal[
            "plain",
            "csv",
            "svenska-spel",
            "stryktipset",
            "europatipset",
            "topptipset",
            "topptipset-stryk",
            "topptipset-europa",
            "quiniela",
            "veikkaus",
            "sheet",
        ]
        | None
    )
    goals: Word
    draw: Number
    stake: Number
    time: Number
    threads: Number
    memory: Number


class CountOptions(TypedDict, total=False):
    rules_file: Text
    piles: Number
    max: Number
    min: Number
    unordered: Switch
    modulo: Number
    misere: Switch
    time: Number
    threads: Number
    memory: Number


class HackenbushOptions(TypedDict, total=False):
    graph_format: Literal["list", "counted", "dot", "edges", "matrix", "matrix-from-1"] | None
    misere: Switch
    time: Number
    threads: Number
    memory: Number


class LockOptions(TypedDict, total=False):
    match: Number
    wrong: Number
    method: Literal["auto", "construct", "search"] | None
    split: Number
    published: Text
    max_tries: Number
    target: Number
    seed: Number
    steps: Number
    tolerance: Number
    known: Word
    tried: Text
    candidates: Text
    budget: Number
    order: Literal["chance", "clicks"] | None
    explain: Switch
    svg: Switch
    file: Switch
    format: Literal["plain", "csv", "json", "matrix", "gap", "sage", "magma"] | None
    certificate: Switch
    checklist: Switch
    time: Number
    threads: Number
    memory: Number


class NimOptions(TypedDict, total=False):
    rules_file: Text
    graph: Text
    graph_format: Literal["list", "counted", "dot", "edges", "matrix", "matrix-from-1"] | None
    last: Number
    misere: Switch
    explain: Switch
    genus: Switch
    assume_period: Switch
    max_moves: Number
    time: Number
    threads: Number
    memory: Number


class PeriodOptions(TypedDict, total=False):
    rules_file: Text
    max: Number
    format: Literal["text", "table", "csv"] | None
    file: Switch
    time: Number
    threads: Number
    memory: Number


class PoolOptions(TypedDict, total=False):
    matches: Number
    match: Number
    wrong: Number
    price: Number
    money: Number
    budget: Number
    method: Literal["auto", "construct", "search"] | None
    guarantee: Number
    only: Words
    outcomes: Text
    chances: Text
    bookmaker: Word
    target: Number
    seed: Number
    steps: Number
    full_table: Switch
    file: Switch
    format: (
        Literal[
            "plain",
            "csv",
            "svenska-spel",
            "stryktipset",
            "europatipset",
            "topptipset",
            "topptipset-stryk",
            "topptipset-europa",
            "quiniela",
            "veikkaus",
            "sheet",
        ]
        | None
    )
    goals: Word
    draw: Number
    stake: Number
    time: Number
    threads: Number
    memory: Number


class QuotientOptions(TypedDict, total=False):
    rules_file: Text
    time: Number
    threads: Number
    memory: Number


class ScoreOptions(TypedDict, total=False):
    prizes: Words
    columns: Switch
    chances: Text
    bookmaker: Word
    time: Number
    threads: Number
    memory: Number


class TableOptions(TypedDict, total=False):
    sizes: Number
    rings: Number
    wrong: Number
    compare: Text
    published: Text
    format: Literal["text", "csv", "markdown", "latex", "svg"] | None
    file: Switch
    time: Number
    threads: Number
    memory: Number


class UnlockOptions(TypedDict, total=False):
    near: Words
    digits: Words
    known: Word
    tried: Text
    keys: Words
    symbols: Word
    wrong: Number
    tolerance: Number
    numbers: Number
    turn: Literal["right", "left"] | None
    buttons: Number
    length: Number
    popular: Switch
    order: Literal["chance", "clicks"] | None
    pace: Number
    max_tries: Number
    checklist: Switch
    time: Number
    threads: Number
    memory: Number


class ValuesOptions(TypedDict, total=False):
    rules_file: Text
    misere: Switch
    offset: Number
    direct: Switch
    losing: Switch
    format: Literal["lines", "csv", "bfile"] | None
    file: Switch
    plot: Switch
    summary: Switch
    time: Number
    threads: Number
    memory: Number
