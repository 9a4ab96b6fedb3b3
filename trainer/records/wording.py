"""Chips, shares and actions in a player's words, for the app and the plain modes alike."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction

from solver.game.betting import Action, Rules, State
from solver.holdem.cards import CARDS, streets_left
from solver.words import trimmed

SEAT_LABELS = ("OOP", "IP")
_CARD_NAMES = {
    **{"A": "ace", "K": "king", "Q": "queen", "J": "jack", "T": "ten", "9": "nine", "8": "eight"},
    **{"7": "seven", "6": "six", "5": "five", "4": "four", "3": "three", "2": "two"},
}
_COUNTABLE = (
    *("set", "flush", "straight", "house", "kicker", "overpair", "pocket pair", "low pair"),
    *("draw", "gutshot", "open-ender"),
)


def card_name(card: str) -> str:
    return _CARD_NAMES.get(card, card)


def class_name(name: str) -> str:
    """A class of hold'em hands, with the article that it takes in a sentence: "a set"."""
    if not name.endswith(_COUNTABLE):
        return name
    return f"{'the' if 'nut ' in name else 'an' if name[0] in 'ao' else 'a'} {name}"


def ev(amount: float, pot: float | None) -> str:
    return f"{round(amount, _places(pot)) + 0.0:,.{_places(pot)}f}"


def chips(amount: float, rules: Rules) -> str:
    """Format an amount of chips, with the deck's unit if it has one."""
    if rules.unit:
        return in_chips(amount, rules.pot, rules.unit)
    return trimmed(amount, _places(rules.pot), ",")


def at_table(amount: float, rules: Rules) -> str:
    """Format a bet, pot or stack as a player would say it: "41", "3.7bb" or "$4.50"."""
    if rules.unit == "$" or amount <= 0 or _is_round(amount, 4):
        return chips(amount, rules)
    # This keeps two figures of a small amount, and a hundredth or so of the pot.
    places = max(round(2.2 - math.log10(rules.pot)), 1 - math.floor(math.log10(amount)), 0)
    return chips(round(amount, places), rules)


def size(percent: float, places: int | None = None) -> str:
    """A size in per cent of the pot as a player would say it: "41", but "62.5" as it was typed.

    `places` fixes the decimals instead.
    """
    usual = 1 if percent < 10 or _is_round(percent, 2) else 0
    return trimmed(percent, usual if places is None else places)


def _is_round(number: float, parts: int) -> bool:
    return abs(number * parts - round(number * parts)) < 1e-9


def in_chips(amount: float, pot: float, unit: str) -> str:
    """Format an amount with its unit always named: "18bb", "$4.50" or "30 chips"."""
    places = max(_places(pot), 2 * (unit == "$"))
    if unit and abs(amount) >= 0.1 and pot >= 1:  # No table counts finer than hundredths.
        amount, places = amount + 1e-9, min(places, 2)
    figure = trimmed(amount, places, ",")
    if unit != "$":
        return figure + (unit or f" chip{'s' * (figure != '1')}")
    cents = "0" * (len(figure.partition(".")[2]) == 1)
    return f"${figure}{cents}".replace("$-", "-$")


def rake_in_words(rules: Rules) -> str:
    """For example, "5% of the pot, up to 3bb"."""
    share = f"{trimmed(100 * rules.rake, 2)}% of the pot"
    if math.isinf(rules.rake_cap):
        return share
    return f"{share}, up to {in_chips(rules.rake_cap, rules.pot, rules.unit)}"


def after_rake(rules: Rules) -> str:
    """Words to put after a pot that the rake has been taken from, in a game that has one."""
    return " after rake" if rules.is_raked else ""


def _places(pot: float | None) -> int:
    """How many decimal places show about a ten-thousandth of the starting pot."""
    return 2 if pot is None else max(0, round(3.7 - math.log10(pot)))


def amount(number: float) -> str:
    return trimmed(number, 2, ",")


def percent(fraction: float) -> str:
    # The nudge makes two figures that are equal but for rounding print alike.
    return f"{trimmed(100 * fraction + 1e-6, 1)}%"


def share(fraction: float) -> str:
    """A frequency, never rounded to "never" or "always"."""
    if 1e-6 < fraction < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= fraction < 1 - 1e-6 else f"{fraction:.0%}"


def odds(chance: float) -> str:
    """The simplest fraction that is near enough: "2 in 3"."""
    fractions = [Fraction(chance).limit_denominator(most) for most in (3, 4, 5, 6, 8, 10)]
    fractions += (Fraction(round(chance * whole), whole) for whole in (20, 50))
    near = next((f for f in fractions if 0 < f < 1 and abs(f - chance) < 0.03), None)
    return f"{near.numerator} in {near.denominator}" if near else share(chance)


