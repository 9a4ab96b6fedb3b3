"""Finding decks and quizzes: the course's list, the player's own folder, and either by name."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Literal

import msgspec

from solver.errors import InputError, printable, suggest
from solver.holdem.ranges import ParsedRange, read_range
from trainer.decks.deck import Deck, deck_from_table
from trainer.decks.file import read_table
from trainer.decks.flops import flops
from trainer.decks.holdem import ALL_FLOPS, FULL_TABLE
from trainer.decks.preflop import BUILT_IN as PREFLOP
from trainer.decks.preflop import PreflopDeck, is_preflop, preflop_deck_from
from trainer.decks.preflop_ranges import load_ranges
from trainer.decks.topic import BUILT_IN_FOLDER, Topic, quizzes
from trainer.folders import Folders
from trainer.records.tally import DrillTally
from trainer.records.wording import count

RIGHT_NEEDED = 10  # Right decisions that a step needs before its tests.
Play = Literal["bluff", "value", "check", "call", "fold", "raise"]


class Dealt(msgspec.Struct, array_like=True, frozen=True):
    line: str
    hands: str
    villain: str | None = None


class Variant(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """How a test's game differs from its deck's. `decks/course.toml` describes the fields."""

    bets: tuple[float | str, ...] = ()
    stack: float = 0.0
    oop: str = ""
    flop: str = ""
    line: str = ""
    test: int = 0
    stacks: tuple[float, ...] = ()
    ante: float = 0.0


class Step(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    step: int
    deals: tuple[Dealt, ...] = ()
    needs: tuple[tuple[str, str, tuple[Play, ...]], ...] = ()
    tests: tuple[str, ...] = ()
    leak: float = 0.0
    alike: float = 0.0
    games: tuple[Variant, ...] = ()
    tips: tuple[str, ...] = ()

    def games_for(self, index: int) -> list[Variant]:
        """The games that the test at this index is drawn from."""
        return [each for each in self.games if each.test in (0, index + 1)]

    @property
    def mark_text(self) -> str:
        return (
            f"To pass: get {RIGHT_NEEDED} decisions right, then pass "
            f"{count(len(self.tests), 'test')}. In a mix, only a decision that follows the roll "
            "counts. A slip costs nothing."
        )


@dataclass(frozen=True, eq=False)
class Entry:
    """A row in a list of decks. The deck itself is slow to check, so `topic` loads it on demand."""

    name: str
    title: str
    tagline: str
    kind: str
    load: Callable[[], Topic]
    step: int | None = None  # Its step of the course, if it has one.
    # Set for a player's file, as its earlier versions are other games.
    game_hash: str | None = None

    @cached_property
    def topic(self) -> Topic:
        return self.load()

    def played(self, drills: Iterable[DrillTally]) -> list[DrillTally]:
        return [d for d in drills if d.deck == self.name and self.game_hash in (None, d.game_hash)]


@cache
def steps() -> dict[str, Step]:
    """The built-in decks and quizzes of `decks/course.toml`, by name and in order."""
    return msgspec.convert(read_table(BUILT_IN_FOLDER / "course.toml"), dict[str, Step])


def course() -> list[Entry]:
    return [_built_in_entry(name, each.step) for name, each in steps().items()]


def other_flops() -> list[Entry]:
    """The shipped flops that are no step of the course."""
    return [_built_in_entry(name) for name in flops() if name not in steps()]


def other_tables() -> list[Entry]:
    """The built-in decks before the flop that are no step of the course."""
    return [_built_in_entry(name) for name in PREFLOP if name not in steps()]


def entry_of(topic: Topic, game_hash: str | None = None) -> Entry:
    kind = "quiz" if topic.kind == "quiz" else "deck"
    return Entry(topic.name, topic.title, topic.tagline, kind, lambda: topic, None, game_hash)


def mark_text(topic: Topic) -> str:
    """Say how to pass a topic: by its own mark or, for a deck of the course, by its step."""
    step = steps().get(topic.name)
    return step.mark_text if step and step.tests else topic.mark_text


def own_entries(folder: Path) -> tuple[list[Entry], list[str]]:
    """The decks in the player's folder, and what is wrong with any of them."""
    entries: list[Entry] = []
    problems: list[str] = []
    for path in sorted(folder.glob("*.[tT][oO][mM][lL]")):
        try:
            deck = load_any_deck(str(path))
        except InputError as error:
            problems.append(str(error))
        else:
            entries.append(_own_entry(deck))
            problems += deck.warnings
    return entries, problems


