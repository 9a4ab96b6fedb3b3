"""A deck with `stacks`, which is a game before the flop at a whole table."""

from __future__ import annotations

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from solver.errors import InputError, located, suggest
from solver.holdem.cards import CELLS, COMBOS
from solver.holdem.ranges import read_range
from solver.preflop.game import MOST_IN_A_POT, PreflopGame, read_raise
from solver.preflop.nodes import Node, read_line
from solver.words import listing, trimmed
from trainer.decks.deck import ALTERNATE, DEFAULT_HANDS, MOST_HANDS, MOST_SEED
from trainer.decks.game_keys import read_rake
from trainer.decks.keys import Keys
from trainer.decks.topic import Topic
from trainer.records.answer import DrillRecord, HandRecord

# The games that the named ranges come from.
SOLVED_GAMES = (
    "preflop",
    *(f"cash-{depth}" for depth in (40, 60, 150)),
    *(f"tournament-{depth}" for depth in (10, 15, 20, 30, 50)),
    "heads-up",
    *(f"heads-up-{depth}" for depth in (10, 15, 25, 50)),
)
BUILT_IN = ("push-fold", "bubble", "preflop-three-bet", *SOLVED_GAMES)
_GAME_KEYS = ("stacks", "ante", "big_blind_ante", "raises", "payouts", "rake", "rake_cap")
_KEYS = ("title", "tagline", "lesson", "hands", "seed", "seat", "from", "only", *_GAME_KEYS)
_MOST_AMOUNT = 1e12  # The game has tighter limits, and its own messages for them.
_EXAMPLES = {"stacks": "[10, 10]", "payouts": "[50, 30, 20]", "raises": '[2.5, "3x"]'}


@dataclass(frozen=True)
class PreflopDeck(Topic):
    kind = "preflop"

    game: PreflopGame
    # How a drill goes, unless the player says otherwise:
    seat: str = ALTERNATE
    seed: int | None = None
    line: str | None = None
    only: str | None = None

    @property
    def options(self) -> tuple[str, ...]:
        return (*super().options, "seat", "roll", "from", "only")

    @property
    def unit(self) -> str:
        """The unit of its EVs. Stacks and bets are in big blinds either way."""
        return "prize" if self.game.payouts else "bb"

    @property
    def pot(self) -> float:
        """The blinds and antes in the unit of the EVs. Grades and totals are shares of this."""
        return self.game.blinds_and_antes * self.game.chip_value

    @property
    def for_chips(self) -> PreflopDeck:
        """The same table with no prizes at stake."""
        return replace(self, game=replace(self.game, payouts=()))

    @property
    def rules(self) -> list[str]:
        game = self.game
        stacks = (f"{p} {bb(stack)}" for p, stack in zip(game.positions, game.stacks, strict=True))
        rules = [f"The stacks, in the order of play, are {', '.join(stacks)}."]
        ante = f", and everyone antes {bb(game.ante)}" if game.ante else ""
        if game.big_blind_ante:
            ante = f", and BB also antes {bb(game.big_blind_ante)} for the table"
        rules.append(f"SB posts 0.5bb and BB posts 1bb{ante}.")
        if game.raises:
            sizes = listing([str(read_raise(str(size))) for size in game.raises], "and then")
            rules.append(f"Raises are to {sizes}, or all-in.")
        else:
            rules.append(
                "Each player may only fold or go all-in, so a call stakes the whole stack."
            )
        if len(game.stacks) > MOST_IN_A_POT:
            rules.append(f"At most {MOST_IN_A_POT} players can share a pot.")
        if game.rake:
            cap = f", up to {bb(game.rake_cap)}" if math.isfinite(game.rake_cap) else ""
            rules.append(f"A pot that sees a flop pays {100 * game.rake:g}% in rake{cap}.")
        if game.payouts:
            rules.append(f"The prizes are {self.prizes}, and EVs are in prize money, by ICM.")
        return [*rules, self.what_the_pot_is]

    @property
    def prizes(self) -> str:
        return listing([trimmed(prize, 2, ",") for prize in self.game.payouts], "and")

    @property
    def what_the_pot_is(self) -> str:
        worth = f", or {trimmed(self.pot, 2, ',')} in prize money" if self.game.payouts else ""
        blinds = bb(self.game.blinds_and_antes)
        return f"Losses are measured against the pot before anyone acts: {blinds}{worth}."

    @cached_property
    def definition(self) -> str:
        game = self.game
        table = {key: value for key in _GAME_KEYS if (value := getattr(game, key))}
        if game.rake:
            table["rake"] = float(f"{100 * game.rake:.14g}")
        if math.isinf(game.rake_cap):
            del table["rake_cap"]
        return json.dumps(table)

    def check_drill(self, seat: str | None, line: str | None, only: str | None) -> None:
        """Refuse the settings of a drill that can be refused before anything is solved."""
        with located(key="seat"):
            chosen = self.seat_named(ALTERNATE if seat is None else seat)
        with located(key="from"):
            node = self.choice_after(line or "")
            if line is not None and chosen not in (None, node.seat):
                raise InputError(f"{node.position} acts there, so play that seat")
        if only is not None:
            with located(key="only"):
                hands_named(only)

    def check_hands(self, ending: HandRecord) -> None:
        """Refuse an imported ending that this table could not have dealt."""
        read_line(self.game, ending.line)
        hands = [ending.hand, *ending.villain_hand.split()]
        if ending.seat not in self.game.seats or not all(hand in COMBOS for hand in hands):
            raise InputError("its seat or its cards are not of this table")

    def seat_named(self, name: str) -> int | None:
        """The seat at this position, or None for every seat in turn."""
        positions, name = self.game.positions, name.upper()
        if name == ALTERNATE.upper():
            return None
        if name == "BTN" and len(positions) == 2:  # Heads-up, the small blind has the button.
            return 0
        if name not in positions:
            raise InputError(f"this table has no {name}; {suggest(name, positions)}")
        return positions.index(name)

    def choice_after(self, line: str) -> Node:
        """The first node with a choice at or after the end of the line."""
        node = read_line(self.game, line)
        while len(node.actions) == 1:
            node = node.children[0]
        if node.is_over:
            raise InputError(f"nothing is left to decide after {line!r}")
        return node


