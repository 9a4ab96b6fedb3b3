"""A spot from the text of a form, and the deck file that keeps it."""

from __future__ import annotations

import itertools
import json
import math
import os
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import tomli

from solver.errors import InputError, located, printable
from solver.game.betting import SEAT_NAMES, SEATS
from solver.game.footprint import footprint_of
from solver.game.sizes import Relative, read_chips, read_size
from solver.holdem.card_text import quoted, read_board
from solver.holdem.cards import Board, streets_left
from solver.holdem.ranges import ParsedRange, write_range
from solver.preflop.game import PreflopGame
from solver.table.table import positions
from trainer.decks.catalogue import load_deck
from trainer.decks.deck import Deck, deck_from_table, positions_named
from trainer.decks.file import read_table
from trainer.decks.preflop_ranges import NamedRange, PreflopRanges, shipped_ranges
from trainer.decks.solved_games import nearest_game

# A field's name is its key in a deck, or in a played hand.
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
    "cards": "Your cards",
    "seat": "Your seat",
    "street": "Starts on",
    "action": "Action",
}
_SOURCE = "spot"
_FLOP = 3
# A turn or a river takes this many times its first solve, as it is then refined for play.
_POLISHING = 5
_POSITIONS = (*positions(6)[-2:], *positions(6)[:-2])  # as they act after the flop
# With the form's sizes on all three streets, wide ranges would take gigabytes and many minutes.
_AFTER_THE_FLOP = {"bets": [75], "raises": []}
# This matches a space inside one size, as in "50 %", "$ 2" or "1 / 3".
_GLUED = r"(?<=[\d.]) (?=(?:[%x×c]|bb|chips?)(?![a-z]))|(?<![\d.]\$)(?<=\$) | (?=/)|(?<=/) "
_SHARE_OF_POT = r"(?:[%x×]|/\d+|half)[ -]?(?:of )?(?:the )?pot"
_USUAL_DEPTH = 100.0  # This and the amounts below are in big blinds.
_BLINDS = {"sb": 0.5, "bb": 1.0}
# How many raises there were. The first of these words that a name holds is its action.
_RAISES = {
    "5-?bet": 4,
    "4-?bet": 3,
    "3-?bet|limp-raise": 2,
    "isolate|open|call": 1,
    "limp|check": 0,
}


class Fields:
    """The text of the form. A field that cannot be read raises InputError, with its name as key."""

    def __init__(self, typed: Mapping[str, str], named: PreflopRanges | None = None) -> None:
        self.text = {key: printable(typed.get(key, "")).strip() for key in LABELS}
        names = " ".join(self.text[f"{seat}.range"] for seat in SEAT_NAMES)
        seats = 2 if re.search(r"heads\W?up", names.lower()) else 6
        self.solved_game = nearest_game(seats, self._depth, is_raked=True)
        self.named = (named or shipped_ranges()).in_game(self.solved_game.name)

    @property
    def _depth(self) -> float:
        """The stacks before the flop, if the stack is given and is in big blinds."""
        (pot, pot_unit), (stack, unit) = (
            read_chips(self.text[key]) or (0.0, "") for key in ("pot", "stack")
        )
        is_known = (unit or pot_unit) == "bb" and 0 < stack < math.inf
        return stack + pot / 2 if is_known else _USUAL_DEPTH

    @property
    def has_hand(self) -> bool:
        """Whether the form holds one hand to grade, rather than a spot to deal hands in."""
        return bool(self.text["cards"] or self.text["action"])

    def require(self, *keys: str) -> None:
        for key in keys:
            if not self.text[key]:
                raise InputError("fill this in", key=key)

    @property
    def board(self) -> Board:
        with located(key="board"):
            if len(board := read_board(self.text["board"])) < _FLOP:
                raise InputError(f"give three, four or five cards, and this has {len(board)}")
        return board

    def named_range(self, seat: int) -> NamedRange | None:
        return self.named.find(self.text[f"{SEAT_NAMES[seat]}.range"])

    def range_text(self, seat: int) -> str:
        named = self.named_range(seat)
        return named.text if named else self.text[f"{SEAT_NAMES[seat]}.range"]

    def range(self, seat: int) -> ParsedRange:
        with located(key=(key := f"{SEAT_NAMES[seat]}.range")):
            return self.named.read(self.text[key])

    @property
    def implied_amounts(self) -> dict[str, str]:
        """Text for the pot and the stack, if the ranges' names tell the preflop action."""
        named = [each for each in map(self.named_range, SEATS) if each]
        amounts = _pot_and_stack(named, self.solved_game.game)
        return {"pot": f"{amounts[0]:g}bb", "stack": f"{amounts[1]:g}bb"} if amounts else {}

    def position(self, seat: int) -> str:
        """The seat's position at the table, if the name of its range starts with one."""
        first = named.name.split()[0] if (named := self.named_range(seat)) else ""
        return first if first in _POSITIONS else ""

    @property
    def are_seats_swapped(self) -> bool:
        oop, ip = map(self.position, SEATS)
        return bool(oop and ip) and _POSITIONS.index(oop) > _POSITIONS.index(ip)

    @property
    def amounts(self) -> tuple[float, float, str]:
        """The pot, the stack and their unit."""
        (pot, pot_unit), (stack, stack_unit) = self._chips("pot"), self._chips("stack")
        if pot_unit and stack_unit not in ("", pot_unit):
            raise InputError(f"the pot is in {pot_unit}, so give this in {pot_unit}", key="stack")
        return pot, stack, pot_unit or stack_unit

    def sizes(self, key: str, unit: str) -> list[str] | str:
        text = re.sub(_GLUED, "", " ".join(self.text[key].lower().split()))
        if text == "any":
            return text
        with located(key=key):
            sizes = _split_sizes(text)
            for size in map(read_size, sizes):
                if isinstance(size, Relative) and size.unit not in ("", unit):
                    raise InputError(f"for {size}, give the pot in {size.unit} too")
        return sizes

    def _chips(self, key: str) -> tuple[float, str]:
        if (chips := read_chips(text := self.text[key])) is None or chips[0] >= 1e15:
            raise InputError(
                f"{quoted(text)} is not a number of chips, such as 1000, 86.2bb or $27.50", key=key
            )
        return chips


