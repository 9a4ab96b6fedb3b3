"""What has gone wrong with a progress file. All of a process's connections to it share one."""

from __future__ import annotations

import threading
import weakref
from collections.abc import Callable
from pathlib import Path


class Health:
    def __init__(self) -> None:
        self.stand_in: str | None = None  # the URI of a copy in memory, once saving has failed
        self.keeps_alive: object = None  # that copy lasts only while it has a connection
        self.is_open = False
        self.repairing = threading.RLock()
        self._untold: list[str] = []
        self._tell: Callable[[str], object] = self._untold.append

    @property
    def is_saving(self) -> bool:
        return self.stand_in is None

    def report(self, news: str) -> None:
        self._tell(news)

    def listen(self, tell: Callable[[str], object]) -> None:
        """`tell` gets the news so far, and any to come, on whichever thread meets it."""
        self._tell = tell
        while self._untold:
            tell(self._untold.pop(0))


_OPEN: weakref.WeakValueDictionary[Path, Health] = weakref.WeakValueDictionary()


def health_of(path: Path) -> Health:
    return _OPEN.setdefault(path, Health())
