"""Days in a row, worked out from the answers by the date where each was given."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date, datetime, timedelta
from itertools import pairwise, takewhile

from trainer.drill.context import Context

_DAY = timedelta(days=1)
_DRIFT = timedelta(hours=1)  # A clock that goes back by less was not wrong about the day.
_MOST_STRAYS = 400  # How many times of play one wrong setting of the clock can cover.


def streak(context: Context) -> int:
    played = [context.local(*each) for each in context.store.stats.times_played()]
    return days_in_a_row(played, context.local(context.clock()))


def days_in_a_row(played: Sequence[datetime], now: datetime) -> int:
    """Count the days in a row up to today or yesterday, from local times in order of play."""
    times, days = [*played, now], {each.date() for each in played}
    flown_over: set[date] = set()
    still_behind: list[tuple[date, date]] = []  # the dates that the clock went back from, and to
    for place, (before, after) in enumerate(pairwise(times), 1):
        if after >= before - _DRIFT:
            flown_over |= _flown_over(before, after)
            continue
        days |= _played_on_a_wrong_clock(times, place)
        if now < before:
            still_behind.append((before.date(), after.date()))
    today = now.date()
    run = _run(today if today in days else today - _DAY, days, flown_over)
    # If the clock is still behind and no day was missed since, keep the streak that it left.
    kept = (left for left, came in still_behind if (today - came).days <= run)
    return max([run, *(_run(left, days, flown_over) for left in kept)])


def _flown_over(before: datetime, after: datetime) -> set[date]:
    """Return the dates that were skipped between two times only because the time zone changed."""
    zones = (before.tzinfo, after.tzinfo)
    if any(after.astimezone(z).date() - before.astimezone(z).date() <= _DAY for z in zones):
        return set(_dates_after(before, (after.date() - before.date()).days - 1))
    return set()


def _played_on_a_wrong_clock(times: Sequence[datetime], place: int) -> set[date]:
    """Guess the true dates of what was played on a wrong clock, which jumps back at `place`.

    Either the clock had been ahead or it is now behind. Take whichever makes fewer days wrong, and
    assume that those days followed the last right one.
    """
    before, after = times[place - 1], times[place]
    earlier = times[max(place - _MOST_STRAYS, 0) : place]
    later = times[place : place + _MOST_STRAYS]
    ahead = list(takewhile(lambda time: time > after, reversed(earlier)))
    behind = list(takewhile(lambda time: time < before, later))
    readings = []  # how many days were wrong, and the right times on either side of them
    if len(ahead) < len(earlier):
        readings.append((_count_dates(ahead), earlier[-len(ahead) - 1], after))
    if len(behind) < len(later):
        readings.append((_count_dates(behind), before, later[len(behind)]))
    fewest = min((wrong for wrong, _, _ in readings), default=0)
    return {
        day
        for wrong, last, following in readings
        if wrong == fewest
        for day in _dates_after(last, wrong)
        if day <= following.date()
    }


def _count_dates(times: Sequence[datetime]) -> int:
    return len({time.date() for time in times})


def _dates_after(time: datetime, many: int) -> list[date]:
    return [time.date() + ahead * _DAY for ahead in range(1, many + 1)]


def _run(through: date, days: set[date], flown_over: set[date]) -> int:
    """Count the unbroken days played around a date. Later ones count, in case of a flight west."""
    if through not in (unbroken := days | flown_over):
        return 0
    length = 0
    for day, step in ((through, -_DAY), (through + _DAY, _DAY)):
        while day in unbroken:
            length, day = length + (day in days), day + step
    return length
