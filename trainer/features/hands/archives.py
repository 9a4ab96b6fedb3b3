"""The files inside zip and tar archives and compressed files, however they are nested."""

from __future__ import annotations

import bz2
import gzip
import lzma
import re
import struct
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from io import BufferedRandom, BufferedReader
from typing import IO, Any, NamedTuple

MOST_DEPTH = 10  # of archives inside archives
_CHUNK = 1 << 16
_BLOCK = 512  # A tar header is this long, and every other archive's signature is shorter.
_COMPRESSED: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
}
_UNSUPPORTED = {b"Rar!\x1a": "RAR", b"7z\xbc\xaf": "7z"}
# Which of these a damaged archive raises depends on the byte that is wrong.
_DAMAGE = (
    *(OSError, EOFError, ValueError, RuntimeError, OverflowError, MemoryError, struct.error),
    *(zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError),
)
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800  # flags of a zip's member

Stream = BufferedReader | BufferedRandom


class UnreadableError(Exception):
    """Why one file cannot be read. The rest of its folder or archive is still read."""


class Unpacked(NamedTuple):
    name: str
    content: Stream | UnreadableError  # A stream is open only until the next file is asked for.


class _Member(NamedTuple):
    path: str  # inside its archive; empty for the content of a compressed file
    opened: Callable[[], Any]
    is_counted: bool = True  # whether its size has already been taken from the limit


def too_large(most_bytes: int) -> str:
    return f"is over {most_bytes / 1e9:g} GB, too large to read; split it"


def cause_of(error: BaseException) -> str:
    return f"it cannot be read: {getattr(error, 'strerror', None) or error}"


class Unpacker:
    """Unpacks one file on disk. Everything inside it, at any depth, shares one limit on size."""

    def __init__(self, most_bytes: int) -> None:
        self._most_bytes = self._left = most_bytes

    def files_in(self, name: str, file: Stream, depth: int = 0) -> Iterator[Unpacked]:
        """Yield each file inside an archive, or the file itself if it is not an archive."""
        try:
            if (members := self._members(name, file)) is None:
                yield Unpacked(name, file)
                return
            if depth == MOST_DEPTH:
                raise UnreadableError(f"it is inside {MOST_DEPTH} other archives; unpack it first")
            is_empty = True
            for member in members:
                if not _is_clutter(member.path):
                    is_empty = False
                    yield from self._unpack(name, member, depth + 1)
            if is_empty:
                raise UnreadableError("it is an archive with no file to read")
        except (UnreadableError, *_DAMAGE) as error:
            yield Unpacked(name, _explained(error))

    def _unpack(self, archive: str, member: _Member, depth: int) -> Iterator[Unpacked]:
        """Copy a member out and yield its files. Its checksum is known only once it is all read."""
        name = "/".join([archive, *_parts(member.path)])
        try:
            with tempfile.TemporaryFile() as copy, member.opened() as source:
                while chunk := source.read(_CHUNK):
                    self._count(0 if member.is_counted else len(chunk))
                    copy.write(chunk)
                copy.seek(0)
                yield from self.files_in(name, copy, depth)
        except (UnreadableError, *_DAMAGE) as error:
            yield Unpacked(name, _explained(error))

    def _members(self, name: str, file: Stream) -> Iterator[_Member] | None:
        start = file.peek(_BLOCK)[:_BLOCK]
        if start[257:263] in (b"ustar\0", b"ustar "):
            return self._tar_members(file)
        for signature, opened in _COMPRESSED.items():
            if start.startswith(signature):
                return iter([_Member("", partial(opened, file), is_counted=False)])
        for signature, kind in _UNSUPPORTED.items():
            if start.startswith(signature):
                raise UnreadableError(f"it is a {kind} archive; unpack it first")
        if start.startswith((b"PK\3\4", b"PK\5\6")) or name.lower().endswith(".zip"):
            return self._zip_members(file)
        return None

    def _zip_members(self, file: Stream) -> Iterator[_Member]:
        source: Any = _LenientZip(file)
        with zipfile.ZipFile(source) as archive:
            source.is_listed = True
            self._count(sum(member.file_size for member in archive.infolist()))
            for member in archive.infolist():
                yield _Member(member.filename, partial(_open_in_zip, archive, member))

    def _tar_members(self, file: Stream) -> Iterator[_Member]:
        with tarfile.open(fileobj=file, mode="r:") as archive:
            for member in archive:
                if member.isfile():
                    # Only a sparse file can be larger than the room that it takes in the archive.
                    self._count(member.size if member.issparse() else 0)
                    yield _Member(member.name, partial(archive.extractfile, member))
            # The library takes a damaged header for the end, which should be nothing but zeros.
            file.seek(archive.offset)
            if any(chunk.strip(b"\0") for chunk in iter(partial(file.read, _CHUNK), b"")):
                raise UnreadableError("it is damaged, and its later files cannot be read")

    def _count(self, size: int) -> None:
        if size > self._left:
            raise UnreadableError(f"unpacked, it {too_large(self._most_bytes)}")
        self._left -= size


class _LenientZip:
    """A zip file in which one undecodable name spoils only its own member.

    `zipfile` refuses a whole archive if a name that is marked as UTF-8 is not. It reads the list of
    members in one piece, so the mark is taken off such names as that piece goes by.
    """

    def __init__(self, file: Stream) -> None:
        self._file, self.is_listed = file, False

    def __getattr__(self, name: str) -> Any:
        return getattr(self._file, name)

    def read(self, size: int = -1) -> bytes:
        data = self._file.read(size)
        if self.is_listed:
            return data
        listing, at = bytearray(data), 0
        while listing.startswith(b"PK\1\2", at) and at + 46 <= len(listing):
            flags, name, extra, comment = struct.unpack_from("<8xH18x3H", listing, at)
            try:
                listing[at + 46 : at + 46 + name].decode()
            except UnicodeDecodeError:
                struct.pack_into("<H", listing, at + 8, flags & ~_UTF8_NAME)
            at += 46 + name + extra + comment
        return bytes(listing)


def _open_in_zip(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    if member.flag_bits & _ENCRYPTED:
        raise UnreadableError("it needs a password; unpack it first")
    try:
        return archive.open(member)
    except UnicodeDecodeError:
        raise UnreadableError("its name cannot be decoded; unpack it first") from None
    except NotImplementedError:
        raise UnreadableError("its kind of compression is not supported; unpack it first") from None


def _parts(path: str) -> list[str]:
    """Split a member's path. Some tools start it with `./`, and some use backslashes."""
    return [part for part in re.split(r"[/\\]", path) if part not in ("", ".")]


def _is_clutter(path: str) -> bool:
    """Whether a member is only a folder, or a hidden file such as those that macOS adds."""
    parts = _parts(path)
    is_hidden = bool(parts) and (parts[-1].startswith(".") or "__MACOSX" in parts)
    return is_hidden or path.endswith(("/", "\\"))


def _explained(error: BaseException) -> UnreadableError:
    if isinstance(error, UnreadableError):
        return error
    if isinstance(error, OSError) and error.strerror:
        return UnreadableError(cause_of(error))
    return UnreadableError("it cannot be read: it is damaged or cut short")
