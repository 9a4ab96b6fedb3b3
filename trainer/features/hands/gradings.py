"""The grades of one of the player's own hands. A hand can be graded again, and the last counts."""

from __future__ import annotations

import re

import msgspec

from solver.holdem.cards import STREET_NAMES
from solver.table.table import Kind
from trainer.features.hands.decisions import PREFLOP, Decision, decisions_in
from trainer.features.hands.records import Hand, HandHistory, Spot
from trainer.records.decision import Role
from trainer.records.grades import Grade

OWN_RANGE = "as typed"  # the name of a range that the player gave as text
OTHER_DEPTH = "too short or too deep for any solved game"
SOLVED_DEPTHS = (5, 300)  # in big blinds: half the shortest solved game, and twice the deepest
_OLD_DEPTHS = (70, 150)  # An earlier release had ranges for only these, and used them at any depth.
_GUESS_NOTE = re.compile(
    r"ever takes the villain's action on the (flop|turn|river) \((check|call|bet|raise|all)"
)
_DEALT_CARD = re.compile(r" [2-9TJQKA][shdc]\b")
_FREE_FOLD = "a fold with no bet to call ended the hand"
_NO_OPTION = "there was no other choice"
_KINDS: dict[str, Kind] = {"f": "fold", "x": "check", "c": "call", "b": "bet", "r": "raise"}
_LETTERS = {"check": "x", "call": "c", "bet": "b", "raise": "r", "all": "a"}


class GradedDecision(msgspec.Struct, frozen=True):
    """One decision's grade in brief. The saved answer has the whole verdict."""

    answer_id: str
    street: str
    concept: str
    action: str  # Both this and `best` are written as in a line, such as `b75`.
    best: str
    ev_lost: float | None  # in the hand's unit; None where the grade is `depends`
    grade: Grade
    bounds: tuple[float, float] | None = None  # as in `Verdict`
    margin: float | None = None  # how far `ev_lost` may be out
    # How often the solver folds, checks or calls, and bets or raises, with this very hand.
    chances: tuple[float, float, float] | None = None
    role: Role | None = None
    too_close: bool = False  # whether it is correct only as far as the first pass can tell
    doubt: float = 0.0  # as in `Verdict`

    @property
    def lost(self) -> float:
        return self.ev_lost or 0.0


class Grading(msgspec.Struct, frozen=True):
    id: str  # The drill that its answers are saved under has the same id.
    number: int  # 1 the first time that the hand is graded
    played: Spot  # with the ranges that were assumed
    range_names: tuple[str, str]  # by seat
    is_by_position: bool  # False if the player chose a range
    decisions: tuple[GradedDecision, ...] = ()
    line: str = ""  # with exact sizes and the cards dealt
    notes: tuple[str, ...] = ()
    failure: str | None = None  # why the solver could not grade it
    # This is False if it was saved by a release that trusted guessed or wrong-depth ranges.
    has_grounds: bool = False
    is_quick: bool = False  # whether it is from the first pass

    @property
    def lost(self) -> float:
        return sum(each.lost for each in self.decisions)


