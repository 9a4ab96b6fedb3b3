"""The form for a spot of the player's own, or for one typed hand."""
