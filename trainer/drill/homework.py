"""Whether a drill's deals show that the player beat every one-action play.

A one-action play ignores the cards, such as calling every bet, and a pass must clearly beat each.
It is priced in the player's own decisions, from the EVs of their verdicts. So a player who takes
one action throughout ties with it exactly, whatever the deals.
"""

from __future__ import annotations

import itertools
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

import numpy as np

from solver.game.best_response import Reach
from solver.game.betting import Kind, State
from solver.game.lines import read_line
from solver.game.payoffs import Floats
from trainer.drill.standing import Comparison
from trainer.drill.start import Start
from trainer.grading.grader import Grader
from trainer.grading.leaks.report import leak_report, price_as_played
from trainer.records.answer import DecisionAnswer, HandRecord
from trainer.records.decision import Option, Verdict
from trainer.records.grades import GRADE_LIMITS
from trainer.records.leaks import Observation
from trainer.records.wording import count, rate

_TELLING_HANDS = 3  # Hands on which a play errs and the player does not. One could be luck.
_HANDS_FOR_A_SMALL_LEAD = 10  # Over fewer of a play's errors, one slip can halve a lead.
_MOST_SHARE = 0.5  # The player may lose at most this share of what a play loses.
_RARELY, _HARDLY_EVER = 0.05, 0.01  # errors a hand
_HANDS_TO_SHOW_A_LEAK, _HANDS_TO_JUDGE_A_MIX = 30, 100
CLEAR_LOSS = GRADE_LIMITS["correct"]  # of the pot

_DOING = {
    "check": "always checking",
    "bet": "always betting",
    "fold": "folding to every bet",
    "call": "calling every bet",
    "raise": "raising every bet",
}


class OneAction(NamedTuple):
    """A play that always takes the first of its kinds of action that is legal."""

    kinds: tuple[Kind, ...]

    def option(self, verdict: Verdict) -> Option:
        """Return what the play does in a graded decision.

        It bets the player's size if the player bet, and otherwise the best size, so that sizing
        alone cannot beat it. If none of its kinds is legal, it does as the player did.
        """
        kind = self._kind_among({each.kind for each in verdict.options})
        if kind in (None, verdict.chosen.kind):
            return verdict.chosen
        return max((each for each in verdict.options if each.kind == kind), key=lambda o: o.ev)

    def name(self, verdicts: Collection[Verdict]) -> str:
        """Name the play by what it does in these decisions: "calling every bet"."""
        taken = {self._kind_among({each.kind for each in v.options}) for v in verdicts}
        doing = [words for kind, words in _DOING.items() if kind in taken]
        if "raise" in taken:  # Where it may not raise it calls or folds, which goes unsaid.
            doing = [_DOING[kind] for kind in (*_UNOPENED, "raise") if kind in taken]
        return " and ".join(doing) or "one action with every hand"

    def error_rate(self, grader: Grader, start: Start) -> float:
        """How many clear errors it makes a hand, in the decisions that the best play meets."""
        response = grader.responses[start.seat]

        def losses(state: State) -> Floats:
            evs = np.nan_to_num(response.evs(state, state.menu))
            behind: Floats = (evs.max(0) - evs) / state.grading_pot
            return behind

        def sound_play(state: State) -> Floats:
            is_sound = losses(state) <= CLEAR_LOSS
            chances: Floats = is_sound / is_sound.sum(0)
            return chances

        reach, errors = Reach(start.reach, start.seat, sound_play, start.state.key), 0.0
        for state in start.state.walk():
            if state.is_choice and state.seat == start.seat:
                kind = self._kind_among({action.kind for action in state.menu})
                if kind is not None:
                    loss = losses(state)[[action.kind == kind for action in state.menu]].min(0)
                    met = response.payoffs.matches(start.seat, response.opponent_reach(state))
                    errors += float((reach(state) * met) @ (loss > CLEAR_LOSS))
        dealt = float(start.chances(grader).sum())
        return errors / dealt if dealt else 0.0

    def _kind_among(self, kinds: Collection[Kind]) -> Kind | None:
        return next((kind for kind in self.kinds if kind in kinds), None)


def pots_lost_by(option: Option, verdict: Verdict) -> float:
    """Return the pots that an option loses, beyond what may be the solve's error."""
    return max(0.0, verdict.best_ev - option.ev - verdict.margin) / verdict.starting_pot


_UNOPENED: tuple[Kind, ...] = ("check", "bet")
_FACING: tuple[tuple[Kind, ...], ...] = (("call",), ("fold",), ("raise", "call"), ("raise", "fold"))
WHOLE_PLAYS = tuple(OneAction((a, *b)) for a, b in itertools.product(_UNOPENED, _FACING))
# These say only how to meet a bet. They must be beaten only where the deals show them to be wrong.
REPLIES = (OneAction(("call",)), OneAction(("fold",)))


class PlayedDeal(NamedTuple):
    ending: HandRecord
    answers: Sequence[DecisionAnswer]


