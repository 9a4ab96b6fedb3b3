"""A river spot from the text of a form, and the deck file that keeps it."""

from __future__ import annotations

import itertools
import json
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import tomli

from solver.errors import InputError, located, printable
from solver.game.sizes import Relative, read_chips, read_size
from solver.holdem.card_text import quoted, read_board
from solver.holdem.cards import FULL_BOARD
from solver.holdem.ranges import read_range, write_range
from trainer.decks.catalogue import load_deck
from trainer.decks.deck import Deck, deck_from_table
from trainer.decks.file import read_table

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
# What belongs to the size before it, or after it, though a space comes between.
_GLUED = r"(?<=[\d.]) (?=(?:[%x×c]|bb|chips?)(?![a-z]))|(?<![\d.]\$)(?<=\$) | (?=/)|(?<=/) "
_SHARE_OF_POT = r"(?:[%x×]|/\d+|half)[ -]?(?:of )?(?:the )?pot"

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
        """Or holds this very spot, whatever line endings and encoding it was saved with."""
        with suppress(InputError):
            return not path.exists() or read_table(path) == tomli.loads(self._text)
        return False

    def _as_toml(self) -> str:
        if len(cards := self._cards("board", read_board)) != FULL_BOARD:
            raise InputError(f"a river has five cards, and this has {len(cards)}", key="board")
        board = "".join(cards)
        (pot, pot_unit), (stack, stack_unit) = self._chips("pot"), self._chips("stack")
        if pot_unit and stack_unit not in ("", pot_unit):
            raise InputError(f"the pot is in {pot_unit}, so give this in {pot_unit}", key="stack")
        unit = pot_unit or stack_unit
        lines = {
            "title": self._fields["title"] or f"My river {board}",
            "board": board,
            "pot": pot,
            "stack": stack,
            **({"unit": unit} if unit else {}),
            "max_raises": 1,
        }
        text = _assignments(lines)
        for seat in ("oop", "ip"):
            table = {
                "range": write_range(self._cards(f"{seat}.range", read_range).weights),
                "bets": self._sizes(f"{seat}.bets", unit),
                "raises": self._sizes("raises", unit),
            }
            text += f"\n[{seat}]\n{_assignments(table)}"
        return text

    def _cards(self, key: str, read: Callable[[str], Read]) -> Read:
        with located(key=key):
            return read(self._fields[key])

    def _chips(self, key: str) -> tuple[float, str]:
        if (chips := read_chips(text := self._fields[key])) is None or chips[0] >= 1e15:
            raise InputError(
                f"{quoted(text)} is not a number of chips, such as 1000, 86.2bb or $27.50", key=key
            )
        return chips

    def _sizes(self, key: str, unit: str) -> list[str] | str:
        text = re.sub(_GLUED, "", " ".join(self._fields[key].lower().split()))
        if text == "any":
            return text
        with located(key=key):
            sizes = _split_sizes(text)
            for size in map(read_size, sizes):
                if isinstance(size, Relative) and size.unit not in ("", unit):
                    raise InputError(f"for {size}, give the pot in {size.unit} too")
        return sizes


def _split_sizes(text: str) -> list[str]:
    if decimal := re.search(r"(?<![\d.])(\d+,\d(?![\d./])|\d+,\d+(?:bb|[x×c$]))|\$\d+,\d+", text):
        raise InputError(f"{decimal[0]!r} is ambiguous; use a decimal point, or a space")
    sizes = []
    for part in re.split("[,;]", text):
        words = re.findall(r"all[ -]?in|\S+", part)
        if not re.search(_SHARE_OF_POT, part):
            sizes += words
        elif re.fullmatch(rf"\S*{_SHARE_OF_POT}", part.strip()):
            sizes.append(part.strip())
        else:
            raise InputError(f"{quoted(part.strip())} is ambiguous; put commas between the sizes")
    return sizes


def _assignments(table: Mapping[str, object]) -> str:
    # JSON writes text, numbers and lists as TOML does.
    return "".join(f"{key} = {json.dumps(v, ensure_ascii=False)}\n" for key, v in table.items())
