"""The one drill, the sources that feed it, and what is said when it ends."""
