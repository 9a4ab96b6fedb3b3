"""The dials that are worked out from a deck's solution.

A size or a hand is priced against the equilibrium, or the villain named. A frequency is priced
against a best response, while the rest of the player's strategy keeps to the equilibrium.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from solver.game.best_response import BestResponse
from solver.game.betting import Action, State
from solver.game.lines import read_action, read_line
from solver.game.payoffs import Floats, per_match
from solver.words import trimmed
from trainer.drill.villain_source import fixed_grader
from trainer.features.discoveries import script
from trainer.features.discoveries.decision import Decision, among, share_bar
from trainer.features.discoveries.dial import Bar, Dial, Reading, figure
from trainer.grading.grader import Grader
from trainer.records.wording import amount, card_name
from trainer.villains.roster import named

_TOSS_UP = 0.004  # Of the pot. Two actions that are this close are called equal.


def size_dial(asked: script.SizeDial, grader: Grader, state: State) -> Dial:
    decision, pot = Decision(grader, state, asked.hands), state.pot
    wagers = [decision.action(f"b{size}") for size in asked.sizes]
    readings = []
    for wager in wagers or [each for each in state.menu if each.is_wager]:
        ev, folds = decision.ev(wager), decision.folds(wager)
        says = (
            f"You bet {_chips(wager.chips, state)}. The villain folds {folds:.0%} of the time, "
            f"and you win {figure(ev, pot)} on average."
        )
        readings.append(Reading(f"{wager.percent:.0f}%", ev, says, decision.who_stays(wager)))
    return _dial(
        asked,
        state,
        readings,
        moves="Your bet, in per cent of the pot",
        measure=f"EV of your {card_name(asked.hands)}",
        picture="How often each hand stays in",
        baseline=("a check", decision.ev(state.menu[0])),
    )


def gain_dial(asked: script.HandDial | script.VillainDial, grader: Grader, state: State) -> Dial:
    if isinstance(asked, script.HandDial):
        decisions = {card_name(each): Decision(grader, state, each) for each in asked.hands}
    else:
        graders = {name: fixed_grader(grader, named(grader.deck, name)) for name in asked.villains}
        decisions = {name: Decision(each, state, asked.hands) for name, each in graders.items()}
    readings, pot = [], state.pot
    for name, decision in decisions.items():
        action, other = decision.action(asked.action), decision.action(asked.instead)
        ev, other_ev = decision.ev(action), decision.ev(other)
        told = [f"a {action.kind} {_wins(ev, pot)}", f"a {other.kind} {_wins(other_ev, pot)}"]
        says = f"On average, {' and '.join(told)}."
        readings.append(Reading(name, ev - other_ev, says, decision.outcomes(action)))
    return _dial(
        asked,
        state,
        readings,
        bet=action.chips,
        moves="Your hand" if isinstance(asked, script.HandDial) else "The villain",
        measure=f"What a {action.kind} gains over a {other.kind}",
        picture="The villain's answer" if action.is_wager else "Equity for a call",
        is_scale=False,
        is_gain=True,
    )


def frequency_dial(asked: script.FrequencyDial, grader: Grader, state: State) -> Dial:
    equilibrium, seat = grader.equilibrium, state.seat
    action, usual = read_action(state, asked.action), equilibrium.strategy(state)
    is_moved = among(grader, seat, asked.hands) > 0
    chosen = np.eye(len(state.menu))[:, [state.menu.index(action)]]
    # The hands' other actions keep their proportions. If there are none, they check or fold.
    others = usual * (1 - chosen)
    others[0] += others.sum(0) == 0
    others = per_match(others, others.sum(0))
    watched = read_line(grader.start, asked.watch_after)
    readings = []
    for times in range(asked.of + 1):
        share = times / asked.of
        mine = np.where(is_moved, share * chosen + (1 - share) * others, usual)

        def policy(at: State, mine: Floats = mine) -> Floats:
            return mine if at.key == state.key else equilibrium.strategy(at)

        response = BestResponse.against(policy, equilibrium.payoffs, 1 - seat)
        value = state.rules.pot - response.value(grader.start)
        bars, choice = _choice(grader, response, watched, asked.watch)
        says = f"{choice} On average, your play {_wins(value, state.rules.pot)}."
        readings.append(Reading(f"{times} in {asked.of}", value, says, bars))
    return _dial(
        asked,
        state,
        readings,
        bet=action.chips,
        moves=f"Times in {asked.of} that your {card_name(asked.hands)} {action.kind}s",
        measure="What you win a hand",
        picture=f"EVs of the villain's {card_name(asked.watch)}",
        has_share_bars=False,
    )


def bluffs_dial(asked: script.BluffsDial, grader: Grader, state: State) -> Dial:
    wager, villain = state.wager(asked.size), 1 - state.seat
    faced, payoffs = state.after(wager), grader.equilibrium.payoffs
    value, bluffs = (among(grader, state.seat, each) for each in (asked.value, asked.bluffs))
    watch, reach = among(grader, villain, asked.watch), grader.responses[villain].opponent_reach
    # Each group is scaled to one hand as the caller sees it, after the cards that it holds.
    value, bluffs = (each / (watch @ payoffs.matches(villain, each)) for each in (value, bluffs))
    kind = "value bet" if state.board else card_name(asked.value)
    readings = []
    for number in range(asked.count + 1):
        betting = asked.count * value + number * bluffs
        response = BestResponse(payoffs, villain, reach.replaced_at(faced, betting))
        ev = _mean_evs(response, faced, watch, faced.menu[1:2])[0]
        lost, won = asked.count * wager.chips, number * faced.pot
        says = f"The villain's {card_name(asked.watch)} "
        if abs(ev) < _TOSS_UP * state.pot:
            says += "wins as much as it loses by calling, so it can only guess."
        else:
            says += f"{_wins(ev, state.pot)} a call, so it always {'calls' if ev > 0 else 'folds'}."
        bars = (
            Bar(f"it loses {asked.count} × {amount(wager.chips)}", lost, amount(lost)),
            Bar(f"it wins {number} × {amount(faced.pot)}", won, amount(won)),
        )
        readings.append(Reading(str(number), ev, says, bars))
    return _dial(
        asked,
        state,
        readings,
        bet=wager.chips,
        count=asked.count,
        moves=f"Bluffs for every {asked.count} {kind}s",
        measure="EV of the villain's call",
        picture="If it calls every bet",
        is_gain=True,
        has_share_bars=False,
        baseline=("a fold", 0.0),
    )


def stack_dial(asked: script.StackDial, grader: Grader, state: State) -> Dial:
    readings, stack = [], state.rules.stack
    for size in asked.sizes:
        at, bets, wanted = state, [], 0.0
        while not at.is_over:
            if at.seat == state.seat:
                wanted += at.pot * size / 100
                bets.append(action := at.wager(size))
            else:
                action = at.menu[bool(at.to_call)]
            at = at.after(action)
        # Past the stack, the shortfall is what the plan would have needed on every street.
        unmet = sum(at.pot * size / 100 for _ in range(state.rules.streets - len(bets)))
        left = stack - wanted - unmet
        if abs(left) < _TOSS_UP * state.pot:
            says = "The last bet is exactly all-in."
        elif left > 0:
            says = f"That leaves {left:,.0f} chips that your ace never wins."
        else:
            says = "Your chips run out before the last bet can be made in full."
        bars = tuple(
            share_bar(f"street {street}", bet.chips / stack)._replace(text=f"{bet.chips:,.0f}")
            for street, bet in enumerate(bets, 1)
        )
        readings.append(Reading(f"{size:.0f}%", left, says, bars))
    return _dial(
        asked,
        state,
        readings,
        moves="Each bet, in per cent of the pot",
        measure="Chips left over",
        picture="Your bets, if each is called",
        is_gain=True,
        baseline=("all-in", 0.0),
    )


def flop_dial(asked: script.FlopDial, graders: list[Grader]) -> Dial:
    readings = []
    for grader in graders:
        state = read_line(grader.start, asked.line)
        decision = Decision(grader, state, "")
        shares = [decision.mean(each) for each in grader.equilibrium.strategy(state)]
        says = (
            f"Your range has {decision.equity:.0%} equity, "
            f"and the solver bets {1 - shares[0]:.0%} of it."
        )
        bars = tuple(map(share_bar, map(_label, state.menu), shares))
        readings.append(Reading(" ".join(state.board), 100 * decision.equity, says, bars))
    return Dial(
        question=asked,
        readings=tuple(readings),
        moves="The flop",
        measure="Your range's equity, in per cent",
        picture="What the solver does",
        pot=100,
        figures={},
        is_scale=False,
    )


def _label(action: Action) -> str:
    return f"{action.kind} {action.percent:.0f}%" if action.is_wager else action.kind


def _choice(
    grader: Grader, response: BestResponse, state: State, hands: str
) -> tuple[tuple[Bar, ...], str]:
    """The EV of each action for some of the villain's hands, and its choice in words."""
    evs = _mean_evs(response, state, among(grader, state.seat, hands), state.menu)
    pot, who = state.rules.pot, f"The villain's {card_name(hands)}"
    priced = list(zip(state.menu, evs, strict=True))
    bars = tuple(Bar(_label(each), ev, figure(ev, pot)) for each, ev in priced)
    best = {each.kind for each, ev in priced if ev > max(evs) - _TOSS_UP * pot}
    return bars, f"{who} always {best.pop()}s." if len(best) == 1 else f"{who} can only guess."


