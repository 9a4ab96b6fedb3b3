"""Saved progress: the SQLite file, its backups, its totals and the review schedule."""
