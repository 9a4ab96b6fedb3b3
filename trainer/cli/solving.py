"""`akq solve`."""

from __future__ import annotations

import math

import click
import numpy as np

from solver.equilibrium import Equilibrium
from solver.game.betting import SEAT_NAMES, SEATS, State
from solver.game.payoffs import Floats
from solver.progress import Progress
from trainer.decks.deck import Deck
from trainer.grading.buckets import Buckets
from trainer.grading.hand_strength import equity
from trainer.lines.output import print_json, print_table, showing_progress, warn
from trainer.records import wording

_RESIDUE = 5e-4  # CFR leaves this much on unused actions, and only on a river is it cleared away.


def solve_and_print(deck: Deck, target_percent: float, threads: int, as_json: bool) -> None:
    with showing_progress() as report:
        report(Progress("Loading the solver"))
        from solver.solve import solve

        solved = solve(deck.game, target_percent / 100, report, threads=threads)
    equilibrium, reached = solved.equilibrium, 100 * solved.exploitability
    if reached > target_percent:
        warn(f"The target was not met: the solver stopped at {reached:.2g}% of the pot.")
    start, pot, deal = equilibrium.start, deck.game.rules.pot, deck.game.deal
    values = [equilibrium.value(seat) for seat in SEATS]
    rake = pot - sum(values) if start.rules.is_raked else 0.0
    nodes = [
        state
        for state in start.walk()
        if not (state.is_over or (deal.has_cards_to_come and state.street))
    ]
    if as_json:
        print_json(
            {
                "value": dict(zip(SEAT_NAMES, values, strict=True)),
                "rake": rake,
                "exploitability": reached,
                "iterations": solved.iterations,
                "seconds": solved.seconds,
                "sizes": start.rules.found_bets,
                "nodes": {state.text: _node(deck, equilibrium, state) for state in nodes},
            }
        )
        return
    click.echo(deck.title)
    oop, ip = (wording.ev(value, pot / 100) for value in values)
    click.echo(f"Value: OOP {oop}, IP {ip}, of a pot of {wording.chips(pot, deck.game.rules)}")
    if start.rules.is_raked:
        terms = wording.rake_in_words(start.rules)
        click.echo(f"Rake: {wording.ev(rake, pot / 100)} from an average hand, at {terms}")
    click.echo(
        f"Exploitable by {reached:.2g}% of the pot, "
        f"after {solved.iterations:,} iterations in {solved.seconds:.2f} s"
    )
    for state in nodes:
        if state.is_choice:
            _print_node(deck, equilibrium, state)
    left_out = (
        "Single combos, and lines and sizes"
        if Buckets(deck.game.deal[0]).is_bucketed
        else "Lines and sizes"
    )
    click.echo(f"\n{left_out} that the equilibrium never uses are left out; --json has them.")
    if deal.has_cards_to_come:
        click.echo(
            f"Only the {deal.street_names[0]} is shown, but every EV counts all the streets."
        )


def _node(deck: Deck, equilibrium: Equilibrium, state: State) -> dict[str, object]:
    names = [holding.name for holding in deck.game.deal[state.seat]]
    evs = equilibrium.responses[state.seat].evs(state, state.menu).T.tolist()
    present, equities = _present(equilibrium, state), equity(equilibrium, state).tolist()
    overall = equilibrium.strategy(state) @ present / present.sum() if present.any() else None
    return {
        "player": SEAT_NAMES[state.seat],
        "actions": [action.label for action in state.menu],
        "strategy": dict(zip(names, equilibrium.strategy(state).T.tolist(), strict=True)),
        "ev": {
            name: [None if math.isnan(ev) else ev for ev in row]
            for name, row in zip(names, evs, strict=True)
        },
        "frequencies": None if overall is None else overall.tolist(),
        "equity": {
            name: None if math.isnan(row[0]) or deck.game.deal.has_cards_to_come else share
            for name, row, share in zip(names, evs, equities, strict=True)
        },
    }


def _present(equilibrium: Equilibrium, state: State) -> Floats:
    """How often the seat to act is here with each hand."""
    facing = equilibrium.responses[state.seat].opponent_reach(state)
    own = equilibrium.responses[1 - state.seat].opponent_reach(state)
    return own * equilibrium.payoffs.matches(state.seat, facing)


def _print_node(deck: Deck, equilibrium: Equilibrium, state: State) -> None:
    seat, chances = state.seat, equilibrium.strategy(state)
    response, present = equilibrium.responses[seat], _present(equilibrium, state)
    residue = _RESIDUE if deck.game.deal.has_cards_to_come else 0
    if present.sum() <= residue:
        return
    overall = chances @ present / present.sum()
    shown = [at for at, each in enumerate(state.menu) if overall[at] > residue or not each.is_wager]
    buckets = Buckets(deck.game.deal[seat])
    evs = buckets.mean(np.nan_to_num(response.evs(state, state.menu).max(0)), present)
    chances, equities = (buckets.mean(x, present) for x in (chances, equity(equilibrium, state)))
    rows = [
        ["Hand", *(wording.action_name(state.menu[at], places=2) for at in shown), "EV", "Equity"]
    ]
    for bucket in np.flatnonzero(buckets.total(present)):
        mix = [_chance(chances[at, bucket]) for at in shown]
        ev = wording.ev(evs[bucket], state.rules.pot)
        rows.append([buckets.names[bucket], *mix, ev, f"{equities[bucket]:.1%}"])
    rows.append(["All", *(_chance(overall[at]) for at in shown), "", ""])
    click.echo(f"\n{wording.SEAT_LABELS[seat]}, {wording.situation(state.key, places=2)}")
    if deck.game.deal.has_cards_to_come:  # `equity` goes by made hands, and counts no draws.
        rows = [row[:-1] for row in rows]
    print_table(rows, "<" + ">" * (len(rows[0]) - 1), indent="  ")


def _chance(chance: float) -> str:
    return f"{chance:.1%}" if chance else "-"
