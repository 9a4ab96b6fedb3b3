"""For `tests/trainer/test_kinds.py`: a command that asks each kind, and what to type."""

EXAMPLES = {"puzzle": ("puzzles --hands 3 --seed 1", "f\nx\n" * 3)}
