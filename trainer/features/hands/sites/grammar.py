"""One hand's text into a `RealHand`. GGPoker and other rooms write nearly PokerStars' lines.

A line counts as a player's only if it starts with a name from the hand's list of seats, so names
may hold anything. An unknown line is passed over, and the money's check shows if it mattered.
"""

from __future__ import annotations

import re
from functools import lru_cache

from solver.game.betting import Kind
from solver.holdem.cards import CARDS, Board, combo_of
from trainer.features.hands.real_hand import Move, Player, RealHand
from trainer.features.hands.sites.heading import MONEY, cents, read_heading
from trainer.features.hands.sites.payout import Payout, seats_in
from trainer.features.hands.sites.pot import HandError, Pot, Seated
from trainer.features.hands.sites.splitting import DEAL, GG, MOST_LINES, STARS, SUMMARY, Block

_MOST_SEATS = 10
_CARDS = frozenset(CARDS)
_SUITS = str.maketrans("SHDC", "shdc")
_SEAT = re.compile(rf"Seat (\d{{1,2}}): (.+) \({MONEY} in chips(?:, [^()]*)?\)([^:]*)", re.I)
_STREET = re.compile(r"\*\*\* (?:(\w+) )?(FLOP|TURN|RIVER) \*\*\*(.*)", re.I)
_BOARD_SIZES = {"FLOP": 3, "TURN": 4, "RIVER": 5}
# What a player does is put in lower case before it is matched.
_ACTION = re.compile(
    r"(calls|bets|raises|bet & muck|all-?in|return|posts [a-z &]+?|post now|post dead|straddles?)"
    rf" ((?:\S+ )?to )?{MONEY}(?: and .*)?"
)
_KINDS: dict[str, Kind] = {"calls": "call", "bets": "bet", "raises": "raise"}
_SMALL_BLINDS = ("posts small blind", "posts the small blind")
_LIVE_BLINDS = ("posts big blind", "posts the big blind", "posts auto big blind", "post now")
_BOTH_BLINDS = ("posts small & big blinds", "posts small and big blinds", "post dead")
_SHOWN = re.compile(r"\b(?:shows|showed|folds) \[(\w{2,3}) (\w{2,3})\]", re.I)
_DEALT = re.compile(r"Dealt to (.+) \[([^\[\]]*)\]", re.I)
_UNCALLED = re.compile(rf"Uncalled bet (?:of )?\(?{MONEY}\)? returned to (.+)", re.I)
_COLLECTED = re.compile(
    rf"(.+) (?:collected|wins) \(?{MONEY}\)? from (?:the )?(?:\w+ )?pot[-\d .]*", re.I
)
_CASHED_OUT = re.compile(rf"(.+) cashed out the hand for {MONEY}(?: \|.*)?", re.I)
_DROP = re.compile(rf"(?:Cash Drop to Pot ?: total|STP added:|Splash dropped) {MONEY}", re.I)
_SIDE_DEAL = re.compile("insurance|cash(?:e[sd])? ?out", re.I)
_OTHER_LAYOUT = "it is from another site, in a layout that is not read, or it is not in English"


def read_hand(block: Block) -> RealHand:
    """Raises HandError."""
    if block.id is None:
        raise HandError("its first line, which has its number, is missing or not in English")
    if block.site is None or not (block.site in (STARS, GG) or _has_layout(block)):
        raise HandError(_OTHER_LAYOUT)
    return _Reader(block).read(block.site, block.id)


def _has_layout(block: Block) -> bool:
    """Rooms with a layout of their own can still have a first line like PokerStars'."""
    names = {seat[2].strip() for seat in map(_SEAT.fullmatch, block.lines) if seat}
    said = (line.rpartition(": ") for line in block.lines)
    return DEAL in block.lines and any(
        name in names and _is_action(words.lower().removesuffix(".")) for name, _, words in said
    )


