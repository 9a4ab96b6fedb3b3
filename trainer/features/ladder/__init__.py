"""The ladder of opponents, and its matches."""
