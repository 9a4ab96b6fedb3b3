"""A coach's view of a class: pupils' exports, side by side."""
