"""One hand's text into a `RealHand`. PokerStars and GGPoker write nearly the same lines.

A line counts as a player's only if it starts with a name from the hand's list of seats, so names
may hold anything. An unknown line is passed over, and the pot's check shows if it mattered.
"""

from __future__ import annotations

import re
from functools import lru_cache

from solver.game.betting import Kind
from solver.holdem.cards import CARDS, Board, combo_of
from solver.words import trimmed
from trainer.histories.heading import MONEY, cents, read_heading
from trainer.histories.pot import HandError, Pot, Seated
from trainer.histories.splitting import DEAL, MOST_LINES, Block
from trainer.records.real_hand import Move, Player, RealHand

_MOST_SEATS = 10
_CARDS = frozenset(CARDS)
_SEAT = re.compile(rf"Seat (\d{{1,2}}): (.+) \({MONEY} in chips(?:, [^()]*)?\)[^:]*")
_STREET = re.compile(r"\*\*\* (?:(\w+) )?(FLOP|TURN|RIVER) \*\*\*(.*)")
_BOARD_SIZES = {"FLOP": 3, "TURN": 4, "RIVER": 5}
_ACTION = re.compile(
    rf"(calls|bets|raises|posts [a-z &]+?|straddles?) (?:(?:\S+ )?to )?{MONEY}(?: and .*)?"
)
_KINDS: dict[str, Kind] = {"calls": "call", "bets": "bet", "raises": "raise"}
_SHOWN = re.compile(r"(?:shows|folds) \[(\w\w) (\w\w)\]")
_DEALT = re.compile(r"Dealt to (.+) \[([^\[\]]*)\]")
_UNCALLED = re.compile(rf"Uncalled bet \({MONEY}\) returned to (.+)")
_COLLECTED = re.compile(rf"(.+) collected {MONEY} from (?:\w+ )?pot[-\d ]*")
_CASHED_OUT = re.compile(rf"(.+) cashed out the hand for {MONEY}(?: \|.*)?")
_CASH_OUT = re.compile(rf"(Pays|Receives) Cashout(?: Risk)? \({MONEY}\)")
_DROP = re.compile(rf"Cash Drop to Pot ?: total {MONEY}")
_TOTAL = re.compile(rf"Total pot {MONEY}")
_FEE = re.compile(rf"\| [A-Za-z]+ {MONEY}")


def read_hand(block: Block) -> RealHand:
    """Raises HandError."""
    if block.id is None:
        raise HandError("its first line, which has its number, is missing or not in English")
    if block.site is None:
        raise HandError("it is from another site than PokerStars or GGPoker, or not in English")
    return _Reader(block).read(block.site, block.id)


