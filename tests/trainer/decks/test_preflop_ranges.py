import itertools

import pytest

from solver.errors import InputError
from solver.holdem.ranges import read_range
from solver.table.table import positions
from trainer.decks.preflop_ranges import load_ranges, model_ranges, shipped_ranges


def names_after(text, players=6, ranges=None):
    moves = [tuple(each.split()) for each in text.split(", ")]
    seats = dict.fromkeys(seat for seat, _ in moves)
    return [(ranges or shipped_ranges()).after(seat, moves, players).name for seat in seats]


def test_every_range_reads_cleanly_and_opens_widen_towards_the_button():
    shares = {}
    for each in shipped_ranges().all:
        parsed = read_range(each.text)
        assert not parsed.warnings, each.name
        shares[each.name] = sum(parsed.weights.values()) / 1326
    opens = [shares[f"{seat} open"] for seat in ("UTG", "HJ", "CO", "BTN", "heads-up BTN")]
    assert opens == sorted(opens)
    assert shares["BB call vs early"] < shares["BB call vs BTN"] < shares["BB call vs SB"]


@pytest.mark.parametrize(
    ("text", "players", "names"),
    [
        ("BTN raise, BB call", 6, ["BTN open", "BB call vs BTN"]),
        ("UTG+1 raise, LJ call", 9, ["UTG open", "call"]),
        ("HJ raise, BTN call", 5, ["HJ open", "BTN call vs early"]),
        ("SB raise, BB raise, SB call", 3, ["SB call 3-bet", "BB 3-bet vs SB"]),
        ("CO raise, SB raise, CO raise, SB call", 6, ["CO 4-bet", "call 4-bet"]),
        ("SB call, BB check", 6, ["SB limp", "BB check"]),
        ("SB call, BB raise, SB call", 6, ["limp-call", "BB isolate vs SB"]),
        ("UTG call, CO raise, UTG raise, CO call", 6, ["limp-raise", "CO call 3-bet"]),
        ("CO raise, BTN raise, BB call, CO fold", 6, ["CO open", "3-bet", "cold-call 3-bet"]),
        ("BTN raise, BB call", 2, ["heads-up BTN open", "heads-up BB call"]),
        ("BTN raise, BB raise, BTN raise, BB call", 2, ["BTN 4-bet", "call 4-bet"]),
    ],
)
def test_the_action_names_the_ranges(text, players, names):
    assert names_after(text, players) == names


@pytest.mark.parametrize("players", range(2, 10))
def test_any_two_seats_get_the_range_of_their_last_action(players):
    assert len(set(positions(players))) == players
    for (first, second), raises in itertools.product(
        itertools.combinations(positions(players), 2), range(1, 6)
    ):
        seats = itertools.cycle([first, second])
        moves = [(next(seats), move) for move in ["raise"] * raises + ["call"]]
        raiser, caller = (shipped_ranges().after(s, moves, players).name for s, _ in moves[-2:])
        assert ("open" if raises == 1 else f"{min(raises + 1, 5)}-bet") in raiser
        assert "call" in caller
        assert "call" not in raiser


def test_a_players_copy_replaces_and_adds_ranges(tmp_path):
    path = tmp_path / "ranges.toml"
    assert load_ranges(path) is shipped_ranges()
    path.write_text('"btn  OPEN" = "AA"\r\n"CO call vs HJ" = "KK"\r\n', encoding="utf-16")
    ranges = load_ranges(path)
    assert ranges.named("BTN open").text == "AA"
    assert ranges.named("BTN open").label == "BTN open (yours)"
    assert ranges.named("bb 3bet vs. late").label == "BB 3-bet vs late (solved in preflop)"
    assert names_after("HJ raise, CO call", ranges=ranges) == ["HJ open", "CO call vs HJ"]
    assert ranges.in_game("cash-40").named("BTN open").text == "AA"
    assert ranges.in_game("cash-40").named("CO open") == shipped_ranges("cash-40").named("CO open")


@pytest.mark.parametrize("copied", [shipped_ranges(), shipped_ranges("cash-40"), model_ranges()])
def test_a_copy_that_was_never_edited_changes_nothing(tmp_path, copied):
    (path := tmp_path / "ranges.toml").write_text(copied.as_file())
    assert load_ranges(path).all == shipped_ranges().all


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('"BTN open" = "AKx"', "BTN open.*AKx"),
        ('"BTN open" = 40', "in quotes"),
        ('"BTN open" = "AA"\n"btn-open" = "KK"', "given twice"),
    ],
)
def test_a_fault_in_the_copy_is_named(tmp_path, text, cause):
    (path := tmp_path / "ranges.toml").write_text(text)
    with pytest.raises(InputError, match=cause):
        load_ranges(path)
