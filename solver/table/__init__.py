"""The betting at a whole table, for hand histories and preflop games alike. It sees no cards."""
