"""A solved game, ready to be played. Looking up never solves: only `prepare` and `reach` do."""

from __future__ import annotations

import threading
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Protocol

import numpy as np

from solver.errors import InputError
from solver.game.best_response import BestResponse, FixedResponse, Strategies, as_policy
from solver.game.betting import OOP, SEATS, State
from solver.game.engine import Engine, Step
from solver.game.mixes import absent_hands, mix_gaps
from solver.game.payoffs import Floats, Payoffs
from solver.game.situation import Bend
from solver.holdem.cards import CARDS, FULL_BOARD
from solver.postflop.engine import LaterStreetEngine, PostflopEngine
from solver.postflop.runout_payoffs import RunoutPayoffs
from solver.progress import waiting_for

if TYPE_CHECKING:
    from solver.postflop.play_out import PlayOut

_EQUAL_EVS = 2e-6  # of the pot
# How many of the next street's solutions are kept. A dropped one comes out the same when redone.
STREETS_KEPT = 8
# A street, or its river, may be solved with more sizes than it was valued with, and some hands gain
# by those. So the hands that the solution brings there are not bounded, and the others get this
# much of the pot on top of their bounds.
_NEW_SIZES_WORTH = 0.1
# Where a turn was valued with fewer river sizes than are played, its losses can be out by this
# share of the pot once any bet is called.
_LOOKAHEAD_MARGIN = 0.06
_MIXES_COVERED = 0.95  # of the range at a node
# One hand's EVs can be out by this multiple of the exploitability. The key is the streets left.
_ERRORS_A_HAND = {1: 2, 2: 2, 3: 5}


class NotPreparedError(LookupError):
    """A strategy was looked up on a line that `prepare` has not been given."""


class RangeAssumer(Protocol):
    """Takes over where a real villain does what the solution never does, and assumes its range."""

    def assumes_at(self, part: Equilibrium, state: State, seat: int) -> bool:
        """Whether the rest of the hand must be solved afresh from this state."""

    def solve(self, part: Equilibrium, start: State, on_step: Step) -> Equilibrium:
        """Solve the rest of the hand from such a state."""


