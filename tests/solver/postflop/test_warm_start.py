import numpy as np

from solver.engines import engine_for
from solver.game.betting import State
from solver.postflop.cfr import Cfr, no_step
from solver.postflop.layout import Layout
from trainer.decks.deck import deck_from_table

TURN = {
    "board": "Ks9s5d2c",
    "pot": 100,
    "stack": 300,
    "max_raises": 1,
    "oop": {"range": "22+,A2s+,KTs+,QJs,87s,AJo+", "bets": [75], "raises": [100]},
    "ip": {"range": "22-JJ,A2s+,K9s+,JTs,76s,KQo", "bets": [75], "raises": [100]},
}


def new_solve(threads=1):
    game = deck_from_table(TURN, "turn", "turn").game
    payoffs = engine_for(game).payoffs
    return Cfr(Layout(State(game.rules), payoffs, payoffs.weights, np.uint16), threads)


def test_a_warm_start_is_ahead_of_a_cold_one_that_has_done_as_much_work():
    warm, cold = new_solve().run(target=1.0, limit=100), new_solve()
    cold.iterate(25, no_step)  # The warm start costs about 7 iterations, and 18 follow it.
    assert warm.gap < 0.8 * cold.measure(no_step)
    assert abs(warm.value - cold.run(1e-3, 1000).value) <= 2 * (warm.gap + cold.gap)


def test_a_warm_start_does_not_depend_on_the_threads():
    one, three = (new_solve(threads).run(target=1.0, limit=100) for threads in (1, 3))
    assert one.seat_values == three.seat_values
