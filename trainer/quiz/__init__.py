"""Drills that ask for a figure, a call or a range, where a deck plays out a hand."""
