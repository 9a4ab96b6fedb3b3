"""The engine for few hands: CFR and linear programs over hand-by-hand matrices."""
