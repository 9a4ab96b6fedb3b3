"""Leaks: what an opponent who noticed the player's habits would win. See docs/method.md."""
