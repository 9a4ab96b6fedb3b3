"""The way into whole hands from the blinds."""

from trainer.decks.holdem import FULL_TABLE
from trainer.ui.destinations import MenuItem, Play

FROM_THE_BLINDS = MenuItem(
    "b",
    FULL_TABLE.title,
    "Whole hands from the blinds, six-handed",
    "Play every street against five seats that keep to the solution. The button moves, and "
    "most plain folds are skipped.",
    Play(FULL_TABLE),
)