class _Reader:
    def __init__(self, block: Block) -> None:
        self._lines, self._heading = block.lines, read_heading(block.heading)
        self._pot = Pot(self._heading.big_blind)
        self._payout = Payout(self._pot)
        self._named: dict[str, Seated] = {}
        self._marked_hero: Seated | None = None
        self._dealt_face_up: list[Seated] = []
        self._small_blind: Seated | None = None
        self._big_blind: Seated | None = None
        self._board: Board = ()
        self._is_straddled = False

    def read(self, site: str, number: str) -> RealHand:
        lines, pot, heading = self._lines, self._pot, self._heading
        if SUMMARY not in lines:
            is_long = len(lines) > MOST_LINES
            raise HandError(f"it is over {MOST_LINES:,} lines" if is_long else "it is cut short")
        end = lines.index(SUMMARY)
        if "hand cancelled" in map(str.lower, lines[:end]):
            raise HandError("the site cancelled it")
        if DEAL not in lines[:end]:
            raise HandError("it has no deal")
        for line in lines[self._read_seats() : end]:
            name, _, said = line.rpartition(": ")
            if player := self._named.get(name):
                self._read_action(player, said.lower().removesuffix("."))
            else:
                self._read_event(line)
        pot.settle()
        self._read_summary(lines[end + 1 :])
        order = self._in_order()
        self._check_cards(order)
        hero, places = self._hero(site), {player: place for place, player in enumerate(order)}
        positions = self._positions(order)
        return RealHand(
            site=site,
            id=number,
            played_at=heading.played_at,
            currency=heading.currency,
            is_tournament=heading.is_tournament,
            big_blind=heading.big_blind / 100,
            players=tuple(
                Player(positions[p], p.stack / 100, p.blind / 100, p.dead / 100, p.cards)
                for p in order
            ),
            hero=places[hero] if hero else None,
            board=self._board,
            streets=tuple(
                tuple([Move(places[who], kind, chips / 100) for who, kind, chips in street])
                for street in pot.streets
            ),
            pot=pot.total / 100,
            won=self._payout.result(hero) / 100 if hero else 0.0,
            dropped=pot.dropped / 100,
            is_straddled=self._is_straddled,
            rake=self._payout.rake / 100,
        )

    def _read_seats(self) -> int:
        """Returns the place of the first line after them."""
        end, cap = 0, self._heading.cap
        for place, line in enumerate(self._lines[: self._lines.index(DEAL)], 1):
            if found := _SEAT.fullmatch(line):
                stack, end = cents(found[3]), place
                player = Seated(int(found[1]), min(stack, cap or stack))
                self._pot.players.append(player)
                self._named[found[2]] = self._named[found[2].strip()] = player
                if "[hero]" in found[4].lower():
                    self._marked_hero = player
        if not 2 <= len(self._pot.players) <= _MOST_SEATS:
            raise HandError(f"it does not list from 2 to {_MOST_SEATS} seats with their chips")
        if len({*self._named.values()}) < len(self._pot.players):
            raise HandError("two of its seats have the same name")
        return end

    def _read_action(self, player: Seated, said: str) -> None:
        if said == "folds":
            self._pot.act(player, "fold")
        elif said == "checks":
            self._pot.act(player, "check")
        elif action := _action_of(said):
            verb, amount = action
            if verb in _KINDS:
                self._pot.act(player, _KINDS[verb], amount)
            elif verb in ("allin", "all-in"):
                self._pot.go_all_in(player, amount)
            elif verb == "return":
                self._pot.give_back(player, amount)
            else:
                self._post(player, verb, amount)
        elif said == "bet & muck folds":
            self._pot.muck(player)
        elif said.startswith(("folds ", "shows ")):
            if said[0] == "f":
                self._pot.act(player, "fold")
            _show(player, said)
        else:
            self._payout.read_deal(player, said)

    def _post(self, player: Seated, verb: str, amount: int) -> None:
        live = 0
        if "straddle" in verb:  # It is written as a total, like a raise.
            live = amount = max(amount - player.wagered, 0)
            self._is_straddled = True
        elif verb in _LIVE_BLINDS:
            # Some converters write a straddle as one more big blind, of a larger size.
            self._is_straddled |= bool(self._big_blind) and amount > self._heading.big_blind
            live, self._big_blind = amount, self._big_blind or player
        elif verb in _BOTH_BLINDS:
            live = min(amount, self._heading.big_blind)
        elif verb in _SMALL_BLINDS and self._is_due_small_blind(player):
            live, self._small_blind = amount, player
        self._pot.post(player, live, dead=amount - live)

    def _is_due_small_blind(self, player: Seated) -> bool:
        """Any other makes up for one that was missed, and is dead."""
        if self._small_blind or not self._big_blind:
            return not self._small_blind
        seats = self._pot.players
        return seats[seats.index(self._big_blind) - 1] is player

    def _read_event(self, line: str) -> None:
        if line[0] == "*" and (found := _STREET.fullmatch(line)):
            if (found[1] or "FIRST").upper() == "FIRST":
                self._deal(found[2].upper(), found[3])
        elif line[9:] in self._named and line[:9].lower() == "dealt to ":
            return
        elif (found := _DEALT.fullmatch(line)) and found[1] in self._named:
            self._take_cards(self._named[found[1]], _cards_in(found[2]))
        elif found := _UNCALLED.fullmatch(line):
            self._pot.give_back(self._player(found[2]), cents(found[1]))
        elif found := _COLLECTED.fullmatch(line):
            self._payout.collect(self._player(found[1]), cents(found[2]))
        elif found := _CASHED_OUT.fullmatch(line):
            self._payout.sell_share(self._player(found[1]), cents(found[2]))
        elif found := _DROP.fullmatch(line):
            self._pot.dropped += cents(found[1])
        elif _is_action(line.rpartition(": ")[2].lower()) and " said, " not in line:
            raise HandError("it does not add up: a player who has no seat acts")
        elif _SIDE_DEAL.search(line) and (names := [*filter(line.startswith, self._named)]):
            name = max(names, key=len)
            self._payout.read_deal(self._named[name], line[len(name) :].strip(": "))

    def _player(self, name: str) -> Seated:
        if name not in self._named:
            raise HandError("it does not add up: a player who has no seat is paid")
        return self._named[name]

    def _take_cards(self, player: Seated, cards: tuple[str, ...]) -> None:
        if not cards:
            return
        if len(cards) != 2 or not _CARDS.issuperset(cards):
            raise HandError("the cards dealt are not two cards of hold'em")
        player.cards, player.is_dealt_in = combo_of(*cards), True
        self._dealt_face_up.append(player)

    def _hero(self, site: str) -> Seated | None:
        """Some files show everyone's cards."""
        dealt = self._dealt_face_up
        for player in (self._marked_hero, self._named.get("Hero"), self._named.get("HERO")):
            if player in dealt:
                return player
        # Other rooms list them by seat, so that nothing tells which are the player's own.
        return dealt[0] if len({*dealt}) == 1 or (dealt and site in (STARS, GG)) else None

    def _deal(self, street: str, written: str) -> None:
        # Some converters add the rake so far, in braces.
        board, size = _cards_in(written.partition("{")[0]), _BOARD_SIZES[street]
        before = board[: size - 1] if size > 3 else ()
        if len(board) != size or {*before} != {*self._board} or not _CARDS.issuperset(board):
            raise HandError(f"the cards of its {street.lower()} cannot be read")
        self._pot.next_street()
        self._board += board[len(before) :]  # GGPoker has shuffled the earlier cards.

    def _check_cards(self, players: list[Seated]) -> None:
        held = [card for p in players if p.cards for card in (p.cards[:2], p.cards[2:])]
        if len({*held, *self._board}) < len(held) + len(self._board):
            raise HandError("it has the same card twice")

    def _read_summary(self, summary: list[str]) -> None:
        pot, seats = self._pot, seats_in(summary, self._named)
        self._payout.settle(summary, seats)
        for player, said in seats.items():
            _show(player, said)
        still_in = sum(each.is_dealt_in and not each.has_folded for each in pot.players)
        if still_in > 1 and len(self._board) < _BOARD_SIZES["RIVER"]:
            raise HandError("it does not add up: it ends before the river with no fold")

    def _in_order(self) -> list[Seated]:
        """Of action after the flop."""
        dealt = sorted((p for p in self._pot.players if p.is_dealt_in), key=lambda p: p.seat)
        if len(dealt) < 2:
            raise HandError("it has only one player")
        if self._big_blind is None:  # The ante has put that player all-in.
            after = dealt.index(self._small_blind) + 1 if self._small_blind else 0
            broke = (p for p in dealt[after:] + dealt[:after] if p.dead == p.stack)
            if (blind := next(broke, None)) is None or blind is self._small_blind:
                raise HandError("nobody posts a big blind")
            self._big_blind = blind
        # With two at the table the small blind has the button, and acts last.
        first = (len(dealt) > 2 and self._small_blind) or self._big_blind
        return dealt[dealt.index(first) :] + dealt[: dealt.index(first)]

    def _positions(self, order: list[Seated]) -> dict[Seated, str]:
        others = [p for p in order if p is not self._small_blind and p is not self._big_blind]
        late = ["BTN", "CO", "HJ", "LJ"][: len(others)]
        early = [f"UTG+{place}" if place else "UTG" for place in range(len(others) - len(late))]
        if len(late) == 4 and not early:
            late[-1] = "UTG"
        named = dict(zip(others, early + late[::-1], strict=True))
        small = "SB" if len(order) > 2 else "BTN"
        return {p: named.get(p) or ("BB" if p is self._big_blind else small) for p in order}


def _cards_in(text: str) -> tuple[str, ...]:
    """A ten can be written `10`, and a card in either case."""
    return tuple(re.findall(r"[^\[\], ]+", text.replace("10", "T").upper().translate(_SUITS)))


def _show(player: Seated, said: str) -> None:
    if not player.cards and (shown := _SHOWN.search(said)):
        cards = _cards_in(" ".join(shown.groups()))
        if _CARDS.issuperset(cards):
            player.cards = combo_of(*cards)


def _is_action(said: str) -> bool:
    return said in ("folds", "checks") or _action_of(said) is not None


@lru_cache(4096)
def _action_of(said: str) -> tuple[str, int] | None:
    if not (found := _ACTION.fullmatch(said)):
        return None
    verb, is_total, figure = found.groups()
    if verb == "bet & muck":  # GGPoker's bet that gives up the hand if it is called
        verb = "raises" if is_total else "bets"
    return verb, cents(figure)
