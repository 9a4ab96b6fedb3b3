"""The dial of a preflop deck, which moves over hands or over seats."""

from __future__ import annotations

from itertools import product

from solver.preflop.classes import CLASS_INDEX
from trainer.features.discoveries import script
from trainer.features.discoveries.decision import price_bars
from trainer.features.discoveries.dial import Bar, Dial, Reading
from trainer.features.preflop.reasons import call_of, steal_of
from trainer.features.preflop.spot import Solved, Spot
from trainer.records.wording import share


def table_dial(asked: script.TableDial, solved: Solved) -> Dial:
    deck, moves_hand, readings = solved.deck, len(asked.hands) > 1, []
    for hand, line in product(asked.hands, asked.lines):
        spot = solved.reached(deck.choice_after(line))
        readings.append(_reading(spot, hand, hand if moves_hand else spot.node.position))
    is_call, unit = spot.moves[-1].kind == "call", "prize money" if deck.game.payouts else "bb"
    return Dial(
        question=asked,
        readings=tuple(readings),
        moves="Your hand" if moves_hand else "Your seat",
        measure=f"What a {'call' if is_call else 'push'} gains over a fold, in {unit}",
        picture="Equity for a call" if is_call else "How often everyone folds",
        pot=deck.pot,
        figures={},
        is_scale=False,
        is_gain=True,
    )


def _reading(spot: Spot, hand: str, setting: str) -> Reading:
    move, index = spot.moves[-1], CLASS_INDEX[hand]
    if move.kind == "call":
        call = call_of(spot, index, move)
        assert call is not None
        says = f"{hand} has {share(call.equity)} equity, and needs {share(call.needs)}."
        return Reading(setting, spot.gain(move, index), says, price_bars(call.equity, call.needs))
    steal = steal_of(spot, index, move)
    assert steal is not None
    says = (
        f"Everyone folds {share(steal.folds)} of the time, and {hand} needs {share(steal.needs)}."
    )
    bars = (
        Bar(name, x, share(x)) for name, x in (("they do", steal.folds), ("you need", steal.needs))
    )
    return Reading(setting, spot.gain(move, index), says, tuple(bars))
