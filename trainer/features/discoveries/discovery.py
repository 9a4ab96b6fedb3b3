"""Whether a step's discovery is due, and its dials, ready to play."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

from solver.game.lines import read_line
from solver.progress import Report, quiet, solving_line
from trainer.decks.catalogue import load_deck, preflop_deck
from trainer.drill.context import Context
from trainer.features.discoveries import deck_dials, quiz_dials, script
from trainer.features.discoveries.dial import Dial
from trainer.features.discoveries.table_dial import table_dial
from trainer.features.preflop.spot import solved_in

# This file lists the discoveries that are done. They do not count as progress, so the store does
# not keep them.
_FILE_NAME = "discoveries.txt"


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
        table = preflop_deck(step).for_chips if asked.for_chips else preflop_deck(step)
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
