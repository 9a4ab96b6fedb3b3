"""Hold'em cards, the ranks and classes of hands, and ranges as text."""
