"""The full-screen app: Home, the list of decks, and the way from one screen to the next."""