class SavedHand(msgspec.Struct, frozen=True):
    """A hand with its gradings, oldest first. An export holds it in this form."""

    hand: Hand
    gradings: tuple[Grading, ...] = ()
    preflop: tuple[Decision, ...] = ()  # those that have a grade, or a reason to have none

    @property
    def grading(self) -> Grading | None:
        """The last grading, which is the one that counts."""
        return self.gradings[-1] if self.gradings else None

    @property
    def lacks_ranges(self) -> bool:
        """Whether no solved game is near the hand's depth, and the player has given no ranges."""
        if not self._is_outside(SOLVED_DEPTHS):
            return False
        return self.grading is None or self.grading.is_by_position or self.had_wrong_ranges

    @property
    def had_wrong_ranges(self) -> bool:
        """Whether an earlier release graded it with a range that was meant for another depth."""
        grading = self.grading
        if grading is None or grading.has_grounds or not self._is_outside(_OLD_DEPTHS):
            return False
        return grading.is_by_position or grading.range_names != (OWN_RANGE, OWN_RANGE)

    def _is_outside(self, depths: tuple[int, int]) -> bool:
        hand = self.hand
        if not isinstance(hand, HandHistory) or hand.reason:
            return False
        return not depths[0] <= depth(hand) <= depths[1]

    @property
    def withheld(self) -> tuple[GradedDecision, ...]:
        """The saved grades that today's rules would not give. They stay saved, but do not count."""
        if self.grading is None or self.grading.has_grounds:
            return ()
        kept = 0 if self.had_wrong_ranges else _before_guess(self.grading)
        return self.grading.decisions[kept:]

    @property
    def standing(self) -> tuple[GradedDecision, ...]:
        """The decisions whose grades still stand, in the order of play."""
        decisions = self.grading.decisions if self.grading else ()
        return decisions[: len(decisions) - len(self.withheld)]

    @property
    def lost(self) -> float:
        return sum(each.lost for each in self.standing)

    @property
    def lost_in_all(self) -> float | None:
        """With the loss before the flop. It is None if no decision has a loss that counts."""
        losses = [each.lost for each in self.preflop if each.grade]
        losses += [each.ev_lost for each in self.standing if self.is_graded]
        counted = [each for each in losses if each is not None]
        return sum(counted) if counted else None

    @property
    def doubt(self) -> float:
        """How far a full solve could move the hand's loss."""
        return sum(each.doubt for each in self.standing)

    @property
    def worst(self) -> GradedDecision | None:
        """The costliest mistake. If there is none, a decision whose grade depends on a guess."""
        doubtful = (each for each in self.standing if each.grade != "correct")
        return max(doubtful, key=lambda each: each.lost, default=None)

    @property
    def is_graded(self) -> bool:
        return bool(self.grading and not (self.reason or self.withheld))

    @property
    def reason(self) -> str | None:
        """Why the hand cannot be graded as it is, or None if it can."""
        if self.lacks_ranges:
            return OTHER_DEPTH
        return self.hand.reason or (self.grading.failure if self.grading else None)

    @property
    def rows(self) -> list[Decision]:
        """Each of the player's decisions, with the grades that stand. A typed hand has none."""
        if not isinstance(hand := self.hand, HandHistory):
            return []
        made = decisions_in(hand)
        rows = [each for each in made if each.street == PREFLOP]
        later = made[len(rows) :]
        for saved in self.preflop:
            # The hand may have been read again since, and differently.
            if saved.number < len(rows) and saved.action == rows[saved.number].action:
                rows[saved.number] = saved
        if not later:
            return rows
        is_quick = bool(self.grading and self.grading.is_quick)
        graded = [_with_grade(*pair, is_quick) for pair in zip(later, self.standing, strict=False)]
        for each in later[len(graded) :]:
            unsolved = _FREE_FOLD if each.action == "fold" else _NO_OPTION
            reason = self.reason or (unsolved if self.is_graded else None)
            graded.append(msgspec.structs.replace(each, reason=reason))
        return rows + graded


def _with_grade(made: Decision, graded: GradedDecision, is_quick: bool) -> Decision:
    folds, calls, raises = graded.chances or (None, None, None)
    least, most = graded.bounds or (None, None)
    return msgspec.structs.replace(
        made,
        role=graded.role,
        folds=folds,
        calls=calls,
        raises=raises,
        best=_KINDS.get(graded.best[:1], "bet" if made.price is None else "raise"),
        lost=graded.ev_lost,
        least_lost=least,
        most_lost=most,
        margin=graded.margin,
        grade=graded.grade,
        is_quick=is_quick,
        is_close=graded.too_close,
    )


def depth(hand: HandHistory) -> float:
    """The effective stack of those who saw the flop, in big blinds or, if any, straddles."""
    straddle = max(player.blind for player in hand.players) * hand.is_straddled
    return min(hand.players[at].stack for at in hand.on_flop) / max(hand.big_blind, straddle)


def _before_guess(grading: Grading) -> int:
    """Count the decisions made before the villain's range had to be guessed.

    An old grading records that moment only in the words of a note.
    """
    found = next(filter(None, map(_GUESS_NOTE.search, grading.notes)), None)
    decisions = grading.decisions
    if found is None:
        return len(decisions)
    street, letter = found[1], _LETTERS[found[2]]
    before = sum(each.street in STREET_NAMES[: STREET_NAMES.index(street)] for each in decisions)
    streets = STREET_NAMES[STREET_NAMES.index(grading.played.street) :]
    actions = dict(zip(streets, _DEALT_CARD.split(grading.line), strict=False))
    for turn, action in enumerate(actions.get(street, "").split()):
        if turn % 2 == grading.played.seat:
            before += 1
        elif action.startswith(letter):
            break
    return min(before, len(decisions))
