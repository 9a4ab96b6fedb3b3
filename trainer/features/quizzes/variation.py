"""A missed quiz question, asked again with other figures or suits but the same idea."""

from __future__ import annotations

import itertools

import msgspec

from solver.holdem.cards import cards_of, swap_to, swapped
from solver.holdem.ranges import read_range
from trainer.drill.variation import other_scale, other_suits
from trainer.features.quizzes.arithmetic import LIMITS, draw_sum, ratio_of
from trainer.features.quizzes.flop_defence import pose_flop
from trainer.features.quizzes.records import AllIn, Defence, QuizQuestion, Sum, Wager
from trainer.features.quizzes.three_bet_defence import pose_three_bet


def varied(asked: QuizQuestion, variant: int) -> QuizQuestion:
    if isinstance(asked, Sum):
        return _other_sum(asked, variant)
    if isinstance(asked, AllIn):
        return _other_all_in(asked, variant)
    assert isinstance(asked, Defence)
    return _other_flop(asked, variant) if asked.board else _other_three_bet(asked, variant)


def _other_sum(asked: Sum, variant: int) -> Sum:
    """The same formula, with an answer that the first one would not pass for."""
    first = ratio_of(asked.topic, asked.wager).share
    wagers = (draw_sum(f"retry {variant}", number).wager for number in itertools.count(1))
    return next(
        Sum(asked.topic, wager)
        for wager in wagers
        if bool(wager.raise_to) == bool(asked.wager.raise_to)
        and abs(ratio_of(asked.topic, wager).share - first) > 2 * LIMITS[0]
    )


def _other_all_in(asked: AllIn, variant: int) -> AllIn:
    """The same price and equity, with other amounts and, if the range allows it, other suits."""
    scale = other_scale(variant, asked.pot, asked.to_call)
    swap = swap_to(other_suits(variant, tuple(cards_of(asked.hand))))
    weights = read_range(asked.against).weights
    is_same_range = {swapped(combo, swap): share for combo, share in weights.items()} == weights
    hand = swapped(asked.hand, swap) if is_same_range else asked.hand
    return AllIn(hand, asked.against, scale * asked.pot, scale * asked.to_call)


def _other_three_bet(asked: Defence, variant: int) -> Defence:
    asked = pose_three_bet(asked).question  # This replaces one that the solution does not ask.
    wager = asked.wager
    scale = other_scale(variant, wager.pot, wager.bet, wager.risk)
    scaled = Wager(scale * wager.pot, scale * wager.bet, wager.raise_to and scale * wager.raise_to)
    return msgspec.structs.replace(asked, wager=scaled)


def _other_flop(asked: Defence, variant: int) -> Defence:
    asked = pose_flop(asked).question  # This replaces a flop that no solution can grade.
    swap = swap_to(other_suits(variant, asked.board))
    return msgspec.structs.replace(asked, board=tuple(swap[card] for card in asked.board))
