"""Judging play: grades, explanations and leaks."""
