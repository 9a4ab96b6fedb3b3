"""The question that asks for a read on a villain, and its verdict."""

from __future__ import annotations

from typing import ClassVar, Literal

import msgspec

from solver.words import listing
from trainer.records.grades import Grade
from trainer.records.question import Asked
from trainer.records.villain import VillainSpec

FlawName = Literal[
    "folds-small",
    "calls-small",
    "folds-big",
    "calls-big",
    "bluffs-small",
    "bluffs-big",
    "bluffs-little",
]
# Each read, worded to follow "It". The player picks one by its name, or by its place here.
READS: dict[FlawName, str] = {
    "folds-small": "folds too much to small bets",
    "calls-small": "calls small bets too much",
    "folds-big": "folds too much to big bets",
    "calls-big": "calls big bets too much",
    "bluffs-small": "bluffs too much with small bets",
    "bluffs-big": "bluffs too much with big bets",
    "bluffs-little": "bluffs too little",
}


def in_words(flaws: tuple[FlawName, ...]) -> str:
    return listing([READS[name] for name in flaws], "and")


class Showdown(msgspec.Struct, frozen=True):
    card: str
    did: str  # "called", "bet small"
    shows: FlawName | None = None  # The flaw that it gives away. It is hidden until the verdict.


class Watched(msgspec.Struct, frozen=True):
    """One of the villain's decisions: how sound play goes there, and what it was seen to do."""

    decision: str
    sound: str
    showdowns: tuple[Showdown, ...]


class ReadVerdict(msgspec.Struct, frozen=True):
    grade: Grade
    why: str
    given: str
    concept: str = "reading a villain"
    ev_lost: float | None = None  # A read has no EV of its own.
    pots_lost: float | None = None

    @property
    def did(self) -> str:
        return f"· you: it {self.given}"

    @property
    def slip(self) -> str:
        return f"you said that it {self.given}"


class Read(Asked, frozen=True, tag="read"):
    verdict_type: ClassVar[type] = ReadVerdict
    subject, where = "a read", "from its showdowns"

    nickname: str
    watched: tuple[Watched, ...]
    flaws: tuple[FlawName, ...]  # This field and the next are hidden until the verdict.
    truth: str

    @property
    def brief(self) -> str:
        return f"{self.subject} on {self.nickname}"

    def card_key(self, verdict: ReadVerdict, villain: VillainSpec) -> str:
        return f"read|{' '.join(self.flaws)}"

    def habit(self, verdict: ReadVerdict) -> str:
        return "you misread the showdowns"

    def columns(self, verdict: ReadVerdict, answer: str) -> dict[str, object]:
        return {"action": answer, "best": " ".join(self.flaws), "question": self.brief}