def how_often(chance: float) -> str:
    """Word a chance so that it can follow a verb: "2 times in 3"."""
    if chance > 1 - 1e-6:
        return "every time"
    if abs(chance - 0.5) < 0.03:
        return "half the time"
    times, _, of = odds(chance).partition(" in ")
    return f"{count(int(times), 'time')} in {of}" if of else f"{times} of the time"


def shares_apart(first: float, second: float) -> tuple[str, str]:
    """Two frequencies, with a decimal if it takes one to tell them apart."""
    if share(first) != share(second):
        return share(first), share(second)
    return percent(first), percent(second)


def in_pots(amount: float, pot: float) -> str:
    """Show chips as per cent of the pot, for a column whose heading says so."""
    return f"{round(100 * amount / pot, 1) + 0.0:,.1f}%"


def of_pot(amount: float, pot: float) -> str:
    """Show chips as "12% of the pot". A small amount is never rounded to zero."""
    return f"{rate(100 * amount / pot)} of the pot"


def rate(percent: float) -> str:
    """A gain or loss that is already in per cent, with a second decimal only under 1%."""
    return f"{trimmed(percent, 2 if abs(percent) < 1 else 1, ',')}%"


def rate_beside(percent: float, mark: float) -> str:
    """A loss in per cent to one decimal, unless that would put it on the wrong side of its mark."""
    mark = round(mark, 6)
    places = next((n for n in (1, 2, 3) if (round(percent, n) > mark) == (percent > mark)), 4)
    return f"{trimmed(percent, places, ',')}%"


def pot_share(fraction: float) -> str:
    return f"{fraction:.0%}" if fraction >= 0.095 else f"{fraction:.1%}"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def action_name(action: Action, places: int | None = None) -> str:
    if action.all_in:
        return "all-in"
    return f"{action.kind} {size(action.percent, places)}%" if action.is_wager else action.kind


def move(after: State, actor: str) -> str:
    """The action that led to `after`: "You bet 75 (75%)", "Villain calls"."""
    assert after.parent is not None
    action, ending = after.line[-1], "" if actor == "You" else "s"
    if action.card:
        return f"The {streets_left(after.board)[0]} is {action.card}"
    verb = f"{actor} {action.kind}{ending}"
    if not action.is_wager:
        return verb
    total = at_table(after.spent[after.parent.seat] - after.spent_before_street, after.rules)
    sized = "all-in" if action.all_in else f"{size(action.percent)}%"
    return f"{verb} {'to ' if action.kind == 'raise' else ''}{total} ({sized})"


def moves(state: State, seat: int) -> list[str]:
    """The action so far as the player in `seat` would tell it, with each new street marked."""
    told = []
    for after in state.history()[1:]:
        assert after.parent is not None
        told.append(move(after, "You" if after.parent.seat == seat else "Villain"))
        if after.street > after.parent.street and not (after.is_over or after.board):
            told.append(f"Street {after.street + 1}")
    return told


def since_card(line: str) -> str:
    """The actions of a line's last street."""
    tokens = line.split()
    last = max((at for at, token in enumerate(tokens) if token in CARDS), default=-1)
    return " ".join(tokens[last + 1 :])


def situation(line: str, places: int | None = None, street: str = "") -> str:
    """A line since its last card, in a few words: "after check, bet 50%"."""
    kinds = {"x": "check", "c": "call", "a": "all-in", "b": "bet", "r": "raise"}
    told = [
        kinds[token[0]] + (f" {size(float(token[1:]), places)}%" if token[1:] else "")
        for token in since_card(line).split()
    ]
    where = f"after {', '.join(told)}" if told else "first to act"
    return f"on the {street}, {where}" if street else where


def pot_in_words(state: State) -> str:
    """The pot, saying so if it holds a bet that is not yet called: "90, including the bet"."""
    pot = at_table(state.pot, state.rules)
    return f"{pot}, including the {open_wager(state)}" if open_wager(state) else pot


def open_wager(state: State) -> str:
    """Return "bet" or "raise" if one is waiting to be called, and otherwise nothing."""
    return state.line[-1].kind if state.line and state.line[-1].is_wager else ""


def seat_name(seat: int, positions: Sequence[str] = ()) -> str:
    """A seat, with its place at the table if that is known: "BTN (IP)"."""
    return f"{positions[seat]} ({SEAT_LABELS[seat]})" if positions else SEAT_LABELS[seat]


def price_of_call(state: State) -> str:
    rules = state.rules
    return (
        f"Call {at_table(state.to_call, rules)} to win {at_table(state.pot_to_win, rules)}"
        f"{after_rake(rules)}: you need {share(state.pot_odds)} equity."
    )


def aligned(rows: Sequence[Sequence[str]], alignment: str) -> list[str]:
    """Pad the rows into columns. `alignment` has a `<` or `>` for each column."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    formats = [f"{way}{width}" for way, width in zip(alignment, widths, strict=True)]
    return ["  ".join(map(format, row, formats)).rstrip() for row in rows]
