"""Walking a solved tree, and supposing that one seat played it differently."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from solver.game.best_response import FixedResponse, Reach, Strategies
from solver.game.betting import OOP, SEAT_NAMES, SEATS, Action, State
from solver.game.engine import Step
from solver.game.lines import read_line
from solver.game.payoffs import Floats, per_match
from solver.holdem.cards import CELLS, cell_of, live_combos
from trainer.drill.context import Options
from trainer.grading.buckets import Buckets
from trainer.grading.grader import Grader
from trainer.grading.observations import translations
from trainer.records.grades import NOISE
from trainer.records.villain import SUPPOSED, Fix, VillainSpec
from trainer.villains.flawed import equilibrium_play


def explorer_near(gto: Grader, near: State | None, on_step: Step = lambda: None) -> Explorer:
    """Open at the listed node closest to `near`, solving its street if need be."""
    if near is None:
        return Explorer(gto)
    start = read_line(gto.start, near.street_start.key)
    return Explorer(gto.reach(start, near.seat, on_step), near, near.seat)


class Explorer:
    """A position in one street of hold'em, or in a whole toy game.

    The player can suppose other frequencies for one seat, and the other seat then plays its best
    response.
    """

    def __init__(self, gto: Grader, near: State | None = None, player: int = OOP) -> None:
        """`near` must be on the grader's street. Later streets are solved for `player`'s seat."""
        self.gto, self.player = gto, player
        self.state = _past_forced(gto.start) or gto.start
        for _, translated in translations(near or gto.start, gto.start):
            self.state = translated if translated.is_choice else self.state
        # With cards to come, pricing a change would take a new solve of the other streets.
        self.can_suppose = not gto.deck.game.deal.has_cards_to_come
        self.reset()

    def reset(self) -> None:
        self.supposed_seat: int | None = None
        self._suppose({})

    def strategy(self, state: State) -> Floats:
        if self.supposed_seat in (None, state.seat):
            return self.grader.villain(state)
        return self.grader.best_play(state)

    def reach(self, seat: int) -> Floats:
        """The seat's range here, by its own play alone."""
        return Reach.of(self.gto.equilibrium.payoffs, seat, self.strategy)(self.state)

    def shares_left(self) -> list[list[float]]:
        """For each seat, the share of each hand's dealt weight that reaches this node."""
        weights = self.gto.equilibrium.payoffs.weights
        return [per_match(self.reach(seat), weights[seat]).tolist() for seat in SEATS]

    def evs(self) -> Floats:
        """The EVs of the seat to act, [action, hand], if both seats play on as shown."""
        payoffs, state = self.gto.equilibrium.payoffs, self.state
        if not self.can_suppose:  # For later streets, a solution keeps only best-play values.
            return self.gto.responses[state.seat].evs(state, state.menu)
        return FixedResponse(payoffs, state.seat, self.strategy, self.strategy).evs(
            state, state.menu
        )

    @property
    def gain(self) -> float:
        """What the best response wins a hand, beyond the value of the game."""
        if self.supposed_seat is None:
            return 0.0
        seat = 1 - self.supposed_seat
        return max(0.0, self.grader.best_value(seat) - self.gto.best_value(seat))

    def biggest_change(self) -> tuple[State, int, Action] | None:
        """The node, hand and action by which the best response gains most."""
        found, most = None, NOISE * self.state.rules.pot
        for state in self.gto.start.walk():
            if state.is_choice and self.supposed_seat == 1 - state.seat:
                values = np.array(
                    [self.grader.responses[state.seat].values(c) for c in state.children]
                )
                gains = values.max(0) - (values * self.gto.villain(state)).sum(0)
                gains *= self.gto.equilibrium.own_reach(state)
                buckets = Buckets(self.gto.deal[state.seat])
                if (by_class := buckets.total(gains)).max() > most:
                    most = by_class.max()
                    hand = int(np.where(buckets.of == by_class.argmax(), gains, -1).argmax())
                    best = self.grader.best_play(state)[:, hand].argmax()
                    found = state, hand, state.menu[best]
        return found

    def suppose(self, hand: int, action: int, chance: float, whole_class: bool = False) -> None:
        """Set how often a hand takes an action. The other actions keep their proportions."""
        state = self.state
        if state.seat != self.supposed_seat:
            self.reset()
        chances, reach = self.strategy(state), self.reach(state.seat)
        buckets = Buckets(self.gto.deal[state.seat])
        mixes = buckets.mean(chances, reach) if whole_class else chances.copy()
        picked = buckets.of[hand] if whole_class else hand
        others = np.arange(len(chances)) != action
        guides = (mixes[:, picked], self.gto.villain(state).sum(1), np.ones(len(chances)))
        rest = next(guide * others for guide in guides if (guide * others).any())
        chance = min(max(chance, 0.0), 1.0)
        mixes[:, picked] = per_match(rest * (1 - chance), np.array(rest.sum())) + chance * ~others
        chances = buckets.spread(chances, reach, mixes) if whole_class else mixes
        self.supposed_seat = state.seat
        self._suppose(self._supposed | {state.key: chances})

    def drill_options(self) -> Options:
        """Options for a drill from this node.

        A supposed seat becomes the villain. If it is the seat to act, the drill starts from the
        deal instead.
        """
        if self.supposed_seat is None:
            return Options(line=self.state.key)
        fixes = tuple(fix for key in self._supposed for fix in self._fixes_at(key))
        return Options(
            seat=SEAT_NAMES[1 - self.supposed_seat],
            line=None if self.state.seat == self.supposed_seat else self.state.key,
            own_villain=VillainSpec(
                SUPPOSED, fixes=fixes, blurb="plays as you set in the explorer"
            ),
        )

    def following(self, action: int) -> State | None:
        """The next choice after the action, or where a card is due; None if the hand ends first."""
        return _past_forced(self.state.children[action])

    def go(self, action: int) -> bool:
        """Move to the next choice. Returns False if this street has none."""
        if (following := self.following(action)) and following.is_choice:
            self.state = following
        return following is self.state

    def preceding(self) -> tuple[State, int] | None:
        """The choice before, on any street, and the action that was taken there."""
        history = self.state.history()
        for before, after in zip(history[-2::-1], history[::-1], strict=False):
            if before.is_choice:
                return before, before.menu.index(after.line[-1])
        return None

    def back(self) -> int | None:
        """Move to the previous choice, if it is on this street. Returns the action taken there."""
        if (found := self.preceding()) is None or found[0].board != self.state.board:
            return None
        self.state, action = found
        return action

    def at(self, state: State, on_step: Step) -> Explorer:
        """Return an explorer on another street, solving it if need be. Any thread may call this."""
        explorer = Explorer(self.gto.reach(state, self.player, on_step), None, self.player)
        explorer.state = _past_forced(state) or state
        return explorer

    def _suppose(self, supposed: Strategies) -> None:
        equilibrium = self.gto.equilibrium

        def villain(state: State) -> Floats:
            known = supposed.get(state.key)
            return equilibrium_play(equilibrium, state) if known is None else known

        self._supposed = supposed
        self.grader = self.gto.against(villain) if supposed else self.gto

    def _fixes_at(self, key: str) -> list[Fix]:
        state = read_line(self.gto.start, key)
        chances, holdings = self._supposed[key], self.gto.deal[state.seat]
        hands_by_mix: dict[tuple[float, ...], list[str]] = {}
        is_changed = (chances != equilibrium_play(self.gto.equilibrium, state)).any(0)
        for hand in np.flatnonzero(is_changed):
            mix = tuple(chances[:, hand].tolist())
            hands_by_mix.setdefault(mix, []).append(holdings[hand].name)
        line, labels = tuple(state.text.split()), [action.label for action in state.menu]
        return [
            Fix(line, tuple(hands), tuple(zip(labels, mix, strict=True)))
            for mix, hands in hands_by_mix.items()
        ]


