"""A drill in whole sentences and plain characters, for screen readers and pipes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from click import echo

from solver.errors import InputError
from solver.words import listing
from trainer.drill.drill import Drill
from trainer.drill.exercise import Exercise
from trainer.drill.summary import Summary
from trainer.grading.problem import AnyProblem
from trainer.records import wording
from trainer.records.answer import AnyAnswer
from trainer.records.wording import count, share

_MISTAKES_LISTED = 10
_HINT_HELP = "Type hint for the lesson. An answer given with it does not count toward a pass."


class StoppedError(Exception):
    """The player quit, or the input ended. Not EOFError, which a damaged file can raise too."""


class PlainPresenter:
    def __init__(self, drill: Drill) -> None:
        self._drill, self._source = drill, drill.source
        self._moves_told = 0
        self._how_tos_told, self._read_told = {self._source.how_to}, ""
        self._last_in_full: list[str] = []
        self._closing_words = ""

    def opening(self) -> None:
        _say([*self._source.opening, self._source.how_to])

    def dealt(self, exercise: Exercise) -> None:
        first, *rest = exercise.story
        _say([f"\n{self._source.heading(self._drill.position)}. {first}", *rest])
        _say(self._drill.reads() if exercise.retry_of else [])
        _say([exercise.coaching.before] if exercise.coaching else [])
        self._moves_told = 0

    def ask(self, exercise: Exercise, problem: AnyProblem) -> None:
        if problem.how_to not in self._how_tos_told:
            self._how_tos_told.add(problem.how_to)
            echo(problem.how_to)
        self._tell_moves(exercise)
        _say(problem.prompt)

    def hear(self, text: str, exercise: Exercise, problem: AnyProblem) -> str | None:
        """Return the answer, or None to ask again. Raise `StoppedError` if the player quits."""
        if text.lower() in ("q", "quit", "exit"):
            raise StoppedError
        if text.lower() in ("?", "h", "help"):
            _say([*problem.help(), _HINT_HELP])
        elif text.lower() == "w" and self._last_in_full:
            _say(self._last_in_full)
        else:
            return problem.read_shorthand(text)
        return None

    def hinted(self, lesson: str) -> None:
        echo(lesson or "This deck has no lesson.")
        echo("This answer will not count toward a pass or a rating.")

    def previewed(self, text: str) -> None:
        echo(f"That is {text}.")

    def refuse(self, error: InputError, problem: AnyProblem | None) -> None:
        echo(f"{problem.refusal if problem else 'Not played'}: {error}.")

    def graded(self, answer: AnyAnswer, problem: AnyProblem) -> None:
        if self._drill.is_secret:
            echo("Saved. Its grade waits until you have named the villain.")
            return
        self._last_in_full = problem.told(answer.verdict, in_full=True)
        coaching = self._drill.exercise.coaching if self._drill.exercise else None
        if coaching is None or coaching.shows_verdict:
            _say(problem.told(answer.verdict, in_full=False))
        _say([self._source.credit_for(answer).remark])
        self._closing_words = coaching.on(answer) if coaching else ""

    def ended(self, exercise: Exercise) -> None:
        self._tell_moves(exercise)
        _say([exercise.outcome, self._closing_words, self._source.news_at(self._drill.position)])
        if self._source.scoreline and not self._drill.is_secret:
            echo(f"{self._source.scoreline}.")
        if standing := self._source.standing:
            echo("Toward a pass: {} of {}.".format(*standing.meter))
        read = next(iter(self._drill.reads()), "") if exercise.record.mode != "course" else ""
        if read and read != self._read_told:
            self._read_told = read
            echo(read)

    def ask_guess(self) -> None:
        echo(f"\nWho was the villain: {listing(list(self._source.suspects))}?")

    def summary(self, summary: Summary) -> None:
        _say([f"\n{summary.headline}", summary.reveal, *summary.notes])
        if summary.tally.decisions and not summary.is_brief:
            _say([*_scores(summary), *_frequencies(summary), *_mistakes(summary)])

    def _tell_moves(self, exercise: Exercise) -> None:
        if news := exercise.moves[self._moves_told :]:
            echo(f"{'. '.join(news)}.")
        self._moves_told += len(news)


def _say(lines: Iterable[str]) -> None:
    for line in filter(None, lines):
        echo(line)


def _scores(summary: Summary) -> Iterator[str]:
    tally, pot = summary.tally, summary.pot
    first, rate = summary.score, tally.pots_per_100
    if first and not summary.figures:
        yield f"{first.name}: {first.value}."
    if rate is not None and (summary.figures or first != summary.ev_score):
        yield f"EV lost: {wording.rate(rate)} of the pot a hand."
    yield f"Grades: {', '.join(f'{grade} {times}' for grade, times in tally.grades.items())}."
    if summary.off_mixes:
        yield "But your mixes are off, and no grade can show that."
        yield from summary.mix_lines
    for name, times, correct in summary.scores:
        yield f"{name[:1].upper()}{name[1:]}: {correct} of {times} correct."
    if summary.leak_lines:
        yield f"Leaks: {' '.join(summary.leak_lines)}"
    yield from summary.exploit_lines
    yield summary.hint_note
    if summary.standing:
        yield summary.standing.text
    if pot and summary.endings and not summary.is_against_shark:
        won, expected = (
            sum((result[side] / pot - 0.5) * result[2] for result in summary.results)
            / tally.weighted_hands
            for side in (0, 1)
        )
        yield (
            f"Winnings beyond half the pot: {won:+.1%} of the pot a hand, "
            f"or {expected:+.1%} with the luck taken out."
        )


def _frequencies(summary: Summary) -> Iterator[str]:
    if summary.frequencies:
        yield "\nYour frequencies, with the equilibrium's in brackets:"
    for row in summary.frequencies or ():
        mix = [f"{a.name}: {share(a.player)} ({share(a.equilibrium)})" for a in row.actions]
        where = wording.situation(row.line, street=row.street)
        yield (
            f"{summary.seat_names[row.seat]} with {row.hand}, {where}, "
            f"{count(row.times, 'time')}. {'; '.join(mix)}."
        )


def _mistakes(summary: Summary) -> Iterator[str]:
    if not (mistakes := summary.mistakes):
        return
    yield "\nMistakes:" if summary.ev_lost is None else "\nMistakes, costliest first:"
    for each, times in mistakes[:_MISTAKES_LISTED]:
        more = f" And {times - 1} more like it." if times > 1 else ""
        asked = f"{summary.noun} {each.hand_number}, {each.question.brief}"
        yield f"{asked}: {each.verdict.slip}.{more}"
    if len(mistakes) > _MISTAKES_LISTED:
        yield f"And {len(mistakes) - _MISTAKES_LISTED:,} more."
    yield "To try them again: akq review --last --plain"