class Homework:
    def __init__(
        self, error_rate: Callable[[OneAction], float | None], exposing: Grader | None
    ) -> None:
        """Set up the comparison for one deck.

        `error_rate` gives a play's errors a hand over the whole deck, or None if that cannot be
        worked out. `exposing` is the equilibrium's grader, if the drill's hands can show a leak.
        """
        self._error_rate, self._exposing = error_rate, exposing

    def compare(self, deals: Sequence[PlayedDeal]) -> Comparison:
        """Compare the player with every one-action play, and return the worst outcome."""
        facing = [
            PlayedDeal(ending, [each for each in answers if each.question.to_call])
            for ending, answers in deals
        ]
        verdicts = [answer.verdict for deal in deals for answer in deal.answers]
        # Among plays with the same outcome, name the one that is most like the player's.
        plays = sorted(
            WHOLE_PLAYS, key=lambda p: sum(p.option(v) is not v.chosen for v in verdicts)
        )
        found = [self._against(play, deals) for play in plays]
        for play in REPLIES:
            errors = sum(_lost_by(play, deal) > CLEAR_LOSS for deal in facing)
            if errors and errors >= _RARELY * len(deals):
                found.append(self._against(play, facing))
        order = ("untellable", "matched", "undecided", "beaten")
        return min(found, key=lambda each: order.index(each.outcome))

    def _against(self, play: OneAction, deals: Sequence[PlayedDeal]) -> Comparison:
        name = play.name([answer.verdict for deal in deals for answer in deal.answers])
        losses = [(_lost(deal), _lost_by(play, deal), deal.ending.weight) for deal in deals]
        weight = sum(each[2] for each in losses) or 1
        yours, its = (sum(each[side] * each[2] for each in losses) / weight for side in (0, 1))
        errors = sum(theirs > CLEAR_LOSS for _, theirs, _ in losses)
        wins = sum(theirs - mine > CLEAR_LOSS for mine, theirs, _ in losses)
        is_well_ahead = yours <= _MOST_SHARE * its
        if is_well_ahead and wins >= _TELLING_HANDS:
            return Comparison("beaten")
        errs = self._error_rate(play) if play in WHOLE_PLAYS else None
        is_rare = errs is not None and errs < _RARELY
        if is_rare and is_well_ahead and wins:  # Three such hands could take hundreds of deals.
            return Comparison("beaten")
        if is_rare and self._exposing and (found := self._by_leak(play, name, deals)):
            return found
        if not is_well_ahead and errors >= (
            _HANDS_FOR_A_SMALL_LEAD if yours < its else _TELLING_HANDS
        ):
            return Comparison(
                "matched",
                f"You did not clearly beat {name}. On the same deals that loses "
                f"{rate(100 * its)} of the pot a hand, and you lost {rate(100 * yours)}. "
                "A pass takes half as much, or less.",
            )
        can_leak = self._exposing and len(deals) < _HANDS_TO_SHOW_A_LEAK
        if errs is not None and errs < _HARDLY_EVER and not can_leak:
            return Comparison(
                "untellable",
                f"In this deck, {name} is as good as the best play, so no number of deals can "
                "show skill. The deck needs other hands, sizes or another villain to be a test.",
            )
        return _undecided(name, deals)

    def _by_leak(
        self, play: OneAction, name: str, deals: Sequence[PlayedDeal]
    ) -> Comparison | None:
        """Compare by leak, since a play can lose no EV to an equilibrium and still be exploitable.

        Return None if this play has no clear leak.
        """
        assert self._exposing is not None
        gto = self._exposing
        theirs = [_as_played_by(play, deal, gto) for deal in deals]
        its = price_as_played(theirs, gto.equilibrium) / gto.start.rules.pot
        if its <= CLEAR_LOSS:
            return None
        if not leak_report(theirs, gto.equilibrium).leaks:
            return _undecided(name, deals)
        mine = [_observed(deal.ending, deal.ending.line) for deal in deals]
        yours = price_as_played(mine, gto.equilibrium) / gto.start.rules.pot
        if yours <= _MOST_SHARE * its:
            return Comparison("beaten")
        # A sound mix can look lopsided over a few hands.
        enough = _HANDS_TO_SHOW_A_LEAK if mine == theirs else _HANDS_TO_JUDGE_A_MIX
        if len(deals) < enough or not leak_report(mine, gto.equilibrium).leaks:
            return _undecided(name, deals)
        return Comparison(
            "matched",
            f"You did not clearly beat {name}. A villain who adapts wins "
            f"{rate(100 * its)} of the pot a hand from that, and "
            f"{rate(100 * yours)} from your play. A pass takes half as much, or less.",
        )


def _undecided(name: str, deals: Sequence[PlayedDeal]) -> Comparison:
    return Comparison(
        "undecided", f"{count(len(deals), 'hand')} could not tell your play from {name}."
    )


def _lost(deal: PlayedDeal) -> float:
    return sum(pots_lost_by(each.verdict.chosen, each.verdict) for each in deal.answers)


def _lost_by(play: OneAction, deal: PlayedDeal) -> float:
    return sum(pots_lost_by(play.option(each.verdict), each.verdict) for each in deal.answers)


def _as_played_by(play: OneAction, deal: PlayedDeal, gto: Grader) -> Observation:
    """Return the hand's line, cut short at the first decision where the play differs."""
    for each in deal.answers:
        if (option := play.option(each.verdict)) is not each.verdict.chosen:
            state = read_line(gto.start, each.question.line)
            return _observed(deal.ending, state.after(option.action).key)
    return _observed(deal.ending, deal.ending.line)


def _observed(ending: HandRecord, line: str) -> Observation:
    return Observation(ending.seat, ending.hand, line, 1, ending.scripted)