class Equilibrium:
    """Both seats' strategies over the menu, and the replies to other sizes found so far.

    On a turn or a flop it holds only the first street, and its payoffs hold the counterfactual
    values of the rest. Each later street is an equilibrium of its own, which `reach` solves once
    its card is known.

    Any thread may use it. A strategy is never changed once it is there, so what `responses` have
    worked out from it stays true.
    """

    later_engine: type[PostflopEngine] = LaterStreetEngine
    later_kind: type[Equilibrium] | None = None  # the class of a later street, if it is another
    is_estimate = False  # whether it comes from a quick solve, whose margin is wide

    def __init__(
        self, engine: Engine, start: State, strategies: Strategies, error: float = 0.0
    ) -> None:
        """`error` is the exploitability, as a share of the pot, where that is worth knowing."""
        self.engine, self.payoffs = engine, engine.payoffs
        self.start, self.strategies, self.error = start, strategies, error
        self.responses = [BestResponse.against(self.strategy, self.payoffs, s) for s in SEATS]
        self.earlier: Equilibrium | None = None  # the equilibrium of the street before
        self.player: int | None = None  # on a later street, the seat whose values were bounded
        self.assumer: RangeAssumer | None = None  # Only a hand that was really played has one.
        self.is_guessed = False  # whether a villain's range was assumed, here or earlier
        self._later: dict[tuple[str, int], Equilibrium] = {}  # by first node and player
        # Each player keeps two, with their roots' keys: the street's, and the last typed size's.
        self._flawless: dict[tuple[int, bool], tuple[str, PlayOut]] = {}
        self._lock = threading.Lock()  # guards the strategies and the dictionaries here
        self._solving: dict[str, threading.Lock] = {}  # by action, so that each is solved once

    def strategy(self, state: State) -> Floats:
        """Look up the strategy on a prepared line where the seat to act has kept to the menu."""
        with self._lock:
            if state.key not in self.strategies:
                raise NotPreparedError(state.key)
            return self.strategies[state.key]

    def value(self, seat: int) -> float:
        """What the seat wins on average, where both follow the strategies."""
        own, other = (
            FixedResponse(self.payoffs, each, self.strategy, self.strategy).value(self.start)
            for each in (seat, 1 - seat)
        )
        if not self.payoffs.deal.has_cards_to_come:
            return own
        # Later streets are valued at best play, which flatters both seats about alike.
        shared = pot = self.start.rules.pot
        if self.start.rules.is_raked:
            # The best responses win the pot less the rake, and each gains the error on average.
            shared = sum(each.value(self.start) for each in self.responses) - 2 * self.error * pot
        return (own + shared - other) / 2

    def own_reach(self, state: State) -> Floats:
        """The reach of the seat to act."""
        return self.responses[1 - state.seat].opponent_reach(state)

    def reaches(self, state: State) -> list[Floats]:
        return [self.responses[1 - seat].opponent_reach(state) for seat in SEATS]

    def history(self, state: State) -> list[State]:
        """The states of the line that are on this street."""
        states = state.history()[len(self.start.line) :]
        return [each for each in states if each.cards == self.start.cards]

    def reaches_back_from(self, state: State, seat: int) -> Iterator[Floats]:
        """Yield the seat's reach at the state, and then at each earlier one, back to the deal."""
        yield from map(self.responses[1 - seat].opponent_reach, self.history(state)[::-1])
        yield from (
            self.earlier.reaches_back_from(state, seat)
            if self.earlier
            else [self.payoffs.weights[seat]]
        )

    def tolerance(self, state: State, index: int | None = None) -> float:
        """How many chips apart this solution may leave EVs that are truly equal, at a node.

        The actions of a mix are equal in truth, so the gaps between them measure the error. Given
        a hand's `index`, the result covers that hand's own mix too.
        """
        least = self.engine.mix_tolerance * state.grading_pot
        if state.rules.streets == 1 or not state.rules.board:
            return least
        least = max(least, self._error_of_a_hand(self.error), self.reply_tolerance(state))
        if self._lacks_river_sizes(state):
            least = max(least, _LOOKAHEAD_MARGIN * (state.pot + state.to_call))
        if not (state.is_choice and (reach := self.own_reach(state)).any()):
            return least
        gaps = mix_gaps(self.responses[state.seat].evs(state, state.menu), self.strategy(state))
        order = gaps.argsort()
        covered = reach[order].cumsum().searchsorted(_MIXES_COVERED * reach.sum())
        own = 0.0 if index is None else gaps[index]
        return float(max(least, gaps[order[covered]], own))

    def _lacks_river_sizes(self, state: State) -> bool:
        """Whether the state leads to a river that was valued with its lookahead, from a turn."""
        return (
            len(state.board) == FULL_BOARD - 1
            and self.engine.game.rules.has_more_sizes_on(state.rules.streets - 1)
            and any(each.awaits_card for each in state.walk())
        )

    def forgiven(self, state: State) -> Floats:
        """The `tolerance` of each hand of the seat to act, in pots."""
        hands = range(len(self.payoffs.weights[state.seat]))
        return np.array([self.tolerance(state, hand) / state.grading_pot for hand in hands])

    def reply_tolerance(self, state: State) -> float:
        """Return the error in a hand's EV, in chips, due to typed sizes on this street."""
        if not isinstance(self.payoffs, RunoutPayoffs):
            return 0.0
        errors = (
            self.payoffs.reply_errors.get(each.key, 0.0) * (each.pot - each.to_call)
            for each in self.history(state)
        )
        return self._error_of_a_hand(max(errors, default=0.0) / self.start.grading_pot)

    def _error_of_a_hand(self, exploitability: float) -> float:
        start = self.start
        return (
            _ERRORS_A_HAND[1 + FULL_BOARD - len(start.board)] * exploitability * start.grading_pot
        )

    def card_evs(self, state: State, seat: int) -> dict[str, Floats]:
        """Each hand's EV after each card that can come, in chips. It is NaN for a blocked hand."""
        assert isinstance(self.payoffs, RunoutPayoffs)
        evs = self.payoffs.evs_by_card(seat, state, self.responses[seat].opponent_reach(state))
        return {card: evs[CARDS.index(card)] for card in state.cards_left}

    def card_shares(self, state: State) -> dict[str, float]:
        """OOP's share of the pot after each card that can come, if both ranges get there."""
        payoffs = self.payoffs
        assert isinstance(payoffs, RunoutPayoffs)
        reaches = self.reaches(state)
        met = [reaches[s] * payoffs.matches_by_card(s, reaches[1 - s]) for s in SEATS]
        oop, ip = (
            np.nansum(met[s] * payoffs.evs_by_card(s, state, reaches[1 - s]), 1) for s in SEATS
        )
        pairs = met[OOP].sum(1)
        shared = oop + ip if state.rules.is_raked else pairs * state.pot
        return {
            card: float(1 + (oop[at] - ip[at]) / shared[at]) / 2
            for at, card in enumerate(CARDS)
            if pairs[at] > 0
        }

    def at(self, state: State, seat: int) -> Equilibrium:
        """Look up the equilibrium of the street that the state is on, for a player in the seat."""
        return self._street_of(state, seat, None)

    def is_reached(self, state: State, seat: int) -> bool:
        try:
            return self.at(state, seat).is_prepared(state)
        except NotPreparedError:
            return False

    def reach(self, state: State, seat: int, on_step: Step = lambda: None) -> Equilibrium:
        """Like `at`, but it solves each street and new size of the line. It can take seconds."""
        (found := self._street_of(state, seat, on_step)).prepare(state, on_step)
        return found

    def solved_from(
        self,
        start: State,
        reaches: Sequence[Floats],
        player: int,
        on_step: Step = lambda: None,
        bounds: Floats | None = None,
    ) -> Equilibrium:
        """Solve the rest of the hand, from any node of any rules, with this deal's hands.

        The player's reach may be empty. So far as that can be helped, no hand of the player's is
        paid more than its entry in `bounds`, which are in chips from there on.
        """
        engine = self.later_engine.for_street(self.engine.game, start)
        engine.payoffs.begin_at(start, reaches)
        strategies, error = engine.solve_street(start, player, bounds, on_step)
        fill_unreached(start, engine.payoffs, strategies)
        found = (self.later_kind or type(self))(engine, start, strategies, error)
        found.player = player
        return found

    def played_out(self, root: State, player: int, bend: Bend | None, on_step: Step) -> PlayOut:
        """Solve the streets after `root` roughly, for a villain with this flaw on them, or none.

        One with no flaw is kept, as a shark or a guess at a range brings many ranges to it.
        """
        from solver.postflop.play_out import QUICK, USUAL, PlayOut  # It loads numba.

        def stand_in(due: State) -> Floats:
            return next(filter(np.any, self.reaches_back_from(due, 1 - player)))

        slot = player, root.key == self.start.key
        if not bend and (kept := self._flawless.get(slot)) and kept[0] == root.key:
            return kept[1]
        assert isinstance(self.payoffs, RunoutPayoffs) and isinstance(self.engine, PostflopEngine)
        root = self.engine.as_solved(root)
        usual = [self.responses[1 - seat].opponent_reach for seat in SEATS]
        effort = QUICK if self.engine.is_quick else USUAL
        found = PlayOut(root, self.payoffs, player, usual, stand_in, bend, effort, on_step)
        if not bend:
            self._flawless[slot] = root.key, found
        return found

    def is_prepared(self, state: State) -> bool:
        return not any(map(self._lacks_reply, self.history(state)[1:]))

    def prepare(self, state: State, on_step: Step = lambda: None) -> None:
        """Find the reply to each action of the line that has none. It can take seconds."""
        for after in filter(self._lacks_reply, self.history(state)[1:]):
            with self._lock:
                solving = self._solving.setdefault(after.key, threading.Lock())
            with waiting_for(solving, on_step):
                if self._lacks_reply(after):
                    self._find_reply(after, on_step)

    def _street_of(self, state: State, seat: int, on_step: Step | None) -> Equilibrium:
        """Find the equilibrium that covers the state. It solves only if given an `on_step`."""
        if self.earlier and not (
            self.player == seat and f"{state.key} ".startswith(f"{self.start.key} ")
        ):
            return self.earlier._street_of(state, seat, on_step)
        following = state.history()[len(self.start.line) + 1 :]
        starts = (s for s in following if s.street_start is s or self._is_assumed_at(s, seat))
        if (start := next(starts, None)) is None:
            return self
        with self._lock:
            found = self._later.pop((start.key, seat), None)
        if found is None:
            if on_step is None:
                raise NotPreparedError(start.key)
            if self.assumer and self._is_assumed_at(start, seat):
                found = self.assumer.solve(self, start, on_step)
                found.is_guessed = True
            else:
                found = self._next_street(start, seat, on_step)
                found.is_guessed = self.is_guessed
            found.earlier, found.player, found.assumer = self, seat, self.assumer
        with self._lock:
            found = self._later.setdefault((start.key, seat), found)
            if len(self._later) > STREETS_KEPT:
                del self._later[next(iter(self._later))]
        return found._street_of(state, seat, on_step)

    def _is_assumed_at(self, state: State, seat: int) -> bool:
        return bool(self.assumer and self.assumer.assumes_at(self, state, seat))

    def _next_street(self, start: State, player: int, on_step: Step) -> Equilibrium:
        due = start.parent
        assert due is not None and isinstance(self.payoffs, RunoutPayoffs)
        self.prepare(due, on_step)
        if not self.payoffs.deal.on(start.board).can_be_dealt:
            raise InputError(
                f"no two hands of these ranges can be dealt on {' '.join(start.board)}"
            )
        reaches = self.reaches(due)
        card = CARDS.index(start.cards[-1])
        is_live = self.payoffs.unblocked[1 - player][card]
        if (reaches[1 - player] * is_live).any():
            values = self.payoffs.counterfactual_values[player].get(due.key)
            bounds = values.bounds[card].astype(float) if values else None
            rules = self.engine.game.rules
            gains_sizes = any(map(rules.has_more_sizes_on, range(due.street, rules.streets)))
            if bounds is not None and gains_sizes:
                most = due.pot + due.behind(player)
                is_absent = absent_hands(reaches[player], self.payoffs.weights[player])
                bounds = np.where(is_absent, bounds + _NEW_SIZES_WORTH * due.pot, most)
            return self.solved_from(start, reaches, player, on_step, bounds)
        # Only a flawed villain gets here, so use the last range that it had on this line.
        on_the_way = self.reaches_back_from(due, 1 - player)
        reaches[1 - player] = next(each for each in on_the_way if (each * is_live).any())
        return self.solved_from(start, reaches, player, on_step)

    def _lacks_reply(self, after: State) -> bool:
        # The villain always acts next after a bet or raise, and only those can be off the menu.
        with self._lock:
            if not after.line[-1].is_wager or after.key in self.strategies:
                return False
        return bool(self.own_reach(after).any())  # If it never gets here, it needs no reply.

    def _find_reply(self, after: State, on_step: Step) -> None:
        before = after.parent
        assert before is not None
        # Use a new response, so that a worker thread fills no cache that the screen is reading.
        response = BestResponse.against(self.strategy, self.payoffs, before.seat)
        reach, allowed = response.opponent_reach(before), response.values(before)
        found = self.engine.reply_to(after, reach, allowed, on_step)
        with self._lock:
            self.strategies.update(self.engine.near_listed_sizes(after, found, self.strategies))


def fill_unreached(start: State, payoffs: Payoffs, strategies: Strategies) -> None:
    """Where a hand never arrives its strategy is arbitrary, so make it the best play."""
    responses = [BestResponse.against(as_policy(strategies), payoffs, seat) for seat in SEATS]
    for state in start.walk():
        if state.is_choice and state.key in strategies:
            absent = responses[1 - state.seat].opponent_reach(state) == 0
            evs = np.nan_to_num(responses[state.seat].evs(state, state.menu))
            # Of equal actions take the first, which is the most passive.
            best = (evs >= evs.max(0) - _EQUAL_EVS * state.grading_pot).argmax(0)
            pure = np.eye(len(state.menu))[:, best]
            strategies[state.key] = np.where(absent, pure, strategies[state.key])
