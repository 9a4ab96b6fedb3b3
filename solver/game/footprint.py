"""How large a game is to solve. Plain Python, so that checking a deck needs no numpy."""

from __future__ import annotations

_BYTES_A_NODE = 2_000
_BYTES_A_NODE_AND_HAND = 64


def solving_bytes(nodes: int, oop_hands: int, ip_hands: int) -> int:
    """About the most memory that a solve holds. `nodes` counts the terminals too."""
    return nodes * (_BYTES_A_NODE + _BYTES_A_NODE_AND_HAND * max(oop_hands, ip_hands))
