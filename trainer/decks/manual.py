"""The rules of a deck, as `?` gives them."""

from __future__ import annotations

from collections.abc import Sequence

from solver.game.betting import ALL_IN, SEATS, Listed, Rules, format_percent
from solver.game.game import Game
from solver.game.sizes import Relative
from solver.words import listing
from trainer.records.wording import chips, count, in_chips, rake_in_words, seat_name, situation

_ORDER = ("first", "last")


def rules_of(game: Game, positions: Sequence[str] = ()) -> list[str]:
    rules = game.rules
    held = [game.deal.range_in_words(seat) for seat in SEATS]
    told = [
        game.deal.rule,
        f"The pot starts at {chips(rules.pot, rules)}, "
        f"and each player has {chips(rules.stack, rules)} left to bet.",
    ]
    if rules.is_raked:
        told.append(
            f"The house takes a rake of {rake_in_words(rules)}. A bet that is not called is not "
            "raked, and every EV is after rake."
        )
    for seat in SEATS:
        holds = f"{seat_name(seat, positions)} acts {_ORDER[seat]} and holds {held[seat]}."
        if rules.later_sizes:
            told.append(holds)
            told += (
                f"On the {name} it {_options(game, seat, street)}."
                for street, name in enumerate(game.deal.street_names)
            )
        else:
            told.append(f"{holds} It {_options(game, seat, 0)}.")
    told += (
        f"Sizes {situation(line) if line else 'at the start'}: "
        f"{_sizes(sizes, rules) if sizes else 'none'}."
        for line, sizes in rules.sizes_at
    )
    if game.deal.board and any("%" in hands for hands in held):
        told.append("A hand with a percentage after it is in the range only that often.")
    streets = [rules.sizes_on(street) for street in range(rules.streets)]
    if any(any(sizes.raises) for sizes in streets) and rules.max_raises:
        told.append(f"A round of betting allows {count(rules.max_raises, 'raise')}.")
    if any(any(sizes.bets) for sizes in streets) and not rules.fixed_sizes and not game.any_size:
        told.append("Where you may bet or raise, you may also type any other size.")
    return told


def _options(game: Game, seat: int, street: int) -> str:
    rules = game.rules
    bets, raises = (sizes[seat] for sizes in rules.sizes_on(street))
    raises = raises if rules.max_raises else ()
    if not bets:
        return (
            f"may not bet, but may raise {_sizes(raises, rules)}"
            if raises
            else "may not bet or raise"
        )
    betting = f"may bet {'any size' if game.any_size else _sizes(bets, rules, '')}"
    return (
        f"{betting}, and may raise {_sizes(raises, rules)}"
        if raises
        else f"{betting}, but not raise"
    )


def _sizes(sizes: Listed, rules: Rules, to: str = "to ") -> str:
    percents = [size for size in sizes if not isinstance(size, Relative) and size != ALL_IN]
    named = [f"{format_percent(size)}%" for size in percents]
    if named:
        named[-1] += " of the pot"
    named += (_in_words(size, rules, to) for size in sizes if isinstance(size, Relative))
    return listing([*named, "all-in"] if ALL_IN in sizes else named)


def _in_words(size: Relative, rules: Rules, to: str) -> str:
    if size.kind == "multiple":
        return f"to {size.amount:g} times the bet"
    if size.kind == "chips":
        return to + in_chips(size.amount, rules.pot, rules.unit)
    streets = count(int(size.amount), "street") if size.amount else "the streets that are left"
    most = "" if size.most == ALL_IN else f" (at most {format_percent(size.most)}%)"
    return f"the equal share of the pot that gets all-in over {streets}{most}"
