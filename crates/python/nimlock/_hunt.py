"""Feeding a hunt's units to an executor. The engine picks them, and judges what comes back."""

import logging
import os
import uuid
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import (
    FIRST_COMPLETED,
    BrokenExecutor,
    Executor,
    Future,
    ThreadPoolExecutor,
    wait,
)
from contextlib import ExitStack, closing
from functools import partial
from time import monotonic
from typing import Any, Protocol

from . import _jobs, _native
from ._results import HuntStatus

_log = logging.getLogger("nimlock")

# In seconds: how often the driver looks at the clock and the cluster's size, and how long it waits
# for the units in flight once time is up.
_PULSE = 0.5
_GRACE = 5.0


class _Client(Protocol):
    """A Dask client."""

    def get_executor(self) -> Executor: ...


def work(job: str, attempt: str, stop: _native.Stop | None = None) -> str:
    """What a worker runs. Each call has its own ``attempt``, so no cache can answer a retry."""
    return _native.run(job, stop)[0].head()


def _room(executor: Executor) -> int:
    """Enough units to keep every worker busy while results travel."""
    client = getattr(executor, "_client", None)
    workers = (
        sum(client.nthreads().values())
        if client
        else getattr(executor, "_max_workers", os.cpu_count() or 1)
    )
    return int(workers + 1 + workers // 4)


def _report(future: Future[str]) -> tuple[str, bool]:
    """The outcome or the reason for none, and whether the unit failed."""
    if future.cancelled():
        return "it was cancelled", True
    failure = future.exception()
    if isinstance(failure, BrokenExecutor):
        raise failure
    return (repr(failure), True) if failure else (str(future.result()), False)


def _drive(
    own: _native.Hunt, executor: Executor, task: Callable[[str, str], str], room: Callable[[], int]
) -> None:
    flying: dict[Future[str], int] = {}
    most, looked, alive = room(), monotonic(), monotonic()
    try:
        while monotonic() < alive + _GRACE or not own.is_over():
            alive = alive if own.is_over() else monotonic()
            if monotonic() > looked + _PULSE:
                most, looked = room(), monotonic()
            while len(flying) < most and (unit := own.next_unit()):
                flying[executor.submit(task, unit[1], uuid.uuid4().hex)] = unit[0]
            if not flying:
                return
            for future in wait(flying, _PULSE, FIRST_COMPLETED).done:
                if news := own.accept(flying.pop(future), *_report(future)):
                    _log.log(logging.INFO if news[1] else logging.WARNING, "%s", news[0])
    finally:
        for future in flying:
            future.cancel()


def _text(jobs: _jobs.File | Iterable[str | Mapping[str, Any]]) -> str:
    if isinstance(jobs, str) and "\n" in jobs:
        return jobs
    if isinstance(jobs, str | os.PathLike):
        return _native.read_text(jobs)
    return "\n".join(job if isinstance(job, str) else _jobs.encode(job) for job in jobs)


def hunt(
    jobs: _jobs.File | Iterable[str | Mapping[str, Any]],
    folder: _jobs.File,
    executor: Executor | _Client | None = None,
    *,
    time: float | None = None,
    units: int | None = None,
    steps: float | None = None,
    seed: int | None = None,
    memory: int | str | None = None,
    shard: str | None = None,
    in_flight: int | None = None,
) -> HuntStatus:
    """Start or resume the hunt in ``folder``, as ``nimlock hunt`` does.

    ``jobs`` is the file of cells, or its lines. A line may be a dict, such as ``{"rings":
    "6^5", "wrong": 2, "target": 53}``. ``executor`` is any ``concurrent.futures.Executor`` or a
    Dask client; the default is a thread for each core. Workers need nimlock, but no shared
    disk. ``in_flight`` is how many units are out at once; the default suits the executor's
    workers. ``memory``, such as ``"2GB"``, is the most that one unit may take.

    Every cover is rechecked here. Gains are logged to ``"nimlock"`` as info, and faults as
    warnings.
    """
    if in_flight is not None and in_flight < 1:
        raise ValueError("in_flight allows no unit; choose 1 or more")
    budget = _jobs.encode(
        {"time": time, "units": units, "steps": steps, "seed": seed, "memory": memory}
    )
    with ExitStack() as stack:
        own = stack.enter_context(
            closing(_native.Hunt(_text(jobs), folder, None if budget == "{}" else budget, shard))
        )
        if executor is None:
            threads, stop = in_flight or os.cpu_count() or 1, _native.Stop()
            pool = stack.enter_context(ThreadPoolExecutor(threads))
            stack.callback(stop.set)
            _drive(own, pool, partial(work, stop=stop), lambda: threads)
        else:
            given = executor.get_executor() if hasattr(executor, "get_executor") else executor
            _drive(own, given, work, lambda: in_flight or _room(given))
    return hunt_status(folder)


def hunt_status(folder: _jobs.File) -> HuntStatus:
    """Each cell of the hunt in ``folder`` against its target. The hunt may be running."""
    return HuntStatus(_native.hunt_status(folder))
