"""The one way to turn a player's file into text, and the one way to replace a file."""

from __future__ import annotations

import io
import json
import os
import re
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO


def as_text(stream: IO[bytes], errors: str = "strict", newline: str | None = None) -> IO[str]:
    """Decode UTF-8, 16 or 32, with or without a byte-order mark. The options are `open`'s."""
    buffered = io.BufferedReader(stream)  # type: ignore[type-var]
    return io.TextIOWrapper(buffered, json.detect_encoding(buffered.peek(4)[:4]), errors, newline)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a file to write, which takes the place of `path` only once it is whole.

    Any such file that a killed process left in the same folder is deleted first.
    """
    for left in path.parent.glob("*.partial*"):
        if found := re.fullmatch(r"(\d{1,9})-[0-9a-f]{32}\.partial(-\w+)?", left.name):
            import psutil  # Most runs find no such file, and are spared the import.

            if not psutil.pid_exists(int(found[1])):
                with suppress(OSError):
                    left.unlink()
    partial = path.with_name(f"{os.getpid()}-{uuid.uuid4().hex}.partial")
    try:
        yield partial
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
