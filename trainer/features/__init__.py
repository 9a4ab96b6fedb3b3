"""One folder for each feature, with its rules, its source, its screens and its command."""
