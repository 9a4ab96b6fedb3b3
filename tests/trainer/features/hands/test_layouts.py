"""Winamax, 888 and WPN."""

import io
import re

import pytest
from msgspec.structs import replace

from tests.trainer.features.hands.written import DEFENDED, hand_of, read
from tests.trainer.features.hands.written_elsewhere import (
    CASH,
    OLD_WPN,
    POKER_888,
    TOURNAMENT_888,
    TOURNAMENTS,
    WINAMAX,
    WINAMAX_TOURNAMENT,
    WPN,
)
from trainer.features.hands.files import pasted, piped
from trainer.features.hands.question import Question
from trainer.features.hands.reading import Skipped, hands_in
from trainer.features.hands.records import Move, Player
from trainer.features.hands.sites.notation import HandError, cents

every_layout = pytest.mark.parametrize("layout", CASH)


def saved_as(data):
    return list(hands_in(piped(io.BytesIO(data))))


@every_layout
def test_each_layout_gives_the_same_cash_hand(layout):
    hand = hand_of(CASH[layout])
    assert hand.players == (
        Player("SB", 80.5, 0.5, 0, None),
        Player("BB", 1200, 1, 0, None),
        Player("CO", 40, 1, 0.5, None),
        Player("BTN", 100, 0, 0, "AhTc"),
    )
    flop = (Move(1, "bet", 2), Move(3, "raise", 6), Move(1, "raise", 13), Move(3, "call", 9))
    assert (hand.streets[1], hand.board) == (flop, ("Ks", "Qd", "3c", "Js"))
    assert (hand.hero, hand.pot, hand.rake, hand.won, hand.big_blind) == (3, 40, 2, 19, 1)
    assert (hand.played_at, hand.is_tournament) == ("2024-03-09 21:04:05", False)
    assert hand.currency == ("€" if layout == "Winamax" else "$")


@every_layout
def test_each_layout_gives_the_same_tournament_hand(layout):
    hand = hand_of(TOURNAMENTS[layout])
    assert hand.players == (
        Player("BB", 1500, 100, 10, "AsAd"),
        Player("BTN", 5004, 50, 10, "KhKc"),
    )
    assert hand.streets[0] == (Move(1, "raise", 4944), Move(0, "call", 1390))
    assert (hand.hero, hand.pot, hand.rake, hand.won) == (1, 3000, 0, -1500)
    assert (hand.currency, hand.is_tournament, hand.big_blind) == ("", True, 100)


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_one_file_may_mix_sites(gap):
    text = "\n".join([WINAMAX, POKER_888, DEFENDED, OLD_WPN, WPN, DEFENDED]).replace("\n", gap)
    assert [hand.title for hand in read(text)] == [
        "Winamax #71-5-1700000000",
        "888 #7100005",
        "PokerStars #501",
        "WPN #7100007",
        "WPN #7100006",
        "PokerStars #501",
    ]


