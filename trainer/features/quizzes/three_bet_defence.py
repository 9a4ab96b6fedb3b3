"""Defending against a three-bet. Nothing is solved preflop, so it is graded by rules of thumb.

The grade is the worst of three checks: the points under minimum defence, how far the answer goes
from that minimum toward 100%, and the share of the range that is premiums folded.
"""

from __future__ import annotations

import random
from collections.abc import Mapping

from solver.holdem.ranges import read_range, write_range
from trainer.features.builds.held_range import PREMIUMS
from trainer.features.quizzes.defence import DefenceProblem, Faults
from trainer.features.quizzes.problem import LAST_PLACE, grade_within
from trainer.features.quizzes.records import Defence, Marking, Wager
from trainer.records.grades import GRADES, Grade, Working
from trainer.records.wording import amount, of_pot, percent

# The most that each grade allows, from correct downward:
_SHORT_LIMITS = (0.03, 0.10, 0.20)  # of the range, under the minimum
_OVER_LIMITS = (1 / 3, 2 / 3)  # of the way from the minimum to the whole range
_PREMIUM_LIMITS = (0.0, 0.01, 0.08)  # folded premiums, as a share of the range
_FOUR_BETS = {"for value": PREMIUMS, "as bluffs": "A5s-A2s"}

_BLINDS = 1.5
_OPENS = (
    "22+, A2s+, KTs+, QTs+, JTs, T9s-76s, AJo+, KQo",
    "55+, A9s+, A5s-A4s, KTs+, QTs+, JTs, T9s, AJo+, KQo",
    "22+, A2s+, K9s+, Q9s+, J9s+, T9s-65s, ATo+, KJo+, QJo",
    "22+, A2s+, K6s+, Q8s+, J8s+, T8s+, 97s+, 87s-54s, A9o+, KTo+, QTo+, JTo",
)
_THREE_BETS = {2: (6, 7, 8), 2.5: (7.5, 8, 9, 10), 3: (8, 9, 10.5, 12)}
FIRST_THREE_BET = Defence(_OPENS[0], (), Wager(_BLINDS, 3.0, 10.5))


def draw_three_bet(seed: str, number: int) -> Defence:
    if number == 1:
        return FIRST_THREE_BET
    rng = random.Random(f"{seed} {number}")
    opened = rng.choice(list(_THREE_BETS))
    wager = Wager(_BLINDS, float(opened), float(rng.choice(_THREE_BETS[opened])))
    return Defence(rng.choice(_OPENS), (), wager)


class ThreeBetDefence(DefenceProblem):
    example = "premiums, 88+, AQs"
    caveat = (
        "Nothing is solved before the flop, so only your total and any folded premiums are "
        "judged. Minimum defence is a guide, not an equilibrium."
    )

    @property
    def situation(self) -> str:
        wager = self.question.wager
        return (
            f"You raise to {amount(wager.bet)} with {self.width}, and Villain three-bets to "
            f"{amount(wager.risk)}. The blinds fold, leaving {amount(wager.pot)}."
        )

    def faults(self, kept: Mapping[str, float]) -> Faults:
        folded = {combo: 1 - kept.get(combo, 0) for combo in self.held.classes["premiums"]}
        return Faults({combo: share for combo, share in folded.items() if share}, {})

    def mark(self, answer: str) -> Marking:
        selection, least = self.selection(answer), self.question.wager.minimum_defence
        share, folded = self.held.share(selection.kept), self.faults(selection.kept).folded
        over = (share - least - LAST_PLACE) / (1 - least)
        faults: dict[str, Grade] = {
            "defended too little": grade_within(least - share - LAST_PLACE, _SHORT_LIMITS),
            "folded strong hands": grade_within(self.held.share(folded), _PREMIUM_LIMITS),
            "defended too much": grade_within(over, _OVER_LIMITS),
        }
        worst = max(faults, key=lambda fault: GRADES.index(faults[fault]))
        slip = "" if faults[worst] == "correct" else worst
        most = least + (1 - least) * _OVER_LIMITS[0]
        band = f"{percent(least - _SHORT_LIMITS[0])} to {percent(most)}"
        headline, why = self._told(slip, share, most, list(folded))
        return Marking(
            grade=faults[worst],
            headline=headline,
            why=why,
            working=(
                self._four_bets(),
                *self.sums(selection),
                Working("A guide", f"{self.caveat} So {band} is graded correct here."),
            ),
            given=percent(share),
            best=band,
            concept="three-bet defence",
            spot="a three-bet",
            slip=slip,
            figures=self.figures(selection.kept),
        )

    def _told(self, slip: str, kept: float, most: float, folded: list[str]) -> tuple[str, str]:
        wager = self.question.wager
        least, earns = wager.minimum_defence, wager.bluff_earns(kept)
        if slip == "defended too little":
            profit = f"a bluff with any two cards wins {of_pot(earns, wager.reward)}"
            return (
                f"Too tight: keep at least {least:.0%}, not {kept:.0%}.",
                f"You fold so much that {profit}. Keeping {least:.0%} of your hands stops that.",
            )
        if slip == "defended too much":
            return (
                f"Too loose: keep about {5 * round(10 * (least + most))}%, not {kept:.0%}.",
                f"Keeping {least:.0%} already stops bluffs from paying, "
                "so let your weakest hands go.",
            )
        if slip:
            return (
                f"Never fold {PREMIUMS.replace(', ', ' or ')} to one three-bet.",
                f"You fold {self.held.examples(folded)}, and no hands do better against it.",
            )
        wins = "next to nothing" if earns > 0 else "nothing"
        return (
            f"You keep {kept:.0%} of your hands, and need about {least:.0%}.",
            f"You keep every premium, and enough other hands that a pure bluff wins {wins}.",
        )

    def _four_bets(self) -> Working:
        held = {
            purpose: write_range(
                {c: 1.0 for c in read_range(text).weights if c in self.held.weights}
            )
            for purpose, text in _FOUR_BETS.items()
        }
        named = "; ".join(f"{hands} {purpose}" for purpose, hands in held.items() if hands)
        return Working("Four-bet candidates", f"{named} (not graded)")
