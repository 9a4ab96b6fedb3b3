"""For `tests/trainer/test_kinds.py`: a command that asks each kind, and what to type."""

EXAMPLES = {
    "puzzle": ("puzzles --hands 3 --seed 1", "f\nx\n" * 3),
    "preflop-puzzle": ("puzzles --theme all-in-or-fold --hands 8 --seed 1", "f\n" * 16),
}
