"""The lines of hand-history files, folders and archives, one file at a time."""

from __future__ import annotations

import io
import os
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

from solver.errors import InputError
from solver.files import as_text
from trainer.features.hands.archives import Unpacker, UnreadableError, cause_of, too_large

MOST_BYTES = 2_000_000_000  # of a file, and of all that is unpacked from it
_LONGEST_PIECE = 30_000  # of a line. A file of JSON may be all one line.


class Text(NamedTuple):
    name: str
    lines: Iterator[str]  # Read these before the next text. They may raise UnreadableError.


def pasted(text: str) -> Text:
    return Text("pasted text", _lines(io.StringIO(text, newline=None)))


def piped(stream: IO[bytes]) -> Text:
    return Text("standard input", _decoded(stream))


def texts_in(paths: Iterable[Path]) -> Iterator[Text]:
    """Find every file in these paths. A wrong path raises InputError before anything is read."""
    paths = list(paths)
    for path in paths:
        try:
            size = path.stat().st_size
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or "not a path"
            raise InputError(f"cannot be read: {cause}", file=path) from None
        if size > MOST_BYTES and not path.is_dir():
            raise InputError(too_large(MOST_BYTES), file=path)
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
        yield _failed(error.filename, cause_of(error))


def _is_visible(name: str) -> bool:
    return not name.startswith((".", "__MACOSX"))


def _texts_of_file(path: Path) -> Iterator[Text]:
    try:
        if path.stat().st_size > MOST_BYTES:
            yield _failed(str(path), f"it {too_large(MOST_BYTES)}")
            return
        with path.open("rb") as file:
            for name, content in Unpacker(MOST_BYTES).files_in(str(path), file):
                if isinstance(content, UnreadableError):
                    yield _failed(name, str(content))
                else:
                    yield Text(name, _decoded(content))
    except OSError as error:
        yield _failed(str(path), cause_of(error))


def _decoded(file: IO[bytes]) -> Iterator[str]:
    """Yield a file's lines, keeping any byte that is not valid text as an escape.

    That is enough for an old Windows file: the readers' words are ASCII, and players' names only
    have to stay distinct.
    """
    try:
        with as_text(file, "surrogateescape") as text:
            yield from _lines(text)
    except UnicodeDecodeError as error:
        # A tool that ends every file with a newline leaves half a character in UTF-16.
        if error.object[error.start :].strip():
            raise UnreadableError("its text is damaged or cut short") from None
    except OSError as error:
        raise UnreadableError(cause_of(error)) from None


def _lines(text: IO[str]) -> Iterator[str]:
    """Yield each line. A long one comes in pieces, of which only the last ends in a line feed."""
    return iter(partial(text.readline, _LONGEST_PIECE), "")


def _failed(name: str, cause: str) -> Text:
    """A text that raises UnreadableError when it is read."""

    def fail() -> str:
        raise UnreadableError(cause)

    return Text(name, iter(fail, ""))
