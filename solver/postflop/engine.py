"""The engine for hold'em ranges that are too large for matrices, or have cards to come.

CFR stops improving its reply to a flop action once no hand gains by it, so that reply pays most
hands far too much. Such an action is therefore answered in the way that a typed size is.
"""

from __future__ import annotations

import math
from dataclasses import replace

import numpy as np

from solver.cores import solving_threads
from solver.game.best_response import BestResponse, Reach, Strategies, as_policy
from solver.game.betting import ALL_IN, SEATS, Action, State
from solver.game.engine import Assumed, Engine, ForcedAction, Found, Locked, Step
from solver.game.footprint import check_free_memory, count_nodes
from solver.game.game import Game
from solver.game.matchups import SweptMatchups
from solver.game.mixes import EVERY_HAND_TARGET
from solver.game.payoffs import Floats, Payoffs, per_match
from solver.game.reply_rule import Subgame
from solver.holdem.cards import FLOP_CARDS
from solver.postflop.arrays import Precision, precision_for
from solver.postflop.blending import near_listed_sizes
from solver.postflop.runout_payoffs import RunoutPayoffs
from solver.progress import Report, counting

_MOST_LOWERINGS = 12
_MOST_GAIN = 1e-3  # of the pot, for any hand: an unused action must not come to look the best

# The effort spent on settling a turn's rivers, as multiples of what a turn in mid-hand gets.
_STORED_EFFORT, _REPLY_EFFORT = 2, 4
# A turn is solved with the river's real sizes if its nodes times its hands are at most this many.
_MOST_FOR_REAL_RIVERS = 1_000_000


def reply_to_unused(engine: Engine, start: State, strategies: Strategies, on_step: Step) -> None:
    """Put the new replies in `strategies`, and their values in the engine's payoffs."""
    payoffs, policy = engine.payoffs, as_policy(strategies)
    assert isinstance(payoffs, RunoutPayoffs)
    for state in (state for state in start.walk() if state.is_choice):
        response = BestResponse.against(policy, payoffs, state.seat)
        own, reach = Reach.of(payoffs, state.seat, policy), response.opponent_reach(state)
        if not (own(state).any() and reach.any()):
            continue
        for after in (each for each in state.children if each.is_choice and not own(each).any()):
            allowed, before = response.values(state), payoffs.detached()
            reply = engine.reply_to(after, reach, allowed, on_step)
            del payoffs.reply_errors[after.key]
            subgame = Subgame(payoffs, state.seat, after, reach)
            _hold_to(subgame, reply, allowed)
            if subgame.gains(subgame.pays(reply), allowed).max() <= _MOST_GAIN:
                strategies.update(reply)
            else:  # After an all-in there are no later values to lower, so CFR's reply stays.
                payoffs.counterfactual_values = before.counterfactual_values


def _hold_to(subgame: Subgame, reply: Strategies, allowed: Floats) -> None:
    """Lower the later values of any hand that the reply pays more than it is `allowed`.

    No hand gains by an unused action in equilibrium, so such a gain is the error of the reply.
    """
    payoffs, player = subgame.payoffs, subgame.player
    assert isinstance(payoffs, RunoutPayoffs)
    villain = Reach(subgame.reach, 1 - player, as_policy(reply), subgame.root.key)
    exits = [state for state in subgame.root.walk() if state.awaits_card]
    for _ in range(_MOST_LOWERINGS):  # Folds are not lowered, so one round takes off only a part.
        gain = per_match(np.maximum(subgame.pays(reply) - allowed, 0), subgame.matches)
        for due in exits:
            evs = payoffs.counterfactual_values[player][due.key].evs
            payoffs.set_evs(player, due, evs - gain, villain(due))


