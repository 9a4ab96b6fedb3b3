"""The explorer, which walks a solved tree."""
