"""Defending an open against a three-bet, graded by the solution of `preflop-three-bet`."""

from __future__ import annotations

import random
from collections.abc import Mapping
from functools import cache

import numpy as np

from solver.game.payoffs import Floats
from solver.holdem.cards import cell_of
from solver.preflop.game import CLASS_INDEX, CLASSES
from solver.progress import quiet
from trainer.decks.catalogue import preflop_deck
from trainer.decks.preflop import bb
from trainer.features.preflop.build import RangeProblem, range_text
from trainer.features.preflop.records import worth
from trainer.features.preflop.spot import Spot, load_solved
from trainer.features.quizzes.defence import (
    FAR_OFF,
    LEADS,
    DefenceProblem,
    Faults,
    far_off,
    slip_of,
)
from trainer.features.quizzes.records import Defence, Marking, Wager
from trainer.folders import Folders
from trainer.records.grades import NOISE, Working, grade_of
from trainer.records.wording import amount, percent

DECK = "preflop-three-bet"


@cache
def _spots() -> dict[str, Spot]:
    """By its line, each decision of an opener who is left alone with a three-bettor.

    The textbook spot comes first.
    """
    deck = preflop_deck(DECK)
    solved = load_solved(deck, Folders.from_environment().cache, quiet, lambda _: None)
    seats, nodes = len(deck.game.stacks), [deck.choice_after(deck.line or "")]
    opens, three_bet = (each.label for each in nodes[0].line if each.kind == "raise")
    for opener in range(seats - 1):
        for villain in range(opener + 1, seats):
            line = ({opener: opens, villain: three_bet}.get(seat, "f") for seat in range(seats))
            nodes.append(deck.choice_after(" ".join(line)))
    return {node.key: solved.reached(node) for node in nodes}


def draw_three_bet(seed: str, number: int) -> Defence:
    """The first is the textbook spot. After it, every pair of seats comes before any repeats."""
    first, *others = _spots().values()
    random.Random(f"{seed} three-bets").shuffle(others)
    return _question(others[(number - 2) % len(others)] if number > 1 else first)


def pose_three_bet(question: Defence) -> ThreeBetDefence:
    """A saved question that the solution does not ask is replaced by one that it does."""
    spot = _spots().get(question.line) or next(iter(_spots().values()))
    today = _question(spot)
    is_asked = (question.line, question.range) == (today.line, today.range)
    return ThreeBetDefence(question if is_asked else today, spot)


def _question(spot: Spot) -> Defence:
    node = spot.node
    # A blind that three-bets does not risk what it has posted, so that counts as part of the pot.
    seats = len(node.game.stacks)
    posted = {seats - 2: 0.5, seats - 1: 1.0}.get(node.raisers[-1], 0.0)
    bet, raise_to = (node.put_in(seat) - posted for seat in node.raisers)
    wager = Wager(node.pot - bet - raise_to, bet, raise_to)
    return Defence(range_text(spot.reach.round(2)), (), wager, line=node.key)


