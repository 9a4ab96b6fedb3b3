"""The day's practice, and days in a row."""
