"""Measuring what flops are worth with the quick flop solver, for the preflop solver to use."""
