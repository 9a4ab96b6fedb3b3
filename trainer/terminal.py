"""Whether there is a terminal to open the app in."""

import sys


def has_terminal() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
