"""A deck: a game, with its prose and the drill that it suggests."""

from __future__ import annotations

import json
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from solver.errors import InputError, suggest
from solver.game.betting import ALL_IN, IP, OOP, SEAT_NAMES, Listed, State
from solver.game.deal import Deal
from solver.game.footprint import footprint_of
from solver.game.game import Game
from solver.game.lines import read_line
from solver.game.sizes import Relative
from solver.holdem.cards import FLOP_CARDS
from solver.holdem.ranges import read_range
from solver.table.table import MOST_SEATS, positions
from trainer.decks.deal_keys import RangeReader
from trainer.decks.game_keys import GAME_KEYS, read_draws, read_game
from trainer.decks.keys import Keys
from trainer.decks.manual import rules_of
from trainer.decks.topic import PassMark, Topic, hash_of
from trainer.decks.villain_keys import read_villains
from trainer.records.answer import AnyAnswer, DrillRecord
from trainer.records.decision import Decision
from trainer.records.tally import FIRST_PASS, TABLE
from trainer.records.villain import BLURBS, FLAWLESS, GTO, VillainSpec
from trainer.records.wording import SEAT_LABELS

ALTERNATE = "alternate"
SEAT_CHOICES = (*SEAT_NAMES, ALTERNATE)
DEFAULT_HANDS, MOST_HANDS = 20, 10**9
_DRILL_KEYS = ("seat", "villain", "villains", "hands", "seed", "pass", "draw", "from", "only")
MOST_SEED = 10**15


@dataclass(frozen=True)
class Deck(Topic):
    kind = "deck"

    game: Game
    villains: tuple[VillainSpec, ...]  # those that the deck itself defines
    draws: tuple[tuple[float, float], ...]  # the pots and bets that a drill draws from
    # How a drill goes, unless the player says otherwise:
    seat: str
    villain: str
    seed: int | None
    line: str | None  # Every hand starts after this line.
    only: str | None  # the hands to deal the player
    caveat: str = field(default="", kw_only=True)  # shown wherever the deck's ranges are
    positions: tuple[str, ...] = field(default=(), kw_only=True)  # by seat, if known: "BB", "BTN"

    @property
    def options(self) -> tuple[str, ...]:
        return (
            *super().options,
            "seat",
            "villain",
            "strength",
            "roll",
            "focus",
            "guess",
            "from",
            "only",
        )

    @property
    def unit(self) -> str:
        return self.game.rules.unit

    @property
    def is_estimated(self) -> bool:
        """Whether it gets the quick flop solve, as neither the table nor a first pass can wait.

        Answers are saved with the deck's name, so a retry meets the same solve as the first try.
        """
        return self.name in (TABLE, FIRST_PASS) and len(self.game.deal.board) == FLOP_CARDS

    @property
    def seat_names(self) -> tuple[str, ...]:
        return self.positions or SEAT_LABELS

    @property
    def rules(self) -> list[str]:
        """The rules in words. A deck with `draws` has none until its pot and bet are drawn."""
        return (
            []
            if self.draws
            else [*rules_of(self.game, self.positions), *filter(None, [self.caveat])]
        )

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
    def solution_hash(self) -> str:
        """Games that differ only in the value of a chip share a solution."""
        game = self.game.as_first_solved
        rules = game.rules
        if rules.has_relative_sizes:  # Scaling would change their last digits, and so node keys.
            return hash_of(definition_of(game))
        stack, cap = (float(f"{chips / rules.pot:.14g}") for chips in (rules.stack, rules.rake_cap))
        unit = replace(rules, pot=1.0, stack=stack, rake_cap=cap)
        return hash_of(definition_of(replace(game, rules=unit)))

    def villain_named(self, name: str) -> str:
        known = _villain_names(self.villains)
        if name.lower() not in known:
            raise InputError(f"no villain is named {name!r}; {suggest(name, known)}")
        return name.lower()


def seats_of(choice: str) -> tuple[int, ...]:
    """The seats that the player takes, in order, for a deck's `seat` setting."""
    return (IP, OOP) if choice == ALTERNATE else (SEAT_NAMES.index(choice),)


def deck_from_table(table: object, name: str, source: str, read: RangeReader = read_range) -> Deck:
    """Read a deck. `read` parses hold'em ranges, and by default knows no named ones."""
    keys = Keys(table, ("title", "tagline", "lesson", *_DRILL_KEYS, *GAME_KEYS), source)
    game = read_game(keys, read)
    with keys.reading("streets, max_raises, bets, raises"):
        footprint_of(game)  # It refuses a game that is too large, before any memory is allocated.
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
        seed=keys.whole("seed", 0, MOST_SEED) if "seed" in keys else None,
        line=_read_start(keys, game),
        only=keys.text("only") if "only" in keys else None,
        mark=_read_mark(keys, villain, hands) if "pass" in keys else None,
        warnings=tuple(keys.warnings),
        positions=positions_in(table),
    )


