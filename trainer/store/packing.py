"""Compressing each verdict against a primer: a dozen earlier verdicts that zlib can refer to.

The primers are kept in the file. Nothing here knows a verdict's fields or words, so a new kind of
question or a new wording needs no change here.
"""

from __future__ import annotations

import hashlib
import sqlite3
import zlib
from functools import lru_cache

from trainer.store.checksums import insert, verified

_RAW = -15  # Deflate with no header or checksum of its own.
_LEVEL, _MEMORY = 6, 5  # Less memory makes a primed deflater quicker to copy.
_WINDOW_BYTES = 32_768  # Deflate looks no further back.
_SAMPLES, _ANSWERS_SEARCHED = 12, 100
_ANSWERS_A_PRIMER = 1000  # Then it is made again, so that it follows any change of wording.
_PRIMERS_HELD = 32


class Packer:
    """Packs and unpacks verdicts. It caches primers, so make one for each transaction or read."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._content = lru_cache(_PRIMERS_HELD)(self._read_primer)
        self._deflater = lru_cache(_PRIMERS_HELD)(
            lambda primer: zlib.compressobj(
                _LEVEL, zlib.DEFLATED, _RAW, _MEMORY, zdict=self._content(primer)
            )
        )
        # Each deck's primer, and how many answers had been saved when it was made.
        self._latest: dict[str, tuple[int, int]] = {}
        self._saved: int | None = None  # how many answers are saved so far

    def pack(self, deck: str, verdict: bytes) -> tuple[int, bytes]:
        """Return the primer's id and the packed verdict."""
        primer = self._primer_for(deck, verdict)
        deflater = self._deflater(primer).copy()
        return primer, deflater.compress(verdict) + deflater.flush()

    def unpack(self, answer: sqlite3.Row) -> bytes:
        if answer["primer"] is None:  # Format 1 saved plain text.
            return str(answer["verdict"]).encode()
        inflater = zlib.decompressobj(_RAW, zdict=self._content(answer["primer"]))
        return inflater.decompress(answer["verdict"])

    def _read_primer(self, primer: int) -> bytes:
        row = self._connection.execute("SELECT * FROM primers WHERE id = ?", (primer,)).fetchone()
        return zlib.decompress(verified("primers", row)["content"])

    def _primer_for(self, deck: str, verdict: bytes) -> int:
        """Find or make the deck's primer. A deck with too few answers borrows the latest one."""
        execute = self._connection.execute
        if self._saved is None:
            self._saved = execute("SELECT coalesce(max(rowid), 0) FROM answers").fetchone()[0]
        index, self._saved = self._saved, self._saved + 1
        latest = "SELECT id, place FROM primers WHERE deck = coalesce(?, deck) ORDER BY rowid DESC"
        if own := self._latest.get(deck) or execute(f"{latest} LIMIT 1", (deck,)).fetchone():
            self._latest[deck] = own
            if abs(index - own[1]) < _ANSWERS_A_PRIMER:
                return int(own[0])
        samples = execute(
            "SELECT answers.* FROM answers CROSS JOIN drills ON drill_id = drills.id "
            "WHERE answers.rowid > ? AND deck = ? ORDER BY answers.rowid DESC LIMIT ?",
            (index - _ANSWERS_SEARCHED, deck, _SAMPLES),
        ).fetchall()
        if len(samples) == _SAMPLES:
            content = b"".join(self.unpack(verified("answers", row)) for row in samples)
            return self._add_primer(deck, index, content)
        if other := own or execute(f"{latest} LIMIT 1", (None,)).fetchone():
            return int(other[0])
        return self._add_primer("", index, verdict)

    def _add_primer(self, deck: str, index: int, content: bytes) -> int:
        content = content[-_WINDOW_BYTES:]
        # The id comes from the content, so it means the same in every backup and on every machine.
        primer = int.from_bytes(hashlib.sha256(content).digest()[:6], signed=True)
        row = {"id": primer, "deck": deck, "place": index, "content": zlib.compress(content)}
        insert(self._connection, "primers", row, replaces_if="TRUE")
        self._latest[deck] = primer, index
        return primer
