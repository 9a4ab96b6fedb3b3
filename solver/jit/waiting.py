"""Waiting for numba to compile, which it does once on a machine and which cannot be stopped."""

from __future__ import annotations

import threading
from collections.abc import Callable
from concurrent import futures
from typing import TypeVar

from solver.progress import Progress, Report

Result = TypeVar("Result")

_SECONDS_BETWEEN_REPORTS = 0.1
_COMPILING = Progress("Compiling", detail="this is done once, and takes up to half a minute")


def while_compiling(work: Callable[[], Result], report: Report) -> Result:
    """Run `work`, which uses kernels, and report progress if they have to be compiled.

    It runs in a thread of its own, so that the wait can be cancelled.
    """
    from numba.core import event

    outcome: futures.Future[Result] = futures.Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    with event.install_recorder("numba:compile") as compiled:
        threading.Thread(target=run, daemon=True).start()
        while not futures.wait([outcome], _SECONDS_BETWEEN_REPORTS).done:
            if compiled.buffer:
                report(_COMPILING)
    return outcome.result()
