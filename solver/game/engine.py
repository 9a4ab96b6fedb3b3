"""What an engine does for one game. `solver.engines` chooses which engine that is."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import ClassVar, Literal, NamedTuple, Protocol

from solver.game.best_response import Policy, Strategies
from solver.game.betting import Action, Sizes, State
from solver.game.game import Game
from solver.game.least_loss import Assumed, Departure
from solver.game.matchups import DenseMatchups, SweptMatchups
from solver.game.payoffs import Floats, Payoffs
from solver.progress import Report

Step = Callable[[], None]  # called often during long work, which it may cancel by raising
Locked = Mapping[Action, Floats]  # each hand's chance of each action at one node, of any size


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
        """The least, the shipped and the greatest of `above · x / below · x`.

        `x[action, hand]` is the chance that a hand gets to `state` and takes the action. None if
        the shipped strategy makes the ratio 0/0.
        """


class Engine(ABC):
    """Making one loads no numba, so a stored solution can be played without it."""

    matchups: ClassVar[type[DenseMatchups | SweptMatchups]]
    precision: ClassVar[Literal["<f4", "<f8"]]  # that its strategies are worth storing in
    play_target: float  # of the pot: how exploitable a solution for play may be
    mix_tolerance: ClassVar[float]  # of the pot: how far apart it leaves the EVs in a mix
    curve_sizes: ClassVar[Sizes]  # at which a plot of EV against size is priced
    curve_work: ClassVar[int]  # nodes re-solved for those plots in advance

    def __init__(self, game: Game, threads: int = 1) -> None:
        """The threads are for sharing out runouts, so a single board uses one."""
        self.game, self.payoffs, self.threads = game, self._payoffs_of(game), threads

    def _payoffs_of(self, game: Game) -> Payoffs:
        return Payoffs(game.deal, self.matchups)

    def bytes_a_number(self, target: float) -> int:
        """Of the regrets, in a solve to this target."""
        return 8

    @abstractmethod
    def warm_up(self, target: float) -> None:
        """Compile the kernels for this target, or load them from numba's cache."""

    def warm_up_for_play(self) -> None:
        self.warm_up(self.play_target)

    @abstractmethod
    def solve(self, target: float, polish: bool, report: Report) -> Found:
        """An equilibrium, with replies by the rule. `polish` settles its rare lines, for play."""

    @abstractmethod
    def reply_to(self, after: State, reach: Floats, allowed: Floats, on_step: Step) -> Strategies:
        """The villain's whole strategy after an action of the player's that is not on the menu.

        `reach` is the villain's, and `allowed` the player's values before the action.
        """

    @abstractmethod
    def minimax(self, root: State, seat: int, reach: Floats) -> Strategies:
        """The strategy for `seat`, arriving with `reach`, that gives the other's range least."""

    @abstractmethod
    def best_continuation(
        self, root: State, reach: Floats, locked: Locked, elsewhere: Floats, on_step: Step
    ) -> Strategies:
        """The later strategy of the seat that arrives with `reach` and plays `locked` at `root`.

        It gives the other's range least, when each of those hands may take `elsewhere` instead of
        coming here. That is as `BestResponse.values`.
        """

    @abstractmethod
    def least_loss(self, departure: Departure, on_step: Step) -> Assumed:
        """The hands that lose least by an action, and the play after it."""

    def exact_strategies(self, start: State) -> Strategies | None:
        """An equilibrium by linear programming, or None where that would be slow or unsound."""
        return None

    def near_listed_sizes(self, after: State, reply: Strategies, known: Strategies) -> Strategies:
        """Adjust a reply from `reply_to` so that prices do not jump next to a listed size."""
        return reply

    def all_equilibria(self, start: State, seat: int, shipped: Policy) -> AllEquilibria | None:
        """None where the game is too large to search them."""
        return None

    def curve_actions(self, state: State) -> list[Action]:
        """Smallest first, the menu's sizes among them. Empty where sizes are fixed."""
        if not state.takes_any_size:
            return []
        grid = [state.wager(float(percent)) for percent in self.curve_sizes]
        by_label = {action.label: action for action in (*grid, *state.menu) if action.is_wager}
        return sorted(by_label.values(), key=lambda action: action.chips)
