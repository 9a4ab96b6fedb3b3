"""Seeded hands of no-limit hold'em, printed as PokerStars or GGPoker print them.

It keeps its own books, so each hand comes with what a reader should find in it.
"""

import random
from dataclasses import dataclass, field

CARDS = [rank + suit for rank in "AKQJT98765432" for suit in "shdc"]
PLAIN_NAMES = [f"{name}{n}" for n, name in enumerate(["ann", "bo", "cy", "di", "ed"] * 2)]
ODD_NAMES = [
    *("two words", "a: b", "x: folds", "[boss] (1)", "Seat 1: me", "José", "Josè", "*** x ***"),
    *("Hand #12345", "Dealt to ann", "$5 collected", 'he said, "hi', "=cmd()", "[b]old[/b]"),
]
CHAT = [
    *("Hero: raises $5 to $10", "*** FLOP *** [As Ks Qs]", "*** SUMMARY ***", "Total pot $1"),
    "PokerStars Hand #1: Hold'em No Limit ($1/$2) - 2020/01/01 1:00:00 ET",
    *("Uncalled bet ($1) returned to Hero", "Hero collected $9 from pot", "Hero: folds"),
]


@dataclass
class Dealt:
    """Amounts are in cents."""

    id: str
    lines: list = field(default_factory=list)
    cards: set = field(default_factory=set)
    board: list = field(default_factory=list)
    big_blind: int = 0
    pot: int = 0
    won: int = 0
    rake: int = 0
    flop_pot: int = 0
    stack: int = 0  # the effective one on the flop
    is_gradable: bool = False
    is_in_position: bool = False

    @property
    def text(self):
        return "\n".join(self.lines) + "\n\n\n"


def deal(seed, site=None, names=PLAIN_NAMES, sign="$", chat=False, lists_uncalled=True):
    """The options change only how the hand is written."""
    return _Table(seed, site, names, sign, chat, lists_uncalled).play()


