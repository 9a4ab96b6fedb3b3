"""What comes out of a pot: wins, fees, insurance and cash-outs."""

import re

import msgspec
import pytest

from solver.errors import InputError
from tests.trainer.features.hands.dealer import ODD_NAMES, deal
from tests.trainer.features.hands.written import CALLED_DOWN, DEFENDED, RUN_TWICE, hand_of, read
from trainer.features.hands.exported import read_saved_hand
from trainer.features.hands.gradings import SavedHand
from trainer.features.hands.reading import Skipped

WIN, SEAT, TOTAL = "Hero collected $43 from pot\n", "Seat 3: Hero won ($43)", "Rake $0"
LOSS = {WIN: "Btn collected $43 from pot\n", SEAT: "Seat 1: Btn (button) won ($43)"}
OFFER = "Hero: get an all-in insurance (premium ($0/$3/$0) for ($0/$30/$0) - (Mandatory/Main/Sub))"
SIDE_POT = """\
PokerStars Hand #503:  Hold'em No Limit ($1/$2 USD) - 2024/03/09 21:04:05 ET
Seat 1: Hero ($50 in chips)
Seat 2: Hero won ($20 in chips)
Seat 3: Sage ($50 in chips)
Hero won: posts small blind $1
Sage: posts big blind $2
*** HOLE CARDS ***
Dealt to Hero [Kd Kh]
Hero: raises $48 to $50 and is all-in
Hero won: calls $19 and is all-in
Sage: calls $48 and is all-in
*** FLOP *** [2c 7d 9h]
*** TURN *** [2c 7d 9h] [3s]
*** RIVER *** [2c 7d 9h 3s] [Jc]
*** SUMMARY ***
Total pot $120 Main pot $58. Side pot $59. | Rake $3
Seat 1: Hero (button) showed [Kd Kh] and won ($59) with a pair of Kings
Seat 2: Hero won (small blind) showed [Ad Ah] and won ($58) with a pair of Aces
Seat 3: Sage (big blind) showed [Qd Qh] and lost with a pair of Queens
"""


def before_showdown(*lines):
    return {"*** SHOW DOWN ***": "\n".join([*lines, "*** SHOW DOWN ***"])}


def money(hand):
    assert not isinstance(hand, Skipped), hand.reason
    return hand.pot, hand.won, hand.rake


@pytest.mark.parametrize(
    ("summary", "won"),
    [
        (SEAT, 22),
        ("Seat 3: Hero (big blind) collected ($43)", 22),
        ("Seat 3: Hero (big blind) collected $43", 22),
        ("Seat 3: Hero showed [Kd Qd] and won ($43) with a pair of Kings", 22),
        ("Seat 3: Hero showed [Kd Qd] and won ($21.50), and won ($21.50)", 22),
        ("Seat 1: Btn showed [Kh Qh] and won ($21.50)\nSeat 3: Hero won ($21.50)", 0.5),
        ("Seat 1: Btn (button) won ($43)\nSeat 3: Hero showed [Kd Qd] and lost", -21),
    ],
)
def test_a_win_that_stands_only_in_the_summary(summary, won):
    assert money(hand_of(CALLED_DOWN, {WIN: "", SEAT: summary})) == (43, won, 0)


def test_a_side_pot_in_the_summary_goes_only_to_those_who_played_for_it():
    hand = hand_of(SIDE_POT)
    assert money(hand) == (120, 9, 3)
    assert [player.cards for player in hand.players] == ["AhAd", "QhQd", "KhKd"]
    too_much = hand_of(SIDE_POT, {"won ($59)": "won ($17)", "won ($58)": "won ($100)"})
    assert "does not fit the pots" in too_much.reason


def test_dealt_hands_are_the_same_with_wins_only_in_the_summary():
    for seed in range(150):
        text = deal(seed, names=ODD_NAMES).text
        (hand,) = read(re.sub(r".* from pot\n", "", text))
        assert [hand] == read(text) and hand.won == deal(seed).won / 100


