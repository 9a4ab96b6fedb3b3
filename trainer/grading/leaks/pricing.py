"""Prices a leak: what a best-responding opponent wins from it, and how the opponent does so."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from solver.equilibrium import Equilibrium
from solver.game.best_response import Strategies, expected_rake
from solver.game.betting import IP, OOP, Kind, State
from solver.game.deal import Deal
from solver.game.payoffs import Floats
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
        self._equilibrium, self._seat, self._mixes = equilibrium, seat, mixes
        self._off_menu: Strategies = {}
        self.options: dict[str, Floats] = {}  # its value for each action and hand, by node
        start, weights = equilibrium.start, equilibrium.payoffs.weights
        wins = float(weights[1 - seat] @ self._values(start, weights[seat]))
        if start.rules.is_raked:  # As in a build, the extra rake that the seat pays is a leak too.
            usual = [equilibrium.responses[each].opponent_reach for each in (IP, OOP)]
            wins += self._rake(start, weights[seat], weights[1 - seat])
            wins -= expected_rake(start, equilibrium.payoffs, usual)
        self.gain = max(0.0, wins - equilibrium.responses[1 - seat].value(start))

    def _values(self, state: State, reach: Floats) -> Floats:
        payoffs, other = self._equilibrium.payoffs, 1 - self._seat
        if not (matches := payoffs.matches(other, reach)).any():
            return matches
        if state.is_over:
            return payoffs.winnings(other, state, reach)
        if not state.is_choice:
            return self._values(state.children[0], reach)
        if state.seat == other:
            self.options[state.key] = np.array([self._values(c, reach) for c in state.children])
            best: Floats = self.options[state.key].max(0)
            return best
        values = 0 * matches
        for action, chance in self._mix(state).items():
            after, onward = state.after(action), reach * chance
            if action not in state.menu and payoffs.matches(other, onward).any():
                # No equilibrium says how to go on from here, so suppose the best of the player.
                self._off_menu.update(self._equilibrium.engine.minimax(after, self._seat, onward))
            values += self._values(after, onward)
        return values

    def _rake(self, state: State, reach: Floats, theirs: Floats) -> float:
        """The rake that is paid from here on, while the opponent keeps to the equilibrium."""
        equilibrium = self._equilibrium
        if not (pairs := float(theirs @ equilibrium.payoffs.matches(1 - self._seat, reach))):
            return 0.0
        if state.is_over:
            return state.rake * pairs
        if not state.is_choice:
            return self._rake(state.children[0], reach, theirs)
        if state.seat == self._seat:
            mix = self._mix(state).items()
            return sum(self._rake(state.after(a), reach * chance, theirs) for a, chance in mix)
        equilibrium.prepare(state)
        replies = zip(state.children, equilibrium.strategy(state), strict=True)
        return sum(self._rake(child, reach, theirs * chance) for child, chance in replies)

    def _mix(self, state: State) -> Counts:
        if state.key in self._mixes:
            return self._mixes[state.key]
        known = self._off_menu if state.key in self._off_menu else self._equilibrium.strategies
        return dict(zip(state.menu, known[state.key], strict=True))


def punished(
    finding: Finding, state: State, counter: CounterPlay, equilibrium: Equilibrium, deal: Deal
) -> tuple[Finding, str]:
    """Return the finding to report, and the words that follow "An opponent who notices"."""
    if finding.kind not in _PUNISHMENTS:
        return finding, _changed_bluffs(state, counter, equilibrium, deal) or "adjusts its bets"
    gains, buckets = _adjustments(state, counter, equilibrium), Buckets(deal[1 - state.seat])
    shares = {change: float(gain.sum()) / counter.gain for change, gain in gains.items()}
    main = max(shares, key=lambda change: shares[change], default=_ATTACK)
    if finding.weak_checks and shares.get(_ATTACK, 0) >= _MUCH_OF_IT:
        also = "" if main == _ATTACK else f" and {_answer(main)} more"
        return finding.weak_checks, f"attacks your checks{also}"
    if finding.kind == "size tell" or shares.get(main, 0) < _MOST_OF_IT:
        return finding, _PUNISHMENTS[finding.kind]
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
        if (options := counter.options.get(after.key)) is None or after.street != state.street:
            continue
        usual = (equilibrium.strategy(after) * options).sum(0)
        gain = equilibrium.own_reach(after) * (options.max(0) - usual)
        for at, answer in enumerate(after.menu):
            change = action.kind, answer.kind
            gains[change] = gains.get(change, 0 * gain) + gain * (options.argmax(0) == at)
    return gains


def _changed_bluffs(
    state: State, counter: CounterPlay, equilibrium: Equilibrium, deal: Deal
) -> str:
    before = state.parent
    assert before is not None
    if (options := counter.options.get(before.key)) is None:
        return ""
    wagers = np.array([action.is_wager for action in before.menu])
    edge = (options[wagers].max(0) - options[~wagers].max(0)) / before.rules.pot
    usual = equilibrium.strategy(before)[wagers].sum(0)
    weak = hand_strength.weak(equilibrium, before) & (equilibrium.own_reach(before) > 0)
    if (more := weak & (edge > NOISE) & (usual < 1)).any():
        return f"bluffs more with {Buckets(deal[before.seat]).spoken(more, 'and')}"
    this = before.menu.index(state.line[-1])
    if (weak & (equilibrium.strategy(before)[this] > 0) & (options[this] < options.max(0))).any():
        return "stops bluffing with this bet"
    return ""
