"""The view of a puzzle: the table's controls and verdict, under both ranges."""
