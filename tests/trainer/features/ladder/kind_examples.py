"""For `tests/trainer/test_kinds.py`: a command that asks a read, and what to type."""

EXAMPLES = {"read": ("opponents run --seed 1", "1\n")}
