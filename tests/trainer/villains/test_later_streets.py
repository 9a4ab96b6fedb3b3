"""Against a flawed villain, the streets to come are played out."""

import numpy as np
import pytest

from benchmarks.flawed_villains import Dealt, errors
from solver.game.betting import IP, OOP
from solver.game.lines import read_line
from solver.game.matchups import SweptMatchups
from solver.game.payoffs import Payoffs
from solver.postflop.play_out import BoardEquity
from tests.helpers import deck_of, fresh_grader
from trainer.drill.villain_source import fixed_grader
from trainer.villains.roster import named

SEATS = {
    "oop": {"range": "88, 22, A9s, K9s, T8s, 76s, QTo", "bets": [75]},
    "ip": {"range": "AA, 99, AJs, KQs, 98s, 65s, AQo", "bets": [75]},
}
TURN = deck_of(board="Js7h2h4c", pot=10, stack=60, max_raises=0, **SEATS)


def against(name, strength=None):
    return fixed_grader(fresh_grader(TURN), named(TURN, name, strength))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "seat"), [pytest.param("station", IP, marks=pytest.mark.sweep), ("maniac", OOP)]
)
def test_a_turns_losses_are_those_of_the_rivers_as_they_are_played(name, seat):
    grader = against(name)
    estimated, truth = grader.responses[seat], Dealt(grader, seat)
    played = grader.reach(grader.start, seat).responses[seat]
    assert errors(played, truth, grader.start).mean() < 0.01
    assert errors(estimated, truth, grader.start).mean() > 0.03


@pytest.mark.slow
def test_only_an_estimate_is_forgiven_two_per_cent():
    grader = against("nit")
    start = grader.start
    assert not grader.is_reached(start, OOP) and grader.margin(start, 0) > 0.02 * start.pot
    grader.reach(start, OOP)
    assert grader.is_reached(start, OOP) and grader.margin(start, 0) <= 0.01 * start.pot
    supposed = grader.against_range(start, grader.equilibrium.payoffs.weights[IP])
    assert supposed.margin(start, 0) > 0.02 * start.pot


@pytest.mark.slow
def test_a_typed_size_is_played_out_too():
    grader = against("station")
    state, listed = grader.start, grader.reach(grader.start, OOP).start.menu[1]
    typed = read_line(state, "b75.1").line[-1]
    grader.equilibrium.prepare(state.after(typed))
    assert not grader.is_priced(state, typed)
    grader.price(state, [typed], lambda: None)
    evs = grader.responses[OOP].evs(state, [listed, typed])
    best = grader.equilibrium.strategy(state)[1].argmax()
    assert evs[1, best] == pytest.approx(evs[0, best], abs=0.03 * state.pot)


@pytest.mark.slow
def test_equity_on_many_boards_is_each_boards_own():
    rivers = [(*TURN.game.deal.board, card) for card in ("9h", "Ac")]
    names = [[hand.name for hand in hands] for hands in TURN.game.deal]
    each = [Payoffs(TURN.game.deal.on(board), SweptMatchups) for board in rivers]
    reaches = np.array([p.weights[IP] * np.linspace(1, 2, len(names[IP])) for p in each])
    found = BoardEquity(rivers, names).against(OOP, reaches)
    for payoffs, reach, row in zip(each, reaches, found, strict=True):
        is_live = payoffs.weights[OOP] > 0
        np.testing.assert_allclose(row[is_live], payoffs.equity(OOP, 0, reach)[is_live], atol=1e-9)
