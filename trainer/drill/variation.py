"""A saved question's game, with what does not matter changed, so that a retry looks new.

The chips are multiplied by a power of two, which floating point does exactly, and hold'em's suits
are renamed. The result is the same game under other names, so it keeps the same solution.
"""

from __future__ import annotations

import itertools
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from solver.engines import engine_for
from solver.equilibrium import Equilibrium
from solver.game.betting import SEATS, Rules, State
from solver.game.lines import read_line
from solver.holdem.cards import CARDS, SUITS, Board, swap_to, swapped
from solver.progress import Report, solving_line
from trainer.decks.deck import Deck, deck_asked_in
from trainer.decks.flops import as_shipped_today, flop_of
from trainer.decks.solutions import file_name
from trainer.drill.context import Context
from trainer.grading.grader import Grader
from trainer.records.answer import AnyAnswer

_LARGE_POT = 20  # chips. A smaller pot is never halved.


@dataclass(frozen=True)
class Variation:
    scale: float = 1.0
    suits: str = SUITS  # what s, h, d and c become

    def hand(self, name: str) -> str:
        return name if self.suits == SUITS else swapped(name, swap_to(self.suits))

    def line(self, line: str) -> str:
        swap = swap_to(self.suits)
        return " ".join(swap.get(token, token) for token in line.split())

    def rules(self, rules: Rules) -> Rules:
        pot, stack, cap = (self.scale * each for each in (rules.pot, rules.stack, rules.rake_cap))
        board = tuple(map(swap_to(self.suits).__getitem__, rules.board))
        return replace(rules, pot=pot, stack=stack, rake_cap=cap, board=board)

    def deck(self, deck: Deck) -> Deck:
        game = deck.game if self.suits == SUITS else deck.game.with_suits(self.suits)
        return replace(deck, game=replace(game, rules=self.rules(deck.game.rules)))

    def grader(self, deck: Deck, load: Callable[[Deck], Grader]) -> Grader:
        """The varied deck's grader, from the solution that `load` has for the deck itself."""
        if self == Variation() or deck.game.deal.has_cards_to_come:
            return load(self.deck(deck))  # A stored street is found whatever its chips and suits.
        return self._carried_over(load(deck))

    def _carried_over(self, gto: Grader) -> Grader:
        deck, solved = self.deck(gto.deck), gto.equilibrium
        orders = []
        for seat in SEATS:
            places = {self.hand(each.name): at for at, each in enumerate(gto.deal[seat])}
            orders.append([places[each.name] for each in deck.game.deal[seat]])
        strategies = {
            state.key: solved.strategies[state.key].take(orders[state.seat], axis=1)
            for state in gto.start.walk()
            if state.key in solved.strategies
        }
        start = State(self.rules(gto.start.rules))
        return Grader(deck, Equilibrium(engine_for(deck.game), start, strategies, solved.error))


def other_scale(variant: int, *amounts: float) -> float:
    """A factor for these amounts, the pot first. It differs from that of the variant before."""
    can_halve = amounts[0] >= _LARGE_POT and all(each % 2 == 0 for each in amounts)
    return (2.0, 4.0, 0.5 if can_halve else 8.0)[variant % 3]


def other_suits(variant: int, cards: Board) -> str:
    """A renaming of the suits that changes these cards, and not as the variant before did."""
    renamings = ("".join(each) for each in itertools.permutations(SUITS))
    by_result = {frozenset(map(swap_to(each).__getitem__, cards)): each for each in renamings}
    del by_result[frozenset(cards)]
    return [*by_result.values()][variant % len(by_result)]


def variation_of(deck: Deck, line: str, variant: int, renames_suits: bool) -> Variation:
    """Choose what to change. Variant 0 changes nothing, and nor does any of a real hand."""
    game, rules = deck.game, deck.game.rules
    # A quick solve in other suits is another estimate, and a table's stacks cannot be scaled.
    if not variant or game.played or deck.is_estimated:
        return Variation()
    if not set(line.split()).isdisjoint(CARDS):
        variant = 1  # Each variant would solve the later streets again, so such a line has one.
    variation = Variation(other_scale(variant, rules.pot, rules.stack))
    if renames_suits and rules.board and (not game.deal.has_cards_to_come or flop_of(deck)):
        # A pot in big blinds follows from the betting before the flop, so it stays if it can.
        scale = 1.0 if rules.unit == "bb" else variation.scale
        variation = Variation(scale, other_suits(variant, rules.board))
    if game.deal.has_cards_to_come:
        is_same = file_name(variation.deck(deck)) == file_name(deck)
        return variation if is_same else Variation()
    # A size that is given in chips would be another share of another pot.
    before, after = ([s.key for s in State(r).walk()] for r in (rules, variation.rules(rules)))
    return variation if before == after else replace(variation, scale=1.0)


def varied_node(
    first: AnyAnswer, line: str, variant: int, renames_suits: bool, context: Context, report: Report
) -> tuple[Grader, State, Variation]:
    """Load a saved answer's deck, vary it, and solve the sizes and streets of one of its lines."""
    deck = as_shipped_today(deck_asked_in(first), line)
    variation = variation_of(deck, line, variant, renames_suits)
    gto = variation.grader(deck, partial(context.grader, report=report))
    gto = context.graders.setdefault(gto.deck, gto)  # The explorer then finds it without solving.
    state = read_line(gto.start, variation.line(line))
    gto.reach(state, state.seat, solving_line(report))
    return gto, state, variation
