"""How often the player took each action, beside how often the equilibrium does."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from solver.game.deal import Deal
from solver.holdem.hand_names import GROUPS, group_of
from trainer.grading.observations import SAME_SIZE_RATIO, nearest
from trainer.records.answer import DecisionAnswer
from trainer.records.decision import Option
from trainer.records.wording import since_card, situation


@dataclass(frozen=True)
class ActionFrequency:
    name: str
    times: int
    player: float
    equilibrium: float


@dataclass(frozen=True)
class HandFrequencies:
    seat: int
    line: str
    hand: str
    times: int
    actions: tuple[ActionFrequency, ...]
    street: str = ""  # If it is set, `line` covers only this street and `hand` names a group.

    def where(self, seat_names: Sequence[str]) -> str:
        return f"{seat_names[self.seat]}, {situation(self.line, street=self.street)}"


def frequencies(records: Iterable[DecisionAnswer], deal: Deal) -> list[HandFrequencies]:
    """Group decisions by seat, line and class, skipping nodes that the equilibrium never reaches.

    A line through several streets seldom repeats, so such decisions are pooled by street and by a
    broad group of hands.
    """
    groups: dict[tuple[int, str, str, str], list[DecisionAnswer]] = {}
    for record in records:
        if record.verdict.chosen.frequency is not None:
            asked = record.question
            hand = group_of(asked.hand_class) if asked.street else asked.hand_class
            key = asked.seat, since_card(asked.line), hand, asked.street
            groups.setdefault(key, []).append(record)

    def order(key: tuple[int, str, str, str]) -> tuple[int, int, int, str, int]:
        seat, line, hand, street = key
        hands = GROUPS if street else [each.hand_class for each in deal[seat]]
        when = deal.street_names.index(street) if street else 0
        return -seat, when, len(line.split()), line, hands.index(hand)

    return [
        HandFrequencies(*key[:3], len(groups[key]), _compare(groups[key]), key[3])
        for key in sorted(groups, key=order)
    ]


def _compare(records: Sequence[DecisionAnswer]) -> tuple[ActionFrequency, ...]:
    options = records[0].verdict.options
    taken = Counter(_group(record.verdict.chosen, options) for record in records)
    expected: dict[str, float] = {}
    for record in records:  # The combos of a class need not play alike.
        for option in record.verdict.options:
            if option.in_equilibrium or not option.action.is_wager:
                name = _group(option, options)
                expected[name] = expected.get(name, 0.0) + (option.frequency or 0) / len(records)
    return tuple(
        ActionFrequency(name, taken[name], taken[name] / len(records), expected.get(name, 0.0))
        for name in {**expected, **taken}
        if taken[name] or expected[name]
    )


def _group(option: Option, options: Sequence[Option]) -> str:
    if not option.action.is_wager:
        return option.kind
    sizes = [each.action for each in options if each.in_equilibrium and each.action.is_wager]
    if not sizes:
        return option.kind
    if near := nearest(option.action, sizes, SAME_SIZE_RATIO):
        return "all-in" if near.all_in else f"{option.kind} ~{near.percent:.0f}%"
    return f"other {option.kind}"
