"""Running the app so that the terminal is put back, and the process ends, however it is stopped."""

from __future__ import annotations

import asyncio
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

from trainer.ui.app import TrainerApp


def run_to_the_end(app: TrainerApp, warn: Callable[[str], None]) -> NoReturn:
    loop = asyncio.new_event_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # on Windows
            loop.add_signal_handler(number, app.exit, None, 128 + number)
    app.run(loop=loop)
    app.world.store.health.listen(warn)
    app.world.store.close()
    sys.stdout.flush()
    os._exit(app.return_code or 0)  # A thread that is compiling the solver cannot be told to stop.
