"""A drill as one JSON object a line. docs/json.md is its contract."""

from __future__ import annotations

from dataclasses import asdict

import msgspec

from solver.errors import InputError
from solver.game.betting import SEAT_NAMES
from trainer.drill.drill import Drill
from trainer.drill.exercise import Exercise
from trainer.drill.summary import Summary
from trainer.grading.decision_problem import grade_keys
from trainer.grading.problem import AnyProblem
from trainer.lines.output import print_json
from trainer.records.answer import AnyAnswer
from trainer.records.leaks import LeakReport
from trainer.records.villain import MYSTERY


class JsonPresenter:
    def __init__(self, drill: Drill) -> None:
        self._drill = drill

    def opening(self) -> None:
        """JSON has no event for the start of a drill."""

    def dealt(self, exercise: Exercise) -> None:
        """JSON has no event for a deal."""

    def ask(self, exercise: Exercise, problem: AnyProblem) -> None:
        villain = exercise.record.opponent
        keys = {
            "deck": exercise.record.deck,
            "villain": MYSTERY if self._drill.is_secret else villain.name or None,
            "strength": None if self._drill.is_secret or not villain.name else villain.strength,
            "coach": exercise.coaching and exercise.coaching.before,
        }
        _event("decision", **problem.facts | keys)

    def hear(self, text: str, exercise: Exercise, problem: AnyProblem) -> str | None:
        return problem.read(text)

    def hinted(self, lesson: str) -> None:
        _event("hint", text=lesson)

    def previewed(self, text: str) -> None:
        _event("count", text=text)

    def refuse(self, error: InputError, problem: AnyProblem | None) -> None:
        _event("error", message=str(error))

    def graded(self, answer: AnyAnswer, problem: AnyProblem) -> None:
        exercise, standing = self._drill.exercise, self._drill.source.standing
        credit = self._drill.source.credit_for(answer)
        keys = problem.verdict_facts(answer.verdict) | {
            "hinted": answer.is_hinted,
            "counts": credit.counts,
            "remark": credit.remark or None,
            **({"passed": credit.counts} if credit.is_test else {}),
            "coach": exercise and exercise.coaching and (exercise.coaching.on(answer) or None),
            "meter": standing and dict(zip(("done", "of"), standing.meter, strict=True)),
        }
        shown = dict.fromkeys(keys) if self._drill.is_secret else keys
        _event("grade", **shown, **self._drill.source.score_facts)

    def ended(self, exercise: Exercise) -> None:
        hidden = {"expected": None} if self._drill.is_secret else {}
        news = self._drill.source.news_at(self._drill.position)
        more = {"dealing_on": news} if news else {}
        _event("result", **exercise.result_facts | hidden, reads=self._drill.reads(), **more)

    def ask_guess(self) -> None:
        _event("guess", suspects=list(self._drill.source.suspects))

    def summary(self, summary: Summary) -> None:
        rate, pot, exploit = summary.tally.pots_per_100, summary.pot, summary.exploit
        retries = sum(answer.retry_of is not None for answer in summary.answers)
        review = {"mistakes": summary.mistakes_to_retry, "retries": retries}
        keys = dict(
            hands=summary.completed,
            decisions=len(summary.answers),
            ev_lost=summary.ev_lost,
            ev_lost_per_100=None if rate is None or pot is None else rate * pot,
            won=sum(ending.won for ending in summary.endings) if pot else None,
            expected=sum(ending.expected for ending in summary.endings) if pot else None,
            **leak_keys(summary.leaks),
            passed=summary.standing and summary.standing.is_pass,
            saved=self._drill.context.store.is_saving,
            villain=summary.villain and summary.villain.name,
            guess=summary.guess,
            withheld=[
                {"hand": each.question.hand, "line": each.question.line} | grade_keys(each.verdict)
                for each in summary.withheld
            ],
            exploit=exploit and asdict(exploit) | {"share": exploit.share_taken},
            grades=summary.grades,
            off_mixes=summary.mix_lines,
            frequencies=[
                asdict(row) | {"seat": SEAT_NAMES[row.seat]} for row in summary.frequencies or ()
            ],
            concepts=[score._asdict() for score in summary.scores],
            slips=[{"name": name, "times": times} for name, times in summary.slips],
            **({} if summary.mistakes_to_retry is None else review),
            **({"pass_note": summary.standing.text} if summary.standing else {}),
            **({"notes": summary.notes} if summary.notes else {}),
        )
        _event("summary", **keys | dict(summary.facts))


def leak_keys(report: LeakReport | None) -> dict[str, object]:
    if report is None:
        return {"leak": None, "leaks": [], "leak_note": None}
    leaks = [msgspec.to_builtins(each) | {"seat": SEAT_NAMES[each.seat]} for each in report.leaks]
    return {"leak": report.price, "leaks": leaks, "leak_note": None if leaks else report.lines[0]}


def _event(name: str, **keys: object) -> None:
    print_json({"event": name, **keys})
