"""Real decisions before the flop: their rows, their grades, and what is kept of them."""

import json
import shutil
import sqlite3
from contextlib import closing, suppress

import pytest
from msgspec.structs import replace

from solver.holdem.cards import cell_of
from solver.preflop.game import CLASS_INDEX
from solver.table.table import positions
from tests.trainer.store.test_formats import RELEASED
from trainer.decks.catalogue import preflop_deck
from trainer.decks.solutions import shipped_preflop
from trainer.features.hands import preflop_grades
from trainer.features.hands.decisions import decisions_in
from trainer.features.hands.preflop_grading import MOST_REVIEWED, grade_preflop
from trainer.features.hands.preflop_lines import line_to_flop
from trainer.features.hands.preflop_verdicts import explain
from trainer.features.hands.records import HandHistory, Move, Player
from trainer.features.hands.store import HandStore
from trainer.records.grades import MISTAKES
from trainer.store.store import FILE_NAME, Store

KINDS = {"f": "fold", "x": "check", "c": "call", "r": "raise"}


def dealt(hero, cards, line, stacks=(100,) * 6, ante=0.0, posts=None, number="1"):
    """A hand in big blinds. `stacks` and the first round of `line` start with the first to act."""
    names = positions(len(stacks))
    blinds = {names[-2]: 0.5, "BB": 1.0} | (posts or {})
    seats = ("BB", "BTN") if len(names) == 2 else (*names[-2:], *names[:-2])
    stack, is_straddled = (
        dict(zip(names, map(float, stacks), strict=True)),
        max(blinds.values()) > 1,
    )
    wagered = {name: blinds.get(name, 0.0) for name in names}
    waiting, moves = [*names[is_straddled:], *names[:is_straddled]], []
    for action in line.split():
        name = waiting.pop(0)
        total = float(action[1:] or (max(wagered.values()) if action == "c" else wagered[name]))
        total = min(total, stack[name] - ante)
        moves.append(Move(seats.index(name), KINDS[action[0]], total - wagered[name]))
        wagered[name] = total
        waiting += [name] * (action != "f")
    players = tuple(
        Player(name, stack[name], blinds.get(name, 0.0), ante, cards if name == hero else None)
        for name in seats
    )
    return HandHistory(
        *("Room", number, "2026-01-02 03:04:05", "", bool(ante), 1.0, players, seats.index(hero)),
        *((), (tuple(moves),), sum(wagered.values()), 0.0, 0.0, is_straddled),
    )


@pytest.fixture
def graded():
    def grade(*facts, **more):
        hand = dealt(*facts, **more)
        return preflop_grades.grade_decision(hand, len(decisions_in(hand)) - 1)

    return grade


@pytest.mark.parametrize(
    ("hero", "line", "situation", "opponent", "pot"),
    [
        ("CO", "f f f", "opening", None, "unopened"),
        ("CO", "c f r4", "facing limpers", None, "limped"),
        ("BB", "f f f f c x", "facing limpers", "SB", "limped"),
        ("CO", "r3 c f", "squeezing", "UTG", "single-raised"),
        ("CO", "r3 r9 f r22", "facing two raises", "HJ", "three-bet"),
        ("UTG", "c r4 f f f f c", "facing a raise after limping", "HJ", "single-raised"),
        ("UTG", "r3 r9 f f f f r22", "facing a three-bet", "HJ", "three-bet"),
    ],
)
def test_a_decision_is_named_by_what_the_player_faced(hero, line, situation, opponent, pot):
    last = decisions_in(dealt(hero, "AsKs", line))[-1]
    assert (last.situation, last.opponent, last.pot, last.cards) == (
        situation,
        opponent,
        pot,
        "AKs",
    )


def test_a_river_call_has_its_price_and_its_share_of_the_pot():
    checks = (Move(1, "check", 0), Move(5, "check", 0))
    hand = dealt("BB", "AsKs", "f f f r3 f c")
    streets = (
        *hand.streets,
        checks,
        checks,
        (checks[0], Move(5, "bet", 6.5), Move(1, "call", 6.5)),
    )
    for won, share in ((-9.5, 0), (-0.2, 0.5), (9.1, 1)):
        call = decisions_in(replace(hand, streets=streets, won=won))[-1]
        assert (call.situation, call.price, call.won) == ("facing a bet", 0.3333, share)


@pytest.mark.parametrize("cards", ["AsAh", "Ks7s", "Td9c", "7s2d"])
def test_at_the_solved_table_the_figures_are_the_solvers(graded, cards):
    found = graded("BB", cards, "f f f r2.5 f c")
    solution, hand = shipped_preflop(preflop_deck("preflop")), CLASS_INDEX[cell_of(cards)]
    evs = solution.evs(found.node)[:, hand]
    assert found.node.key == "f f f r2.5bb f"
    assert found.lost == pytest.approx(evs.max() - evs[1], abs=1e-4)
    assert found.chances == pytest.approx(solution.strategy(found.node)[:, hand], abs=1e-3)


