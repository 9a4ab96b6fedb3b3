"""Errors that are the player's to fix, shown as a message and never as a traceback."""

from __future__ import annotations

import difflib
import re
from collections.abc import Iterable


class InputError(Exception):
    def __init__(self, message: str) -> None:
        super().__init__(printable(message))


def printable(text: str) -> str:
    """Text from outside, with anything that a terminal would obey replaced."""
    text = text.replace("\r\n", "\n").replace("\t", " ")
    return re.sub("[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]", "\ufffd", text)


def suggest(name: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown name."""
    names = list(known)
    if close := difflib.get_close_matches(name.lower(), names, n=1):
        return f"did you mean {close[0]!r}?"
    return f"choose from {', '.join(names)}"
