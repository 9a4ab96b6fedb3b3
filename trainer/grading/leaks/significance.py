"""Tail probabilities, and the thresholds for calling a count a leak."""

from __future__ import annotations

import math

FALSE_ALARMS = 0.03  # the most often that an equilibrium player is told of a leak
LEEWAY = 0.05  # allowed around our solution's frequency, when other equilibria cannot be searched
_MOST_SUMMED = 400  # trials


def _log_choose(total: int, taken: int) -> float:
    return math.lgamma(total + 1) - math.lgamma(taken + 1) - math.lgamma(total - taken + 1)


def at_most(times: int, trials: int, chance: float) -> float:
    """The chance of no more than `times` successes. Returns 1 for counts at or above the mean."""
    if times >= trials * chance:
        return 1.0
    if chance >= 1:
        return 0.0
    log_odds, log_miss = math.log(chance / (1 - chance)), math.log1p(-chance)
    terms = (_log_choose(trials, k) + k * log_odds + trials * log_miss for k in range(times + 1))
    return sum(map(math.exp, terms))


def at_least(times: int, trials: int, chance: float) -> float:
    return at_most(trials - times, trials, 1 - chance)


def at_least_of_unlike(times: float, trials: int, mean: float, variance: float) -> float:
    """A bound on the chance of `times` successes or more, where each trial has its own chance.

    `mean` and `variance` are those of the count. Bennett's inequality (1962) holds for any such
    count, and so does the tail of like trials with the same mean (Hoeffding, 1956). The second is
    the tighter in a small sample, and too slow in a large one.
    """
    if (excess := times - mean) < 1:
        return 1.0
    variance = max(variance, 1e-9)
    bound = math.exp(excess - (variance + excess) * math.log1p(excess / variance))
    if trials > _MOST_SUMMED:
        return bound
    return min(bound, at_least(math.floor(times), trials, mean / trials))


def fisher(marked_first: int, first: int, marked_second: int, second: int) -> float:
    """Fisher's exact test, one-sided: the chance that two like samples differ this much."""
    marked = marked_first + marked_second
    if marked_first * second > marked_second * first:
        return fisher(marked_second, second, marked_first, first)
    everything = _log_choose(first + second, marked)
    return sum(
        math.exp(_log_choose(first, k) + _log_choose(second, marked - k) - everything)
        for k in range(max(0, marked - second), marked_first + 1)
    )
