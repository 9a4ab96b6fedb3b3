"""Progress over the whole history."""
