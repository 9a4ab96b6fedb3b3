import pytest

from solver.errors import InputError
from tests.helpers import BUILT_IN, as_saved
from trainer.decks.catalogue import built_in_decks, course, load_deck
from trainer.decks.flops import flops

PLAIN = 'cards = "AKQ"\npot = 2\nstack = 10\n'
FULL = PLAIN + '[oop]\nrange = "A:0.5,K"\nraises = [100, "all-in"]\n[ip]\nbets = [30, "125%"]\n'


def test_each_built_in_deck_has_a_lesson_and_survives_being_saved():
    assert set(BUILT_IN) <= {deck.name for deck in built_in_decks()}
    for deck in built_in_decks():
        assert deck.lesson
        assert as_saved(deck).game_hash == deck.game_hash


def test_the_course_lists_each_deck_and_quiz_as_it_loads():
    entries = course()
    decks = [
        each.topic for each in entries if each.topic.kind == "deck" and each.name not in flops()
    ]
    assert decks == built_in_decks()
    for each in entries:
        for key in ("name", "title", "tagline"):
            assert getattr(each, key) == getattr(each.topic, key)
        assert (each.kind == "quiz") == (each.topic.kind == "quiz")


def test_the_hash_follows_the_game_and_not_the_prose(deck_file):
    plain = load_deck(str(deck_file(FULL)))
    assert plain.title == "mine"
    assert (
        load_deck(str(deck_file('title = "T"\nlesson = "L"\n' + FULL))).game_hash == plain.game_hash
    )
    assert load_deck(str(deck_file(FULL.replace("0.5", "0.6")))).game_hash != plain.game_hash