def _past_forced(state: State) -> State | None:
    while len(state.menu) == 1:
        state = state.children[0]
    return None if state.is_over else state


class Row(NamedTuple):
    name: str
    hand: int | None  # its index in the range; for a class, the index of its likeliest hand
    chances: Floats  # by action, as are the EVs, which are NaN where they have no meaning
    evs: Floats
    equity: float  # against the other seat's range here; NaN if that is empty
    absence: str = ""  # why it is not here, if it is not


class NodeRows:
    """The explorer's node as rows, either of hand classes or of the combos in one cell."""

    def __init__(self, explorer: Explorer) -> None:
        state, deal = explorer.state, explorer.gto.deal
        payoffs = explorer.gto.equilibrium.payoffs
        self._board, self._holdings = deal.board, deal[state.seat]
        self._chances, self._evs = explorer.strategy(state), explorer.evs()
        self._reach = explorer.reach(state.seat)
        self._is_dealt = payoffs.matches(state.seat, payoffs.weights[1 - state.seat]) > 0
        self._is_dealt &= payoffs.weights[state.seat] > 0
        facing = explorer.reach(1 - state.seat)
        self._matches = payoffs.matches(state.seat, facing)
        equities = payoffs.equity(state.seat, state.street, facing)
        self._equities = np.where(self._matches > 0, equities, np.nan)

    @property
    def first_hand(self) -> int:
        """The best hand that gets here, or else the best that can be dealt."""
        return max(
            range(len(self._holdings)),
            key=lambda at: (self._reach[at] > 0, self._is_dealt[at], self._holdings[at].hand_rank),
        )

    def overall(self) -> Floats:
        """How often the whole range takes each action; NaN if no hand gets here."""
        present = self._reach * self._matches
        if not present.any():  # The other seat never comes here, so it blocks nothing.
            present = self._reach * self._is_dealt
        return per_match(self._chances @ present, np.array(present.sum()), otherwise=np.nan)

    def classes(self) -> list[Row]:
        buckets, has_ev = Buckets(self._holdings), np.isfinite(self._evs[0])
        chances = buckets.mean(self._chances, self._reach)
        weights = (
            np.where(buckets.total(self._reach * has_ev)[buckets.of] > 0, self._reach, 1) * has_ev
        )
        means = buckets.mean(np.nan_to_num([*self._evs, self._equities]), weights)
        means[:, buckets.total(has_ev) == 0] = np.nan
        rows = []
        for bucket, name in enumerate(buckets.names):
            hand = int(np.where(buckets.of == bucket, self._reach * self._is_dealt, -1).argmax())
            evs, equity = means[:-1, bucket], means[-1, bucket]
            rows.append(Row(name, hand, chances[:, bucket], evs, equity, self._absence(hand)))
        return rows

    def combos(self, cell: str) -> list[Row]:
        indices = {holding.name: index for index, holding in enumerate(self._holdings)}
        nothing, rows = np.zeros(len(self._chances)), []
        live = live_combos(cell, self._board)
        for combo in CELLS[cell]:
            if (hand := indices.get(combo)) is not None and combo in live:
                figures = self._chances[:, hand], self._evs[:, hand], self._equities[hand]
                rows.append(Row(combo, hand, *figures, self._absence(hand)))
            else:
                absence = "not in the range" if combo in live else "cannot be dealt"
                rows.append(Row(combo, None, nothing, nothing + np.nan, np.nan, absence))
        return sorted(rows, key=lambda row: bool(row.absence))

    def cells(self) -> dict[str, Floats]:
        """How often each cell that gets here takes each action."""
        totals: dict[str, Floats] = {}
        masses = (self._chances * self._reach * self._is_dealt).T
        for holding, mass in zip(self._holdings, masses, strict=True):
            totals[cell_of(holding.name)] = totals.get(cell_of(holding.name), 0) + mass
        return {cell: mass / mass.sum() for cell, mass in totals.items() if mass.any()}

    def _absence(self, hand: int) -> str:
        if not self._is_dealt[hand]:
            return "cannot be dealt"
        return "" if self._reach[hand] else "never gets here"
