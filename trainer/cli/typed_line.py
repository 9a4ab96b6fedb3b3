"""Reading what the player types in the line-by-line modes."""

from __future__ import annotations

import sys


def read_line() -> str:
    if not (sys.stdin and (text := sys.stdin.readline())):
        raise EOFError
    return text.strip().lstrip("\ufeff")
