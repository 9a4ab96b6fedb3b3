"""The ladder of opponents, its matches, and the endless run."""
