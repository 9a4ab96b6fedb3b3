"""The JSON of `akq hands`. It holds every hand, so each is written as soon as it is read."""

from __future__ import annotations

import json
import shutil
import sys
import tempfile
from collections.abc import Collection, Iterable, Iterator
from typing import cast

from solver.game.betting import SEAT_NAMES
from trainer.decks.preflop_ranges import PreflopRanges
from trainer.features.hands.decisions import PREFLOP
from trainer.features.hands.gradings import SavedHand
from trainer.features.hands.overview import Overview, Totals
from trainer.features.hands.reading import Reading
from trainer.features.hands.records import HandHistory
from trainer.features.hands.spots import NOT_JUDGED, assumptions_of
from trainer.features.hands.store import HandStore
from trainer.records.answer import DecisionAnswer

_MOST_LETTERS_HELD = 5_000_000  # Past this, the decisions wait their turn in a temporary file.
_LETTERS = {"fold": "f", "check": "x", "call": "c", "bet": "b", "raise": "r"}
_DECISION_KEYS = (
    *("answer_id", "street", "concept", "action", "best"),
    *("ev_lost", "grade", "bounds", "margin", "too_close"),
)


def print_hands(
    store: HandStore,
    keys: Iterable[str],
    wanted: Collection[str] | None,
    named: PreflopRanges,
    rest: dict[str, object],
) -> None:
    """Print the hands, the decisions of those that are `wanted` (or of all), and then `rest`."""
    write = sys.stdout.write
    with tempfile.SpooledTemporaryFile(_MOST_LETTERS_HELD, "w+", encoding="ascii") as decisions:
        write('{"hands": [')
        separator = ""
        for number, saved in enumerate(store.hands(keys)):
            write(", " * bool(number) + json.dumps(_hand(saved, named)))
            if wanted is None or saved.hand.key in wanted:
                for each in (*_preflop(saved), *_postflop(saved, store)):
                    decisions.write(separator + json.dumps({"id": saved.hand.id} | each))
                    separator = ", "
        write('], "decisions": [')
        decisions.seek(0)
        shutil.copyfileobj(decisions, sys.stdout)
    write("], " + json.dumps(rest, allow_nan=False)[1:] + "\n")


def summary_keys(reading: Reading, overview: Overview) -> dict[str, object]:
    return {
        "skipped": [each._asdict() for each in reading.skipped if each.line],
        "skipped_files": [
            {"file": each.file, "reason": each.reason} for each in reading.skipped if not each.line
        ],
        "added": reading.added,
        "player_needed": reading.question.as_json(),
        "graded": overview.graded,
        "quick": overview.quick,
        "waiting": overview.waiting,
        "not_graded": dict(overview.reasons.most_common()),
        "preflop": vars(overview.preflop),
        **_totals(overview.cash),
        "tournaments": _totals(overview.tournaments),
        "depends": overview.depends,
        "not_judged": NOT_JUDGED,
    }


def _hand(saved: SavedHand, named: PreflopRanges) -> dict[str, object]:
    hand, grading, reason = saved.hand, saved.grading, saved.reason
    keys: dict[str, object] = {
        "id": hand.id,
        "site": hand.site,
        "played_at": hand.played_at,
        "cards": hand.cards,
        "board": "".join(hand.board),
        "pot": hand.pot,
        "big_blind": hand.big_blind,
        "won": hand.won if isinstance(hand, HandHistory) and hand.cards else None,
        "rake": hand.rake if isinstance(hand, HandHistory) else None,
        "tournament": isinstance(hand, HandHistory) and hand.is_tournament,
        "gradable": reason is None,
        "reason": reason,
        "ev_lost": saved.lost_in_all,
    }
    if hand.reason:
        return keys
    spot = assumptions_of(saved, named)
    played, whose = spot.played, {"you": spot.played.seat, "villain": 1 - spot.played.seat}
    return keys | {
        "seat": SEAT_NAMES[played.seat],
        "starting_pot": played.pot,
        "stack": played.stack,
        "unit": played.unit,
        "ranges": {
            who: {"name": spot.range_names[seat], "text": played.ranges[seat]}
            for who, seat in whose.items()
            if not spot.lacks_ranges
        },
        "notes": grading.notes if grading else [],
    }


def _preflop(saved: SavedHand) -> Iterator[dict[str, object]]:
    for each in (row for row in saved.preflop if row.grade):
        yield {
            "answer_id": None,
            "street": PREFLOP,
            "concept": PREFLOP,
            "action": _LETTERS[each.action],
            "best": each.best and _LETTERS[each.best],
            "ev_lost": each.lost,
            "grade": each.grade,
            "bounds": None if each.most_lost is None else (each.least_lost, each.most_lost),
            "margin": each.margin,
            "too_close": each.is_close,
            "quick": False,
            "withheld": False,
        }


def _postflop(saved: SavedHand, store: HandStore) -> Iterator[dict[str, object]]:
    if (grading := saved.grading) is None:
        return
    margins: dict[str, float] = {}
    if any(each.margin is None for each in grading.decisions):
        # An earlier release kept the margin only in the answer.
        answers = cast("list[DecisionAnswer]", store.answers(grading))
        margins = {each.id: each.verdict.margin for each in answers}
    for each in grading.decisions:
        yield {key: getattr(each, key) for key in _DECISION_KEYS} | {
            "margin": margins.get(each.answer_id, each.margin),
            "quick": grading.is_quick,
            "withheld": each in saved.withheld,
        }


def _totals(totals: Totals) -> dict[str, object]:
    return {
        "by_street": [each._asdict() for each in totals.by_street],
        "by_kind": [each._asdict() for each in totals.by_kind],
    }
