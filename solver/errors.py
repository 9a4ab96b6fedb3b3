"""Errors that are the player's to fix, shown as a message and never as a traceback."""

from __future__ import annotations

import difflib
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """`cause` is written for the player. `file` and `key` say where the fault is, if known."""

    def __init__(self, cause: str, *, file: object = "", key: str = "") -> None:
        super().__init__(cause)
        self.cause, self.file, self.key = printable(cause), str(file), key

    def __str__(self) -> str:
        return printable(": ".join(filter(None, (self.file, self.key, self.cause))))


@contextmanager
def located(*, file: object = "", key: str = "") -> Iterator[None]:
    """Add this file and key to any InputError raised inside that does not have its own."""
    try:
        yield
    except InputError as error:
        error.file, error.key = error.file or str(file), error.key or key
        raise


def printable(text: str) -> str:
    """Replace the control characters in text from outside, which a terminal would obey."""
    text = text.replace("\r\n", "\n").replace("\t", " ")
    return re.sub("[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]", "\ufffd", text)


def suggest(name: str, known: Iterable[str]) -> str:
    """End a message about an unknown name with the nearest known one, or with all of them."""
    names = {each.lower(): each for each in known}
    if close := difflib.get_close_matches(name.lower(), names, n=1):
        return f"did you mean {names[close[0]]!r}?"
    return f"choose from {', '.join(names.values())}"
