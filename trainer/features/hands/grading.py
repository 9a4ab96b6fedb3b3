"""Grading the player's saved hands, one at a time, each saved as soon as it is done."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import replace

import msgspec

from solver.errors import InputError
from solver.holdem.card_text import read_board
from solver.progress import Progress, Report
from trainer.decks.preflop_ranges import PreflopRanges, load_ranges
from trainer.drill.context import Context
from trainer.features.hands.gradings import SavedHand
from trainer.features.hands.played_deck import played_deck
from trainer.features.hands.rake import with_rake, without_rake
from trainer.features.hands.records import HandHistory, Spot, TypedHand
from trainer.features.hands.spots import (
    Assumptions,
    assumptions_of,
    by_position,
    cautions,
    depth_text,
    typed_assumptions,
)
from trainer.features.hands.store import HandStore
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
        """Grade the next hand. Returns None when none is left, or the time is up.

        The first hand is always finished, so that every run makes progress.
        """

        def tell(progress: Progress) -> None:
            if self.done and self._is_late:
                raise _OutOfTimeError
            which = f"Hand {self.done + 1:,} of {len(self.keys):,}"
            report(replace(progress, stage=f"{which}: {progress.stage}"))

        if self.done == len(self.keys) or not self._minutes:
            return None
        (saved,) = HandStore(self._context.store).hands([self.keys[self.done]])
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

    def _spot(self, saved: SavedHand) -> Assumptions:
        """Use the ranges that the player chose for this hand, or else those for its positions."""
        if saved.grading and not saved.grading.is_by_position:
            return assumptions_of(saved, self._named)
        return by_position(saved.hand, self._named)

    def _is_due(self, saved: SavedHand, again: bool) -> bool:
        if saved.lacks_ranges:
            return False
        if (last := saved.grading) is None or saved.withheld:
            return True
        if not (again and last.is_by_position):
            return False
        today = by_position(saved.hand, self._named)
        return bool(last.failure) or not _is_same_spot(last.played, today.played)


def grade(saved: SavedHand, spot: Assumptions, context: Context, report: Report) -> SavedHand:
    """Grade and save a hand, unless it has its grades for these ranges. Raises InputError."""
    if spot.lacks_ranges:
        raise InputError(f"{depth_text(saved.hand)} Give both ranges to grade it.")
    if saved.is_graded and saved.grading and _is_same_spot(saved.grading.played, spot.played):
        return saved
    from trainer.features.hands.as_played import grade_spot  # Only grading needs numpy.

    store, notes = HandStore(context.store), cautions(saved.hand, spot)
    if isinstance(hand := saved.hand, HandHistory):
        raked, note = with_rake(spot.played, hand, store.raked_like(hand))
        spot, notes = spot._replace(played=raked), [*notes, *filter(None, [note])]
    # A context of its own lets each hand's solution go once it is graded.
    grading, answers = grade_spot(spot, _next_number(saved), replace(context, graders={}), report)
    grading = msgspec.structs.replace(grading, notes=(*grading.notes, *notes))
    return store.save_grading(saved, grading, answers)


def grade_typed(played: Spot, context: Context, report: Report) -> SavedHand:
    """Grade a typed hand and add it to the player's hands.

    Typing it again with other ranges gives the same hand another grading.
    """
    end = played_deck(played)[1]
    pot = end.pot - abs(end.spent[0] - end.spent[1])
    typed_at = f"{context.local(context.clock()):%Y-%m-%d %H:%M:%S}"
    hand = TypedHand(played, typed_at, read_board(played.board), pot, chips(pot, end.rules))
    saved = next(HandStore(context.store).hands([hand.key]), SavedHand(hand))
    return grade(
        saved, typed_assumptions(played, load_ranges(context.folders.ranges)), context, report
    )


def _grade_or_note(
    saved: SavedHand, spot: Assumptions, context: Context, report: Report
) -> SavedHand:
    """Grade a hand. If that fails, save the failure, so that the next run does not retry it."""
    try:
        return grade(saved, spot, context, report)
    except StoreError:
        raise
    except (InputError, ArithmeticError) as error:
        if saved.standing:
            context.warn(f"{saved.hand.title} keeps its earlier grades: {error}")
            return saved
        failed = spot.grading(_next_number(saved), failure=str(error))
        return HandStore(context.store).save_grading(saved, failed, ())


def _is_same_spot(graded: Spot, wanted: Spot) -> bool:
    """The rake is left out. Its estimate can move as hands are added, and a grade should not."""
    return without_rake(graded) == without_rake(wanted)


def _next_number(saved: SavedHand) -> int:
    return saved.grading.number + 1 if saved.grading else 1
