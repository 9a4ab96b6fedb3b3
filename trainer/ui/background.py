"""Slow work in a thread, so that the screen goes on answering keys."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from textual.dom import DOMNode
from textual.worker import get_current_worker

from solver.errors import InputError

Result = TypeVar("Result")


class _CancelledError(Exception):
    pass


def stop_if_cancelled() -> None:
    """For work to call between its steps."""
    if get_current_worker().is_cancelled:
        raise _CancelledError


def in_background(
    owner: DOMNode,
    group: str,
    work: Callable[[], Result],
    done: Callable[[Result], object],
    failed: Callable[[str], object],
) -> None:
    """Cancels the owner's earlier work in the group. Cancelled work calls back nothing."""

    def run() -> None:
        worker = get_current_worker()
        try:
            outcome = partial(done, work())
        except _CancelledError:
            return
        except (InputError, ArithmeticError) as error:
            outcome = partial(failed, str(error))

        def deliver() -> None:
            if not worker.is_cancelled:
                outcome()

        owner.call_later(deliver)

    owner.run_worker(run, group=group, exclusive=True, thread=True)
