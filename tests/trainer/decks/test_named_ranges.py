import pytest

from solver.errors import InputError
from tests.helpers import as_saved
from trainer.decks.catalogue import load_deck
from trainer.decks.flops import flops
from trainer.decks.preflop_ranges import shipped_ranges
from trainer.features.spots.fields import Fields

DECK = """
board = "Kh7d3c9s2d"
pot = 5.5
stack = 97.5
oop = {{ range = "{}" }}
ip = {{ range = "QQ", bets = [50] }}
"""


def test_a_name_in_a_deck_is_that_range(deck_file):
    named = load_deck(str(deck_file(DECK.format("btn  Open"))))
    written = load_deck(str(deck_file(DECK.format(shipped_ranges().named("BTN open").text))))
    assert named.game == written.game
    assert not named.caveat
    assert (
        'The range "limp" is model-written.'
        in load_deck(deck_file(DECK.format("limp")).as_posix()).rules
    )


def test_the_players_copy_wins_and_saved_answers_keep_their_range(deck_file, home):
    path = str(deck_file(DECK.format("BTN open")))
    before = load_deck(path)
    home.mkdir()
    (home / "preflop-ranges.toml").write_text('"BTN open" = "AA"\n"QQ" = "JJ"')
    oop, ip = load_deck(path).game.deal
    assert len(oop) == 6 and ip[0].name.startswith("Q")
    assert as_saved(before).game == before.game


def test_a_near_miss_gets_the_name(deck_file):
    with pytest.raises(InputError, match=r"oop\.range.*did you mean 'BTN open'"):
        load_deck(str(deck_file(DECK.format("button open"))))


def amounts(oop, ip):
    return tuple(Fields({"oop.range": oop, "ip.range": ip}).implied_amounts.values())


def test_names_imply_the_pots_of_the_shipped_flops():
    for deck in (flop.pot.deck for flop in flops().values()):
        found = amounts(deck["oop"]["range"], deck["ip"]["range"])
        assert found == (f"{deck['pot']}bb", f"{deck['stack']}bb")


@pytest.mark.parametrize(
    ("oop", "ip", "expected"),
    [
        ("SB limp", "BB check", ("2bb", "99bb")),
        ("heads-up BB call", "heads-up BTN open", ("5bb", "97.5bb")),
        ("CO 4-bet", "call 4-bet", ("41.74bb", "79.88bb")),
        ("BB call vs BTN", "AA", ("5.5bb", "97.5bb")),
        ("5-bet", "call 5-bet", ()),
        ("AA", "KK", ()),
    ],
)
def test_other_actions_imply_their_pots(oop, ip, expected):
    assert amounts(oop, ip) == expected


def test_a_stack_in_big_blinds_chooses_the_depth_of_the_form():
    typed = {"oop.range": "BB call vs BTN", "ip.range": "BTN open"}
    short = Fields(typed | {"stack": "18bb"})
    assert short.range_text(1) == shipped_ranges("tournament-20").named("BTN open").text
    assert short.implied_amounts["pot"] == "5.5bb"  # two raises to 2, the small blind and the ante
    on_the_river = Fields(typed | {"pot": "40bb", "stack": "20"})
    assert on_the_river.solved_game.name == "cash-40"
    assert Fields(typed | {"pot": "$5", "stack": "$18"}).solved_game.name == "preflop"
