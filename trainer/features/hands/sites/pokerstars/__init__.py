"""The layout of PokerStars, which GGPoker and many other rooms write with a few additions."""
