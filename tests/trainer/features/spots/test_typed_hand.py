import pytest

from solver.errors import InputError
from trainer.features.hands.played_deck import played_deck
from trainer.features.spots.fields import Fields
from trainer.features.spots.typed_hand import typed_hand

FORM = {
    "board": "Kc 8s 4h 9d 2s",
    "oop.range": "BB call vs BTN",
    "ip.range": "btn open",
    "pot": "5bb",
    "stack": "97.5bb",
    "cards": "7s6s",
    "seat": "BB",
    "street": "flop",
}
LINE = "x b40 c 9d x x 2s b100 r50 f"


def line_of(action, **fields):
    return played_deck(typed_hand(Fields(FORM | {"action": action} | fields)))[1].text


@pytest.mark.parametrize(
    "action",
    [
        "check, bet 2bb, call / check, check / bet 9bb, raise to 22.5bb, fold",
        "x b2bb c x x b9bb r22.5bb f",
        "I check, villain c-bets 40%, I call. Turn 9d: check, check. River 2s: I lead pot, "
        "he raises to 22.5 BB and I fold",
        "Flop: X, B 2 bb, C | Turn: X X | River: bet 9bb, raise 2.5x, fold",
    ],
)
def test_action_is_read_as_people_write_it(action):
    assert line_of(action) == LINE


def test_money_and_a_later_street():
    money = {"pot": "$2.50", "stack": "$48.75"}
    told = "check, bets $1, calls $1, check, check, bets $4.50, raises $6.75 to $11.25, folds"
    assert line_of(told, **money) == LINE
    assert line_of("bet $1.23, call", street="river", **money) == "b49.2 c"


def test_the_sizes_played_are_in_the_tree_to_the_last_chip():
    end = played_deck(typed_hand(Fields(FORM | {"action": "x b1.83bb r6.07bb c"})))[1]
    assert end.spent == pytest.approx((6.07, 6.07), abs=1e-9)
    assert all(each.line[-1] in each.parent.menu for each in end.history()[1:])


@pytest.mark.parametrize(
    ("fields", "key", "cause"),
    [
        ({"action": "check, bet 2, call"}, "action", "write 2bb for that amount, or 2%"),
        ({"action": "check, call"}, "action", "nobody has bet"),
        ({"action": "villain bets 2bb"}, "action", "give every check too"),
        ({"action": "x b2bb / x"}, "action", "the betting is not over"),
        ({"action": "x x Ah x"}, "action", "the board's next card is 9d"),
        ({"action": "x b$2 c"}, "action", "bb"),
        ({"action": "x x", "street": ""}, "street", "say where"),
        ({"action": "x b2bb c", "cards": "Kc2c"}, "cards", "Kc is on the board"),
        ({"action": "x b2bb c", "seat": "left"}, "seat", "is no seat"),
    ],
)
def test_a_doubtful_hand_names_its_field_and_cause(fields, key, cause):
    with pytest.raises(InputError) as raised:
        typed_hand(Fields(FORM | fields))
    assert raised.value.key == key and cause in raised.value.cause
