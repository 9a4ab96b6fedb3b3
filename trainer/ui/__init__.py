"""Everything that imports Textual. It shows state and sends actions."""
