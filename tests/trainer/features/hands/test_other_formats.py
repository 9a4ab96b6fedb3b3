import csv
import json
import re

import pytest

from tests.trainer.features.hands.other_formats import (
    ANN,
    BOB,
    CY,
    DEAL,
    ENTRIES,
    IGNITION,
    actions,
    as_csv,
    log_of,
    rows_of,
    standard,
)
from trainer.features.hands.files import pasted
from trainer.features.hands.question import Question
from trainer.features.hands.reading import hands_in

END = "-- ending hand #1 --"


def read(text, *players):
    return list(hands_in(pasted(text), Question(players)))


def one(text, *players):
    (hand,) = read(text, *players)
    return hand


@pytest.mark.parametrize(
    ("text", "site", "number", "currency", "rake"),
    [
        (log_of(), "PokerNow", "1", "", 0),
        (json.dumps(standard()), "Elsewhere", "1", "€", 0),
        (IGNITION, "Ignition", "4000000001", "$", 0.45),
    ],
    ids=["PokerNow", "standard", "Ignition"],
)
def test_each_format_gives_the_same_hand(text, site, number, currency, rake):
    hand = one(text, "ann")
    assert (hand.site, hand.id, hand.currency, hand.rake) == (site, number, currency, rake)
    assert (hand.played_at, hand.big_blind) == ("2025-03-01 20:00:00", 0.25)
    assert [(p.position, p.stack) for p in hand.players] == [("SB", 30.5), ("BB", 20), ("BTN", 25)]
    assert (hand.hero, hand.cards, hand.board, hand.pot) == (2, "JhTh", ("Kc", "Ts", "4d"), 9.1)
    assert hand.won == pytest.approx(4.6 - rake) and not hand.is_tournament
    assert [[(m.player, m.kind, m.chips) for m in street] for street in hand.streets] == [
        [(2, "raise", 0.75), (0, "fold", 0), (1, "raise", 2.25), (2, "call", 1.75)],
        [(1, "bet", 2), (2, "raise", 7), (1, "fold", 0)],
    ]


ROWS = rows_of(ENTRIES)
ROUNDED = [[entry, at, "1.74E+14"] for entry, at, _ in ROWS]
SAVED_AGAIN = {
    "semicolons": as_csv(ROWS, delimiter=";", quoting=csv.QUOTE_ALL),
    "oldest first": as_csv(ROWS[::-1], delimiter="\t"),
    "sorted by entry": as_csv(sorted(ROWS)),
    "rounded": as_csv(ROUNDED),
    "rounded, oldest first": as_csv(ROUNDED[::-1]),
    "rounded, sorted by time": as_csv(sorted(ROUNDED, key=lambda row: row[1])),
    "columns moved": as_csv([row[::-1] for row in ROWS], ("order", "at", "entry")),
    "one cell": as_csv([[",".join(row)] for row in ROWS], ["entry,at,order"], delimiter=";"),
    "another zone": log_of().replace("T20:00", "T21:30").replace("Z,", "+01:30,"),
    "no header": log_of().partition("\n")[2],
    "decimal commas": log_of([re.sub(r"(\d)\.(\d)", r"\1,\2", each) for each in ENTRIES]),
    "opened as Windows-1252": log_of().encode().decode("cp1252"),
}


@pytest.mark.parametrize("how", SAVED_AGAIN)
def test_a_log_that_a_spreadsheet_saved_again_gives_the_same_hand(how):
    assert one(SAVED_AGAIN[how], "Ann") == one(log_of(), "Ann")


def test_two_logs_keep_their_first_hands_apart_even_in_one_file():
    first, second = read(log_of() + log_of(day=2), "Ann")
    assert first.id == second.id == "1" and first.key != second.key


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("No Limit Texas Hold'em", "Pot Limit Omaha Hi", "hold'em: Pot Limit Omaha Hi"),
        (END, "Dead Small Blind", "cut short"),
        ("-- starting", "#NAME?", "first line"),
        ("9.10", "9.20", "more is collected"),
        ("calls 2.50", "calls 1.75", "does not match the bet"),
        (f"{BOB} folds".replace('"', '""'), "", "neither calls nor folds"),
        ("♥", "?", "suits were lost"),
        ("J♥", "K♣", "same card twice"),
        ("small blind of 0.10", "bet of 1 (bomb pot bet)", "bomb pot"),
        ("Undealt cards:", "Flop (second board):", "two boards"),
    ],
)
def test_a_logs_hand_that_cannot_be_read_is_named(old, new, reason):
    assert reason in one(log_of().replace(old, new), "Ann").reason


