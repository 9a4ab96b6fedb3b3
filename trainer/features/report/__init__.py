"""The report on the player's own hands: their leaks, and the drills that mend them."""
