"""Quizzes on table arithmetic, all-in calls and range defence."""
