"""An answer to any kind of question, with the drill and the hand that it belongs to."""

from __future__ import annotations

from collections.abc import Mapping
from datetime import datetime
from typing import Any, Generic, Literal, TypeVar

import msgspec

from solver.game.betting import Rules
from trainer.records.decision import Decision, Verdict
from trainer.records.grades import MISTAKES
from trainer.records.question import AnyVerdict, Asked, any_question
from trainer.records.villain import GTO, VillainSpec
from trainer.records.wording import after_rake, at_table

Q_co = TypeVar("Q_co", bound=Asked, covariant=True)
V_co = TypeVar("V_co", bound=AnyVerdict, covariant=True)


class DrillRecord(msgspec.Struct, frozen=True):
    """A drill of one game against one villain. A mixed drill saves one record for each pair."""

    id: str
    started_at: datetime
    deck: str
    title: str
    game_hash: str
    game: str  # The deck without its prose, so that its hands outlive its file.
    opponent: VillainSpec
    seat: str
    planned_hands: int
    seed: str
    guess: str | None = None  # Who the player thought a mystery villain was.
    # A quiz has no seat, and its opponent no name. Only a "deck" plays its hands to the end.
    kind: Literal["deck", "quiz", "preflop"] = "deck"
    part_of: str | None = None  # in a mixed drill, the id of its first record
    mode: str = "play"  # or "narrowed" to a line or some hands, "course", "opening" or "build"
    unit: str = ""  # of the deck's chips: "bb" or "$"


class HandRecord(msgspec.Struct, frozen=True):
    """A deal that was played to its end."""

    number: int
    seat: int
    hand: str
    villain_hand: str
    line: str
    won: float  # pot collected less chips bet
    expected: float  # the seat's best-response value, less this hand's EV lost
    on_offer: float  # what the best play gains on equilibrium play, from the first decision
    weight: float = 1.0  # Its weight in rates, which is 1 unless the drill was focused.
    scripted: int = 0  # the actions at the start of its line that were played for the player

    def result(self, rules: Rules) -> str:
        amount = at_table(abs(self.won), rules)
        if self.won > 0:
            return f"You win {amount}{after_rake(rules)}"
        return f"You lose {amount}" if self.won < 0 else "Villain takes the pot"


class Answer(msgspec.Struct, Generic[Q_co, V_co], frozen=True):
    id: str
    drill: DrillRecord
    hand_number: int
    answered_at: datetime
    question: Q_co
    answer: str
    verdict: V_co
    retry_of: str | None = None  # the id of the first attempt
    weight: float = 1.0  # The same as its hand's weight.
    is_hinted: bool = False  # whether the lesson was opened first
    utc_offset: int | None = None  # of the player's clock, in minutes; None if it was not saved

    @property
    def is_correct(self) -> bool:
        return self.verdict.grade == "correct"

    @property
    def is_mistake(self) -> bool:
        """Whether it was wrong. An answer graded `depends` is neither wrong nor correct."""
        return self.verdict.grade in MISTAKES

    @property
    def card_key(self) -> str:
        kind = self.question.card_key(self.any_verdict, self.drill.opponent)
        return f"{self.drill.game_hash}|{kind}"

    @property
    def habit(self) -> str | None:
        """The kind of mistake, if it was one."""
        return self.question.habit(self.any_verdict) if self.is_mistake else None

    @property
    def any_verdict(self) -> Any:
        """The verdict with no static type, to pass to the question's own methods."""
        return self.verdict


AnyAnswer = Answer[Asked, AnyVerdict]
DecisionAnswer = Answer[Decision, Verdict]


def answer_from(fields: Mapping[str, Any]) -> AnyAnswer:
    """Build an answer from plain data. The question decides the type of the verdict."""
    question = msgspec.convert(fields.get("question"), any_question())
    kind: Any = Answer[type(question), question.verdict_type]  # type: ignore[misc]
    answer: AnyAnswer = msgspec.convert(fields, kind)
    return answer


class Mistake(msgspec.Struct, frozen=True):
    record: AnyAnswer
    ending: HandRecord | None  # None if the hand was left unfinished, and in a quiz
    put_right: bool  # whether the latest retry was correct
    times: int = 1  # How many similar mistakes this one stands for.


class DrillExtras(msgspec.Struct, frozen=True):
    """What an export carries about a drill besides its answers."""

    drill: DrillRecord
    passed: bool
    quiet_hands: tuple[HandRecord, ...]  # The hands in which the player had no decision.


def against(drill: DrillRecord) -> str:
    """Describe the drill's villain and its flaw: "against nit, which …". A quiz gives ""."""
    villain = drill.opponent
    flaw = f", which {villain.blurb}" if villain.blurb and villain.name != GTO else ""
    return f"against {villain.true_name}{flaw}" if villain.name else ""
