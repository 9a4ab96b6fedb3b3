"""The ladder's screen, and the view of a read."""