@pytest.mark.parametrize(
    ("changes", "won"),
    [
        (before_showdown(OFFER, "Hero: pay premium of all-in insurance ($3)"), 19),
        (before_showdown(*["Hero: pay premium of all-in insurance ($1.50)"] * 2), 19),
        (before_showdown("Btn: pay premium of all-in insurance ($3)"), 22),
        (LOSS | before_showdown(OFFER, "Hero: get main compensation of all-in insurance ($30)"), 9),
        (LOSS | before_showdown("Hero: get compensation of all-in insurance ($30)"), 9),
        (before_showdown("Hero: Chooses to EV Cashout", "Hero: Pays Cashout Risk ($5)"), 17),
        (LOSS | before_showdown("Hero: Receives Cashout ($30)"), 9),
        ({SEAT: f"{SEAT} with a pair, Cashout Risk ($5)"}, 17),
        (
            before_showdown("Hero: Pays Cashout Risk ($5)") | {SEAT: f"{SEAT}, Cashout Risk ($5)"},
            17,
        ),
        (
            {
                WIN: "Hero cashed out the hand for $35 | Cash Out Fee $0.35\n",
                SEAT: f"{SEAT} with a pair (pot not awarded as player cashed out)",
            },
            14,
        ),
    ],
)
def test_a_deal_with_the_house_changes_the_result_and_not_the_pot(changes, won):
    assert money(hand_of(CALLED_DOWN, changes)) == (43, won, 0)


@pytest.mark.parametrize(
    "fees",
    [
        "Rake $3",
        "Rake: $3",
        "Rake $1.50 | Jackpot $1 | Bingo $0.25 | Fortune $0.15 | Tax $0.10",
        "Rake $2 | Jackpot $1 | Bingo $0 | Fortune $0 | Tax $0.20",  # not taken from the pot
        "Main pot $40 | Rake $2 | Splash Fee $1",
    ],
)
def test_the_rake_is_all_that_the_house_took_from_the_pot(fees):
    changes = {TOTAL: fees, "collected $43": "collected $40", "($43)": "($40)"}
    assert money(hand_of(CALLED_DOWN, changes)) == (43, 19, 3)


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({WIN: "", SEAT: ""}, "its pot is 43, but 0 is won and 0 raked"),
        ({WIN: "", SEAT: "Seat 3: Hero scooped ($43)"}, "but 0 is won"),
        ({WIN: "", SEAT: "Seat 3: Hero won ($21.50)"}, "but 21.5 is won"),
        ({TOTAL: "Rake $2"}, "43 is won and 2 raked"),
        ({SEAT: "Seat 3: Hero won ($41)"}, "another win"),
        ({SEAT: "Seat 1: Btn won ($43)"}, "more is collected"),
        ({WIN: "", SEAT: "Seat 2: Small won ($43)"}, "out of the hand is paid"),
        (before_showdown(OFFER), "insurance is neither paid for nor paid out"),
        (before_showdown("Hero: pays a rabbit fee ($1)"), "payment to or from you"),
        (before_showdown("Hero takes insurance of $4"), "payment to or from you"),
        ({SEAT: f"{SEAT} (pot not awarded as player cashed out)"}, "payment to or from you"),
        (before_showdown("Hero: Receives Cashout ($430)"), "does not fit the pots"),
    ],
)
def test_money_that_cannot_be_followed_names_the_hand(changes, reason):
    skipped = hand_of(CALLED_DOWN, changes)
    assert isinstance(skipped, Skipped) and skipped.id == "504" and reason in skipped.reason


@pytest.mark.parametrize(("returned", "pot"), [(1, 2), (2, 1), (0, 3)])
def test_a_walk_wins_the_small_blind_however_much_is_returned(returned, pot):
    text = CALLED_DOWN.partition("Btn: raises")[0] + "Btn: folds\nSmall: folds\n"
    text += f"Uncalled bet (${returned}) returned to Hero\n" * bool(returned)
    text += f"Hero collected ${pot} from pot\n*** SUMMARY ***\nTotal pot ${pot} | Rake $0\n"
    assert money(hand_of(text)) == (2, 1, 0)


def test_keys_are_those_that_earlier_releases_saved():
    assert [hand_of(text).key for text in (DEFENDED, RUN_TWICE)] == [
        "PokerStars:501:404ddf24",
        "GGPoker:HD502:ca87a775",
    ]


@pytest.mark.parametrize(("rake", "is_right"), [(None, True), (0.4, True), (-1, False), (9, False)])
def test_an_imported_rake_must_fit_its_pot(rake, is_right):
    hand = msgspec.structs.replace(hand_of(DEFENDED), rake=rake)
    written = msgspec.Raw(msgspec.json.encode(SavedHand(hand, ())))
    if is_right:
        assert read_saved_hand(written).hand == hand
    else:
        with pytest.raises(InputError, match="its rake"):
            read_saved_hand(written)
