"""The readers of hand histories."""
