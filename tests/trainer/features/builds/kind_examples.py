"""For `tests/trainer/test_kinds.py`: a command that asks each kind, and what to type."""

EXAMPLES = {"build": ("build akq --line x", "A = x; K = b50; Q = b50\n")}