def bb(big_blinds: float) -> str:
    """An amount in big blinds. A small one, such as an ante of an eighth, keeps a third decimal."""
    return f"{trimmed(big_blinds, 3 if big_blinds < 1 else 2, ',')}bb"


def is_preflop(table: Mapping[str, object]) -> bool:
    return any(key.strip().lower() == "stacks" for key in table)


def hands_named(text: str) -> dict[str, list[str]]:
    """The combos of a range, under each class that has any."""
    weights = read_range(text).weights
    named = {name: [c for c in combos if weights.get(c)] for name, combos in CELLS.items()}
    return {name: combos for name, combos in named.items() if combos}


def preflop_deck_from(table: object, name: str, source: str) -> PreflopDeck:
    keys = Keys(table, _KEYS, source)
    deck = PreflopDeck(
        name=name,
        title=" ".join(keys.text("title", "").split()) or Path(name).stem,
        tagline=" ".join(keys.text("tagline", "").split()),
        lesson=keys.text("lesson", ""),
        hands=keys.whole("hands", 1, MOST_HANDS, DEFAULT_HANDS),
        mark=None,
        game=_read_game(keys, source),
        seat=keys.text("seat", ALTERNATE),
        seed=keys.whole("seed", 0, MOST_SEED) if "seed" in keys else None,
        line=keys.text("from") if "from" in keys else None,
        only=keys.text("only") if "only" in keys else None,
        warnings=tuple(keys.warnings),
    )
    with located(file=source):
        deck.check_drill(deck.seat, deck.line, deck.only)
    return deck


def preflop_deck_of(drill: DrillRecord) -> PreflopDeck:
    """Rebuild the deck that a drill was played with, even if its file has changed or gone."""
    table = json.loads(drill.game)
    if not isinstance(table, dict):
        raise InputError("its game is not a deck")
    return preflop_deck_from(table | {"title": drill.title}, drill.deck, f"saved deck {drill.deck}")


def _read_game(keys: Keys, source: str) -> PreflopGame:
    rake, rake_cap = read_rake(keys)
    stacks, payouts = (
        tuple(each.number(key, 0, _MOST_AMOUNT) for each in _entries(keys, key))
        for key in ("stacks", "payouts")
    )
    raises = tuple(
        each.text("raises")
        if isinstance(each.raw("raises"), str)
        else each.number("raises", 0, 1e4)
        for each in _entries(keys, "raises")
    )
    ante, big_blind_ante = (keys.number(k, 0, _MOST_AMOUNT, 0) for k in ("ante", "big_blind_ante"))
    with located(file=source):
        return PreflopGame(stacks, ante, big_blind_ante, raises, rake, rake_cap, payouts)


def _entries(keys: Keys, key: str) -> list[Keys]:
    if not isinstance(listed := keys.raw(key, []), list):
        keys.fail(key, f"must be a list, as in {key} = {_EXAMPLES[key]}")
    return [keys.with_value(key, each) for each in listed]