def test_missed_blinds_in_the_small_blind_and_an_id_that_changes():
    play = [
        f"{BOB} posts a missing small blind of 0.10",
        f"{BOB} posts a missed big blind of 0.25",
        f"The player {ANN} changed the ID from a1 to a9 because authenticated login.",
        '"Ann @ a9" raises to 1.00',
        *(f"{player} folds" for player in (BOB, CY)),
        '"Ann @ a9" collected 0.85 from pot',
    ]
    hand = one(log_of([*DEAL, *play, END]), "Ann")
    assert (hand.players[0].blind, hand.players[0].dead, hand.won) == (0.25, 0.1, 0.6)


def test_a_big_blind_that_is_all_in_keeps_its_size_and_the_first_run_counts():
    entries = [
        f"The player {ANN} is in the tournament with a stack of 900.",
        "The game's big blind was changed from 50 to 100.",
        DEAL[0],
        f"Player stacks: #1 {ANN} (900) | #2 {CY} (70)",
        f"{ANN} posts a small blind of 50",
        f"{CY} posts a big blind of 70 and go all in",
        f"{ANN} calls 70",
        "Flop:  [K♣, 10♠, 4♦]",
        "Turn: K♣, 10♠, 4♦ [2♦]",
        "River: K♣, 10♠, 4♦, 2♦ [3♦]",
        "River (second run): K♣, 10♠, 4♦, 2♦ [9♦]",
        *(f"{player} collected 70 from pot with Pair" for player in (ANN, CY)),
        END,
    ]
    hand = one(log_of(entries))
    assert (hand.is_tournament, hand.big_blind, hand.pot, hand.board[4]) == (True, 100, 140, "3d")


@pytest.mark.parametrize(("blinds", "is_tournament"), [((1, 2, 3, 4), True), ((1, 2) * 4, False)])
def test_blinds_that_keep_rising_make_a_tournament(blinds, is_tournament):
    changes = [f"The game's big blind was changed from 1 to {blind}." for blind in blinds]
    assert one(log_of([*ENTRIES, *changes])).is_tournament == is_tournament


@pytest.mark.parametrize("indent", [None, 2])
def test_standard_hands_stream_in_a_row_or_an_array_however_long_the_line(indent):
    hands = [standard(game_number=number) for number in range(70)]
    in_a_row = "".join(json.dumps(each, indent=indent) for each in hands)
    found = read(in_a_row)
    assert [hand.id for hand in found] == [str(number) for number in range(70)]
    assert read(json.dumps(hands, indent=indent)) == found
    assert read(re.sub(r"(: \d+)\.", r"\1,", in_a_row)) == found


def test_a_key_may_be_split_between_the_pieces_of_a_long_line():
    hand = json.dumps(standard())
    for room in range(29_990, 30_002):
        assert [each.pot for each in read(hand.ljust(room) + hand)] == [9.1, 9.1]


def test_a_standard_hand_that_cannot_be_read_is_named_and_spoils_no_other():
    whole = json.dumps(standard())
    others = [standard(game_type="Omaha"), standard(players=3), standard(big_blind_amount=0.005)]
    text = "\n".join([whole[:400], *map(json.dumps, others), whole.replace("9.1", "9.5"), whole])
    *skipped, hand = read(text)
    causes = ["cut short", "no-limit Omaha", "$.players", "amount 0.005", "does not add up"]
    assert all(cause in each.reason for cause, each in zip(causes, skipped, strict=True))
    assert [(each.id, each.line) for each in skipped] == [("1", line) for line in range(1, 6)]
    assert hand.pot == 9.1


