"""A hand of several streets, as a chain of subgames."""
