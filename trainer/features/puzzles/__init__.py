"""Rated puzzles and the rush."""
