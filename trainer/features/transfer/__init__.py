"""Exporting, importing and resetting progress."""
