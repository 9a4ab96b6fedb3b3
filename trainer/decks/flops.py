"""The shipped flops, from `decks/flops.toml`: each is a board in one of a few kinds of pot."""

from __future__ import annotations

import itertools
import math
import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any

import msgspec

from solver.errors import InputError, suggest
from solver.game.betting import SEAT_NAMES, State
from solver.game.game import Game
from solver.game.lines import read_action, read_line
from solver.holdem.card_text import read_board
from solver.holdem.cards import FLOP_CARDS, SUITS, Board, swap_to
from solver.holdem.flop_classes import texture_of
from trainer.decks.deck import ALTERNATE, Deck, deck_from_table
from trainer.decks.file import read_table
from trainer.decks.holdem import ALL_FLOPS
from trainer.decks.preflop_ranges import shipped_ranges
from trainer.decks.topic import BUILT_IN_FOLDER

_FILE = BUILT_IN_FOLDER / "flops.toml"
_SAME_SIZE = 0.5  # per cent of the pot, which allows for a real bet being rounded to a cent
_SHORT_KINDS = {"3bet": "three-bet", "4bet": "four-bet"}


class Pot(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    seats: str  # a short form of the title
    positions: tuple[str, str]
    kind: str
    story: str  # the betting before the flop, in words
    as_caller: str  # the story as told to the caller, with a gap for the width of their range
    deck: dict[str, Any]


@dataclass(frozen=True, eq=False)
class Flop:
    name: str
    pot_name: str
    pot: Pot
    keys: dict[str, Any]  # the deck keys that this flop adds to its pot's
    big_blind: float = 1.0  # in the deck's chips
    caveat: str = ""
    suits: str = SUITS  # the suits that replace s, h, d and c

    @property
    def board(self) -> Board:
        return tuple(map(swap_to(self.suits).__getitem__, read_board(self.keys["board"])))

    @property
    def table(self) -> dict[str, Any]:
        """The flop as the table of a deck file, in the suits that it was solved in."""
        table = self._plain_prose | self.pot.deck | self.keys
        for seat in SEAT_NAMES:
            if named := shipped_ranges().find(table[seat]["range"]):
                table[seat] = table[seat] | {"range": named.text}
        return {key: value for key, value in table.items() if value != ""}

    @cached_property
    def deck(self) -> Deck:
        if self.suits == SUITS:
            deck = deck_from_table(self.table, self.name, str(_FILE))
            return replace(deck, caveat=self.caveat, positions=self.pot.positions)
        solved = flops()[self.name].deck
        return replace(solved, game=solved.game.with_suits(self.suits))

    @cached_property
    def plain_deck(self) -> Deck:
        """The deck in big blinds, without its lesson, which holds only for the original suits."""
        game, chips = self.deck.game, self.big_blind
        pot, stack = game.rules.pot / chips, game.rules.stack / chips
        game = replace(game, rules=replace(game.rules, pot=pot, stack=stack, unit="bb"))
        return replace(self.deck, game=game, seat=ALTERNATE, line=None, **self._plain_prose)

    def range_text(self, seat: int) -> str:
        """Return the seat's preflop range as text."""
        return str(self.table[SEAT_NAMES[seat]]["range"])

    def shuffled(self, rng: random.Random) -> Flop:
        return replace(self, suits="".join(rng.sample(SUITS, len(SUITS))))

    def on(self, board: Board) -> Flop | None:
        """Return this flop with its suits renamed to match the board, or None if none match."""
        renamed = (replace(self, suits="".join(each)) for each in itertools.permutations(SUITS))
        is_alike = [card[0] for card in board] == [card[0] for card in self.board]
        return next((each for each in renamed if each.board == board), None) if is_alike else None

    @property
    def _plain_prose(self) -> dict[str, Any]:
        return {
            "title": f"{self.pot.title}, {''.join(card[0] for card in self.board)}",
            "tagline": f"A {texture_of(self.board)} flop",
            "lesson": f"{self.pot.story} {self.caveat}".strip(),
        }


class _File(msgspec.Struct, forbid_unknown_fields=True):
    pots: dict[str, Pot]
    flops: dict[str, dict[str, Any]]


@cache
def flops() -> dict[str, Flop]:
    file, found = msgspec.convert(read_table(_FILE), _File), {}
    for name, keys in file.flops.items():
        pot, big_blind = keys.pop("from_pot"), keys.pop("big_blind", 1.0)
        found[name] = Flop(name, pot, file.pots[pot], keys, big_blind, keys.pop("caveat", ""))
    return found


def flop_of(deck: Deck) -> Flop | None:
    """The shipped flop that has the deck's game, in any suits and with chips of any value."""
    found = filter(None, (flop.on(deck.game.deal.board) for flop in flops().values()))
    return next((flop for flop in found if flop.deck.solution_hash == deck.solution_hash), None)


def on_shipped_flop(game: Game, end: State) -> tuple[Game, State] | None:
    """Move a line to the shipped flop with the same board, ranges and depth, if it fits there.

    The game that is returned has the shipped sizes on the flop, so it has a stored solution. Its
    later streets keep their own bets. The line fits if each of its flop sizes is a shipped one.
    """
    own, shipped = game.rules, _shipped_twin(game)
    if shipped is None:
        return None
    theirs = shipped.as_first_solved.rules
    later = tuple(theirs.sizes_on(each)._replace(bets=own.sizes_on(each).bets) for each in (1, 2))
    rules = replace(
        theirs,
        pot=own.pot,
        stack=own.stack,
        unit=own.unit,
        later_sizes=later,
        lookahead_sizes=() if later == theirs.later_sizes else theirs.later_sizes,
    )
    state = State(rules)
    for action in end.line:
        label = action.exact_label
        if action.is_wager and not state.cards:
            gaps = {each.label: abs(each.percent - action.percent) for each in state.menu[1:]}
            if not (near := [each for each, gap in gaps.items() if gap <= _SAME_SIZE]):
                return None
            label = near[-1]
        try:
            state = state.after(read_action(state, label))
        except InputError:  # The shipped game does not allow this bet or raise.
            return None
    return replace(game, rules=rules, deal=shipped.deal), state


def as_shipped_today(deck: Deck, line: str) -> Deck:
    """Move a saved deck of a shipped flop to today's sizes, so that it need not be solved again.

    Any other deck stays as it is, and so does one whose line no longer fits.
    """
    if deck.name not in (ALL_FLOPS.name, *flops()):
        return deck
    moved = on_shipped_flop(deck.game, read_line(State(deck.game.rules), line))
    return replace(deck, game=moved[0]) if moved else deck


def _shipped_twin(game: Game) -> Game | None:
    """The shipped game in the suits of this one, if their boards, ranges and depths are equal."""
    board, rules = game.deal.board, game.rules
    if len(board) != FLOP_CARDS or rules.is_raked:
        return None
    for flop, order in itertools.product(flops().values(), itertools.permutations(board)):
        if twin := flop.on(order):
            theirs = twin.deck.game
            is_as_deep = math.isclose(
                rules.stack / rules.pot, theirs.rules.stack / theirs.rules.pot
            )
            if is_as_deep and [*map(dict, theirs.deal.weights)] == [*map(dict, game.deal.weights)]:
                return theirs
    return None


def with_caveat(deck: Deck) -> Deck:
    """Restore a shipped flop's caveat and positions, which a saved drill does not keep."""
    flop = flop_of(deck) if deck.game.deal.has_cards_to_come and not deck.caveat else None
    return replace(deck, caveat=flop.caveat, positions=flop.pot.positions) if flop else deck


def flop_in_turn(among: Sequence[Flop], seed: str, index: int) -> Flop:
    """Pick the flop at `index` in a seeded order, where all come once before any repeats."""
    run, offset = divmod(index, len(among))
    return random.Random(f"{seed} flops {run}").sample(among, len(among))[offset]


def pot_choices() -> list[str]:
    """List the values of `--pot`: the kinds of pot, and then each pair of seats."""
    kinds = (flop.pot.kind for flop in flops().values())
    return list(dict.fromkeys([*kinds, *(flop.pot_name for flop in flops().values())]))


def flops_of(pot: str | None) -> list[Flop]:
    kind = pot and _SHORT_KINDS.get(pot.lower().replace("-", ""), pot.lower())
    if kind is not None and kind not in pot_choices():
        raise InputError(f"no kind of pot is named {pot!r}; {suggest(kind, pot_choices())}")
    return [flop for flop in flops().values() if kind in (None, flop.pot_name, flop.pot.kind)]
