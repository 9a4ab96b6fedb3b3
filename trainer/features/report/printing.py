"""The report as lines of text, and as JSON."""

from __future__ import annotations

import itertools
import textwrap
from collections.abc import Iterator
from dataclasses import asdict

from solver.holdem.cards import CELLS, RANKS
from trainer.features.hands.decisions import STREETS
from trainer.features.report import telling
from trainer.features.report.leaks import Leak
from trainer.features.report.report import HandsReport
from trainer.features.report.tallies import Period
from trainer.features.report.telling import figure
from trainer.records.grades import DEPENDS
from trainer.records.wording import aligned, count

_WIDTH = 79
_MOST_LEAKS, _MOST_PERIODS, _MOST_REASONS = 10, 8, 3
_DAY = len("2025-08-31")


def lines(report: HandsReport) -> Iterator[str]:
    yield from _wrapped(
        f"{report.filters.text[0].upper()}{report.filters.text[1:]}: {report.counts}."
    )
    for note in (report.rate_note, report.estimate_note, _advice(report)):
        yield from _wrapped(note)
    if not report.hands:
        return
    yield from ("", "Leaks, costliest first:")
    for rank, leak in enumerate(report.leaks[:_MOST_LEAKS], 1):
        yield from _wrapped(telling.text(leak), f"{rank:>2}. ")
        least = telling.least(leak)
        sure = f" Of the cost, {least} is beyond the solver's margins." * bool(least)
        yield from _wrapped(f"Sample: {telling.sample(leak)}.{sure}", " " * 4)
        yield from _wrapped(telling.advice(leak), " " * 4)
        yield ""
    if more := report.leaks[_MOST_LEAKS:]:
        yield from (f"And {count(len(more), 'smaller leak')}: use a filter, or --json.", "")
    if not report.leaks:
        yield from (*_wrapped(report.no_leak_note, "  "), "")
    yield from _wrapped(f"{report.loss_note} {report.river_note}".strip())
    if report.losses:
        yield from ("", "EV lost, in big blinds per 100 hands:")
        yield from (f"  {row}" for row in aligned(report.table, "<" + ">" * (len(STREETS) + 2)))
    if any(each.lost for each in report.preflop_errors.values()):
        yield from ("", "Big blinds lost before the flop (suited hands are above the diagonal):")
        yield from _grid(report)
    if report.periods:
        yield from ("", "Over time, in big blinds:")
        yield from (f"  {row}" for row in aligned(_over_time(report), "<>>>"))
    if reasons := report.reasons[:_MOST_REASONS]:
        yield from ("", "The commonest reasons for no grade:")
        yield from (f"  {row}" for row in aligned([(f"{n:,}", why) for why, n in reasons], "><"))


def _advice(report: HandsReport) -> str:
    told = ["Grade what waits with `akq hands --grade all`."] * bool(report.waiting)
    if other := report.in_other_game:
        game, how = ("cash", "without") if report.filters.is_tournament else ("tournament", "with")
        told.append(f"Run this {how} --tournaments for your {count(other, f'{game} hand')}.")
    elif not report.tallies.choices("1"):
        told.append("Add your hands with `akq hands PATH --grade all`.")
    return " ".join(told)


def _wrapped(text: str, lead: str = "") -> list[str]:
    return textwrap.wrap(
        text, _WIDTH, initial_indent=lead, subsequent_indent=" " * len(lead), break_on_hyphens=False
    )


def _grid(report: HandsReport) -> list[str]:
    errors = report.preflop_errors
    lost = [errors[name].lost if name in errors else 0.0 for name in CELLS]
    cells = iter("." if each < 0.05 else f"{each:.{int(each < 10)}f}" for each in lost)
    rows = [("", *RANKS), *((rank, *itertools.islice(cells, len(RANKS))) for rank in RANKS)]
    return ["".join(f"{cell:>5}" for cell in row)[2:] for row in rows]


def _days(report: HandsReport) -> list[Period]:
    days = itertools.groupby(report.periods, lambda period: period.start[:_DAY])
    return [_total(day, list(periods)) for day, periods in days]


def _total(start: str, periods: list[Period]) -> Period:
    return Period._make((start, *map(sum, zip(*(each[1:] for each in periods), strict=True))))


def _over_time(report: HandsReport) -> list[tuple[str, ...]]:
    days = _days(report)
    step = -(-len(days) // _MOST_PERIODS)
    runs = [_total(days[at].start, days[at : at + step]) for at in range(0, len(days), step)]
    totals = [*runs, *[_total("All", days)] * (len(runs) > 1)]
    rows = [(e.start, f"{e.hands:,}", f"{e.won:+,.1f}", figure(e.lost)) for e in totals]
    return [("From", "Hands", "Won", "EV lost"), *rows]


def document(report: HandsReport) -> dict[str, object]:
    calls = report.river_calls
    return {
        "filters": asdict(report.filters),
        "hands": report.hands,
        "hands_played": report.played,
        "decisions": report.decisions,
        "graded": report.graded,
        "depends": report.standings[DEPENDS],
        "waiting": report.waiting,
        "not_graded": dict(report.reasons),
        "is_estimate": bool(report.estimate_note),
        "leaks": [*map(_leak_document, report.leaks)],
        "river_calls": {
            "times": calls.trials,
            "won": 1 - calls.share if calls.trials else None,
            "price": 1 - calls.solver_share if calls.trials else None,
        },
        "table": [
            {
                "position": position,
                "street": street,
                "decisions": loss.decisions,
                "mistakes": loss.mistakes,
                "big_blinds_per_100": loss.per_100,
            }
            for position in report.positions
            for street in STREETS
            if (loss := report.losses.get((position, street)))
        ],
        "preflop_errors": {
            name: {"decisions": each.times, "mistakes": each.mistakes, "ev_lost": each.lost}
            for name, each in report.preflop_errors.items()
        },
        "over_time": [
            {"date": day.start, "hands": day.hands, "won": day.won, "ev_lost": day.lost}
            for day in _days(report)
        ],
    }


def _leak_document(leak: Leak) -> dict[str, object]:
    spot, (share, expected) = leak.spot, telling.shares(leak)
    return {
        "text": telling.text(leak),
        "advice": telling.advice(leak),
        "kind": leak.kind,
        "position": spot.position,
        "street": spot.street,
        "situation": spot.situation,
        "opponent": spot.opponent,
        "role": spot.role,
        "times": leak.count.trials,
        "share": share,
        "expected_share": expected,
        "big_blinds_per_100": leak.cost,
        "beyond_margins_per_100": leak.sure_cost,
        "hands": list({each.key: each.id for each in leak.examples}.values()),
    }
