"""Leaks in whole hands of hold'em, where a node seldom comes twice.

Decisions are pooled by street, by whether a bet is faced, and by the kind of hand. Each verdict has
the solution's frequencies for that very hand, so the pools can span boards, and nothing is solved.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from solver.game.betting import SEATS
from solver.holdem.hand_names import GROUPS, group_of
from trainer.grading.leaks.findings import counted
from trainer.grading.leaks.significance import FALSE_ALARMS, LEEWAY, at_least, at_most
from trainer.records.answer import DecisionAnswer
from trainer.records.leaks import Leak, LeakKind, LeakReport
from trainer.records.wording import how_often, pot_share

Move = Literal["fold", "bet", "raise"]
_ENOUGH = 10  # With fewer decisions than this in a pool, finding no leak there proves nothing.
_FEWEST_SLIPS = 3
_MOST_TOLD = 5
_ALL = "all hands"
# The leak, and an opponent's answer to it, for making a move too seldom and then too often.
_Leaks = tuple[tuple[LeakKind, str], tuple[LeakKind, str]]
_FOLDS: _Leaks = (
    ("over-defending", "stops bluffing, and bets more hands for value"),
    ("under-defending", "bluffs you more"),
)
_BLUFFS: _Leaks = (
    ("under-bluffing", "stops paying off your bets"),
    ("over-bluffing", "calls and raises you more"),
)
_VALUE: _Leaks = (
    ("missing value", "gets to showdown cheaply"),
    ("betting too thin", "raises your bets and attacks your checks"),
)
_TRAPS: _Leaks = _VALUE[0], ("weak checking range", "attacks you when you only check or call")
_BETS = {GROUPS[0]: _TRAPS, **dict.fromkeys(GROUPS[-2:], _BLUFFS)}  # Other groups bet for value.
_PAST = {"fold": "folded", "bet": "bet", "raise": "raised"}


@dataclass(frozen=True)
class _Pool:
    street: str
    move: Move
    group: str
    answers: Sequence[DecisionAnswer]

    @property
    def times(self) -> int:
        return sum(each.verdict.chosen.kind == self.move for each in self.answers)

    @property
    def target(self) -> float:
        """How often the solution makes the move with the same hands at the same nodes."""
        options = (option for each in self.answers for option in each.verdict.options)
        total = sum(each.frequency or 0 for each in options if each.kind == self.move)
        return total / len(self.answers)

    @property
    def is_high(self) -> bool:
        return self.times > self.target * len(self.answers)

    def p_value(self) -> float:
        """Return the binomial tail probability of the player's count, at the mean frequency.

        Each decision has its own frequency, and such a count varies less than a binomial with the
        same mean (Hoeffding, 1956). So the test errs towards reporting no leak.
        """
        times, trials, target = self.times, len(self.answers), self.target
        if abs(times - target * trials) < _FEWEST_SLIPS - 0.5:
            return 1.0
        if self.is_high:
            return at_least(times, trials, min(target + LEEWAY, 1))
        return at_most(times, trials, max(target - LEEWAY, 0))

    @property
    def slips(self) -> list[DecisionAnswer]:
        """The decisions that erred in the leak's direction when the best action did not."""
        return [
            each
            for each in self.answers
            if (each.verdict.chosen.kind == self.move) == self.is_high
            and (each.verdict.best.kind == self.move) != self.is_high
        ]


def street_leaks(answers: Sequence[DecisionAnswer], pot: float = 1.0) -> LeakReport:
    """Find leaks in first attempts against a flawless villain, priced in chips for this `pot`."""
    hands = len({(each.drill.id, each.hand_number) for each in answers})
    pools = list(_pools(answers))
    level = FALSE_ALARMS / max(2 * len(pools), 2)
    failed = [pool for pool in pools if pool.p_value() < level]
    # All hands together show a leak sooner, but a group of hands gives clearer advice.
    named = {(pool.street, pool.move, pool.is_high) for pool in failed if pool.group != _ALL}
    failed = [p for p in failed if p.group != _ALL or (p.street, p.move, p.is_high) not in named]
    failed.sort(key=lambda pool: (-_lost(pool.slips), pool.p_value()))
    told = failed[:_MOST_TOLD]
    slips = {each.id: each for pool in told for each in pool.slips}
    is_enough = sum(len(p.answers) >= _ENOUGH for p in pools if p.group != _ALL) >= len(GROUPS)
    leaks = tuple(_leak(pool, hands, pot) for pool in told)
    price = _lost([*slips.values()]) / max(hands, 1) * pot
    return LeakReport(hands, leaks, price, pot, is_enough, is_floor=True)


def _pools(answers: Sequence[DecisionAnswer]) -> Iterator[_Pool]:
    pooled: dict[tuple[str, Move, str], list[DecisionAnswer]] = defaultdict(list)
    for answer in answers:
        asked, options = answer.question, answer.verdict.options
        if options[0].frequency is None:  # The solution never gets here with this hand.
            continue
        moves: tuple[Move, ...] = ("fold", "raise") if asked.to_call else ("bet",)
        for move in moves:
            if any(option.kind == move for option in options):
                for group in (group_of(asked.hand_class), _ALL):
                    pooled[asked.street, move, group].append(answer)
    return (_Pool(*key, found) for key, found in pooled.items())


def _lost(answers: Sequence[DecisionAnswer]) -> float:
    return sum(each.weight * each.verdict.pots_lost for each in answers)


def _leak(pool: _Pool, hands: int, pot: float) -> Leak:
    kind, answer = (_FOLDS if pool.move == "fold" else _BETS.get(pool.group, _VALUE))[pool.is_high]
    times, trials, target = pool.times, len(pool.answers), pool.target
    held = "" if pool.group == _ALL else f" {'with ' * (pool.move == 'raise')}{pool.group}"
    evidence = counted(_PAST[pool.move] + held, times, trials)
    where = f"On the {pool.street}" + ", facing a bet" * (pool.move != "bet")
    usual = f"{pool.move}s about {how_often(target)}"
    if not LEEWAY < target < 1 - LEEWAY:
        usual = f"{'almost always' if target > 0.5 else 'hardly ever'} {pool.move}s"
    lost = _lost(pool.slips) / hands
    cost = f"That has cost you {pot_share(lost)} of the pot a hand, and an"
    text = (
        f"{where}: you {evidence}. With the same hands the solution {usual}. "
        f"{cost if lost >= 0.0005 else 'An'} opponent who notices {answer}."
    )
    seats = Counter(each.question.seat for each in pool.answers)
    return Leak(kind, max(SEATS, key=seats.__getitem__), "", text, lost * pot, pool.street)
