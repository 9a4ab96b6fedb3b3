"""Chips, actions and verdicts in a player's words, for the app and the plain modes alike."""

from __future__ import annotations

import math
from collections.abc import Sequence

from solver.game.betting import Action, State, format_percent
from solver.words import trimmed
from trainer.records.decision import HandRecord, LeakReport, Record, Verdict, Working

SEAT_LABELS = ("OOP", "IP")


def ev(amount: float, pot: float) -> str:
    return f"{round(amount, _places(pot)) + 0.0:,.{_places(pot)}f}"


def chips(amount: float, pot: float) -> str:
    return trimmed(amount, _places(pot), ",")


def _places(pot: float) -> int:
    """Enough for about a ten-thousandth of the starting pot, and the same throughout a deck."""
    return max(0, round(3.7 - math.log10(pot)))


def percent(fraction: float) -> str:
    # The nudge makes two figures that are equal but for rounding print alike.
    return f"{trimmed(100 * fraction + 1e-6, 1)}%"


def share(fraction: float) -> str:
    """A frequency, never rounded to "never" or "always"."""
    if 1e-6 < fraction < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= fraction < 1 - 1e-6 else f"{fraction:.0%}"


def pot_share(fraction: float) -> str:
    return f"{fraction:.0%}" if fraction >= 0.095 else f"{fraction:.1%}"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def action_name(action: Action) -> str:
    if action.all_in:
        return "all-in"
    return f"{action.kind} {format_percent(action.percent)}%" if action.is_wager else action.kind


def move(after: State, actor: str) -> str:
    """The action that led to `after`: "You bet 75 (75%)", "Villain calls"."""
    assert after.parent is not None
    action, ending = after.line[-1], "" if actor == "You" else "s"
    verb = f"{actor} {action.kind}{ending}"
    if not action.is_wager:
        return verb
    total = chips(after.spent[after.parent.seat] - after.spent_before_street, after.rules.pot)
    size = "all-in" if action.all_in else f"{format_percent(action.percent)}%"
    return f"{verb} {'to ' if action.kind == 'raise' else ''}{total} ({size})"


def moves(state: State, seat: int) -> list[str]:
    """The action so far as the player in `seat` would tell it, with each new street marked."""
    told = []
    for after in state.history()[1:]:
        assert after.parent is not None
        told.append(move(after, "You" if after.parent.seat == seat else "Villain"))
        if after.street > after.parent.street and not after.is_over:
            told.append(f"Street {after.street + 1}")
    return told


def situation(line: str, places: int = 2) -> str:
    """A line in a few words: "after check, bet 50%"."""
    kinds = {"x": "check", "c": "call", "a": "all-in", "b": "bet", "r": "raise"}
    told = [
        kinds[token[0]]
        + (f" {format_percent(round(float(token[1:]), places))}%" if token[1:] else "")
        for token in line.split()
    ]
    return f"after {', '.join(told)}" if told else "first to act"


def habit_of(record: Record) -> str:
    """A kind of mistake, loose enough for typed sizes to add up."""
    asked, chosen, best = record.question, record.verdict.chosen, record.verdict.best
    did: str = chosen.kind
    if chosen.action.is_wager and best.action.is_wager:
        did += " too big" if chosen.chips > best.chips else " too small"
    where = situation(asked.line, places=0)
    return f"{SEAT_LABELS[asked.seat]} with {asked.hand_class}, {where}: {did}"


def price_of_call(state: State) -> str:
    pot, needed = state.rules.pot, state.to_call / (state.pot + state.to_call)
    return (
        f"Call {chips(state.to_call, pot)} to win {chips(state.pot, pot)}: "
        f"you need {100 * needed:.1f}% equity."
    )


def result(ending: HandRecord, pot: float) -> str:
    amount = chips(abs(ending.won), pot)
    if ending.won > 0:
        return f"You win {amount}"
    return f"You lose {amount}" if ending.won < 0 else "Villain takes the pot"


def cost(verdict: Verdict) -> str:
    lost = ev(verdict.ev_lost, verdict.starting_pot)
    return f"EV lost {lost} chips, {verdict.pots_lost:.2%} of the pot"


def comparison(verdict: Verdict) -> str:
    """How the chosen action stands to the best one."""
    chosen, best, pot = verdict.chosen, verdict.best, verdict.starting_pot
    mine = f"{action_name(chosen.action).capitalize()} is worth {ev(chosen.ev, pot)}"
    theirs = f"{action_name(best.action)}, worth {ev(best.ev, pot)}"
    usual = max(verdict.options, key=lambda option: option.frequency or 0)
    if verdict.beat_menu:
        return f"{mine}: better than the menu's best, {theirs}."
    if verdict.is_exploit:
        exploit = f". Best is {theirs}" if verdict.ev_lost else ", the most against this villain"
        if not usual.frequency:
            return f"{mine}{exploit}."
        return f"{mine}{exploit}. Equilibrium: {action_name(usual.action)}."
    if verdict.falls_short:
        return f"{mine}. Best is {theirs}."
    if chosen.frequency is None:
        return f"{mine}, the most you can get from here."
    if chosen.frequency > 1 - 1e-6:
        return f"{mine}, and the equilibrium always does it."
    if chosen.frequency > 0:
        return f"{mine}. The equilibrium mixes, and does it {share(chosen.frequency)} of the time."
    return f"{mine}, as much as the equilibrium's {action_name(usual.action)}."


def arithmetic(part: Working, pot: float) -> list[tuple[str, ...]]:
    """A row for each outcome, and one for their sum."""
    rows: list[tuple[str, ...]] = [
        (
            each.event,
            f"{each.chance:.2%}",
            "x",
            ev(each.worth, pot),
            "=",
            ev(each.chance * each.worth, pot),
        )
        for each in part.outcomes
    ]
    whole = sum(each.chance * each.worth for each in part.outcomes)
    return [*rows, ("EV", "", "", "", "", ev(whole, pot))]


def aligned(rows: Sequence[Sequence[str]], alignment: str) -> list[str]:
    """`alignment` has a `<` or `>` for each column."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    formats = [f"{way}{width}" for way, width in zip(alignment, widths, strict=True)]
    return ["  ".join(map(format, row, formats)).rstrip() for row in rows]


def roll_advice(verdict: Verdict, roll: int | None) -> str:
    if roll is None or (option := verdict.rolled(roll)) is None:
        return ""
    return f"Roll {roll} says {action_name(option.action)}"


def leak_score(report: LeakReport) -> str:
    """Beside EV lost: a share of the pot a hand, or why there is none."""
    if report.leaks:
        return pot_share(report.price / report.starting_pot)
    return "none" if report.is_enough else "?"


def leak_lines(report: LeakReport) -> list[str]:
    hands = count(report.hands, "hand")
    if not report.hands:
        return ["Only hands against gto and shark count toward a leak."]
    if not report.leaks:
        return [
            f"No leak shows in {hands}."
            if report.is_enough
            else f"Too few hands to tell: {report.hands:,}."
        ]
    texts = [leak.text for leak in report.leaks]
    if len(texts) == 1 and math.isclose(report.price, report.leaks[0].cost):
        return texts
    return [*texts, f"Over all {hands}, in whichever seat, that is {leak_score(report)} a hand."]