class _Reader:
    def __init__(self, block: Block) -> None:
        self._lines, self._heading = block.lines, read_heading(block.heading)
        self._pot = Pot(self._heading.big_blind)
        self._named: dict[str, Seated] = {}
        self._hero: Seated | None = None
        self._small_blind: Seated | None = None
        self._big_blind: Seated | None = None
        self._board: Board = ()
        self._is_straddled = False
        self._collected = self._rake = 0

    def read(self, site: str, number: str) -> RealHand:
        lines, pot, heading = self._lines, self._pot, self._heading
        if "*** SUMMARY ***" not in lines:
            is_long = len(lines) > MOST_LINES
            raise HandError(f"it is over {MOST_LINES:,} lines" if is_long else "it is cut short")
        end = lines.index("*** SUMMARY ***")
        if "Hand cancelled" in lines[:end]:
            raise HandError("the site cancelled it")
        if DEAL not in lines[:end]:
            raise HandError("it has no deal")
        for line in lines[self._read_seats() : end]:
            name, _, said = line.rpartition(": ")
            if player := self._named.get(name):
                self._read_action(player, said)
            else:
                self._read_event(line)
        pot.settle()
        self._check_total(lines[end + 1 :])
        order = self._in_order()
        self._check_cards(order)
        hero, places = self._hero, {player: place for place, player in enumerate(order)}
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
            won=(hero.taken - hero.put_in) / 100 if hero else 0.0,
            dropped=pot.dropped / 100,
            is_straddled=self._is_straddled,
            rake=self._rake / 100,
        )

    def _read_seats(self) -> int:
        """Returns the place of the first line after them."""
        end, cap = 0, self._heading.cap
        for place, line in enumerate(self._lines[: self._lines.index(DEAL)], 1):
            if line.startswith("Seat ") and (found := _SEAT.fullmatch(line)):
                stack, end = cents(found[3]), place
                player = Seated(int(found[1]), min(stack, cap or stack))
                self._pot.players.append(player)
                self._named[found[2]] = self._named[found[2].strip()] = player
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
            else:
                self._post(player, verb, amount)
        elif said.startswith(("folds ", "shows ")):
            if said[0] == "f":
                self._pot.act(player, "fold")
            if (shown := _SHOWN.match(said)) and _CARDS.issuperset(shown.groups()):
                player.cards = player.cards or combo_of(*shown.groups())
        elif found := _CASH_OUT.match(said):
            player.taken += cents(found[2]) * (-1 if found[1] == "Pays" else 1)

    def _post(self, player: Seated, verb: str, amount: int) -> None:
        live = 0
        if "straddle" in verb:  # It is written as a total, like a raise.
            live = amount = max(amount - player.wagered, 0)
            self._is_straddled = True
        elif verb == "posts big blind":
            live, self._big_blind = amount, self._big_blind or player
        elif verb == "posts small & big blinds":
            live = min(amount, self._heading.big_blind)
        elif verb == "posts small blind" and self._is_due_small_blind(player):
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
            if found[1] in (None, "FIRST"):
                self._deal(found[2], found[3])
        elif line.startswith("Dealt to ") and line[9:] in self._named:
            return
        elif (found := _DEALT.fullmatch(line)) and found[1] in self._named:
            self._take_cards(self._named[found[1]], found[2].split())
        elif found := _UNCALLED.fullmatch(line):
            self._pot.give_back(self._player(found[2]), cents(found[1]))
        elif found := _COLLECTED.fullmatch(line):
            self._player(found[1]).taken += cents(found[2])
            self._collected += cents(found[2])
        elif found := _CASHED_OUT.fullmatch(line):
            self._player(found[1]).taken += cents(found[2])
        elif found := _DROP.fullmatch(line):
            self._pot.dropped += cents(found[1])
        elif _is_action(line.rpartition(": ")[2]) and " said, " not in line:
            raise HandError("it does not add up: a player who has no seat acts")

    def _player(self, name: str) -> Seated:
        if name not in self._named:
            raise HandError("it does not add up: a player who has no seat is paid")
        return self._named[name]

    def _take_cards(self, player: Seated, cards: list[str]) -> None:
        if not cards:
            return
        if len(cards) != 2 or not _CARDS.issuperset(cards):
            raise HandError("the cards dealt are not two cards of hold'em")
        player.cards, player.is_dealt_in = combo_of(*cards), True
        if self._hero is None or player is self._named.get("Hero"):  # Some files show all cards.
            self._hero = player

    def _deal(self, street: str, written: str) -> None:
        board, size = tuple(re.findall(r"[^\[\] ]+", written)), _BOARD_SIZES[street]
        before = board[: size - 1] if size > 3 else ()
        if len(board) != size or {*before} != {*self._board} or not _CARDS.issuperset(board):
            raise HandError(f"the cards of its {street.lower()} cannot be read")
        self._pot.next_street()
        self._board += board[len(before) :]  # GGPoker has shuffled the earlier cards.

    def _check_cards(self, players: list[Seated]) -> None:
        held = [card for p in players if p.cards for card in (p.cards[:2], p.cards[2:])]
        if len({*held, *self._board}) < len(held) + len(self._board):
            raise HandError("it has the same card twice")

    def _check_total(self, summary: list[str]) -> None:
        if not (found := next(filter(None, map(_TOTAL.match, summary)), None)):
            raise HandError("it is cut short")
        stated, pot, collected = cents(found[1]), self._pot, self._collected
        rake = self._rake = sum(map(cents, _FEE.findall(found.string)))
        # Old files and trackers' exports leave an uncalled bet in the total, or take the rake out.
        unlisted = sum(player.unlisted for player in pot.players)
        if unlisted and stated == pot.total + unlisted == collected + rake:
            collected -= unlisted
            for player in pot.players:
                player.taken -= player.unlisted
        elif stated != pot.total and not stated == collected == pot.total - rake:
            ours, theirs = trimmed(pot.total / 100, 2, ","), trimmed(stated / 100, 2, ",")
            raise HandError(
                f"it does not add up: its actions make a pot of {ours}, and it says {theirs}"
            )
        if collected > pot.total:
            raise HandError("it does not add up: more is collected than the pot holds")
        if collected and not summary[1:]:  # The line of fees may have been cut short.
            self._rake = pot.total - collected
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


def _is_action(said: str) -> bool:
    return said in ("folds", "checks") or _action_of(said) is not None


@lru_cache(4096)
def _action_of(said: str) -> tuple[str, int] | None:
    found = _ACTION.fullmatch(said)
    return (found[1], cents(found[2])) if found else None
