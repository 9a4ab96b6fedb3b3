"""The player's own hands: reading, grading and listing them."""
