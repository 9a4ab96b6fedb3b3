"""A build before the flop: what every hand does at one node, graded by the EV that it loses."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cached_property

import msgspec
import numpy as np

from solver.errors import InputError, located
from solver.game.payoffs import Floats
from solver.holdem.cards import CELLS
from solver.holdem.ranges import write_range
from solver.preflop.game import CLASSES
from solver.words import listing, trimmed
from trainer.decks.preflop import bb
from trainer.features.builds.held_range import HeldRange
from trainer.features.builds.records import leak_share
from trainer.features.builds.strategy_text import Notation, read_groups_in
from trainer.features.preflop import telling
from trainer.features.preflop.records import Miss, PreflopBuild, RangeVerdict, worth
from trainer.features.preflop.spot import Solved, Spot
from trainer.grading.problem import Problem
from trainer.records.grades import GRADE_LIMITS, GRADES, NOISE, grade_of
from trainer.records.wording import share

_LONGEST_ADVICE = 70  # characters of range text


class RangeProblem(Problem[PreflopBuild, RangeVerdict]):
    applies_advice = False  # Whether the player may have a verdict's advice applied for them.

    def __init__(
        self, spot: Spot, allowed: float = GRADE_LIMITS["correct"], big_blind: int = 0
    ) -> None:
        self.spot, node = spot, spot.node
        if not spot.chance:
            raise InputError(f"the solution brings no hand of {node.position}'s to {node.key!r}")
        self._advised, self._marked = "", spot.chances
        self.question = PreflopBuild(
            seat=node.seat,
            line=node.key,
            pot=node.pot,
            to_call=node.to_call,
            actions=tuple(move.label for move in spot.moves),
            allowed=allowed,
            position=node.position,
            situation=telling.situation(node),
            big_blind=big_blind,
        )

    @cached_property
    def held(self) -> HeldRange:
        weights = np.where(self.spot.is_held, np.maximum(self.spot.reach.round(2), 0.01), 0.0)
        return HeldRange.from_text(range_text(weights), ())

    def chances(self, text: str) -> Floats:
        """Read a strategy as [action, class]. With one action to name, its hands are enough."""
        moves, hands = self.spot.moves, self.held.hands
        if "=" not in text and len(moves) == 2:
            text = f"{text.replace(';', ',').strip() or ','} = {moves[1].label}"
        example = f"22+, A2s+ = {moves[-1].label}"
        notation = Notation(self.held.selection, self.spot.read, moves[0], example)
        index = {combo: at for at, combo in enumerate(hands)}
        by_combo = np.zeros((len(moves), len(hands)))
        by_combo[0] = 1
        for selection, mix in read_groups_in(notation, text):
            named, parts = [index[c] for c in selection.kept], np.array([*selection.kept.values()])
            stated = np.array([[mix.get(move, 0.0)] for move in moves])
            by_combo[:, named] += parts * (stated - by_combo[:, named])
        chances = self.spot.chances.copy()  # A class that is not asked about plays as it is solved.
        for at, name in enumerate(CLASSES):
            if combos := self.held.cells.get(name):
                chances[:, at] = by_combo[:, [index[combo] for combo in combos]].mean(1)
        return chances

    def text(self, chances: Floats) -> str:
        """Write a strategy so that `chances` reads it back."""
        moves, chances = self.spot.moves, chances * self.spot.is_held
        if len(moves) == 2:
            return f"{range_text(chances[1]) or 'none'} = {moves[1].label}"
        alike: dict[str, list[str]] = {}
        for name, mix in zip(CLASSES, chances.T.round(4).tolist(), strict=True):
            parts = zip(moves[1:], mix[1:], strict=True)
            play = (move.label + f":{trimmed(c, 4)}" * (c < 1) for move, c in parts if c)
            alike.setdefault(" ".join(play), []).append(name)
        groups = (f"{_written(names)} = {play}" for play, names in alike.items() if play)
        return "; ".join(groups) or f"all = {moves[0].label}"

    def loss(self, chances: Floats) -> float:
        """What a strategy loses a hand beyond the solve's error, as a share of the pot."""
        return (
            float(self.spot.present @ (chances * self.spot.clear_losses).sum(0))
            / self.spot.deck.pot
        )

    def read(self, typed: str) -> str:
        return self.text(self.chances(typed))

    def read_shorthand(self, typed: str) -> str:
        return self._advised if self._advised and typed.lower() == "a" else self.read(typed)

    def preview(self, typed: str) -> str:
        return self.in_brief(self.chances(typed))

    def in_brief(self, chances: Floats) -> str:
        """How much of the range takes each action but the first: "all-in with 35% of hands"."""
        shares = self.spot.shares_of(chances)
        parts = [f"{m.name} with {share(s)}" for m, s in zip(self.spot.moves, shares, strict=True)]
        return f"{listing(parts[1:], 'and')} of hands"

    def mark(self, answer: str) -> RangeVerdict:
        spot, chances, pot = self.spot, self.chances(answer), self.spot.deck.pot
        lost, costs = self.loss(chances), spot.present * chances * self.spot.clear_losses
        is_correct = lost <= self.question.allowed + NOISE
        fault, why, advised = "", self._praise(chances), ""
        if not is_correct:
            fault, why, advised = self._advice(chances, costs)
        self._advised, self._marked = advised * self.applies_advice, chances
        by_hand = costs.sum(0)
        return RangeVerdict(
            grade="correct" if is_correct else max(grade_of(lost), GRADES[1], key=GRADES.index),
            leak=lost * pot,
            mean_ev_lost=float(spot.present @ (chances * self.spot.losses).sum(0)),
            starting_pot=pot,
            fault=fault,
            why=why,
            counter=(),
            givers="",
            rows=(),
            is_ev_only=True,
            misses=tuple(
                Miss(CLASSES[at], self._mix(chances, at), self._mix(spot.chances, at), cost)
                for at in np.argsort(-by_hand, kind="stable")
                if (cost := float(by_hand[at])) > NOISE * pot
            ),
            advised=advised,
        )

    def _mix(self, chances: Floats, hand: int) -> dict[str, float]:
        mix = zip(self.spot.moves, chances[:, hand].tolist(), strict=True)
        return {move.label: chance for move, chance in mix if chance}

    def _praise(self, chances: Floats) -> str:
        yours, usual = (1 - self.spot.shares_of(each)[0] for each in (chances, self.spot.chances))
        return f"You play {share(yours)} of hands, and the solution plays {share(usual)}."

    def _advice(self, chances: Floats, costs: Floats) -> tuple[str, str, str]:
        """Find the costliest change of one action for another, and name its costliest hands."""
        moves, best = self.spot.moves, self.spot.losses.argmin(0)
        swaps = {
            (a, b): costs[a] * (best == b) for a in range(len(moves)) for b in range(len(moves))
        }
        wrong, right = max(swaps, key=lambda swap: swaps[swap].sum())
        cost = swaps[wrong, right]
        named = np.argsort(-cost, kind="stable")[: np.count_nonzero(cost)].tolist()
        while len(hands := _written(CLASSES[at] for at in named)) > _LONGEST_ADVICE:
            named.pop()
        fixed = chances.copy()
        fixed[:, named] = np.eye(len(moves))[:, [right]]
        fault = "too loose" if right == 0 else "too tight" if wrong == 0 else "wrong action"
        advice = f"{moves[right].verb} {'with ' * (right > 0)}{hands}"
        advice += f", and don't {moves[wrong].verb}" * (right > 0 and wrong > 0)
        why = f"{fault.capitalize()}: {advice}. {self._praise(chances)}"
        return fault, why, self.text(fixed)

    def amount(self, big_blinds: float) -> str:
        chips = self.question.big_blind
        return trimmed(big_blinds * chips, 1, ",") if chips else bb(big_blinds)

    @property
    def situation(self) -> str:
        node, chips = self.spot.node, self.question.big_blind
        blinds = [f"The blinds are {self.amount(0.5)} and {self.amount(1)}."] * bool(chips)
        you = f"{self.spot.who_you_are(self.amount)}."
        told = telling.story(node, self.amount), telling.stakes(node, self.amount)
        return " ".join([*blinds, you, *told])

    @property
    def ask(self) -> str:
        rest, *moves = self.spot.moves
        return f"Which hands {listing([move.verb for move in moves])}? The rest {rest.kind}."

    @property
    def to_pass(self) -> str:
        return f"lose at most {leak_share(self.question.allowed)} of the pot a hand"

    def cost_of(self, verdict: RangeVerdict) -> str:
        lost = worth(verdict.leak, verdict.starting_pot, self.spot.deck.unit)
        of_pot = leak_share(verdict.leak / verdict.starting_pot)
        return f"It loses {lost} a hand ({of_pot} of the pot)"

    @property
    def story(self) -> list[str]:
        node = self.spot.node
        stacks = zip(node.game.positions, map(self.amount, node.game.stacks), strict=True)
        told = f"The stacks are {', '.join(map(' '.join, stacks))}."
        if len({*node.game.stacks}) == 1:
            told = "All the stacks are the same."
        prizes = f" The prizes are {self.spot.deck.prizes}." * bool(node.game.payouts)
        return [self.situation, told + prizes]

    @property
    def prompt(self) -> list[str]:
        return [self.ask]

    @property
    def how_to(self) -> str:
        moves = self.spot.moves
        if len(moves) == 2:
            return "Type a range, such as 22+, A2s+, KTo+. Put count before it to see its size."
        example = f"QQ+, AK = {moves[-1].label}; 22-JJ = {moves[1].label}"
        return f"Type hands and what they do, as in {example}."

    def told(self, verdict: RangeVerdict, in_full: bool) -> list[str]:
        lines = [f"{verdict.grade.capitalize()}. {self.cost_of(verdict)}.", verdict.why]
        if verdict.grade != "correct":
            lines[0] += f" To be correct, {self.to_pass}."
            lines[1] += " Type a to apply this advice." * self.applies_advice
        if in_full or verdict.grade != "correct":
            usual = np.eye(len(self.spot.moves))[:, self.spot.chances.argmax(0)]
            lines.append(f"The solution, with each hand's usual action: {self.text(usual)}")
        return lines

    @property
    def facts(self) -> dict[str, object]:
        own: dict[str, object] = {
            "kind": "build",
            "classes": [name for name, hands in self.held.classes.items() if hands],
            "hand": None,
            "hands": list(self.held.cells),
            "board": "",
        }
        own |= {"rules": self.spot.deck.rules, "any_size": False}
        return msgspec.structs.asdict(self.question) | own | self.spot.facts

    def verdict_facts(self, verdict: RangeVerdict) -> dict[str, object]:
        """The leak takes a pass over the whole tree, so it is worked out only here."""
        return {
            "grade": verdict.grade,
            "leak": self.spot.solution.leak(self.spot.node, self._marked).total,
            "ev_lost": verdict.mean_ev_lost,
            "ev_unit": self.spot.deck.unit,
            "starting_pot": verdict.starting_pot,
            "why": verdict.why,
            "advice": {"text": verdict.why, "play": verdict.advised} if verdict.advised else None,
            "counter": [],
            "rows": msgspec.to_builtins(verdict.misses),
        }


def range_at(solved: Solved, line: str | None) -> RangeProblem:
    """Make the build after `line`, or where the deck's drills start."""
    deck = solved.deck
    line = deck.line if line is None else line
    if line is None and (seat := deck.seat_named(deck.seat)) is not None:
        own = [spot for spot in solved.spots() if spot.node.seat == seat]
        if not own:
            raise InputError(f"{deck.game.positions[seat]} never has a decision in this deck")
        return RangeProblem(max(own, key=lambda spot: spot.chance))
    with located(key=f"line {line!r}"):
        return RangeProblem(solved.reached(deck.choice_after(line or "")))


def range_text(shares: Floats) -> str:
    """Write a share of each class as a range."""
    return _range_of(dict(zip(CLASSES, shares.round(4).tolist(), strict=True)))


def _written(names: Iterable[str]) -> str:
    return _range_of(dict.fromkeys(names, 1.0))


def _range_of(shares: Mapping[str, float]) -> str:
    return write_range({c: part for name, part in shares.items() if part for c in CELLS[name]})
