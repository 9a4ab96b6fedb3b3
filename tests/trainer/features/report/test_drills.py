import pytest

from tests.trainer.features.hands.conftest import RANGES
from tests.trainer.features.hands.written import DEFENDED
from tests.trainer.features.report import players
from tests.trainer.features.report.players import decisions, report_on
from trainer.drill.context import Options
from trainer.drill.drill import Drill
from trainer.features.hands.store import HandStore
from trainer.features.report.drills import leak_source
from trainer.features.report.evidence import Count
from trainer.features.report.leaks import Leak, Spot
from trainer.features.report.tallies import Departure, Place


def asked(leak, context, hands):
    """Play the leak's drill, and return each question's state."""
    drill, states = Drill(leak_source(leak, context, options=Options(hands=hands, seed=1))), []
    while not drill.is_finished:
        drill.begin(drill.draw())
        states.append(drill.exercise.state)
        drill.answer(drill.exercise.problem.question.actions[0])
    assert drill.source.judge(drill.summary()).completed == hands
    return states, drill.answers


@pytest.mark.slow
def test_a_flop_leak_deals_its_own_spot_on_fresh_boards(context):
    def habit(made, rng):
        return 1 if (made.street, made.situation) == ("flop", "continuation bet") else None

    (leak,) = report_on(context.store, decisions(3000, 1, habit)).leaks
    states, _ = asked(leak, context, 3)
    assert all(len(state.board) == 3 and not state.to_call for state in states)
    assert len({state.board for state in states}) == 3


@pytest.mark.slow
@pytest.mark.sweep
def test_a_player_who_never_bluffs_the_river_is_dealt_bluffs_and_a_roll(context):
    rows = decisions(4000, 3, players.never_bluffs_the_river, loss=0)
    (leak,) = report_on(context.store, rows).leaks
    states, answers = asked(leak, context, 3)
    assert all(len(state.board) == 5 and not state.to_call for state in states)
    assert all(answer.question.roll for answer in answers)


@pytest.mark.slow
@pytest.mark.sweep
def test_a_spot_that_no_shipped_flop_has_is_dealt_in_the_players_own_hand(context, akq):
    context.folders.ranges.write_text(RANGES)
    akq("hands", "-", typed=DEFENDED)
    (key,) = HandStore(context.store).listed()
    made = HandStore(context.store).decisions(key)[1]
    assert made.situation == "first to act"
    place = Place(made.street, made.pot, made.position, made.situation, None, None, False)
    example = Departure(place, 2, key, "501", made.number, made.cards, 1, 0.0, 1.0, True)
    leak = Leak(
        "mistakes", Spot("flop", False), Count(9, 9, 0, 0, 0), 2, 1, 1, 1, lambda: [example]
    )
    states, _ = asked(leak, context, 2)
    assert all(not state.line and state.is_choice for state in states)
