"""The money of one hand, followed action by action. It is counted in cents, and so exactly."""

from __future__ import annotations

from dataclasses import dataclass

from solver.game.betting import Kind


class HandError(Exception):
    """Why a hand cannot be read. It quotes no player's name."""


@dataclass(slots=True, eq=False)
class Seated:
    seat: int
    stack: int
    blind: int = 0
    dead: int = 0
    put_in: int = 0  # over the whole hand
    wagered: int = 0  # on this street, and live
    unlisted: int = 0  # an uncalled bet for which the file has no line
    returned_early: int = 0  # the called part of a bet, if the file returns that as well
    cards: str | None = None
    is_dealt_in: bool = False
    has_folded: bool = False


Act = tuple[Seated, Kind, int]


class Pot:
    def __init__(self, big_blind: int) -> None:
        self.players: list[Seated] = []
        self.streets: list[list[Act]] = [[]]
        self.dropped = 0
        self._to_match = big_blind  # even if the big blind is all-in for less

    @property
    def total(self) -> int:
        return self.dropped + sum(player.put_in for player in self.players)

    def post(self, player: Seated, live: int = 0, dead: int = 0) -> None:
        self._put(player, live + dead)
        player.blind += live
        player.dead += dead
        player.wagered += live
        self._to_match = max(self._to_match, player.wagered)

    def act(self, player: Seated, kind: Kind, amount: int = 0) -> None:
        """For a raise, `amount` is the total raised to."""
        chips = amount - player.wagered if kind == "raise" else amount
        if player.has_folded:
            raise self._fault("a player acts after folding")
        self._put(player, chips)
        player.wagered += chips
        if kind == "fold":
            player.has_folded = True
        elif kind in ("bet", "raise"):
            if player.wagered <= self._highest(player) or (kind == "bet" and self._to_match):
                raise self._fault(f"a {kind} does not fit the bet before it")
            self._to_match = max(self._to_match, player.wagered)
        elif player.wagered != self._to_match and not self._may_fall_short(player):
            raise self._fault(f"a {kind} does not match the bet")
        self.streets[-1].append((player, kind, chips))

    def go_all_in(self, player: Seated, chips: int) -> None:
        """For rooms that do not say whether it is a call, a bet or a raise."""
        if player.wagered + chips <= self._to_match:
            self.act(player, "call", chips)
        else:
            self.act(player, "raise" if self._to_match else "bet", player.wagered + chips)

    def muck(self, player: Seated) -> None:
        """Give up the hand. That is a move only if there is a bet to call."""
        if player.wagered < self._highest(player):
            self.act(player, "fold")
        player.has_folded = True

    def give_back(self, player: Seated, amount: int) -> None:
        others = [each for each in self.players if each is not player]
        uncalled = player.wagered - self._highest(player)
        if amount not in (uncalled, player.put_in - max(each.put_in for each in others)):
            if amount == player.unlisted:  # The line comes late, after the rest of the board.
                player.unlisted = 0
                return
            is_won = all(each.has_folded or not each.is_dealt_in for each in others)
            if not (is_won and amount == player.wagered and uncalled > 0):
                raise self._fault("the bet returned is not the part that was uncalled")
            player.returned_early, amount = amount - uncalled, uncalled
        player.wagered = max(player.wagered - amount, 0)
        player.put_in -= amount

    def next_street(self) -> None:
        self.settle()
        self.streets.append([])
        self._to_match = 0
        for player in self.players:
            player.wagered = 0

    def settle(self) -> None:
        """End a street's betting."""
        top = max(self.players, key=lambda player: player.wagered)
        if uncalled := top.wagered - self._highest(top):
            top.unlisted += uncalled
            self.give_back(top, uncalled)
        for player in self.players:
            is_in = player.is_dealt_in and not player.has_folded
            if is_in and player.wagered < top.wagered and player.put_in < player.stack:
                raise self._fault("a player neither calls nor folds")

    def _may_fall_short(self, player: Seated) -> bool:
        """All-in for less, or level with a big blind that is."""
        is_short = player.wagered < self._to_match
        return is_short and (
            player.put_in == player.stack or player.wagered >= self._highest(player)
        )

    def _highest(self, besides: Seated) -> int:
        return max([each.wagered for each in self.players if each is not besides])

    def _put(self, player: Seated, chips: int) -> None:
        player.is_dealt_in = True
        player.put_in += chips
        if player.put_in > player.stack:
            raise self._fault("a player puts in more than their stack")

    def _fault(self, what: str) -> HandError:
        when = ("before the flop", "on the flop", "on the turn", "on the river")
        return HandError(f"it does not add up: {when[len(self.streets) - 1]}, {what}")
