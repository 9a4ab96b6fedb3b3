"""Why the best action before the flop is best, worked out from the solution.

A reason sets what a play needs beside what it gets. What it needs is derived from the EVs that
grade it, so the reason cannot disagree with the grade.
"""

from __future__ import annotations

from typing import NamedTuple

from solver.preflop.all_ins import OUTCOMES, PRIOR, heads_up
from solver.preflop.game import CLASSES
from solver.preflop.nodes import Node
from solver.preflop.payoffs import results_of
from solver.table.pots import winnings
from solver.words import listing
from trainer.decks.preflop import bb
from trainer.features.preflop.records import Move, PreflopVerdict, figure
from trainer.features.preflop.spot import Spot
from trainer.records.decision import Option
from trainer.records.grades import Working
from trainer.records.wording import percent, share, shares_apart

_NOTABLE = 0.015  # Shares that differ by less than this are not worth a sentence.
_OFTEN_MULTIWAY = 0.15


class Call(NamedTuple):
    """A call that ends in a showdown. The amounts compare with a fold, in the unit of the EVs."""

    equity: float
    needs: float  # the equity at which it would break even
    pot_odds: float  # the same, in chips and if nobody else calls
    wins: float
    loses: float


class Steal(NamedTuple):
    """A raise that takes the pot if everyone folds. The amounts are as in `Call`."""

    folds: float  # the chance that everyone does
    equity: float  # against the first player who does not
    wins: float
    if_met: float  # what it gains, on average, when someone does not fold

    @property
    def needs(self) -> float:
        """How often everyone must fold for it to break even."""
        return -self.if_met / (self.wins - self.if_met) if self.if_met < 0 < self.wins else 0.0


def explain(spot: Spot, hand: int, verdict: PreflopVerdict) -> tuple[str, tuple[Working, ...]]:
    """Return the reason, and the arithmetic behind it."""
    moves = dict[Option, Move](zip(verdict.options, spot.moves, strict=True))
    sound = verdict.mixed[::-1] if verdict.mix else [verdict.best]
    advice = listing([_verb(moves[option]) for option in sound]).capitalize()
    if verdict.ev_lost and verdict.grade == "correct" and not verdict.mix:
        advice = f"{advice}, though it is very close"
    # The action to account for is the best one or, if that is to fold, the nearest to it.
    active = [option for option in verdict.options if option.chips]
    nearest = verdict.best if verdict.best.chips else max(active, key=lambda option: option.ev)
    move = moves[nearest]
    if move.kind == "call" and (call := call_of(spot, hand, move)):
        cause, working = _call_cause(spot, hand, move, call), _call_working(verdict, call)
    elif move.is_wager and (steal := steal_of(spot, hand, move)):
        cause, working = _steal_cause(spot, hand, move, steal), _steal_working(verdict, steal)
    else:
        cause, working = _plain_cause(spot, hand, verdict), ()
    if spot.solution.multiway_chances(spot.node)[:, hand].max() >= _OFTEN_MULTIWAY:
        cause += " This leans on three-way flops, whose worth is only estimated."
    pot = Working("The grade", spot.deck.what_the_pot_is)
    return f"{advice}. {cause}", (*working, pot)


def call_of(spot: Spot, hand: int, move: Move) -> Call | None:
    """Describe the call, or return None unless it ends in a showdown once those behind fold."""
    node, end = spot.node, _if_all_give_up(spot.after(move))
    others, equities = [s for s in end.in_hand if s != node.seat], spot.solution.equities(node)
    if end.sees_flop or not others or others != node.opponents or equities is None:
        return None
    outcomes, results = OUTCOMES[len(end.in_hand)], results_of(end)[:, node.seat] + spot.sunk
    won, lost = (
        float(results[outcomes.index(tuple(int((s == node.seat) == loses) for s in end.in_hand))])
        for loses in (False, True)
    )
    if won <= lost:
        return None
    orders = [[node.seat], others], [others, [node.seat]]
    most, least = (winnings(end.table, order)[node.seat] for order in orders)
    pot_odds = (-node.table.put_in[node.seat] - least) / (most - least)
    fold, equity = float(spot.evs[0, hand]), float(equities[hand])
    needs = equity - spot.gain(move, hand) / (won - lost)
    return Call(equity, needs, pot_odds, won - fold, fold - lost)


