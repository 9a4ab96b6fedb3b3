"""The drill that a leak starts: its very spot, with fresh cards."""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial
from statistics import mode
from typing import cast

from solver.game.betting import IP, OOP, SEAT_NAMES, State
from solver.game.payoffs import Floats
from solver.progress import Report, quiet, solving_line
from solver.table.table import Kind
from trainer.decks.catalogue import preflop_deck
from trainer.decks.flops import Flop, flops
from trainer.decks.holdem import ALL_FLOPS
from trainer.decks.preflop import PreflopDeck
from trainer.drill.context import Context, Options
from trainer.drill.deck_source import DeckSource
from trainer.drill.hand import Hand
from trainer.drill.source import Source
from trainer.drill.start import Start
from trainer.drill.summary import Summary
from trainer.features.hands.decisions import PREFLOP, STREETS, later_situation
from trainer.features.hands.records import Move
from trainer.features.hands.store import HandStore
from trainer.features.hands.turns import PlayedDeck, turn_of
from trainer.features.preflop.entry import spot_drill
from trainer.features.preflop.situations import opponent_at, situations_of
from trainer.features.preflop.source import PreflopSource
from trainer.features.report import telling
from trainer.features.report.leaks import Leak
from trainer.features.report.tallies import Place
from trainer.grading.decision_problem import HOW_TO
from trainer.grading.grader import Grader
from trainer.grading.hand_strength import roles
from trainer.records.tally import Score
from trainer.records.wording import count

_EXAMPLES = 50  # The costliest examples of a leak decide what its drill deals.
_MOST_TRIES = 30
_OWN_HANDS = 2  # Each of them takes a full solve.
_RARE = 0.005  # A line that less of a street's play takes is too roughly solved to ask about.


def leak_source(
    leak: Leak, context: Context, report: Report = quiet, options: Options | None = None
) -> Source:
    """`options` may give the number of hands and the seed."""
    options = options or Options()
    if leak.spot.street != PREFLOP:
        return SpotSource(leak, options, context)
    deck, narrowed = _preflop_drill(leak, HandStore(context.store))
    options = replace(narrowed, hands=options.hands, seed=options.seed)
    source = PreflopSource(deck, options, context, report)
    if narrowed.situation not in (None, leak.spot.situation):
        source.detail += " (the nearest spot that is solved)"
    return source


def _preflop_drill(leak: Leak, store: HandStore) -> tuple[PreflopDeck, Options]:
    """Narrow the solved game that most of the leak's hands were graded against."""
    made = [store.decisions(each.key)[each.number] for each in leak.examples[:_EXAMPLES]]
    deck, spot = preflop_deck(mode(each.game or PREFLOP for each in made)), leak.spot
    lines = [each.line for each in made if each.game == deck.name and each.line is not None]
    if not lines:  # The solved games have no limpers, and no cold calls of a three-bet.
        position = spot.position if spot.position in deck.game.positions else None
        is_first = spot.situation == "facing limpers" and position != "BB"
        situation = "opening" if is_first else "facing an open"
        is_first_to_act = position == deck.game.positions[0] and not is_first
        return deck, spot_drill(deck, None if is_first_to_act else position, situation).options
    node = deck.choice_after(mode(lines))
    if spot.situation not in situations_of(node):
        return deck, Options(line=node.key)
    # A real table may have seats that the solved one lacks, so take the names from its node.
    opponent = opponent_at(node) if spot.opponent else None
    against = None if opponent is None else deck.game.positions[opponent]
    # A drill has one seat or all. All would bring in the big blind, which the leak leaves out.
    is_one_seat = spot.position or spot.situation in telling.OFTEN_IN_THE_BIG_BLIND
    position = node.position if is_one_seat else None
    return deck, spot_drill(deck, position, spot.situation, against).options