def test_a_call_of_a_larger_open_pays_its_real_price(graded):
    usual, large = (graded("BB", "Ks4s", f"f f f r{size} f c") for size in (2.5, 4))
    assert usual.node.key == large.node.key
    assert usual.chosen.ev > 0 > large.chosen.ev
    assert usual.chances[0] < 0.05 and large.chances[0] > 0.9
    assert large.margin > usual.margin
    assert graded("BB", "Jd4c", "f f f r4 f c").grade in MISTAKES


TABLES = {
    "ten seats": ("UTG", "{}", {"stacks": (100,) * 10}),
    "nine, after an early open": ("UTG+1", "r2.5 {}", {"stacks": (60,) * 9, "ante": 0.1}),
    "heads-up": ("BB", "r3 {}", {"stacks": (40, 90)}),
    "a straddle": ("CO", "r6 {}", {"posts": {"UTG": 2.0}}),
    "a posted blind": ("BTN", "f f x {}", {"posts": {"CO": 1.0}}),
    "limpers": ("BTN", "c c c {}", {}),
    "a cold call": ("BTN", "r2.5 r8 c {}", {}),
    "a crowd": ("SB", "r3 c c c {}", {}),
    "a short all-in": ("BTN", "f r7 f {}", {"stacks": (50, 7, 30, 45, 20, 60), "ante": 0.125}),
    "a deep all-in": ("BTN", "f r100 f {}", {}),
}


@pytest.mark.parametrize("table", TABLES)
def test_plain_mistakes_are_found_at_any_table(graded, table):
    hero, line, more = TABLES[table]
    assert graded(hero, "AsAh", line.format("f"), **more).grade == "blunder"
    assert graded(hero, "7s2d", line.format("c"), **more).lost > 0.3
    fold = graded(hero, "7s2d", line.format("f"), **more)
    assert (fold.grade, fold.lost) == ("correct", 0)


def test_a_short_stack_behind_does_not_shield_an_all_in_from_the_opener(graded):
    short, deep = (
        graded("SB", "Qs4s", "f f r4 f r40", stacks=(40, 40, 40, 40, 40, last), ante=0.1)
        for last in (5, 40)
    )
    assert short.chosen.ev < 0.5 and abs(short.chosen.ev - deep.chosen.ev) < 1.5


def test_a_grade_against_a_guessed_range_must_hold_for_every_guess(graded):
    for action in "cf":
        found = graded("BB", "JsJh", f"f f f r100 f {action}")
        assert (found.grade, found.guessed, found.chances) == ("depends", ("BTN",), None)
        assert found.bounds[0] == 0 and found.bounds[1] > 10
    told = explain(dealt("BB", "JsJh", "f f f r100 f c"), 0)
    assert told.headline == "It depends" and "one range that BTN could have" in told.reason


def test_a_correct_inside_a_wide_margin_says_that_it_is_too_close():
    close = explain(dealt("BB", "Ks4s", "f f f r4 f c"), 0)
    assert close.headline == "Too close to call" and "costs 3bb to win 5.5bb" in close.reason
    assert explain(dealt("UTG", "AsAh", "r2.2"), 0).headline == "Correct"
    assert close.line == "f f f r2.5bb f"


def test_a_plain_fold_is_not_too_close_for_a_range_that_only_makes_it_plainer(graded):
    assert not graded("BB", "7d2d", "r2 f f c f r8.4 r25.2 f f").is_close


def test_a_raise_that_only_the_model_prices_wins_nothing_as_a_bluff(graded):
    line = "f f f r2.4 c r12.4 c f"
    assert graded("SB", "As8s", line, stacks=(185,) * 6).lost == 0
    assert graded("SB", "AsAh", line, stacks=(185,) * 6).grade == "blunder"


@pytest.mark.parametrize("size", [2.4, 3, 3.4])
def test_another_size_of_open_makes_no_three_bet_of_junk_and_no_fold_of_a_good_hand(graded, size):
    for cards in ("Ks5h", "Qs2h", "7c4h"):
        fold = graded("CO", cards, f"r{size} f f", stacks=(75,) * 6)
        assert (fold.best.kind, fold.lost, fold.chances[0]) == ("fold", 0, pytest.approx(1))
    assert graded("HJ", "AsQh", "r2.6 c").best.kind == "raise"


def test_a_raise_over_a_limp_is_from_a_stronger_range_than_an_open(graded):
    opened, limped = (graded("BB", "As8s", f"{first} f f r4 f f") for first in "fc")
    opener, raiser = (each.scene.others[-1].range.width for each in (opened, limped))
    assert raiser < 0.75 * opener


def test_a_call_loses_no_more_than_it_costs_and_a_rare_callers_range_is_in_doubt(graded):
    found = graded("BB", "As8h", "r2 c f f f c")
    assert found.lost <= 1 and found.chosen.evs[-1] > found.chosen.ev


def test_a_limp_is_no_mistake_as_a_trap_but_still_is_with_junk(graded):
    for cards in ("AsAh", "QsQh", "AsKh"):
        assert graded("BTN", cards, "f f f c").is_close
        assert not graded("BTN", cards, "f f f r2.5").is_close
    assert graded("UTG", "7s2h", "c").grade in MISTAKES


