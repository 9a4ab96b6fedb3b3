"""Opponents. A villain maps any line, typed sizes included, to a strategy for its whole range."""