class SpotSource(Source):
    """Single decisions on the shipped flops, in the places where the leak's own hands had it."""

    noun, how_to, is_slow = "Hand", HOW_TO, True
    length: int

    def __init__(self, leak: Leak, options: Options, context: Context) -> None:
        super().__init__(context)
        self.title, self.detail = "Your leak", telling.where(leak.spot)
        self.length, self._leak = options.hands or ALL_FLOPS.hands, leak
        self._seed = context.rng.getrandbits(48) if options.seed is None else options.seed
        # EV cannot show a wrong mix, so where the mix is the whole leak, a roll decides the answer.
        self._rolls = leak.kind == "frequency" and not leak.sure_cost
        self._stories: dict[int, str] = {}

    @property
    def opening(self) -> list[str]:
        heading = f"{self.title}: {count(self.length, 'hand')} {self.detail}."
        return [heading, telling.text(self._leak), telling.advice(self._leak)]

    def setting_at(self, position: int) -> str:
        return self._stories.get(position, "")

    def describe(self, summary: Summary) -> Summary:
        right = sum(answer.is_correct for answer in summary.answers)
        scores = [Score(self._leak.spot.street, len(summary.answers), right)] * bool(
            summary.answers
        )
        return replace(summary, scores=tuple(scores), facts={"won": None, "expected": None})

    def draw(self, position: int, report: Report) -> Hand:
        rng = random.Random(f"{self._seed} {position} leak")
        for attempt in range(_MOST_TRIES):
            place = rng.choice(self._leak.examples[:_EXAMPLES]).place
            if not (seats := _seats_like(place, is_exact=attempt < _MOST_TRIES // 3)):
                continue
            flop, seat = rng.choice(seats)
            deck = flop.shuffled(rng).plain_deck
            deck = replace(deck, name=ALL_FLOPS.name, title=ALL_FLOPS.title)
            options = Options(SEAT_NAMES[seat], self.length, seed=rng.getrandbits(48))
            # A game in these suits seldom comes again, so its grader is not kept.
            context = replace(self.context, graders={})
            source = DeckSource(
                deck, replace(options, rolls=self._rolls), context, report, "narrowed"
            )
            if start := self._start(source.gto, seat, _raiser(flop), place, rng, report):
                self._stories[position] = flop.pot.story
                return replace(source.hand_from(start, position, report), villain_index=None)
        return self._in_own_hand(position, rng, report)

    def _in_own_hand(self, position: int, rng: random.Random, report: Report) -> Hand:
        """Deal other cards in one of the leak's hands, for a spot that the shipped flops lack."""
        example = rng.choice(self._leak.examples[:_OWN_HANDS])
        (saved,) = HandStore(self.context.store).hands([example.key])
        played = PlayedDeck(saved, self.context)
        options = played.drill(turn_of(saved, example.number)).options
        options = replace(options, hands=self.length, seed=rng.getrandbits(48), rolls=self._rolls)
        source = DeckSource(played.deck, options, self.context, report)
        return replace(source.draw(position, report), villain_index=None)

    def _start(
        self, gto: Grader, seat: int, raiser: int, place: Place, rng: random.Random, report: Report
    ) -> Start | None:
        """Play the solution's lines up to the place. None if this flop does not lead there."""
        is_wanted = partial(_is_like, place, seat, raiser)

        def leads_there(due: State) -> bool:
            return any(map(is_wanted, due.dealt(due.cards_left[0]).walk()))

        grader = gto
        for streets_left in range(STREETS.index(place.street) - 1, 0, -1):
            exits = (state for state in grader.start.walk() if state.awaits_card)
            exits = (state for state in exits if streets_left > 1 or leads_there(state))
            if (due := _drawn(grader, [*exits], rng)) is None:
                return None
            grader = gto.reach(due.dealt(rng.choice(due.cards_left)), seat, solving_line(report))
        if (state := _drawn(grader, [*filter(is_wanted, grader.start.walk())], rng)) is None:
            return None
        reach: Floats = grader.equilibrium.own_reach(state)
        if role := self._leak.spot.role:
            reach = reach * [each == role for each in roles(grader.equilibrium, state)]
        start = Start(seat, state, reach)
        return start.at_close_decisions(gto) if start.chances(grader).any() else None


def _drawn(grader: Grader, states: Sequence[State], rng: random.Random) -> State | None:
    """Draw one of a street's states by how often the solution gets there."""

    def weight(state: State) -> float:
        first, second = grader.equilibrium.reaches(state)
        return float(first @ grader.equilibrium.payoffs.matches(OOP, second))

    least = _RARE * weight(grader.start)
    weights = [each if each > least else 0.0 for each in map(weight, states)]
    return rng.choices(states, weights)[0] if any(weights) else None


@cache
def _seats_like(place: Place, is_exact: bool) -> list[tuple[Flop, int]]:
    """The shipped flops' seats with the place's kind of pot and position, as far as any do."""
    seats = [(flop, seat) for flop in flops().values() for seat in (OOP, IP)]
    if place.street == STREETS[1]:  # A flop's tree shows without loading its solution.
        seats = [
            (flop, seat)
            for flop, seat in seats
            if any(
                _is_like(place, seat, _raiser(flop), e) for e in State(flop.deck.game.rules).walk()
            )
        ]
    if not is_exact:
        return seats
    seats = [(flop, seat) for flop, seat in seats if flop.pot.kind == place.pot] or seats
    return [(f, seat) for f, seat in seats if f.deck.positions[seat] == place.position] or seats


def _raiser(flop: Flop) -> int:
    """The seat that raised last before the flop. The other's range is named for its call."""
    return IP if " call " in flop.pot.deck[SEAT_NAMES[OOP]]["range"] else OOP


def _is_like(place: Place, seat: int, raiser: int, state: State) -> bool:
    is_players = state.seat == seat and state.is_choice
    return is_players and _situation_at(state, raiser) == place.situation


def _situation_at(state: State, raiser: int | None) -> str:
    """Name a decision as it would be in a real hand. `raiser` raised last before the flop."""
    moves: list[Move] = []
    for before, action in zip(state.history(), state.line, strict=False):
        if action.card:
            wagers = [move.player for move in moves if move.kind in ("bet", "raise")]
            raiser, moves = wagers[-1] if wagers else None, []
        else:
            moves.append(Move(before.seat, cast("Kind", action.kind), action.chips))
    return later_situation(moves, state.seat, raiser)
