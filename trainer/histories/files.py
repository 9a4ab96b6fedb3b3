"""The lines of hand-history files, folders and zip archives, one file at a time."""

from __future__ import annotations

import io
import json
import os
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

from solver.errors import InputError

MOST_BYTES = 2_000_000_000  # of a file
_LONGEST_LINE = 4000


class UnreadableError(Exception):
    """A file that fails does not stop the rest of its folder."""


class Text(NamedTuple):
    name: str
    lines: Iterator[str]  # It may raise UnreadableError.


def pasted(text: str) -> Text:
    return Text("pasted text", _lines(io.StringIO(text, newline=None)))


def piped(stream: IO[bytes]) -> Text:
    return Text("standard input", _read(lambda: stream))


def texts_in(paths: Iterable[Path]) -> Iterator[Text]:
    """Raises InputError at once, and so before anything is read, if a path is wrong."""
    paths = list(paths)
    for path in paths:
        try:
            size = path.stat().st_size
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or "not a path"
            raise InputError(f"cannot be read: {cause}", file=path) from None
        if size > MOST_BYTES and not path.is_dir():
            raise InputError(_too_large(), file=path)
    return (text for path in paths for text in _texts_at(path))


def _texts_at(path: Path) -> Iterator[Text]:
    if not path.is_dir():
        yield from _texts_of_file(path)
        return
    refused: list[OSError] = []
    for folder, folders, names in os.walk(path, onerror=refused.append):
        folders[:] = sorted(filter(_is_visible, folders))
        for name in sorted(filter(_is_visible, names)):
            if (file := Path(folder, name)).is_file():  # Opening a pipe would wait for ever.
                yield from _texts_of_file(file)
    for error in refused:
        yield _failed(error.filename, f"it cannot be read: {error.strerror}")


def _is_visible(name: str) -> bool:
    return not name.startswith((".", "__MACOSX"))


def _texts_of_file(path: Path) -> Iterator[Text]:
    """GGPoker's downloads are zip archives."""
    try:
        if path.stat().st_size > MOST_BYTES:
            yield _failed(str(path), f"it {_too_large()}")
        elif path.suffix.lower() != ".zip":
            yield Text(str(path), _read(lambda: path.open("rb")))
        else:
            with zipfile.ZipFile(path) as archive:
                yield from _members(archive, path)
    except (OSError, zipfile.BadZipFile, NotImplementedError) as error:
        yield _failed(str(path), _cause(error))


def _members(archive: zipfile.ZipFile, path: Path) -> Iterator[Text]:
    if sum(member.file_size for member in archive.infolist()) > MOST_BYTES:
        yield _failed(str(path), f"unpacked, it {_too_large()}")
        return
    for member in archive.infolist():
        if not member.is_dir() and all(map(_is_visible, member.filename.split("/"))):
            yield Text(f"{path}/{member.filename}", _read(partial(archive.open, member)))


def _read(opened: Callable[[], IO[bytes]]) -> Iterator[str]:
    try:
        with opened() as file:
            buffered = io.BufferedReader(file)  # type: ignore[type-var]
            encoding = json.detect_encoding(buffered.peek(4)[:4])
            # The grammar is ASCII, so a byte of Windows-1252 has only to stay distinct.
            yield from _lines(io.TextIOWrapper(buffered, encoding, "surrogateescape"))
    except (OSError, UnicodeError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
        raise UnreadableError(_cause(error)) from None


def _lines(text: IO[str]) -> Iterator[str]:
    is_start = True
    for piece in iter(partial(text.readline, _LONGEST_LINE), ""):
        if is_start:
            yield piece
        is_start = piece[-1] == "\n"


def _failed(name: str, cause: str) -> Text:
    def fail() -> str:
        raise UnreadableError(cause)

    return Text(name, iter(fail, ""))


def _cause(error: Exception) -> str:
    if isinstance(error, UnicodeError):
        return "its text is damaged or cut short"
    return f"it cannot be read: {getattr(error, 'strerror', None) or error}"


def _too_large() -> str:
    return f"is over {MOST_BYTES / 1e9:g} GB, too large to read; split it"
