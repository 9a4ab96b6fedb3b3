"""Reading a deck's TOML, as editors and people save it."""

from __future__ import annotations

import codecs
import re
from pathlib import Path

import tomli

from solver.errors import InputError

_MOST_BYTES = 1_000_000


def read_table(path: Path) -> dict[str, object]:
    with path.open("rb") as file:
        content = file.read(_MOST_BYTES + 1)
    if len(content) > _MOST_BYTES:
        raise InputError(f"is over {_MOST_BYTES:,} bytes, too large for a deck", file=path)
    try:
        text = content.decode(encoding_of(content))
    except UnicodeDecodeError as error:
        line = content[: error.start].count(b"\n") + 1
        raise InputError(
            f"line {line} is not UTF-8 text; save the file as UTF-8", file=path
        ) from None
    text = re.sub(r"\r\n?", "\n", re.sub("[\xa0\u202f]", " ", text))
    text = re.sub(r"(?im)^[ \t]*fixed_sizes[ \t]*=[ \t]*\w+", lambda flag: flag[0].lower(), text)
    try:
        return tomli.loads(text)  # Unlike Python 3.11's tomllib, it gives the line of an error.
    except tomli.TOMLDecodeError as error:
        written = text.split("\n")[error.lineno - 1].strip()[:80]
        raise InputError(f"is not valid TOML: {error}: {written}", file=path) from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"is not valid TOML: {error}", file=path) from None


def encoding_of(content: bytes) -> str:
    """Of text that starts with a byte-order mark or an ASCII character."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    return {0: "utf-16-be", 1: "utf-16-le"}.get(content[:2].find(0), "utf-8-sig")
