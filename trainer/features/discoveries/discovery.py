"""Whether a step's discovery is due, and its dials, ready to play."""

from __future__ import annotations

from contextlib import suppress
from itertools import product
from pathlib import Path

from solver.game.lines import read_line
from solver.preflop.game import CLASS_INDEX
from solver.progress import Report, quiet, solving_line
from trainer.decks.catalogue import load_deck, preflop_deck
from trainer.drill.context import Context
from trainer.features.discoveries import deck_dials, quiz_dials, script
from trainer.features.discoveries.decision import price_bars
from trainer.features.discoveries.dial import Bar, Dial, Reading
from trainer.features.preflop.figures import call_of, flop_call_of, steal_of
from trainer.features.preflop.spot import Solved, Spot, solved_in
from trainer.records.wording import share

# This file lists the discoveries that are done. They do not count as progress, so the store does
# not keep them.
_FILE_NAME = "discoveries.txt"


def table_dial(asked: script.TableDial, solved: Solved) -> Dial:
    """The dial of a preflop deck, which moves over hands or over seats."""
    deck, moves_hand, readings = solved.deck, len(asked.hands) > 1, []
    for hand, line in product(asked.hands, asked.lines):
        spot = solved.reached(deck.choice_after(line))
        readings.append(_reading(spot, hand, hand if moves_hand else spot.node.position))
    is_call, unit = spot.moves[1].kind == "call", "prize money" if deck.game.payouts else "bb"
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
    move, index = spot.moves[1], CLASS_INDEX[hand]
    if move.kind == "call" and (flop := flop_call_of(spot, index, move)):
        says = f"{hand} has {share(flop.equity)} equity, and wins {share(flop.wins)} of the pot."
        shares = {"equity": flop.equity, "it wins": flop.wins, "you need": flop.price}
        parts = tuple(Bar(name, max(part, 0), share(part)) for name, part in shares.items())
        return Reading(setting, spot.gain(move, index), says, parts)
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


def is_due(folder: Path, step: str, is_wanted: bool | None = None) -> bool:
    """Whether to play a step's discovery: as the player asks, or else if it is new to them."""
    return not _is_done(folder, step) if is_wanted is None else is_wanted


def _is_done(folder: Path, step: str) -> bool:
    with suppress(OSError):
        return step.encode() in (folder / _FILE_NAME).read_bytes().split()
    return False


def mark_done(folder: Path, step: str) -> None:
    if not _is_done(folder, step):
        # If it cannot be saved, the discovery is only offered again.
        with suppress(OSError), (folder / _FILE_NAME).open("ab") as file:
            file.write(f"{step}\n".encode())


def dials_of(step: str, context: Context, report: Report = quiet) -> list[Dial]:
    """Work out all of the step's dials. It may have to solve, so the app calls it in a worker."""
    return [_dial_of(asked, step, context, report) for asked in script.scripts()[step]]


def _dial_of(asked: script.AnyQuestion, step: str, context: Context, report: Report) -> Dial:
    if isinstance(asked, script.PriceDial):
        return quiz_dials.price_dial(asked)
    if isinstance(asked, script.AllInDial):
        return quiz_dials.all_in_dial(asked)
    if isinstance(asked, script.TableDial):
        table = preflop_deck(asked.deck or step)
        table = table.for_chips if asked.for_chips else table
        return table_dial(asked, solved_in(context, table, report))
    if isinstance(asked, script.FlopDial):
        graders = [context.grader(load_deck(name), report) for name in asked.decks]
        return deck_dials.flop_dial(asked, graders)
    deck = load_deck(asked.deck or step)
    if asked.draw:
        deck = deck.variants()[deck.draws.index(asked.draw)]
    gto = context.grader(deck, report)
    state = read_line(gto.start, asked.line)
    grader = gto.reach(state, state.seat, solving_line(report))
    match asked:
        case script.SizeDial():
            return deck_dials.size_dial(asked, grader, state)
        case script.HandDial() | script.VillainDial():
            return deck_dials.gain_dial(asked, grader, state)
        case script.FrequencyDial():
            return deck_dials.frequency_dial(asked, grader, state)
        case script.BluffsDial():
            return deck_dials.bluffs_dial(asked, grader, state)
        case script.StackDial():
            return deck_dials.stack_dial(asked, grader, state)