class PostflopEngine(Engine):
    """Each method imports what it needs, so that a stored solution plays without loading numba."""

    matchups = SweptMatchups
    precision = "<f4"
    mix_tolerance = 1e-3
    curve_sizes = (10, 25, 50, 75, 100, 150, 250, ALL_IN)
    curve_work = 0
    # A turn in mid-hand can be given a fixed number of iterations, and its rivers left unsettled.
    turn_iterations: int | None = None
    settling_effort = 1
    is_quick = False  # whether a guessed range is found, and played out, with far less work

    def __init__(self, game: Game, threads: int = 1) -> None:
        super().__init__(game, threads)
        self.play_target = game.deal.default_target if game.deal.has_cards_to_come else 5e-5

    @classmethod
    def for_street(cls, game: Game, start: State) -> PostflopEngine:
        """The engine for the rest of a hand of this game, from a state under any rules."""
        return cls(replace(game, rules=start.rules, deal=game.deal.on(start.board)))

    def as_solved(self, state: State) -> State:
        """The same state, in a tree whose later streets have the sizes that this engine solves."""
        lookahead = self.game.rules.lookahead_sizes
        if state.rules.lookahead_sizes == lookahead:
            return state
        return state.under(replace(state.rules, lookahead_sizes=lookahead))

    def curve_actions(self, state: State) -> list[Action]:
        """Before the river there is no plot, as each size on it would take a second."""
        return [] if self.game.deal.has_cards_to_come else super().curve_actions(state)

    def bytes_a_number(self, target: float) -> int:
        return np.dtype(self._precision_for(target)).itemsize

    def warm_up(self, target: float) -> None:
        from solver.postflop.cfr import warm_up

        warm_up(self._precision_for(target), self.game.deal.has_cards_to_come)

    def warm_up_for_play(self) -> None:
        from solver.postflop.cfr import warm_up

        warm_up(np.float32, self.game.deal.has_cards_to_come)

    def solve(self, target: float, polish: bool, report: Report) -> Found:
        from solver.postflop import multi_street, river
        from solver.postflop.resolving import settle_rivers

        if isinstance(payoffs := self.payoffs, RunoutPayoffs):
            start, precision = State(self.game.rules), self._precision_for(target)
            if polish and start.rules.streets == 2:  # A turn has room for finer numbers.
                precision = self._precision_for(min(target, multi_street.POLISH_TO))
            found = multi_street.solve(
                start, payoffs, target, polish, precision, self.threads, report
            )
            if polish and start.rules.streets == 3 and target <= EVERY_HAND_TARGET:
                reply_to_unused(self, start, found.strategies, counting(report, "Finding replies"))
            if polish:
                on_step = counting(report, "Solving the rivers")
                for seat in SEATS:
                    whole = Subgame(payoffs, seat, start, payoffs.weights[1 - seat])
                    own = payoffs.weights[seat]
                    settle_rivers(
                        whole, own, found.strategies, solving_threads(), on_step, _STORED_EFFORT
                    )
            return found
        # The default target, and any that is finer than play's, show the prices that play uses.
        if target < self.play_target or math.isclose(target, self.game.deal.default_target):
            polish, target = True, min(target, self.play_target)
        return river.solve(self.game, self.payoffs, target, polish, report, self.exact_strategies)

    def near_listed_sizes(self, after: State, reply: Strategies, known: Strategies) -> Strategies:
        if self.game.deal.has_cards_to_come:  # The later streets were valued for this very reply.
            return reply
        return near_listed_sizes(after, reply, known)

    def reply_to(self, after: State, reach: Floats, allowed: Floats, on_step: Step) -> Strategies:
        from solver.postflop.replies import reply_to
        from solver.postflop.resolving import Resolve

        subgame = Subgame(self.payoffs, 1 - after.seat, self.as_solved(after), reach)
        if not self.game.deal.has_cards_to_come:
            return reply_to(subgame, allowed, on_step)
        assert isinstance(self.payoffs, RunoutPayoffs)
        if len(after.board) == FLOP_CARDS:
            check_free_memory(self.game)  # Half of the tree, in numbers that are twice as wide.
            # Hands that differ only by suit must have equal bounds, or their suits are not merged.
            allowed = allowed.astype(np.float32).astype(float)
        found = Resolve(subgame, 0 * allowed, allowed, solving_threads(), on_step)
        found.keep_values(subgame.player, reach, _REPLY_EFFORT)
        self.payoffs.reply_errors[after.key] = found.error
        villains = (state for state in after.walk() if state.menu and state.seat == after.seat)
        return {state.key: found.strategies[state.key] for state in villains}

    def solve_street(
        self, start: State, player: int, bounds: Floats | None, on_step: Step
    ) -> tuple[Strategies, float]:
        """Solve a later street, from the reaches that `payoffs` has arriving.

        `bounds` is the most that each of the player's hands should win, in chips from here on.
        Returns the strategies, and their exploitability as a share of this street's pot.
        """
        from solver.postflop.resolving import Resolve

        arriving = self.payoffs.arriving
        subgame = Subgame(self.payoffs, player, self.as_solved(start), arriving[1 - player])
        allowed = None if bounds is None else (bounds - start.spent[player]) * subgame.matches
        iterations = self.turn_iterations if len(start.board) == FLOP_CARDS + 1 else None
        found = Resolve(subgame, arriving[player], allowed, solving_threads(), on_step, iterations)
        for seat in SEATS:
            if arriving[1 - seat].any():
                found.keep_values(seat, arriving[1 - seat], self.settling_effort)
        return found.strategies, found.error

    def minimax(self, root: State, seat: int, reach: Floats) -> Strategies:
        from solver.postflop.replies import minimax

        return minimax(Subgame(self.payoffs, 1 - seat, root, reach), lambda: None)

    def best_continuation(
        self, root: State, reach: Floats, locked: Locked, elsewhere: Floats, on_step: Step
    ) -> Strategies:
        from solver.postflop.continuation import best_continuation

        subgame = Subgame(self.payoffs, 1 - root.seat, root, reach)
        return best_continuation(subgame, locked, elsewhere, on_step)

    def least_loss(self, forced: ForcedAction, on_step: Step) -> Assumed:
        from solver.postflop.least_loss import least_loss

        forced = replace(forced, root=self.as_solved(forced.root))
        return least_loss(forced, solving_threads(), on_step, self.is_quick)

    def _payoffs_of(self, game: Game) -> Payoffs:
        kind = RunoutPayoffs if game.deal.has_cards_to_come else Payoffs
        return kind(game.deal, self.matchups)

    def _precision_for(self, target: float) -> Precision:
        return precision_for(self.game.rules, self.payoffs, target)


class LaterStreetEngine(PostflopEngine):
    """Solves a turn that comes in play with the sizes that its river will be played with.

    A lookahead is there to keep the flop's solve small. On a turn it would put the losses out by
    several per cent of the pot, so it stays only where the real rivers would take too long.
    """

    @classmethod
    def for_street(cls, game: Game, start: State) -> PostflopEngine:
        rules = start.rules
        if len(start.cards) == 1 and len(rules.board) == FLOP_CARDS and rules.lookahead_sizes:
            real = start.under(replace(rules, lookahead_sizes=()))
            most = _MOST_FOR_REAL_RIVERS // sum(map(len, game.deal.weights))
            if count_nodes(real, most) <= most:
                start = real
        return super().for_street(game, start)
