"""Opponents. A villain maps any line, typed sizes included, to a strategy for its whole range."""

from __future__ import annotations

from dataclasses import dataclass

from solver.best_response import Policy


@dataclass(frozen=True)
class Villain:
    name: str
    strategy: Policy
