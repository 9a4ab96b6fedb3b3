"""Finds, makes up and deals puzzles, and rates the player on them."""
