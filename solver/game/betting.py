"""The betting: who is to act, what they may do, and what it costs. It sees no hand."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache, reduce
from typing import Literal, NamedTuple

from solver.errors import InputError
from solver.game.sizes import ALL_IN as ALL_IN
from solver.game.sizes import Relative, Size
from solver.holdem.cards import CARDS, FULL_BOARD, Board
from solver.words import trimmed

OOP, IP = 0, 1
SEATS = (OOP, IP)
SEAT_NAMES = ("oop", "ip")
MIN_BET_PERCENT = 1.0
_FLOAT_SLACK = 1e-9
_ANY_CARD = "?"

Sizes = tuple[float, ...]
Listed = tuple[Size, ...]  # as a deck gives them
Kind = Literal["check", "fold", "call", "bet", "raise", "card"]


@lru_cache(1024)
def format_percent(percent: float) -> str:
    return trimmed(percent, 2)


class StreetSizes(NamedTuple):
    bets: tuple[Listed, Listed]
    raises: tuple[Listed, Listed]


@dataclass(frozen=True)
class Rules:
    """The pot, the stack and the sizes of a game. Each pair of lists is indexed by seat."""

    pot: float
    stack: float
    bets: tuple[Listed, Listed] = ((), ())
    raises: tuple[Listed, Listed] = ((), ())
    max_raises: int = 3
    streets: int = 1
    fixed_sizes: bool = False
    # IP's bets as the size search found them. Offering these would give the answer away.
    found_bets: Sizes = ()
    # The sizes of each later street. Without them, `bets` and `raises` hold on every street.
    later_sizes: tuple[StreetSizes, ...] = ()
    # The later streets' sizes while an earlier one is solved, where fewer sizes save much time. A
    # street has its `later_sizes` once its card is known, and `LaterStreetEngine` gives them to a
    # river as soon as the turn's is.
    lookahead_sizes: tuple[StreetSizes, ...] = ()
    unit: str = ""  # what a chip is called, if anything. It changes no figure.
    # By `State.key`: the sizes at single nodes, whatever the lists and `max_raises` say.
    sizes_at: tuple[tuple[str, Sizes], ...] = ()
    board: Board = ()  # at the start. With one, a card is dealt between the streets.
    rake: float = 0.0  # the house's share of the final pot, from 0 to 1
    rake_cap: float = math.inf  # the most that it takes, in chips

    @cached_property
    def sizes_by_key(self) -> dict[str, Sizes]:
        return dict(self.sizes_at)

    @property
    def is_raked(self) -> bool:
        return self.rake > 0 and self.rake_cap > 0

    @property
    def has_relative_sizes(self) -> bool:
        streets = map(self.sizes_on, range(self.streets))
        lists = [each for kind in (*streets, *self.lookahead_sizes) for each in kind]
        return any(isinstance(size, Relative) for oop, ip in lists for size in oop + ip)

    def rake_on(self, pot: float) -> float:
        return min(self.rake * pot, self.rake_cap)

    def has_more_sizes_on(self, street: int) -> bool:
        """Whether a later street is played with other sizes than an earlier one's solve gave it."""
        return bool(self.lookahead_sizes) and self.lookahead_sizes[street - 1] != self.sizes_on(
            street
        )

    def sizes_on(self, street: int) -> StreetSizes:
        if street and self.later_sizes:
            return self.later_sizes[street - 1]
        return StreetSizes(self.bets, self.raises)


@dataclass(frozen=True)
class Action:
    """One entry of a line: what a seat does, or a card that is dealt."""

    kind: Kind
    chips: float = 0.0  # what this action puts in
    percent: float = 0.0  # of a bet or raise
    all_in: bool = False  # a bet or raise of the whole stack
    card: str = ""

    @property
    def is_wager(self) -> bool:
        return self.kind in ("bet", "raise")

    @property
    def label(self) -> str:
        """The action as a line writes it."""
        if self.all_in:
            return "a"
        if self.is_wager:
            return self.kind[0] + format_percent(self.percent)
        return self.card or ("x" if self.kind == "check" else self.kind[0])

    @property
    def exact_label(self) -> str:
        """Like `label`, but keeps every digit of the size."""
        if self.is_wager and not self.all_in and round(self.percent, 2) != self.percent:
            return f"{self.kind[0]}{self.percent!r}"
        return self.label


