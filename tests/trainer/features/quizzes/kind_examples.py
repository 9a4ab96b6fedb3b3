"""For `tests/trainer/test_kinds.py`: a command that asks each kind, and what to type."""

EXAMPLES = {
    "arithmetic": ("play arithmetic --hands 2 --seed 1", "99%\n" * 2),
    "all-in": ("play all-in --hands 2 --seed 7", "c\nf\n"),
    "defence": ("play defend-preflop --hands 1 --seed 1", "all\n"),
}
