"""A quiz's questions and verdicts."""

from __future__ import annotations

from typing import ClassVar, Literal

import msgspec

from trainer.records.grades import Grade, Working
from trainer.records.question import Asked
from trainer.records.villain import VillainSpec
from trainer.records.wording import amount

SumTopic = Literal["pot odds", "break-even bluff", "minimum defence", "share of bluffs"]
_POSITIONS = ("UTG", "HJ", "CO", "BTN", "SB", "BB")


class Wager(msgspec.Struct, frozen=True):
    """A bet into a pot, and perhaps a raise of it. The properties describe the last move."""

    pot: float
    bet: float
    raise_to: float | None = None

    @property
    def risk(self) -> float:
        return self.raise_to or self.bet

    @property
    def reward(self) -> float:
        """What the move wins if the other seat folds."""
        return self.pot + self.bet if self.raise_to else self.pot

    @property
    def to_call(self) -> float:
        return self.raise_to - self.bet if self.raise_to else self.bet

    @property
    def middle(self) -> float:
        """The pot with all the bets in it."""
        return self.risk + self.reward

    @property
    def pot_odds(self) -> float:
        return self.to_call / (self.middle + self.to_call)

    @property
    def break_even(self) -> float:
        return self.risk / self.middle

    @property
    def minimum_defence(self) -> float:
        return self.reward / self.middle

    @property
    def opening(self) -> str:
        return f"{amount(self.bet)} into {amount(self.pot)}"

    @property
    def stakes(self) -> dict[str, object]:
        return {"hand": None, "pot": self.middle, "to_call": self.to_call}

    def bluff_earns(self, defended: float) -> float:
        """The EV of making the move with a hand that never wins when it is called."""
        return (1 - defended) * self.reward - defended * self.risk


class Marking(msgspec.Struct, frozen=True):
    """The verdict on the answer to a quiz's question."""

    grade: Grade
    headline: str
    why: str
    working: tuple[Working, ...]
    given: str  # the answer, as it was understood
    best: str
    concept: str
    spot: str  # the kind of question; its mistakes share a review card
    slip: str  # the kind of error, worded so that errors can be grouped; empty if correct
    figures: dict[str, float]
    ev_lost: float | None = None  # None, and never 0, where the question has no EV
    pots_lost: float | None = None

    @property
    def did(self) -> str:
        """The words that follow the question's subject in a list of mistakes."""
        return f"· you: {self.given}"


class QuizQuestion(Asked, frozen=True):
    verdict_type: ClassVar[type] = Marking

    @property
    def stakes(self) -> dict[str, object]:
        """The JSON keys `hand`, `pot` (with the bets in it) and `to_call`."""
        raise NotImplementedError

    def card_key(self, verdict: Marking, villain: VillainSpec) -> str:
        return verdict.spot

    def habit(self, verdict: Marking) -> str:
        return f"{verdict.spot}: {verdict.slip}"

    def columns(self, verdict: Marking, answer: str) -> dict[str, object]:
        return self.stakes | {
            "action": verdict.given,
            "ev": verdict.figures.get("ev"),
            "best": verdict.best,
            "best_ev": verdict.figures.get("best_ev"),
            "question": self.brief,
        }


class Sum(QuizQuestion, frozen=True, tag="arithmetic"):
    topic: SumTopic
    wager: Wager

    @property
    def subject(self) -> str:
        return self.topic

    @property
    def where(self) -> str:
        raised = f", raised to {amount(self.wager.raise_to)}" if self.wager.raise_to else ""
        return self.wager.opening + raised

    @property
    def stakes(self) -> dict[str, object]:
        return self.wager.stakes


class AllIn(QuizQuestion, frozen=True, tag="all-in"):
    hand: str
    against: str  # the villain's range
    pot: float  # with the villain's all-in
    to_call: float

    @property
    def subject(self) -> str:
        return self.hand

    @property
    def where(self) -> str:
        return f"{amount(self.to_call)} to win {amount(self.pot)}"

    @property
    def stakes(self) -> dict[str, object]:
        return {"hand": self.hand, "pot": self.pot, "to_call": self.to_call}


class Defence(QuizQuestion, frozen=True, tag="defence"):
    range: str  # the player's own
    board: tuple[str, ...]  # empty before the flop
    wager: Wager
    flop: str = ""  # the name of the solved flop; empty in answers saved in store format 1
    line: str = ""  # empty in answers that were saved before a solution graded them

    @property
    def _raisers(self) -> list[str]:
        """The positions of the opener and the three-bettor, if the question names them."""
        actions = zip(_POSITIONS, [] if self.board else self.line.split(), strict=False)
        return [position for position, action in actions if action != "f"]

    @property
    def subject(self) -> str:
        if self._raisers:
            return f"{self._raisers[0]}'s open"
        return " ".join(self.board) or f"raise to {amount(self.wager.bet)}"

    @property
    def where(self) -> str:
        if self._raisers:
            return f"three-bet by {self._raisers[-1]}"
        return self.wager.opening if self.board else f"three-bet to {amount(self.wager.risk)}"

    @property
    def stakes(self) -> dict[str, object]:
        return self.wager.stakes
