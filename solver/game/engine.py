"""What an engine does for one game. `solver.engines` chooses which engine that is."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Literal, NamedTuple, Protocol

from solver.game.best_response import Policy, Strategies
from solver.game.betting import Action, Sizes, State
from solver.game.game import Game
from solver.game.matchups import DenseMatchups, SweptMatchups
from solver.game.payoffs import Floats, Payoffs, per_match
from solver.progress import Report

Step = Callable[[], None]  # called often during long work, which it may cancel by raising
Locked = Mapping[Action, Floats]  # each hand's chance of each action at one node, of any size


@dataclass(frozen=True)
class ForcedAction:
    """An action that the solution never takes, and that a share of a range must now take.

    The seat picks the hands that lose least by it. What they lose depends on the reply, and the
    reply on those hands, so the two are found together, as an equilibrium of what follows.
    docs/your-hands.md gives the reasons.

    The payoffs begin at `root`, which follows the action, but have the ranges from before it.
    """

    payoffs: Payoffs
    seat: int  # the seat that takes the action
    root: State
    other_evs: Floats  # each hand's EV by its best other action, in chips over the whole hand
    share: float  # how much of the seat's range must take the action

    @cached_property
    def matches(self) -> Floats:
        return self.payoffs.matches(self.seat, self.payoffs.arriving[1 - self.seat])

    @cached_property
    def held(self) -> Floats:
        """How often the seat holds each hand before the action."""
        met = self.payoffs.arriving[self.seat] * self.matches
        return per_match(met, met.sum(keepdims=True))


class Assumed(NamedTuple):
    taking: Floats  # each hand's chance of the action
    strategies: Strategies  # for both seats, from the root on
    error: float = 0.0  # the exploitability, as a share of the pot that grades use


class Found(NamedTuple):
    start: State  # its rules have any sizes that were searched for
    strategies: Strategies
    iterations: int
    seconds: float  # without compiling or the replies
    # The exploitability, where only the engine can measure it. That is so in a raked game with
    # cards to come, since the first street's strategies do not tell how much rake is paid later.
    error: float | None = None


class AllEquilibria(Protocol):
    """All of one seat's equilibrium strategies."""

    def ratio_range(
        self, state: State, above: Floats, below: Floats
    ) -> tuple[float, float, float] | None:
        """Return the least, the shipped and the greatest value of `above · x / below · x`.

        `x[action, hand]` is the chance that a hand gets to `state` and takes the action. The result
        is None if the shipped strategy makes the ratio 0/0.
        """


class Engine(ABC):
    """Solves one game. Creating an engine loads no numba, so a stored solution needs none."""

    matchups: ClassVar[type[DenseMatchups | SweptMatchups]]
    precision: ClassVar[Literal["<f4", "<f8"]]  # the type that its strategies are stored in
    play_target: float  # of the pot: how exploitable a solution for play may be
    mix_tolerance: ClassVar[float]  # of the pot: how far apart it leaves the EVs in a mix
    curve_sizes: ClassVar[Sizes]  # the sizes that a plot of EV against size shows
    curve_work: ClassVar[int]  # how many nodes may be solved ahead of time for those plots

    def __init__(self, game: Game, threads: int = 1) -> None:
        """The threads are for sharing out runouts, so a single board uses one."""
        self.game, self.payoffs, self.threads = game, self._payoffs_of(game), threads

    def _payoffs_of(self, game: Game) -> Payoffs:
        return Payoffs(game.deal, self.matchups)

    def bytes_a_number(self, target: float) -> int:
        """The bytes that each regret takes in a solve to this target."""
        return 8

    @abstractmethod
    def warm_up(self, target: float) -> None:
        """Compile the kernels for this target, or load them from numba's cache."""

    def warm_up_for_play(self) -> None:
        self.warm_up(self.play_target)

    @abstractmethod
    def solve(self, target: float, polish: bool, report: Report) -> Found:
        """Find an equilibrium whose replies follow the rule of `solver.game.reply_rule`.

        With `polish`, its rare lines are also made precise enough for play.
        """

    @abstractmethod
    def reply_to(self, after: State, reach: Floats, allowed: Floats, on_step: Step) -> Strategies:
        """The villain's whole strategy after an action of the player's that is not on the menu.

        `reach` is the villain's, and `allowed` the player's values before the action.
        """

    @abstractmethod
    def minimax(self, root: State, seat: int, reach: Floats) -> Strategies:
        """Find the strategy of `seat`, arriving with `reach`, that pays the other seat least."""

    @abstractmethod
    def best_continuation(
        self, root: State, reach: Floats, locked: Locked, elsewhere: Floats, on_step: Step
    ) -> Strategies:
        """Find the best later play for a seat that arrives with `reach` and plays `locked`.

        The best play pays the opponent's range least, given that each opposing hand may stay away
        from `root` and take its value in `elsewhere`. Those values are totals, like those of
        `BestResponse.values`.
        """

    @abstractmethod
    def least_loss(self, forced: ForcedAction, on_step: Step) -> Assumed:
        """Find the hands that lose least by an action, and both seats' play after it."""

    def exact_strategies(self, start: State) -> Strategies | None:
        """An equilibrium by linear programming, or None where that would be slow or unsound."""
        return None

    def near_listed_sizes(self, after: State, reply: Strategies, known: Strategies) -> Strategies:
        """Adjust a reply from `reply_to` so that prices do not jump next to a listed size."""
        return reply

    def all_equilibria(self, start: State, seat: int, shipped: Policy) -> AllEquilibria | None:
        """Return the set of the seat's equilibria, or None if it is too large to search."""
        return None

    def curve_actions(self, state: State) -> list[Action]:
        """List the sizes to plot EV against, smallest first and with the menu's among them.

        The list is empty where sizes are fixed.
        """
        if not state.takes_any_size:
            return []
        grid = [state.wager(float(percent)) for percent in self.curve_sizes]
        by_label = {action.label: action for action in (*grid, *state.menu) if action.is_wager}
        return sorted(by_label.values(), key=lambda action: action.chips)
