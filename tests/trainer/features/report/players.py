"""Seeded players, as made-up rows of decisions. Each follows the solver but for a given habit."""

import random

import msgspec

from trainer.features.hands.decisions import Decision
from trainer.features.report.filters import Filters
from trainer.features.report.report import HandsReport

ROLES = ("value", "bluff-catcher", "bluff")
SEATS = ("UTG", "HJ", "CO", "BTN", "SB", "BB")


def spot(rng):
    """A decision with the solver's chances, which are often pure and otherwise any mix."""
    at = rng.randrange(6)
    if rng.random() < 0.6:
        opponent = rng.choice(SEATS[:at]) if at and (at == 5 or rng.random() < 0.5) else None
        situation = "facing an open" if opponent else "opening"
        street, role, pot, price = "preflop", None, "single-raised" if opponent else "unopened", 0.3
    else:
        street, role = rng.choice(["flop", "turn", "river"]), rng.choice(ROLES)
        situation = rng.choice(["continuation bet", "checked to", "facing a bet"])
        opponent, price = None, 0.3 if "facing" in situation else None
        pot = rng.choice(["single-raised"] * 3 + ["three-bet"])
    weights = [rng.random() ** 6 * each for each in (2 * bool(price), situation != "opening", 1)]
    folds, calls, raises = (each / sum(weights) for each in weights)
    made = Decision(0, street, SEATS[at], pot, situation, opponent, "K9o", "fold", 10.0, price)
    chances = {"folds": folds, "calls": calls, "raises": raises}
    return msgspec.structs.replace(made, role=role, **chances)


def played(made, rng, habit, loss):
    """`habit(decision, rng)` may return a move: 0 to fold, 1 to check or call, 2 to bet or raise.

    A move of the habit's that the solver seldom makes loses `loss`. Every other loses a little,
    within its margin, as it does after a rough solve.
    """
    chances = made.folds, made.calls, made.raises
    forced = habit(made, rng)
    move = rng.choices(range(3), chances)[0] if forced is None else forced
    names = ("fold", "call", "raise") if made.price else ("", "check", "bet")
    is_mistake = bool(loss) and forced is not None and chances[move] < 0.05
    is_river_call = (made.street, names[move]) == ("river", "call")
    return msgspec.structs.replace(
        made,
        action=names[move],
        best=names[chances.index(max(chances))],
        lost=loss if is_mistake else 0.0 if forced is not None else rng.random() / 50,
        margin=0.05,
        grade="mistake" if is_mistake else "correct",
        won=float(rng.random() < made.price) if is_river_call else None,
    )


def decisions(hands, seed=0, habit=lambda made, rng: None, loss=1.0):
    rng = random.Random(seed)
    return [played(spot(rng), rng, habit, loss) for _ in range(hands)]


def save(store, rows, prefix="", stakes="$0.10", day="2025-03-01"):
    """Save each decision as a hand of its own. No stakes means a tournament."""

    def write(connection):
        keys = [f"{prefix}{at}" for at in range(len(rows))]
        connection.executemany(
            "INSERT INTO real_hands (key, id, played_at, big_blinds, hand) "
            "VALUES (?, '', '', 20, '')",
            zip(keys),
        )
        connection.executemany(
            "INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, -0.5, 0)",
            [
                (key, key, f"{day} 12:00:00", stakes, not stakes, row.position, row.pot)
                for key, row in zip(keys, rows, strict=True)
            ],
        )
        names = ("hand_key", *Decision.__struct_fields__)
        connection.executemany(
            f"INSERT INTO decisions ({', '.join(names)}) VALUES ({', '.join('?' * len(names))})",
            [(key, *msgspec.structs.astuple(row)) for key, row in zip(keys, rows, strict=True)],
        )

    store.database.write(write)


def report_on(store, rows, **filters):
    def clear(connection):
        for table in ("decisions", "results", "real_hands"):
            connection.execute(f"DELETE FROM {table}")

    store.database.write(clear)
    save(store, rows)
    return HandsReport(store, Filters(**filters))


def folds_to_the_button(made, rng):
    is_there = (made.position, made.opponent) == ("BB", "BTN")
    return 0 if is_there and rng.random() < 0.8 else None


def never_bluffs_the_river(made, rng):
    return 1 if (made.street, made.role, made.price) == ("river", "bluff", None) else None
