"""Asks for a read on a villain, and marks it."""

from __future__ import annotations

import re

from solver.errors import InputError
from solver.words import listing
from trainer.decks.ladder_spots import RUN_CARDS
from trainer.features.ladder.run.records import READS, FlawName, Read, ReadVerdict, in_words
from trainer.grading.problem import Problem

LESSON = (
    "Sound play is the equilibrium, which has no flaw. Compare each showdown with it: a card that "
    "is played as sound play never would gives a flaw away.\n\n"
    "If it folds too much to a size, bluff with that size, and bet fewer good cards with it. If it "
    "calls a size too much, never bluff with it, and bet more good cards with it.\n\n"
    "If it bluffs too much, call with every card that beats a bluff. If it bluffs too little, fold "
    "every card that beats only a bluff."
)
_NUMBERED = {str(number): name for number, name in enumerate(READS, 1)}


class ReadProblem(Problem[Read, ReadVerdict]):
    how_to = "Type the number of each flaw, ? for help or q to stop."

    def __init__(self, question: Read) -> None:
        self.question, has_one = question, len(question.flaws) == 1
        self._flaws = "one flaw" if has_one else "two flaws"
        self.ask = "Which is its flaw?" if has_one else "Which are its two flaws?"

    @property
    def situation(self) -> str:
        """The number of flaws is told, because that makes the showdowns enough for one read."""
        return (
            f"{self.question.nickname} has {self._flaws}. "
            f"The cards rank from {RUN_CARDS[0]} down to {RUN_CARDS[-1]}."
        )

    def _named(self, typed: str) -> tuple[FlawName, ...]:
        words = re.findall(r"\d|[^\d\s,+&]+", typed.lower())
        named = {_NUMBERED.get(word, word) for word in words if word != "and"}
        if not named <= READS.keys():
            raise InputError(f"a read is a number from 1 to {len(READS)}, or its name")
        if len(named) != len(self.question.flaws):
            raise InputError(f"this villain has {self._flaws}, so pick exactly that many")
        return tuple(name for name in READS if name in named)

    def read(self, typed: str) -> str:
        return " ".join(self._named(typed))

    def preview(self, typed: str) -> str:
        return f"a read that it {in_words(self._named(typed))}"

    def mark(self, answer: str) -> ReadVerdict:
        named, asked = self._named(answer), self.question
        is_right = {*named} == {*asked.flaws}
        return ReadVerdict("correct" if is_right else "mistake", asked.truth, in_words(named))

    @property
    def story(self) -> list[str]:
        lines = [self.situation]
        for each in self.question.watched:
            seen = listing([f"{one.did} with {one.card}" for one in each.showdowns], "and")
            lines.append(f"{each.decision}, sound play {each.sound}. It {seen}.")
        return lines

    @property
    def prompt(self) -> list[str]:
        return [self.ask, *(f"  {key}. It {READS[name]}." for key, name in _NUMBERED.items())]

    def headline(self, verdict: ReadVerdict) -> str:
        lead = "Right" if verdict.grade == "correct" else "No"
        return f"{lead}: it {in_words(self.question.flaws)}."

    def told(self, verdict: ReadVerdict, in_full: bool) -> list[str]:
        return [self.headline(verdict), verdict.why]

    @property
    def facts(self) -> dict[str, object]:
        asked = self.question
        return dict.fromkeys(("seat", "line", "hand", "pot", "to_call")) | {
            "kind": asked.kind,
            "actions": list(READS),
            "flaws": len(asked.flaws),
            "watched": [
                {
                    "decision": each.decision,
                    "sound": each.sound,
                    "showdowns": [{"card": one.card, "did": one.did} for one in each.showdowns],
                }
                for each in asked.watched
            ],
            "text": " ".join([*self.story, self.ask]),
        }

    def verdict_facts(self, verdict: ReadVerdict) -> dict[str, object]:
        return {
            "grade": verdict.grade,
            "ev_lost": None,
            "pots_lost": None,
            "best": " ".join(self.question.flaws),
            "concept": verdict.concept,
            "why": verdict.why,
        }
