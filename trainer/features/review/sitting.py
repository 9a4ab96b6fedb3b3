"""The limits of one sitting of review, and the words for them. Home imports this: no numpy."""

from __future__ import annotations

from trainer.records.wording import count

SITTING = 10  # mistakes
MOST_TRIES = 3  # at one mistake in one sitting


def portion(due: int, most: int = SITTING) -> str:
    """Say how many of the mistakes that are due a sitting takes: "10 of 25 mistakes"."""
    return f"{most} of " * (due > most) + count(due, "mistake")


def what_is_left(due: int) -> str:
    if not due:
        return "Nothing more is due now."
    return f"{count(due, 'more mistake')} {'is' if due == 1 else 'are'} due."
