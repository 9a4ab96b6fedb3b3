"""A step's discovery, ready to play."""

from __future__ import annotations

from solver.game.lines import read_line
from solver.progress import Report, quiet, solving_line
from trainer.decks.catalogue import load_deck
from trainer.drill.context import Context
from trainer.drill.source import Source
from trainer.features.discoveries import deck_dials, quiz_dials, script
from trainer.features.discoveries.dial import Dial
from trainer.features.discoveries.done import is_due


def dials_due(source: Source, is_wanted: bool | None, report: Report) -> list[Dial]:
    """The dials to play before a step, which are none if its discovery is not due."""
    context, topic = source.context, source.topic
    if topic and is_due(context.folders.data, topic.name, is_wanted):
        return dials_of(topic.name, context, report)
    return []


def dials_of(step: str, context: Context, report: Report = quiet) -> list[Dial]:
    """Work out all of the step's dials. It may have to solve, so the app calls it in a worker."""
    return [_dial_of(asked, step, context, report) for asked in script.scripts()[step]]


def _dial_of(asked: script.AnyQuestion, step: str, context: Context, report: Report) -> Dial:
    if isinstance(asked, script.PriceDial):
        return quiz_dials.price_dial(asked)
    if isinstance(asked, script.AllInDial):
        return quiz_dials.all_in_dial(asked)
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
        case script.HandDial():
            return deck_dials.hand_dial(asked, grader, state)
        case script.VillainDial():
            return deck_dials.villain_dial(asked, grader, state)
        case script.FrequencyDial():
            return deck_dials.frequency_dial(asked, grader, state)
        case script.BluffsDial():
            return deck_dials.bluffs_dial(asked, grader, state)
        case script.StackDial():
            return deck_dials.stack_dial(asked, grader, state)
