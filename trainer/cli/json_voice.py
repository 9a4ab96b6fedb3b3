"""The game as one JSON object a line. docs/commands.md is its contract."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

import msgspec

from solver.betting import Action, State
from solver.lines import read_action
from trainer.cli.output import print_json
from trainer.decks import Deck
from trainer.drill import Drill
from trainer.frequencies import frequencies
from trainer.game_keys import SEAT_NAMES
from trainer.hand import Hand
from trainer.records import GRADES, Decision, Record, Verdict


def verdict_keys(verdict: Verdict) -> dict[str, object]:
    return {
        "ev_lost": verdict.ev_lost,
        "grade": verdict.grade,
        "action": verdict.chosen.action.label,
        "ev": verdict.chosen.ev,
        "best": verdict.best.action.label,
        "best_ev": verdict.best.ev,
        "pots_lost": verdict.pots_lost,
        "beat_menu": verdict.beat_menu,
        "options": [
            {"action": option.action.label, "ev": option.ev, "frequency": option.frequency}
            for option in verdict.options
        ],
    }


class JsonVoice:
    def __init__(self) -> None:
        self._deck = ""

    def opening(self, drill: Drill) -> None:
        self._deck = drill.deck.name

    def dealt(self, drill: Drill) -> None:
        """A deal has no event of its own."""

    def recalled(self, first: Record, number: int, out_of: int) -> None:
        self._deck = first.drill.deck

    def ask(self, question: Decision, state: State) -> None:
        _event(
            "decision",
            seat=SEAT_NAMES[question.seat],
            hand=question.hand,
            line=state.text,
            pot=question.pot,
            to_call=question.to_call,
            actions=question.actions,
            any_size=state.takes_any_size,
            deck=self._deck,
        )

    def hear(self, text: str, state: State, deck: Deck) -> Action | None:
        return read_action(state, text)

    def refuse(self, message: str) -> None:
        _event("error", message=message)

    def graded(self, record: Record) -> None:
        _event("grade", **verdict_keys(record.verdict))

    def ended(self, hand: Hand) -> None:
        ending = hand.ending
        assert ending is not None
        _event(
            "result",
            won=ending.won,
            seat=SEAT_NAMES[ending.seat],
            hand=ending.hand,
            villain_hand=ending.villain_hand,
            line=hand.state.text,
        )

    def summary(self, drill: Drill) -> None:
        tally = drill.tally
        _event(
            "summary",
            hands=tally.hands,
            decisions=tally.decisions,
            ev_lost=drill.ev_lost,
            ev_lost_per_100=100 * drill.ev_lost / tally.hands if tally.hands else None,
            won=sum(ending.won for ending in drill.endings),
            grades={grade: tally.grades.get(grade, 0) for grade in GRADES},
            frequencies=[
                msgspec.to_builtins(row) | {"seat": SEAT_NAMES[row.seat]}
                for row in frequencies(drill.answers, drill.deck.game.deal)
            ],
        )

    def review_summary(self, retries: Sequence[Record], out_of: int) -> None:
        grades = Counter(retry.verdict.grade for retry in retries)
        _event(
            "summary",
            mistakes=out_of,
            retries=len(retries),
            grades={grade: grades[grade] for grade in GRADES},
        )


def _event(name: str, **keys: object) -> None:
    print_json({"event": name, **keys})
