import tempfile
from functools import cache
from pathlib import Path

from trainer.analysis.grading import load_grader
from trainer.decks.catalogue import load_deck
from trainer.decks.deck import deck_from_table
from trainer.drills.deck_source import DeckSource
from trainer.drills.drill import Drill
from trainer.drills.options import Options
from trainer.drills.villain_source import fixed_grader
from trainer.villains.roster import named

BUILT_IN = ("clairvoyance", "akq", "akqjt9", "akqjt9-raises", "kuhn")


def deck_of(**table):
    return deck_from_table(table, "test.toml", "test.toml")


def fresh_grader(deck):
    with tempfile.TemporaryDirectory() as folder:
        return load_grader(deck, Path(folder))


@cache
def grader_of(name, villain="gto", strength=None):
    gto = fresh_grader(load_deck(name))
    return fixed_grader(gto, named(gto.deck, villain, strength))


def grade_line(grader, hand, line):
    """The verdict on the line's last action."""
    return grader.verdict(*grader.last_decision(hand, line))


def drill_of(context, grader, **options):
    """Of that grader's deck, without loading its solution again."""
    context.graders[grader.deck] = grader
    return Drill(DeckSource(grader.deck, Options(**options), context))


def answer(drill, typed):
    problem = drill.exercise.problem
    problem.prepare(read := problem.read(typed))
    return drill.answer(read)


def play_out(drill, choose):
    """`choose` maps a problem to what is typed for it."""
    while not drill.is_finished:
        drill.begin(drill.draw())
        while problem := drill.exercise.problem:
            answer(drill, choose(problem))
    return drill


def play(context, grader, choose, **options):
    """A whole drill, in which `choose` maps a question to an action as a line writes it."""
    return play_out(drill_of(context, grader, **options), lambda problem: choose(problem.question))


def priced_evs(equilibrium, state, actions):
    for action in actions:
        equilibrium.prepare(state.after(action))
    return equilibrium.responses[state.seat].evs(state, actions)