def test_an_unknown_action_is_not_passed_over():
    assert "not known: Passes" in one(json.dumps(standard()).replace("Fold", "Passes")).reason


def test_a_converter_may_give_a_raise_as_its_total():
    whole = json.dumps(standard())
    assert one(whole.replace("2.25", "2.5")) == one(whole)


def test_a_standard_cash_out_replaces_the_win_and_a_jackpot_is_rake():
    win = {"player_id": 7, "win_amount": 8.5, "cashout_amount": 6}
    pots = [{"amount": 9.1, "rake": 0.4, "jackpot": 0.2, "player_wins": [win]}]
    hand = one(json.dumps(standard(pots=pots)))
    assert (hand.pot, hand.rake, hand.won) == (9.1, 0.6, 1.5)


def test_a_standard_hand_with_everyones_cards_needs_a_name():
    written = standard(hero_player_id=None)
    assert one(json.dumps(written)).cards == "JhTh"
    written["ohh"]["rounds"][0]["actions"] += actions((9, "Dealt Cards", 0, ["As", "Qs"]))
    watched, own = one(json.dumps(written)), one(json.dumps(written), "Cy")
    assert (watched.hero, own.cards, own.won, own.key) == (None, "AsQs", -4.5, watched.key)


def test_ignitions_other_layouts_give_the_same_hand():
    zone = IGNITION.partition("Total Pot")[0].replace("TBL#77 HOLDEM", "ID#5 HOLDEMZonePoker")
    repeated = re.sub(r"(.*: (?:Raises|Folds|Hand).*\n)", r"\1\1\1", IGNITION)
    old = re.sub(r"\$\S+ to |\*\*\* FLOP.*\n", "", IGNITION)
    commas = re.sub(r"\$(\d+)\.", r"$\1,", IGNITION)
    assert [one(text) for text in (zone, repeated, old, commas)] == [one(IGNITION)] * 4


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("No Limit", "Fixed Limit", "Fixed Limit Hold'em"),
        ("HOLDEM No", "OMAHA Pot", "Pot Limit Omaha"),
        ("*** SUMMARY ***", "", "cut short"),
        ("$8.65", "$4.65", "does not add up"),
        ("Pot($9.10)", "Pot($9.00)", "does not add up"),
        ("Dealer $8.65", "Dealer $8.60", "its summary gives another win"),
    ],
)
def test_an_ignition_hand_that_cannot_be_read_is_named(old, new, reason):
    assert reason in one(IGNITION.replace(old, new)).reason


def test_ignitions_all_in_before_the_deal_is_an_ante_or_a_blind():
    hand = one("""\
Bovada Hand #31: HOLDEM Tournament #9 TBL#1, Turbo- Level 4 (100/200) - 2025-03-01 20:00:00
Seat 140: UTG (15 in chips)
Seat 8: Dealer [ME] (1,500 in chips)
Seat 66: Small Blind (900 in chips)
Seat 2: Big Blind (170 in chips)
UTG : All-in 15
Dealer [ME] : Ante chip 20
Small Blind : Ante chip 20
Big Blind : Ante chip 20
Small Blind : Small blind 100
Big Blind : All-in 150
*** HOLE CARDS ***
Dealer [ME] : Card dealt to a spot [Th Jh]
Dealer [ME] : Call 200
Small Blind : Folds
Dealer [ME] : Return uncalled portion of bet 50
*** FLOP *** [Kc Ts 4d]
*** TURN *** [Kc Ts 4d] [2d]
*** RIVER *** [Kc Ts 4d 2d] [3d]
Dealer [ME] : Hand Result-Side Pot 415
Dealer [ME] : Hand Result 60
Dealer [ME] : BOUNTY PRIZE [$5]
*** SUMMARY ***
Total Pot(475)
""")
    posts = [("SB", 100, 20), ("BB", 150, 20), ("CO", 0, 15), ("BTN", 0, 20)]
    assert [(p.position, p.blind, p.dead) for p in hand.players] == posts
    assert (hand.is_tournament, hand.big_blind, hand.won) == (True, 200, 305)
