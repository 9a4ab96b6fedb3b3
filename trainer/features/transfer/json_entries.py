"""The entries of a JSON list, one at a time, from a file that may be too large to hold."""

from __future__ import annotations

import codecs
import json
import re
from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import Any, BinaryIO

import msgspec

from solver.errors import printable

MOST_ENTRY_CHARACTERS = 100_000_000
_CHUNK_BYTES = 1 << 20
_LINE_CHARACTERS = 100_000
_SKIMMER = msgspec.json.Decoder(msgspec.Raw)
_SPACE = re.compile(r"[ \t\r\n]*")
_UNPRINTABLE_ESCAPE = re.compile(r"\\(?:[bfrt]|u(?:00[0189]|007[fF]|[dD]))")
_UNPRINTABLE = re.compile("[\x7f-\x9f]")


class NotAListError(ValueError):
    pass


def entries(file: BinaryIO) -> Iterator[str]:
    """Each as JSON, with its strings made printable."""
    try:
        text = _Text(file)
        text.take("[")
        mark = text.take("]") if text.peek() == "]" else ","
        while mark == ",":
            yield _printable(text.line() or text.value())
            mark = text.take(",]")
        if text.peek():
            raise NotAListError("there is more after its list")
    except (UnicodeDecodeError, RecursionError) as error:
        raise NotAListError(str(error)) from None


class _Text:
    def __init__(self, file: BinaryIO) -> None:
        chunks = iter(partial(file.read, _CHUNK_BYTES), b"")
        first = next(chunks, b"")
        self._chunks = codecs.iterdecode(chain([first], chunks), json.detect_encoding(first))
        self._held, self._at = "", 0

    def peek(self) -> str:
        """The next character that is not a space, or nothing at the end."""
        while True:
            space = _SPACE.match(self._held, self._at)
            self._at = space.end() if space else self._at
            if self._at < len(self._held) or not self._read_more():
                return self._held[self._at : self._at + 1]

    def take(self, marks: str) -> str:
        if not (mark := self.peek()) or mark not in marks:
            raise NotAListError(f"expected {' or '.join(map(repr, marks))}")
        self._at += 1
        return mark

    def line(self) -> str | None:
        """The next entry if it has a line to itself, as akq writes it. That is far quicker."""
        self.peek()
        if len(self._held) - self._at < _LINE_CHARACTERS:
            self._read_more()
        end = self._held.find("\n", self._at, self._at + _LINE_CHARACTERS)
        line = self._held[self._at : max(end, 0)].rstrip(",\r")
        try:
            _SKIMMER.decode(line)
        except msgspec.DecodeError:
            return None
        self._at += len(line)
        return line

    def value(self) -> str:
        while True:
            try:
                _, end = json.JSONDecoder(parse_int=str).raw_decode(self._held, self._at)
                break
            except json.JSONDecodeError as error:
                if len(self._held) - self._at > MOST_ENTRY_CHARACTERS:
                    limit = f"an entry does not end within {MOST_ENTRY_CHARACTERS:,} characters"
                    raise NotAListError(limit) from None
                # A fault well before the end of what is held is not from the cut there.
                is_cut = error.pos > len(self._held) - 16 or error.msg.startswith("Unterminated")
                if not (is_cut and self._read_more()):
                    raise NotAListError(error.msg.removesuffix(" starting at")) from None
        text, self._at = self._held[self._at : end], end
        return text

    def _read_more(self) -> bool:
        """As much again as is held, so that a long entry is parsed only a few times."""
        parts = [self._held[self._at :]]
        wanted = len(parts[0])
        for chunk in self._chunks:
            parts.append(chunk)
            if (wanted := wanted - len(chunk)) < 0:
                break
        self._held, self._at = "".join(parts), 0
        return len(parts) > 1


def _printable(text: str) -> str:
    is_plain = text.isascii() and "\x7f" not in text
    if _UNPRINTABLE_ESCAPE.search(text) or (not is_plain and _UNPRINTABLE.search(text)):
        return json.dumps(_cleaned(json.loads(text)))
    return text


def _cleaned(value: Any) -> Any:
    if isinstance(value, dict):
        return {printable(key): _cleaned(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_cleaned(each) for each in value]
    return printable(value) if isinstance(value, str) else value
