"""Slow work in a thread, so that the screen goes on answering keys."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from textual.dom import DOMNode
from textual.widget import Widget
from textual.worker import Worker, WorkerError, get_current_worker

from solver.errors import InputError
from solver.progress import Progress

Result = TypeVar("Result")


class _CancelledError(Exception):
    pass


def stop_if_cancelled(progress: Progress | None = None) -> None:
    """Stop the calling worker if it has been cancelled. It also serves as a progress report."""
    if get_current_worker().is_cancelled:
        raise _CancelledError


def complain(node: DOMNode, error: Exception) -> None:
    node.app.notify(str(error), severity="error", markup=False, timeout=10)


def in_background(
    owner: Widget,
    group: str,
    work: Callable[[], Result],
    done: Callable[[Result], object] = lambda _: None,
    failed: Callable[[Exception], object] | None = None,
) -> Worker[None]:
    """Run `work` in a thread, cancelling the owner's earlier work in the same group.

    A failure is shown to the player, unless `failed` is given. Nothing is called back once the work
    is cancelled or the owner's screen has closed.
    """
    screen = owner.screen

    def run() -> None:
        worker = get_current_worker()
        outcome: Callable[[], object]
        try:
            outcome = partial(done, work())
        except _CancelledError:
            return
        except (InputError, ArithmeticError) as error:
            outcome = partial(failed or partial(complain, owner), error)

        def deliver() -> object:
            is_wanted = not worker.is_cancelled and screen in owner.app.screen_stack
            return outcome() if is_wanted else None

        owner.call_later(deliver)

    return owner.run_worker(run, group=group, exclusive=True, thread=True)


async def ends_within(seconds: float, worker: Worker[None]) -> bool:
    """Wait that long for the worker, and return whether it ended. It is not cancelled."""
    with suppress(TimeoutError, WorkerError):
        await asyncio.wait_for(asyncio.shield(worker.wait()), seconds)
    return worker.is_finished
