"""A player's own hands: reading hand-history files, and grading what they hold."""
