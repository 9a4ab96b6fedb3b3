"""The engine for hold'em ranges: CFR in vector kernels."""
