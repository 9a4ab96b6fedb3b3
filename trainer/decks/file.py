"""Reading a deck's TOML, as editors and people save it."""

from __future__ import annotations

import io
import re
from pathlib import Path

import tomli

from solver.errors import InputError, located
from solver.files import as_text

_MOST_BYTES = 1_000_000
_MOST_DEPTH, _MOST_DIGITS = 32, 300
_TOO_DEEP = f"is nested over {_MOST_DEPTH} deep, far more than any key of a deck"
_TOO_LONG = f"has a number of over {_MOST_DIGITS} digits"
_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
# This is checked before parsing, because the parser's memory grows as the square of a key's depth.
_DEEP_KEY = re.compile(
    rf"(?:^|[\[{{,])[ \t]*+(?:{_KEY_PART}[ \t]*+\.[ \t]*+){{{_MOST_DEPTH}}}", re.MULTILINE
)


def read_table(path: Path) -> dict[str, object]:
    with path.open("rb") as file:
        content = file.read(_MOST_BYTES + 1)
    if len(content) > _MOST_BYTES:
        raise InputError(f"is over {_MOST_BYTES:,} bytes, too large for a deck", file=path)
    try:
        text = as_text(io.BytesIO(content), newline="").read()
    except UnicodeDecodeError as error:
        line = content[: error.start].count(b"\n") + 1
        raise InputError(
            f"line {line} is not UTF-8 text; save the file as UTF-8", file=path
        ) from None
    text = re.sub(r"\r\n?", "\n", re.sub("[\xa0\u202f]", " ", text))
    text = re.sub(r"(?im)^[ \t]*fixed_sizes[ \t]*=[ \t]*\w+", lambda flag: flag[0].lower(), text)
    with located(file=path):
        table = _parsed(text)
        _check_limits(table, "", 0)
    return table


def _parsed(text: str) -> dict[str, object]:
    if deep := _DEEP_KEY.search(text):
        raise InputError(f"{_line_at(text, deep.start())} {_TOO_DEEP}")
    try:
        return tomli.loads(text)  # Unlike Python 3.11's tomllib, it gives the line of an error.
    except tomli.TOMLDecodeError as error:
        written = text.split("\n")[error.lineno - 1].strip()[:80]
        raise InputError(f"is not valid TOML: {error}: {written}") from None
    except RecursionError:
        raise InputError(_TOO_DEEP) from None
    except ValueError as error:
        if digits := re.search(rf"[\d_]{{{_MOST_DIGITS}}}", text):
            raise InputError(f"{_line_at(text, digits.start())} {_TOO_LONG}") from None
        raise InputError(f"is not valid TOML: {error}") from None


def _line_at(text: str, index: int) -> str:
    number = text.count("\n", 0, index)
    written = text.split("\n")[number].strip()
    return f"line {number + 1} ({written[:20]}…)"


def _check_limits(value: object, key: str, depth: int) -> None:
    """Refuse values so deep or so long that Python could not print them in an error message."""
    if depth > _MOST_DEPTH:
        raise InputError(_TOO_DEEP, key=key.partition(".")[0])
    if isinstance(value, int) and abs(value) >= 10**_MOST_DIGITS:
        raise InputError(_TOO_LONG, key=key)
    if isinstance(value, dict):
        for name, each in value.items():
            _check_limits(each, f"{key}.{name[:40]}" if key else name[:40], depth + 1)
    elif isinstance(value, list):
        for each in value:
            _check_limits(each, key, depth + 1)
