"""Other rooms and converters that write the PokerStars layout in their own way."""

import pytest
from msgspec.structs import replace

from tests.trainer.features.hands.dealer import ODD_NAMES, deal
from tests.trainer.features.hands.written import CALLED_DOWN, hand_of, read
from trainer.features.hands.reading import Skipped

GAME, DATE = "Hold'em No Limit ($1/$2 USD)", "2026/03/04 20:15:00 ET"


@pytest.mark.parametrize(
    ("written", "site"),
    [
        ("CoinPoker Hand #504:", "CoinPoker"),
        ("COINPOKER HAND #504:", "CoinPoker"),
        ("Run It Once Poker Hand #504:", "Run It Once Poker"),
        ("Tiny.io Game # 504 -", "Tiny.io"),
        ("Hand #504:", "Unnamed room"),
        ("Zoom PokerStars Home Game Hand #504:", "PokerStars"),
        ("GGPoker Game #504:", "GGPoker"),
    ],
)
def test_a_room_is_known_by_its_own_name(written, site):
    hand = hand_of(CALLED_DOWN, {"PokerStars Hand #504:": written})
    assert hand == replace(hand_of(CALLED_DOWN), site=site)


@pytest.mark.parametrize(
    "changes",
    [
        {GAME: "No Limit Hold'em ($1/$2)"},
        {GAME: "No-Limit Texas Holdem - $1/$2"},
        {GAME: "Holdem (No Limit) ($1 / $2)"},
        {GAME: "$1/$2 NL Hold'em"},
        {GAME: "($1/$2) - No Limit Hold'em"},
        {f"{GAME} -": "NLH ($1/2)"},
        {f"{GAME} - {DATE}": f"{DATE} - {GAME}"},
        {DATE: "2026-03-04T20:15:00Z"},
        {"Total pot $43 | Rake $0": "Total Pot: $43 | Rake: $0"},
        {"[2s]": "[2s] {Rake: $0}"},
        {"Td": "10d", "[Kd Qd]": "[KD, QD]"},
        {": checks": ": Checks.", ": calls": ": Calls", "in chips": "in Chips"},
        {"collected $43 from pot": "collected ($43) from the pot"},
        {"Btn: bets $12": "Btn: Bet & Muck $12", "*** SHOW": "Btn: Bet & Muck folds\n*** SHOW"},
        {"Btn: raises $3 to $5": "Btn: Bet & Muck $3 to $5"},
    ],
)
def test_word_order_and_wording_change_nothing(changes):
    hand = hand_of(CALLED_DOWN, changes)
    assert hand == hand_of(CALLED_DOWN) and (hand.pot, hand.won) == (43, 22)


@pytest.mark.parametrize("case", [str.upper, str.lower])
def test_letter_case_changes_nothing(case):
    for seed in range(80):
        assert read(case(deal(seed).text)) == read(deal(seed).text)


def test_names_and_chat_never_start_a_hand_of_another_room():
    text = "".join(deal(seed, "stars", ODD_NAMES, chat=True).text for seed in range(80))
    hands = read(text.replace("PokerStars Zoom Hand", "CoinPoker Hand"))
    assert hands == [replace(hand, site="CoinPoker") for hand in read(text)]


@pytest.mark.parametrize("stakes", ["($1/$2($0.40))", "($1/$2/$0.40)", "($1/$2 - Ante $0.40)"])
def test_an_ante_in_the_heading(stakes):
    antes = "".join(f"{name}: posts the ante $0.40\n" for name in ("Btn", "Small", "Hero"))
    changes = {"($1/$2 USD)": stakes, "Small: posts": f"{antes}Small: posts", "$43": "$44.20"}
    hand = hand_of(CALLED_DOWN, changes)
    assert (hand.big_blind, hand.pot, hand.won) == (2, 44.2, 22.8)


def test_an_all_in_and_a_return_in_words_of_their_own():
    river = "Btn: bets $12\nHero: calls $12"
    own = {river: "Btn: ALLIN $191\nHero: ALLIN $12\nBtn: RETURN $179", "Hero ($200": "Hero ($21"}
    usual = own | {river: "Btn: bets $191\nHero: calls $12\nUncalled bet ($179) returned to Btn"}
    assert hand_of(CALLED_DOWN, own) == hand_of(CALLED_DOWN, usual)
    assert hand_of(CALLED_DOWN, own).won == 22


def test_with_every_hand_face_up_the_player_is_not_guessed():
    shown = {"PokerStars": "Tiny", "Dealt to": "Dealt to Btn [2c 2d]\nDealt to", "Hero": "Ann"}
    assert hand_of(CALLED_DOWN, shown).hero is None
    marked = shown | {"Ann ($200 in chips)": "Ann ($200 in chips) [hero]"}
    assert hand_of(CALLED_DOWN, marked).cards == "KdQd"


@pytest.mark.parametrize(
    "game",
    [
        *("Pot Limit Hold'em", "LIMIT HOLD'EM", "Short Deck No Limit Hold'em", "6+ NLH"),
        *("No Limit Omaha", "No Limit 6+ Hold'em", "NLH Short Deck"),
    ],
)
def test_other_games_are_refused_in_any_word_order(game):
    assert "another game" in hand_of(CALLED_DOWN, {"Hold'em No Limit": game}).reason


@pytest.mark.parametrize(
    "heading",
    ["PokerStars Tournament #5550001", "PokerStars Turnier #5550001", "Tournament #5550001"],
)
def test_a_tournament_summary_is_a_file_that_holds_no_hand(heading):
    text = f"{heading}, No Limit Hold'em\nBuy-In: $1.00/$0.10 USD\n9 players\n\n"
    text += "You finished in 4th place (eliminated at hand #123456789).\n"
    (skipped,) = read(text)
    assert isinstance(skipped, Skipped) and (skipped.id, skipped.line) == (None, None)
    assert "holds no hand" in skipped.reason
    assert read(CALLED_DOWN + "\n" + text + CALLED_DOWN) == read(CALLED_DOWN) * 2
