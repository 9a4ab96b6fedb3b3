"""A leak in a coach's words: the habit, what it costs, and what to do about it."""

from __future__ import annotations

from collections import Counter, defaultdict

from solver.words import listing
from trainer.features.hands.decisions import PREFLOP
from trainer.features.report.evidence import Count
from trainer.features.report.leaks import Leak, Spot
from trainer.features.report.tallies import CALL, FOLD, RAISE, Departure
from trainer.records.wording import count, share

_LEAST_COST = 0.005  # in big blinds per 100 hands
_EXAMPLES = 3
_NEARLY_ALL = 0.8
_WORTH_NAMING = 0.25  # A second change is advised if it saves this share of what the first does.
_SEATS = {
    "BB": "big blind",
    "SB": "small blind",
    "BTN": "button",
    "CO": "cutoff",
    "HJ": "hijack",
    "LJ": "lojack",
}
# What is faced in each situation before the flop, and what a raise is called there.
_PREFLOP = {
    "opening": ("", "open"),
    "facing limpers": ("", "raise"),
    "facing an open": ("open", "three-bet"),
    "squeezing": ("open and a call", "squeeze"),
    "facing a three-bet": ("three-bet", "four-bet"),
    "facing a four-bet": ("four-bet", "five-bet"),
    "facing a five-bet": ("five-bet", "raise"),
    "facing a raise after limping": ("raise of your limp", "re-raise"),
    "facing two raises": ("three-bet of another's open", "four-bet"),
}
_TURNS = {
    "opening": "when first in",
    "facing limpers": "after a limp",
    "continuation bet": "as the preflop raiser",
    "first to act": "when first to act",
    "checked to": "when checked to",
}
OFTEN_IN_THE_BIG_BLIND = ("facing an open", "squeezing", "facing limpers", "facing two raises")
_WAGERS = {"facing a continuation bet": "continuation bet", "facing a raise": "raise"}
_ROLES = {"value": "strong hands", "bluff-catcher": "medium hands", "bluff": "weak hands"}
# What to do after the flop with nothing to call, by the hand's role and the move that is lacking.
_BETTING_ADVICE = {
    ("bluff", RAISE): "Bluff more often, or opponents can simply fold whenever you bet.",
    ("bluff", CALL): "Give up more often: with so many bluffs, it pays to call you.",
    ("value", RAISE): "Bet them more often: worse hands would pay.",
    ("value", CALL): "Check some of them, or opponents can attack whenever you check.",
    ("bluff-catcher", RAISE): "Bet more of them: they are ahead more often than you think.",
    ("bluff-catcher", CALL): "Check them more: worse hands fold to a bet, and better ones call.",
}
_FACING_ADVICE = {
    (FOLD, CALL): "Call more often, or any two cards can bet against you.",
    (FOLD, RAISE): "Raise some of the hands that you fold.",
    (CALL, FOLD): "Fold more often: too few of these calls are worth their price.",
    (CALL, RAISE): "Raise more of the hands that you call with.",
    (RAISE, FOLD): "Fold more of the hands that you raise with.",
    (RAISE, CALL): "Just call with more of the hands that you raise with.",
}


def text(leak: Leak) -> str:
    return f"{habit(leak)} {comparison(leak)} {price(leak)}"


def habit(leak: Leak) -> str:
    if leak.kind == "price":
        with_hands = _with_hands(leak.spot)
        return f"You win your river calls{with_hands} {share(1 - leak.count.share)} of the time."
    if leak.kind == "mistakes":
        return f"You go wrong {where(leak.spot)} {share(leak.count.share)} of the time."
    move, counted = _as_told(leak)
    return f"You {_doing(leak.spot, move)} {share(counted.share)} of the time."


def comparison(leak: Leak) -> str:
    if leak.kind == "price":
        return f"At the prices that you paid, you need {share(1 - leak.count.solver_share)}."
    if leak.kind == "frequency":
        move, counted = _as_told(leak)
        return (
            f"With those cards the solver {verb(leak.spot, move)}s {share(counted.solver_share)}."
        )
    if leak.move == leak.instead:
        return "With those cards the solver most often picks another size."
    did, does = verb(leak.spot, leak.move), verb(leak.spot, leak.instead)
    return f"With those cards the solver most often {does}s where you {did}."


def price(leak: Leak) -> str:
    if leak.cost < _LEAST_COST:
        return "That costs nothing against the solver, but an opponent who notices can punish it."
    return f"That costs {figure(leak.cost)} big blinds per 100 hands."


def least(leak: Leak) -> str:
    """The part of the cost that is beyond the solver's margins, if that is much less."""
    is_less = leak.kind != "price" and _LEAST_COST <= leak.cost > leak.sure_cost / _NEARLY_ALL
    return figure(leak.sure_cost) * is_less


def figure(rate: float) -> str:
    """Big blinds per 100 hands, with a second decimal only where one would show as nothing."""
    return f"{rate:,.{2 if _LEAST_COST <= abs(rate) < 0.095 else 1}f}"


def shares(leak: Leak) -> tuple[float, float]:
    """The player's figure in the sentence, and the one that it is set against."""
    counted = _as_told(leak)[1]
    return counted.share, counted.solver_share


