"""The game as one JSON object a line. docs/commands.md is its contract."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict

import msgspec

from solver.game.betting import SEAT_NAMES, Action, State
from solver.game.lines import read_action
from trainer.analysis.frequencies import frequencies
from trainer.cli.output import print_json
from trainer.decks.deck import Deck
from trainer.drills.drill import Drill
from trainer.drills.review import deck_of
from trainer.drills.summary import debrief
from trainer.records import wording
from trainer.records.answer import Saved
from trainer.records.decision import GRADES, Decision, LeakReport, Record, Verdict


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
        "concept": verdict.concept,
        "why": verdict.why,
        "working": msgspec.to_builtins(verdict.working),
        "options": [
            {"action": option.action.label, "ev": option.ev, "frequency": option.frequency}
            for option in verdict.options
        ],
    }


def leak_keys(report: LeakReport) -> dict[str, object]:
    return {
        "leak": report.price,
        "leaks": [
            msgspec.to_builtins(each) | {"seat": SEAT_NAMES[each.seat]} for each in report.leaks
        ],
        "leak_note": None if report.leaks else wording.leak_lines(report)[0],
    }


class JsonPresenter:
    def __init__(self) -> None:
        self._deck = self._board = ""

    def opening(self, drill: Drill) -> None:
        self._deck, self._board = drill.deck.name, "".join(drill.deck.game.deal.board)

    def dealt(self, drill: Drill) -> None:
        """A deal has no event of its own."""

    def recalled(self, first: Record, number: int, out_of: int) -> None:
        self._deck, self._board = first.drill.deck, "".join(deck_of(first.drill).game.deal.board)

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
            board=self._board,
            hand_class=question.hand_class,
            roll=question.roll,
        )

    def hear(self, text: str, state: State, deck: Deck) -> Action | None:
        return read_action(state, text)

    def refuse(self, message: str) -> None:
        _event("error", message=message)

    def graded(self, record: Record, is_secret: bool) -> None:
        keys, roll = verdict_keys(record.verdict), record.question.roll
        rolled = record.verdict.rolled(roll) if roll else None
        keys["rolled"] = rolled.action.label if rolled else None
        _event("grade", **(dict.fromkeys(keys) if is_secret else keys))

    def ask_guess(self, suspects: Sequence[str]) -> None:
        _event("guess", suspects=suspects)

    def ended(self, drill: Drill) -> None:
        hand = drill.hand
        ending = hand.ending
        assert ending is not None
        _event(
            "result",
            won=ending.won,
            seat=SEAT_NAMES[ending.seat],
            hand=ending.hand,
            villain_hand=ending.villain_hand,
            line=hand.state.text,
            expected=None if drill.is_secret else ending.expected,
            reads=drill.reads(),
        )

    def summary(self, drill: Drill) -> None:
        tally, told, opponent = drill.tally, debrief(drill), drill.record.opponent
        rate = tally.pots_per_100
        withheld = [
            {
                "hand": record.question.hand,
                "line": record.question.line,
                **verdict_keys(record.verdict),
            }
            for record in drill.answers
            if opponent.is_mystery
        ]
        _event(
            "summary",
            hands=tally.hands,
            decisions=tally.decisions,
            ev_lost=drill.ev_lost,
            ev_lost_per_100=None if rate is None else rate * drill.deck.game.rules.pot,
            won=sum(ending.won for ending in drill.endings),
            expected=sum(ending.expected for ending in drill.endings),
            **leak_keys(told.leaks),
            passed=told.standing and told.standing.is_pass,
            saved=drill.context.store.health.is_saving,
            villain=opponent.name,
            guess=drill.record.guess or None,
            withheld=withheld,
            exploit=told.exploit and asdict(told.exploit) | {"share": told.exploit.share_taken},
            grades=tally.grades,
            frequencies=[
                msgspec.to_builtins(row) | {"seat": SEAT_NAMES[row.seat]}
                for row in frequencies(drill.answers, drill.deck.game.deal)
            ],
        )

    def review_summary(self, retries: Sequence[Saved], out_of: int) -> None:
        grades = Counter(retry.verdict.grade for retry in retries)
        _event(
            "summary",
            mistakes=out_of,
            retries=len(retries),
            grades={grade: grades[grade] for grade in GRADES},
        )


def _event(name: str, **keys: object) -> None:
    print_json({"event": name, **keys})
