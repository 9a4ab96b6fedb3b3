"""A deck's `[at]` table: the sizes at single nodes."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace

from solver.errors import InputError
from solver.game.betting import ALL_IN, Rules, State, format_percent
from solver.game.lines import read_line
from solver.game.sizes import Size, fitted, read_size
from trainer.decks.keys import Keys

_MOST_SIZES = 300  # over all the lines of the table
_LEAST_BET_PERCENT = 0.01  # A smaller bet would be written as 0 in a line.


def read_sizes_at(keys: Keys, rules: Rules) -> Rules:
    table = keys.raw("at", {})
    if not isinstance(table, Mapping):
        keys.fail("at", 'must be a table of lines and their sizes, such as "x b50" = [60]')
    if (
        sum(len(each or [0]) if isinstance(each, list) else 1 for each in table.values())
        > _MOST_SIZES
    ):
        keys.fail("at", f"lists more than {_MOST_SIZES} sizes")
    # Shortest first, as a line may use a size that a shorter one lists.
    for line in sorted(table, key=lambda line: len(line.split())):
        with keys.reading(f'at."{line}"'):
            state, listed = read_line(State(rules), line), table[line]
            if not isinstance(listed, list):
                raise InputError('must list sizes, such as [50, "all-in"]')
            if not state.menu or state.behind(1 - state.seat) <= 0:
                raise InputError("nobody can bet or raise after this line")
            if state.key in rules.sizes_by_key:
                raise InputError("this line is given twice")
            sizes = [percent_at(state, read_size(str(entry))) for entry in listed]
            rules = with_sizes(rules, state.key, sizes)
    return rules


def percent_at(state: State, size: Size) -> float:
    percent = state.percent_of(fitted(size, state.rules.unit, is_raise=bool(state.wagers)))
    if not state.wagers and percent < _LEAST_BET_PERCENT:
        raise InputError(f"a bet must be at least {format_percent(_LEAST_BET_PERCENT)}% of the pot")
    return ALL_IN if percent >= state.max_percent else percent


def with_sizes(rules: Rules, key: str, percents: Iterable[float]) -> Rules:
    """The rules, with these as the sizes at one node."""
    by_key = rules.sizes_by_key | {key: tuple(sorted(set(percents)))}
    return replace(rules, sizes_at=tuple(sorted(by_key.items())))
