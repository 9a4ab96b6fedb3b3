"""Finding the habits that the player's decisions prove, each named once, and what they cost."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Literal

from trainer.features.hands.decisions import PREFLOP
from trainer.features.report import evidence
from trainer.features.report.evidence import Count
from trainer.features.report.tallies import (
    CALL,
    FOLD,
    GRADED,
    MOVES,
    UNGRADED,
    WAITING,
    Cell,
    Departure,
    Place,
    RiverCall,
    Tallies,
)
from trainer.grading.leaks.significance import FALSE_ALARMS

_FEWEST = 5  # A spot with fewer decisions is not tested, and takes no share of the false alarms.
_SHOWS_TOO = 0.05  # Once a habit is proved, this level is enough to say that it is widespread.
_FEWEST_TO_SCALE = 30
_RIVER_CALL = ("river", True, CALL)


@dataclass(frozen=True)
class Spot:
    """Where a habit shows. A field that is None takes in every value."""

    street: str
    is_facing: bool | None = None
    situation: str | None = None
    position: str | None = None
    opponent: str | None = None
    role: str | None = None


@dataclass(frozen=True)
class Leak:
    kind: Literal["frequency", "mistakes", "price"]
    spot: Spot
    count: Count  # of the move that is made too often, of mistakes, or of calls that lost
    move: int  # the one at fault
    instead: int  # the move that the solver makes in its place
    cost: float  # in big blinds per 100 hands
    sure_cost: float  # the part that is beyond the margins
    find_examples: Callable[[], Sequence[Departure | RiverCall]] = field(compare=False)

    @cached_property
    def examples(self) -> Sequence[Departure | RiverCall]:
        """The decisions that show it, costliest first. Finding them can take a query."""
        return self.find_examples()

    @property
    def numbers(self) -> dict[str, int]:
        """The key of each of its hands, with the number of the costliest decision there."""
        numbers: dict[str, int] = {}
        for each in self.examples:
            numbers.setdefault(each.key, each.number)
        return numbers


class Rates:
    """Turns losses into big blinds per 100 hands, allowing for decisions that await a grade.

    The largest pots are graded first, and a loss grows with its pot. So each kind of pot on each
    street is scaled up by itself, and by the chips at stake rather than the number of decisions.
    """

    def __init__(self, cells: Sequence[Cell], hands: int) -> None:
        kinds = defaultdict(list)
        for cell in cells:
            kinds[cell.place.street, cell.place.pot].append(cell)
        self._scales = {kind: _scale(its) for kind, its in kinds.items()}
        self.per_100 = 100 / max(hands, 1)

    @property
    def is_scaled(self) -> bool:
        return any(scale > 1 for scale in self._scales.values())

    def of(self, place: Place, lost: float) -> float:
        return lost * self._scales[place.street, place.pot] * self.per_100


def _scale(cells: Sequence[Cell]) -> float:
    done = [cell for cell in cells if cell.standing not in (WAITING, UNGRADED)]
    if sum(cell.times for cell in done) < _FEWEST_TO_SCALE:
        return 1.0
    waiting = sum(cell.pots for cell in cells if cell.standing == WAITING)
    return 1 + waiting / sum(cell.pots for cell in done)


@dataclass(frozen=True)
class _Group:
    """A spot with its decisions, and the fields by which it can be split further."""

    spot: Spot
    cells: Sequence[Cell]
    splits: tuple[str, ...]

    @cached_property
    def parts(self) -> list[_Group]:
        if not self.splits:
            return []
        name, by_value = self.splits[0], defaultdict(list)
        for cell in self.cells:
            by_value[getattr(cell.place, name)].append(cell)
        return [
            _Group(replace(self.spot, **{name: value}), cells, self.splits[1:])
            for value, cells in by_value.items()
            if value is not None and sum(cell.times for cell in cells) >= _FEWEST
        ]

    @property
    def size(self) -> int:
        """How many spots are tested within it."""
        return 1 + sum(part.size for part in self.parts)

    def showing(self, measure: Callable[[Sequence[Cell]], Count], level: float) -> list[_Group]:
        """The groups that show a habit: one or two narrow ones, unless it is widespread."""
        found = [each for part in self.parts for each in part.showing(measure, level)]
        if measure(self.cells).chance > level:
            return found
        named = {cell.place for each in found for cell in each.cells}
        rest = [cell for cell in self.cells if cell.place not in named]
        is_most = 2 * sum(cell.times for cell in rest) < sum(cell.times for cell in self.cells)
        is_local = len(found) == 1 or (len(found) == 2 and not is_most)
        return found if is_local and measure(rest).chance > _SHOWS_TOO else [self]


def _groups(cells: Sequence[Cell]) -> list[_Group]:
    """The widest spots. The big blind, with its own price, is never pooled with other seats."""
    wide = defaultdict(list)
    for cell in cells:
        place = cell.place
        if place.street != PREFLOP:
            wide[Spot(place.street, bool(place.is_facing))].append(cell)
        else:
            position = "BB" if place.position == "BB" else None
            wide[Spot(PREFLOP, bool(place.is_facing), place.situation, position)].append(cell)
    before, after = ("position", "opponent"), ("role", "situation", "position")
    return [
        _Group(spot, its, before[bool(spot.position) :] if spot.street == PREFLOP else after)
        for spot, its in wide.items()
        if sum(cell.times for cell in its) >= _FEWEST
    ]


def find_leaks(
    tallies: Tallies, cells: Sequence[Cell], calls: Sequence[RiverCall], rates: Rates
) -> list[Leak]:
    """Return the leaks, costliest first. No decision counts toward the cost of two."""
    groups = _groups([cell for cell in cells if cell.standing == GRADED])
    # Each spot is tested for each move and for mistakes, and river calls are tested twice.
    level = FALSE_ALARMS / ((len(MOVES) + 1) * sum(group.size for group in groups) + 2)
    leaks = [leak for group in groups for leak in _leaks_in(group, tallies, level, rates)]
    if losing := _losing_calls(calls, level, rates):
        # Calling too often and losing by it are one habit, so keep the costlier account of it.
        alike = [e for e in leaks if (e.spot.street, e.spot.is_facing, e.move) == _RIVER_CALL]
        if losing.cost > sum(each.cost for each in alike):
            leaks = [*(each for each in leaks if each not in alike), losing]
    return sorted(leaks, key=lambda leak: (-leak.cost, leak.count.chance))


def _leaks_in(whole: _Group, tallies: Tallies, level: float, rates: Rates) -> Iterator[Leak]:
    """First the moves that are made too often, and then any mistakes that those do not explain."""
    explained: set[tuple[Place, int]] = set()
    for move in MOVES:
        for group in whole.showing(partial(evidence.moves, move=move), level):
            faulty = [cell for cell in group.cells if cell.move == move]
            explained.update((cell.place, move) for cell in faulty)
            counts = [evidence.moves(group.cells, each) for each in MOVES]
            instead = max(MOVES, key=lambda each: counts[each].mean - counts[each].times)
            examples = partial(_examples, tallies, faulty, only_mistakes=False)
            costs = _costs(faulty, rates)
            yield Leak("frequency", group.spot, counts[move], move, instead, *costs, examples)
    others = [
        cell._replace(better=None) if (cell.place, cell.move) in explained else cell
        for cell in whole.cells
    ]
    for group in replace(whole, cells=others).showing(evidence.mistakes, level):
        faulty, slips = [cell for cell in group.cells if cell.mistakes], Counter[tuple[int, int]]()
        for cell in faulty:
            slips[cell.move, cell.better or FOLD] += cell.times
        (move, instead), count = slips.most_common(1)[0][0], evidence.mistakes(group.cells)
        examples = partial(_examples, tallies, faulty, only_mistakes=True)
        yield Leak("mistakes", group.spot, count, move, instead, *_costs(faulty, rates), examples)


def _costs(cells: Sequence[Cell], rates: Rates) -> tuple[float, float]:
    return (
        sum(rates.of(cell.place, cell.lost) for cell in cells),
        sum(rates.of(cell.place, cell.surely_lost) for cell in cells),
    )


def _examples(tallies: Tallies, cells: Sequence[Cell], only_mistakes: bool) -> list[Departure]:
    departures = tallies.departures(cells[0].place.street)
    keys = {(cell.place, cell.move) for cell in cells}
    found = (each for key in keys for each in departures.get(key, ()))
    wanted = (each for each in found if each.is_mistake or not only_mistakes)
    return sorted(wanted, key=lambda each: (-each.lost, each.chance, each.key, each.number))


def _losing_calls(calls: Sequence[RiverCall], level: float, rates: Rates) -> Leak | None:
    """Test all river calls, and then bluff-catchers alone, as strong hands can hide their loss."""
    for role in (None, "bluff-catcher"):
        some = [call for call in calls if role in (None, call.place.role)]
        count = evidence.lost_calls(some)
        cost = -rates.per_100 * sum(map(_gain, some))
        if count.chance <= level and cost > 0:
            spot, examples = Spot("river", True, role=role), partial(sorted, some, key=_gain)
            return Leak("price", spot, count, CALL, FOLD, cost, 0.0, examples)
    return None


def _gain(call: RiverCall) -> float:
    """What a call won over a fold, in big blinds."""
    return (call.won - call.price) * call.pot
