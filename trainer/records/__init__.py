"""What is saved, as plain data, and how it reads. Fields may be added, but never renamed."""
