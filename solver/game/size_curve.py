"""The sizes at which a plot of EV against size is priced."""

from __future__ import annotations

from solver.game.betting import ALL_IN, Action, State

_PERCENTS = (
    *(1, 2, 3, 5, 7.5, 10, 12.5, 15, 17.5, 20, 22.5, 25, 27.5, 30, 33, 36, 40, 45, 50, 55, 60),
    *(66, 70, 75, 80, 90, 100, 110, 125, 140, 150, 175, 200, 225, 250, 300, 350, 400, 500, 650),
    *(800, 1000, 1500, 2500, 5000, ALL_IN),
)
_COARSE_PERCENTS = (10, 25, 50, 75, 100, 150, 250, ALL_IN)


def curve_actions(state: State) -> list[Action]:
    """Smallest first, the menu's sizes among them. None where sizes are fixed."""
    if not state.takes_any_size:
        return []
    percents = _COARSE_PERCENTS if state.rules.coarse_curves else _PERCENTS
    grid = [state.wager(float(percent)) for percent in percents]
    by_label = {action.label: action for action in (*grid, *state.menu) if action.is_wager}
    return sorted(by_label.values(), key=lambda action: action.chips)
