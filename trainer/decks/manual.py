"""The rules of a deck and the trainer's terms, as `?` gives them."""

from __future__ import annotations

from solver.game.betting import ALL_IN, SEATS, Sizes, format_percent
from solver.game.game import Game
from solver.words import listing
from trainer.records.grades import GRADE_LIMITS
from trainer.records.wording import SEAT_LABELS, chips, count

_GRADES = ", ".join(f"{grade} up to {100 * most:g}%" for grade, most in GRADE_LIMITS.items())
TERMS = {
    "OOP, IP": "Out of position acts first; in position acts last.",
    "Range": "The hands that a seat may hold. A:0.5 is dealt half as often as a plain card.",
    "Size": "Per cent of the pot. A raise calls first, then adds that share of the new pot.",
    "EV": "The chips that an action wins on average from here on. Folding is worth 0.",
    "EV lost": "The best action's EV less yours, against the villain's whole range. "
    "The card it happens to hold never changes a grade.",
    "Grades": f"By EV lost as a share of the starting pot: {_GRADES}, blunder beyond.",
    "Equilibrium": "Strategies that neither seat can improve on. The villain gto plays one.",
    "Mix": "Taking more than one action with the same hand. Every action in a mix has the same EV, "
    "so only your frequencies show whether you mix well.",
    "Leak": "What an opponent who noticed your habits would win, as a share of the pot a hand. "
    "Never bluffing loses no EV to an equilibrium, but it is a leak.",
    "Roll": "A random number from 1 to 100 to mix by: the higher, the more aggressive the action. "
    "It never changes a grade.",
    "Expected": "What your play wins on average, with the luck of the cards taken out.",
    "Menu": "The sizes that the best action is chosen from. A size you type can do better.",
    "Combo": "One pair of hold'em cards, such as AhKh. AKs is four combos.",
    "Blocker": "A card of yours that the villain therefore cannot hold.",
    "Equity": "How often a hand wins at showdown against a range.",
}


def rules_of(game: Game) -> list[str]:
    rules, pot = game.rules, game.rules.pot
    told = [
        game.deal.rule,
        f"The pot is {chips(pot, pot)}, and each seat has {chips(rules.stack, pot)} behind.",
    ]
    for seat in SEATS:
        holds = f"{SEAT_LABELS[seat]} holds {game.deal.range_in_words(seat)}"
        if rules.later_sizes:
            told.append(f"{holds}.")
            told += (
                f"On the {name} it {_may(game, seat, street)}."
                for street, name in enumerate(game.deal.street_names)
            )
        else:
            told.append(f"{holds} and {_may(game, seat, 0)}.")
    streets = [rules.sizes_on(street) for street in range(rules.streets)]
    if any(any(sizes.raises) for sizes in streets) and rules.max_raises:
        told.append(f"A round allows {count(rules.max_raises, 'raise')}.")
    if any(any(sizes.bets) for sizes in streets) and not rules.fixed_sizes and not game.any_size:
        told.append("Where you may bet or raise, you may also type any other size.")
    return told


def _may(game: Game, seat: int, street: int) -> str:
    bets, raises = (sizes[seat] for sizes in game.rules.sizes_on(street))
    may = f"may bet {'any size' if game.any_size else _sizes(bets)}" if bets else "may not bet"
    if raises and game.rules.max_raises:
        return f"{may}; it may raise {_sizes(raises)}"
    return f"{may}; it may not raise"


def _sizes(sizes: Sizes) -> str:
    return listing(["all-in" if size == ALL_IN else f"{format_percent(size)}%" for size in sizes])
