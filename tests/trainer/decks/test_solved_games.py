import pytest

from solver.holdem.ranges import read_range
from solver.preflop.nodes import read_line
from tests.helpers import mostly_slow
from trainer.decks.catalogue import preflop_deck
from trainer.decks.flops import flops
from trainer.decks.make_ranges import named_ranges_of
from trainer.decks.preflop import SOLVED_GAMES
from trainer.decks.preflop_ranges import load_ranges, model_ranges, shipped_ranges
from trainer.decks.solutions import SHIPPED_FOLDER, decode_preflop, shipped_path
from trainer.decks.solved_games import flop_range, nearest_game

STALE = "the named ranges are stale: run `python -m trainer.decks.rebuild preflop`"


def solved(name):
    deck = preflop_deck(name)
    return decode_preflop(deck, shipped_path(deck).read_bytes())


@pytest.mark.parametrize(
    ("table", "name"),
    [
        ((6, 100, False, True), "preflop"),
        ((9, 400, False, True), "cash-150"),
        ((3, 47, False, False), "cash-40"),
        ((8, 47, True, False), "tournament-50"),
        ((6, 12, False, True), "tournament-10"),
        ((6, 110, True, False), "preflop"),
        ((2, 22, True, False), "heads-up-25"),
    ],
)
def test_a_table_gets_the_nearest_game(table, name):
    assert nearest_game(*table).name == name


def test_the_solved_games_are_small():
    files = [path for name in SOLVED_GAMES for path in SHIPPED_FOLDER.glob(f"{name}.*")]
    assert len(files) == len(SOLVED_GAMES) and sum(path.stat().st_size for path in files) < 10e6


@pytest.mark.parametrize("game", SOLVED_GAMES)
def test_every_name_has_a_range_and_only_actions_outside_the_games_are_model_written(game):
    ranges = shipped_ranges(game).all
    assert [each.name for each in ranges] == [each.name for each in model_ranges().all]
    written = {each.name for each in ranges if each.is_model_written}
    assert written <= {"limp", "isolate", "BB isolate", "cold-call 3-bet"}


@pytest.mark.parametrize("game", mostly_slow(SOLVED_GAMES, "heads-up"))
def test_the_named_ranges_are_those_of_the_shipped_solutions(game):
    on_file = {each.name: each.text for each in shipped_ranges(game).all if each.game == game}
    assert on_file and on_file.items() <= named_ranges_of(solved(game)).items(), STALE


def test_a_line_gives_each_seat_its_solved_range_unless_the_player_has_their_own(tmp_path):
    solution = solved("heads-up")
    end = read_line(solution.game, "r2.5bb c")
    (own := tmp_path / "own.toml").write_text('"heads-up BB call" = "AA"')
    button, blind = (flop_range(solution, end, seat, load_ranges(own)) for seat in (0, 1))
    assert (button.name, blind.text) == ("heads-up BTN open", "AA")
    weights = read_range(button.text).weights
    assert weights["AsKs"] > 0.5 and "7s2h" not in weights


def test_each_shipped_pot_is_one_that_the_solved_game_reaches():
    lines = {
        "btn-bb": "f f f r2.5bb f c",
        "co-bb": "f f r2.5bb f f c",
        "co-btn": "f f r2.5bb c f f",
        "utg-bb": "r2.5bb f f f f c",
        "sb-bb": "f f f f r2.5bb c",
        "sb-btn": "f f f r2.5bb r8.75bb f c",
        "co-btn-4bet": "f f r2.5bb r8.75bb f f r20.12bb c",
    }
    game = preflop_deck("preflop").game
    for flop in flops().values():
        end, pot = read_line(game, lines[flop.pot_name]), flop.pot
        assert {game.positions[seat] for seat in end.in_hand} == set(pot.positions)
        assert (pot.deck["pot"], pot.deck["stack"]) == (end.pot, end.behind(end.in_hand[0]))
