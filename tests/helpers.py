import tempfile
from functools import cache
from pathlib import Path

from solver.game.lines import read_action
from trainer.decks.deck import deck_from_table, load_deck
from trainer.drills.drill import Drill, load_grader
from trainer.drills.options import Options
from trainer.drills.villain_source import fixed_grader
from trainer.folders import Folders
from trainer.villains.roster import named

BUILT_IN = ("clairvoyance", "akq", "akqjt9", "akqjt9-raises", "kuhn")


def deck_of(**table):
    return deck_from_table(table, "test.toml", "test.toml")


def fresh_grader(deck):
    with tempfile.TemporaryDirectory() as folder:
        return load_grader(deck, Folders.under(Path(folder)))


@cache
def grader_of(name, villain="gto", strength=None):
    gto = fresh_grader(load_deck(name))
    return fixed_grader(gto, named(gto.deck, villain, strength))


def play(context, grader, choose, **options):
    """A whole drill, in which `choose` maps a question to an action as a line writes it."""
    drill = Drill(grader, Options(**options), context)
    while not drill.is_finished:
        drill.deal()
        while not drill.hand.ending:
            drill.answer(read_action(drill.hand.state, choose(drill.question)))
    return drill


def priced_evs(equilibrium, state, actions):
    for action in actions:
        equilibrium.prepare(state.after(action))
    return equilibrium.responses[state.seat].evs(state, actions)
