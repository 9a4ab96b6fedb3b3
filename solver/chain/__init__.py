"""The streets of a hand that was really played, where the villain may leave the solution."""
