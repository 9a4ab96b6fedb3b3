"""The part of this feature that needs Textual."""
