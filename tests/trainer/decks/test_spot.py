import pytest

from solver.errors import InputError
from trainer.decks.spot import Spot

FORM = {"board": "Kh 7d 3h 9d 4d", "oop.range": "TT-88", "ip.range": "AA, 65s", "pot": "7,5"} | {
    "stack": "30",
    "ip.bets": "33, 3/4; all in",
}


def test_a_spot_is_saved_as_it_was_typed_and_overwrites_nothing(tmp_path):
    title = 'A "[b]" \\ café'
    first, second = (Spot(FORM | {"title": title, "stack": s}).save(tmp_path) for s in ("30", "40"))
    assert (first.title, first.game.rules.pot) == (title, 7.5)
    assert first.game.rules.bets == ((), (33, 75, float("inf")))
    assert (first.name, second.name) == ("a-b-caf.toml", "a-b-caf-2.toml")


@pytest.mark.parametrize(
    ("key", "text", "cause"),
    [
        ("board", "Kh7d", "a river has five"),
        ("ip.range", "AKs:50", "AKs:50"),
        ("pot", "1,000", "not a number of chips"),
        ("stack", "0", "must be from"),
        ("ip.bets", "0.75", "0.75 is ambiguous"),
        ("ip.bets", "62,5", "'62,5' is ambiguous"),
        ("ip.bets", "", "neither seat may bet"),
        ("raises", "lots", "lots"),
    ],
)
def test_a_bad_field_is_named(key, text, cause):
    with pytest.raises(InputError) as refusal:
        Spot(FORM | {key: text})
    assert (refusal.value.file, refusal.value.key) == ("", key)
    assert cause in refusal.value.cause
