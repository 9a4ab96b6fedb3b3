"""Reading the keys of a deck that make up its game."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable, Mapping
from dataclasses import replace

from solver.errors import InputError
from solver.game.betting import (
    ALL_IN,
    IP,
    MIN_BET_PERCENT,
    OOP,
    SEAT_NAMES,
    Listed,
    Rules,
    State,
    StreetSizes,
    format_percent,
)
from solver.game.game import QUICK_SIZES, Game, Played
from solver.game.lines import read_line
from solver.game.sizes import MOST_STREETS, UNITS, Relative, Size, fitted, read_size
from solver.holdem.cards import STREET_NAMES
from solver.holdem.ranges import read_range
from trainer.decks.deal_keys import RangeReader, read_deal
from trainer.decks.keys import Keys

GAME_KEYS = (
    "cards",
    "board",
    "pot",
    "stack",
    "unit",
    "rake",
    "rake_cap",
    "max_raises",
    "streets",
    "fixed_sizes",
    "at",
    "played",
    *SEAT_NAMES,
)
_SEAT_KEYS = ("range", "bets", "raises", *STREET_NAMES)
_SIZE_KEYS = ("bets", "raises")
_LOOKAHEAD_KEYS = ("lookahead", "lookahead_raises")
_STREET_KEYS = (*_SIZE_KEYS, *_LOOKAHEAD_KEYS)

_FEWEST_CHIPS, _MOST_CHIPS = 0.001, 1e12
_MOST_POTS_BEHIND = 1_000
_MOST_RAISES, _MOST_SIZES = 20, 200
_MOST_RAKE, _LEAST_USUAL_RAKE = 50, 0.5  # per cent

_MOST_SIZES_AT = 300  # over all the lines of an [at] table
_LEAST_BET_PERCENT = 0.01  # A smaller bet would be written as 0 in a line.


def read_game(keys: Keys, read: RangeReader = read_range) -> Game:
    seats = [keys.table(name, _SEAT_KEYS) for name in SEAT_NAMES]
    pot = keys.number("pot", _FEWEST_CHIPS, _MOST_CHIPS)
    stack = keys.number("stack", _FEWEST_CHIPS, _MOST_CHIPS)
    if not 1 / _MOST_POTS_BEHIND <= stack / pot <= _MOST_POTS_BEHIND:
        keys.fail("stack", f"must be within a factor of {_MOST_POTS_BEHIND:,} of the pot")
    streets = keys.whole("streets", 1, MOST_STREETS, default=1)
    deal = read_deal(keys, seats, streets, read)
    any_size = _says_any(seats[IP].raw("bets", []))
    unit = keys.choice("unit", UNITS, "") if "unit" in keys else ""
    start = State(Rules(pot, stack, unit=unit))
    first, *later = _read_streets(seats, deal.street_names, any_size, start)
    lookahead = _read_lookahead(seats, deal.street_names, later, start)
    rules = Rules(
        pot=pot,
        stack=stack,
        bets=first.bets,
        raises=first.raises,
        max_raises=keys.whole("max_raises", 0, _MOST_RAISES, default=3),
        streets=len(deal.street_names) or streets,
        fixed_sizes=keys.flag("fixed_sizes"),
        later_sizes=tuple(later) if lookahead or any(each != first for each in later) else (),
        lookahead_sizes=lookahead,
        unit=unit,
        board=deal.first_board,
    )
    rules = _read_sizes_at(keys, _read_rake(keys, rules))
    if any_size and (obstacle := _obstacle_to_any(rules)):
        seats[IP].fail("bets", f'"any" needs a half-street game without raises, but {obstacle}')
    game = Game(rules, deal, any_size)
    return replace(game, played=_read_played(keys, game)) if "played" in keys else game


def _read_rake(keys: Keys, rules: Rules) -> Rules:
    if "rake" in keys and not rules.board:
        keys.fail("rake", "only a hold'em deck, which has a board, can have a rake")
    rake, cap = read_rake(keys)
    return replace(rules, rake=rake, rake_cap=cap)


def read_rake(keys: Keys) -> tuple[float, float]:
    """The share and its cap. A rake of 0 reads as no rake, so the two share a solution."""
    if "rake" not in keys:
        if "rake_cap" in keys:
            keys.fail("rake_cap", "a cap needs a rake too, in per cent of the pot: rake = 5")
        return 0.0, math.inf
    percent, cap = keys.number("rake", 0, _MOST_RAKE), math.inf
    if "rake_cap" in keys and not (cap := keys.number("rake_cap", 0, _MOST_CHIPS)):
        keys.warn("rake_cap", "a cap of 0 means that no rake is taken; for no cap, leave it out")
    if 0 < percent < _LEAST_USUAL_RAKE:
        meant = f"for {100 * percent:g}%, write {100 * percent:g}"
        keys.warn("rake", f"{percent:g} is read as {percent:g}% of the pot; {meant}")
    return (percent / 100, cap) if percent and cap else (0.0, math.inf)


def _read_played(deck: Keys, game: Game) -> Played:
    keys = deck.table("played", Played._fields)
    seat = SEAT_NAMES.index(keys.choice("seat", SEAT_NAMES, ""))
    with keys.reading("hand"):
        hand = game.deal[seat][game.deal.index_of(seat, keys.text("hand"))].name
    with keys.reading("line"):
        end = read_line(State(game.rules), keys.text("line"))
        if any(b.line[-1] not in a.menu for a, b in itertools.pairwise(end.history()) if a.menu):
            raise InputError("each of its sizes must be listed, as [at] can do")
    return Played(seat, hand, end.key)


def _read_streets(
    seats: list[Keys], names: tuple[str, ...], any_size: bool, start: State
) -> list[StreetSizes]:
    """Read each street's sizes. A street's own table overrides the seat's general lists."""
    for seat, name in itertools.product(seats, STREET_NAMES):
        if name in seat and not names:
            seat.fail(name, "only a deck with a board has sizes by street")
        if name in seat and any_size:
            seat.fail(name, 'sizes by street do not go with bets = "any"')
        if name in seat and name not in names:
            seat.warn(name, f"this deck starts on the {names[0]}, so the table is not used")

    def sizes(seat: int, street: str, key: str) -> Listed:
        if any_size and (seat, key) == (IP, "bets"):
            return QUICK_SIZES
        usual, own = _read_sizes(seats[seat], key, start), seats[seat].table(street, _STREET_KEYS)
        return _read_sizes(own, key, start) if key in own else usual

    return [
        StreetSizes(*((sizes(OOP, name, key), sizes(IP, name, key)) for key in _SIZE_KEYS))
        for name in names or STREET_NAMES[-1:]
    ]


