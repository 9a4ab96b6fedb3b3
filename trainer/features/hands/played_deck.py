"""Making the deck in which a real hand is graded.

The deck's tree has the sizes that were played, and the player's range has the player's cards.
"""

from __future__ import annotations

import json
import math
from collections.abc import Sequence
from dataclasses import replace

from solver.errors import InputError, located, suggest
from solver.game.betting import ALL_IN, IP, OOP, SEAT_NAMES, SEATS, Action, Rules, Sizes, State
from solver.game.deal import Deal
from solver.game.game import Game, Played
from solver.game.lines import read_line
from solver.holdem.card_text import read_board, read_combo
from solver.holdem.cards import FULL_BOARD, STREET_NAMES, Board, cards_of, streets_left
from trainer.decks.deck import Deck, deck_from_table, definition_of
from trainer.decks.flops import on_shipped_flop
from trainer.decks.game_keys import percent_at, with_sizes
from trainer.features.hands.action import Step, read_played, replay
from trainer.features.hands.records import Spot
from trainer.records.tally import FIRST_PASS

# A hand that is added to a range gets this share of the heaviest hand's weight. That is too little
# to move the solution, and enough for the solver's precision.
OUTSIDE_WEIGHT = 1e-4
# These are the bets on a street that the hand reached, and on the river as seen from the turn. To
# keep the flop's solve quick, it sees only `_LATER_BET` and no raise on the later streets, and its
# ungraded nodes have only `_FLOP_BET` and `_RAISE`.
_BETS = {"flop": (33.0, 75.0), "turn": (33.0, 75.0), "river": (33.0, 75.0, 150.0)}
_FLOP_BET, _LATER_BET, _RAISE = 50.0, 75.0, 60.0
_LARGEST_ALL_IN = 250  # An all-in above this per cent of the pot is offered only if played.
_NEAR = 1.6  # A size that was played takes the place of a usual one within this factor.
_SOURCE = "real hand"


def played_deck(
    hand: Spot, steps: Sequence[Step] = (), is_quick: bool = False
) -> tuple[Deck, State]:
    """Return the spot's deck, and the state in it where the action ends.

    The action is `steps`, or without them the spot's own text. An error's key names the field of
    the spot that is at fault. `is_quick` asks for the quick solve, unless it is a shipped flop.
    """
    with located(key="board"):
        seen = read_board(hand.board)
        board = board_on(hand.street, seen)
    with located(key="cards"):
        cards = read_combo(hand.cards)
        if shared := [card for card in cards_of(cards) if card in seen]:
            raise InputError(f"{shared[0]} is on the board")
    try:
        deck = deck_from_table(_usual_table(hand, board, cards), "real-hand", _SOURCE)
        with located(key="action"):
            start = State(deck.game.rules)
            end = replay(start, steps, seen) if steps else read_played(start, hand.action, seen)
            if not end.line:
                raise InputError("give the action, such as: check, bet 75%, call")
        game = Game(deck.game.rules, _holding(deck.game.deal, hand.seat, cards))
        if shipped := on_shipped_flop(game, end):
            game, end = shipped
        rules = _usual_tree(game.rules, end, hand.seat, keeps_flop=bool(shipped))
        game = replace(game, rules=rules)
        game = _following(game, read_line(State(rules), end.key), hand.seat, cards)
        # The deck is rebuilt from the game's definition, just as a saved answer will bring it back.
        named = {"title": deck.title} | ({"unit": deck.unit} if deck.unit else {})
        name = FIRST_PASS if is_quick and not shipped else deck.name
        deck = deck_from_table(json.loads(definition_of(game)) | named, name, _SOURCE)
        return deck, read_line(State(deck.game.rules), end.key)
    except InputError as error:
        raise InputError(error.cause, key=error.key) from None


def deck_with_line(deck: Deck, hand: str, line: str) -> tuple[Deck, State]:
    """Add a line's sizes to a deck, and the hand to the range of the seat that acts last.

    Returns that deck, and the state just after the line's last action.
    """
    with located(key=f"line {line!r}"):
        end = read_played(State(deck.game.rules), line)
    acted = [state.parent for state in end.history() if state.parent and not state.line[-1].card]
    if not acted:
        raise InputError('the line is empty; give the actions from the start, as in "x b75"')
    deal, name, seat = deck.game.deal, deck.game.deal.read_hand(hand), acted[-1].seat
    if shared := [card for card in deal.cards_of(name) if card in end.board]:
        raise InputError(f"{shared[0]} is on the board", key="hand")
    game = replace(deck.game, rules=end.rules, deal=_holding(deal, seat, name))
    after_action = end.history()[len(acted[-1].line) + 1]
    return replace(deck, game=_following(game, end, seat, name)), after_action


