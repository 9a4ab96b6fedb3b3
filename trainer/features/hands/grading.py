"""Grading the player's saved hands, one at a time, each saved as soon as it is done."""

from __future__ import annotations

import math
import uuid
from collections.abc import Iterable
from dataclasses import replace

from solver.errors import InputError
from solver.holdem.card_text import read_board
from solver.progress import Progress, Report
from trainer.decks.preflop_ranges import PreflopRanges, load_ranges
from trainer.drill.context import Context
from trainer.features.hands.gradings import Grading, Judged, SavedHand
from trainer.features.hands.played import GradedHand, PlayedHand
from trainer.features.hands.played_deck import played_deck
from trainer.features.hands.real_hand import TypedHand
from trainer.features.hands.spots import (
    PlayedSpot,
    by_position,
    cautions,
    depth_text,
    spot_of,
    typed_spot,
)
from trainer.records.wording import chips
from trainer.store.database import StoreError


class _OutOfTimeError(Exception):
    pass


class Backlog:
    """The hands that wait for a grade. `again` adds any whose named ranges have since changed."""

    def __init__(
        self,
        hands: Iterable[SavedHand],
        named: PreflopRanges,
        context: Context,
        minutes: float = math.inf,
        again: bool = False,
    ) -> None:
        self._named, self._context, self._minutes = named, context, minutes
        self._began = context.clock()
        self.keys = [saved.hand.key for saved in hands if self._is_due(saved, again)]
        self.done = 0

    def grade_next(self, report: Report) -> SavedHand | None:
        """None at the end, or once the time is up. The first is finished, so every run gets on."""

        def tell(progress: Progress) -> None:
            if self.done and self._is_late:
                raise _OutOfTimeError
            place = f"Hand {self.done + 1:,} of {len(self.keys):,}"
            report(replace(progress, stage=f"{place}: {progress.stage}"))

        if self.done == len(self.keys) or not self._minutes:
            return None
        (saved,) = self._context.store.real_hands.hands([self.keys[self.done]])
        try:
            tell(Progress("Loading"))
            saved = _grade_or_note(saved, self._spot(saved), self._context, tell)
        except _OutOfTimeError:
            return None
        self.done += 1
        return saved

    @property
    def _is_late(self) -> bool:
        return (self._context.clock() - self._began).total_seconds() >= 60 * self._minutes

    def _spot(self, saved: SavedHand) -> PlayedSpot:
        """Ranges that the player chose for the hand stay with it."""
        if saved.grading and not saved.grading.is_by_position:
            return spot_of(saved, self._named)
        return by_position(saved.hand, self._named)

    def _is_due(self, saved: SavedHand, again: bool) -> bool:
        if saved.lacks_ranges:
            return False
        if (last := saved.grading) is None or saved.withheld:
            return True
        if not (again and last.is_by_position):
            return False
        return bool(last.failure) or last.played != by_position(saved.hand, self._named).played


def grade(saved: SavedHand, spot: PlayedSpot, context: Context, report: Report) -> SavedHand:
    """Solves nothing if the hand has its grades for those ranges. Raises InputError."""
    if spot.lacks_ranges:
        raise InputError(f"{depth_text(saved.hand)} Give both ranges to grade it.")
    if saved.is_graded and saved.grading and saved.grading.played == spot.played:
        return saved
    from trainer.features.hands.as_played import grade_hand  # A list of hands opens without numpy.

    # A context of its own lets each hand's solution go once it is graded.
    graded = grade_hand(spot.played, replace(context, graders={}), report)
    return _keep(saved, spot, graded, context)


def grade_typed(played: PlayedHand, context: Context, report: Report) -> SavedHand:
    """It joins the player's hands. Typed again with other ranges, it is still the one hand."""
    end = played_deck(played)[1]
    pot = end.pot - abs(end.spent[0] - end.spent[1])
    typed_at = f"{context.local(context.clock()):%Y-%m-%d %H:%M:%S}"
    hand = TypedHand(played, typed_at, read_board(played.board), pot, chips(pot, end.rules))
    saved = next(context.store.real_hands.hands([hand.key]), SavedHand(hand, None))
    return grade(saved, typed_spot(played, load_ranges(context.folders.ranges)), context, report)


def _keep(saved: SavedHand, spot: PlayedSpot, graded: GradedHand, context: Context) -> SavedHand:
    decisions = tuple(
        Judged(
            answer_id=answer.id,
            street=street,
            concept=answer.verdict.concept,
            action=answer.verdict.chosen.action.label,
            best=answer.verdict.best.action.label,
            ev_lost=None if answer.verdict.bounds else answer.verdict.ev_lost,
            grade=answer.verdict.grade,
            bounds=answer.verdict.bounds,
        )
        for answer, street in zip(graded.answers, graded.streets, strict=True)
    )
    grading = Grading(
        graded.answers[0].drill.id if graded.answers else uuid.uuid4().hex,
        _next_number(saved),
        *spot[:3],
        decisions=decisions,
        line=graded.line,
        notes=(*graded.notes, *cautions(saved.hand, spot)),
        has_grounds=True,
    )
    context.store.real_hands.save_grading(saved.hand, grading, graded.answers)
    return SavedHand(saved.hand, grading)


def _grade_or_note(
    saved: SavedHand, spot: PlayedSpot, context: Context, report: Report
) -> SavedHand:
    """A hand that fails is noted, so that it does not hold up the next run."""
    try:
        return grade(saved, spot, context, report)
    except StoreError:
        raise
    except (InputError, ArithmeticError) as error:
        if saved.standing:
            context.warn(f"{saved.hand.title} keeps its earlier grades: {error}")
            return saved
        failed = Grading(
            uuid.uuid4().hex, _next_number(saved), *spot[:3], failure=str(error), has_grounds=True
        )
        context.store.real_hands.save_grading(saved.hand, failed, ())
        return SavedHand(saved.hand, failed)


def _next_number(saved: SavedHand) -> int:
    return saved.grading.number + 1 if saved.grading else 1