class ThreeBetDefence(DefenceProblem):
    """A build prices the answer, with each hand that is kept taking its best way to play on."""

    example = "premiums, 88+, AQs"
    caveat = "Each hand is priced by the solver. One that is too close to call may go either way."

    def __init__(self, question: Defence, spot: Spot) -> None:
        super().__init__(question)
        self._spot, self._build = spot, RangeProblem(spot)
        self._best = 1 + spot.losses[1:].argmin(0)
        self.solver = self._by_combo(1 - spot.chances[0])

    @property
    def situation(self) -> str:
        node = self._spot.node
        scale = self.question.wager.to_call / node.to_call  # A retry changes the blinds.
        opened, raised = (amount(scale * node.put_in(seat)) for seat in node.raisers)
        villain, stack = node.game.positions[node.raisers[-1]], scale * node.game.stacks[node.seat]
        return (
            f"You are {node.position} with {amount(stack)}, and raise to {opened} with "
            f"{self.width}. {villain} three-bets to {raised}, and the others fold."
        )

    def faults(self, kept: Mapping[str, float]) -> Faults:
        clear = self._spot.clear_losses
        sides = []
        for losses, is_kept in ((clear[0], False), (clear[1:].min(0), True)):
            costs = self._by_combo(losses)
            shares = {
                combo: kept.get(combo, 0) if is_kept else 1 - kept.get(combo, 0)
                for combo in sorted(costs, key=lambda combo: -costs[combo])
                if costs[combo] > NOISE
            }
            sides.append({combo: share for combo, share in shares.items() if share})
        return Faults(*sides)

    def mark(self, answer: str) -> Marking:
        selection, pot = self.selection(answer), self._spot.deck.pot
        kept = selection.kept
        lost = self._build.loss(self._chances(kept))
        share, solver = self.held.share(kept), self.held.share(self.solver)
        grade, why = grade_of(lost), self._why(kept)
        if grade == "correct" and (warning := far_off(share, solver)):
            grade, why = "inaccuracy", warning
        slip = "" if grade == "correct" else slip_of(share, solver)
        cost = f"lose {worth(lost * pot, pot, 'bb')} a hand" if lost else "make no clear mistake"
        return Marking(
            grade=grade,
            headline=f"{LEADS[slip]}You keep {share:.0%}, and {cost}.",
            why=why,
            working=(
                self._solution(solver),
                *self.sums(selection),
                Working("The grade", self._how_graded),
            ),
            given=percent(share),
            best=percent(solver),
            concept="three-bet defence",
            spot="a three-bet",
            slip=slip,
            figures=self.figures(kept) | {"solver": solver},
            ev_lost=lost * pot,
            pots_lost=lost,
        )

    def _by_combo(self, by_class: Floats) -> dict[str, float]:
        return {combo: float(by_class[CLASS_INDEX[cell_of(combo)]]) for combo in self.held.hands}

    def _chances(self, kept: Mapping[str, float]) -> Floats:
        """The strategy, as [action, class]. A class that is not held plays as it is solved."""
        chances = self._spot.chances.copy()
        for name, combos in self.held.cells.items():
            at, share = CLASS_INDEX[name], sum(kept.get(c, 0) for c in combos) / len(combos)
            chances[:, at] = 0
            chances[0, at] = 1 - share
            chances[1 + self._spot.clear_losses[1:, at].argmin(), at] = share
        return chances

    def _why(self, kept: Mapping[str, float]) -> str:
        spot, told = self._spot, []
        for combos, advice in zip(self.faults(kept), ("Keep", "Fold"), strict=True):
            if combos:
                name = cell_of(next(iter(combos)))
                at = CLASS_INDEX[name]
                gain = spot.gain(spot.moves[self._best[at]], at)
                effect = (
                    f"{'wins' if gain > 0 else 'loses'} {worth(abs(gain), spot.node.pot, 'bb')}"
                )
                hands = self.held.examples([*combos])
                told.append(f"{advice} {hands}: playing on with {name} {effect}.")
        plain = "No hand that plainly wins is folded, and none that plainly loses is kept."
        return " ".join(told) or plain

    def _solution(self, solver: float) -> Working:
        spot, least = self._spot, self.question.wager.minimum_defence
        calls, raises = spot.frequencies[1], spot.frequencies[2:].sum()
        usual = np.array([name in self.held.cells for name in CLASSES]) * spot.chances
        called, raised = (range_text(1.0 * (each >= 0.5)) for each in (usual[1], usual[2:].sum(0)))
        return Working(
            "In all",
            f"The solver keeps {solver:.0%}, and minimum defence is {least:.0%}. "
            f"It calls {calls:.0%}{f' (mostly {called})' * bool(called)} "
            f"and four-bets {raises:.0%}{f' (mostly {raised})' * bool(raised)}.",
        )

    @property
    def _how_graded(self) -> str:
        return (
            "A fold is worth 0, and a hand that you keep is worth the better of a call and a "
            "four-bet. What each hand loses beyond the error in what flops are worth is averaged "
            f"over your range, and measured against the blinds ({bb(self._spot.deck.pot)}). To be "
            f"correct you must also keep within {100 * FAR_OFF:.0f} points of the solver's share."
        )
