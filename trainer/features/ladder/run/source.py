"""The endless run: round after round, until the player's lives are gone."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from solver.progress import Report
from trainer.drill.context import Context
from trainer.drill.exercise import Exercise
from trainer.drill.source import Source
from trainer.drill.summary import Summary
from trainer.features.ladder.opponents import points
from trainer.features.ladder.run.rounds import FIRST_TO_FIGHT_BACK, Round
from trainer.features.ladder.run.rules import ABOUT, HANDS, LIVES, MARK, TERMS, TITLE, best_run
from trainer.records.answer import AnyAnswer
from trainer.records.wording import count

_STEPS = 1 + HANDS  # A round is a read, and then its hands.


class RunSource(Source):
    title, length, noun = TITLE, None, "Question"

    def __init__(self, context: Context, seed: int | None = None) -> None:
        super().__init__(context)
        self._seed = context.rng.getrandbits(48) if seed is None else seed
        self._best_before = best_run(context.store)
        self.rounds = [Round(context, self._seed, 1)]
        self._answered = self._points = 0
        self._lost: list[float] = []  # In pots, for each hand of the round that was last answered.
        self._lives_lost: list[str] = []  # Why each was lost.
        self._news = {0: TERMS}  # What to say once each question is over.

    @property
    def _lives(self) -> int:
        return LIVES - len(self._lives_lost)

    def _round_at(self, position: int) -> tuple[Round, int]:
        number, place = divmod(max(position, 1) - 1, _STEPS)
        return self.rounds[number], place

    def has_next(self, position: int) -> bool:
        return self._lives > 0

    def draw(self, position: int, report: Report) -> Exercise:
        current, place = self._round_at(position)
        return current.exercise(place, position)

    def note(self, answer: AnyAnswer) -> None:
        self._answered += 1
        current, place = self._round_at(self._answered)
        if place == 0:
            self._lost = []
            if not answer.is_correct:
                self._lives_lost.append(f"you misread {current.nickname}")
                self._tell("The wrong read cost you a life.")
            return
        self._lost.append(answer.verdict.pots_lost or 0.0)
        if place == HANDS:
            self._end_round(current)

    def _end_round(self, ended: Round) -> None:
        score = self._round_score
        self._points += score
        scored = f"scored {score} against {ended.nickname}"
        if score < MARK:
            self._lives_lost.append(f"you {scored}, short of {MARK}")
        fights = score >= MARK and ended.level >= FIRST_TO_FIGHT_BACK and not ended.fights_back
        if self._lives:
            self.rounds.append(Round(self.context, self._seed, ended.level + (not fights), fights))
        if fights:
            self._tell(f"You {scored}. It has noticed, and changes its play to fight back.")
        else:
            cost = f"Under {MARK} costs a life." if score < MARK else "It leaves the table."
            self._tell(f"You {scored}. {cost}")

    def _tell(self, news: str) -> None:
        if self._lives:
            standing = f"You have {_lives(self._lives)} and {count(self._points, 'point')}."
            self._news[self._answered] = f"{news} {standing}"

    @property
    def _round_score(self) -> int:
        on_offer = self._round_at(self._answered)[0].on_offer
        return points(sum(on_offer[: len(self._lost)]) - sum(self._lost), sum(on_offer))

    def news_at(self, position: int) -> str:
        return self._news.get(position, "")

    @property
    def opening(self) -> list[str]:
        return [f"{TITLE}. {ABOUT}", TERMS]

    def heading(self, position: int) -> str:
        current, place = self._round_at(position)
        return f"Villain {current.level}, {f'hand {place} of {HANDS}' if place else 'the read'}"

    def detail_at(self, position: int) -> str:
        current, place = self._round_at(position)
        return f"villain {current.level}" + f", hand {place}/{HANDS}" * bool(place)

    def setting_at(self, position: int) -> str:
        current, place = self._round_at(position)
        return f"It {current.villain.blurb}." * bool(place)

    @property
    def scoreline(self) -> str:
        if not self._lives:
            return "No lives left: the run is over"
        if not self._lost:
            return f"{_lives(self._lives)} left"
        if len(self._lost) == HANDS:
            return f"Last round {self._round_score}; {_lives(self._lives)} left"
        return f"Score {self._round_score}, safe at {MARK}; {_lives(self._lives)}"

    @property
    def score_facts(self) -> Mapping[str, object]:
        return {"run": self._standing | {"round": self._round_score}}

    @property
    def _standing(self) -> dict[str, object]:
        level = self._round_at(self._answered)[0].level
        return {"score": self._points, "villain": level, "lives": self._lives}

    def describe(self, summary: Summary) -> Summary:
        level, before = self._round_at(self._answered)[0].level, self._best_before
        if self._lives:
            ending = f"You left the run at villain {level}. Its finished rounds count."
        else:
            ending = f"The run ended at villain {level}, when your last life went."
        causes = [f"Life {at}: {cause}." for at, cause in enumerate(self._lives_lost, 1)]
        if self._points > (before or 0):
            record = "That is your best run" + (f": before, it was {before}." if before else ".")
        else:
            record = f"Your best run is {count(before, 'point')}." if before else ""
        best = {"best": best_run(self.context.store), "lives_lost": self._lives_lost}
        return replace(
            summary,
            headline=f"Summary: {count(self._points, 'point')}.",
            notes=tuple(filter(None, [record, ending, "\n".join(causes)])),
            figures=((count(self._points, "point"), f"up to villain {level}"),),
            again="new run",
            footnote="Press d for a new run.",
            facts={"run": self._standing | best},
        )


def _lives(lives: int) -> str:
    return "1 life" if lives == 1 else f"{lives} lives"
