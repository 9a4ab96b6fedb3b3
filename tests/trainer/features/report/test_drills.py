import pytest

from tests.trainer.features.report import players
from tests.trainer.features.report.players import decisions, report_on
from trainer.drill.context import Options
from trainer.drill.drill import Drill
from trainer.features.report.drills import leak_source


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
