"""One hand of three players, written for these tests in three formats."""

import csv
import io
import json

ANN, BOB, CY = '"Ann @ a1"', '"B "folds" @ x @ b2"', '"Cy, 3; @ c-3"'
DEAL = [
    f"-- starting hand #1 (id: q7)  No Limit Texas Hold'em (dealer: {ANN}) --",
    f"Player stacks: #1 {ANN} (25.00) | #4 {BOB} (30.50) | #10 {CY} (20.00)",
    "Your hand is 10♥, J♥",
    f"{BOB} posts a small blind of 0.10",
    f"{CY} posts a big blind of 0.25",
]
ENTRIES = [
    *DEAL,
    f"{ANN} raises to 0.75",
    f"{BOB} folds",
    f"{CY} raises to 2.50",
    f"{ANN} calls 2.50",
    "Flop:  [K♣, 10♠, 4♦]",
    f"{CY} bets 2.00",
    f"{ANN} raises to 7.00",
    f"{CY} folds",
    f"Uncalled bet of 5.00 returned to {ANN}",
    f"{ANN} collected 9.10 from pot",
    "-- ending hand #1 --",
    "Undealt cards: K♣, 10♠, 4♦ [2♦, 3♦]",
]


def rows_of(entries, day=1):
    """The rows of a PokerNow log, newest first. Five entries at a time have the same time."""
    return [
        [entry, f"2025-03-{day:02}T20:00:{number // 5:02}.120Z", str(174000000000000 + number)]
        for number, entry in enumerate(entries)
    ][::-1]


def as_csv(rows, header=("entry", "at", "order"), **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows([header, *rows])
    return text.getvalue()


def log_of(entries=ENTRIES, day=1):
    return as_csv(rows_of(entries, day))


def actions(*written):
    keys = ("player_id", "action", "amount", "cards")
    return [dict(zip(keys, each, strict=False)) for each in written]


def standard(**changes):
    """The hand in Open Hand History."""
    seats = [(7, 1, "Ann", 25), (8, 4, 'Bob "ohh": {', 30.5), (9, 10, "Cy", 20)]
    keys = ("id", "seat", "name", "starting_stack")
    preflop = actions(
        (8, "Post SB", 0.1),
        (9, "Post BB", 0.25),
        (7, "Dealt Cards", None, ["Th", "Jh"]),
        (7, "Raise", 0.75),
        (8, "Fold"),
        (9, "Raise", 2.25),
        (7, "Call", 1.75),
    )
    flop = actions((9, "Bet", 2), (7, "Raise", 7), (9, "Fold", 0))
    hand = {
        "site_name": "Elsewhere",
        "game_number": "1",
        "start_date_utc": "2025-03-01T20:00:00Z",
        "game_type": "Holdem",
        "bet_limit": {"bet_type": "NL"},
        "currency": "EUR",
        "big_blind_amount": 0.25,
        "hero_player_id": 7,
        "players": [dict(zip(keys, seat, strict=True)) for seat in seats],
        "rounds": [
            {"street": "Preflop", "cards": "", "actions": preflop},
            {"street": "Flop", "cards": ["Kc", "Ts", "4d"], "actions": flop},
        ],
        "pots": [{"amount": 9.1, "rake": 0, "player_wins": [{"player_id": 7, "win_amount": 9.1}]}],
    }
    return json.loads(json.dumps({"ohh": hand | changes}))


IGNITION = """\
Ignition Hand #4000000001 TBL#77 HOLDEM No Limit - 2025-03-01 20:00:00
Seat 1: Dealer [ME] ($25 in chips)
Seat 4: Small Blind ($30.50 in chips)
Seat 6: Big Blind ($20 in chips)
Dealer  [ME] : Set dealer [1]
Small Blind : Small Blind $0.10
Big Blind : Big blind $0.25
*** HOLE CARDS ***
Dealer  [ME] : Card dealt to a spot [Th Jh]
Small Blind : Card dealt to a spot [2c 7d]
Big Blind : Card dealt to a spot [As Qs]
Dealer  [ME] : Raises $0.75 to $0.75
Small Blind : Folds (timeout)
Small Blind : Table deposit $5
Big Blind : Raises $2.25 to $2.50
Dealer  [ME] : Calls $1.75
*** FLOP *** [Kc Ts 4d]
Big Blind : Bets $2
Dealer  [ME] : Raises $7 to $7
Big Blind : Folds
Dealer  [ME] : Return uncalled portion of bet $5
Dealer  [ME] : Does not show [Th Jh] (One pair)
Dealer  [ME] : Hand result $8.65
*** SUMMARY ***
Total Pot($9.10)
Board [Kc Ts 4d  ]
Seat+1: Dealer $8.65 [Does not show]
Seat+4: Small Blind Folded before the FLOP
Seat+6: Big Blind Folded on the FLOP
"""