def _read_lookahead(
    seats: list[Keys], names: tuple[str, ...], later: list[StreetSizes], start: State
) -> tuple[StreetSizes, ...]:
    """The later streets' sizes in an earlier street's solve. Empty if they are those of play."""
    tables = {name: [seat.table(name, _STREET_KEYS) for seat in seats] for name in STREET_NAMES}
    for name in names:
        for table, key in itertools.product(tables[name], _LOOKAHEAD_KEYS):
            if key in table and name == names[0]:
                table.fail(key, f"this deck starts on the {name}, so only a later street has one")
    found = []
    for name, sizes in zip(names[1:], later, strict=False):
        pairs = []
        for key, played in zip(_LOOKAHEAD_KEYS, sizes, strict=True):
            oop, ip = (
                _read_sizes(table, key, start) if key in table else usual
                for table, usual in zip(tables[name], played, strict=True)
            )
            pairs.append((oop, ip))
        found.append(StreetSizes(*pairs))
    return () if found == later else tuple(found)


def read_draws(deck: Keys, game: Game) -> tuple[tuple[float, float], ...]:
    """Every pair of the pots and bets that `[draw]` lists."""
    if "draw" not in deck:
        return ()
    keys = deck.table("draw", ("pots", "bets"))
    if game.any_size or max(map(len, game.rules.bets)) != 1 or "villains" in deck:
        deck.fail(
            "draw", "needs a deck with one listed bet size a seat, and no villains of its own"
        )
    pots, bets = keys.raw("pots"), _read_sizes(keys, "bets", State(game.rules))
    if not (isinstance(pots, list) and 0 < len(pots) <= _MOST_SIZES):
        keys.fail("pots", "must be a list of pots, such as [20, 60]")
    percents = [bet for bet in bets if not isinstance(bet, Relative) and bet != ALL_IN]
    if not bets or len(percents) < len(bets):
        keys.fail("bets", "must be a list of sizes in per cent, such as [50, 100]")
    numbers = [keys.with_value("pots", pot).number("pots", _FEWEST_CHIPS, 1e9) for pot in pots]
    return tuple(itertools.product(numbers, percents))


