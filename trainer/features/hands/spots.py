"""From a hand to the spot that is solved: the real pot, stack and betting, and assumed ranges."""

from __future__ import annotations

import uuid
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from solver.errors import InputError, located
from solver.game.sizes import Relative
from solver.holdem.ranges import read_range, without, write_range
from solver.words import trimmed
from trainer.decks.preflop_ranges import NamedRange, PreflopRanges
from trainer.features.hands.action import Step
from trainer.features.hands.gradings import OWN_RANGE, SOLVED_DEPTHS, Grading, SavedHand, depth
from trainer.features.hands.records import Hand, HandHistory, Spot, TypedHand

NOT_JUDGED = (
    "Not judged: multiway pots after the flop, and tournament prizes. "
    "The grades rest on assumed ranges."
)
_PLACES = 8
_LETTERS = {"fold": "f", "check": "x", "call": "c", "bet": "b", "raise": "r"}


class Assumptions(NamedTuple):
    """A spot, and where its ranges came from."""

    played: Spot
    range_names: tuple[str, str]  # by seat
    is_by_position: bool  # False if the player chose a range
    lacks_ranges: bool = False  # True if the spot's ranges are for another depth
    steps: tuple[Step, ...] = ()  # a history's betting. A typed hand has only `played.action`.

    def grading(self, number: int, **results: Any) -> Grading:
        """Make a grading that rests on these assumptions. `results` are its other fields."""
        made = Grading(uuid.uuid4().hex, number, self.played, self.range_names, self.is_by_position)
        return replace(made, has_grounds=True, **results)

    def with_ranges(
        self, mine: str | None, theirs: str | None, named: PreflopRanges
    ) -> Assumptions:
        """Replace the player's range, the villain's, or both, each by name or as text.

        None leaves a range as it is. If the spot lacks ranges, both must be given.
        """
        texts, names = list(self.played.ranges), list(self.range_names)
        seat, flop = self.played.seat, [self.played.board[at : at + 2] for at in (0, 2, 4)]
        for whose, key, given in (
            (seat, "your range", mine),
            (1 - seat, "villain's range", theirs),
        ):
            if given is not None and given.strip() != texts[whose]:
                with located(key=key):
                    chosen = _range_of(given, named, flop)
                texts[whose], names[whose] = chosen.text, chosen.name
        is_given = self.lacks_ranges and None not in (mine, theirs)
        if not is_given and (self.lacks_ranges or tuple(texts) == self.played.ranges):
            return self
        played = replace(self.played, ranges=(texts[0], texts[1]))
        return Assumptions(played, (names[0], names[1]), False, steps=self.steps)


def assumptions_of(saved: SavedHand, named: PreflopRanges) -> Assumptions:
    """The ranges that the hand was last graded with, or else those for its positions."""
    if (grading := saved.grading) and not (saved.lacks_ranges or saved.had_wrong_ranges):
        steps = tuple(_steps(saved.hand)) if isinstance(saved.hand, HandHistory) else ()
        return Assumptions(grading.played, grading.range_names, grading.is_by_position, steps=steps)
    return by_position(saved.hand, named)


def typed_assumptions(played: Spot, named: PreflopRanges) -> Assumptions:
    """Name a typed hand's ranges, if their text is that of a named range."""
    oop, ip = (named.name_of(text) or OWN_RANGE for text in played.ranges)
    return Assumptions(played, (oop, ip), False)


def by_position(hand: Hand, named: PreflopRanges) -> Assumptions:
    """Make a gradable hand's spot, in big blinds, with the ranges for its preflop action."""
    if isinstance(hand, TypedHand):
        return typed_assumptions(hand.played, named)
    from trainer.features.hands.flop_ranges import flop_ranges  # It loads numpy.

    assert hand.cards is not None and hand.hero is not None
    seats, preflop, steps = hand.on_flop, hand.streets[0], tuple(_steps(hand))
    oop, ip = flop_ranges(hand, named)
    raisers = [move.player for move in preflop if move.kind == "raise" and move.player in seats]
    played = Spot(
        board="".join(hand.board),
        pot=round(hand.flop_pot / hand.big_blind, _PLACES),
        stack=round(min(map(hand.behind, seats)) / hand.big_blind, _PLACES),
        unit="bb",
        ranges=(oop.text, ip.text),
        seat=seats.index(hand.hero),
        cards=hand.cards,
        action=" ".join(step.written for step in steps),
        raiser=seats.index(raisers[-1]) if raisers else None,
        title=hand.title,
    )
    return Assumptions(played, (oop.name, ip.name), True, SavedHand(hand).lacks_ranges, steps)


def cautions(hand: Hand, spot: Assumptions) -> list[str]:
    """Say how the real hand differs from the game in which it is graded."""
    if isinstance(hand, TypedHand):
        return []
    told, villain = [], 1 - spot.played.seat
    shown = hand.players[hand.on_flop[villain]].cards
    if shown and shown not in read_range(spot.played.ranges[villain]).weights:
        told.append(f"The villain showed {shown}, which is outside the range assumed for them.")
    if spot.is_by_position and (hand.is_straddled or hand.dropped):
        extra = "straddle" if hand.is_straddled else "cash drop"
        told.append(f"The ranges do not allow for the {extra}, though the pot does.")
    if hand.is_tournament:
        told.append("Chips are graded as if they were cash: prizes and bounties are not counted.")
    if sum(map(len, hand.betting())) < sum(map(len, hand.streets[1:])):
        told.append("The last fold, with no bet to call, is not graded. A check is free.")
    return told


def depth_text(hand: Hand) -> str:
    """Why no solved game's ranges fit the hand."""
    assert isinstance(hand, HandHistory)
    deep = f"{depth(hand):,.0f}{' straddles' if hand.is_straddled else 'bb'} deep"
    least, most = SOLVED_DEPTHS
    return f"This hand was {deep}, and the solved ranges serve from {least} to {most}bb."


def ranges_text(spot: Assumptions) -> str:
    if spot.lacks_ranges:
        return "none fit this depth"
    seat = spot.played.seat
    return f"you ({spot.range_names[seat]}), villain ({spot.range_names[1 - seat]})"


def _steps(hand: HandHistory) -> Iterator[Step]:
    """The betting from the flop on. A size is the player's total on the street, in big blinds."""
    for street in hand.betting():
        totals = dict.fromkeys(hand.on_flop, 0.0)
        for move in street:
            totals[move.player] += move.chips
            if move.kind in ("bet", "raise"):
                total = round(totals[move.player] / hand.big_blind, _PLACES)
                written = f"{_LETTERS[move.kind]}{trimmed(total, _PLACES)}c"
                yield Step(move.kind, written=written, size=Relative("chips", total))
            else:
                yield Step(move.kind, written=_LETTERS[move.kind])


def _range_of(given: str, named: PreflopRanges, flop: Sequence[str]) -> NamedRange:
    if found := named.find(given):
        return found
    if not given.strip():
        raise InputError("give a range, or the name of one")
    try:
        weights = read_range(given).weights
    except InputError:
        if any(word in given.lower() for word in ("open", "call", "bet", "limp", "check", " vs")):
            return named.named(given)  # which says the nearest name
        raise
    if not without(weights, tuple(flop)):
        raise InputError("no hand of it can be held on this flop")
    return NamedRange(OWN_RANGE, write_range(weights), is_own=True)