class SpotDeck:
    """The deck that the form makes. A fault raises InputError, with the field as its key."""

    def __init__(self, typed: Mapping[str, str], named: PreflopRanges | None = None) -> None:
        fields = Fields(typed, named)
        fields.require("board", "oop.range", "ip.range", "pot", "stack")
        self._text = _as_toml(fields)
        try:
            deck = deck_from_table(tomli.loads(self._text), "spot.toml", _SOURCE)
            self.deck = replace(deck, positions=positions_named(map(fields.position, SEATS)))
        except InputError as error:
            is_shared = error.key.endswith(".raises")  # One field holds both seats' raises.
            raise InputError(error.cause, key="raises" if is_shared else error.key) from None
        if not any(self.deck.game.rules.bets):
            raise InputError("neither seat may bet, so give a size", key="ip.bets")

    @property
    def seconds_to_solve(self) -> float:
        """A very rough estimate of the wait."""
        game = self.deck.game
        on_one_core = footprint_of(game).seconds(game.deal.default_target, 1)
        if len(game.deal.board) == _FLOP:
            return on_one_core / (os.cpu_count() or 1)
        return on_one_core * _POLISHING

    def save(self, folder: Path) -> Deck:
        """Save the deck under a name that no other deck in the folder has, and load it."""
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
        """Whether the file is missing, or already holds this same spot in any encoding."""
        with suppress(InputError):
            return not path.exists() or read_table(path) == tomli.loads(self._text)
        return False


def _pot_and_stack(ranges: Sequence[NamedRange], game: PreflopGame) -> tuple[float, float] | None:
    """The flop's pot and stack that the names imply in a game. None if unknown, or if all-in."""
    names = " / ".join(each.name for each in ranges).lower()
    raises = next((n for word, n in _RAISES.items() if re.search(rf"\b({word})\b", names)), None)
    if raises is None or raises > len(game.raises):
        return None
    put_in = 1.0
    for earlier in range(raises):
        put_in = game.raise_total(earlier, put_in)
    folded = [bb for seat, bb in _BLINDS.items() if not re.search(rf"\b{seat}\b", names)]
    dead = sum(folded) if len(game.stacks) > 2 else 0.0
    return 2 * put_in + dead + game.big_blind_ante, game.stacks[0] - put_in


def _as_toml(fields: Fields) -> str:
    board, (pot, stack, unit) = fields.board, fields.amounts
    street, *later = streets_left(board)
    named = [each.label for each in map(fields.named_range, SEATS) if each]
    lines = {
        "title": fields.text["title"] or f"My {street} {''.join(board)}",
        **({"lesson": f"Preflop ranges: {'; '.join(named)}."} if named else {}),
        "board": "".join(board),
        "pot": pot,
        "stack": stack,
        **({"unit": unit} if unit else {}),
        "max_raises": 1,
    }
    text = _assignments(lines)
    for seat, name in enumerate(SEAT_NAMES):
        table = {
            "range": write_range(fields.range(seat).weights),
            "bets": fields.sizes(f"{name}.bets", unit),
            "raises": fields.sizes("raises", unit),
        }
        text += f"\n[{name}]\n{_assignments(table)}"
        for each in later if street == "flop" else ():
            text += f"\n[{name}.{each}]\n{_assignments(_AFTER_THE_FLOP)}"
    return text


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
