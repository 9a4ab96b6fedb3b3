"""Finding and loading decks."""

from __future__ import annotations

import codecs
import hashlib
import json
import tomllib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from solver.game import Game
from trainer.deck_keys import Keys
from trainer.errors import InputError, printable, suggest
from trainer.game_keys import GAME_KEYS, SEAT_NAMES, read_game, write_game
from trainer.villains.deck_villains import read_villains
from trainer.villains.kinds import BLURBS, Opponent

BUILT_IN_FOLDER = Path(__file__).resolve().parent.parent / "decks"
ALTERNATE = "alternate"
SEAT_CHOICES = (*SEAT_NAMES, ALTERNATE)
_DECK_KEYS = ("title", "tagline", "lesson", "seat", "villains", *GAME_KEYS)
_MOST_BYTES = 1_000_000


@dataclass(frozen=True)
class Deck:
    name: str  # a built-in name, or a file's name with its ending
    title: str
    tagline: str
    lesson: str
    seat: str  # where a drill puts the player, unless told otherwise
    game: Game
    villains: tuple[Opponent, ...]  # its own

    @cached_property
    def definition(self) -> str:
        return write_game(self.game)

    @cached_property
    def game_hash(self) -> str:
        return hashlib.sha256(self.definition.encode()).hexdigest()[:24]

    def villain_named(self, name: str) -> str:
        known = [*BLURBS, *(villain.name for villain in self.villains)]
        if name.lower() not in known:
            raise InputError(f"no villain is named {name!r}; {suggest(name, known)}")
        return name.lower()


def built_in_names() -> list[str]:
    order = (BUILT_IN_FOLDER / "order.txt").read_text().split()
    return [*order, *sorted({path.stem for path in BUILT_IN_FOLDER.glob("*.toml")} - set(order))]


def built_in_decks() -> list[Deck]:
    return [_read_file(BUILT_IN_FOLDER / f"{name}.toml", name) for name in built_in_names()]


def load_deck(reference: str) -> Deck:
    """`reference` is a built-in name or the path of a file."""
    names = built_in_names()
    if (name := reference.lower()) in names:
        return _read_file(BUILT_IN_FOLDER / f"{name}.toml", name)
    path = Path(reference)
    try:
        if not path.suffix and path.name == reference and not (path.name and path.exists()):
            raise InputError(f"no deck or file is named {reference!r}; {suggest(reference, names)}")
        return _read_file(path, printable(path.name))
    except OSError as error:
        raise InputError(f"{reference}: cannot be read: {error.strerror}") from None


def deck_from_table(table: object, name: str, source: str) -> Deck:
    keys = Keys(table, _DECK_KEYS, source)
    game = read_game(keys)
    return Deck(
        name=name,
        title=" ".join(keys.text("title", "").split()) or Path(name).stem,
        tagline=" ".join(keys.text("tagline", "").split()),
        lesson=keys.text("lesson", ""),
        seat=keys.choice("seat", SEAT_CHOICES, ALTERNATE),
        game=game,
        villains=read_villains(keys, game),
    )


def saved_deck(name: str, title: str, definition: str) -> Deck:
    """A deck as it was when it was played, whatever has become of its file."""
    return deck_from_table(json.loads(definition) | {"title": title}, name, f"saved deck {name}")


def _read_file(path: Path, name: str) -> Deck:
    with path.open("rb") as file:
        content = file.read(_MOST_BYTES + 1)
    if len(content) > _MOST_BYTES:
        raise InputError(f"{path}: is over {_MOST_BYTES:,} bytes, too large for a deck")
    is_utf16 = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = content.decode("utf-16" if is_utf16 else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = content[: error.start].count(b"\n") + 1
        raise InputError(f"{path}: line {line} is not UTF-8 text; save the file as UTF-8") from None
    try:
        table = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: is not valid TOML: {error}{_quote_line(text, error)}") from None
    return deck_from_table(table, name, str(path))


def _quote_line(text: str, error: Exception) -> str:
    # tomllib tells the line only in its message, and the line shows the key.
    number = str(error).partition("at line ")[2].partition(",")[0]
    return f": {text.split(chr(10))[int(number) - 1].strip()[:80]}" if number.isdigit() else ""
