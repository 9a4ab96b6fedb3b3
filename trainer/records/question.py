"""What every kind of saved question and verdict must provide, without a solver."""

from __future__ import annotations

import operator
from functools import cache, reduce
from typing import Any, ClassVar, Protocol

import msgspec

from trainer.discovery import kinds
from trainer.records.grades import Grade
from trainer.records.villain import VillainSpec


class Asked(msgspec.Struct, frozen=True, tag_field="kind"):
    """A saved question. Each subclass has its own tag, and names the type of its verdict."""

    verdict_type: ClassVar[type]

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def subject(self) -> str:
        """What was asked about, for a list of mistakes. It must not give the answer away."""
        raise NotImplementedError

    @property
    def where(self) -> str:
        raise NotImplementedError

    @property
    def brief(self) -> str:
        return f"{self.subject}, {self.where}"

    def card_key(self, verdict: Any, villain: VillainSpec) -> str:
        """Return a key that is the same for mistakes that should share a review card."""
        raise NotImplementedError

    def habit(self, verdict: Any) -> str:
        """Name the kind of mistake, in words that similar mistakes can share."""
        raise NotImplementedError

    def columns(self, verdict: Any, answer: str) -> dict[str, object]:
        """Return this kind's cells for a row of an export."""
        raise NotImplementedError


class AnyVerdict(Protocol):
    """What the store, the summary and the review need of every kind of verdict."""

    @property
    def grade(self) -> Grade: ...
    @property
    def ev_lost(self) -> float | None: ...  # In chips. None if the question has no EV.
    @property
    def pots_lost(self) -> float | None: ...  # The same, as a share of the pot.
    @property
    def concept(self) -> str: ...  # The idea that Progress counts it under.
    @property
    def why(self) -> str: ...
    @property
    def given(self) -> str: ...  # The answer in brief.
    @property
    def did(self) -> str: ...  # The answer, worded to follow the question's subject.
    @property
    def slip(self) -> str: ...  # What went wrong, for a list of mistakes.


@cache
def any_question() -> Any:
    """The union of every kind of question, for msgspec to decode by its tag."""
    return reduce(operator.or_, (kind.question for kind in kinds().values()))


@cache
def question_decoder() -> msgspec.json.Decoder[Asked]:
    return msgspec.json.Decoder(any_question())
