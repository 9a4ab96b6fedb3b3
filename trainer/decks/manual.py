"""The rules of a deck, as `?` gives them."""

from __future__ import annotations

from solver.game.betting import ALL_IN, SEATS, Sizes, format_percent
from solver.game.game import Game
from solver.words import listing
from trainer.records.wording import SEAT_LABELS, chips, count

_TURNS = ("first", "last")


def rules_of(game: Game) -> list[str]:
    rules, pot = game.rules, game.rules.pot
    held = [game.deal.range_in_words(seat) for seat in SEATS]
    told = [
        game.deal.rule,
        f"The pot starts at {chips(pot, pot)}, "
        f"and each player has {chips(rules.stack, pot)} left to bet.",
    ]
    for seat in SEATS:
        options = f"It {_options(game, seat, 0)}."
        if rules.later_sizes:
            named = enumerate(game.deal.street_names)
            options = " ".join(
                f"On the {name} it {_options(game, seat, at)}." for at, name in named
            )
        told.append(f"{SEAT_LABELS[seat]} acts {_TURNS[seat]} and holds {held[seat]}. {options}")
    if any(":" in hands for hands in held):
        told.append("A number after a colon is how often that hand is dealt: 0.5 is half as often.")
    streets = [rules.sizes_on(street) for street in range(rules.streets)]
    if any(any(sizes.raises) for sizes in streets) and rules.max_raises:
        told.append(f"A round of betting allows {count(rules.max_raises, 'raise')}.")
    if any(any(sizes.bets) for sizes in streets) and not rules.fixed_sizes and not game.any_size:
        told.append("Where you may bet or raise, you may also type any other size.")
    return told


def _options(game: Game, seat: int, street: int) -> str:
    sizes = game.rules.sizes_on(street)
    bets = sizes.bets[seat]
    raises = sizes.raises[seat] if game.rules.max_raises else ()
    if not bets:
        return f"may not bet, but may raise {_sizes(raises)}" if raises else "may not bet or raise"
    betting = f"may bet {'any size' if game.any_size else _sizes(bets)}"
    return f"{betting}, and may raise {_sizes(raises)}" if raises else f"{betting}, but not raise"


def _sizes(sizes: Sizes) -> str:
    named = [f"{format_percent(size)}%" for size in sizes if size != ALL_IN]
    if named:
        named[-1] += " of the pot"
    return listing([*named, "all-in"] if ALL_IN in sizes else named)
