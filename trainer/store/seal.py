"""A note of the progress file as akq last left it, so that any other change can be noticed.

Checking every row of a long history takes seconds, which is too long for each launch or total.
The seal shows cheaply that the file is one that was checked, plus only what akq has saved since.
It holds a stamp of the file's size and times, which follows each write while akq is running, and a
digest of every byte, which is added when akq closes the file and compared when akq opens it.

Damage can pass the seal only while akq is running, and only if it leaves the file's times alone or
comes during a save. `akq stats`, `akq export` and each backup check every row regardless.
"""

from __future__ import annotations

import os
import zlib
from contextlib import suppress
from pathlib import Path

from trainer.store.connections import beside

_WIDTH = 8  # A stamp and a digest are each a CRC-32 in hexadecimal.
_NO_DIGEST = b"-" * _WIDTH


class Seal:
    """Every copy of akq shares the one seal, and changes it only while it holds the lock."""

    def __init__(self, store: Path) -> None:
        self._store, self._path = store, store.with_suffix(".seal")
        self._written = b""

    def is_intact(self) -> bool:
        """Whether only akq has written to the file since it was checked."""
        return self._read()[:_WIDTH] == self._stamp()

    def awaits_digest(self) -> bool:
        """Whether the last change to the file was this copy's, and has no digest yet."""
        return self._written == self._stamp() + _NO_DIGEST

    def matching_digest(self) -> bytes | None:
        """The seal's digest, if it has one and the file still matches it."""
        digest = self._read()[_WIDTH:]
        return digest if digest not in (b"", _NO_DIGEST) and digest == self.digest() else None

    def renew(self, digest: bytes | None = None) -> None:
        """Vouch for the file as it is now. If this fails, the file is merely checked again."""
        self._written = self._stamp() + (digest or _NO_DIGEST)
        # It is overwritten in place, since truncating a file makes some systems wait for the disk.
        with suppress(OSError), self._path.open("r+b" if self._path.exists() else "wb") as file:
            file.write(self._written)

    def digest(self) -> bytes:
        """Call it only while disconnected: on POSIX, closing a file drops SQLite's locks on it."""
        crc = 0
        for path in self._files():
            with path.open("rb") as file:
                while chunk := file.read(1 << 20):
                    crc = zlib.crc32(chunk, crc)
        return b"%08x" % crc

    def _stamp(self) -> bytes:
        facts = [
            (s.st_ino, s.st_size, s.st_mtime_ns, s.st_ctime_ns) for s in self._files().values()
        ]
        return b"%08x" % zlib.crc32(repr(facts).encode())

    def _files(self) -> dict[Path, os.stat_result]:
        """The file and its write-ahead log, leaving out either if it is missing or empty."""
        found = {}
        for path in (self._store, beside(self._store, "-wal")):
            with suppress(OSError):
                if (status := path.stat()).st_size:
                    found[path] = status
        return found

    def _read(self) -> bytes:
        with suppress(OSError), self._path.open("rb") as file:
            return file.read(2 * _WIDTH)
        return b""
