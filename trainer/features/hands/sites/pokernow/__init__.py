"""The log of a game at PokerNow, which is a CSV file."""