@every_layout
def test_a_file_gives_the_same_hand_however_it_was_saved(layout):
    text = CASH[layout].replace("Ann", "Zoé folds (2)")
    commas = re.sub(r"(?<=\d)[.,](?=\d)", lambda mark: {".": ",", ",": "."}[mark[0]], text)
    saved = [text.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252")]
    saved += [text.replace("\n", end).encode() for end in ("\r\n", "\r", "\r\r\n")]
    typeset = text.replace(" - ", " \u2013 ").replace("'", "\u2019")
    for data in (*saved, commas.encode(), typeset.encode()):
        assert saved_as(data) == [hand_of(CASH[layout])]


@every_layout
def test_a_hand_that_is_cut_short_is_named_and_the_next_is_read(layout):
    text, whole = CASH[layout], hand_of(CASH[layout])
    for end in range(text.index("Seat 1"), len(text), 7):
        cut, after = read(f"{text[:end]}\n{text}")
        assert after == whole
        assert cut == whole or (isinstance(cut, Skipped) and cut.id == whole.id)


@every_layout
def test_a_hand_that_has_lost_its_heading_does_not_change_the_one_before(layout):
    text = CASH[layout]
    before, headless = read(text + text[text.index("Seat 2") :])
    assert before == hand_of(text) and "its first line" in headless.reason


@pytest.mark.parametrize("text", [*CASH.values(), *TOURNAMENTS.values()], ids=[*CASH] * 2)
def test_a_lost_or_repeated_bet_fails_the_check_of_the_money(text):
    lines = text.splitlines(keepends=True)
    bets = [at for at, line in enumerate(lines) if re.search(" (calls|raises|allin) ", line)]
    assert len(bets) >= 2
    for at in bets:
        for wrong in (lines[:at] + lines[at + 1 :], lines[: at + 1] + lines[at:]):
            assert "does not add up" in hand_of("".join(wrong)).reason


@pytest.mark.parametrize(
    ("text", "changes", "reason"),
    [
        (
            WINAMAX,
            {"Holdem no": "Omaha pot"},
            "another game than no-limit hold'em: Omaha pot limit",
        ),
        (WINAMAX, {"Rake 2": "Rake 3"}, "does not add up"),
        (WINAMAX_TOURNAMENT, {"6.50k": "6.52k"}, "another pot than is collected"),
        (POKER_888, {"No Limit": "Fix Limit"}, "another game"),
        (POKER_888, {"[ $38 ]": "[ $19 ]"}, "its pot is 40, but 19 is won"),
        (POKER_888, {"[ $38 ]": "[ $41 ]"}, "does not add up"),
        (POKER_888, {"Seat 9:": "Seat 7: Ed ( $9 )\nSeat 9:"}, "neither calls nor folds"),
        (POKER_888, {"Qd": "Xd"}, "language that is not read"),
        (TOURNAMENT_888, {"3.000": "2.999"}, "does not add up"),
        (TOURNAMENT_888, {"/100 $": "/0 $"}, "no blinds"),
        (WPN, {"(No Limit)": "(Fixed Limit)"}, "another game"),
        (WPN, {"won $38": "won $37"}, "does not add up"),
        (OLD_WPN, {"(Hold'em)": "(Six Plus Hold'em)"}, "another game"),
        (OLD_WPN, {"0.50/1 ": "1/2 "}, "Fixed Limit"),
        (OLD_WPN, {"Player Cy": "Player "}, "a player who has no seat"),
        ("Winamax Poker - Tournament summary : Noon(81)\n", {}, "summary of a tournament"),
        ("***** Cassava Tournament Summary *****\n", {}, "summary of a tournament"),
    ],
    ids=lambda value: value[:24] if isinstance(value, str) else "",
)
def test_what_is_not_read_says_why(text, changes, reason):
    assert reason in hand_of(text, changes).reason


def test_a_lost_side_pot_does_not_pass_for_rake_at_888():
    three_all_in = {
        "Tournament #81": "Table",
        "Ann posts ante [10 $]\nBo posts ante [10 $]": "Seat 3: Cy ( 1.510 $ )",
        "Bo calls [1.390 $]": "Bo calls [1.400 $]",
        "Ann raises": "Cy raises [1.510 $]\nAnn raises",
        "3.000": "4.496",
    }
    assert "last side pot" in hand_of(TOURNAMENT_888, three_all_in).reason
    hand = hand_of(TOURNAMENT_888 + "Ann collected [ 20 $ ]", three_all_in)
    assert (hand.pot, hand.rake, hand.won) == (4520, 4, -1490)


@pytest.mark.parametrize(
    ("cards", "encoding"),
    [
        ("AHerz TKreuz KPik QKaro 3Kreuz JPik", "utf-8"),
        ("Ac Tt Kp Qd 3t Jp", "utf-8"),
        ("Eh Tc Ks Dd 3c Kns", "utf-8"),
        ("Ah Tc Hs Vd 3c Bs", "utf-8"),
        ("\u0422h Tc \u041as \u0414d 3c \u0412s", "utf-8"),
        ("\u0422h Tc \u041as \u0414d 3c \u0412s", "cp1251"),
    ],
)
def test_888s_cards_follow_the_language_of_the_client(cards, encoding):
    local = dict(zip(["Ah", "Tc", "Ks", "Qd", "3c", "Js"], cards.split(), strict=True))
    text = re.sub("|".join(local), lambda card: local[card[0]], POKER_888)
    assert saved_as(text.encode(encoding)) == [hand_of(POKER_888)]


def test_888_may_leave_out_the_date_or_pay_back_an_uncalled_bet_with_the_win():
    hand = hand_of(POKER_888)
    assert hand_of(POKER_888, {" 09 03 2024 21:04:05": ""}) == replace(hand, played_at="")
    assert hand_of(POKER_888, {"[ $38 ]": "[ $58 ]"}) == hand


def test_winamax_rounds_half_a_chip_and_calls_the_big_blinds_raise_a_bet():
    halves = {
        "Ann raises 4894 to 4994 and is all-in": "Ann calls 50\nBo bets 292.50\nAnn calls 292.50",
        "Bo calls 1390 and is all-in\n": "",
        "*** TURN": "Bo bets 1097.50\nAnn raises 1097.50 to 2195\n*** TURN",
        "collected 3504": "collected 1098",
        "6.50k": "4.10k",
    }
    hand = hand_of(WINAMAX_TOURNAMENT, halves)
    assert (hand.streets[0][1], hand.pot, hand.won) == (Move(0, "raise", 292.5), 3000, -1500)


def test_old_wpn_hands_may_split_a_dead_post_and_leave_out_the_jackpot_fee():
    split = {"posts (1.50)": "posts (0.50) as a dead bet\nPlayer Cy posts (1)"}
    unsaid = {". JP fee 0.25": ""}
    assert hand_of(OLD_WPN, {**split, **unsaid, "Lyon": "Lyon (JP)"}) == hand_of(OLD_WPN)
    assert "does not add up" in hand_of(OLD_WPN, unsaid).reason


def test_old_wpn_hands_write_a_short_blind_as_all_in():
    short = {
        "Bo (1500)": "Bo (80)",
        "has big blind (100)": "allin (70)",
        "allin (4944)\nPlayer Bo allin (1390)": "calls (50)",
        "(3504)": "(30)",
        "3000": "160",
    }
    hand = hand_of(TOURNAMENTS["old WPN"], short)
    assert (hand.players[0], hand.won) == (Player("BB", 80, 70, 10, "AsAd"), -80)


@every_layout
def test_the_player_can_be_named_in_a_hand_that_deals_nobody_cards(layout):
    text = re.sub(r"Dealt to .*\n", "", TOURNAMENTS[layout])
    text = re.sub(r"card: \[\w+\]", "a card.", text)
    (hand,) = hands_in(pasted(text), Question(["Bo"]))
    assert (hand_of(text).hero, hand.cards, hand.won) == (None, "AsAd", 1500)


def test_a_cap_at_wpn_is_the_stack():
    capped = {"Lyon": "Lyon (Cap)", "bets $20.00": "caps $11.00", "($20.00)": "($11.00)"}
    hand = hand_of(WPN, capped)
    assert ({player.stack for player in hand.players}, hand.won) == ({30}, 19)


@pytest.mark.parametrize("figure", ["1250.5", "1,250.50", "1.250,50", "1 250,5", "1'250.50"])
def test_an_amount_is_read_in_any_countrys_style(figure):
    assert cents(figure) == 125050


@pytest.mark.parametrize("figure", ["0.125", "1,250,50", "1.250.5", "12 50", "1,250.000"])
def test_an_amount_that_fits_no_style_is_refused(figure):
    with pytest.raises(HandError):
        cents(figure)