def test_what_is_far_from_any_solved_game_says_why(graded):
    assert graded("UTG", "AsAh", "f", stacks=(2000,) * 6) == preflop_grades.TOO_DEEP
    assert graded("UTG", "AsAh", "f", stacks=(1.5,) * 6) == preflop_grades.TOO_SHORT
    assert graded("UTG", "AsAh", "f", ante=2.0) == preflop_grades.TOO_MUCH_DEAD


def test_a_flop_gets_the_solved_line_only_if_the_solution_plays_it():
    line = line_to_flop(dealt("BB", "AsKs", "f f f f f f r3 f c", (100,) * 9))
    assert (line.deck.name, line.end.key, line.seats) == ("preflop", "f f f r2.5bb f c", (5, 3))
    assert line_to_flop(dealt("BB", "AsKs", "c f f f f x")) is None


def folded_aces(count):
    """Hands that fold aces, at more than `MOST_REVIEWED` different decisions."""
    lines = [
        ["r2.5" if at == opener else "f" for at in range(seat + 1)]
        for seat in range(6)
        for opener in range(seat)
    ]
    return [
        dealt(positions(6)[len(line) - 1], "AsAh", " ".join(line), number=str(number))
        for number, line in zip(range(count), lines * count, strict=False)
    ]


def rows(store):
    HandStore(store).catch_up()
    query = "SELECT * FROM decisions JOIN results USING (hand_key) ORDER BY hand_key, number"
    return [tuple(row) for row in store.database.rows(query)]


def test_a_run_can_be_stopped_and_resumed_and_does_not_flood_the_review(context):
    store = HandStore(context.store)
    store.add(folded_aces(70))

    def stop(progress):
        if progress.done:
            raise KeyboardInterrupt

    with suppress(KeyboardInterrupt):
        grade_preflop(context, report=stop)
    assert len(context.store.mistakes()) == MOST_REVIEWED
    assert (grade_preflop(context), grade_preflop(context)) == (20, 0)
    reviewed = len(context.store.mistakes())
    assert grade_preflop(context, again=True) == 70
    assert len(context.store.mistakes()) == reviewed <= 15
    assert {saved.preflop[0].grade for saved in store.hands(store.listed())} == {"blunder"}


def test_grades_survive_a_second_reading_an_export_and_a_reset(akq, context, tmp_path):
    HandStore(context.store).add(hands := folded_aces(3))
    grade_preflop(context)
    before = rows(context.store)
    HandStore(context.store).add([replace(hands[0], rake=0.0)])
    HandStore(context.store).add(hands[1:])
    assert rows(context.store) == before
    (export := tmp_path / "export.json").write_bytes(akq("export", "--format", "json").stdout_bytes)
    akq("reset")
    assert not rows(context.store)
    HandStore(context.store).add(hands[:2])
    akq("import", export)
    assert rows(context.store) == before and len(context.store.mistakes()) == 3


def test_an_import_refuses_a_grade_that_is_not_of_its_hand(akq, context, tmp_path):
    HandStore(context.store).add(folded_aces(1))
    grade_preflop(context)
    entries = json.loads(akq("export", "--format", "json").stdout_bytes)
    entries[-1]["real_hand"]["preflop"][0]["number"] = 4
    (export := tmp_path / "export.json").write_text(json.dumps(entries))
    assert "that the hand does not have" in akq("import", export).stderr


def test_a_damaged_grade_is_restored_from_a_backup(context, home):
    HandStore(context.store).add(folded_aces(3))
    context.store.close()
    grade_preflop(context)
    before = rows(context.store)
    context.store.close()
    with closing(sqlite3.connect(home / FILE_NAME)) as connection, connection:
        connection.execute("UPDATE decisions SET lost = 0 WHERE rowid = 2")
        connection.execute("UPDATE results SET won = 9")
    assert rows(context.store) == before and list(home.glob("damaged-*"))


def test_an_older_store_gets_rows_with_the_grades_that_stand(tmp_path):
    shutil.copyfile(RELEASED / "format-2.sqlite3", tmp_path / FILE_NAME)
    with closing(Store(tmp_path)) as store:
        (hands := HandStore(store)).catch_up()
        real = [e for e in hands.hands(hands.listed()) if isinstance(e.hand, HandHistory)]
        standing = sorted((e.street, e.grade, e.lost) for saved in real for e in saved.standing)
        found = store.database.rows(
            "SELECT street, grade, lost FROM decisions WHERE grade NOT NULL"
        )
        assert standing and sorted(map(tuple, found)) == standing
        totals = "SELECT folds + calls + raises FROM decisions WHERE grade NOT NULL"
        known = [total for (total,) in store.database.rows(totals) if total is not None]
        assert known and known == pytest.approx([1] * len(known), abs=0.01)
        assert len(hands.with_preflop(is_waiting=True)) == len([each for each in real if each.rows])
