"""Reading decks and quizzes, the course's list of them, and their stored solutions."""
