import json
import tempfile
from dataclasses import replace
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import pytest

from trainer.decks.catalogue import load_deck
from trainer.decks.deck import deck_from_table
from trainer.decks.deck import deck_of as saved_deck
from trainer.drill.context import Options
from trainer.drill.deck_source import DeckSource
from trainer.drill.drill import Drill
from trainer.drill.hand import Hand
from trainer.drill.villain_source import fixed_grader
from trainer.features.review.source import ReviewSource
from trainer.grading.grader import load_grader
from trainer.records.answer import Mistake
from trainer.villains.roster import named

BUILT_IN = ("clairvoyance", "akq", "akqjt9", "akqjt9-raises", "kuhn")
NOTATION = json.loads((Path(__file__).parent / "solver" / "notation.json").read_bytes())


def mostly_slow(cases, *quick):
    """Parameters for a test, of which only the `quick` ones are in the default run."""
    cases = list(cases)
    assert quick and all(case in cases for case in quick)
    return [
        pytest.param(
            *(case if isinstance(case, tuple) else [case]),
            marks=() if case in quick else pytest.mark.slow,
        )
        for case in cases
    ]


def deck_of(**table):
    return deck_from_table(table, "test.toml", "test.toml")


def as_saved(deck):
    """The deck as it comes back from the record of a drill."""
    return saved_deck(
        SimpleNamespace(deck=deck.name, title=deck.title, game=deck.definition, unit=deck.unit)
    )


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
    answered = drill.answer(read)
    drill.prepare_next()
    drill.play_on()
    return answered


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


def judged(drill):
    return drill.source.judge(drill.summary())


def retry(context, first, typed):
    """Answer a saved question again, as a review does."""
    drill = Drill(ReviewSource([Mistake(first, None, put_right=False)], context))
    drill.begin(drill.draw())
    return answer(drill, typed)


def costs_the_same(context, first):
    """Whether the same answer to its retry loses the same share of the pot, whatever its size."""
    lost = retry(context, first, first.answer).verdict.pots_lost
    return lost == pytest.approx(first.verdict.pots_lost, abs=1e-5)


def hand_of(grader, seat, places, state, seed=""):
    """Outside any drill. `places` are those of both seats' holdings."""
    return Hand(
        topic=grader.deck,
        record=None,
        number=1,
        grader=grader,
        seat=seat,
        index=places[seat],
        villain_index=places[1 - seat],
        state=state,
        seed=seed,
    )


def prepared(grader, state):
    grader.equilibrium.prepare(state)
    return state


def after(hand, action):
    """The hand at the player's next choice, or at its end."""
    state = prepared(hand.grader, hand.state.after(action))
    return replace(hand, state=state).played_on(rolls=False)


def priced_evs(equilibrium, state, actions):
    for action in actions:
        equilibrium.prepare(state.after(action))
    return equilibrium.responses[state.seat].evs(state, actions)
