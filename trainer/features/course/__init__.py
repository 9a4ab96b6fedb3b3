"""The course: its steps, their tests, and the guided opening."""
