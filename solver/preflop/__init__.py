"""Play before the flop, for two to nine seats, over the 169 classes of starting hand."""
