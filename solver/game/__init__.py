"""What a game is: betting, its notation, the deal, payoffs and best response."""