def sample(leak: Leak) -> str:
    counted = _as_told(leak)[1]
    if leak.kind == "price":
        return f"won {counted.times:,g} of {count(counted.trials, 'call')}"
    return f"{counted.times:,.0f} of {count(counted.trials, 'time')}"


def advice(leak: Leak) -> str:
    spot, instead = leak.spot, verb(leak.spot, leak.instead).capitalize()
    if leak.kind == "price":
        return "Fold more on the river: your opponents bluff too seldom for these calls."
    if leak.move == leak.instead:
        return "Look at your sizes: step through these hands to see the solver's."
    if spot.street == PREFLOP and (changes := _changes(leak)):
        return f"Instead, {changes}."
    if leak.kind == "mistakes" or spot.street == PREFLOP:
        return f"{instead} more of the hands that you now {verb(spot, leak.move)}."
    if spot.is_facing:
        return _FACING_ADVICE[leak.move, leak.instead]
    return _BETTING_ADVICE.get((spot.role or "", leak.instead), f"{instead} more often here.")


def where(spot: Spot) -> str:
    """The spot, as it would follow a verb: "in the big blind against a button open"."""
    if spot.street == PREFLOP:
        faced = _faced(spot)
        return _joined(_seat(spot), f"against {faced}" if faced else _turn(spot))
    place = f"against {_faced(spot)}" if spot.is_facing else f"on the {spot.street}"
    return _joined(place, _turn(spot), _seat(spot)) + _with_hands(spot)


def verb(spot: Spot, move: int) -> str:
    if move == FOLD:
        return "fold"
    if move == CALL:
        is_limp = spot.street == PREFLOP and not _faced(spot)
        return "check" if not spot.is_facing else "limp" if is_limp else "call"
    if spot.street == PREFLOP:
        return _PREFLOP.get(spot.situation or "", ("", "raise"))[1]
    return "raise" if spot.is_facing else "bluff" if spot.role == "bluff" else "bet"


def _as_told(leak: Leak) -> tuple[int, Count]:
    """The move that the sentence counts. Players count their bets and wins, not the opposite."""
    counted = leak.count
    is_check = leak.kind == "frequency" and leak.move == CALL and not leak.spot.is_facing
    if not (is_check or leak.kind == "price"):
        return leak.move, counted
    rest = counted.trials - counted.times, counted.trials - counted.mean
    return RAISE if is_check else leak.move, counted._replace(times=rest[0], mean=rest[1])


def _doing(spot: Spot, move: int) -> str:
    """A move in its spot: "fold the big blind to a button open"."""
    does, faced, seat = verb(spot, move), _faced(spot), _seat(spot)
    if spot.street == PREFLOP and not faced:
        return _joined(does, seat, _turn(spot) if does != "open" else "")
    if not faced:
        return _joined(does, f"the {spot.street}", _turn(spot), seat) + _with_hands(spot)
    if move == FOLD and spot.situation == "facing an open" and spot.position in ("SB", "BB"):
        return f"fold the {_SEATS[spot.position]} to {faced}"
    return _joined(does, "to" * (move == FOLD), faced, seat) + _with_hands(spot)


def _faced(spot: Spot) -> str:
    """The wager that is faced, with its article, or nothing."""
    if spot.street != PREFLOP:
        wager = _WAGERS.get(spot.situation or "", "bet")
        return f"a {spot.street} {wager}" if spot.is_facing else ""
    if not (wager := _PREFLOP.get(spot.situation or "", ("raise", ""))[0]):
        return ""
    named = _joined(_SEATS.get(spot.opponent or "", spot.opponent or ""), wager)
    return f"{'an' if named[0] == 'o' else 'a'} {named}"


def _seat(spot: Spot) -> str:
    if spot.position is None:
        return "outside the big blind" * (spot.situation in OFTEN_IN_THE_BIG_BLIND)
    if spot.position not in _SEATS:
        return "under the gun" if spot.position == "UTG" else f"from {spot.position}"
    return f"{'on' if spot.position == 'BTN' else 'in'} the {_SEATS[spot.position]}"


def _turn(spot: Spot) -> str:
    return _TURNS.get(spot.situation or "", "")


def _with_hands(spot: Spot) -> str:
    return f" with {_ROLES[spot.role]}" if spot.role else ""


def _changes(leak: Leak) -> str:
    """What to do with the commonest classes of hands: "fold K9o and A2o, and three-bet AJs"."""
    by_move = defaultdict[int, list[Departure]](list)
    for each in leak.examples:
        if isinstance(each, Departure) and each.move == leak.move != each.best and each.lost:
            by_move[each.best].append(each)
    totals = {move: sum(each.lost for each in its) for move, its in by_move.items()}
    told, named = list[str](), set[str]()
    for move in sorted(totals, key=totals.__getitem__, reverse=True):
        if totals[move] >= _WORTH_NAMING * max(totals.values()):
            # A class that comes up often is a surer example than one that lost much once.
            cards = Counter(each.cards for each in by_move[move] if each.cards not in named)
            if not (commonest := [name for name, _ in cards.most_common(_EXAMPLES)]):
                continue
            named.update(commonest)
            names = listing(commonest, "and")
            told.append(f"{verb(leak.spot, move)} {'hands like ' * (not told)}{names}")
    return ", and ".join(told)


def _joined(*parts: str) -> str:
    return " ".join(filter(None, parts))
