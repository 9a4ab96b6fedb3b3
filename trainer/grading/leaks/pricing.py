"""Prices a leak: what a best-responding opponent wins from it, and how the opponent does so.

Decisions never seen are taken as played in equilibrium, and so is a split among sizes that chance
explains. The price is also worked out with the player's frequencies at the nodes that show no leak,
and with only the hands that the leak names. The lowest is given, so that neither another
equilibrium nor a stray slip is charged to the habit. On a river, the solution is bent until each
class has the player's frequencies, which keeps its choice among combos as far as it can.
"""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from solver.equilibrium import Equilibrium
from solver.game.best_response import Reach, expected_rake
from solver.game.betting import IP, OOP, Kind, State
from solver.game.payoffs import Floats
from solver.node_lock import Exploitation
from trainer.grading import hand_strength
from trainer.grading.buckets import Buckets
from trainer.grading.leaks.counts import Counts
from trainer.grading.leaks.findings import Finding
from trainer.records.grades import NOISE
from trainer.records.leaks import LeakKind

# These general phrases are used when no single change of play explains most of the gain.
_PUNISHMENTS: dict[LeakKind, str] = {
    "size tell": "knows when to call",
    "under-bluffing": "stops paying off your bets",
    "over-bluffing": "calls you more",
    "missing value": "gets to showdown cheaply",
    "betting too thin": "gets paid with the hands that beat you",
}
_MOST_OF_IT = 0.5  # of the opponent's gain
_MUCH_OF_IT = 0.25
_ATTACK: tuple[Kind, Kind] = ("check", "bet")


class CounterPlay:
    """The best response to a seat that plays `mixes`, and elsewhere the equilibrium."""

    def __init__(self, equilibrium: Equilibrium, seat: int, mixes: Mapping[str, Counts]) -> None:
        self._equilibrium, self._seat = equilibrium, seat
        start, payoffs = equilibrium.start, equilibrium.payoffs
        nodes = [state for state in start.walk() if state.seat == seat and state.key in mixes]
        typed = {n.key: tuple(a for a in mixes[n.key] if a not in n.menu) for n in nodes}
        never = 0 * payoffs.weights[seat]
        self._strategies = {
            node.key: np.array([mixes[node.key].get(a, never) for a in node.menu + typed[node.key]])
            for node in nodes
        }
        reach = Reach.of(payoffs, seat, self._policy, typed)
        for after in (node.after(action) for node in nodes for action in typed[node.key]):
            if reach(after).any():
                # No equilibrium says how to go on from here, so suppose the best of the player.
                self._strategies |= equilibrium.engine.minimax(after, seat, reach(after))
                if start.rules.is_raked:  # The rake depends on the reply.
                    equilibrium.prepare(after)
        self._exploited = exploited = Exploitation(equilibrium, seat, self._policy, typed)
        # As in a build, the extra rake that the seat pays is a leak too.
        usual = [equilibrium.responses[each].opponent_reach for each in (IP, OOP)]
        wins = exploited.winnings + exploited.rake - expected_rake(start, payoffs, usual)
        self.gain = max(0.0, wins - equilibrium.responses[1 - seat].value(start))

    def options(self, state: State) -> Floats | None:
        """The opponent's values, [action, hand], or None if it has no choice at this node."""
        is_theirs = state.is_choice and state.seat != self._seat
        return self._exploited.options(state) if is_theirs else None

    def _policy(self, state: State) -> Floats:
        if not state.is_choice:
            return np.ones((1, len(self._equilibrium.payoffs.weights[self._seat])))
        found = self._strategies.get(state.key)
        return self._equilibrium.strategy(state) if found is None else found


def punished(
    finding: Finding, state: State, counter: CounterPlay, equilibrium: Equilibrium
) -> tuple[Finding, str]:
    """Return the finding to report, and the words that follow "An opponent who notices"."""
    if finding.kind not in _PUNISHMENTS:
        return finding, _changed_bluffs(state, counter, equilibrium) or "adjusts its bets"
    gains = _adjustments(state, counter, equilibrium)
    shares = {change: float(gain.sum()) / counter.gain for change, gain in gains.items()}
    main = max(shares, key=lambda change: shares[change], default=_ATTACK)
    if finding.weak_checks and shares.get(_ATTACK, 0) >= _MUCH_OF_IT:
        also = "" if main == _ATTACK else f" and {_answer(main)} more"
        return finding.weak_checks, f"attacks your checks{also}"
    if finding.kind == "size tell" or shares.get(main, 0) < _MOST_OF_IT:
        return finding, _PUNISHMENTS[finding.kind]
    buckets = Buckets(equilibrium.payoffs.deal[1 - state.seat])
    hands = buckets.spoken(gains[main] * (gains[main] > gains[main].max() / 20), "and")
    return finding, f"{_answer(main)} with {hands}"


def _answer(change: tuple[Kind, Kind]) -> str:
    met, answer = change
    if met == "check":
        return "attacks your checks" if answer == "bet" else "checks behind you"
    return f"{answer}s{' to' * (answer == 'fold')} your {met}s"


def _adjustments(
    state: State, counter: CounterPlay, equilibrium: Equilibrium
) -> dict[tuple[Kind, Kind], Floats]:
    """What each opposing hand gains by a new reply, keyed by our action and that reply."""
    gains: dict[tuple[Kind, Kind], Floats] = {}
    for action, after in zip(state.menu, state.children, strict=True):
        if (options := counter.options(after)) is None or after.street != state.street:
            continue
        usual = (equilibrium.strategy(after) * options).sum(0)
        gain = equilibrium.own_reach(after) * (options.max(0) - usual)
        for at, answer in enumerate(after.menu):
            change = action.kind, answer.kind
            gains[change] = gains.get(change, 0 * gain) + gain * (options.argmax(0) == at)
    return gains


def _changed_bluffs(state: State, counter: CounterPlay, equilibrium: Equilibrium) -> str:
    before = state.parent
    assert before is not None
    if (options := counter.options(before)) is None:
        return ""
    wagers = np.array([action.is_wager for action in before.menu])
    edge = (options[wagers].max(0) - options[~wagers].max(0)) / before.rules.pot
    usual = equilibrium.strategy(before)[wagers].sum(0)
    weak = hand_strength.weak(equilibrium, before) & (equilibrium.own_reach(before) > 0)
    if (more := weak & (edge > NOISE) & (usual < 1)).any():
        return (
            f"bluffs more with {Buckets(equilibrium.payoffs.deal[before.seat]).spoken(more, 'and')}"
        )
    this = before.menu.index(state.line[-1])
    if (weak & (equilibrium.strategy(before)[this] > 0) & (options[this] < options.max(0))).any():
        return "stops bluffing with this bet"
    return ""
