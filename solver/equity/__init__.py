"""Exact all-in equity."""
