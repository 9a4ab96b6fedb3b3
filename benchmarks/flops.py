"""The shipped flops: what their grades forgive, and whether that covers their real error.

    python benchmarks/flops.py [margins] [longer] [unused] [typed] [--flop NAME]

`margins` reads every shipped flop. The others solve the one that is named. `longer` sets its EVs
against a much longer solve. `unused` sets the EVs of actions that a hand never takes against what
the turns pay when they are solved as in play. `typed` prices a size beside a listed one.
"""

from __future__ import annotations

import argparse
import time
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from solver.equilibrium import Equilibrium
from solver.game.best_response import Reach, as_policy
from solver.game.betting import SEATS, State
from solver.game.mixes import IN_A_MIX, Mixes, absent_hands
from solver.game.payoffs import Floats, per_match
from solver.holdem.cards import CARDS
from solver.postflop.cfr import Cfr
from solver.postflop.engine import PostflopEngine
from solver.postflop.layout import Layout
from solver.postflop.runout_payoffs import RunoutPayoffs
from trainer.decks.deck import Deck
from trainer.decks.flops import flops
from trainer.decks.solutions import FLOPS_FOLDER, shipped_equilibrium, shipped_path

_LONGER = 1_200  # iterations, which is about four times those of a shipped flop
_TURNS_TRIED = 4


def common_decisions(found: Equilibrium) -> list[State]:
    return list(Mixes(found.start, found.payoffs, found.strategies).common_decisions())


def losses(found: Equilibrium, state: State) -> Floats:
    evs = np.nan_to_num(found.responses[state.seat].evs(state, state.menu))
    return np.asarray((evs.max(0) - evs) / state.grading_pot)


def margins(_: Deck) -> Iterator[str]:
    total = 0
    for flop in flops().values():
        began = time.process_time()
        found = shipped_equilibrium(flop.deck)
        seconds = time.process_time() - began
        total += shipped_path(flop.deck, FLOPS_FOLDER).stat().st_size
        most = {
            state.text or "start": found.forgiven(state).max() for state in common_decisions(found)
        }
        told = ", ".join(f"{line} {margin:.2%}" for line, margin in most.items())
        yield f"{flop.name}: exploitable by {found.error:.3%}, loaded in {seconds:.2f} s; {told}"
    yield f"{len(flops())} flops, {total / 1e6:.1f} MB"


def solved_longer(deck: Deck, iterations: int = _LONGER) -> Equilibrium:
    """By plain CFR in float32, with no pruning, mending or traces."""
    engine, start = PostflopEngine(deck.game), State(deck.game.rules)
    payoffs = engine.payoffs
    assert isinstance(payoffs, RunoutPayoffs)
    cfr = Cfr(Layout(start, payoffs, payoffs.weights, np.float32))
    cfr.iterate(iterations, _no_step)
    strategies = cfr.strategies()
    for seat in SEATS:
        opponent = Reach.of(payoffs, 1 - seat, as_policy(strategies))
        payoffs.set_totals(seat, cfr.values_by_card(seat, _no_step), opponent)
    return Equilibrium(engine, start, strategies, cfr.measure(_no_step))


def longer(deck: Deck) -> Iterator[str]:
    """An action that neither solve takes has no one true price, so it is left out."""
    found, truth = shipped_equilibrium(deck), solved_longer(deck)
    yield f"{deck.name}: exploitable by {found.error:.3%}, and solved longer {truth.error:.3%}"
    for state in common_decisions(found):
        is_taken = (found.strategy(state) >= IN_A_MIX) | (truth.strategy(state) >= IN_A_MIX)
        is_taken &= ~absent_hands(truth.own_reach(state), truth.payoffs.weights[state.seat])
        errors, margin = np.abs(losses(found, state) - losses(truth, state)), found.forgiven(state)
        yield (
            f"{state.text or 'start'}: {is_taken.sum()} actions {_told(errors[is_taken])}; "
            f"{(errors > margin)[is_taken].sum()} past their margin, of {margin.min():.2%} or more"
        )


def unused(deck: Deck) -> Iterator[str]:
    """The turns are solved with the sizes that the flop looks ahead with."""
    found = shipped_equilibrium(replace(deck, game=deck.game.as_first_solved))
    payoffs, excess = found.payoffs, {"EVs": list[float](), "bounds": list[float]()}
    assert isinstance(payoffs, RunoutPayoffs)
    for state in common_decisions(found):
        seat = state.seat
        for due in (each for each in state.children if each.awaits_card):
            own = found.responses[1 - seat].opponent_reach(due)
            is_absent = absent_hands(own, payoffs.weights[seat]) & (found.own_reach(state) > 0)
            cards = due.cards_left[:: len(due.cards_left) // _TURNS_TRIED + 1]
            paid = np.array([_paid(found.reach(due.dealt(card), seat), seat) for card in cards])
            values, rows = payoffs.counterfactual_values[seat][due.key], [*map(CARDS.index, cards)]
            for name, shown in (("EVs", values.evs), ("bounds", values.bounds)):
                excess[name] += list(np.nanmean(shown[rows] - paid, 0)[is_absent] / state.pot)
    for name, each in zip(("with the traces", "without"), excess.values(), strict=True):
        yield f"{len(each)} actions {name}: mean {np.mean(each):+.2%}, at most {max(each):+.2%}"


def typed(deck: Deck) -> Iterator[str]:
    """The size that the range uses most, for the hands that use it."""
    found = shipped_equilibrium(deck)
    found.engine.warm_up_for_play()
    state = common_decisions(found)[0]
    chances = found.strategy(state)
    listed = 1 + int((chances @ found.own_reach(state))[1:].argmax())
    action, began = state.wager(state.menu[listed].percent + 0.1), time.process_time()
    found.prepare(after := state.after(action))
    seconds = time.process_time() - began
    evs = found.responses[state.seat].evs(state, [state.menu[listed], action]) / state.pot
    yield (
        f"{deck.name}, {after.text}: {seconds:.0f} CPU s, "
        f"{_told(np.abs(evs[1] - evs[0])[chances[listed] >= IN_A_MIX])}, "
        f"with a margin of {found.reply_tolerance(after) / state.pot:.2%}"
    )


def _paid(street: Equilibrium, seat: int) -> Floats:
    response, start = street.responses[seat], street.start
    met = street.payoffs.matches(seat, response.opponent_reach(start))
    evs = per_match(response.values(start), met, np.nan) + start.spent[seat]
    return np.where(street.payoffs.weights[seat] > 0, evs, np.nan)


def _told(errors: Floats) -> str:
    return f"out by {errors.mean():.2%} on average, and at worst {errors.max():.2%}"


def _no_step() -> None:
    pass


if __name__ == "__main__":
    parts = {part.__name__: part for part in (margins, longer, unused, typed)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--flop", default="flop-aj6", choices=list(flops()), metavar="NAME")
    options = parser.parse_args()
    for name in options.parts:
        for line in parts[name](flops()[options.flop].deck):
            print(line, flush=True)