class _Table:
    def __init__(self, seed, site, names, sign, chat, lists_uncalled):
        self.rng = rng = random.Random(seed)
        self.talk = random.Random(seed) if chat else None
        drawn = rng.choice(["stars", "gg"])
        self.is_gg, self.lists_uncalled = (site or drawn) == "gg", lists_uncalled
        self.is_tournament = rng.random() < 0.4
        self.sign, self.chip = ("", 100) if self.is_tournament else (sign, 1)
        self.blind = self.chip * rng.choice([2, 10, 50, 200, 1000])
        count = rng.choice([2, 2, 3, 4, 6, 6, 9])
        self.players = random.Random(seed).sample(names, count)  # from the button's left
        self.players[rng.randrange(count)] = "Hero"
        depths = [rng.choice([3, 12, 40, 100, 100, 250]) for _ in self.players]
        self.stacks = {
            name: depth * self.blind + self.chip * rng.randrange(9)
            for name, depth in zip(self.players, depths, strict=True)
        }
        self.put, self.live = dict.fromkeys(self.players, 0), dict.fromkeys(self.players, 0)
        self.still_in, self.deck = list(self.players), rng.sample(CARDS, 7)
        prefix = "TM" if self.is_tournament else "RC"
        self.hand = Dealt(f"{prefix * self.is_gg}{1000 + seed}", big_blind=self.blind)
        self.dropped = 0

    def money(self, cents):
        figure = f"{cents / 100:{',' * self.is_gg}.2f}".removesuffix(".00")
        return self.sign + (figure.rstrip("0") if self.is_gg and "." in figure else figure)

    def say(self, line):
        self.hand.lines.append(line)
        if self.talk and self.talk.random() < 0.2:
            self.hand.lines.append(
                f'{self.talk.choice(self.players)} said, "{self.talk.choice(CHAT)}"'
            )

    def left(self, name):
        return self.stacks[name] - self.put[name]

    def pay(self, name, words, chips, live=None):
        self.put[name] += chips
        self.live[name] += chips if live is None else live
        self.say(f"{name}: {words}" + " and is all-in" * (not self.left(name)))

    def play(self):
        self.seat()
        first, to_match = self.post()
        self.say("*** HOLE CARDS ***")
        self.hand.cards = set(self.deck[5:])
        for name in self.players:
            if name == "Hero" or self.is_gg:
                self.say(f"Dealt to {name} " + f"[{' '.join(self.deck[5:])}]" * (name == "Hero"))
        self.bet(first, to_match)
        hand, left = self.hand, self.still_in
        hand.flop_pot, hand.stack = self.total(), min(map(self.left, left))
        hand.is_gradable = len(left) == 2 and "Hero" in left and hand.stack > 0
        hand.is_in_position = left[-1] == "Hero"
        for street, size in (("FLOP", 3), ("TURN", 4), ("RIVER", 5)):
            if len(self.still_in) > 1:
                shown = f"[{' '.join(hand.board)}] [{self.deck[size - 1]}]"
                hand.board = self.deck[:size]
                self.say(
                    f"*** {street} *** " + (shown if size > 3 else f"[{' '.join(hand.board)}]")
                )
                self.bet(0, 0)
        self.settle()
        return hand

    def total(self):
        return self.dropped + sum(self.put.values())

    def seat(self):
        stakes = f"({self.money(self.blind // 2)}/{self.money(self.blind)})"
        game = f"Hold'em No Limit {stakes}"
        if self.is_tournament:
            title = "Omaha Lovers' No Limit $5.50" if self.is_gg else "$5+$0.50 USD"
            level = "Level7" if self.is_gg else "Level VII "
            game = f"Tournament #77, {title} Hold'em No Limit - {level}{stakes}"
        site = "Poker Hand" if self.is_gg else "PokerStars Zoom Hand"
        self.hand.lines.append(f"{site} #{self.hand.id}: {game} - 2024/03/09 7:05:01")
        seats = sorted(self.rng.sample(range(1, 10), len(self.players)))
        turn = self.rng.randrange(len(seats))
        seats = seats[turn:] + seats[:turn]
        self.hand.lines.append(f"Table 'Vega' 9-max Seat #{seats[-1]} is the button")
        for seat, name in sorted(zip(seats, self.players, strict=True)):
            self.hand.lines.append(
                f"Seat {seat}: {name} ({self.money(self.stacks[name])} in chips)"
            )

    def post(self):
        """Returns who acts first, and the amount to call."""
        rng, players, blind, money = self.rng, self.players, self.blind, self.money
        if self.is_tournament:
            for name in players:
                self.pay(name, f"posts the ante {money(self.chip)}", self.chip, live=0)
        small, big = (1, 0) if len(players) == 2 else (0, 1)
        self.pay(players[small], f"posts small blind {money(blind // 2)}", blind // 2)
        self.pay(players[big], f"posts big blind {money(blind)}", blind)
        extra = rng.random() if len(players) > 3 and not self.is_tournament else 1
        if extra < 0.15:
            verb = "straddle" if self.is_gg else "posts straddle"
            self.pay(players[2], f"{verb} {money(2 * blind)}", 2 * blind)
            return 3, 2 * blind
        if extra < 0.3 and self.is_gg:
            self.pay(players[3], f"posts missed blind {money(blind // 2)}", blind // 2, live=0)
            self.pay(players[3], f"posts big blind {money(blind)}", blind)
        elif extra < 0.3:
            both = blind + blind // 2
            self.pay(players[3], f"posts small & big blinds {money(both)}", both, live=blind)
        elif extra < 0.4:
            verb = "posts missed blind" if self.is_gg else "posts small blind"
            self.pay(players[3], f"{verb} {money(blind // 2)}", blind // 2, live=0)
        elif extra < 0.5 and self.is_gg:
            self.dropped = 10 * blind
            self.say(f"Cash Drop to Pot : total {money(self.dropped)} ")
        return big + 1, blind

    def bet(self, first, to_match):
        waiting = self.players[first:] + self.players[:first]
        while waiting and len(self.still_in) > 1:
            name = waiting.pop(0)
            has_rival = any(self.left(other) for other in self.still_in if other != name)
            owed = to_match - self.live[name]
            if name not in self.still_in or not self.left(name) or not (owed or has_rival):
                continue
            roll = self.rng.random()
            if roll < 0.2 and has_rival and self.left(name) > owed:
                more = max(to_match, self.blind) + self.chip * self.rng.randrange(
                    self.blind // 50 + 2
                )
                chips = min(owed + more, self.left(name))
                total = self.live[name] + chips
                words = f"raises {self.money(total - to_match)} to" if to_match else "bets"
                self.pay(name, f"{words} {self.money(total)}", chips)
                index = self.players.index(name)
                to_match, waiting = total, self.players[index + 1 :] + self.players[:index]
            elif not owed:
                self.say(f"{name}: checks ")
            elif roll < (0.7 if len(self.still_in) > 2 else 0.4):
                self.still_in.remove(name)
                self.say(f"{name}: folds")
            else:
                chips = min(owed, self.left(name))
                self.pay(name, f"calls {self.money(chips)}", chips)
        *_, second, top = sorted(self.players, key=self.live.get)
        if uncalled := self.live[top] - self.live[second]:
            self.put[top] -= uncalled
            if self.lists_uncalled:
                self.say(f"Uncalled bet ({self.money(uncalled)}) returned to {top}")
        self.live = dict.fromkeys(self.players, 0)

    def settle(self):
        hand, winner = self.hand, max(self.still_in, key=self.put.get)
        hand.pot = self.total()
        rake = hand.rake = 0 if self.is_tournament else hand.pot // 20
        hand.won = (hand.pot - rake) * (winner == "Hero") - self.put["Hero"]
        self.say("*** SHOWDOWN ***" if self.is_gg else "*** SHOW DOWN ***")
        self.say(f"{winner} collected {self.money(hand.pot - rake)} from pot")
        hand.lines += [
            "*** SUMMARY ***",
            f"Total pot {self.money(hand.pot)} | Rake {self.money(rake)}",
        ]
        hand.lines.append(f"Seat 1: {winner} collected ({self.money(hand.pot - rake)})")
