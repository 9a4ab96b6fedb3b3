"""A river spot from the text of a form, and the deck file that keeps it."""

from __future__ import annotations

import itertools
import json
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TypeVar

import tomli

from solver.errors import InputError, located, printable
from solver.holdem.card_text import read_board
from solver.holdem.cards import FULL_BOARD
from solver.holdem.ranges import read_range, write_range
from trainer.decks.catalogue import load_deck
from trainer.decks.deck import Deck, deck_from_table

# A field's name is its key in a deck.
LABELS = {
    "board": "Board",
    "title": "Title",
    "oop.range": "OOP range",
    "ip.range": "IP range",
    "pot": "Pot",
    "stack": "Stack",
    "raises": "Raises %",
    "oop.bets": "OOP bets %",
    "ip.bets": "IP bets %",
}
_SOURCE = "spot"

Read = TypeVar("Read")


class Spot:
    """Raises InputError, with the field as its key, if the form does not make a deck."""

    def __init__(self, fields: Mapping[str, str]) -> None:
        self._fields = {key: printable(fields.get(key, "")).strip() for key in LABELS}
        for key in ("board", "oop.range", "ip.range", "pot", "stack"):
            if not self._fields[key]:
                raise InputError("fill this in", key=key)
        self._text = self._as_toml()
        try:
            self.deck = deck_from_table(tomli.loads(self._text), "spot.toml", _SOURCE)
        except InputError as error:
            is_shared = error.key.endswith(".raises")  # One field holds both seats' raises.
            raise InputError(error.cause, key="raises" if is_shared else error.key) from None
        if not any(self.deck.game.rules.bets):
            raise InputError("neither seat may bet, so give a size", key="ip.bets")

    def save(self, folder: Path) -> Deck:
        """Under a name that no other deck there has."""
        stem = "-".join(re.findall(r"[a-z0-9]+", self.deck.title.lower()))[:40] or "spot"
        try:
            folder.mkdir(parents=True, exist_ok=True)
            names = (f"{stem}{f'-{n}' * (n > 1)}.toml" for n in itertools.count(1))
            path = next(folder / name for name in names if self._is_free(folder / name))
            path.write_text(self._text, encoding="utf-8")
        except OSError as error:
            raise InputError(
                f"the deck could not be saved: {error.strerror}", file=folder
            ) from None
        return load_deck(str(path))

    def _is_free(self, path: Path) -> bool:
        return not path.exists() or path.read_bytes() == self._text.encode()

    def _as_toml(self) -> str:
        if len(cards := self._cards("board", read_board)) != FULL_BOARD:
            raise InputError(f"a river has five cards, and this has {len(cards)}", key="board")
        board = "".join(cards)
        lines = {
            "title": self._fields["title"] or f"My river {board}",
            "board": board,
            "pot": self._chips("pot"),
            "stack": self._chips("stack"),
            "max_raises": 1,
        }
        text = _assignments(lines)
        for seat in ("oop", "ip"):
            table = {
                "range": write_range(self._cards(f"{seat}.range", read_range).weights),
                "bets": self._sizes(f"{seat}.bets"),
                "raises": self._sizes("raises"),
            }
            text += f"\n[{seat}]\n{_assignments(table)}"
        return text

    def _cards(self, key: str, read: Callable[[str], Read]) -> Read:
        with located(key=key):
            return read(self._fields[key])

    def _chips(self, key: str) -> float:
        # Three digits after a comma could be thousands or decimals.
        text = re.sub(r"^(\d+),(\d{1,2})$", r"\1.\2", self._fields[key])
        if not re.fullmatch(r"-?([0-9]{1,15}\.?[0-9]*|\.[0-9]+)", text):
            raise InputError(f"{text!r} is not a number of chips, such as 1000 or 7.5", key=key)
        return float(text)

    def _sizes(self, key: str) -> list[str] | str:
        text = re.sub(r"\s*/\s*", "/", re.sub(r"\s+%", "%", self._fields[key].lower()))
        if text == "any":
            return text
        if decimal := re.search(r"\d+,\d(?![\d./])", text):
            raise InputError(f"{decimal[0]!r} is ambiguous; use a decimal point", key=key)
        return re.findall(r"all[ -]?in|[^\s,;]+", text)


def _assignments(table: Mapping[str, object]) -> str:
    # JSON writes text, numbers and lists as TOML does.
    return "".join(f"{key} = {json.dumps(v, ensure_ascii=False)}\n" for key, v in table.items())
