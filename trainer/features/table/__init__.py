"""Whole hands from the blinds, at a six-handed table."""
