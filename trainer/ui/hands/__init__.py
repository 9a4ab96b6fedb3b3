"""The parts of the screens for the player's own hands."""
