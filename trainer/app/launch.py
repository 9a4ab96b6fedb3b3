"""Running the app so that the terminal is put back, and the process ends, however it is stopped."""

from __future__ import annotations

import asyncio
import os
import signal
import sys
from contextlib import suppress
from typing import NoReturn

from trainer.app.app import TrainerApp
from trainer.drill.context import Context
from trainer.folders import Folders
from trainer.store.store import Store
from trainer.ui.destinations import Destination

_SECONDS_BETWEEN_BACKS = 0.12  # Keys repeat faster than this, and fingers do not.


def run_app(opening: Destination | None) -> NoReturn:
    folders = Folders.from_environment()
    app = TrainerApp(Context(folders, Store(folders.data)), opening)
    loop = asyncio.new_event_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # on Windows
            loop.add_signal_handler(number, app.exit, None, 128 + number)
    if hasattr(signal, "SIGHUP"):  # The terminal has gone, so there is nothing to put back.
        loop.add_signal_handler(signal.SIGHUP, _end, app, 128 + signal.SIGHUP)
    app.seconds_between_backs = _SECONDS_BETWEEN_BACKS
    app.run(loop=loop)
    app.context.store.listen(lambda news: print(f"Warning: {news}", file=sys.stderr))
    sys.stdout.flush()
    _end(app, app.return_code or 0)


def _end(app: TrainerApp, status: int) -> NoReturn:
    app.context.store.close()
    os._exit(status)  # A thread that is compiling the solver cannot be told to stop.
