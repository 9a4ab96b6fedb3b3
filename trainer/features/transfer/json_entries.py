"""The entries of a JSON list, one at a time, from a file that may be too large to hold."""

from __future__ import annotations

from collections.abc import Iterator
from typing import IO, Any, BinaryIO

import ijson
import msgspec

from solver.errors import printable
from solver.files import as_text

MOST_ENTRY_CHARACTERS = 100_000_000
_CHUNK_CHARACTERS, _LARGEST_CHUNK = 1 << 13, 1 << 21


class NotAListError(ValueError):
    pass


def entries(file: BinaryIO) -> Iterator[bytes]:
    """Yield each entry as JSON in UTF-8, with its strings made printable."""
    where, number = "", 1
    try:
        with as_text(file) as text:
            source = _Utf8(text)
            # Without `use_float`, ijson crashes on a whole number of thousands of digits.
            events = ijson.basic_parse(source, buf_size=_CHUNK_CHARACTERS, use_float=True)
            if next(events)[0] != "start_array":
                raise ValueError("it is not a list")
            where = ", at entry 1"
            for event, value in events:
                if event == "end_array":
                    where = ", as there is more after its list"  # if anything follows
                    continue
                yield msgspec.json.encode(_built(event, value, events))
                number += 1
                where, source.since_entry = f", at entry {number}", 0
    except RecursionError:
        raise NotAListError(f"it is nested too deep{where}") from None
    except (ijson.JSONError, ValueError) as error:
        cause = str(error).partition("\n")[0].rstrip(".")  # The later lines quote the file.
        raise NotAListError(cause + where) from None


class _Utf8:
    """Text as ijson reads it, with a limit on the length of one entry."""

    def __init__(self, text: IO[str]) -> None:
        self._text, self.since_entry = text, 0

    def read(self, size: int) -> bytes:
        if self.since_entry > MOST_ENTRY_CHARACTERS:
            raise ValueError(f"an entry does not end within {MOST_ENTRY_CHARACTERS:,} characters")
        # ijson scans a long string again after each read, so reads grow with the entry.
        chunk = self._text.read(size and min(max(size, self.since_entry), _LARGEST_CHUNK))
        self.since_entry += len(chunk)
        return chunk.encode()


def _built(event: str, value: Any, events: Iterator[tuple[str, Any]]) -> Any:
    """Build the value that starts with this event. `ijson.items` would have no limit on depth."""
    if event == "string":
        return value if value.isprintable() else printable(value)
    if event == "start_map":
        fields: dict[str, Any] = {}
        for event, key in events:
            if event == "end_map":
                return fields
            fields[key if key.isprintable() else printable(key)] = _built(*next(events), events)
    if event == "start_array":
        items: list[Any] = []
        for event, item in events:
            if event == "end_array":
                return items
            items.append(_built(event, item, events))
    return value
