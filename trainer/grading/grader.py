"""Grading by EV lost: the best action's EV less the chosen one's, against the villain's range."""

from __future__ import annotations

import copy
import itertools
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Protocol, runtime_checkable

import numpy as np

from solver.chain.assumed import AssumedRanges
from solver.cores import solving_threads
from solver.equilibrium import Equilibrium
from solver.errors import InputError, located
from solver.game.best_response import BestResponse, FixedResponse, Policy
from solver.game.betting import SEAT_NAMES, SEATS, Action, State
from solver.game.engine import Step
from solver.game.lines import read_line
from solver.game.payoffs import Floats, per_match
from solver.game.situation import Bend
from solver.jit.waiting import while_compiling
from solver.postflop.runout_payoffs import RunoutPayoffs
from solver.progress import Report, quiet, waiting_for
from trainer.decks.deck import Deck
from trainer.decks.flops import with_caveat
from trainer.decks.solutions import load_equilibrium
from trainer.grading.play_out_error import play_out_error
from trainer.records.decision import Option, Verdict
from trainer.records.grades import NOISE, grade_of

_STREETS_KEPT = 8


class NeverTakenError(InputError):
    """The villain takes this line with no hand, so there is no range to grade against."""


@runtime_checkable
class Lasting(Protocol):
    """A villain that keeps its flaw on later streets. Other villains play the equilibrium there."""

    def on(self, equilibrium: Equilibrium) -> Policy: ...

    @property
    def later_bend(self) -> Bend | None: ...


