"""How often the player took each action, beside how often the equilibrium does."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from solver.game.deal import Deal
from solver.holdem.cards import CARDS
from solver.holdem.hand_names import class_step
from trainer.analysis.observations import SAME_SIZE_RATIO, nearest
from trainer.records.answer import DecisionAnswer
from trainer.records.decision import Option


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


def frequencies(records: Iterable[DecisionAnswer], deal: Deal) -> list[HandFrequencies]:
    """By seat, line and class. Nodes that the equilibrium never reaches are left out.

    Lines that differ only in their cards are counted together, with `*` for each card.
    """
    groups: dict[tuple[int, str, str], list[DecisionAnswer]] = {}
    for record in records:
        if record.verdict.chosen.frequency is not None:
            asked = record.question
            line = " ".join("*" if each in CARDS else each for each in asked.line.split())
            groups.setdefault((asked.seat, line, asked.hand_class), []).append(record)

    def order(key: tuple[int, str, str]) -> tuple[int, int, str, int, int]:
        seat, line, hand = key
        classes = [each.hand_class for each in deal[seat]]
        place = classes.index(hand) if hand in classes else -1  # A new card made it.
        return -seat, len(line.split()), line, class_step(hand), place

    return [
        HandFrequencies(*key, len(groups[key]), _compare(groups[key]))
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
