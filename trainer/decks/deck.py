"""Finding and loading decks."""

from __future__ import annotations

import json
import tomllib
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from solver.errors import InputError, printable, suggest
from solver.game.betting import SEAT_NAMES
from solver.game.game import Game
from trainer.decks.definition import definition_of, hash_of
from trainer.decks.file import read_table
from trainer.decks.game_keys import GAME_KEYS, check_size, read_draws, read_game
from trainer.decks.keys import Keys
from trainer.decks.villain_keys import read_villains
from trainer.records.villain import BLURBS, FLAWLESS, GTO, VillainSpec

BUILT_IN_FOLDER = Path(__file__).resolve().parents[2] / "decks"
ALTERNATE = "alternate"
SEAT_CHOICES = (*SEAT_NAMES, ALTERNATE)
DEFAULT_HANDS, MOST_HANDS = 20, 10**9
_DRILL_KEYS = ("seat", "villain", "villains", "hands", "seed", "pass", "draw")
_MOST_SEED = 10**15


@dataclass(frozen=True)
class PassMark:
    """The most that may be lost, in per cent of the pot a hand, over the latest `hands`."""

    ev_lost: float
    leak: float | None
    hands: int


class Cover(NamedTuple):
    """All that a list needs of a built-in deck."""

    name: str
    title: str
    tagline: str


@dataclass(frozen=True)
class Deck:
    name: str  # a built-in name, or a file's name with its ending
    title: str
    tagline: str
    lesson: str
    game: Game
    villains: tuple[VillainSpec, ...]  # its own
    draws: tuple[tuple[float, float], ...]  # the pots and bets that a drill draws from
    # How a drill goes, unless the player says otherwise:
    seat: str
    villain: str
    hands: int
    seed: int | None
    mark: PassMark | None
    warnings: tuple[str, ...] = field(default=(), compare=False)

    def variants(self) -> list[Deck]:
        """The deck with each pot and bet that it can draw; if it draws none, just itself."""
        return [self._with(pot, bet) for pot, bet in self.draws] or [self]

    def _with(self, pot: float, bet: float) -> Deck:
        rules = self.game.rules
        oop, ip = ((bet,) if sizes else () for sizes in rules.bets)
        rules = replace(rules, pot=pot, stack=rules.stack / rules.pot * pot, bets=(oop, ip))
        title = f"{self.title}: {bet:g}% of {pot:g}"
        return replace(self, title=title, game=replace(self.game, rules=rules), draws=())

    @cached_property
    def definition(self) -> str:
        return definition_of(self.game)

    @cached_property
    def game_hash(self) -> str:
        return hash_of(self.definition)

    @cached_property
    def solution_hash(self) -> str:
        """Games that differ only in the value of a chip share a solution."""
        rules = self.game.rules
        unit = replace(rules, pot=1.0, stack=float(f"{rules.stack / rules.pot:.14g}"))
        return hash_of(definition_of(replace(self.game, rules=unit)))

    def villain_named(self, name: str) -> str:
        known = _villain_names(self.villains)
        if name.lower() not in known:
            raise InputError(f"no villain is named {name!r}; {suggest(name, known)}")
        return name.lower()


def course_steps() -> dict[str, int]:
    """The built-in decks of the course, in order, each with the number of its step."""
    rows = (line.split() for line in (BUILT_IN_FOLDER / "course.txt").read_text().splitlines())
    return {name: int(step) for step, name in rows}


def built_in_names() -> list[str]:
    order = list(course_steps())
    return [*order, *sorted({path.stem for path in BUILT_IN_FOLDER.glob("*.toml")} - set(order))]


def built_in_covers() -> list[Cover]:
    """From the first two lines of each file, as loading every deck would slow the launch."""
    covers = []
    for name in built_in_names():
        with (BUILT_IN_FOLDER / f"{name}.toml").open(encoding="utf-8") as file:
            covers.append(Cover(name, **tomllib.loads(file.readline() + file.readline())))
    return covers


def built_in_decks() -> list[Deck]:
    return [_read_file(BUILT_IN_FOLDER / f"{name}.toml", name) for name in built_in_names()]


def own_decks(folder: Path) -> tuple[list[Deck], list[str]]:
    """Those in the player's folder, and what is wrong with any of them."""
    decks: list[Deck] = []
    problems: list[str] = []
    for path in sorted(folder.glob("*.[tT][oO][mM][lL]")):
        try:
            decks.append(load_deck(str(path)))
            problems += decks[-1].warnings
        except InputError as error:
            problems.append(str(error))
    return decks, problems


def load_deck(reference: str, own_folder: Path | None = None) -> Deck:
    """`reference` is a built-in name, the path of a file, or a name in the player's folder."""
    names = built_in_names()
    if (name := reference.lower()) in names:
        return _read_file(BUILT_IN_FOLDER / f"{name}.toml", name)
    path = Path(reference)
    try:
        if path.name == reference and not (path.name and path.is_file()):
            own = {each.name: each for each in own_folder.glob("*")} if own_folder else {}
            if not (found := own.get(reference) or own.get(f"{reference}.toml")):
                hint = suggest(reference, [*names, *own])
                raise InputError(f"no deck or file is named {reference!r}; {hint}")
            path = found
        return _read_file(path, printable(path.name))
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", file=reference) from None


def deck_from_table(table: object, name: str, source: str) -> Deck:
    keys = Keys(table, ("title", "tagline", "lesson", *_DRILL_KEYS, *GAME_KEYS), source)
    game = read_game(keys)
    check_size(keys, game)
    villains = read_villains(keys, game)
    villain = keys.choice("villain", _villain_names(villains), GTO)
    hands = keys.whole("hands", 1, MOST_HANDS, DEFAULT_HANDS)
    return Deck(
        name=name,
        title=" ".join(keys.text("title", "").split()) or Path(name).stem,
        tagline=" ".join(keys.text("tagline", "").split()),
        lesson=keys.text("lesson", ""),
        game=game,
        villains=villains,
        draws=read_draws(keys, game),
        seat=keys.choice("seat", SEAT_CHOICES, ALTERNATE),
        villain=villain,
        hands=hands,
        seed=keys.whole("seed", 0, _MOST_SEED) if "seed" in keys else None,
        mark=_read_mark(keys, villain, hands) if "pass" in keys else None,
        warnings=tuple(keys.warnings),
    )


def saved_deck(name: str, title: str, definition: str) -> Deck:
    """A deck as it was when it was played, whatever has become of its file."""
    return deck_from_table(json.loads(definition) | {"title": title}, name, f"saved deck {name}")


def _villain_names(own: tuple[VillainSpec, ...]) -> list[str]:
    return [*BLURBS, *(villain.name for villain in own)]


def _read_mark(deck: Keys, villain: str, hands: int) -> PassMark:
    keys = deck.table("pass", ("ev_lost", "leak", "hands"))
    if "leak" in keys and villain not in FLAWLESS:
        keys.fail(
            "leak", f"only hands against gto or shark show a leak, and the villain is {villain}"
        )
    return PassMark(
        ev_lost=keys.number("ev_lost", 0, 100),
        leak=keys.number("leak", 0, 100) if "leak" in keys else None,
        hands=keys.whole("hands", 1, MOST_HANDS, hands),
    )


def _read_file(path: Path, name: str) -> Deck:
    return deck_from_table(read_table(path), name, str(path))
