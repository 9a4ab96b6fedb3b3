"""Against a flawed villain, the streets to come are played out."""

import numpy as np
import pytest

from benchmarks.flawed_villains import Dealt, errors_and_margins
from solver.game.betting import IP, OOP
from solver.game.lines import read_line
from solver.game.matchups import SweptMatchups
from solver.game.payoffs import Payoffs
from solver.postflop.play_out import BoardEquity
from tests.helpers import deck_of, fresh_grader
from trainer.drill.villain_source import fixed_grader
from trainer.grading.mixes import mix_of
from trainer.records.answer import HandRecord
from trainer.villains.memory import Memory
from trainer.villains.roster import named
from trainer.villains.shark import Shark

SEATS = {
    "oop": {"range": "88, 22, A9s, K9s, T8s, 76s, QTo", "bets": [75]},
    "ip": {"range": "AA, 99, AJs, KQs, 98s, 65s, AQo", "bets": [75]},
}
GAME = {"board": "Js7h2h4c", "pot": 10, "stack": 60, "max_raises": 0, **SEATS}
TURN = deck_of(**GAME)


def against(name, strength=None):
    return fixed_grader(fresh_grader(TURN), named(TURN, name, strength))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "seat"), [pytest.param("station", IP, marks=pytest.mark.sweep), ("maniac", OOP)]
)
def test_a_turns_losses_are_those_of_the_rivers_as_they_are_played(name, seat):
    errors, margins = errors_and_margins(against(name), seat).T
    assert errors.mean() < 0.0075 and np.mean(errors <= margins) >= 0.95
    assert margins.mean() < 0.08


@pytest.mark.slow
def test_a_shark_is_played_out_once_it_has_changed_its_range():
    gto = fresh_grader(TURN)
    start, memory = gto.start, Memory(gto.start, OOP, gto.deal, [])
    naive = gto.against(Shark(gto.equilibrium, memory.frozen())).reach(start, OOP)
    assert naive.margin(start, 0) == gto.margin(start, 0)
    for hand in gto.deal[OOP]:
        memory.learn(HandRecord(0, OOP, hand.name, "", "x b75 c 3d x b75 c", 0, 0, 0))
    errors, margins = errors_and_margins(gto.against(Shark(gto.equilibrium, memory)), OOP).T
    assert len(errors) and np.all(errors <= margins)


@pytest.mark.slow
def test_a_fix_for_one_river_is_priced_on_the_turn():
    fix = {"line": "x x 3d b", "play": {"f": 1}}
    deck = deck_of(**GAME, villains={"timid": {"fix": [fix]}})
    gto = fresh_grader(deck)
    grader = fixed_grader(gto, named(deck, "timid"))
    due, truth = read_line(gto.start, "x x"), Dealt(grader, OOP)
    played = grader.reach(gto.start, OOP).responses[OOP]
    gain, true_gain = (
        each.values(due) - base.values(due)
        for each, base in ((played, gto.responses[OOP]), (truth, Dealt(gto, OOP)))
    )
    assert true_gain.max() > 0
    np.testing.assert_allclose(gain, true_gain, atol=0.1 * true_gain.max())


@pytest.mark.slow
def test_a_supposed_range_is_played_out():
    gto = fresh_grader(TURN)
    state, after = (read_line(gto.start, line) for line in ("x b75", "x b75 c"))
    aces = np.array([hand.name[::2] == "AA" for hand in gto.deal[IP]])
    grader = gto.against_range(after, gto.equilibrium.payoffs.weights[IP] * aces)
    verdict = grader.verdict(state, gto.deal.index_of(OOP, "2s2d"), after.line[-1])
    # Aces pay off a set on the river, so the call wins far more than the pot that is there now.
    assert verdict.chosen.ev > state.pot and verdict.margin > gto.margin(state, 0)


@pytest.mark.slow
def test_no_action_is_named_alone_as_best_inside_the_margin():
    grader = against("nit")
    start = grader.start
    verdicts = [grader.verdict(start, at, start.menu[0]) for at in range(len(grader.deal[OOP]))]
    close = [
        each for each in verdicts if abs(each.options[0].ev - each.options[1].ev) < each.margin
    ]
    assert close
    for verdict in close:
        assert verdict.grade == "correct" and all(map(verdict.is_best, verdict.options))
        assert "too close to call" in verdict.comparison
        gap = abs(verdict.options[0].ev - verdict.options[1].ev)
        assert gap <= 0.005 * start.pot or mix_of(verdict) is None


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
