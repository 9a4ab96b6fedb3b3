import pytest

from solver.errors import InputError
from solver.game.betting import State
from trainer.features.spots.fields import SpotDeck

FORM = {"board": "Kh 7d 3h 9d 4d", "oop.range": "TT-88", "ip.range": "AA, 65s", "pot": "7,5"} | {
    "stack": "30",
    "ip.bets": "33, 3/4; all in",
}


def test_a_spot_is_saved_as_it_was_typed_and_overwrites_nothing(tmp_path):
    title = 'A "[b]" \\ café'
    first, second = (
        SpotDeck(FORM | {"title": title, "stack": s}).save(tmp_path) for s in ("30", "40")
    )
    assert (first.title, first.game.rules.pot) == (title, 7.5)
    assert first.game.rules.bets == ((), (33, 75, float("inf")))
    assert (first.name, second.name) == ("a-b-caf.toml", "a-b-caf-2.toml")


@pytest.mark.parametrize(
    ("key", "text", "cause"),
    [
        ("board", "Kh7d", "three, four or five cards"),
        ("ip.range", "AKs:50", "AKs:50"),
        ("pot", "1,000", "not a number of chips"),
        ("stack", "0", "must be from"),
        ("ip.bets", "0.75", "0.75 is ambiguous"),
        ("ip.bets", "62,5", "'62,5' is ambiguous"),
        ("ip.bets", "", "neither seat may bet"),
        ("ip.bets", "18bb", "give the pot in bb too"),
        ("ip.bets", "$4,50", "'$4,50' is ambiguous"),
        ("ip.bets", "1/2 pot 3/4 pot", "put commas between"),
        ("raises", "2,25x", "'2,25x' is ambiguous"),
        ("raises", "lots", "lots"),
    ],
)
def test_a_bad_field_is_named(key, text, cause):
    with pytest.raises(InputError) as refusal:
        SpotDeck(FORM | {key: text})
    assert (refusal.value.file, refusal.value.key) == ("", key)
    assert cause in refusal.value.cause


@pytest.mark.parametrize(
    ("pot", "stack", "size", "rules"),
    [
        ("$27.50", "$1,250", "$ 13.75", (27.5, 1250, "$")),
        ("12", "86.2 BB", "6 bb", (12, 86.2, "bb")),
    ],
)
def test_amounts_bring_their_unit_to_the_saved_deck(pot, stack, size, rules, tmp_path):
    saved = SpotDeck(FORM | {"pot": pot, "stack": stack, "ip.bets": size}).save(tmp_path).game.rules
    assert (saved.pot, saved.stack, saved.unit) == rules
    assert State(saved).children[0].listed_sizes == (50,)


@pytest.mark.parametrize(
    ("text", "sizes"),
    [
        ("1/2 pot", ["50.0"]),
        ("33 %, half pot; 75% of the pot, 2x pot", ["33.0", "50.0", "75.0", "200.0"]),
        ("33 50 pot a", ["33.0", "50.0", "100.0", "inf"]),
        ("2.5 x,3x 20 c e 2e75 %", ["20c", "e", "2e75%", "2.5x", "3x"]),
    ],
)
def test_a_list_of_sizes_is_cut_between_the_sizes(text, sizes):
    assert list(map(str, SpotDeck(FORM | {"raises": text}).deck.game.rules.raises[0])) == sizes


def test_a_pot_and_a_stack_in_different_units_are_refused():
    with pytest.raises(InputError, match="stack: the pot is in bb"):
        SpotDeck(FORM | {"pot": "12bb", "stack": "$50"})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_spot_saved_twice_is_one_deck_with_any_line_endings(encoding, tmp_path):
    path = tmp_path / SpotDeck(FORM).save(tmp_path).name
    path.write_text(path.read_text(encoding="utf-8"), encoding=encoding, newline="\r\n")
    assert SpotDeck(FORM).save(tmp_path).name == path.name
    assert list(tmp_path.iterdir()) == [path]
