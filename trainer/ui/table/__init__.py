"""The view of a decision in a hand."""
