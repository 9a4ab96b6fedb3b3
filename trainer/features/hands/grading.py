"""Grading one of the player's saved hands after the flop, and saving the result."""

from __future__ import annotations

from solver.errors import InputError
from solver.game.betting import SEAT_NAMES
from solver.holdem.card_text import read_board
from solver.progress import Report
from trainer.decks.preflop_ranges import load_ranges
from trainer.drill.context import Context
from trainer.drill.source import new_record
from trainer.features.hands.gradings import SavedHand
from trainer.features.hands.jobs import Job, Judged, Unsolved
from trainer.features.hands.played_deck import played_deck
from trainer.features.hands.rake import with_rake, without_rake
from trainer.features.hands.records import HandHistory, Spot, TypedHand
from trainer.features.hands.spots import Assumptions, cautions, depth_text, typed_assumptions
from trainer.features.hands.store import HandStore
from trainer.records.answer import Answer
from trainer.records.tally import REAL
from trainer.records.villain import BLURBS, GTO, VillainSpec
from trainer.records.wording import chips


def grade(
    saved: SavedHand, spot: Assumptions, context: Context, report: Report, is_quick: bool = False
) -> SavedHand:
    """Grade and save a hand, unless it has grades as good for these ranges. Raises InputError."""
    if spot.lacks_ranges:
        raise InputError(f"{depth_text(saved.hand)} Give both ranges to grade it.")
    last = saved.grading if saved.is_graded else None
    if last and is_same_spot(last.played, spot.played) and (is_quick or not last.is_quick):
        return saved
    from trainer.features.hands.as_played import judge  # Only solving needs numpy.

    job = job_for(saved, spot, is_quick, context)
    return save_judged(saved, job, judge(job, report), context)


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


def job_for(saved: SavedHand, spot: Assumptions, is_quick: bool, context: Context) -> Job:
    notes = cautions(saved.hand, spot)
    if isinstance(hand := saved.hand, HandHistory):
        raked, note = with_rake(spot.played, hand, HandStore(context.store).raked_like(hand))
        spot, notes = spot._replace(played=raked), [*notes, *filter(None, [note])]
    return Job(hand.key, spot, tuple(notes), is_quick, context.folders.cache)


def save_judged(saved: SavedHand, job: Job, judged: Judged, context: Context) -> SavedHand:
    for warning in judged.warnings:
        context.warn(warning)
    seat, now = SEAT_NAMES[job.spot.played.seat], context.clock()
    record = new_record(judged.deck, context, 0, 1, VillainSpec(blurb=BLURBS[GTO]), seat, REAL)
    answers = [
        Answer(
            id=each.in_brief.answer_id,
            drill=record,
            hand_number=1,
            answered_at=now,
            utc_offset=context.utc_offset(now),
            question=each.question,
            answer=each.answer,
            verdict=each.verdict,
        )
        for each in judged.decisions
    ]
    grading = job.spot.grading(
        _next_number(saved),
        id=record.id,
        decisions=tuple(each.in_brief for each in judged.decisions),
        line=judged.line,
        notes=(*judged.notes, *job.notes),
        is_quick=judged.deck.is_estimated,
    )
    return HandStore(context.store).save_grading(saved, grading, answers)


def save_unsolved(saved: SavedHand, job: Job, unsolved: Unsolved, context: Context) -> SavedHand:
    """Save a failure that would only come again, so that the next run does not retry it."""
    if saved.standing or not unsolved.is_lasting:
        stays = "keeps its earlier grades" if saved.standing else "is left for the next run"
        context.warn(f"{saved.hand.title} {stays}: {unsolved.cause}")
        return saved
    failed = job.spot.grading(_next_number(saved), failure=unsolved.cause)
    return HandStore(context.store).save_grading(saved, failed, ())


def is_same_spot(graded: Spot, wanted: Spot) -> bool:
    """The rake is left out. Its estimate can move as hands are added, and a grade should not."""
    return without_rake(graded) == without_rake(wanted)


def _next_number(saved: SavedHand) -> int:
    return saved.grading.number + 1 if saved.grading else 1