class Grader:
    """Grades either seat of one deck against one villain.

    An `index` is a hand's position in its seat's range. On a flop or a turn, a grader covers one
    street, and `at` returns the grader of any other.
    """

    def __init__(
        self,
        deck: Deck,
        equilibrium: Equilibrium,
        villain: Policy | None = None,
        earlier: Grader | None = None,
    ) -> None:
        """The villain plays the equilibrium by default. `earlier` grades the previous street."""
        self.deck, self.equilibrium, self.start = deck, equilibrium, equilibrium.start
        self.villain, self._is_exploit = villain or equilibrium.strategy, villain is not None
        self.deal, self.responses = equilibrium.payoffs.deal, equilibrium.responses
        self._curves: dict[str, list[tuple[Action, Floats]]] = {}  # by node, for every hand
        self._later: dict[Equilibrium, Grader] = {}  # the graders of the next street
        # For each seat, the keys of the states from which the later streets have been played out.
        self._played_out: tuple[set[str], ...] = (set(), set())
        self._is_rough = [False, False]  # by seat: whether any EVs have come from doing so
        self._playing_out = threading.Lock()
        self._earlier, payoffs = earlier, equilibrium.payoffs
        if villain and earlier and (due := self.start.parent):
            player = equilibrium.player
            assert player is not None
            reaches = list(payoffs.arriving)
            reaches[1 - player] = earlier.responses[player].opponent_reach(due)
            payoffs = payoffs.with_arriving(reaches, self.start)
        if villain:
            self.responses = [BestResponse.against(villain, payoffs, seat) for seat in SEATS]

    def against(self, villain: Policy) -> Grader:
        return Grader(self.deck, self.equilibrium, villain)

    def against_range(self, after: State, reach: Floats, on_step: Step = lambda: None) -> Grader:
        """Return a grader for the line's last decision alone, where the villain has this reach."""
        state = after.parent
        assert state is not None
        other, response = copy.copy(self), self.responses[state.seat]
        other._is_exploit, other._curves, other.responses = True, {}, list(self.responses)
        other._played_out, other._is_rough = (set(), set()), [False, False]
        other.responses[state.seat] = BestResponse(
            response.payoffs, state.seat, response.opponent_reach.replaced_at(state, reach)
        )
        other._play_out(after, state.seat, on_step)
        return other

    def at(self, state: State, seat: int) -> Grader:
        """Look up the grader of the state's street, for a player in the seat. It never solves."""
        return self._on(self.equilibrium.at(state, seat))

    def is_reached(self, state: State, seat: int) -> bool:
        if not self.equilibrium.is_reached(state, seat):
            return False
        return not self.at(state, seat)._unplayed(state, seat)

    def reach(self, state: State, seat: int, on_step: Step = lambda: None) -> Grader:
        """Like `at`, but first solve the line's streets and new sizes. It can take seconds."""
        found = self._on(self.equilibrium.reach(state, seat, on_step))
        found._play_out(state, seat, on_step)
        return found

    def _on(self, street: Equilibrium) -> Grader:
        if street is self.equilibrium:
            return self
        if self._earlier and len(street.start.cards) <= len(self.start.cards):
            return self._earlier._on(street)
        if not (self._is_exploit and street.earlier):
            return Grader(self.deck, street)
        earlier = self._on(street.earlier)
        if (found := earlier._later.get(street)) is None:
            villain = self.villain
            villain = villain.on(street) if isinstance(villain, Lasting) else street.strategy
            found = Grader(self.deck, street, villain, earlier)
            earlier._later = dict([*earlier._later.items(), (street, found)][-_STREETS_KEPT:])
        return found

    def _unplayed(self, state: State, seat: int) -> list[State]:
        """List the states still to be played out from: the street's start, and typed sizes."""
        if not (self._is_exploit and self.deal.has_cards_to_come):
            return []
        steps = itertools.pairwise(self.equilibrium.history(state))
        typed = (after for before, after in steps if after not in before.children)
        return [root for root in (self.start, *typed) if root.key not in self._played_out[seat]]

    def _play_out(self, state: State, seat: int, on_step: Step) -> None:
        """Value the streets to come against this villain, for a player in the seat."""
        if not self._unplayed(state, seat):
            return
        bend = self.villain.later_bend if isinstance(self.villain, Lasting) else None
        with waiting_for(self._playing_out, on_step):
            for root in self._unplayed(state, seat):
                reach, payoffs = self.responses[seat].opponent_reach, self.responses[seat].payoffs
                assert isinstance(payoffs, RunoutPayoffs)
                usual = self.equilibrium.responses[seat].opponent_reach
                exits = [due for due in root.walk() if due.awaits_card and reach(due).any()]
                if any(bend or not np.array_equal(reach(due), usual(due)) for due in exits):
                    payoffs = payoffs.detached()
                    played = self.equilibrium.played_out(root, seat, bend, on_step)
                    for due, evs in played.evs(reach, on_step).items():
                        payoffs.set_evs(seat, due, evs, reach(due))
                    self.responses[seat] = BestResponse(payoffs, seat, reach)
                    self._is_rough[seat] = True
                self._played_out[seat].add(root.key)

    def best_value(self, seat: int) -> float:
        """Return what a best response wins in the seat, in chips a hand."""
        return self.responses[seat].value(self.start)

    def best_play(self, state: State) -> Floats:
        """A best response that keeps to the equilibrium wherever that loses nothing."""
        evs = np.nan_to_num(self.responses[state.seat].evs(state, state.menu))
        behind = evs.max(0) - evs
        is_best = behind <= NOISE * state.grading_pot
        kept = self.equilibrium.strategy(state) * (behind <= self.equilibrium.tolerance(state))
        kept[is_best.argmax(0), np.arange(evs.shape[1])] += ~kept.any(0)
        return per_match(kept, kept.sum(0))

    def on_offer(self, state: State, index: int) -> float:
        """Return how much more a best response wins than equilibrium play, from this node on."""
        if not self._is_exploit:
            return 0.0
        equilibrium, seat = self.equilibrium, state.seat
        payoffs = self.responses[seat].payoffs
        usual = FixedResponse(payoffs, seat, equilibrium.strategy, self.villain)
        usual_ev = usual.evs(state, state.menu)[:, index] @ equilibrium.strategy(state)[:, index]
        return max(
            0.0, float(self.responses[seat].evs(state, state.menu)[:, index].max() - usual_ev)
        )

    def margin(self, state: State, index: int, action: Action | None = None) -> float:
        """Return the loss, in chips, that is forgiven because it may be the solver's error."""
        if not (state.rules.board and state.rules.streets > 1):
            return 0.0  # Toy games and rivers are solved far more finely than any grade needs.
        margin, actions = self.equilibrium.tolerance(state, index), list(state.menu)
        if action:
            margin = max(margin, self.equilibrium.reply_tolerance(state.after(action)))
            actions.append(action)
        if not self._is_rough[state.seat]:
            return margin
        played, usual = self.responses[state.seat], self.equilibrium.responses[state.seat]
        errors = np.array([play_out_error(played, usual, state.after(a))[index] for a in actions])
        # An action that was not chosen matters only so far as its error could make it the best.
        evs = played.evs(state, actions)[:, index]
        behind = (evs[: len(state.menu)].max() - evs).clip(0) * [a != action for a in actions]
        return max(margin, float((errors - behind).max()))

    def verdict(self, state: State, index: int, action: Action) -> Verdict:
        pot = state.grading_pot
        self._play_out(state.after(action), state.seat, lambda: None)  # unless `price` has done so
        margin = self.margin(state, index, action)
        shown = sorted({*state.menu, action}, key=lambda each: (each.is_wager, each.chips))
        evs = self.responses[state.seat].evs(state, shown)[:, index]
        frequencies, used = self._equilibrium_play(state, index)
        options = tuple(
            Option(
                kind=each.kind,
                chips=each.chips,
                percent=each.percent,
                all_in=each.all_in,
                ev=float(ev),
                frequency=frequencies.get(each, 0.0) if frequencies else None,
                in_equilibrium=each in used,
            )
            for each, ev in zip(shown, evs, strict=True)
        )
        on_menu = [row for row, each in enumerate(shown) if each in state.menu]
        best_ev = max(evs[on_menu])
        # Of equal actions, name the one that the equilibrium takes most.
        level = NOISE / 100 if self._is_exploit else self.equilibrium.engine.mix_tolerance
        level = max(level, margin / pot * (not self._is_exploit))
        best = max(
            (row for row in on_menu if evs[row] >= best_ev - level * pot),
            key=lambda row: (options[row].frequency or 0.0, round(options[row].ev / pot, 8)),
        )
        loss = float(best_ev - evs[shown.index(action)])
        ev_lost = loss if loss > NOISE * pot else 0.0
        has_curve = action.is_wager and self.is_curve_priced(state)
        return Verdict(
            grade=grade_of((ev_lost - margin) / pot),
            ev_lost=ev_lost,
            starting_pot=pot,
            options=options,
            chosen_index=shown.index(action),
            best_index=best,
            curve=self.curve(state, index) if has_curve else (),
            is_exploit=self._is_exploit,
            residue=float(best_ev - evs[best]),
            unit=state.rules.unit,
            margin=margin,
            is_estimate=self.equilibrium.is_estimate,
        )

    def is_priced(self, state: State, action: Action) -> bool:
        """Whether the action can be graded at once, without solving for the villain's reply."""
        after = state.after(action)
        return self.equilibrium.is_prepared(after) and not self._unplayed(after, state.seat)

    def price(self, state: State, actions: list[Action], on_step: Step) -> None:
        for action in actions:
            self.equilibrium.prepare(after := state.after(action), on_step)
            self._play_out(after, state.seat, on_step)

    def is_curve_priced(self, state: State) -> bool:
        return state.key in self._curves or all(
            self.is_priced(state, action) for action in self.equilibrium.engine.curve_actions(state)
        )

    def curve(
        self, state: State, index: int, on_step: Step = lambda: None
    ) -> tuple[tuple[float, float], ...]:
        if state.key not in self._curves:
            if not (actions := self.equilibrium.engine.curve_actions(state)):
                return ()
            self.price(state, actions, on_step)
            evs = self.responses[state.seat].evs(state, actions)
            self._curves[state.key] = list(zip(actions, evs, strict=True))
        return tuple((a.percent, round(float(ev[index]), 7)) for a, ev in self._curves[state.key])

    def locate(self, state: State, hand_name: str) -> int:
        """Return the hand's index in the acting seat's range. Raises if it cannot get here."""
        seat, deal = state.seat, self.deal
        index, reach = deal.index_of(seat, hand_name), self.responses[seat].opponent_reach
        name = deal[seat][index].name
        if on_board := [card for card in deal[seat][index].cards if card in state.board]:
            raise InputError(f"{on_board[0]} is on the board, so you cannot hold {name}")
        for past in self.equilibrium.history(state):
            if self.equilibrium.payoffs.matches(seat, reach(past))[index] > 0:
                continue
            if not past.line:
                raise InputError(f"{name} is never dealt to {SEAT_NAMES[seat]} in this deck")
            blocked = f" when you hold {name}" if reach(past).any() else ""
            raise NeverTakenError(f"the villain never takes the line {past.text!r}{blocked}")
        return index

    def last_decision(
        self, hand_name: str, line: str, on_step: Step = lambda: None
    ) -> tuple[State, int, Action]:
        """Return the state before the line's last action, the hand's index, and that action.

        This may solve. Grade the action with the grader that `at` returns for the state.
        """
        with located(key=f"line {line!r}"):
            end = read_line(self.start, line)
        if (state := end.parent) is None:
            raise InputError('the line is empty; give the actions from the start, as in "x b75"')
        if end.line[-1].card:
            raise InputError(f"line {line!r}: it ends with a card; end it with the action to grade")
        if not state.is_choice:
            raise InputError(f"line {line!r}: the last action is forced, so it has no grade")
        self.deal.index_of(state.seat, hand_name)  # Refuse a mistyped hand before any solve.
        street = self.reach(end, state.seat, on_step)
        return state, street.locate(state, hand_name), end.line[-1]

    def _equilibrium_play(
        self, state: State, index: int
    ) -> tuple[dict[Action, float], set[Action]]:
        """Return the hand's frequencies (empty if it never gets here) and the range's actions."""
        reach = self.equilibrium.own_reach(state)
        if not reach.any():
            return {}, set()
        chances = self.equilibrium.strategy(state)
        used = {state.menu[row] for row in np.flatnonzero(chances @ reach)}
        if not reach[index]:
            return {}, used
        return dict(zip(state.menu, chances[:, index].tolist(), strict=True)), used


def load_grader(
    deck: Deck, cache: Path, report: Report = quiet, warn: Callable[[str], object] = lambda _: None
) -> Grader:
    """Return a grader against the equilibrium. Solves the deck if it has no stored solution."""
    equilibrium = load_equilibrium(deck, cache, report, warn, solving_threads())
    grader = Grader(with_caveat(deck), equilibrium)
    if deck.game.played:
        equilibrium.assumer = AssumedRanges(deck.game.played)
    if deck.game.deal.has_cards_to_come:
        while_compiling(grader.equilibrium.engine.warm_up_for_play, report)
    for seat in SEATS:
        grader.best_value(seat)  # Fill the caches now, so that the first hand does not wait.
    return grader
