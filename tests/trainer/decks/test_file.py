import io

import pytest

from solver.errors import InputError
from solver.files import as_text
from trainer.decks.catalogue import load_deck, own_entries

PLAIN = 'cards = "AKQ"\nstack = 10\n'


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le"]
)
def test_bytes_become_the_text_that_was_saved(encoding):
    assert as_text(io.BytesIO("title = 'Café ♠'".encode(encoding))).read() == "title = 'Café ♠'"


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("title" + ".a" * 1_500 + " = 1", "line 3 (title.a.a"),
        ("title" + ".a" * 30_000 + " = 1", "line 3 (title.a.a"),
        ("[ title" + " . 'a.b' . \"c\"" * 400 + "]", "nested over 32 deep"),
        ("title = {b = 1, a" + ".a" * 900 + " = 1}", "nested over 32 deep"),
        ("title = " + "{a.a.a.a.a = " * 300 + "1" + "}" * 300, "title: is nested"),
        ("title = " + "[" * 5_000 + "]" * 5_000, "nested over 32 deep"),
        ("pot = 0x" + "f" * 5_000, "pot: has a number of over 300 digits"),
        ("pot = " + "9" * 5_000, "line 3 (pot = 999"),
        ("pot = 2\n[ip]\nbets = [0b" + "1" * 20_000 + "]", "ip.bets: has a number"),
    ],
    ids=lambda value: value[:24],
)
def test_a_file_past_the_limits_is_refused_and_listed_as_broken(text, named, deck_file):
    path = deck_file(PLAIN + text)
    with pytest.raises(InputError) as refusal:
        load_deck(str(path))
    assert str(refusal.value).startswith(f"{path}: ") and named in str(refusal.value)
    assert own_entries(path.parent) == ([], [str(refusal.value)])


def test_dots_in_prose_are_no_key(deck_file):
    lesson = "Wait" + "." * 99 + "\n" + "Bet the ace. " * 99
    assert load_deck(str(deck_file(f'{PLAIN}pot = 2\nlesson = """{lesson}"""'))).lesson


def test_a_toy_range_may_repeat_itself_at_length(deck_file):
    deck = load_deck(str(deck_file(f'{PLAIN}pot = 2\n[ip]\nrange = "{"A:2," * 22_500}"')))
    assert deck.game.deal.weights[1] == (("A", 2.0),)
