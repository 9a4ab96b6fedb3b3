"""The sound rows of a file that SQLite may refuse to read.

SQLite gives up at a damaged header, definition or page. This looks at each page by itself, as
section 1.6 of https://www.sqlite.org/fileformat2.html lays it out, and lets the checksums decide.
"""

from __future__ import annotations

import mmap
import struct
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from trainer.store import schema
from trainer.store.checks import is_sound

_PAGE_BYTES = 4096  # SQLite's default
_TABLE_LEAF = 13
_RESERVED_AT = 20  # where the header says how many bytes of each page are unused
_NUMBER_BYTES = (0, 1, 2, 3, 4, 6, 8, 8, 0, 0, 0, 0)  # by serial type

Found = tuple[str, int, dict[str, Any]]  # the table, the rowid and the row


def sound_rows(path: Path) -> Iterator[Found]:
    """Of the newest format that has any, since a migration leaves old rows in free pages."""
    with (
        suppress(OSError, ValueError),  # An empty file cannot be mapped.
        path.open("rb") as file,
        mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content,
    ):
        for version in range(schema.FORMAT_VERSION, 0, -1):
            tables, has_any = schema.layout(version).columns, False
            for rowid, values in _records(content):
                for table, columns in tables.items():
                    if len(columns) == len(values) and is_sound(table, columns, values):
                        has_any = True
                        yield table, rowid, dict(zip(columns, values, strict=True))
            if has_any:
                return


def _records(content: mmap.mmap) -> Iterator[tuple[int, list[Any]]]:
    for start in range(_PAGE_BYTES, len(content), _PAGE_BYTES):
        page = content[start : start + _PAGE_BYTES]
        if page[0] != _TABLE_LEAF:
            continue
        cells = min(int.from_bytes(page[3:5]), _PAGE_BYTES // 2)
        for pointer in range(8, 8 + 2 * cells, 2):
            with suppress(IndexError, ValueError, struct.error):
                size, at = _varint(page, int.from_bytes(page[pointer : pointer + 2]))
                rowid, at = _varint(page, at)
                yield rowid, _values(_payload(content, page[at:], size))


def _payload(content: mmap.mmap, cell: bytes, size: int) -> bytes:
    """What does not fit in its page goes on in a chain of others."""
    usable = _PAGE_BYTES - content[_RESERVED_AT]
    if size <= usable - 35:
        return cell[:size]
    if size > len(content):
        raise ValueError("longer than the file")
    least = (usable - 12) * 32 // 255 - 23
    local = least + (size - least) % (usable - 4)
    local = local if local <= usable - 35 else least
    parts, link = [cell[:local]], cell[local : local + 4]
    for _ in range(local, size, usable - 4):
        start = (int.from_bytes(link) - 1) * _PAGE_BYTES
        link = content[start : start + 4]
        parts.append(content[start + 4 : start + usable])
    return b"".join(parts)[:size]


def _values(payload: bytes) -> list[Any]:
    body, at = _varint(payload, 0)
    header, values = payload[:body], list[Any]()
    while at < len(header):
        serial, at = _varint(header, at)
        size = _NUMBER_BYTES[serial] if serial < 12 else (serial - 12) // 2
        field, body = payload[body : body + size], body + size
        if serial >= 12:
            values.append(field.decode() if serial % 2 else field)
        elif serial == 7:
            values.append(struct.unpack(">d", field)[0])
        else:
            values.append(int.from_bytes(field, signed=True) if size else {8: 0, 9: 1}.get(serial))
    return values


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """The number, and where it ends. No number in a progress file needs all nine bytes."""
    value = 0
    for end in range(at, at + 8):
        value = value << 7 | data[end] & 127
        if data[end] < 128:
            return value, end + 1
    raise ValueError("too long a number")