def positions_in(table: Any) -> tuple[str, ...]:
    """The seats' positions, if both ranges of a valid deck have names such as "BTN open"."""
    names = (str(table.get(seat, {}).get("range", "")) for seat in SEAT_NAMES)
    return positions_named(names)


def positions_named(range_names: Iterable[str]) -> tuple[str, ...]:
    found = tuple(name.strip().partition(" ")[0].upper() for name in range_names)
    return found if {*found} <= {*positions(MOST_SEATS)} and found[0] != found[1] else ()


def deck_of(drill: DrillRecord) -> Deck:
    """Rebuild the deck that a drill was played with, even if its file has changed or gone."""
    named = {"title": drill.title} | ({"unit": drill.unit} if drill.unit else {})
    return deck_from_table(json.loads(drill.game) | named, drill.deck, f"saved deck {drill.deck}")


def deck_asked_in(answer: AnyAnswer) -> Deck:
    """Like `deck_of`, with the seats' positions if the question kept them."""
    deck, asked = deck_of(answer.drill), answer.question
    return replace(deck, positions=asked.positions) if isinstance(asked, Decision) else deck


def _villain_names(own: tuple[VillainSpec, ...]) -> list[str]:
    return [*BLURBS, *(villain.name for villain in own)]


def _read_start(keys: Keys, game: Game) -> str | None:
    """Read `from`, and check `only` now so that a list of decks can report an error in either."""
    line, seats = None, seats_of(keys.choice("seat", SEAT_CHOICES, ALTERNATE))
    if "from" in keys:
        with keys.reading("from"):
            seats = (choice_after(State(game.rules), line := keys.text("from")).seat,)
    if "only" in keys:
        with keys.reading("only"):
            hands_by_seat(game.deal, seats, keys.text("only"))
    return line


def choice_after(start: State, line: str) -> State:
    """Return the first node with a choice at or after the end of the line."""
    state = read_line(start, line)
    while len(state.menu) == 1:
        state = state.children[0]
    if state.awaits_card:
        example = f"{state.text} {state.cards_left[-1]}"
        raise InputError(f"a card comes next, so add it to the line, as in {example!r}")
    if state.is_over:
        raise InputError(f"nothing is left to decide after {line!r}")
    return state


def hands_by_seat(deal: Deal, seats: Sequence[int], text: str) -> dict[int, tuple[str, ...]]:
    """Select the named hands in each seat that can hold them. Raises if no seat can."""
    found, errors = {}, []
    for seat in seats:
        try:
            found[seat] = deal.select(seat, text)
        except InputError as error:
            errors.append(error)
    if not found:
        raise errors[0]
    return found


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
        villain=villain,
    )


def definition_of(game: Game) -> str:
    """JSON that `read_game` reads back. Equal games give equal text, whatever their unit."""
    rules, streets = game.rules, game.deal.street_names[1:]
    table: dict[str, object] = {
        **game.deal.keys,
        "pot": rules.pot,
        "stack": rules.stack,
        "max_raises": rules.max_raises,
        "streets": rules.streets,
        "fixed_sizes": rules.fixed_sizes,
    }
    for seat, name in enumerate(SEAT_NAMES):
        later = {
            street: {"bets": _size_texts(bets[seat]), "raises": _size_texts(raises[seat])}
            for street, (bets, raises) in zip(streets, rules.later_sizes, strict=False)
        }
        for street, sizes in zip(streets, rules.lookahead_sizes, strict=False):
            later[street]["lookahead"] = _size_texts(sizes.bets[seat])
            if (raises := _size_texts(sizes.raises[seat])) != later[street]["raises"]:
                later[street]["lookahead_raises"] = raises
        table[name] = {
            "range": game.deal.range_text(seat),
            "bets": "any" if game.any_size and seat == IP else _size_texts(rules.bets[seat]),
            "raises": _size_texts(rules.raises[seat]),
            **later,
        }
    if rules.is_raked:  # Left out otherwise, so that an unraked game keeps its hash and seeds.
        table["rake"] = float(f"{100 * rules.rake:.14g}")
        if math.isfinite(rules.rake_cap):
            table["rake_cap"] = rules.rake_cap
    if rules.sizes_at:
        table["at"] = {line: _size_texts(sizes) for line, sizes in rules.sizes_at}
    if played := game.played:
        table["played"] = played._asdict() | {"seat": SEAT_NAMES[played.seat]}
    return json.dumps(table)


def _size_texts(sizes: Listed) -> list[str]:
    return [
        str(size) if isinstance(size, Relative) else "all-in" if size == ALL_IN else f"{size!r}%"
        for size in sizes
    ]