def built_in_decks() -> list[Deck]:
    """Load the decks of the course, except its flops and those before the flop."""
    return [load_deck(name) for name in steps() if name not in (*quizzes(), *flops(), *PREFLOP)]


def preflop_deck(name: str) -> PreflopDeck:
    """Load a built-in deck that is played before the flop."""
    return preflop_deck_from(built_in_table(name), name, str(_built_in_path(name)))


def built_in_table(name: str) -> dict[str, object]:
    return flops()[name].table if name in flops() else read_table(_built_in_path(name))


def load_topic(reference: str, own_folder: Path | None = None) -> Topic:
    if reference.lower() == ALL_FLOPS.name:
        return ALL_FLOPS
    if reference.lower() == FULL_TABLE.name:
        return FULL_TABLE
    return quizzes().get(reference.lower()) or load_any_deck(reference, own_folder)


def load_deck(reference: str, own_folder: Path | None = None) -> Deck:
    """Like `load_any_deck`, where only a game of two seats will do."""
    if not isinstance(deck := load_any_deck(reference, own_folder), Deck):
        raise InputError(f"{deck.name} is played before the flop; try `akq play {reference}`")
    return deck


def load_any_deck(reference: str, own_folder: Path | None = None) -> Deck | PreflopDeck:
    """Load a deck by its built-in name, its path, or its name in the player's folder."""
    name, path, built_in = reference.lower(), Path(reference), [*steps(), *PREFLOP]
    if name in quizzes():
        raise InputError(f"{name} is a quiz, with no betting tree; try `akq play {name}`")
    if name == ALL_FLOPS.name:
        raise InputError(f"{name} deals from many flops; name one of them, such as flop-k73")
    if name == FULL_TABLE.name:
        raise InputError(f"{name} deals a new flop each hand; its game before the flop is preflop")
    if name in flops():
        return flops()[name].deck
    if name in built_in:
        return _read_deck(_built_in_path(name), name)
    try:
        if path.name == reference and not (path.name and path.is_file()):
            own = {each.name: each for each in own_folder.glob("*")} if own_folder else {}
            if not (found := own.get(reference) or own.get(f"{reference}.toml")):
                known = [*built_in, ALL_FLOPS.name, FULL_TABLE.name, *flops(), *own]
                hint = suggest(reference, dict.fromkeys(known))
                raise InputError(f"no deck or file is named {reference!r}; {hint}")
            path = found
        return _read_deck(path, printable(path.name))
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", file=reference) from None


def _built_in_entry(name: str, step: int | None = None) -> Entry:
    kind = "quiz" if name in quizzes() else "deck"
    title, tagline = map(str, map(built_in_table(name).get, ("title", "tagline")))
    return Entry(name, title, tagline, kind, partial(load_topic, name), step)


def _built_in_path(name: str) -> Path:
    return BUILT_IN_FOLDER / ("quizzes" if name in quizzes() else "") / f"{name}.toml"


def _read_deck(path: Path, name: str) -> Deck | PreflopDeck:
    if is_preflop(table := read_table(path)):
        return preflop_deck_from(table, name, str(path))
    caveat = ""

    def read(text: str) -> ParsedRange:
        """Try the text as hands first, so a faulty file of named ranges spoils no other deck."""
        nonlocal caveat
        with suppress(InputError):
            return read_range(text)
        ranges = load_ranges(Folders.from_environment().ranges)
        if (named := ranges.find(text)) and named.is_model_written:
            caveat = f'{caveat} The range "{named.name}" is model-written.'.lstrip()
        return ranges.read(text)

    deck = deck_from_table(table, name, str(path), read)
    return replace(deck, caveat=caveat)


def _own_entry(deck: Deck | PreflopDeck) -> Entry:
    has_draws = isinstance(deck, Deck) and deck.draws  # Each draw is another game.
    return entry_of(deck, None if has_draws else deck.game_hash)
