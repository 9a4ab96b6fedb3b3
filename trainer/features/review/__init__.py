"""Saved mistakes, asked again."""
