"""Whole hands from the shipped flops, and the commands for ranges and equity."""