def steal_of(spot: Spot, hand: int, move: Move) -> Steal | None:
    """Describe the raise, or return None if it cannot win at once because someone is all-in."""
    node, tables, solution = spot.after(move), heads_up(), spot.solution
    folds, equity = 1.0, 0.0
    while not node.is_over:
        held = tables.meets[hand] * solution.reach(node)
        if node.is_choice and held.any():
            goes_on = held * (1 - solution.strategy(node)[0]) / held.sum()
            equity += folds * float(goes_on @ tables.equities[hand])
            folds *= 1 - float(goes_on.sum())
        node = node.children[0]
    if len(node.in_hand) > 1 or folds >= 1:
        return None
    wins = float(results_of(node)[0, spot.node.seat] + spot.sunk - spot.evs[0, hand])
    if_met = (spot.gain(move, hand) - folds * wins) / (1 - folds)
    return Steal(folds, equity / (1 - folds), wins, if_met)


def _verb(move: Move) -> str:
    return "push" if move.all_in else move.name


def _if_all_give_up(node: Node) -> Node:
    while not node.is_over:
        node = node.children[0]
    return node


def _against(spot: Spot) -> str:
    node = spot.node
    names = [node.game.positions[seat] for seat in node.opponents]
    if len(names) != 1:
        return f"{listing(names, 'and')} together"
    width = float(PRIOR @ spot.solution.reach(node, node.opponents[0]))
    return (
        f"{names[0]}'s range ({'any two cards' if width > 0.995 else f'{share(width)} of hands'})"
    )


def _call_cause(spot: Spot, hand: int, move: Move, call: Call) -> str:
    has, needs = shares_apart(call.equity, call.needs)
    is_price = not spot.deck.game.payouts and abs(call.needs - call.pot_odds) < 0.0005
    asks = "the pot odds ask for" if is_price else "it needs"
    if not 0 < call.needs <= 1:
        rest = "and any hand would do" if call.needs <= 0 else "but no hand is worth the risk"
    elif has == needs:
        rest = f"which is just what {asks}"
    else:
        rest = f"{'and' if call.equity > call.needs else 'but'} {asks} {needs}"
    cause = f"Your {CLASSES[hand]} has {has} equity against {_against(spot)}, {rest}."
    odds, extra = share(call.pot_odds), call.needs - call.pot_odds
    if len(spot.node.opponents) > 1:
        # A side pot, or who goes out first, makes such a call more than one risk against one gain.
        usual = call_of(twin, hand, move) if (twin := spot.for_chips) else None
        return f"{cause} For chips alone, it would need {share(usual.needs)}." if usual else cause
    if spot.deck.game.payouts:
        if abs(extra) < _NOTABLE:
            return f"{cause} The prizes change little here: pot odds alone ask for {odds}."
        wins, loses = (figure(each, spot.deck.pot) for each in (call.wins, call.loses))
        return (
            f"{cause} Pot odds ask for {'only ' * (extra > 0)}{odds}, but chips are not prizes: "
            f"you risk {loses} in prize money to gain {wins}."
        )
    if extra >= _NOTABLE:
        return f"{cause} Pot odds ask for only {odds}, but a player behind you may call too."
    return cause


def _steal_cause(spot: Spot, hand: int, move: Move, steal: Steal) -> str:
    name, node = CLASSES[hand], spot.node
    others = [node.game.positions[seat] for seat in node.in_hand if seat != node.seat]
    who = {1: others[0], 2: "both players"}.get(len(others), f"all {len(others)} players")
    when = "when called" if move.all_in else "against the hands that go on"
    has, play = f"Your {name} has {share(steal.equity)} equity {when}", _verb(move).split()[0]
    if steal.wins <= 0:
        return "Even winning this pot is worth less than folding, while others risk going out."
    if steal.if_met >= 0:
        cause = f"{has}, so a {play} gains whether or not anyone folds."
    else:
        gets, needs = shares_apart(steal.folds, steal.needs)
        happens = f"That happens {'only ' * (steal.folds < steal.needs)}{gets} of the time."
        cause = f"{has}, so a {play} needs {who} to fold {needs} of the time. "
        cause += "That is just how often it happens." if gets == needs else happens
    return f"{cause} {_what_prizes_change(spot, hand, move, steal)}".strip()


