"""The games that a step's tests are drawn from. None of them is the lesson's own."""

from __future__ import annotations

import json
import random
from dataclasses import replace

from solver.game.betting import SEAT_NAMES, State
from solver.progress import Report, solving_line
from trainer.decks.catalogue import Variant
from trainer.decks.deck import Deck, choice_after, deck_from_table
from trainer.decks.flops import flop_of, flops
from trainer.features.builds.problem import BuildProblem
from trainer.grading.grader import Grader
from trainer.records.tally import TEST_ENDING
from trainer.records.wording import chips

_POTS = (20, 40, 60, 80, 120, 160, 200)
_RANGES = "The help (?) lists both ranges."


def deck_for(deck: Deck, variant: Variant, rng: random.Random) -> Deck:
    """Return the step's deck with a variant's game. It keeps the lesson, which is the hint."""
    if variant.flop:
        game = flops()[variant.flop].plain_deck.game
    elif deck.name in flops():
        game = deck.game
    else:
        game = deck_from_table(_table(deck, variant, rng), deck.name, "decks/course.toml").game
    return replace(deck, title=deck.title + TEST_ENDING, game=game, draws=(), line=None)


def _table(deck: Deck, variant: Variant, rng: random.Random) -> dict[str, object]:
    table, rules = json.loads(deck.definition), deck.game.rules
    pot = rng.choice([pot for pot in _POTS if pot != rules.pot])
    behind = variant.stack / 100 if variant.stack else rules.stack / rules.pot
    for seat in SEAT_NAMES:
        if variant.bets and table[seat]["bets"]:
            table[seat]["bets"] = list(variant.bets)
    table["oop"]["range"] = variant.oop or table["oop"]["range"]
    # With only the listed sizes the game is quick to solve, and the player can work it out.
    return {**table, "pot": pot, "stack": pot * behind, "fixed_sizes": True}


def node_of(gto: Grader, line: str, report: Report) -> tuple[Grader, State]:
    """Return the node after a line, with its grader. A bare `b` is the bet that is made most."""
    state = gto.start
    if line.endswith("b"):
        before = choice_after(state, line[:-1])
        made = gto.equilibrium.strategy(before) @ gto.equilibrium.own_reach(before)
        state = before.children[1 + int(made[1:].argmax())]
    else:
        state = choice_after(state, line)
    return gto.reach(state, state.seat, solving_line(report)), state


def what_is_new(test: BuildProblem) -> str:
    """Say what the player needs to know of a drawn game, beyond what any build shows."""
    deck, state = test.gto.deck, test.state
    deal = deck.game.deal
    if flop := flop_of(deck) if deal.has_cards_to_come else None:
        return f"another {'river' if state.cards else 'flop'}. {flop.pot.story} {_RANGES}"
    told = ["the bets differ from the lesson's."]
    if state.rules.streets > 1:
        told.append(f"Each player began with {chips(state.rules.stack, state.rules)} to bet.")
    if not state.to_call and any(action.kind == "raise" for action in state.children[1].menu):
        told.append("The villain may raise.")
    mine, theirs = (deal.range_in_words(seat) for seat in (state.seat, 1 - state.seat))
    if deal.board:
        told.append(_RANGES)
    elif mine == theirs:
        told.append("The villain was dealt one of the other cards.")
    else:
        told.append(f"You hold {mine}, and the villain {theirs}.")
    return " ".join(told)