def _mean_evs(
    response: BestResponse, state: State, weights: Floats, actions: tuple[Action, ...]
) -> list[float]:
    met = weights * response.payoffs.matches(state.seat, response.opponent_reach(state))
    return [float(ev) for ev in np.nan_to_num(response.evs(state, actions)) @ met / met.sum()]


def _dial(
    asked: script.InDeck,
    state: State,
    readings: list[Reading],
    bet: float = 0.0,
    count: int = 0,
    **fields: Any,
) -> Dial:
    # The pot is told without a bet that the player faces, as in "bets 50 into 100".
    chips = {"pot": state.pot - state.to_call, "bet": state.to_call or bet}
    chips |= {"total": sum(chips.values()), "stack": state.behind(state.seat)}
    return Dial(
        question=asked,
        readings=tuple(readings),
        pot=state.pot - state.to_call,
        board=state.board,
        figures={name: _chips(each, state) for name, each in chips.items()} | {"count": str(count)},
        **fields,
    )


def _chips(chips: float, state: State) -> str:
    return trimmed(chips, 1, ",") + state.rules.unit


def _wins(ev: float, pot: float) -> str:
    shown = figure(abs(ev), pot)
    return "wins nothing" if shown == "0" else f"{'wins' if ev > 0 else 'loses'} {shown}"