def _what_prizes_change(spot: Spot, hand: int, move: Move, steal: Steal) -> str:
    """Compare a raise with the same one at the same table, solved for chips alone."""
    if not (twin := spot.for_chips) or not (usual := steal_of(twin, hand, move)):
        return ""
    best, best_for_chips = (each.moves[int(each.evs[:, hand].argmax())] for each in (spot, twin))
    is_same = best == best_for_chips
    outcome = "" if is_same else f", and you would {_verb(best_for_chips)}"
    more_folds, more_needed = steal.folds - usual.folds, steal.needs - usual.needs
    if max(abs(more_folds), abs(more_needed)) < _NOTABLE:
        return "The prizes change little here."
    # Of the two changes, name the one that favours the advice, or else the larger.
    way = 1 if best == move else -1
    by_folds, by_risk = way * more_folds, -way * more_needed
    if by_folds >= by_risk if max(by_folds, by_risk) >= _NOTABLE else by_folds < by_risk:
        change = "scare callers off" if more_folds > 0 else "bring more calls"
        uncalled = f"{share(usual.folds)} of the time"
        return f"The prizes {change}: for chips alone, it would go uncalled {uncalled}{outcome}."
    change = f"make being called cost you {'more' if more_needed > 0 else 'less'}"
    needed = f"{share(usual.needs)} folds" if usual.needs else "no folds"
    return f"The prizes {change}: for chips alone, it would need {needed}{outcome}."


def _plain_cause(spot: Spot, hand: int, verdict: PreflopVerdict) -> str:
    """Give the reason for an action whose EV depends on later betting, or on a side pot."""
    best, others = verdict.best, spot.node.opponents
    rivals = [each for each in verdict.options if each is not best]
    second = verdict.chosen if verdict.chosen in rivals else max(rivals, key=lambda each: each.ev)
    lead = f"it gains {verdict.worth(max(best.ev - second.ev, 0))} more than {second.name}"
    if not others or (equities := spot.solution.equities(spot.node)) is None:
        return f"With {CLASSES[hand]} and {bb(spot.node.pot)} in the pot, {lead}."
    equity = share(equities[hand])
    return f"Your {CLASSES[hand]} has {equity} equity against {_against(spot)}, and {lead}."


def _call_working(verdict: PreflopVerdict, call: Call) -> tuple[Working, ...]:
    wins, loses = verdict.worth(call.wins), verdict.worth(call.loses)
    text = f"Compared with a fold, winning the showdown gains {wins}, and losing it costs {loses}."
    if call.wins > 0 and call.loses > 0:
        even = call.loses / (call.wins + call.loses)
        text += f" The cost over their sum is {percent(even)}, the equity at which those balance."
        if abs(even - call.needs) >= 0.0005:
            text += f" Ties, side pots and later callers, if any, make it {percent(call.needs)}."
    return (Working("The call", f"{text} You have {percent(call.equity)}."),)


def _steal_working(verdict: PreflopVerdict, steal: Steal) -> tuple[Working, ...]:
    def result(amount: float) -> str:
        return f"{'gain' if amount >= 0 else 'lose'} {verdict.worth(abs(amount))}"

    whole = steal.folds * steal.wins + (1 - steal.folds) * steal.if_met
    text = (
        f"Everyone folds {percent(steal.folds)} of the time, and you {result(steal.wins)}. "
        f"The other {percent(1 - steal.folds)} of the time you {result(steal.if_met)} on average. "
        f"In all you {result(whole)}, compared with a fold."
    )
    return (Working("The raise", text),)
