"""For `tests/trainer/test_kinds.py`: a command that asks each kind, and what to type."""

EXAMPLES = {
    "preflop": ("play bubble --hands 8 --seed 1", "f\n" * 24),
    "preflop-build": ("build bubble", "AA\n"),
}
