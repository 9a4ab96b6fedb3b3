"""The ladder of opponents, from `decks/ladder.toml`, and the medals that its matches earn."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from typing import Any

import msgspec

from solver.errors import InputError, suggest
from trainer.decks.file import read_table
from trainer.decks.topic import BUILT_IN_FOLDER
from trainer.records.tally import MatchTally
from trainer.records.villain import SHARK

MEDALS = ("gold", "silver", "bronze")
_SHARES = (90, 75, 50)  # the least to take of the profit on offer, in per cent
_SHARK_WINS = (2, 4, 6)  # the most that the shark may win, in per cent of the pot a hand


class Opponent(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """An opponent on the ladder, whose match is scored by the share of the profit on offer taken.

    A score is rounded as it is shown, so that it never seems to disagree with its medal.
    """

    name: str
    title: str
    game: str
    deck: str
    villain: str
    seat: str
    lines: tuple[str, ...]
    hands: int
    plays: str
    spot: str
    advice: str
    watch: int = 0
    strength: float | None = None

    @property
    def full_title(self) -> str:
        return f"{self.title}, {self.game}"

    @property
    def habit(self) -> str:
        """How it plays, in a few words."""
        return self.plays.partition(",")[0].capitalize()

    @property
    def length(self) -> int:
        return self.watch + self.hands

    @property
    def marks(self) -> dict[str, float]:
        """The least score for each medal, the best first."""
        return dict(zip(MEDALS, _SHARES, strict=True))

    @property
    def terms(self) -> str:
        gold, silver, bronze = _SHARES
        return (
            f"Its flaw puts extra profit on offer. Take {gold}% of that for gold, {silver}% for "
            f"silver or {bronze}% for bronze."
        )

    def score(self, match: MatchTally) -> float:
        return round(100 * max(match.taken, 0) / match.on_offer) if match.on_offer > 0 else 0

    def told(self, score: float) -> str:
        return f"you took {f'{score:g}%' if score else 'none'} of the profit on offer"

    def brief(self, score: float) -> str:
        return f"{score:g}% taken"

    def aim(self, score: float) -> str:
        """Say what the next medal takes, or nothing if the score is gold."""
        above = [(name, mark) for name, mark in self.marks.items() if score < mark]
        return self._needed(*above[-1]) if above else ""

    def _needed(self, medal: str, mark: float) -> str:
        return f"For {medal}, take {mark:g}%."

    def medal(self, score: float | None) -> str | None:
        earned = (name for name, mark in self.marks.items() if score is not None and score >= mark)
        return next(earned, None)

    def best(self, matches: Iterable[MatchTally]) -> float | None:
        """Return the best score of the matches against this opponent, if there are any."""
        return max(map(self.score, self.among(matches)), default=None)

    def among(self, matches: Iterable[MatchTally]) -> list[MatchTally]:
        return [each for each in matches if (each.deck, each.villain) == (self.deck, self.villain)]


class SharkOpponent(Opponent, frozen=True):
    """The shark. Its score is the player's result less equilibrium's, in % of the pot a hand."""

    @property
    def marks(self) -> dict[str, float]:
        return {name: -most for name, most in zip(MEDALS, _SHARK_WINS, strict=True)}

    @property
    def terms(self) -> str:
        gold, silver, bronze = _SHARK_WINS
        return (
            f"Hold its winnings to {gold}% of the pot a hand for gold, {silver}% for silver or "
            f"{bronze}% for bronze."
        )

    def score(self, match: MatchTally) -> float:
        return min(round(100 * match.taken / match.hands, 1), 0) + 0.0

    def told(self, score: float) -> str:
        return f"the shark won {f'{-score:g}% of the pot a hand' if score else 'nothing'}"

    def brief(self, score: float) -> str:
        return f"it won {abs(score):g}%"

    def _needed(self, medal: str, mark: float) -> str:
        return f"For {medal}, hold it to {-mark:g}%."


@cache
def ladder() -> dict[str, Opponent]:
    tables = msgspec.convert(read_table(BUILT_IN_FOLDER / "ladder.toml"), dict[str, dict[str, Any]])
    return {
        name: msgspec.convert(
            keys | {"name": name}, SharkOpponent if keys["villain"] == SHARK else Opponent
        )
        for name, keys in tables.items()
    }


def opponent_named(name: str) -> Opponent:
    if (opponent := ladder().get("-".join(name.lower().split()))) is None:
        raise InputError(f"the ladder has no opponent {name!r}; {suggest(name, ladder())}")
    return opponent


def next_opponent(
    matches: Iterable[MatchTally], opponents: Iterable[Opponent] | None = None
) -> Opponent:
    """Return the first with no medal, or else the longest unplayed, preferring one without gold."""
    played, opponents = list(matches), list(opponents or ladder().values())
    medals = {opponent: opponent.medal(opponent.best(played)) for opponent in opponents}
    if waiting := [opponent for opponent in opponents if medals[opponent] is None]:
        return waiting[0]
    places = {match.id: place for place, match in enumerate(played)}
    return min(
        opponents, key=lambda each: (medals[each] == "gold", places[each.among(played)[-1].id])
    )
