"""The ladder of opponents, from `decks/ladder.toml`, and the medals that its matches earn."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache

import msgspec

from solver.errors import InputError, suggest
from trainer.decks.ladder_spots import Spot, ladder_tables
from trainer.records.tally import MATCH_MODES, OPPONENTS, MatchTally
from trainer.records.villain import MYSTERY, SHARK
from trainer.store.store import Store

MEDALS = ("gold", "silver", "bronze")
_SCORES = (90, 75, 50)  # The least score for each medal.
_SHARK_WINS = (2, 4, 6)  # the most that the shark may win, in per cent of the pot a hand


def points(taken: float, on_offer: float) -> int:
    """Score play out of 100: equilibrium play gets 0, and the best play against the villain 100."""
    return round(100 * max(taken, 0) / on_offer) if on_offer > 0 else 0


class Opponent(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """An opponent on the ladder, whose match is scored out of 100.

    A score is rounded as it is shown, so that it never seems to disagree with its medal.
    """

    name: str
    title: str
    game: str
    deck: str
    villain: str
    hands: int
    plays: str
    spot: str
    advice: str
    spots: tuple[Spot, ...] = ()
    is_holdem: bool = False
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
        return dict(zip(MEDALS, _SCORES, strict=True))

    @property
    def terms(self) -> str:
        gold, silver, bronze = _SCORES
        return (
            f"You score up to 100 for using its flaw: {bronze} wins bronze, {silver} silver and "
            f"{gold} gold."
        )

    def score(self, match: MatchTally) -> float:
        return points(match.taken, match.on_offer)

    def told(self, score: float) -> str:
        return f"you scored {score:g} of 100"

    def brief(self, score: float) -> str:
        return f"{score:g} of 100"

    def aim(self, score: float) -> str:
        """Say what the next medal takes, or nothing if the score is gold."""
        above = self.next_medal(score)
        return self._needed(above, self.marks[above]) if above else ""

    def next_medal(self, score: float) -> str | None:
        return next((name for name in reversed(MEDALS) if score < self.marks[name]), None)

    def _needed(self, medal: str, mark: float) -> str:
        return f"{medal.capitalize()} takes {mark:g}."

    def medal(self, score: float | None) -> str | None:
        earned = (name for name, mark in self.marks.items() if score is not None and score >= mark)
        return next(earned, None)

    def best(self, matches: Iterable[MatchTally]) -> float | None:
        """Return the best score of the matches against this opponent, if there are any."""
        return max(map(self.score, self.among(matches)), default=None)

    def among(self, matches: Iterable[MatchTally]) -> list[MatchTally]:
        own = self.villain, self.is_holdem
        return [each for each in matches if (each.villain, each.is_holdem) == own]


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
        return self.score_of(match.taken, match.hands)

    @staticmethod
    def score_of(taken: float, hands: int) -> float:
        return min(round(100 * taken / max(hands, 1), 1), 0) + 0.0

    def told(self, score: float) -> str:
        return f"the shark won {f'{-score:g}% of the pot a hand' if score else 'nothing'}"

    def brief(self, score: float) -> str:
        return f"it won {abs(score):g}%"

    def _needed(self, medal: str, mark: float) -> str:
        return f"For {medal}, hold it to {-mark:g}%."


@cache
def ladder() -> dict[str, Opponent]:
    return {
        name: msgspec.convert(
            keys | {"name": name}, SharkOpponent if keys["villain"] == SHARK else Opponent
        )
        for name, keys in ladder_tables().items()
    }


def opponent_named(name: str) -> Opponent:
    if (opponent := ladder().get("-".join(name.lower().split()))) is None:
        raise InputError(
            f"the ladder has no opponent {name!r}; {suggest(name, [*ladder(), 'run'])}"
        )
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


def finished_matches(store: Store) -> list[MatchTally]:
    """The finished matches, oldest first.

    A match has a drill record for each of its tables, or just one if an earlier release saved it.
    Every hand counts, with its one decision, except those in which a mystery is watched.
    """
    rows = store.database.rows(
        f"""
        WITH played AS (
            SELECT drills.rowid AS place, coalesce(part_of, drills.id) AS whole, planned_hands,
            scripted OR deck = :opponents AS counts, answered_at, utc_offset, pots_lost,
            on_offer / json_extract(definition, '$.pot') AS on_offer, number
            FROM drills CROSS JOIN games ON hash = game_hash
            CROSS JOIN hands ON hands.drill_id = drills.id
            LEFT JOIN answers INDEXED BY first_attempts ON (scripted OR deck = :opponents)
            AND answers.drill_id = drills.id AND hand_number = number AND retry_of IS NULL
            WHERE mode IN {MATCH_MODES}
        ), matches AS (
            SELECT first_value(place) OVER hands AS first, *,
            last_value(answered_at) OVER hands AS ended_at,
            last_value(utc_offset) OVER hands AS last_offset
            FROM played WINDOW hands AS (
                PARTITION BY whole ORDER BY number
                ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING
            )
        )
        SELECT id, json_extract(definition, '$.board') NOT NULL,
        iif(json_extract(opponent, '$.is_mystery'), :mystery, villain), mode, sum(counts),
        total(on_offer * counts), total(pots_lost), ended_at, last_offset
        FROM matches JOIN drills ON drills.rowid = first JOIN games ON hash = game_hash
        GROUP BY first HAVING count(*) = drills.planned_hands AND ended_at NOT NULL ORDER BY first
        """,
        mystery=MYSTERY,
        opponents=OPPONENTS,
    )
    return msgspec.convert([tuple(row) for row in rows], list[MatchTally], strict=False)