def decisions_of(end: State, seat: int) -> list[tuple[State, Action]]:
    """Each choice that the seat had in the line, with the action that it took."""
    steps = zip(end.history(), end.line, strict=False)
    return [(state, action) for state, action in steps if state.seat == seat and state.is_choice]


def _following(game: Game, end: State, seat: int, hand: str) -> Game:
    """Tell the game which hand was played, and where its last decision was."""
    decisions = decisions_of(end, seat)
    return replace(game, played=Played(seat, hand, decisions[-1][0].key if decisions else ""))


def is_outside(deal: Deal, seat: int, hand: str) -> bool:
    """Whether the hand is in the seat's range only because it had to be added."""
    weights = dict(deal.weights[seat])
    return weights[hand] <= OUTSIDE_WEIGHT * max(weights.values()) * (1 + 1e-9)


def _holding(deal: Deal, seat: int, hand: str) -> Deal:
    """The deal with this hand in the seat's range, at a tiny weight if it was not there."""
    weights = dict(deal.weights[seat])
    if hand in weights:
        return deal
    with located(key="hand"):
        return deal.with_hand(seat, hand, float(f"{OUTSIDE_WEIGHT * max(weights.values()):.10g}"))


def board_on(street: str, seen: Board) -> Board:
    """The part of the board that is showing on this street."""
    if street not in STREET_NAMES:
        raise InputError(f"{street!r} is no street; {suggest(street, STREET_NAMES)}", key="street")
    size = FULL_BOARD + 1 - len(STREET_NAMES) + STREET_NAMES.index(street)
    if len(seen) < size:
        raise InputError(f"a {street} has {size} cards, and this has {len(seen)}")
    return seen[:size]


def _usual_table(hand: Spot, board: Board, cards: str) -> dict[str, object]:
    """The keys of a deck for the spot, with the usual sizes."""
    table: dict[str, object] = {
        "title": hand.title or f"{cards} on {' '.join(read_board(hand.board))}",
        "board": "".join(board),
        "pot": hand.pot,
        "stack": hand.stack,
        "max_raises": 1,
    }
    for seat in SEATS:
        bets = list(_BETS[hand.street])
        river = {"bets": list(_BETS["river"]), "raises": [_RAISE]}
        if hand.street == "flop":
            bets = [] if (seat, hand.raiser) == (OOP, IP) else [_FLOP_BET]
            river |= {"lookahead": [_LATER_BET], "lookahead_raises": []}
        table[SEAT_NAMES[seat]] = {
            "range": hand.ranges[seat],
            "bets": [_LATER_BET],
            "river": river,
            hand.street: {"bets": bets, "raises": [_RAISE]},
        }
    optional = {"unit": hand.unit, "rake": hand.rake, "rake_cap": hand.rake_cap}
    return table | {key: value for key, value in optional.items() if value}


def _usual_tree(rules: Rules, end: State, player: int, keeps_flop: bool) -> Rules:
    """Give each street that the hand reached its usual sizes, beside those that were played."""
    played = {after.parent.key: after.line[-1] for after in end.history() if after.parent}
    pending = [State(rules)]
    for state in pending:
        action = played.get(state.key)
        if state.awaits_card and action:
            pending.append(state.dealt(action.card))
        if state.is_over or state.awaits_card:
            continue
        if state.behind(1 - state.seat) > 0 and (state.cards or not keeps_flop):
            sizes = _usual_sizes(state, is_graded=bool(action) and state.seat == player)
            if action and action.is_wager:
                sizes = _making_room(sizes, percent_at(state, action.percent), state)
            listed = replace(state, rules=with_sizes(state.rules, state.key, sizes))
            if listed.menu != state.menu:
                rules, state = with_sizes(rules, state.key, sizes), listed
        pending += state.children
    return rules


def _usual_sizes(state: State, is_graded: bool) -> Sizes:
    """A node's usual sizes. A flop is slow to solve, so there only graded nodes get them all."""
    street = streets_left(state.board)[0]
    if street == "flop" and not is_graded:
        return state.listed_sizes
    if street == "flop" and not (state.wagers or state.listed_sizes):
        return _BETS[street][:1]  # A check to the raiser is a decision too.
    sizes = _BETS[street] if not state.wagers else (_RAISE,) * (is_graded or state.wagers == 1)
    if state.max_percent > _LARGEST_ALL_IN:
        return sizes
    return (*(size for size in sizes if size * _NEAR < state.max_percent), ALL_IN)


def _making_room(sizes: Sequence[float], played: float, state: State) -> Sizes:
    """Add the played size, and drop any usual size so close that both would play alike."""

    def apart(size: float) -> float:
        return abs(math.log(state.wager(size).percent / min(played, state.max_percent)))

    nearest = min(sizes, key=apart, default=played)
    is_near = nearest != ALL_IN and apart(nearest) <= math.log(_NEAR)
    return (*(size for size in sizes if size != nearest or not is_near), played)