@pytest.mark.parametrize(
    "written",
    [
        FULL.encode("utf-8-sig"),
        FULL.encode("utf-16"),
        FULL.replace("\n", "\r\n"),
        FULL.replace("\n", "\r"),
        FULL.replace(" ", "\xa0"),
        FULL.encode("utf-16-le"),
        FULL.encode("utf-16-be"),
        "Fixed_Sizes = False\n" + FULL,
        FULL.upper(),
        FULL.lower(),
        FULL.replace("A:0.5,K", " K  A : 50% ").replace('30, "125%"', '"5/4", 30.0, "30"'),
    ],
)
def test_other_ways_of_writing_give_the_same_game(written, deck_file):
    assert load_deck(str(deck_file(written))).game == load_deck(str(deck_file(FULL))).game


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (PLAIN.replace("pot = 2", "pot = 0"), "pot: must be from"),
        (PLAIN.replace("pot = 2", "pot = nan"), "pot: must be from"),
        (PLAIN.replace("pot = 2", "pot = true"), "pot: must be a number"),
        (PLAIN.replace("pot = 2", "pot = 2,5"), "line 2, column 8): pot = 2,5"),
        (PLAIN.replace("stack = 10", "stack = inf"), "stack: must be from"),
        (PLAIN.replace("stack = 10", ""), "stack: this key is missing"),
        (PLAIN.replace("stack", "stak"), "stak: unknown key; did you mean 'stack'?"),
        (PLAIN.replace("AKQ", "AKA"), "cards: A is there twice"),
        (PLAIN.replace("AKQ", "A"), "cards: a game needs at least two"),
        (PLAIN + "streets = 1.5", "streets: must be a whole number"),
        (PLAIN + "max_raises = -1", "max_raises: must be from 0"),
        (PLAIN + "ip = 3", "ip: must be a table"),
        (PLAIN + 'seat = "btn"', "seat: 'btn' is unknown"),
        (PLAIN + "[ip]\nbet = [50]", "ip.bet: unknown key; did you mean 'bets'?"),
        (PLAIN + "[ip]\nbets = 50", "ip.bets: must be a list"),
        (PLAIN + "[ip]\nbets = [0.75]", "ip.bets: 0.75 is ambiguous"),
        (PLAIN + '[ip]\nbets = ["0.5%"]', "ip.bets: the minimum bet is 1%"),
        (PLAIN + '[ip]\nbets = ["33,75"]', "ip.bets: '33,75' is ambiguous"),
        (PLAIN + '[ip]\nbets = ["any"]', "without brackets"),
        (PLAIN.replace("AKQ", "3210"), "cards: '0' is not a card"),
        (PLAIN + "[ip]\nbets = [-50]", "ip.bets: a size must be above 0"),
        (PLAIN + "[ip]\nraises = [nan]", "ip.raises: 'nan' is not a size"),
        (PLAIN + '[oop]\nbets = "any"', "oop.bets: only ip.bets"),
        (PLAIN + 'streets = 2\n[ip]\nbets = "any"', "but streets is 2"),
        (PLAIN + '[oop]\nraises = [100]\n[ip]\nbets = "any"', "oop.raises is not empty"),
        (PLAIN + '[ip]\nrange = "A,J"', "ip.range: 'J' is not among the cards"),
        (PLAIN + '[ip]\nrange = "A:50,K"', "ip.range: 'A:50' is ambiguous"),
        (PLAIN + '[ip]\nrange = "A:0,5"', "use a decimal point"),
        (PLAIN + '[ip]\nrange = "A:nan"', "ip.range: 'A:nan' needs a weight"),
        (PLAIN + '[ip]\nrange = "A:0"', "ip.range: holds no hand"),
        (PLAIN + '[ip]\nrange = "A,A:0.5"', "two different weights"),
        (PLAIN + '[oop]\nrange = "A"\n[ip]\nrange = "A"', "no hand can be dealt"),
        (PLAIN + "streets = 6\n[ip]\nbets = [5, 6, 7, 8, 9]", "cut sizes, raises or streets"),
        (
            'board = "Kh7d3h9d4d"\npot = 1\nstack = 999\nmax_raises = 3\n'
            + "".join(
                f"[{seat}]\nbets = [20, 30, 40]\nraises = {list(range(60, 132, 8))}\n"
                for seat in ("oop", "ip")
            ),
            "MB, and the most is 1,000 MB; cut sizes, raises or the ranges",
        ),
        (PLAIN + "#" * 1_000_000, "too large for a deck"),
        (b"title = '\xe9'", "line 1 is not UTF-8"),
    ],
    ids=lambda value: repr(value[-40:]),
)
def test_a_broken_deck_names_the_file_the_key_and_the_cause(text, named, deck_file):
    path = deck_file(text)
    with pytest.raises(InputError) as refusal:
        load_deck(str(path))
    assert str(refusal.value).startswith(f"{path}: ")
    assert named in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "key", "cause"),
    [
        (PLAIN.replace("stack = 10", ""), "stack", "this key is missing"),
        (PLAIN + '[ip]\nrange = "A:0"', "ip.range", "holds no hand"),
        (PLAIN + "[ip]\nbet = [50]", "ip.bet", "unknown key; did you mean 'bets'?"),
        (PLAIN + '[[villains.odd.fix]]\nline = "x q"', "villains.odd.fix[1].line", "'q'"),
        (PLAIN + "pot =", "", "is not valid TOML"),
    ],
)
def test_an_error_has_the_file_the_key_and_the_cause_as_fields(text, key, cause, deck_file):
    path = deck_file(text)
    with pytest.raises(InputError) as refusal:
        load_deck(str(path))
    assert (refusal.value.file, refusal.value.key) == (str(path), key)
    assert refusal.value.cause.startswith(cause)


def test_a_decimal_comma_in_a_list_of_sizes_is_pointed_out(deck_file):
    (warning,) = load_deck(str(deck_file(PLAIN + "[ip]\nbets = [62,5]"))).warnings
    assert "ip.bets: 62, 5 is read as two sizes" in warning


def test_escape_codes_in_a_deck_never_reach_the_terminal(deck_file):
    deck = load_deck(str(deck_file('title = "\\u001b[2J[b]Café"\nlesson = "\\u009b1m"\n' + PLAIN)))
    assert (deck.title, deck.lesson) == ("\ufffd[2J[b]Café", "\ufffd1m")
