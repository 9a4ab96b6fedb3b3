"""Facing a bet with a whole range: which hands continue?"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from solver.holdem.cards import CELLS, COMBOS, cell_of
from solver.holdem.flop_classes import texture_of
from solver.holdem.ranges import read_range, without, write_range
from solver.words import listing
from trainer.quiz.arithmetic import ratio_of
from trainer.quiz.pecking_order import BeforeFlop, Inversion, OnFlop, Order, inversion
from trainer.quiz.problem import LAST_PLACE, QuizProblem, grade_within
from trainer.quiz.selection import Selection, read_selection
from trainer.records.grades import GRADES, Grade, Working
from trainer.records.quiz import Defence, Marking
from trainer.records.wording import amount, of_pot, percent

CAVEAT = (
    "Minimum defence is a guide, not a solved equilibrium: bluffs that keep equity argue for "
    "more, and a weak range out of position often defends less."
)
ESTIMATES = (
    "One professional's estimates are 50% against a three-bet from 3 to 10.5, and 70% against "
    "2/3 pot on Kc 8s 4h."
)
# The most that each grade allows, from correct downward:
SHORT_LIMITS = (0.03, 0.10, 0.20)  # of the range, under the minimum
OVER_LIMITS = (1 / 3, 2 / 3)  # of the way from the minimum to the whole range
SWAP_LIMITS = (0.05, 0.10)  # of the range, folded in favour of plainly weaker hands
STRONG_LIMITS = (0.0, 0.01, 0.08)  # the same, for strong hands
_FOUR_BETS = {"for value": "QQ+, AK", "as bluffs": "A5s-A2s"}
_EXAMPLES = 3


class DefenceProblem(QuizProblem[Defence]):
    ask = "Which hands continue, by a call or a raise?"

    def __init__(self, question: Defence) -> None:
        super().__init__(question)
        order: Order[Any] = OnFlop(question.board) if question.board else BeforeFlop()
        self.combos = list(without(read_range(question.range).weights, question.board))
        self._order, self._kinds = order, {combo: order.kind_of(combo) for combo in self.combos}
        fits = {combo: order.classes_of(kind) for combo, kind in self._kinds.items()}
        # Every class, even an empty one, so that each keeps its place.
        self.classes = {name: [c for c in fits if name == fits[c][0]] for name in order.classes}
        self._fitting = {name: [c for c in fits if name in fits[c]] for name in order.classes}

    @property
    def situation(self) -> str:
        board, wager = self.question.board, self.question.wager
        width = f"{len(read_range(self.question.range).weights) / len(COMBOS):.0%} of hands"
        bet, pot = amount(wager.bet), amount(wager.pot)
        if board:
            return (
                f"You called in the big blind with {width}, and check {' '.join(board)}. "
                f"Villain bets {bet} into {pot}."
            )
        return (
            f"You raise to {bet} with {width}, and Villain three-bets to {amount(wager.risk)}. "
            f"The blinds fold, leaving {pot}."
        )

    @property
    def how_to(self) -> str:
        example = "pairs, gutshots, AJo except 22" if self.question.board else "premiums, 88+, AQs"
        return (
            f"Name classes, hands or both, as in: {example}. "
            "Start the line with count to see how many combos that is, without answering."
        )

    @property
    def details(self) -> list[str]:
        counts = ", ".join(f"{name} {len(combos)}" for name, combos in self.classes.items())
        return [
            f"Your range: {self.question.range}.",
            f"Its {len(self.combos)} combos, each counted in the first class that fits: {counts}.",
        ]

    @property
    def own_facts(self) -> dict[str, object]:
        asked = self.question
        return {
            "actions": [name for name, combos in self.classes.items() if combos],
            "board": "".join(asked.board),
            "range": asked.range,
            "combos": len(self.combos),
            "classes": {name: len(combos) for name, combos in self.classes.items()},
        }

    @property
    def minimum_sum(self) -> str:
        return ratio_of("minimum defence", self.question.wager).text

    def selection(self, answer: str) -> Selection:
        return read_selection(answer, self.classes, self._fitting)

    def inversion(self, kept: Mapping[str, float]) -> Inversion:
        return inversion(self._order, self._kinds, kept)

    def count(self, kept: Mapping[str, float]) -> str:
        combos, whole = sum(kept.values()), len(self.combos)
        return f"{amount(combos)} of {whole} combos, {percent(combos / whole)}"

    def preview(self, answer: str) -> str:
        kept, notes = self.selection(answer)
        return "; ".join([self.count(kept), *notes])

    def mark(self, answer: str) -> Marking:
        board, wager = self.question.board, self.question.wager
        kept, notes = self.selection(answer)
        whole, least = len(self.combos), wager.minimum_defence
        share, wrong = sum(kept.values()) / whole, self.inversion(kept)
        over = share - least - LAST_PLACE
        faults: dict[str, Grade] = {
            "defended too little": grade_within(least - share - LAST_PLACE, SHORT_LIMITS),
            "folded strong hands": grade_within(wrong.strong / whole, STRONG_LIMITS),
            "defended too much": grade_within(over / (1 - least), OVER_LIMITS),
            "kept the wrong hands": grade_within(wrong.swaps / whole, SWAP_LIMITS),
        }
        slip = max(faults, key=lambda fault: GRADES.index(faults[fault]))
        grade, earns = faults[slip], wager.bluff_earns(share)
        band = (
            f"{percent(least - SHORT_LIMITS[0])} to {percent(least + (1 - least) * OVER_LIMITS[0])}"
        )
        risk, reward = amount(wager.risk), amount(wager.reward)
        concept = "flop defence" if board else "three-bet defence"
        return Marking(
            grade=grade,
            headline=_headline("" if grade == "correct" else slip, share, least),
            why=self._why("" if grade == "correct" else slip, share, wrong),
            working=(
                *self._four_bets(),
                Working("Minimum", self.minimum_sum),
                Working(
                    "A pure bluff",
                    f"{percent(1 - share)} x {reward} - {percent(share)} x {risk} = "
                    f"{round(earns, 2) + 0.0:+.2f} big blinds, ignoring blockers",
                ),
                Working("Defended", ". ".join([self.count(kept), *notes]) + "."),
                Working("A guide", f"{CAVEAT} {ESTIMATES} So {band} is graded correct here."),
            ),
            given=percent(share),
            best=band,
            concept=concept,
            spot=f"a {texture_of(board)} flop" if board else "a three-bet",
            slip="" if grade == "correct" else slip,
            figures={
                "defended": share,
                "minimum": least,
                "bluff_earns": earns,
                "combos": share * whole,
                "folded_out_of_order": sum(wrong.folded.values()),
            },
        )

    def _why(self, slip: str, kept: float, wrong: Inversion) -> str:
        wager = self.question.wager
        least, earns = f"{wager.minimum_defence:.0%}", wager.bluff_earns(kept)
        profit = f"a bluff with any two cards wins {of_pot(earns, wager.reward)}"
        if slip == "defended too little":
            return f"You fold so much that {profit}. Keeping {least} of your hands stops that."
        if slip == "defended too much":
            return (
                f"Keeping {least} already stops bluffs from paying, so let your weakest hands go."
            )
        if wrong.folded:
            return (
                f"You fold {self._examples(list(wrong.folded))}, "
                f"yet keep the weaker {self._examples(wrong.beaten)}."
            )
        wins = "next to nothing" if earns > 0 else "nothing"
        return f"You keep your best hands, and enough of them that a pure bluff wins {wins}."

    def _examples(self, combos: list[str]) -> str:
        """By cell where all of a cell is meant, and otherwise by combo."""
        among, live = set(combos), set(self.combos)
        names = list(
            dict.fromkeys(
                cell_of(combo) if live.intersection(CELLS[cell_of(combo)]) <= among else combo
                for combo in combos
            )
        )
        return listing([*names[:_EXAMPLES], *["more"] * (len(names) > _EXAMPLES)], "and")

    def _four_bets(self) -> list[Working]:
        if self.question.board:
            return []
        held = {
            purpose: write_range({c: 1.0 for c in read_range(text).weights if c in self._kinds})
            for purpose, text in _FOUR_BETS.items()
        }
        named = "; ".join(f"{hands} {purpose}" for purpose, hands in held.items() if hands)
        return [Working("Four-bet candidates", f"{named} (not graded)")]


def _headline(slip: str, kept: float, least: float) -> str:
    if slip == "defended too little":
        return f"Too tight: keep at least {least:.0%}, not {kept:.0%}."
    if slip == "defended too much":
        aim = least + (1 - least) * OVER_LIMITS[0] / 2  # the middle of what is graded correct
        return f"Too loose: keep about {5 * round(20 * aim)}%, not {kept:.0%}."
    if slip:
        return "Wrong hands: keep the strongest first."
    return f"You keep {kept:.0%} of your hands, and need about {least:.0%}."