def _says_any(value: object) -> bool:
    return isinstance(value, str) and value.strip().lower() == "any"


def _obstacle_to_any(rules: Rules) -> str | None:
    if rules.bets[OOP]:
        return "oop.bets is not empty"
    if rules.raises[OOP] and rules.max_raises:
        return "oop.raises is not empty"
    if rules.sizes_at:
        return "the deck has an [at] table"
    if rules.streets > 1:
        return f"streets is {rules.streets}"
    return "fixed_sizes is true" if rules.fixed_sizes else None


def _read_sizes(keys: Keys, key: str, start: State) -> Listed:
    """`start` gives the pot and the unit."""
    listed = keys.raw(key, [])
    if _says_any(listed):
        keys.fail(key, 'only ip.bets may be "any"')
    if not isinstance(listed, list):
        keys.fail(key, f'must be a list, such as [50, "all-in"], not {listed!r}')
    if len(listed) > _MOST_SIZES:
        keys.fail(key, f"lists {len(listed)} sizes, and the most is {_MOST_SIZES}")
    sizes: set[Size] = set()
    is_raise = key.endswith("raises")
    for entry in listed:
        if _says_any(entry):
            keys.fail(key, '"any" stands alone, without brackets: bets = "any"')
        if isinstance(entry, str) and "," in entry:
            keys.fail(key, f"{entry!r} is ambiguous; list sizes apart, and use a decimal point")
        with keys.reading(key):
            size = fitted(read_size(str(entry)), start.rules.unit, is_raise=is_raise)
        is_geometric = isinstance(size, Relative) and size.kind == "geometric"
        if (
            not is_raise
            and not is_geometric
            and (share := start.percent_of(size)) < MIN_BET_PERCENT
        ):
            keys.fail(key, f"the minimum bet is {MIN_BET_PERCENT:g}% of the pot, not {share:g}%")
        sizes.add(size)
    for whole, digit in itertools.pairwise(listed):
        if isinstance(whole, int) and isinstance(digit, int) and digit < 10 <= whole:
            keys.warn(key, f"{whole}, {digit} is read as two sizes; for one, write {whole}.{digit}")
    return tuple(sorted(sizes, key=lambda size: (isinstance(size, Relative), size)))


def _read_sizes_at(keys: Keys, rules: Rules) -> Rules:
    """Read the `[at]` table, which gives the sizes at single nodes."""
    table = keys.raw("at", {})
    if not isinstance(table, Mapping):
        keys.fail("at", 'must be a table of lines and their sizes, such as "x b50" = [60]')
    if (
        sum(len(each or [0]) if isinstance(each, list) else 1 for each in table.values())
        > _MOST_SIZES_AT
    ):
        keys.fail("at", f"lists more than {_MOST_SIZES_AT} sizes")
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
