"""Whether a drill's deals show that the player beat every one-action play.

Each such play is priced in the player's own decisions, from the EVs of their verdicts. So a player
who takes one action throughout ties with it exactly, whatever the deals.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from solver.game.lines import read_line
from trainer.drill.one_action import CLEAR_LOSS, REPLIES, WHOLE_PLAYS, OneAction, pots_lost_by
from trainer.drill.standing import Comparison
from trainer.grading.grader import Grader
from trainer.grading.leaks.report import leak_report, price_as_played
from trainer.records.answer import DecisionAnswer, HandRecord
from trainer.records.leaks import Observation
from trainer.records.wording import count, rate

_TELLING_HANDS = 3  # Hands on which a play errs and the player does not. One could be luck.
_HANDS_FOR_A_SMALL_LEAD = 10  # Over fewer of a play's errors, one slip can halve a lead.
_MOST_SHARE = 0.5  # The player may lose at most this share of what a play loses.
_RARELY, _HARDLY_EVER = 0.05, 0.01  # errors a hand
_HANDS_TO_SHOW_A_LEAK, _HANDS_TO_JUDGE_A_MIX = 30, 100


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
    return sum(play.pots_lost(each.verdict) for each in deal.answers)


def _as_played_by(play: OneAction, deal: PlayedDeal, gto: Grader) -> Observation:
    """Return the hand's line, cut short at the first decision where the play differs."""
    for each in deal.answers:
        if (option := play.option(each.verdict)) is not each.verdict.chosen:
            state = read_line(gto.start, each.question.line)
            return _observed(deal.ending, state.after(option.action).key)
    return _observed(deal.ending, deal.ending.line)


def _observed(ending: HandRecord, line: str) -> Observation:
    return Observation(ending.seat, ending.hand, line, 1, ending.scripted)