@dataclass(frozen=True, eq=False)
class State:
    """A point in the betting. `State(rules)` is the start of a hand."""

    rules: Rules
    parent: State | None = field(default=None, repr=False)
    line: tuple[Action, ...] = ()
    key: str = ""  # the line with exact sizes; it reads back as this state
    seat: int = OOP  # to act; after a fold, the winner
    spent: tuple[float, float] = (0.0, 0.0)
    street: int = 0
    spent_before_street: float = 0.0
    wagers: int = 0  # bets and raises on this street
    is_over: bool = False
    awaits_card: bool = False  # The last street's betting is done, and nobody acts until `dealt`.
    cards: Board = ()  # those dealt in the line

    @property
    def text(self) -> str:
        return " ".join(action.label for action in self.line)

    @property
    def pot(self) -> float:
        return self.rules.pot + sum(self.spent)

    @property
    def rake(self) -> float:
        """The chips that the house takes if the hand ends here. An uncalled bet is not raked."""
        return self.rules.rake_on(self.rules.pot + 2 * min(self.spent))

    @property
    def raked_pot(self) -> float:
        """What the winner collects if the hand ends here."""
        return self.pot - self.rake

    @property
    def pot_to_win(self) -> float:
        """What the seat to act wins if it puts in the call, or more, and then takes the pot."""
        return self.pot - self.rules.rake_on(self.pot + self.to_call)

    @property
    def pot_odds(self) -> float:
        """The equity that a call needs if no more is bet."""
        return self.to_call / (self.pot_to_win + self.to_call)

    @property
    def grading_pot(self) -> float:
        """The pot that grades use: that at the start of the street, or of a toy game's hand."""
        return self.rules.pot + 2 * self.spent_before_street * bool(self.rules.board)

    @property
    def board(self) -> Board:
        return self.rules.board + self.cards

    @property
    def cards_left(self) -> Board:
        """The cards that may come next, if one is due: between streets, or after an all-in."""
        is_due = self.awaits_card or (self.is_showdown and 0 < len(self.board) < FULL_BOARD)
        return tuple(card for card in CARDS if card not in self.board) if is_due else ()

    @property
    def street_start(self) -> State:
        """The state after the last card that was bet on, or else the start of the hand."""
        state = self
        while state.parent and (state.is_over or not state.line[-1].card):
            state = state.parent
        return state

    @property
    def to_call(self) -> float:
        return self.spent[1 - self.seat] - self.spent[self.seat]

    @property
    def is_fold(self) -> bool:
        return self.is_over and self.line[-1].kind == "fold"

    @property
    def is_showdown(self) -> bool:
        return self.is_over and self.line[-1].kind != "fold"

    @property
    def is_choice(self) -> bool:
        return len(self.menu) > 1

    def behind(self, seat: int) -> float:
        return self.rules.stack - self.spent[seat]

    @property
    def listed_sizes(self) -> Sizes:
        """The deck's sizes for this node, in per cent; none if the seat may not bet or raise."""
        if self.is_over or self.awaits_card or self.spent[1 - self.seat] >= self.rules.stack:
            return ()
        if self.key in self.rules.sizes_by_key:
            return self.rules.sizes_by_key[self.key]
        bets, raises = self.rules.sizes_on(self.street)
        if self.rules.lookahead_sizes and _ANY_CARD in self.cards:
            bets, raises = self.rules.lookahead_sizes[self.street - 1]
        if self.wagers > self.rules.max_raises:
            return ()
        return tuple(map(self.percent_of, (raises if self.wagers else bets)[self.seat]))

    def percent_of(self, size: Size) -> float:
        """The size in per cent of the pot here, whatever the minimum and the stack allow."""
        if not isinstance(size, Relative):
            return size
        rules, other = self.rules, 1 - self.seat
        faced, streets_left = (
            self.spent[other] - self.spent_before_street,
            rules.streets - self.street,
        )
        return size.percent(self.pot + self.to_call, faced, self.behind(other), streets_left)

    @property
    def takes_any_size(self) -> bool:
        if self.rules.fixed_sizes or not self.listed_sizes:
            return False
        return not self.wager(self.min_percent).all_in

    @property
    def max_percent(self) -> float:
        return 100 * (self.behind(self.seat) - self.to_call) / (self.pot + self.to_call)

    @property
    def min_percent(self) -> float:
        if self.wagers:  # Heads up, the previous increment is what there is to call.
            least = 100 * self.to_call / (self.pot + self.to_call)
        else:  # A real bet of one big blind can be less.
            least = min((MIN_BET_PERCENT, *self.rules.sizes_by_key.get(self.key, ())))
        return min(least, self.max_percent)

    def wager(self, percent: float) -> Action:
        """A bet or raise, lifted to the minimum and capped at the stack."""
        kind: Kind = "raise" if self.wagers else "bet"
        percent, most = max(percent, self.min_percent), self.max_percent
        if percent >= most - _FLOAT_SLACK or format_percent(percent) == format_percent(most):
            return Action(kind, self.behind(self.seat), most, all_in=True)
        return Action(kind, self.to_call + (self.pot + self.to_call) * percent / 100, percent)

    @cached_property
    def offered(self) -> tuple[Action, ...]:
        """The actions that a player is shown."""
        return self._actions(self.listed_sizes)

    @cached_property
    def menu(self) -> tuple[Action, ...]:
        """The actions that strategies cover and that "best" is taken over."""
        if self.rules.found_bets and self.seat == IP and not self.is_over:
            return self._actions(self.listed_sizes + self.rules.found_bets)
        return self.offered

    @cached_property
    def children(self) -> tuple[State, ...]:
        return tuple(self._apply(action) for action in self.menu)

    def after(self, action: Action) -> State:
        if action.card:
            return self.dealt(action.card)
        if action in self.menu:
            return self.children[self.menu.index(action)]
        return self._apply(action)

    def dealt(self, card: str) -> State:
        if card in self.board:
            raise InputError(f"{card} is already on the board")
        if card not in self.cards_left:
            raise InputError("no card is dealt here")
        return self._with_card(card)

    @cached_property
    def past_card(self) -> State:
        """The state after any card that is due, since the betting is the same after each."""
        return self._with_card(_ANY_CARD) if self.awaits_card else self

    def walk(self) -> Iterator[State]:
        """This state and all that the menus lead to before a card, each before its children."""
        pending = [self]
        while pending:
            state = pending.pop()
            yield state
            pending.extend(reversed(state.children))

    def history(self) -> list[State]:
        """Every state from the start of the hand to this one."""
        states = [self]
        while (parent := states[-1].parent) is not None:
            states.append(parent)
        return states[::-1]

    def under(self, rules: Rules) -> State:
        """The state that the same line leads to under other rules."""
        return reduce(State.after, self.line, State(rules))

    def _with_card(self, card: str) -> State:
        line, cards = (*self.line, Action("card", card=card)), (*self.cards, card)
        key = f"{self.key} {card}"
        return replace(self, parent=self, line=line, key=key, awaits_card=False, cards=cards)

    def _actions(self, sizes: Sizes) -> tuple[Action, ...]:
        if self.is_over or self.awaits_card:
            return ()
        wagers, least = {}, self.min_percent
        for action in map(self.wager, sorted({max(size, least) for size in sizes})):
            wagers[action.label] = action
            if action.all_in:  # as are all the larger ones
                break
        if self.wagers:
            return (Action("fold"), Action("call", self.to_call), *wagers.values())
        return (Action("check"), *wagers.values())

    def _apply(self, action: Action) -> State:
        other = 1 - self.seat
        # Set outright where possible, so that rounding never leaves a sliver to call or behind.
        if action.kind == "call":
            total = self.spent[other]
        else:
            total = self.rules.stack if action.all_in else self.spent[self.seat] + action.chips
        seat, street, before = other, self.street, self.spent_before_street
        wagers, is_over = self.wagers + action.is_wager, action.kind == "fold"
        if action.kind == "call" or (action.kind == "check" and self.seat == IP):
            if street == self.rules.streets - 1 or total >= self.rules.stack:
                street, is_over = self.rules.streets - 1, True
            else:
                seat, street, before, wagers = OOP, street + 1, total, 0
        return State(
            self.rules,
            parent=self,
            line=(*self.line, action),
            key=f"{self.key} {action.exact_label}".lstrip(),
            seat=seat,
            spent=(total, self.spent[IP]) if self.seat == OOP else (self.spent[OOP], total),
            street=street,
            spent_before_street=before,
            wagers=wagers,
            is_over=is_over,
            awaits_card=bool(self.rules.board) and street > self.street and not is_over,
            cards=self.cards,
        )
